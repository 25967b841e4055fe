"""The commands that use a power, and that spend or regain points by hand."""

from __future__ import annotations

from typing import Any

from gloaming.engine.dice.request import Request
from gloaming.engine.model.errors import Refusal
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.conditions import relieve
from gloaming.engine.systems.framework.currencies import Currency, currencies_of
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.powers import power_named
from gloaming.engine.systems.nwod.command_groups import vitae_command, willpower_and_morality_command
from gloaming.engine.systems.nwod.rounds import QUICKENED, follow_initiative
from gloaming.engine.systems.shared_commands import powers as shared_powers


def _end_what_it_gave(play: Play, name: str) -> bool:
    """A power that is paid for ahead is on for as long as the conditions that it gave its user."""
    power = power_named(play, play.who, name)
    steps = power.activity.on.get("success", ()) if power.item.get("paid_ahead") else ()
    given = [step.word for step in steps if step.verb == "give" and step.to == "self"]
    ended = [word for word in given if relieve(play, play.who, word)]
    return bool(ended)


def _use_power(play: Play, **args: Any) -> None:
    follow_initiative(play)
    if not (args.get("off") and _end_what_it_gave(play, args["power"])):
        shared_powers.use_power(play, **args)
    follow_initiative(play)


POWER = shared_powers.use_power.command._replace(run=_use_power, aliases=("ritual",))


@vitae_command(
    "quicken",
    "Spend a Vitae on Celerity: its dots come off attacks on you, and add to Initiative, for a turn or several",
    key="Q",
    tags=("power",),
    relevant=lambda play, who: who.base("celerity") > 0 and not who.has(QUICKENED),
)
def quicken(play: Play, turns: int = arg.number(default=1, low=1, high=20)) -> None:
    _use_power(play, power="Celerity", mods=Request(numbers=(turns,) if turns > 1 else ()))


def _reserves(play: Play) -> dict[str, Currency]:
    return {one.word: one for one in currencies_of(play).values() if play.who.has_part(one.kinds)}


_POINTS = arg.number(default=1, low=1, high=100)
_RESERVE = arg.choice(_reserves, aliases=lambda play: {"wp": "Willpower", "blood": "Vitae"})


def _reserve_named(play: Play, word: str) -> Currency:
    if (currency := _reserves(play).get(word)) is None:
        raise Refusal(f"{play.who} has no {word}.")
    return currency


@willpower_and_morality_command(
    "spend", "Spend points of Willpower or Vitae, within the turn's limit", example="spend 1 willpower"
)
def spend(play: Play, points: int = _POINTS, reserve: str = _RESERVE) -> None:
    _reserve_named(play, reserve).pay(play, play.who, points, {})


@willpower_and_morality_command(
    "regain", "Regain points of Willpower or Vitae", example="regain 1 willpower", edits=True
)
def regain(play: Play, points: int = _POINTS, reserve: str = _RESERVE) -> None:
    currency = _reserve_named(play, reserve)
    if currency.room(play.who) <= 0:
        raise Refusal(f"{play.who} has no room for more {reserve}.")
    currency.regain(play, play.who, points)
