"""A system's tables and conditions, and the chronicle's house rules, for looking up."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from gloaming.engine.effects.kind_reading import KIND_KEYS, Part
from gloaming.engine.effects.kinds import kinds_in
from gloaming.engine.effects.needs import need_text, needs_of
from gloaming.engine.effects.wording import effects_text, what_it_modifies, what_it_prevents
from gloaming.engine.effects.words import source_tables
from gloaming.engine.model.documents import CHRONICLE, PACKS, Doc, rule_layers
from gloaming.engine.model.text import fold, label_of, listed, words_of
from gloaming.engine.sheet.conditions import condition_from
from gloaming.engine.sheet.schema import CONDITIONS, UNREAD
from gloaming.engine.sheet.tables import DataTable
from gloaming.engine.systems.framework.currencies import currencies_of
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.table.views.powers import holder_of, row_workings

FROM, PLAYED, WAYS = "From", "Played", "Ways"
WAY_BREAK = " ‖ "
_SORTS = ("trait", "pool", "track")
# Keys that are put into words, and so get no column of their own.
_RULE_KEYS = ("effects", "modifiers", "prevents", "use", "on")
_SHORT_FOR_USE = ("cost", "pool", "resist", "difficulty", "condition")


class ReferenceTable(NamedTuple):
    """One table of the rules, in words, for looking up.

    Each row has a text for each of `columns`, of which the first is its name. `key` is the table's name in a file. No
    rule reads one that `is_reference`.
    """

    title: str
    about: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    key: str = ""
    is_reference: bool = False


# By a table's commands, which are made afresh whenever its rules change.
_PAGES: WeakKeyDictionary[object, dict[str, list[ReferenceTable]]] = WeakKeyDictionary()


class HouseRuleView(NamedTuple):
    """A house rule with its present value.

    `choices` is empty for a number. Set it with `rule KEY VALUE`.
    """

    key: str
    about: str
    value: str
    default: str
    choices: tuple[str, ...]


def cell(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else ""
    if isinstance(value, list):
        return ("; " if any(isinstance(item, dict) for item in value) else ", ").join(map(cell, value))
    if isinstance(value, dict):
        return ", ".join(f"{key.replace('_', ' ')}: {cell(item)}" for key, item in value.items())
    return "" if value is None else str(value)


def _keys(table: DataTable) -> list[str]:
    """A pack's `about` is shown even where the stock rows have none."""
    held = dict.fromkeys(["name", *(key for row in table.rows for key in row if key != UNREAD)])
    return list(dict.fromkeys([*(table.columns or held), *(["about"] if "about" in held else [])]))


def _cells(row: Doc, keys: Iterable[str]) -> dict[str, str]:
    return {label_of(key): cell(row.get(key)) for key in keys}


def _conditions(play: Play) -> Iterator[dict[str, str]]:
    for held in map(condition_from, play.tables[CONDITIONS].rows):
        words = {"Prevents": what_it_prevents(held), "Modifies": what_it_modifies(held, own=play.schema.effect_words)}
        yield {"Name": held.name, **words, "Ends on": held.what_ends_it, "About": held.about}


def _part(part: Part) -> str:
    if not part.most:
        return part.label
    unit = "boxes" if part.sort == "track" else "at most"
    return f"{part.label} ({part.most.text.replace('_', ' ')} {unit})"


def _kinds(play: Play) -> Iterator[dict[str, str]]:
    table = play.tables["kinds"]
    parts = {fold(kind.name): kind.parts for kind in kinds_in(play.system.schema, rule_layers(play.state))}
    keys = [key for key in _keys(table) if key not in (*KIND_KEYS, *_RULE_KEYS)]
    for row in table.rows:
        like = next((stock for kind, stock in play.schema.likes.items() if fold(kind) == fold(row["name"])), "")
        own = parts.get(fold(row["name"]), ())
        lists = {f"{sort.title()}s": ", ".join(_part(one) for one in own if one.sort == sort) for sort in _SORTS}
        yield {**_cells(row, keys), "Like": like, **lists, "Effects": effects_text(row, own=play.schema.effect_words)}


def _with_effects(play: Play, name: str) -> Iterator[dict[str, str]]:
    table, holder = play.tables[name], holder_of(play, name)
    is_powers = holder is not None and holder.key in play.system.power_rules().lists
    worded = (*_RULE_KEYS, "needs", *((*_SHORT_FOR_USE, *currencies_of(play)) if is_powers else ()))
    keys = [key for key in _keys(table) if key not in worded]
    for row in table.rows:
        workings = row_workings(play, name, row)
        cells = {**_cells(row, keys), "Use": ", ".join(workings.use), "Effects": workings.does}
        if needs := needs_of(row):
            cells["Needs"] = ", ".join(map(need_text, needs))
        if workings.ways:
            cells[WAYS] = WAY_BREAK.join(workings.ways)
        if is_powers:
            cells[PLAYED] = "automatic" if workings.is_automatic else "narrated"
        yield cells


def _rows(play: Play, name: str) -> Iterable[dict[str, str]]:
    if name == CONDITIONS:
        return _conditions(play)
    if name == "kinds":
        return _kinds(play)
    if name in source_tables(play.schema):
        return _with_effects(play, name)
    keys = _keys(play.tables[name])
    return [_cells(row, keys) for row in play.tables[name].rows]


def _origins(play: Play, name: str) -> dict[str, str]:
    """By a row's folded name: the packs, or the chronicle, that add it or change it."""
    files: dict[str, list[str]] = {}
    for doc in (*sorted(doc for doc in play.state if doc.startswith(PACKS)), CHRONICLE):
        origin = "the chronicle" if doc == CHRONICLE else f"pack {doc.removeprefix(PACKS)}"
        for row in play.get(doc, name, default=()):
            files.setdefault(fold(row["name"]), []).append(origin)
    stock = play.system.tables()[name].by_name if files else {}
    words = {}
    for key, origins in files.items():
        first, *later = dict.fromkeys(["stock", *origins] if key in stock else origins)
        words[key] = f"{first}, changed by {listed(later)}" if later else first
    return words


def _table(play: Play, name: str, worded: list[dict[str, str]]) -> ReferenceTable:
    table, origins = play.tables[name], _origins(play, name)
    rows = [{**cells, FROM: origins.get(key, "")} for key, cells in zip(table.by_name, worded, strict=True)]
    heads = dict.fromkeys(head for row in rows for head in row)
    columns = tuple(sorted(heads, key=lambda head: (head == FROM, head == PLAYED)))
    texts = tuple(tuple(row.get(head, "") for head in columns) for row in rows)
    return ReferenceTable(table.title, table.about, columns, texts, name, table.is_reference)


def _by_list(play: Play, table: ReferenceTable) -> Iterator[ReferenceTable]:
    """Where several of a sheet's lists share a table, as rituals do with powers, each has a page of its own."""
    rules, stock, holder = play.system.power_rules(), play.tables[table.key], holder_of(play, table.key)
    if holder is None or holder.key not in rules.lists:
        yield table
        return
    homes = [rules.home_of(row) or holder.key for row in stock.rows]
    for home in dict.fromkeys(homes):
        rows = tuple(row for row, its in zip(table.rows, homes, strict=True) if its == home)
        title = table.title if home == holder.key else play.schema.lists[home].label
        yield table._replace(title=title, rows=rows)


def gather_reference(play: Play) -> Iterator[None]:
    """Put the rules into words, a row at a time. They are kept for as long as the rules stay the same."""
    pages = _PAGES.setdefault(play.commands, {})
    for name in play.tables.names:
        if name not in pages:
            worded = []
            for cells in _rows(play, name):
                worded.append(cells)
                yield
            pages[name] = list(_by_list(play, _table(play, name, worded))) if worded else []


@lru_cache(maxsize=8192)
def searched_text(title: str, row: tuple[str, ...]) -> str:
    """What a search looks in, for a row of the table of that title."""
    return " ".join(words_of.__wrapped__(" ".join([title, *row])))


def reference_tables(play: Play) -> list[ReferenceTable]:
    """The conditions come first. Templates are opponents' sheets, and only the Storyteller reads them."""
    names = [name for name in play.tables.names if name != "templates" or play.seat.is_storyteller]
    for _ in gather_reference(play):
        pass
    tables = [page for name in names for page in _PAGES[play.commands][name]]
    return sorted(tables, key=lambda table: (table.key != CONDITIONS, table.title))


def rule_value(value: bool | int | str) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(value)


def house_rule_views(play: Play) -> list[HouseRuleView]:
    return [
        HouseRuleView(
            rule.key,
            rule.about,
            rule_value(play.house_rule(rule.key)),
            rule_value(rule.default),
            ("off", "on") if isinstance(rule.default, bool) else rule.choices,
        )
        for rule in play.system.house_rules
    ]
