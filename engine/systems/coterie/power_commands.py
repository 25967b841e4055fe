"""The command `power`."""

from __future__ import annotations

from typing import Any

from gloaming.engine.dice.request import Request
from gloaming.engine.effects.sources import effects_of
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import fold, listed
from gloaming.engine.systems.coterie.checks import NO_MODS
from gloaming.engine.systems.coterie.powers import CHECK_OPTIONS
from gloaming.engine.systems.framework import activities
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.powers import power_named, power_names
from gloaming.engine.systems.shared_commands.powers import use_power


def _activated_in(play: Play, discipline: str) -> list[Doc]:
    """The actor's Powers of a Discipline, but for those that are always at work."""
    powers = (power for power in play.who.items("powers") if fold(power["discipline"]) == fold(discipline))
    return [power for power in powers if "use" in power or power["stat"] or power["pool"] or not effects_of(power)]


def _one_of(play: Play, discipline: str, level: int) -> str:
    powers = _activated_in(play, discipline)
    if not powers:
        raise Refusal(f"{play.who} has no {discipline} Power to activate.")
    fitting = [power["name"] for power in powers if level in (0, power["level"])]
    if len(fitting) != 1:
        choices = listed((f"power {name.lower()}" for name in fitting or [power["name"] for power in powers]), "or")
        why = "" if fitting else f", since none is level {level}"
        raise Refusal(f"Say which {discipline} Power{why}: {choices}")
    return str(fitting[0])


def _with_numbers(mods: Request, numbers: list[int]) -> Request:
    rest = mods._replace(numbers=tuple(numbers))
    return NO_MODS if rest._replace(text="") == NO_MODS else rest


def _use(play: Play, **args: Any) -> None:
    """A Discipline stands for its one Power, or with a number for the one of that level.

    A stat in the line is the one to roll. With no roll, the line's `adv` or `dis` is for the Hunger Checks.
    """
    if args["power"] not in power_names(play, play.who):
        level, *others = args["mods"].numbers or (0,)
        args |= {"power": _one_of(play, args["power"], level), "mods": _with_numbers(args["mods"], others)}
    power, target = power_named(play, play.who, args["power"], args["way"]), next(iter(args["targets"]), None)
    if args["mods"].picks and not args["pool"]:
        args |= {"pool": Request(args["mods"].picks), "mods": args["mods"]._replace(picks=())}
    reads_mods = power.activity.pool or args["pool"] or power.activity.amount
    if args["mods"] != NO_MODS and power.item.get("checks") and not (reads_mods or args["off"]):
        power = power._replace(item={**power.item, CHECK_OPTIONS: args["mods"]})
        activities.check_can_use(play, power, target)
        activities.pay_for(play, power, target, after_roll=False)
        args |= {"mods": NO_MODS, "paid": True}
    use_power(play, **args)


def _disciplines(play: Play) -> dict[str, str]:
    names = [held["name"] for held in play.who.items("disciplines")]
    return {name: name for name in (*names, *(power["discipline"] for power in play.who.items("powers"))) if name}


POWER = use_power.command._replace(
    run=_use,
    example="power spotlight",
    arguments=tuple(
        param._replace(aliases=_disciplines) if param.name == "power" else param
        for param in use_power.command.arguments
    ),
)
