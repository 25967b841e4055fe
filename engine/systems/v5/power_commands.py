"""The commands `power` and `ritual`."""

from __future__ import annotations

from typing import Any

from gloaming.engine.dice.request import Request
from gloaming.engine.model.command import Command
from gloaming.engine.model.errors import Incomplete, Refusal
from gloaming.engine.model.text import listed
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.powers import power_names, power_row
from gloaming.engine.systems.shared_commands.powers import use_power
from gloaming.engine.systems.v5.command_groups import ACTIONS
from gloaming.engine.systems.v5.learning import RITUALS, level_of

# `power celerity` switches Celerity on in every system. Here that is one of its powers.
_CELERITY = "Celerity"


def _celerity_meant(play: Play, args: dict[str, Any]) -> dict[str, Any]:
    """The one power that fits, where a lone number is its level. With no such powers, it is the bare Discipline."""
    who, mods = play.who, args["mods"]
    rows = [power_row(play, who, name) for name in power_names(play, who) if name != _CELERITY]
    rows = [row for row in rows if row.get("discipline") == _CELERITY and "use" in row]
    if args["off"]:
        rows = [row for row in rows if who.has(row["name"])]
    if not rows or args["pool"]:
        return args
    names = listed((f"{row['name']} ({level_of(row)})" for row in rows), "or")
    if mods.numbers:
        rows = [row for row in rows if level_of(row) == mods.numbers[0]]
        if not rows:
            raise Refusal(f"{who} has no Celerity power of level {mods.numbers[0]} to use. There is {names}.")
        rest = mods._replace(numbers=mods.numbers[1:])
        mods = Request() if rest._replace(text="") == Request() else rest
    if len(rows) > 1:
        raise Incomplete(f"Name the power: {names}.")
    return {**args, "power": rows[0]["name"], "mods": mods}


def _use(play: Play, **args: Any) -> None:
    is_celerity = args["power"] == _CELERITY and not args["paid"]
    use_power(play, **(_celerity_meant(play, args) if is_celerity else args))


def _rituals_of(play: Play, who: Character) -> list[str]:
    in_list = {item["name"] for item in who.items(RITUALS)}
    return [name for name in power_names(play, who) if name in in_list or power_row(play, who, name).get("ritual")]


def _own_rituals(play: Play) -> list[str]:
    if not (names := _rituals_of(play, play.who)):
        raise Refusal(f"{play.who} knows no ritual or formula.")
    return names


def _ritual_command(power: Command) -> Command:
    named, *rest = power.arguments
    return power._replace(
        name="ritual",
        summary="Cast a ritual or a formula: usually a Rouse check, and Intelligence + Blood Sorcery at its level + 1",
        arguments=(named._replace(choices=_own_rituals), *rest),
        example="ritual blood walk",
        aliases=("formula",),
        tags=("power",),
        key="",
        relevant=lambda play, who: bool(_rituals_of(play, who)) and not who.is_fighting,
    )


_POWER = use_power.command._replace(run=_use, example="power prowess", group=ACTIONS, kind="fight", usual_cost="major")
POWER_COMMANDS = (_POWER, _ritual_command(_POWER))
