"""Reading the tables: an argument that names a row, and a time as a row gives it."""

from __future__ import annotations

from gloaming.engine.model.command import REQUIRED
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.gametime import UNITS
from gloaming.engine.model.text import words_of
from gloaming.engine.systems.framework import arguments as arg

_TIMES = {**UNITS, "turn": 3}


def row_name(table: str, *, default: str = REQUIRED) -> str:
    """The handler gets the row's own name, though any of its aliases may be typed."""
    return arg.choice(
        lambda play: play.tables[table].names, default=default, aliases=lambda play: play.tables[table].spellings
    )


def seconds_in(row: Doc, key: str) -> int:
    """The length of a text that ends in `10 minutes` or `a turn`."""
    words = words_of(row[key])
    size = _TIMES.get(words[-1].removesuffix("s")) if words else None
    has_number = len(words) > 1 and words[-2] not in ("a", "an", "every")
    number = words[-2] if has_number else "1"
    if size is None or not (number.isascii() and number.isdecimal() and len(number) < 5):
        raise Refusal(f"{row['name']} has {key} = “{row[key]}”. Write a time such as 10 minutes.")
    return int(number) * size
