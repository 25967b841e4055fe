"""Named tuples to and from the tables of a document."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

from gloaming.engine.model.documents import Doc

Record = TypeVar("Record", bound=tuple[Any, ...])

# Files and JSON have one key for a character, whether it holds an id, a name or a row of the cast.
_WRITTEN_AS = {"who_id": "who", "character_name": "who", "cast_row": "who"}


def written_key(field: str) -> str:
    return _WRITTEN_AS.get(field, field)


def whole_doc(record: Any) -> Doc:
    """Every field, under its written key."""
    return dict(zip(map(written_key, record._fields), record, strict=True))


def to_doc(record: Any) -> Doc:
    """The fields that differ from their defaults."""
    defaults, doc = record._field_defaults, {}
    for field, value in zip(record._fields, record, strict=True):
        if field not in defaults or value != defaults[field]:
            doc[written_key(field)] = dict(value) if isinstance(value, Mapping) else value
    return doc


def from_doc(kind: type[Record], doc: Doc) -> Record:
    """Keys that the record does not have are left where they are."""
    fields: tuple[str, ...] = kind._fields  # type: ignore[attr-defined]
    return kind(**{field: doc[key] for field in fields if (key := written_key(field)) in doc})
