"""The app at this machine's own terminal, which sits in a room and can move to another chronicle."""

from __future__ import annotations

import asyncio
import gc
import os
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

from textual.driver import Driver

from gloaming.engine.hosting.connection import Connection, Place
from gloaming.engine.model.seat import STORYTELLER, Seat
from gloaming.engine.systems import load_system
from gloaming.engine.table.opening import OpenTable, open_table
from gloaming.engine.table.table import dice_table
from gloaming.tui.config import load_config, user_folder
from gloaming.tui.key_parser import KeyParser
from gloaming.tui.keymap import kept_keys
from gloaming.tui.look import guess_colours
from gloaming.tui.remembered import Recent, recent_chronicles, remember_chronicle
from gloaming.tui.room import Room
from gloaming.tui.seat_app import SeatApp
from gloaming.tui.shell import Shell
from gloaming.tui.textual_internals import replace_local_parser


def _sit(room: Room, seat: Seat) -> Connection:
    """At the place where the chronicle was left."""
    room.expect_start()
    if isinstance(room.table, OpenTable) and not seat.remote:
        for recent in recent_chronicles():
            if recent.path == str(room.table.path):
                room.places.setdefault(seat.name, Place(recent.screen, recent.selected))
    return room.connect(seat)


class GloamingApp(SeatApp):
    """Sits in a room as `seat`. With no room it shows the Start screen, and with a connection it has only that.

    It closes a room only if it `owns_room`.
    `colours` is the terminal's colour depth, where this process's environment does not tell it.
    """

    def __init__(
        self,
        source: Room | Connection | None,
        seat: Seat = STORYTELLER,
        *,
        driver_class: type[Driver] | None = None,
        colours: str | None = None,
        owns_room: bool = False,
    ) -> None:
        if source is None and seat.remote:
            raise ValueError("A remote seat has no Start screen.")
        config = load_config()
        self.owns_room = owns_room or source is None
        self.room: Room | None = None
        if isinstance(source, Connection):
            connection = source
        else:
            self.room = source or Room(dice_table(load_system(config.system)))
            connection = _sit(self.room, seat)
        super().__init__(connection, config, colours or guess_colours(os.environ), driver_class)

    def make_shell(self, connection: Connection) -> Shell:
        shell = super().make_shell(connection)
        if not self.seat.remote:
            shell.workspace.keymap.kept_by_terminal = kept_keys(os.environ)
        return shell

    def join_table(self) -> None:
        if self.room:
            self.room.start()
        super().join_table()

    def leave_table(self) -> None:
        if self.room:
            self.workspace.connection.close()
        super().leave_table()

    def keep_place(self) -> None:
        super().keep_place()
        if self.room and isinstance(table := self.room.table, OpenTable) and not self.seat.remote:
            title, place = self.workspace.view.title, self.workspace.place
            remember_chronicle(Recent(str(table.path), title, table.system.key, place.screen, place.selected))

    def hear_news(self) -> None:
        if self.room and self.room.host and not self.shares_process:
            from gloaming.tui.shared_process import share_process

            self.shares_process = True
            share_process(self)
        super().hear_news()

    def open_chronicle(self, path: Path | None) -> None:
        """Or go back to the Start screen. If it cannot be opened, nothing changes."""
        self._move_to(Room(open_table(path) if path else dice_table(load_system(self.workspace.view.rules.system))))

    def open_tour(self, system: str) -> None:
        """In a new copy of the sample, where each step is sure to work."""
        from gloaming.sample_chronicles import copy_sample, free_folder, samples
        from gloaming.tui.shortcuts import begin_tour

        title = next(sample.title for sample in samples() if sample.system == system)
        self.open_chronicle(copy_sample(system, free_folder(user_folder("data") / "chronicles", title)))
        begin_tour(self.workspace)

    def roll_dice_of(self, system: str) -> None:
        self._move_to(Room(dice_table(load_system(system))))

    def _move_to(self, room: Room) -> None:
        try:
            self.keep_place()
            shell = self.make_shell(_sit(room, self.seat))
        except BaseException:
            room.close()
            raise
        self.leave_table()
        old, self.room, self.shell = self.room, room, shell
        self.join_table()
        self.keep_place()
        with self.workspace.guarded("closing a chronicle"):
            if old:
                old.close()


async def _run(app: GloamingApp) -> None:
    try:
        await app.run_async()
    finally:
        # Each guest's app puts back the streams that it found, which were this app's.
        with redirect_stdout(sys.stdout), redirect_stderr(sys.stderr):
            if app.room:
                await app.room.finish_hosting()


def run_app(path: Path | None) -> int:
    """Raises `Refusal` if the chronicle cannot be opened."""
    room = Room(open_table(path)) if path else None
    app = None
    try:
        app = GloamingApp(room, owns_room=True)
        replace_local_parser(KeyParser)
        # What is loaded stays for good, and looking through it again makes the longest pauses.
        gc.freeze()
        gc.enable()
        asyncio.run(_run(app))
    finally:
        if last := app.room if app else room:
            last.close()
    return app.return_code or 0
