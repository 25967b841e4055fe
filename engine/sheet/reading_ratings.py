"""An open section that is written as a list: `merits = ["Giant", "Resources 3"]`, or `[[merits]]` with dots."""

from __future__ import annotations

import re
from typing import Any

from gloaming.engine.model import limits
from gloaming.engine.model.text import fold
from gloaming.engine.sheet import reading as shapes
from gloaming.engine.sheet.reading import Place, Reading, Shape, shown
from gloaming.engine.sheet.reading_leniently import keep_unread

_DOTS = ("dots", "rating", "level", "value")
_ENDS_IN_DOTS = r"(.*?\S)[ :]+\(?([0-9]{1,2}|[●•○]{1,10})\)?"


def _name_and_dots(item: Any) -> tuple[Any, Any, dict[str, Any]]:
    """And whatever else the item has, such as a note."""
    if isinstance(item, str):
        found = re.fullmatch(_ENDS_IN_DOTS, item.strip()) if len(item) <= limits.NAME else None
        return (found[1], found[2], {}) if found else (item.strip(), 1, {})
    if not isinstance(item, dict):
        return None, 1, {}
    rest = dict(item)
    name = next((rest.pop(key) for key in item if fold(key) == "name"), None)
    dots = next((rest.pop(key) for key in item if fold(key) in _DOTS), 1)
    return name, dots, rest


def ratings(table: Shape) -> Shape:
    """`table` is the section's shape as a table of ratings."""

    def read(reading: Reading, value: Any, place: Place) -> Any:
        if isinstance(value, str):
            value = [part for part in value.split(",") if part.strip()]
        if not isinstance(value, list):
            return table(reading, value, place)
        doc: dict[str, Any] = {}
        remarks = []
        for position, item in enumerate(value if shapes.fits_list(reading, value, place) else ()):
            inner = place._replace(address=(*place.address, position))
            name, dots, rest = _name_and_dots(item)
            if isinstance(name, str) and fold(name) and len(name) <= limits.NAME:
                doc |= table(reading, {name: dots}, inner) or {}
                if rest:
                    remarks.append({"name": name, **rest})
            else:
                reading.error(inner, f'{place.key} has {shown(item)}. Write a name and its dots, such as "Contacts 2".')
        if remarks:
            keep_unread(reading, place.path[-1], remarks)
        return doc or None

    return read
