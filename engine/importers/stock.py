"""Finding the row of a table that another tool means by a name."""

from __future__ import annotations

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Any

from gloaming.engine.model import limits
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.text import fold, key_of
from gloaming.engine.sheet.tables import DataTable

# People put a power's level before its name so that Foundry sorts it, or after it.
_LEVEL = re.compile(r"^(?:[●•○·*]+|[0-9]\s*[.:)–-])\s*|\s*\(?[●•○]+\)?$")
_SIZES = {"hvy": "heavy", "lt": "light", "sm": "small", "lg": "large"}
_SHORTEST_WITH_A_SLIP = 8


def plain_name(name: str) -> str:
    return _LEVEL.sub("", name[: limits.NAME].strip()).strip()


def _spellings(name: str) -> Iterator[str]:
    """`Pistol (hvy.)` and `Pistol, heavy` are a heavy pistol."""
    yield re.sub("(?i)^(?:the|an?) ", "", name)
    yield from (f"{article} {name}" for article in ("the", "a"))
    if found := re.fullmatch(r"(.+?)(?:,| ?\()([^()]+)\)?", name):
        yield f"{_SIZES.get(fold(found[2]), found[2])} {found[1]}"


def row_meant(table: DataTable, name: str) -> Doc | None:
    """For a name that the table does not know as it stands."""
    if row := next(filter(None, map(table.find, _spellings(name))), None):
        return row
    close = [row for key, row in table.by_name.items() if _is_one_slip(fold(name), key)]
    return close[0] if len(close) == 1 else None


def _is_one_slip(name: str, known: str) -> bool:
    """One letter added, dropped or changed in a long name. Two make Ghosts of Ghouls."""
    if len(name) < _SHORTEST_WITH_A_SLIP or name[0] != known[:1] or re.search("[0-9]", name + known):
        return False
    alike = sum(block.size for block in SequenceMatcher(None, name, known).get_matching_blocks())
    return alike >= max(len(name), len(known)) - 1


def values_under(row: Any, key: str) -> Iterator[Any]:
    """Wherever a row has that key: in its `use`, and in each of its ways."""
    for name, value in row.items() if isinstance(row, dict) else ():
        if name == key:
            yield from value if isinstance(value, list) else [value]
        for inner in value if isinstance(value, list) else [value]:
            yield from values_under(inner, key)


def rolls_otherwise(row: Doc, pools: list[str]) -> bool:
    """Whether the row has pools, and none of these is among them."""
    own = [set(map(key_of, str(pool).split("+"))) for pool in values_under(row, "pool")]
    return bool(own and pools) and not any(set(map(key_of, pool.split("+"))) in own for pool in pools)
