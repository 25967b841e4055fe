"""A word and a key for each common manoeuvre. Each is an `attack` with that manoeuvre named."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from gloaming.engine.dice.request import Request
from gloaming.engine.effects.flags import ignores
from gloaming.engine.model.command import Command
from gloaming.engine.model.errors import Refusal
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.actions import IN_A_FIGHT, acting_under_the_rules
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.shared_commands import fights
from gloaming.engine.systems.v20 import attacks
from gloaming.engine.systems.v20.attacks import attack
from gloaming.engine.systems.v20.grips import grip_on, is_at_mercy_of
from gloaming.engine.systems.v20.weapons import at_hand, weapon_named

_SETTINGS = {"cost": "action", "tags": ("attack",), **IN_A_FIGHT}


def _weapon_that_has(who: Character, quality: str) -> str:
    """The first weapon with that quality, starting with the one in hand."""
    weapons = (weapon_named(who, name) for name in ("", *at_hand(who)))
    return next((weapon["name"] for weapon in weapons if weapon[quality]), "")


def _manoeuvre(word: str, manoeuvre: str, summary: str, **settings: Any) -> Command:
    def run(
        play: Play,
        target: Character = arg.character(),
        weapon: str = attacks.WEAPON,
        defence: str = attacks.DEFENDED_BY,
        point: bool = arg.flag(),
        head: bool = arg.flag(),
        spot: str = attacks.AIMED_AT,
        side: str = attacks.FROM_SIDE,
        distance: str = attacks.AT_RANGE,
        yards: int = attacks.YARDS,
        mods: Request = arg.mods(),
    ) -> None:
        attack(
            play,
            target,
            weapon=weapon,
            defence=defence,
            point=point,
            head=head,
            mods=mods,
            manoeuvre=manoeuvre,
            spot=spot,
            side=side,
            distance=distance,
            yards=yards,
        )

    return command(word, summary, example=f"{word} NAME", **_SETTINGS, **settings)(run).command


def _can_bite(play: Play, who: Character) -> bool:
    has_fangs = any("bite" in who.names_of(name) for name in at_hand(who))
    others = (other for other in play.combatants() if other != who and play.can_see(other))
    needs_grip = who.is_vampire and not ignores(who, "grip")
    return has_fangs and (not needs_grip or any(is_at_mercy_of(other, who) for other in others))


def _carries(quality: str) -> Callable[[Play, Character], bool]:
    return lambda play, who: bool(_weapon_that_has(who, quality))


def _is_free(play: Play, who: Character) -> bool:
    return not grip_on(who)


_GRAPPLE = _manoeuvre(
    "grapple", "hold", "Get a hold that pins someone unhurt", key="g", aliases=("grab",), relevant=_is_free
)


@command(
    "stake",
    "Drive wood at the heart, at difficulty 9; three levels leave a vampire Staked",
    example="stake NAME",
    key="K",
    relevant=_carries("staking"),
    **_SETTINGS,
)
def stake(
    play: Play,
    target: Character = arg.character(),
    weapon: str = attacks.WEAPON,
    defence: str = attacks.DEFENDED_BY,
    point: bool = arg.flag(),
    side: str = attacks.FROM_SIDE,
    distance: str = attacks.AT_RANGE,
    yards: int = attacks.YARDS,
    mods: Request = arg.mods(),
) -> None:
    who = play.who
    weapon = weapon or _weapon_that_has(who, "staking") or ("Stake" if play.has_authority else "")
    if not (weapon and weapon_named(who, weapon)["staking"]):
        raise Refusal("Staking takes a stake, a bolt, an arrow or another wooden weapon.")
    attack(
        play,
        target,
        weapon=weapon,
        defence=defence,
        point=point,
        mods=mods,
        spot="heart",
        side=side,
        distance=distance,
        yards=yards,
    )


@command(
    "hold",
    "Hold your turn until later this round, or to go first in the next; with a name, it is grapple",
    key="h",
    relevant=lambda play, who: bool(play.fight and play.fight.current == who.id),
    **IN_A_FIGHT,
)
def hold(
    play: Play,
    until: str = arg.choice(("later", "next"), default=""),
    target: Character | None = arg.character(default=None),
) -> None:
    if target is None:
        fights.hold(play, until or "later")
        return
    if until:
        raise Refusal(f"Hold a turn or hold {target}, not both.")
    with acting_under_the_rules(play, _GRAPPLE, [target], checked=True, charged=True):
        attack(play, target, manoeuvre="hold")


COMMANDS = (
    _manoeuvre("clinch", "clinch", "Lock bodies and crush; in a clinch, deal Strength damage unrolled", key="C"),
    _GRAPPLE,
    _manoeuvre("tackle", "tackle", "Bowl someone over, and perhaps fall too", key="T", relevant=_is_free),
    _manoeuvre("disarm", "disarm", "Knock a weapon away: the damage roll must beat Strength", relevant=_is_free),
    _manoeuvre("bite", "bite", "Bite; a vampire must first clinch, hold or tackle", key="F", relevant=_can_bite),
    _manoeuvre("burst", "burst", "Fire three shots: +2 dice, +1 difficulty", key="A", relevant=_carries("bursts")),
    stake.command,
    hold.command,
    # The other words for holding a turn must not lay hands on anyone.
    fights.hold.command._replace(
        name="delay", aliases=("wait", "yield"), key="", summary="The same as hold, for a turn"
    ),
)
