"""One exact reading of a line, which keeps its refusal instead of raising it."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from gloaming.engine.dice.reader import Reader
from gloaming.engine.model.command import Command
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.invocation import ParsedLine
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.table.parsing import LineParser

if TYPE_CHECKING:
    from gloaming.engine.table.catalogue import Catalogue


class Attempt(NamedTuple):
    """One exact reading of a line. It has either what the line `parsed` as, or its `refusal`."""

    parser: LineParser
    reader: Reader
    parsed: ParsedLine | None = None
    refusal: Refusal | None = None

    @property
    def command(self) -> Command | None:
        return self.parser.command

    @property
    def unread(self) -> int:
        return len(self.reader.tokens) - self.reader.place


def attempt(catalogue: Catalogue, play: Play, reader: Reader) -> Attempt:
    parser = LineParser(catalogue, play)
    try:
        return Attempt(parser, reader, parser.parse(reader))
    except Refusal as refusal:
        return Attempt(parser, reader, refusal=refusal)
