"""Every command of one chronicle: the table's, the common ones, and its system's."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cached_property
from typing import Any, Protocol

from gloaming.engine.dice.reader import Reader
from gloaming.engine.dice.vocabulary import Vocabulary
from gloaming.engine.model.command import Command
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.invocation import ParsedLine
from gloaming.engine.model.seat import Seat
from gloaming.engine.sheet.tables import Tables
from gloaming.engine.systems.framework.declaration import declared_in
from gloaming.engine.systems.framework.play import Play, Reactions
from gloaming.engine.systems.framework.system import System
from gloaming.engine.systems.shared_commands import roll
from gloaming.engine.systems.shared_commands.roll import ROLLING
from gloaming.engine.table.commands.helping import help_command
from gloaming.engine.table.first_words import is_first_word


def general_commands() -> list[Command]:
    """Those that every system has, unless it declares its own of the same name."""
    # Imported here, since a roll with no chronicle needs none of them.
    from gloaming.engine.systems.framework import condition_ways
    from gloaming.engine.systems.shared_commands import fights, harm, powers, rolling, tasks, time
    from gloaming.engine.table.commands import (
        asking,
        cast,
        defining,
        editing,
        encounters,
        experience,
        files,
        items,
        notes,
        pages,
        saved_rolls,
        talk,
        ties,
        undoing,
    )

    in_play = (roll, rolling, saved_rolls, harm, condition_ways, fights, encounters, powers, tasks, asking, talk, time)
    return declared_in(*in_play, cast, editing, defining, items, experience, notes, ties, pages, files, undoing)


_ALWAYS = {one.command.name: one.command for one in (roll.roll, roll.plain_dice)}


class LineReader(Protocol):
    """Reads one typed line. Afterwards `read_as` is the exact line that it was taken for, if that differs."""

    read_as: str

    def parse(self, reader: Reader) -> ParsedLine: ...


class Catalogue:
    """Looks up a chronicle's commands: by name, by the words that begin a line, or by who may use them.

    They are gathered when first asked for, which a line that starts with a number of dice never does. Only a
    catalogue with a `line_reader` can read typed lines; one for checking rules or simulating needs none.
    """

    def __init__(
        self,
        system: System,
        tables: Tables,
        added: Iterable[Command],
        *,
        rolls_only: bool = False,
        line_reader: Callable[[Catalogue, Play], LineReader] | None = None,
    ) -> None:
        self._line_reader = line_reader
        self._system = system
        self._tables = tables
        self._added = added
        self._rolls_only = rolls_only
        # What views have made of these rules for each seat. It goes when the rules change.
        self.kept: dict[tuple[str, Seat], Any] = {}

    @cached_property
    def by_name(self) -> dict[str, Command]:
        from gloaming.engine.systems.shared_commands import rolling

        general = declared_in(roll, rolling) if self._rolls_only else general_commands()
        found = {command.name: command for command in (*general, *self._system.commands(self._tables), *self._added)}
        if self._rolls_only:
            found = {name: one for name, one in found.items() if one.group == ROLLING and not one.actor}
        return found | {"help": help_command(self.usable_by)}

    @cached_property
    def words(self) -> Vocabulary[Command]:
        typed = {name: command for name, command in self.by_name.items() if command.access != "rules"}
        return Vocabulary(typed.items(), {alias: command for command in typed.values() for alias in command.aliases})

    @cached_property
    def reactions(self) -> Reactions:
        # A roll with no character sets nothing off, and need not load this.
        from gloaming.engine.systems.framework.reactions import EffectReactions

        return EffectReactions()

    def named(self, name: str) -> Command:
        if command := _ALWAYS.get(name) or self.by_name.get(name):
            return command
        raise Refusal(f"There is no command “{name}” any more.")

    def starts(self, words: str) -> bool:
        return self.next_in(Reader(words)) is not None

    def reserves(self, name: str) -> bool:
        reader = Reader(name)
        if found := self.next_in(reader):
            reader.place = found[1]
        return found is not None and is_first_word(self._system.key, reader.since(0))

    def _reader_for(self, play: Play) -> LineReader:
        if self._line_reader is None:
            raise Refusal("A typed line can be read only at a table.")
        return self._line_reader(self, play)

    def parse(self, play: Play, line: str) -> ParsedLine:
        return self._reader_for(play).parse(Reader(line))

    def spelt_out(self, play: Play, line: str) -> str:
        line_reader = self._reader_for(play)
        with suppress(Refusal):
            line_reader.parse(Reader(line))
        return line_reader.read_as or line

    def next_in(self, reader: Reader) -> tuple[Command, int] | None:
        """The command that the reader has come to, and the place after its name. Nothing is taken."""
        match = self.words.match(reader.tokens, reader.place, whole=True) if reader.token.kind == "word" else None
        return (self.words.values[match.keys[0]], match.end) if match else None

    def usable_by(self, seat: Seat) -> list[Command]:
        if ("usable", seat) not in self.kept:
            self.kept["usable", seat] = [command for command in self.by_name.values() if command.is_open_to(seat)]
        return list(self.kept["usable", seat])
