"""The line on which each key of a valid TOML text stands, which the parser does not tell."""

from __future__ import annotations

import re
import tomllib
from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

from gloaming.engine.model.documents import Doc, Path, item_step

# Keys as the file spells them, and positions in lists.
Address = tuple[str | int, ...]

STRING = r'''"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?'{3,5}|"(?:\\.|[^"\\])*+"|'[^']*+\''''
_TOKEN = rf"""(?s){STRING}|#[^\n]*|[\[\]{{}}=,.\n]|[^\s\[\]{{}}=,.#"']+"""


class Span(NamedTuple):
    """A header, or a key with its value. Lines count from 1."""

    address: Address
    first: int
    last: int
    is_header: bool = False


class Lines:
    """Finds the lines of each header and key in a valid TOML text."""

    def __init__(self, text: str) -> None:
        self.spans: list[Span] = []
        self._lines: dict[Address, int] = {}
        self._tokens: list[tuple[str, int]] = []
        line = 1
        for token in re.findall(_TOKEN, text + "\n"):
            if not token.startswith("#"):
                self._tokens.append((token, line))
            line += token.count("\n")
        self._tokens.reverse()
        self._read_document()

    def of(self, address: Address) -> int:
        """The line of a key, or else of the nearest table that would hold it."""
        while address and address not in self._lines:
            address = address[:-1]
        return self._lines.get(address, 1)

    def under(self, address: Address) -> list[Span]:
        return [span for span in self.spans if span.address[: len(address)] == address]

    def is_inline(self, address: Address) -> bool:
        """Whether it stands to the right of an equals sign."""
        return any(address[: len(span.address)] == span.address for span in self.spans if not span.is_header)

    def _take(self, token: str) -> bool:
        found = self._tokens[-1][0] == token
        if found:
            self._tokens.pop()
        return found

    def _note(self, address: Address) -> None:
        for depth in range(1, len(address) + 1):
            self._lines.setdefault(address[:depth], self._tokens[-1][1])

    def _read_key(self) -> list[str]:
        token = self._tokens.pop()[0]
        key = tomllib.loads(f"key = {token}")["key"] if token[0] in "\"'" else token
        return [key, *self._read_key()] if self._take(".") else [key]

    def _read_document(self) -> None:
        table: Address = ()
        lengths: Counter[Address] = Counter()
        while self._tokens:
            line = self._tokens[-1][1]
            if self._take("["):
                is_item = self._take("[")
                *outer, last = self._read_key()
                table = ()
                for key in outer:
                    table = (*table, key)
                    if table in lengths:
                        table = (*table, lengths[table] - 1)
                table = (*table, last)
                if is_item:
                    lengths[table] += 1
                    table = (*table, lengths[table] - 1)
                self._note(table)
                self.spans.append(Span(table, line, line, is_header=True))
            elif not (self._take("\n") or self._take("]")):
                address = self._read_pair(table)
                self.spans.append(Span(address, line, self._tokens[-1][1]))

    def _read_pair(self, table: Address) -> Address:
        address = (*table, *self._read_key())
        self._take("=")
        self._read_value(address)
        return address

    def _read_value(self, address: Address) -> None:
        self._note(address)
        if self._take("["):
            position = 0
            while not self._take("]"):
                if not (self._take("\n") or self._take(",")):
                    self._read_value((*address, position))
                    position += 1
        elif self._take("{"):
            while not self._take("}"):
                if not (self._take("\n") or self._take(",")):
                    self._read_pair(address)
        else:
            while self._tokens[-1][0] not in ("\n", ",", "]", "}"):
                self._tokens.pop()


class Locator(NamedTuple):
    """Finds a document's values in the text that it was read from, whose keys may be spelt otherwise."""

    lines: Lines | None
    places: Mapping[Path, Address]
    doc: Doc

    def line_of(self, steps: Address) -> int:
        """`steps` lead through the document, and may give a list's item by its position."""
        path: Path = ()
        address: Address = ()
        value: Any = self.doc
        for step in steps:
            if isinstance(step, str):
                value = value.get(step) if isinstance(value, dict) else None
                path = (*path, step)
            else:
                value = value[step] if isinstance(value, list) and step < len(value) else None
                is_named = isinstance(value, dict) and (*path, item_step(value)) in self.places
                path = (*path, item_step(value) if is_named else f"#{step}")
            address = self.places.get(path, (*address, step))
        return self.lines.of(address) if self.lines else 0
