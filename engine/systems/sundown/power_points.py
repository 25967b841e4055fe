"""Spending and regaining power points."""

from __future__ import annotations

from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import key_of, listed
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework import reserves
from gloaming.engine.systems.framework.conditions import check_free_to
from gloaming.engine.systems.framework.currencies import Currency, currencies_of
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.sundown.command_groups import EDGE_AND_POWER
from gloaming.engine.systems.sundown.pools import MAGIC


def regain_power(play: Play, who: Character, points: int, cause: str) -> None:
    if not reserves.regain(play, who, "power", "Power", points, cause):
        play.confide(who, f"{who} can hold no more Power ({cause})")


def _reserves(play: Play) -> list[str]:
    return [key.replace("_", " ") for key in currencies_of(play)]


_RESERVE = arg.choice(
    _reserves,
    default="power",
    aliases=lambda play: {"power point": "power", "power points": "power", "charge": "edge", "charges": "edge"},
)


def _own_reserve(play: Play, name: str) -> Currency:
    currency = currencies_of(play)[key_of(name)]
    if not play.who.has_part(currency.kinds):
        raise Refusal(f"{play.who} is no {listed(currency.kinds, 'or')}, and has no {currency.word}.")
    return currency


@command("spend", "Spend power points, or Edge if you name it", example="spend 2", group=EDGE_AND_POWER, actor=True)
def spend(play: Play, points: int = arg.number(default=1, low=1, high=100), reserve: str = _RESERVE) -> None:
    currency = _own_reserve(play, reserve)
    if reserve == "power":
        check_free_to(play, play.who, MAGIC)
    currency.check(play, play.who, points)
    currency.pay(play, play.who, points, {})


@command(
    "regain",
    "Take back power points, or Edge if you name it",
    example="regain 2 power",
    group=EDGE_AND_POWER,
    actor=True,
    even_down=True,
    edits=True,
)
def regain(play: Play, points: int = arg.number(default=1, low=1, high=100), reserve: str = _RESERVE) -> None:
    currency = _own_reserve(play, reserve)
    if currency.room(play.who) < 1:
        raise Refusal(f"{play.who} can hold no more {currency.word}.")
    currency.regain(play, play.who, points)
