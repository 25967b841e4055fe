"""What a person's line means: as it stands if it can be read so, and otherwise as they would say it aloud."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from gloaming.engine.dice.reader import Reader
from gloaming.engine.model.command import Command
from gloaming.engine.model.documents import TABLE
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.invocation import ParsedLine
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.table.parsing import LineParser

if TYPE_CHECKING:
    from gloaming.engine.table.catalogue import Catalogue

# Their free text can swallow words that were meant to count.
_EASILY_MISREAD = ("add", "award", "create", "grab", "npc")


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


def _is_in_doubt(play: Play, read: Attempt) -> bool:
    if not (read.parsed and read.command) or read.parsed.forced or read.parsed.invocations[1:]:
        return False
    return read.command.name in _EASILY_MISREAD or bool(read.command.actor and play.get(TABLE, "prompts"))


class Understanding:
    """One for each line. `command` is known even after a refusal, and `read_as` is the exact line, if it differs."""

    def __init__(self, catalogue: Catalogue, play: Play) -> None:
        self.command: Command | None = None
        self.read_as = ""
        self._catalogue = catalogue
        self._play = play

    def parse(self, reader: Reader) -> ParsedLine:
        read = attempt(self._catalogue, self._play, reader)
        # A line that is typed exactly loads none of the rules for a natural one.
        if read.refusal:
            from gloaming.engine.table.natural.rereading import Rereading, in_two_parts

            first, read = read, Rereading(self._catalogue, self._play, read).best
            if read.refusal and (both := in_two_parts(self._catalogue, self._play, first)).parsed:
                read = both
        if _is_in_doubt(self._play, read):
            from gloaming.engine.table.natural.rereading import reconsidered

            read = reconsidered(self._catalogue, self._play, read, is_exact=read.reader is reader)
        self.command = read.command
        if read.parsed is None:
            assert read.refusal is not None
            raise read.refusal
        self.read_as = "" if read.reader is reader else read.reader.line.strip()
        return read.parsed
