"""The Textual app: it joins one terminal to one seat's shell."""

from __future__ import annotations

import asyncio
import gc
import os
import sys
import time
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Any

from rich.console import Console
from textual import events
from textual.app import App
from textual.driver import Driver
from textual.message import Message

from gloaming.engine.hosting.connection import Connection, Place
from gloaming.engine.model.seat import STORYTELLER, Seat
from gloaming.engine.systems import load_system
from gloaming.engine.table.opening import OpenTable, open_table
from gloaming.engine.table.table import dice_table
from gloaming.tui.actions import ACTIONS
from gloaming.tui.appearance_settings import AppearanceSettings
from gloaming.tui.config import load_config, user_folder
from gloaming.tui.key_parser import key_of, read_local_keys
from gloaming.tui.keymap import kept_keys, key_problems
from gloaming.tui.look import guess_colours
from gloaming.tui.remembered import Recent, recent_chronicles, remember_chronicle
from gloaming.tui.room import Room
from gloaming.tui.shell import Shell
from gloaming.tui.stage import Stage

_PROGRESS_SECONDS = 0.1
_SLOW_KEY_SECONDS = 0.01
_RECALL_SECONDS = 0.3
_FIRST_FRAME_SECONDS = 0.1


class Wake(Message):
    """There may be news at the table, or a frame to paint."""


class Work(Message):
    """A long job's turn."""


class Repaint(Message):
    """The terminal may have missed frames."""


class GloamingApp(App[None], inherit_bindings=False):
    """It sits in a room as `seat`, or is a guest's and has only a connection. With neither it shows the Start screen.

    It closes a room only if it `owns_room`.
    `colours` is the terminal's colour depth, where this process's environment does not tell it.
    """

    TITLE = "Gloaming"
    ENABLE_COMMAND_PALETTE = False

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
        super().__init__(driver_class=driver_class, ansi_color=True)
        # Each seat's look has chosen its colours already, so none is changed on the way out.
        self.console = Console(color_system="truecolor", file=self.console.file, force_terminal=True, markup=False)
        self.seat = seat = source.seat if isinstance(source, Connection) else seat
        self.owns_room = owns_room or source is None
        self.config = load_config()
        self.appearance = AppearanceSettings(seat, self.config, colours or guess_colours(os.environ))
        self._is_woken = self._is_working = self._is_sharing = False
        self._progress_due = 0.0
        self.room: Room | None = None
        if isinstance(source, Connection):
            self.shell = Shell(source, self, self.config)
        else:
            self.room = source or Room(dice_table(load_system(self.config.system)))
            self.shell = self._sit(self.room)
        problems = () if seat.remote else (*self.config.problems, *key_problems(ACTIONS, self.config.keys))
        for problem in filter(None, [*problems, self.appearance.problem]):
            self.shell.news.tell(problem)
        self.stage = Stage(lambda *size: self.shell.rows(*size), lambda: self.appearance.look, self._press)

    @property
    def colours(self) -> str:
        return self.appearance.look.depth

    def get_default_screen(self) -> Stage:
        return self.stage

    def on_mount(self) -> None:
        self._join()
        # The first screen needs no command. They load while it is being read, so that the first key need not wait.
        asyncio.get_running_loop().call_later(_FIRST_FRAME_SECONDS, lambda: self.shell.view.has_command("roll"))

    def on_unmount(self) -> None:
        self._leave()

    def _sit(self, room: Room) -> Shell:
        room.expect_start()
        if isinstance(room.table, OpenTable) and not self.seat.remote:
            for recent in recent_chronicles():
                if recent.path == str(room.table.path):
                    room.places.setdefault(self.seat.name, Place(recent.screen, recent.selected))
        shell = Shell(room.connect(self.seat), self, self.config)
        shell.keymap.kept = () if self.seat.remote else kept_keys(os.environ)
        return shell

    def _join(self) -> None:
        if self.room:
            self.room.start()
        self.shell.connection.listen(self._hear_news)
        if self.shell.connection.has_past:
            asyncio.get_running_loop().call_later(_RECALL_SECONDS, self._recall, self.shell)

    def _recall(self, shell: Shell) -> None:
        from gloaming.tui.screens.desk.story import recall

        if shell is self.shell and shell.connection.is_open:
            shell.work(recall(shell))
            self._wake()

    def _leave(self) -> None:
        # A guest's connection is its server's to close.
        if self.room:
            self.shell.connection.close()
        self.shell.jobs.clear()
        self._keep_place()

    def _keep_place(self) -> None:
        shell, place = self.shell, self.shell.place
        shell.connection.keep_place(place)
        if self.room and isinstance(table := self.room.table, OpenTable) and not self.seat.remote:
            title, system = shell.view.title, table.system.key
            remember_chronicle(Recent(str(table.path), title, system, place.screen, place.selected))

    def open_chronicle(self, path: Path | None) -> None:
        """Or go back to the Start screen. If it cannot be opened, nothing changes."""
        self._move_to(Room(open_table(path) if path else dice_table(load_system(self.shell.view.rules.system))))

    def open_tour(self, system: str) -> None:
        """In a new copy of the sample, where each step is sure to work."""
        from gloaming.sample_chronicles import copy_sample, free_folder, samples
        from gloaming.tui.tour import begin

        title = next(sample.title for sample in samples() if sample.system == system)
        self.open_chronicle(copy_sample(system, free_folder(user_folder("data") / "chronicles", title)))
        begin(self.shell)

    def roll_dice_of(self, system: str) -> None:
        self._move_to(Room(dice_table(load_system(system))))

    def _move_to(self, room: Room) -> None:
        try:
            self._keep_place()
            shell = self._sit(room)
        except BaseException:
            room.close()
            raise
        self._leave()
        old, self.room, self.shell = self.room, room, shell
        self._join()
        self._keep_place()
        with shell.guarded("closing a chronicle"):
            if old:
                old.close()

    async def on_event(self, event: events.Event) -> None:
        """Keys are taken here, one at a time, so that those which arrive together keep their order."""
        if isinstance(event, events.Key):
            began = time.perf_counter()
            if key := key_of(event):
                self.shell.press(key)
            # Drawing what a slow key did is slow too, so the other seats go first.
            if (self._is_sharing or self.seat.remote) and time.perf_counter() - began > _SLOW_KEY_SECONDS:
                from gloaming.engine.hosting.giving_way import let_others_go_first

                await let_others_go_first()
            self._paint_soon()
        elif isinstance(event, events.Resize):
            # The keys that follow may come before the next frame.
            self.shell.size = event.size
            await super().on_event(event)
        elif isinstance(event, events.Paste):
            self.shell.paste(event.text)
            self._paint_soon()
        elif isinstance(event, events.MouseEvent):
            # Keys that came just before may have changed what is under the pointer.
            if isinstance(event, events.MouseDown):
                self.stage.paint()
            self.stage.take_mouse(event)
        elif not isinstance(event, events.AppFocus | events.AppBlur):
            await super().on_event(event)

    def _press(self, key: str) -> None:
        if key:
            self.shell.press(key)
        self._paint_soon()

    def _paint_soon(self) -> None:
        """At once, unless more keys are waiting."""
        if self.message_queue_size > self._is_woken + self._is_working:
            self._wake()
        else:
            self.stage.paint()
        self._ask_for_work()

    def _hear_news(self) -> None:
        if self.room and self.room.host and not self._is_sharing:
            from gloaming.tui.sharing import share_process

            self._is_sharing = True
            share_process(self)
        self.shell.is_stale = True
        self._wake()

    def _wake(self) -> None:
        if not self._is_woken:
            self._is_woken = self.post_message(Wake())

    def on_wake(self) -> None:
        if self.shell.is_stale:
            self.shell.refresh()
        self._is_woken = False
        self.stage.paint()
        self._ask_for_work()

    def _ask_for_work(self) -> None:
        if self.shell.jobs and not self._is_working:
            self._is_working = True
            # By way of a timer, so that the terminal and the other seats are heard first.
            asyncio.get_running_loop().call_later(0.001, self.post_message, Work())

    def on_work(self) -> None:
        self._is_working = False
        if self.shell.jobs:
            self.shell.advance()
        if not self.shell.jobs or time.monotonic() > self._progress_due:
            self._progress_due = time.monotonic() + _PROGRESS_SECONDS
            self.stage.paint()
        self._ask_for_work()

    def repaint(self) -> None:
        """Send the whole screen again. Safe to call from outside the app."""
        self.post_message(Repaint())

    def on_repaint(self) -> None:
        self.stage.refresh()

    def notify(self, message: str, **settings: Any) -> None:
        """Show a notice above the roll line, as plain text. Safe to call from outside the app."""
        self.shell.news.tell(message)
        self._hear_news()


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
        read_local_keys()
        # What is loaded stays for good, and looking through it again makes the longest pauses.
        gc.freeze()
        gc.enable()
        asyncio.run(_run(app))
    finally:
        if last := app.room if app else room:
            last.close()
    return app.return_code or 0
