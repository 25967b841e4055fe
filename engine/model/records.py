"""Named tuples to and from the tables of a document."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

from gloaming.engine.model.documents import Doc

Record = TypeVar("Record", bound=tuple[Any, ...])


def to_doc(record: Any) -> Doc:
    """The fields that differ from their defaults."""
    defaults = record._field_defaults
    fields = {key: value for key, value in record._asdict().items() if key not in defaults or value != defaults[key]}
    return {key: dict(value) if isinstance(value, Mapping) else value for key, value in fields.items()}


def from_doc(kind: type[Record], doc: Doc) -> Record:
    """Keys that the record does not have are left where they are."""
    fields: tuple[str, ...] = kind._fields  # type: ignore[attr-defined]
    return kind(**{key: doc[key] for key in fields if key in doc})
