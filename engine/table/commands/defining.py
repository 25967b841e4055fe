"""Writing a power, a condition, a merit or a piece of gear into the chronicle's own rules."""

from __future__ import annotations

import tomllib

from gloaming.engine.model import limits
from gloaming.engine.model.documents import CHRONICLE, Doc, named
from gloaming.engine.model.errors import Incomplete, Refusal
from gloaming.engine.model.text import fold, listed
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play

RULES = "The chronicle's rules"
# The table of each thing that can be defined.
TABLES = {"power": "powers", "condition": "conditions", "merit": "merits", "gear": "gear"}
_WHAT = arg.choice(tuple(TABLES))
_EXAMPLE = 'define condition Drenched { effects = [{ on = "physical", dice = -1 }], until = "scene" }'


def _check_plain(value: object, depth: int = 0) -> None:
    if depth > limits.NESTING - 3:
        raise Refusal("That nests its brackets too deep.")
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            _check_plain(item, depth + 1)
    elif not isinstance(value, str | int):
        raise Refusal(f"A rule holds texts, whole numbers, true and false, and not {str(value)[:40]}.")


def toml_value(text: str) -> object:
    try:
        value = tomllib.loads(f"value = {text}")["value"]
    except RecursionError:
        raise Refusal("That nests its brackets too deep.") from None
    except tomllib.TOMLDecodeError as error:
        reason, _, place = str(error).partition(" (at ")
        if "end of document" in place:
            raise Incomplete(f"That stops short: {reason.lower()}. Close each quote and bracket.") from None
        rest = text[int(place.rstrip(")").rpartition(" ")[2]) - len("value = ") - 1 :]
        raise Refusal(f"That is no TOML from “{rest[:24]}” on: {reason.lower()}. A text needs quotes.") from None
    _check_plain(value)
    return value


def _name_and_keys(text: str) -> tuple[str, Doc]:
    name, brace, rest = text.partition("{")
    if not brace:
        raise Incomplete(f"Its keys must follow in braces, as in: {_EXAMPLE}")
    keys = toml_value(brace + rest)
    assert isinstance(keys, dict)
    name, written = name.strip().strip('"“”').strip(), keys.pop("name", "")
    if not isinstance(written, str) or (name and written and fold(written) != fold(name)):
        raise Refusal("Give the name once, before the braces.")
    return name or written, keys


def _names(play: Play) -> list[str]:
    return play.tables[TABLES[play.args["what"]]].names


@command(
    "define",
    "Make or change a power, a condition, a merit or a piece of gear in chronicle.toml",
    example=_EXAMPLE,
    group=RULES,
    access="storyteller",
)
def define(play: Play, what: str = _WHAT, row: str = arg.text(offers=_names)) -> None:
    from gloaming.engine.table.definitions import definition

    name, keys = _name_and_keys(row)
    made = definition(play, TABLES[what], name, keys)
    if made.slips:
        more = f" There are {len(made.slips)} slips in all." if made.slips[1:] else ""
        raise Refusal(made.slips[0].message + more)
    place = TABLES[what], named(made.name)
    if made.row == play.get(CHRONICLE, *place):
        raise Refusal(f"The {what} {made.name} is like that already.")
    play.put(CHRONICLE, place, made.row)
    play.aside(f"{what.capitalize()} {made.name}: {made.words}")


def _own_names(play: Play) -> list[str]:
    what = play.args["what"]
    if not (rows := play.get(CHRONICLE, TABLES[what])):
        raise Refusal(f"chronicle.toml defines no {what}. The system's and a pack's rows cannot be taken out.")
    return [row["name"] for row in rows]


@command(
    "undefine",
    "Take a row out of chronicle.toml; one of the system's or a pack's goes back to how it was",
    example="undefine condition Drenched",
    group=RULES,
    access="storyteller",
)
def undefine(play: Play, what: str = _WHAT, name: str = arg.choice(_own_names)) -> None:
    from gloaming.engine.table.definitions import rows_that_need, table_below

    if needing := rows_that_need(play, TABLES[what], name):
        raise Refusal(f"{name} is used by {listed(needing)}. Change or take out that first.")
    play.put(CHRONICLE, (TABLES[what], named(name)), None)
    if fold(name) in table_below(play, TABLES[what]).by_name:
        play.aside(f"{what.capitalize()} {name} is as it was before the chronicle changed it")
        return
    holders = [str(who) for who in play.cast() if who.has(name) or who.holds(name)]
    left = f" · only its name is left on {listed(holders)}" if holders else ""
    play.aside(f"{what.capitalize()} {name} is taken out{left}")
