"""What a new character has so far, in brief."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.schema import Field
from gloaming.engine.systems.framework.ledger import earned, unspent
from gloaming.engine.table.views.cast import Gauge, KnownCast, field_gauge


class Held(NamedTuple):
    """A name, with a rating or without."""

    label: str
    gauge: Gauge | None = None
    specialties: str = ""


class Part(NamedTuple):
    """One section of the summary of a new character.

    The first has no title, and says who the character is.
    """

    title: str
    entries: tuple[Held, ...]


def _number(label: str, value: int) -> Held:
    return Held(label, Gauge(label, label, "number", value, 0))


def _rated(who: Character, field: Field) -> Iterator[Held]:
    specialties = ", ".join(who.specialties(field.key))
    if who.rating(field.key) or specialties or field.section == "attributes":
        yield Held(field.label, field_gauge(who, field), specialties)


def _parts(who: Character) -> Iterator[Part]:
    keys = dict.fromkeys(("concept", *who.schema.headline, *(field.key for field in who.schema.stocked_fields)))
    texts = (who.text(key) for key in keys if who.get(key))
    yield Part("", tuple(map(Held, texts)))
    numbers = [field for field in who.fields if field.style != "text"]
    for section in who.schema.tables:
        entries = (entry for field in numbers if field.section == section for entry in _rated(who, field))
        yield Part(section.replace("_", " ").capitalize(), tuple(entries))
    for spec in who.schema.lists.values():
        yield Part(spec.label, tuple(Held(item["name"]) for item in who.items(spec.key)))
    own = (field for field in numbers if not field.section and (field.rolls or who.get(field.key) is not None))
    totals = [_number(spec.label, who.track(spec.key).boxes) for spec in who.schema.tracks.values()]
    totals += [_number(field.label, who.rating(field.key)) for field in own if who.rating(field.key)]
    if earned(who):
        totals.append(_number("Experience", unspent(who)))
    yield Part("In all", tuple(totals))


def sheet_so_far(view: KnownCast, character_id: str) -> list[Part]:
    who, row = view.character(character_id), view.row(character_id)
    return [part for part in _parts(who) if part.entries] if who and row and row.mine else []
