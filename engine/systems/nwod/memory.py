"""Reading what the rules keep in a sheet's `[memory]`, which a person may have edited."""

from __future__ import annotations

from collections import Counter

from gloaming.engine.sheet.character import Character


def kept(who: Character, key: str, default: int = 0) -> int:
    """A number that the rules remember. Anything else that someone wrote there is passed over."""
    value = who.recall(key)
    return value if isinstance(value, int) else default


def kept_table(who: Character, key: str) -> Counter[str]:
    """Several such numbers by name. One that is missing reads as 0."""
    table = who.recall(key)
    return Counter({name: n for name, n in table.items() if isinstance(n, int)} if isinstance(table, dict) else {})
