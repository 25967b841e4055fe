"""Mending wounds: with the Blood for a vampire, and by rest for the living."""

from __future__ import annotations

from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.gametime import DAY
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.harm import heal
from gloaming.engine.systems.framework.once import once, once_a_turn
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.timers import restart
from gloaming.engine.systems.v5.blood import rouse_blood
from gloaming.engine.systems.v5.command_groups import BLOOD
from gloaming.engine.systems.v5.health import AGGRAVATED, SUPERFICIAL
from gloaming.engine.systems.v5.pools import check_can_rouse
from gloaming.engine.systems.v5.sheet import DUSK

_CHECKS_FOR_AGGRAVATED = 3
# The timer of the daily trigger by which the living heal, in the table of kinds.
_DAYS_REST = f"rest {DAY}"


def _can_mend(play: Play, who: Character) -> bool:
    """In a fight, only a vampire's Superficial damage."""
    track = who.track()
    if play.fight_of(who):
        return who.is_vampire and track.of(SUPERFICIAL) > 0
    return track.empty < track.boxes


def _boxes_healed(play: Play, who: Character, asked: int | None, most: int) -> int:
    if asked is not None and asked > most:
        play.forbid(f"{who} mends only {most} at a time.")
    return most if asked is None else asked


@command(
    "mend",
    "Heal Superficial damage for a Rouse check, or one Aggravated a night for three; the living heal their Stamina",
    example="mend",
    group=BLOOD,
    actor=True,
    key="H",
    relevant=_can_mend,
)
def mend(
    play: Play,
    boxes: int | None = arg.number(default=None, low=1),
    kind: str = arg.choice((SUPERFICIAL, AGGRAVATED), default=SUPERFICIAL),
) -> None:
    who, night = play.who, (play.clock - DUSK) // DAY
    if not who.track().of(kind):
        raise Refusal(f"{who} has no {kind} damage to mend.")
    if who.is_vampire:
        check_can_rouse(play, who)
    elif kind == AGGRAVATED:
        play.forbid("Only a vampire can mend Aggravated damage.")
    if who.is_vampire and kind == SUPERFICIAL:
        mendable = who.track().of(kind) - who.value("unmendable")
        if mendable <= 0:
            play.forbid(f"Those wounds of {who}'s do not mend in this scene.")
            mendable = who.track().of(kind)
        once_a_turn(play, who, "mended_in_turn", f"{who} has mended already this turn.")
        healed = _boxes_healed(play, who, boxes, who.value("mend"))
        rouse_blood(play, who)
        heal(play, who, max(0, min(mendable, healed)), kind, cause="mending")
        return
    if play.fight_of(who):
        play.forbid("That takes a day's rest, and cannot be done in a fight.")
    once(play, who, "mended_on_night", f"{who} has had that rest already tonight.", night)
    healed = _boxes_healed(play, who, boxes, 1 if kind == AGGRAVATED else who.rating("stamina"))
    if who.is_vampire:
        rouse_blood(play, who, _CHECKS_FOR_AGGRAVATED)
    else:
        # This is the day's rest, which the clock must not give again.
        restart(who, _DAYS_REST)
    heal(play, who, healed, kind, cause="rest")
