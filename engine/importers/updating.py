"""Laying a newer save over a character who is in play.

A sheet remembers a checksum of each value that its last import had. A value that the file has not changed since then
stays as the table has it, so whatever was bought, found or lost in play survives.
"""

from __future__ import annotations

import json
import zlib
from collections.abc import Iterator
from typing import Any

from gloaming.engine.model import limits
from gloaming.engine.model.documents import Doc, Path, item_step, named, value_at, with_value
from gloaming.engine.model.text import fold, label_of
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.schema import CONDITIONS, Schema

MEMORY = "imported"
# What a file never changes on a sheet that is there already.
_OF_THE_TABLE = frozenset({"name", "player", "hidden", "retired", "form", CONDITIONS, "rolls", "standing", "ledger"})
_MOST_SUMS = limits.TEXT // 9
_SHOWN = 40


def _is_of_play(schema: Schema, path: Path) -> bool:
    """Points, marks, conditions and the like."""
    field = schema.fields.get(path[0])
    if path[0] in schema.tracks:
        return path[1:] != ("boxes",)
    if path[0] == "memory":
        return path[1:2] != ("spellings",)
    return path[0] in _OF_THE_TABLE or (field is not None and field.style in ("boxes", "signed"))


def _walk(value: Any, path: Path, schema: Schema) -> Iterator[tuple[Path, Any]]:
    if path[:1] == ("specialties",) and isinstance(value, list):
        yield from (((*path, named(name)), name) for name in value)
    elif isinstance(value, dict) and not (len(path) > 2 and path[0] in schema.lists):
        for key, inner in value.items():
            yield from _walk(inner, (*path, key), schema)
    elif len(path) == 1 and path[0] in schema.lists and isinstance(value, list):
        for item in value:
            yield from _walk(item, (*path, item_step(item)), schema)
    elif not _is_of_play(schema, path):
        yield path, value


def _values(sheet: Doc, schema: Schema) -> dict[Path, Any]:
    return dict(_walk(sheet, (), schema))


def _sum(path: Path, value: Any) -> str:
    return f"{zlib.crc32(json.dumps([path, value], sort_keys=True, default=str).encode()):08x}"


def _line_sums(sheet: Doc) -> list[str]:
    return [_sum((), line) for line in sheet.get("notes", "").split("\n") if line]


def remembering(sheet: Doc, save: Doc, identity: str, schema: Schema) -> Doc:
    """The sheet, with the memory that `save` was its last import."""
    sums = [*(_sum(*pair) for pair in _values(save, schema).items()), *_line_sums(save)][:_MOST_SUMS]
    memory = {"id": identity[: limits.NAME]} if identity else {}
    doc: Doc = with_value(sheet, ("memory", MEMORY), {**memory, "sums": " ".join(sums)})
    return doc


def _with(sheet: Doc, path: Path, value: Any) -> Doc:
    if path[0] == "specialties":
        others = [name for name in value_at(sheet, path[:2]) or () if named(name) != path[2]]
        path, value = path[:2], [*others, *filter(None, [value])] or None
    elif path[-1] == "name" and value is None:
        path = path[:-1]
    doc: Doc = with_value(sheet, path, value)
    return doc


def _notes(held: str, new: str, seen: set[str]) -> str:
    """The file's, and then the lines that were written at the table."""
    new_lines = set(new.split("\n"))
    own = "\n".join(line for line in held.split("\n") if line and line not in new_lines and _sum((), line) not in seen)
    return "\n\n".join(filter(None, [new[: max(0, limits.TEXT - len(own) - 2)], own]))


def updated(who: Character, save: Doc) -> Doc:
    seen = set(str(who.recall(MEMORY, dict[str, Any]()).get("sums", "")).split())
    sheet, held, new = who.sheet, _values(who.sheet, who.schema), _values(save, who.schema)
    for path, value in held.items():
        if path not in new and _sum(path, value) in seen and path[0] not in ("experience", "notes"):
            sheet = _with(sheet, path, None)
    for path, value in new.items():
        is_dropped = path[0] in who.schema.lists and path[2] != "name" and value_at(sheet, path[:2]) is None
        if _sum(path, value) in seen or is_dropped or path == ("notes",):
            continue
        # A player may copy the table's awards and purchases into the other tool, so they are not added up.
        sheet = _with(sheet, path, max(value, held.get(path, 0)) if path[0] == "experience" else value)
    notes = save.get("notes", "")
    if _sum(("notes",), notes) not in seen and (notes or not seen.isdisjoint(_line_sums(sheet))):
        sheet = _with(sheet, ("notes",), _notes(sheet.get("notes", ""), notes, seen) or None)
    return sheet


def _shown(value: Any) -> str:
    if isinstance(value, dict | list):
        return "its rules"
    text = "none" if value is None else str(value)
    return text if len(text) <= _SHOWN else f"{text[:_SHOWN]}…"


def _change(who: Character, sheet: Doc, path: Path, old: Any, new: Any) -> str:
    """In words, or nothing for one that another line tells."""
    key, schema = path[0], who.schema
    if key == "notes":
        return "Notes: the file's are new, and the table's own lines stay"
    if key == "specialties":
        return f"{'Gains' if new else 'Loses'} the specialty {label_of(path[1])} ({new or old})"
    if key in schema.lists:
        before, after = value_at(who.sheet, path[:2]), value_at(sheet, path[:2])
        if before and after:
            return f"{after['name']}, {path[2]}: {_shown(old)} → {_shown(new)}"
        verb = "Gains" if after else "Loses"
        return f"{verb} the {schema.lists[key].singular} {new or old}" if path[2] == "name" else ""
    if field := schema.fields.get(path[-1]):
        label, usual = field.label, None if callable(field.default) or field.default == "" else field.default
    elif key in schema.sections:
        label, usual = value_at(sheet, ("memory", "spellings", path[-1])) or who.label(path[-1]), 0
    else:
        label, usual = " ".join(path).capitalize(), None
    old, new = (usual if value is None else value for value in (old, new))
    return f"{label}: {_shown(old)} → {_shown(new)}" if key != "memory" and fold(str(old)) != fold(str(new)) else ""


def changes_in_words(who: Character, sheet: Doc) -> list[str]:
    old, new = _values(who.sheet, who.schema), _values(sheet, who.schema)
    changed = (path for path in {**new, **old} if old.get(path) != new.get(path))
    return list(filter(None, (_change(who, sheet, path, old.get(path), new.get(path)) for path in changed)))
