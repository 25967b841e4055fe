"""Shapes under which a wrong value is only a warning, and the rest of the file loads."""

from __future__ import annotations

from typing import Any

from gloaming.engine.sheet import reading as shapes
from gloaming.engine.sheet.reading import Finding, Place, Reading, Shape, shown
from gloaming.engine.sheet.schema import UNREAD


def _in_its_row(finding: Finding, value: Any, place: Place) -> str:
    """The message, after the list and the name of the item that it is about."""
    position, *rest = (*finding.address[len(place.address) :], None)
    row = value[position] if isinstance(value, list) and isinstance(position, int) and rest else None
    name = row.get("name") if isinstance(row, dict) else None
    return f"{place.path[-1]} {shown(name)}: {finding.message}" if name and isinstance(name, str) else finding.message


def _soften(reading: Reading, first: int, value: Any, place: Place, *, past_limits: bool) -> list[Finding]:
    """Make warnings of the errors from the `first` finding on, and return those."""
    softened = []
    for number, finding in enumerate(reading.findings[first:], first):
        if not finding.warning and (past_limits or finding not in reading.past_limits):
            message = f"{_in_its_row(finding, value, place)} For now it has no effect."
            reading.findings[number] = Finding(finding.address, message, warning=True)
            softened.append(finding)
    return softened


def forgiving(shape: Shape) -> Shape:
    """What is wrong is left out. Only what is past a limit is still an error."""

    def read(reading: Reading, value: Any, place: Place) -> Any:
        first = len(reading.findings)
        doc = shape(reading, value, place)
        _soften(reading, first, value, place, past_limits=False)
        return doc

    return read


def keep_unread(reading: Reading, key: str, value: Any) -> None:
    """For the document's `unread`, which keeps it even if the file is laid out afresh."""
    reading.unread |= Reading(shapes.each(shapes.anything), {key: value}).doc or {}


def kept_if_wrong(shape: Shape) -> Shape:
    """For a key that an older file may have for a purpose of its own. Use it under `with_unread`."""

    def read(reading: Reading, value: Any, place: Place) -> Any:
        first, depth = len(reading.findings), len(place.address)
        doc = shape(reading, value, place)
        wrong = [finding.address[depth:] for finding in _soften(reading, first, value, place, past_limits=True)]
        if not wrong:
            return doc
        parts = {address[0] for address in wrong if address}
        if all(wrong) and isinstance(value, list):
            value = [item for position, item in enumerate(value) if position in parts]
        elif all(wrong) and isinstance(value, dict):
            value = {key: item for key, item in value.items() if key in parts}
        keep_unread(reading, place.path[-1], value)
        return doc

    return read


def with_unread(shape: Shape) -> Shape:
    """A whole document's shape."""

    def read(reading: Reading, value: Any, place: Place) -> Any:
        outer, reading.unread = reading.unread, {}
        doc = shape(reading, value, place)
        unread, reading.unread = reading.unread, outer
        if doc and unread and isinstance(held := doc.get(UNREAD, {}), dict):
            doc[UNREAD] = unread | held
        return doc

    return read
