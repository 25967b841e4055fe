"""What a person's line means: as it stands if it can be read so, and otherwise as they would say it aloud."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gloaming.engine.dice.reader import Reader
from gloaming.engine.model.command import Command
from gloaming.engine.model.documents import TABLE
from gloaming.engine.model.invocation import ParsedLine
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.table.attempts import Attempt, attempt

if TYPE_CHECKING:
    from gloaming.engine.table.catalogue import Catalogue


def _is_in_doubt(play: Play, read: Attempt) -> bool:
    """Free text can swallow words that count, `hunger 2` is no roll, and an action may be meant as an answer."""
    if not (read.parsed and read.command) or read.parsed.forced or read.parsed.invocations[1:]:
        return False
    has_free_text = any(param.kind in ("name", "text") for param in read.command.params)
    first_word = read.reader.tokens[read.parser.body or 0].text
    lacks_a_pool = any(option.word == first_word for option in play.system.options)
    has_a_purpose = read.parsed.note.startswith("to ")
    could_answer = read.command.actor or len(read.reader.line.split()) == 1
    could_declare = read.command.actor and play.system.fight.declared_with and play.fight
    is_awaited = could_declare or (could_answer and play.get(TABLE, "prompts"))
    return has_free_text or lacks_a_pool or has_a_purpose or bool(is_awaited)


class Understanding:
    """Reads one typed line. `command` is known even after a refusal, and `read_as` is the exact line, if it differs."""

    def __init__(self, catalogue: Catalogue, play: Play) -> None:
        self.command: Command | None = None
        self.read_as = ""
        self._catalogue = catalogue
        self._play = play

    def parse(self, reader: Reader) -> ParsedLine:
        read = attempt(self._catalogue, self._play, reader)
        # A line that is typed exactly loads none of the rules for a natural one.
        if read.refusal or _is_in_doubt(self._play, read):
            from gloaming.engine.table.natural.rereading import reconsidered, reread

            if read.refusal:
                read = reread(self._catalogue, self._play, read)
            if _is_in_doubt(self._play, read):
                read = reconsidered(self._catalogue, self._play, read, is_exact=read.reader is reader)
        self.command = read.command
        if read.parsed is None:
            assert read.refusal is not None
            raise read.refusal
        self.read_as = "" if read.reader is reader else read.reader.line.strip()
        return read.parsed
