"""The commands `power` and `resist`."""

from __future__ import annotations

from collections import defaultdict
from typing import Any

from gloaming.engine.dice.request import Request
from gloaming.engine.effects.predicates import reads_other
from gloaming.engine.model.command import Command
from gloaming.engine.model.documents import named
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import key_of
from gloaming.engine.systems.framework import activities
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.actions import acting_under_the_rules
from gloaming.engine.systems.framework.conditions import check_free_to
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.powers import Power, Use, power_named, power_names, power_row
from gloaming.engine.systems.shared_commands.powers import use_power
from gloaming.engine.systems.v20.attacks import attack
from gloaming.engine.systems.v20.command_groups import POINTS
from gloaming.engine.systems.v20.health import is_down
from gloaming.engine.systems.v20.learning import POWERS, discipline_of, level_of
from gloaming.engine.systems.v20.options import at_usual


def _use_for_no_action(play: Play, power: Power, mods: Request) -> None:
    check_free_to(play, play.who, *power.activity.tags)
    activities.check_can_use(play, power, None)
    use = Use(power, None, mods, "", activities.answered(play, power, None, None, mods, owing=True))
    activities.carry_out(play, use, None, pays_first=True, pays_after=True)


def _attack_with(play: Play, power: Power, args: dict[str, Any]) -> None:
    """A power that gives a weapon, used on someone: it is switched on, and the options are those of the attack."""
    mods: Request = args["mods"]
    if len(args["targets"]) > 1 or args["pool"]:
        raise Refusal(f"{power.name} makes one attack, with its weapon's own pool.")
    has_amount = bool(power.activity.amount and mods.numbers)
    if has_amount:
        if mods.numbers[0] < 1:
            raise Refusal(f"The amount of {power.name} is at least 1.")
        power, mods = power._replace(amount=mods.numbers[0]), mods._replace(numbers=mods.numbers[1:])
    if has_amount or not play.who.has(power.name):
        _use_for_no_action(play, power._replace(activity=power.activity._replace(pool=())), Request())
    with acting_under_the_rules(play, attack.command, args["targets"], checked=True, charged=True):
        attack(play, args["targets"][0], str(power.item["attacks_with"]), mods=mods)


def _with_no_target(play: Play, power: Power, mods: Request) -> Request:
    """A power that the sheet itself lists can be rolled at nobody, at the usual difficulty."""
    difficulty, is_listed = power.activity.difficulty, play.who.get(power.held_in, named(power.name))
    if not (is_listed and difficulty and reads_other(difficulty)) or power.activity.amount:
        return mods
    if mods.difficulty is None and not mods.numbers:
        play.confide(play.who, f"With no target, {power.name} is at the usual difficulty")
    return at_usual(mods, play.house_rule("default_difficulty"))


def _use(play: Play, **args: Any) -> None:
    if not (args["off"] or args["declared"]):
        power = power_named(play, play.who, args["power"], args["way"])
        if args["targets"] and power.item.get("attacks_with"):
            _attack_with(play, power, args)
            return
        if not args["targets"]:
            args["mods"] = _with_no_target(play, power, args["mods"])
    use_power(play, **args)


def _other_names(play: Play) -> dict[str, str]:
    """The table's names for each power, and its Discipline and level, as `protean 2`, if no other power has those."""
    names: dict[str, str] = {}
    by_level: defaultdict[str, list[str]] = defaultdict(list)
    for name in power_names(play, play.who):
        if row := play.tables[POWERS].find(name):
            names |= dict.fromkeys((row["name"], *row.get("aliases", ())), name)
        item = power_row(play, play.who, name)
        # In `celerity 1` the number is an amount.
        if (discipline := discipline_of(item)) and discipline != key_of(name):
            by_level[f"{discipline} {level_of(item)}"].append(name)
    return {words: powers[0] for words, powers in by_level.items() if len(powers) == 1} | names


def _power_command() -> Command:
    name, *rest = use_power.command.arguments
    return use_power.command._replace(
        run=_use,
        summary="Use a Discipline's power, a Gift or a rite; off ends one that is switched on",
        arguments=(name._replace(aliases=_other_names), *rest),
        aliases=("gift", "rite", "ritual"),
        group=POINTS,
        usual_cost="action",
        relevant=lambda play, who: bool(power_names(play, who)) and not is_down(who),
    )


POWER = _power_command()


def _resistances(play: Play) -> dict[str, str]:
    """The names of the rows that anyone can use, by what each `resists`."""
    return {str(row["resists"]): row["name"] for row in play.tables[POWERS].rows if row.get("resists")}


@command(
    "resist",
    "Spend Willpower to throw off a Discipline: Presence also takes a Willpower roll at 8, and holds for the scene",
    example="resist presence",
    group=POINTS,
    actor=True,
)
def resist(play: Play, discipline: str = arg.choice(_resistances), mods: Request = arg.mods()) -> None:
    _use_for_no_action(play, power_named(play, play.who, _resistances(play)[discipline], anyones=True), mods)
