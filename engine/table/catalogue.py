"""Every command of one chronicle: the table's, the common ones, and its system's."""

from __future__ import annotations

from collections.abc import Iterable

from gloaming.engine.dice.vocabulary import Vocabulary
from gloaming.engine.model.command import Command, declared_in
from gloaming.engine.model.seat import Seat
from gloaming.engine.sheet.data import Tables
from gloaming.engine.systems.common import fights, harm, rolling, tasks, time
from gloaming.engine.systems.kit.system import System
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


def general_commands() -> list[Command]:
    """Those that every system has, unless it declares its own of the same name."""
    in_play = (rolling, saved_rolls, harm, fights, tasks, asking, talk, time)
    return declared_in(*in_play, cast, editing, items, experience, notes, files, undoing)


def may_use(seat: Seat, command: Command) -> bool:
    if command.local and seat.remote:
        return False
    return seat.is_storyteller or command.access == "anyone" or command.access == seat.role


class Catalogue:
    def __init__(self, system: System, tables: Tables, added: Iterable[Command], *, rolls_only: bool = False) -> None:
        commands = declared_in(rolling) if rolls_only else general_commands()
        self.by_name = {command.name: command for command in (*commands, *system.commands(tables), *added)}
        if rolls_only:
            self.by_name = {
                name: command
                for name, command in self.by_name.items()
                if command.group == rolling.ROLLING and not command.actor
            }
        self.words = Vocabulary(
            self.by_name.items(), {alias: command for command in self.by_name.values() for alias in command.aliases}
        )

    def usable_by(self, seat: Seat) -> list[Command]:
        return [command for command in self.by_name.values() if may_use(seat, command)]
