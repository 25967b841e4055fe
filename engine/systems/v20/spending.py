"""Spending and regaining Willpower, blood, Rage and Gnosis."""

from __future__ import annotations

from types import MappingProxyType

from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import with_article
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework import reserves
from gloaming.engine.systems.framework.actions import check_up
from gloaming.engine.systems.framework.currencies import Currency, currencies_of
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.v20.command_groups import POINTS
from gloaming.engine.systems.v20.derived_traits import blood_only_to_wake
from gloaming.engine.systems.v20.sheet import BLOODED, WEREWOLF

RESERVES = MappingProxyType(
    {
        "blood": Currency("blood", "blood", BLOODED),
        "willpower": Currency("willpower_points", "Willpower"),
        "rage": Currency("rage_points", "Rage", WEREWOLF),
        "gnosis": Currency("gnosis_points", "Gnosis", WEREWOLF),
    }
)


def _held_by(play: Play, who: Character, reserve: str) -> Currency:
    currency = currencies_of(play)[reserve]
    if not who.has_part(currency.kinds):
        raise Refusal(f"{who} is {with_article(who.own_kind)}, and has no {currency.word} to use.")
    return currency


def check_not_helpless(play: Play, who: Character) -> None:
    """For what the Incapacitated can still do, and the torpid, the staked and the dead cannot."""
    if who.is_helpless:
        check_up(play, who)


def pay(
    play: Play,
    who: Character,
    reserve: str,
    points: int,
    why: str = "",
    *,
    any_rate: bool = False,
    to_wake: bool = False,
    over_turns: bool = False,
) -> None:
    """In a fight, blood is held to the Generation's rate unless it may flow at `any_rate`.

    Of what flows `over_turns`, only this turn's part counts toward the rate.
    """
    currency = _held_by(play, who, reserve)
    if reserve == "blood" and not to_wake and 0 <= who.rating("blood") - points < (kept := blood_only_to_wake(who)):
        play.forbid(f"{who}'s last {kept} blood are too thin for anything but waking.", payer=who)
    reserves.spend(play, who, currency.key, currency.word, points, why)
    if reserve == "blood" and not any_rate:
        rate = who.rating("blood_per_turn")
        now = min(points, rate) if over_turns else points
        reserves.count_toward_limit(play, who, "blood", now, rate, ("spent", "blood"))


def gain(play: Play, who: Character, reserve: str, points: int) -> int:
    """Regain up to so many points, and return how many there was room for."""
    currency = _held_by(play, who, reserve)
    if not (gained := reserves.regain(play, who, currency.key, currency.word, points)):
        raise Refusal(f"{who} can hold no more {currency.word}.")
    return gained


_SETTINGS = {"group": POINTS, "actor": True, "even_down": True}
_POINTS = arg.number(default=1, low=1, high=100)
_RESERVE = arg.choice(currencies_of)


@command("spend", "Spend points of Willpower, blood, Rage or Gnosis", example="spend 1 willpower", **_SETTINGS)
def spend(play: Play, points: int = _POINTS, reserve: str = _RESERVE) -> None:
    check_not_helpless(play, play.who)
    pay(play, play.who, reserve, points)
    if reserve == "willpower" and play.fight_of(play.who):
        play.reply("That adds nothing to a roll. For a success, undo this and add wp to the roll or the attack.")


@command(
    "regain", "Regain points of Willpower, blood, Rage or Gnosis", example="regain 1 willpower", **_SETTINGS, edits=True
)
def regain(play: Play, points: int = _POINTS, reserve: str = _RESERVE) -> None:
    check_not_helpless(play, play.who)
    gain(play, play.who, reserve, points)
