"""Every command of one chronicle: the table's, the common ones, and its system's."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property

from gloaming.engine.dice.reader import Reader
from gloaming.engine.dice.vocabulary import Vocabulary
from gloaming.engine.model.command import Command, declared_in
from gloaming.engine.model.seat import Seat
from gloaming.engine.sheet.data import Tables
from gloaming.engine.systems.common import rolling
from gloaming.engine.systems.kit.system import System
from gloaming.engine.table.commands.helping import help_command


def general_commands() -> list[Command]:
    """Those that every system has, unless it declares its own of the same name."""
    # Imported here, since a roll with no chronicle needs none of them.
    from gloaming.engine.systems.common import fights, harm, tasks, time
    from gloaming.engine.table.commands import (
        asking,
        cast,
        editing,
        experience,
        files,
        items,
        notes,
        saved_rolls,
        talk,
        undoing,
    )

    in_play = (rolling, saved_rolls, harm, fights, tasks, asking, talk, time)
    return declared_in(*in_play, cast, editing, items, experience, notes, files, undoing)


def may_use(seat: Seat, command: Command) -> bool:
    if command.local and seat.remote:
        return False
    return seat.is_storyteller or command.access == "anyone" or command.access == seat.role


class Catalogue:
    """It is gathered when first asked, which a line that starts with a number of dice never does."""

    def __init__(self, system: System, tables: Tables, added: Iterable[Command], *, rolls_only: bool = False) -> None:
        self._system = system
        self._tables = tables
        self._added = added
        self._rolls_only = rolls_only

    @cached_property
    def by_name(self) -> dict[str, Command]:
        general = declared_in(rolling) if self._rolls_only else general_commands()
        found = {command.name: command for command in (*general, *self._system.commands(self._tables), *self._added)}
        if self._rolls_only:
            found = {name: one for name, one in found.items() if one.group == rolling.ROLLING and not one.actor}
        return found | {"help": help_command(self.usable_by)}

    @cached_property
    def _words(self) -> Vocabulary[Command]:
        aliases = {alias: command for command in self.by_name.values() for alias in command.aliases}
        return Vocabulary(self.by_name.items(), aliases)

    def next_in(self, reader: Reader) -> tuple[Command, int] | None:
        """The command that the reader has come to, and the place after its name. Nothing is taken."""
        match = self._words.match(reader.tokens, reader.place, whole=True) if reader.token.kind == "word" else None
        return (self._words.values[match.keys[0]], match.end) if match else None

    def usable_by(self, seat: Seat) -> list[Command]:
        return [command for command in self.by_name.values() if may_use(seat, command)]
