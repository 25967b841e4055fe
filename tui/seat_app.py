"""The Textual app of one seat: it joins a terminal to that seat's shell."""

from __future__ import annotations

import asyncio
import time
from pathlib import Path
from typing import Any

from rich.console import Console
from textual import events
from textual.app import App
from textual.driver import Driver
from textual.message import Message

from gloaming.engine.hosting.connection import Connection
from gloaming.engine.model.errors import Refusal
from gloaming.tui.actions import ACTIONS
from gloaming.tui.appearance_settings import AppearanceSettings
from gloaming.tui.config import Config
from gloaming.tui.key_parser import key_of
from gloaming.tui.keymap import key_problems
from gloaming.tui.shell import Shell
from gloaming.tui.stage import Stage
from gloaming.tui.workspace import Workspace

_PROGRESS_SECONDS = 0.1
_SLOW_KEY_SECONDS = 0.01
_RECALL_SECONDS = 0.3
_FIRST_FRAME_SECONDS = 0.1
_NOT_HERE = "Only the host's own terminal can open another chronicle."


class Wake(Message):
    """There may be news at the table, or a frame to paint."""


class JobTurn(Message):
    """A long job's turn."""


class Repaint(Message):
    """The terminal may have missed frames."""


class SeatApp(App[None], inherit_bindings=False, inherit_css=False):
    """Runs one seat in one terminal. It has only the seat's connection, so this is all that a guest gets.

    `colours` is the terminal's colour depth.
    """

    TITLE = "Gloaming"
    # No widget of Textual's is shown, and its style sheets take a thirtieth of the start to parse.
    DEFAULT_CSS = ""
    ENABLE_COMMAND_PALETTE = False
    owns_room = False

    def __init__(
        self, connection: Connection, config: Config, colours: str, driver_class: type[Driver] | None = None
    ) -> None:
        super().__init__(driver_class=driver_class, ansi_color=True)
        # Each seat's look has chosen its colours already, so none is changed on the way out.
        self.console = Console(color_system="truecolor", file=self.console.file, force_terminal=True, markup=False)
        self.seat = connection.seat
        self.config = config
        self.appearance = AppearanceSettings(self.seat, config, colours)
        self.shares_process = self.seat.remote
        self._is_woken = self._is_working = False
        self._progress_due = 0.0
        self.shell = self.make_shell(connection)
        problems = () if self.seat.remote else (*config.problems, *key_problems(ACTIONS, config.keys))
        for problem in filter(None, [*problems, self.appearance.problem]):
            self.workspace.news.tell(problem)
        self.stage = Stage(lambda *size: self.shell.rows(*size), lambda: self.appearance.look, self._press)

    @property
    def workspace(self) -> Workspace:
        return self.shell.workspace

    @property
    def colours(self) -> str:
        return self.appearance.look.depth

    def get_default_screen(self) -> Stage:
        return self.stage

    def on_mount(self) -> None:
        self.join_table()
        # The first screen needs no command. They load while it is being read, so that the first key need not wait.
        asyncio.get_running_loop().call_later(_FIRST_FRAME_SECONDS, lambda: self.workspace.view.has_command("roll"))

    def on_unmount(self) -> None:
        self.leave_table()

    def make_shell(self, connection: Connection) -> Shell:
        return Shell(Workspace(connection, self, self.config))

    def join_table(self) -> None:
        self.workspace.connection.listen(self.hear_news)
        if self.workspace.connection.has_past:
            asyncio.get_running_loop().call_later(_RECALL_SECONDS, self._recall, self.workspace)

    def _recall(self, workspace: Workspace) -> None:
        from gloaming.tui.screens.desk.story import recall

        if workspace is self.workspace and workspace.connection.is_open:
            workspace.work(recall(workspace.news))
            self._wake()

    def leave_table(self) -> None:
        """The connection stays open, since a guest's is its server's to close."""
        self.workspace.jobs.clear()
        self.keep_place()

    def keep_place(self) -> None:
        self.workspace.connection.keep_place(self.workspace.place)

    def open_chronicle(self, path: Path | None) -> None:
        raise Refusal(_NOT_HERE)

    def open_tour(self, system: str) -> None:
        raise Refusal(_NOT_HERE)

    def roll_dice_of(self, system: str) -> None:
        raise Refusal(_NOT_HERE)

    async def on_event(self, event: events.Event) -> None:
        """Keys are taken here, one at a time, so that those which arrive together keep their order."""
        if isinstance(event, events.Key):
            began = time.perf_counter()
            if key := key_of(event):
                self.shell.press(key)
            # Drawing what a slow key did is slow too, so the other seats go first.
            if self.shares_process and time.perf_counter() - began > _SLOW_KEY_SECONDS:
                from gloaming.engine.hosting.giving_way import let_others_go_first

                await let_others_go_first()
            self._paint_soon()
        elif isinstance(event, events.Resize):
            # The keys that follow may come before the next frame.
            self.workspace.size = event.size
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
        own_messages = [self._is_woken, self._is_working].count(True)
        if self.message_queue_size > own_messages:
            self._wake()
        else:
            self.stage.paint()
        self._ask_for_work()

    def hear_news(self) -> None:
        self.workspace.is_stale = True
        self._wake()

    def _wake(self) -> None:
        if not self._is_woken:
            self._is_woken = self.post_message(Wake())

    def on_wake(self) -> None:
        if self.workspace.is_stale:
            self.workspace.refresh()
        self._is_woken = False
        self.stage.paint()
        self._ask_for_work()

    def _ask_for_work(self) -> None:
        if self.workspace.jobs and not self._is_working:
            self._is_working = True
            # By way of a timer, so that the terminal and the other seats are heard first.
            asyncio.get_running_loop().call_later(0.001, self.post_message, JobTurn())

    def on_job_turn(self) -> None:
        self._is_working = False
        if self.workspace.jobs:
            self.workspace.advance()
        if not self.workspace.jobs or time.monotonic() > self._progress_due:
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
        self.workspace.news.tell(message)
        self.hear_news()
