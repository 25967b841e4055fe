"""Pointing out a known key in the wrong place. In TOML, a key that is added at a file's end falls in its last table."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from gloaming.engine.model.text import fold
from gloaming.engine.sheet import reading as shapes
from gloaming.engine.sheet.reading import Place, Reading, Shape

# Whether a key that has a home elsewhere is in its place here too, from the folded key and its value.
Belongs = Callable[[str, Any], bool]


def _is_warned_of(reading: Reading, place: Place) -> bool:
    return any(last.warning and last.address == place.address for last in reading.findings[-1:])


def strays(homes: Mapping[str, str], shape: Shape = shapes.anything, *, unless: Belongs | None = None) -> Shape:
    """For the values of a table's other keys. `homes` says where each folded key belongs."""

    def read(reading: Reading, value: Any, place: Place) -> Any:
        key = fold(str(place.address[-1]))
        if key in homes and not (unless and unless(key, value)):
            # This says more than that the key may be a misspelling.
            if _is_warned_of(reading, place):
                reading.findings.pop()
            reading.warn(place, f"{place.key} has no effect here. Move it {homes[key]}.")
        return shape(reading, value, place)

    return read


def strays_within(homes: Mapping[str, str]) -> Shape:
    """For a value of the owner's own, at any depth. Anything may have a name."""

    def read(reading: Reading, value: Any, place: Place) -> Any:
        if not isinstance(value, dict | list) or _is_warned_of(reading, place) or len(place.address) > 4:
            return shapes.anything(reading, value, place)
        shape = table if isinstance(value, dict) else several
        return shape(reading, value, place)

    table = shapes.each(strays(homes, read, unless=lambda key, value: key == "name"))
    several = shapes.several(read)
    return read
