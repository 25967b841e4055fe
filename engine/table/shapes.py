"""How each of a chronicle's files is read under a rule system."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import partial
from typing import Any

from gloaming.engine.model import limits
from gloaming.engine.model.documents import CHRONICLE, NOTES, PACKS, SEATS, TABLE, Doc
from gloaming.engine.model.invocation import Invocation
from gloaming.engine.model.prompt import Prompt
from gloaming.engine.model.seat import ROLES, STORYTELLER
from gloaming.engine.model.task import Task
from gloaming.engine.model.text import fold
from gloaming.engine.sheet import reading as shapes
from gloaming.engine.sheet.reading import Keys, Place, Reading, Shape, shown
from gloaming.engine.sheet.reading_lists import (
    condition_shapes,
    items,
    lazy,
    named_items,
    numbered_items,
    record_shapes,
    records,
    shapes_like,
)
from gloaming.engine.sheet.reading_sheets import own_parts, sheet_shape
from gloaming.engine.sheet.schema import Schema
from gloaming.engine.systems import SYSTEMS
from gloaming.engine.systems.framework.system import TIE_KINDS, System
from gloaming.engine.table.rule_shapes import chronicle_shape, format_shape, pack_shape

_SESSIONS = 9999


def _heading(data: Doc, key: str, shape: Shape) -> Reading:
    """One key of `chronicle.toml`, which must be read before its rule system is known."""
    wanted = {written: value for written, value in data.items() if fold(written) == key}
    return Reading(Keys({key: shape}, required={"system": 'system = "v5"'} if key == "system" else {}), wanted)


def read_format(data: Doc) -> Reading:
    return _heading(data, "format", format_shape)


def read_system(data: Doc) -> Reading:
    return _heading(data, "system", shapes.one_of(SYSTEMS))


def _matching(pattern: str) -> Shape:
    def read(reading: Reading, value: Any, place: Place) -> Any:
        if isinstance(value, str) and re.fullmatch(pattern, value):
            return shapes.line(reading, value, place)
        return reading.error(place, f"{place.key} has {shown(value)}, which Gloaming did not write. Remove it.")

    return read


def _fight_shape() -> Shape:
    ids, words = shapes.several(shapes.line, split=True), shapes.each(shapes.line)
    combatant = Keys({"score": shapes.any_number, "spent": shapes.each(shapes.count), "labels": words}, doubting=False)
    ticks = shapes.each(shapes.several(shapes.line))

    def ticked(reading: Reading, value: Any, place: Place) -> Any:
        for key in value if isinstance(value, dict) else ():
            _matching(r"[0-9]{1,9}-[0-9]{1,9}")(reading, key, place)
        return ticks(reading, value, place)

    known = {
        **dict.fromkeys(("id", "round", "pass"), shapes.count),
        **dict.fromkeys(("order", "done", "holding", "first"), ids),
        "current": shapes.line,
        "combatants": shapes.each(combatant),
        "facts": words,
        "ticked": ticked,
        "trail": shapes.several(_matching(r"[0-9]{1,9} [0-9]{1,9} .*")),
    }
    return Keys(known, doubting=False)


def _encounters_shape() -> Shape:
    def side(reading: Reading, value: Any, place: Place) -> Any:
        is_list = isinstance(value, list) and all(isinstance(name, str) for name in value)
        return shapes.line(reading, ", ".join(value) if is_list else value, place)

    known = {"name": shapes.name(limits.NAME), "ours": side, "theirs": side}
    known |= dict.fromkeys(("our_side", "their_side", "terrain", "stakes"), shapes.line)
    return items(Keys(known, required={"name": 'name = "…"', "ours": 'ours = "party"', "theirs": 'theirs = "3 thug"'}))


def _prompts_shape() -> Shape:
    invocation = Keys(record_shapes(Invocation), required={"command": 'command = "roll"'})

    def choice(reading: Reading, value: Any, place: Place) -> Any:
        return (invocation if isinstance(value, dict) else shapes.line)(reading, value, place)

    change = {"doc": shapes.line, "path": shapes.several(shapes.line), "position": shapes.count}
    counted = {"count": shapes.any_number, "words": shapes.several(shapes.line)}
    known = record_shapes(
        Prompt,
        choices=shapes.each(choice),
        lead_up=shapes.several(Keys(change, required={"doc": 'doc = "table"'}, doubting=False)),
        entered=shapes.flag,
        dice=shapes.several(shapes.count),
        got=shapes.several(Keys(counted, required={"count": "count = 1"})),
    )
    return numbered_items(known, required=[key for key in Prompt._fields if key not in Prompt._field_defaults])


def _notes_shape() -> Shape:
    note = dict.fromkeys(("author", "about", "scene"), shapes.line)
    note |= {"text": shapes.prose, "session": shapes.count, "shared": shapes.flag}
    return numbered_items(note, required=["text"])


def _notes_file_shape() -> Shape:
    tie = dict.fromkeys(("who", "other", "other_name", "reason", "author"), shapes.line)
    tie |= {"kind": shapes.one_of(TIE_KINDS), "secret": shapes.flag}
    return Keys({"notes": _notes_shape(), "ties": numbered_items(tie, required=["who", "kind"])})


def _table_shape(system: System) -> Shape:
    request = {
        "text": shapes.line,
        "asked": shapes.several(shapes.line),
        "secret": shapes.flag,
        "results": shapes.each(shapes.line),
        "kept_secret": shapes.each(shapes.flag),
    }
    known = {
        "scene": shapes.line,
        "session": shapes.number(1, _SESSIONS),
        "clock": shapes.count,
        "paused": shapes.flag,
        "fight": lazy(_fight_shape),
        "conditions": lazy(lambda: named_items(condition_shapes(system.schema.health.types))),
        "encounters": lazy(_encounters_shape),
        "prompts": lazy(_prompts_shape),
        "tasks": records(Task, details=Keys({"seat": shapes.line}, doubting=False)),
        "requests": numbered_items(request, required=["text", "asked"]),
        # As format 1 kept them, until the first change moves them.
        "notes": lazy(_notes_shape),
    }
    made = {key: lazy(make) for key, make in system.table_keys.items() if callable(make)}
    return Keys(shapes_like([system.table_keys]) | made | known)


def _seats_shape() -> Shape:
    seat = {
        "name": shapes.name(limits.NAME),
        "role": shapes.one_of(ROLES),
        "keys": shapes.several(shapes.line),
        "links": shapes.several(shapes.line),
        "passphrase": shapes.line,
    }
    read_keys = Keys(seat, aliases={"key": "keys"}, required={"name": 'name = "sam"'})

    def read_seat(reading: Reading, value: Any, place: Place) -> Any:
        doc = read_keys(reading, value, place)
        if doc and fold(doc.get("name", "")) == STORYTELLER.name and doc.get("role") != STORYTELLER.role:
            reading.error(place, 'This name is the host\'s own. Choose another, or write: role = "storyteller"')
        return doc

    return Keys({"seats": items(read_seat)})


class SystemReader:
    """Reads any of a chronicle's files, given the name of its document."""

    def __init__(self, system: System) -> None:
        self._system = system
        self._kinds: list[Any] = []
        self._rules = ""
        self._shapes = {TABLE: lazy(partial(_table_shape, system)), SEATS: lazy(_seats_shape)}
        self._shapes[NOTES] = lazy(_notes_file_shape)
        self._use(system.schema)

    def _use(self, schema: Schema) -> None:
        system = self._system
        self._sheet = lazy(lambda: sheet_shape(schema, system.tables(), costs=lambda: system.power_rules().currencies))
        self._pack = lazy(partial(pack_shape, system, schema))
        self._shapes[CHRONICLE] = lazy(partial(chronicle_shape, system, schema))

    def follow(self, layers: Sequence[Doc]) -> str:
        """Of all a chronicle's rules, only its kinds of character change how a file is read."""
        if (kinds := [row for layer in layers for row in layer.get("kinds", ())]) != self._kinds:
            schema = self._system.tables(*layers).schema
            self._kinds, self._rules = kinds, own_parts(schema)
            self._use(schema)
        return self._rules

    def __call__(self, name: str, data: Doc) -> Reading:
        return Reading(self._pack if name.startswith(PACKS) else self._shapes.get(name, self._sheet), data)
