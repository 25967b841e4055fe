"""What a change to a row comes to: the row for `chronicle.toml`, its slips, and its effect in words."""

from __future__ import annotations

from copy import copy
from typing import Any, NamedTuple

from gloaming.engine.effects.reading import spelt
from gloaming.engine.effects.slips import Slip
from gloaming.engine.model import limits
from gloaming.engine.model.documents import CHRONICLE, Doc, named, pruned, rule_layers
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import clean, fold, key_of, label_of
from gloaming.engine.sheet.conditions import condition_from
from gloaming.engine.sheet.items import overlaid
from gloaming.engine.sheet.schema import CONDITIONS
from gloaming.engine.sheet.tables import DataTable
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.table.row_check import commands_of, row_slips
from gloaming.engine.table.shapes import SystemReader
from gloaming.engine.table.views.conditions import row_view
from gloaming.engine.table.views.powers import row_workings

USE = "use"


class Definition(NamedTuple):
    """What defining or changing one row of the rules would come to.

    `row` has only what differs from the system's and the packs' row of that name. It is None if nothing does.
    """

    name: str
    row: Doc | None
    words: str
    slips: list[Slip]


def table_below(play: Play, table: str) -> DataTable:
    """As the system and the packs have it, without the chronicle's own rows."""
    return play.system.tables(*rule_layers(play.state)[:-1])[table]


def _is_empty(value: object) -> bool:
    return value == "" or pruned(value) is None


def _cleaned(value: Any) -> Any:
    """TOML's escapes can spell what a typed line cannot hold."""
    if isinstance(value, dict):
        return {clean(key): _cleaned(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_cleaned, value))
    return clean(value, multiline=True) if isinstance(value, str) else value


def _wanted(now: Doc, keys: Doc) -> Doc:
    """An empty value takes its key away, in `use` too."""
    row = overlaid(now, keys)
    if keys.get(USE) == {}:
        del row[USE]
    elif isinstance(keys.get(USE), dict):
        row[USE] = {key: value for key, value in row[USE].items() if not _is_empty(value)}
    return pruned({key: value for key, value in row.items() if not (key in keys and _is_empty(value))}) or {}


def _blank(key: str, held: object, defaults: Doc) -> object:
    """What stands in a later row for a key that it takes away. A document holds no empty list or table."""
    if key == "effects":
        return False
    return defaults.get(key, type(held)()) if isinstance(held, str | int) else None


def _use_that_differs(below: Doc, wanted: Doc) -> Doc:
    use = {key: value for key, value in wanted.items() if below.get(key) != value}
    if "cost" not in wanted and isinstance(below.get("cost"), dict):
        use["cost"] = dict.fromkeys(below["cost"], 0)
    return use


def _that_differs(below: Doc, wanted: Doc, defaults: Doc) -> Doc:
    blanks = {key: _blank(key, held, defaults) for key, held in below.items() if held and key not in wanted}
    row = {key: value for key, value in (wanted | blanks).items() if below.get(key) != value}
    if isinstance(below.get(USE), dict) and isinstance(wanted.get(USE, {}), dict):
        row[USE] = _use_that_differs(below[USE], wanted.get(USE, {}))
    return pruned(row) or {}


def _not_taken_away(wanted: Doc, result: Doc, defaults: Doc) -> list[Slip]:
    """A later row can change what an earlier one has, but some of it cannot be unsaid."""
    left: list[tuple[str, ...]] = [
        (key,) for key, held in result.items() if held and key not in (*wanted, USE) and held != defaults.get(key)
    ]
    if isinstance(result.get(USE), dict) and isinstance(wanted.get(USE, {}), dict):
        left += [(USE, key) for key in result[USE] if key not in (*wanted.get(USE, {}), "cost")]
    advice = "can be changed but not taken away. To do without it, make a copy under another name."
    return [Slip(path, f"The “{path[-1]}” that the system or a pack gives {wanted['name']} {advice}") for path in left]


def _as_the_file_reads(play: Play, table: str, row: Doc) -> tuple[Doc, list[Slip]]:
    """So that the row is the same, and draws no complaint, when the chronicle is opened again."""
    reading = SystemReader(play.system)(CHRONICLE, {table: [row]})
    slips = [Slip(one.address[2:], one.message) for one in reading.findings if one.address[:1] == (table,)]
    rows = (reading.doc or {}).get(table)
    return rows[0] if rows else {"name": row["name"]}, slips


def _is_held(play: Play, word: str) -> bool:
    """Whether any sheet has a rating or an item of that folded name."""
    for who in play.cast():
        ratings = (key for section in who.schema.sections for key in who.sheet.get(section, ()))
        if who.has(word) or who.holds(word) or word in map(fold, ratings):
            return True
    return False


def _words(play: Play, table: str, row: Doc) -> str:
    if table == CONDITIONS:
        held = row_view(play, condition_from(row))
        return held._replace(about="").text or "has no effect, and stays until it is cleared"
    workings = row_workings(play, table, row)
    return " · ".join(filter(None, [workings.text, "" if workings.is_automatic else "narrated"]))


def _name_of(table: DataTable, typed: str) -> str:
    if not fold(typed) or len(typed) > limits.NAME:
        raise Refusal(f"That needs a name of 1 to {limits.NAME} letters.")
    if row := table.find(typed):
        return str(row["name"])
    return label_of(key_of(typed)) if typed == key_of(typed).replace("_", " ") else typed


def rows_that_need(play: Play, table: str, name: str) -> list[str]:
    """The names of the chronicle's and the packs' rows that would have a slip without the chronicle's row."""
    trial = copy(play)
    trial.put(CHRONICLE, (table, named(name)), None)
    without = play.system.tables(*rule_layers(trial.state))
    commands, needing = commands_of(play), []
    for layer in rule_layers(trial.state):
        for key in play.tables.names:
            for row in (row for row in layer.get(key, ()) if fold(name) in fold(str(row))):
                before, after = (row_slips(play.system, one, commands, key, row) for one in (play.tables, without))
                if set(after) - set(before):
                    needing.append(row["name"])
    return needing


def definition(play: Play, table: str, name: str, keys: Doc) -> Definition:
    """The row of that name with these keys changed. It changes nothing at the table."""
    now, earlier = play.tables[table], table_below(play, table)
    name, keys = _name_of(now, clean(name)), {key_of(key): value for key, value in _cleaned(keys).items()}
    if isinstance(keys.get(USE), dict):
        keys[USE] = spelt(keys[USE])
    wanted = {**_wanted(now.by_name.get(fold(name), now.defaults), keys), "name": name}
    below = earlier.by_name.get(fold(name), earlier.defaults)
    row, slips = _as_the_file_reads(play, table, {"name": name, **_that_differs(below, wanted, now.defaults)})
    is_needed = len(row) > 1 or fold(name) not in earlier.by_name

    trial = copy(play)
    trial.put(CHRONICLE, (table, named(name)), row if is_needed else None)
    trial.tables = play.system.tables(*rule_layers(trial.state))
    result = trial.tables[table].by_name[fold(name)]
    found = row_slips(play.system, trial.tables, commands_of(play), table, row)
    slips += [slip for slip in found if not (slip.unless_held and _is_held(play, slip.unless_held))]
    slips = slips or _not_taken_away(wanted, result, now.defaults)
    return Definition(name, row if is_needed else None, _words(trial, table, result), list(dict.fromkeys(slips)))
