"""The shape of a system's character sheet, from its schema."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import Any

from gloaming.engine.model import limits
from gloaming.engine.model.seat import means_no_player
from gloaming.engine.model.text import clean, fold, key_of
from gloaming.engine.sheet import reading as shapes
from gloaming.engine.sheet.data import Tables
from gloaming.engine.sheet.reading import Keys, Place, Reading, Shape
from gloaming.engine.sheet.reading_lists import (
    condition_shapes,
    folded_homes,
    lazy,
    named_items,
    numbered_items,
    shapes_like,
    text_for,
)
from gloaming.engine.sheet.schema import Field, ListSpec, Schema, TrackSpec, open_field

_SPELLINGS = {"specialities": "specialties", "armor": "armour", "armour": "armor"}


def _player(reading: Reading, value: Any, place: Place) -> Any:
    """Having a player shows a sheet to the table, so a way of writing "nobody" must not count as one."""
    seat = shapes.line(reading, value, place)
    return None if seat is None or means_no_player(seat) else seat.strip()


def _field_shape(field: Field) -> Shape:
    if field.style == "text":
        return shapes.one_of(field.choices) if field.strict else text_for(field.key)
    # A ceiling that depends on the rest of the sheet can be overruled, or can drop under the value.
    return shapes.number(field.low, limits.NUMBER if callable(field.high) else field.high)


def _aliases(fields: Iterable[Field]) -> dict[str, str]:
    return {alias: field.key for field in fields for alias in (field.label, *field.aliases)}


def _open_key(written: str) -> str:
    return key_of(written) or clean(written)


def _section_shape(schema: Schema, section: str, homes: dict[str, str]) -> Shape:
    fields = [field for field in schema.fields.values() if field.section == section]
    known = {field.key: _field_shape(field) for field in fields}
    if section in schema.sections:
        other = _field_shape(open_field(section, ""))
        return Keys(known, aliases=_aliases(fields), other=other, spelling=_open_key)
    return Keys(known, aliases=_aliases(fields), elsewhere=homes)


def _track_shape(track: TrackSpec, homes: dict[str, str]) -> Shape:
    known = dict.fromkeys(("boxes", *track.types), shapes.number(0, limits.TRACK))
    return Keys(known, elsewhere=homes, example=f", with {track.types[0]} = 1 or boxes = 7 under it")


def item_shapes(spec: ListSpec, tables: Tables) -> dict[str, Shape]:
    stock = [tables[spec.stock].defaults, *tables[spec.stock].rows] if spec.stock else []
    choices = {key: shapes.one_of((str(spec.fields.get(key, "")), *words)) for key, words in spec.choices.items()}
    return shapes_like(stock) | shapes_like([spec.fields]) | choices


def _list_shape(spec: ListSpec, tables: Tables) -> Shape:
    return named_items(item_shapes(spec, tables))


def _specialties_shape(schema: Schema) -> Shape:
    traits = [field for field in schema.fields.values() if field.rolls]
    names = shapes.several(shapes.name(), split=True)
    known = {field.key: names for field in traits}
    return Keys(known, aliases=_aliases(traits), other=names, spelling=_open_key, example=', with brawl = ["Kicks"]')


def sheet_shape(schema: Schema, tables: Tables) -> Shape:
    """`tables` are the system's own, whose rows show what types an item's keys have."""
    top = [field for field in schema.fields.values() if not field.section]
    sections = dict.fromkeys([*(field.section for field in schema.fields.values() if field.section), *schema.sections])
    homes = folded_homes([("name", ""), *((field.key, field.section) for field in schema.fields.values())])
    ledger = {"amount": shapes.any_number, "reason": shapes.line, "session": shapes.count}
    known: dict[str, Shape] = {
        "name": shapes.name(limits.NAME),
        "hidden": shapes.flag,
        "retired": shapes.flag,
        "specialties": lazy(partial(_specialties_shape, schema)),
        "conditions": lazy(lambda: named_items(condition_shapes(schema.health.types))),
        "standing": shapes.each(shapes.line),
        "memory": shapes.each(shapes.anything),
        "experience": Keys({"earned": shapes.any_number, "spent": shapes.any_number}, example=", with earned = 5"),
        "ledger": numbered_items(ledger, required=["amount"]),
        **{field.key: _field_shape(field) for field in top},
        "player": _player,
        **{section: _section_shape(schema, section, homes) for section in sections},
        **{key: _track_shape(track, homes) for key, track in schema.tracks.items()},
        **{key: lazy(partial(_list_shape, spec, tables)) for key, spec in schema.lists.items()},
    }
    aliases = {**{alias: key for alias, key in _SPELLINGS.items() if key in known}, **_aliases(top), **schema.aliases}
    homes |= folded_homes((kind, schema.health.key) for kind in schema.health.types if fold(kind) not in homes)
    return Keys(known, aliases=aliases, elsewhere=homes, required={"name": 'name = "Mara Voss"'})
