"""A thing's Cost, held against Resources."""

from __future__ import annotations

from gloaming.engine.model.documents import Doc
from gloaming.engine.model.errors import Refusal
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.nwod.command_groups import named_action_command

# Each table of things for sale, with the list of the sheet that holds them.
_KEPT_IN = {"weapons": "weapons", "armour": "armour", "explosives": "equipment", "gear": "equipment"}

_WARE = arg.choice(
    lambda play: [name for table in _KEPT_IN for name in play.tables[table].names],
    aliases=lambda play: {typed: name for table in _KEPT_IN for typed, name in play.tables[table].spellings.items()},
)


def _ware(play: Play, name: str) -> tuple[str, Doc]:
    for table, kept_in in _KEPT_IN.items():
        if row := play.tables[table].find(name):
            return kept_in, row
    raise Refusal(f"Nothing called “{name}” is for sale.")


def _name(row: Doc) -> str:
    """One with a word such as `silver` is named as it was typed."""
    return str(row["name"][:1].upper() + row["name"][1:])


def _cost(row: Doc) -> int:
    return row["cost"] if type(row.get("cost")) is int else 0


@named_action_command("afford", "Say whether Resources can buy a thing", example="afford shotgun")
def afford(play: Play, item: str = _WARE) -> None:
    who, held = play.who, play.who.rating("resources")
    _, row = _ware(play, item)
    verdict = "can" if held >= _cost(row) else "cannot"
    play.confide(who, f"{who} {verdict} afford {_name(row)}: Resources {held}, and it costs {_cost(row)}")


@named_action_command(
    "buy",
    "Put a weapon, armour or an explosive on the sheet, if Resources reach its Cost",
    example="buy club",
    aliases=("purchase",),
    relevant=lambda play, who: not play.fight_of(who),
)
def buy(play: Play, item: str = _WARE) -> None:
    who, held = play.who, play.who.rating("resources")
    kept_in, row = _ware(play, item)
    name = _name(row)
    if who.item(kept_in, name):
        raise Refusal(f"{who} has that already.")
    if play.fight_of(who):
        play.forbid("Nothing can be bought in a fight.")
    if held < _cost(row):
        play.forbid(f"{name} takes Resources {_cost(row)}, and {who} has {held}.")
    who.set_item(kept_in, name)
    price = f"Cost {_cost(row)}, Resources {held}" if _cost(row) else "it costs nothing"
    play.confide(who, f"{who} gets: {name} · {price}")
