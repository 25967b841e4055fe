"""A place in another tool's file. Reading a value marks it, so that whatever no importer reads can be listed."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from typing import Any, Literal

from gloaming.engine.importers.markup import plain_text
from gloaming.engine.model import limits
from gloaming.engine.model.text import clean

Address = tuple[str | int, ...]
Fate = Literal["mapped", "irrelevant", "listed"]

_NUMBER = re.compile(r"\s*([+-]?[0-9]{1,9})(?![0-9])(?:\.0+|st|nd|rd|th)?\s*(.*)", re.DOTALL)
_DOTS = re.compile(r"\s*([●•]+)○*\s*")


class ValueFates:
    """What has become of a file's values. A fate holds for all that is under its address."""

    def __init__(self) -> None:
        self.fates: dict[Address, Fate] = {}
        # Why a value that was read is listed all the same.
        self.comments: dict[Address, str] = {}
        self.lines: list[str] = []


def is_blank(value: Any) -> bool:
    """What a tool stores for something that nobody has filled in."""
    return value.strip() in ("", "0") if isinstance(value, str) else not value


def parts_of(value: Any) -> Iterator[tuple[str | int, Any]]:
    if isinstance(value, dict):
        yield from value.items()
    elif isinstance(value, list):
        yield from enumerate(value)


def _whole_number(value: Any) -> tuple[int | None, bool]:
    """And whether that is all that the value says."""
    if type(value) is int or (type(value) is float and math.isfinite(value)):
        return int(value), int(value) == value
    if isinstance(value, str) and (found := _NUMBER.match(value.replace("−", "-"))):
        return int(found[1]), not found[2]
    if isinstance(value, str) and (found := _DOTS.fullmatch(value)):
        return len(found[1]), True
    return None, False


class Node:
    """One place in another tool's file, which marks its value as mapped when that is read.

    A value that is missing, or of the wrong type, reads as blank and is never an error.
    """

    def __init__(self, value: Any, address: Address = (), account: ValueFates | None = None) -> None:
        self.value = value
        self.address = address
        self.account = account or ValueFates()
        self._is_null = False

    def __getitem__(self, key: str) -> Node:
        value = self.value.get(key) if isinstance(self.value, dict) else None
        node = Node(value, (*self.address, key), self.account)
        node._is_null = value is None and key in self
        return node

    def __contains__(self, key: str) -> bool:
        return isinstance(self.value, dict) and key in self.value

    def __bool__(self) -> bool:
        return not is_blank(self.value)

    def entries(self) -> list[tuple[str, Node]]:
        return [(key, self[key]) for key in self.value][: limits.LIST] if isinstance(self.value, dict) else []

    def items(self) -> list[Node]:
        """Foundry keeps some lists as tables, by a random id."""
        return [Node(value, (*self.address, key), self.account) for key, value in parts_of(self.value)][: limits.LIST]

    def inner(self, key: str) -> Node:
        """For a value that some shapes wrap in a table, and others give bare."""
        return self[key] if isinstance(self.value, dict) else self

    # Looking, which marks nothing.

    @property
    def word(self) -> str:
        return clean(str(self.value)).strip() if type(self.value) in (str, int) else ""

    @property
    def figure(self) -> int | None:
        return _whole_number(self.value)[0]

    # Reading.

    def text(self) -> str:
        """One harmless line."""
        return self._taken(self.word)

    def lines(self) -> str:
        return self._taken(clean(self.value, multiline=True).strip()) if isinstance(self.value, str) else self.text()

    def prose(self) -> str:
        """Lines that may be written in HTML."""
        return self._taken(plain_text(self.value)) if isinstance(self.value, str) else self.text()

    def _taken(self, text: str) -> str:
        if len(text) > limits.TEXT:
            self.comment(f"cut to {limits.TEXT:,} characters")
        elif type(self.value) in (str, int):
            self.take()
        return text[: limits.TEXT]

    def number(self, default: int = 0, *, low: int = 0, high: int = limits.NUMBER) -> int:
        """`3`, `3.0`, `"3"`, `"3rd"` or `"●●●"`, held within the range. The default is returned as it is."""
        number, is_exact = _whole_number(self.value)
        if number is None or (number == 0 and low > 0):
            if self and not isinstance(self.value, dict | list):
                self.comment("which is no number")
            elif self._is_null and (low > 0 or default < 0):
                self.comment("where a number belongs")
            return default
        held = max(low, min(high, number))
        if is_exact and held == number:
            self.take()
        else:
            self.comment(f"read as {held}")
        return held

    def flag(self) -> bool:
        if type(self.value) is bool or self.value in ("true", "false"):
            self.take()
        return self.value is True or self.value == "true"

    # Accounting.

    def take(self) -> None:
        self.account.fates[self.address] = "mapped"

    def skip(self) -> None:
        """It says nothing that the sheet or its tables do not."""
        self.release()
        self.account.fates[self.address] = "irrelevant"

    def leave(self, line: str) -> None:
        """List it in these words."""
        self.release()
        self.account.fates[self.address] = "listed"
        self.account.lines.append(line)

    def comment(self, comment: str) -> None:
        self.account.fates.pop(self.address, None)
        self.account.comments[self.address] = comment

    def release(self) -> None:
        """It has no place after all, so it is listed as if nothing had read it."""
        self.account.fates.pop(self.address, None)
        self.account.comments.pop(self.address, None)
        for key, value in parts_of(self.value):
            Node(value, (*self.address, key), self.account).release()
