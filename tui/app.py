"""The Textual app: it joins one terminal to one seat's shell."""

from __future__ import annotations

import asyncio
import gc
import os
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from rich.console import Console
from textual import events
from textual.app import App
from textual.driver import Driver
from textual.message import Message

from gloaming.engine.model.seat import STORYTELLER, Seat
from gloaming.engine.systems import load_system
from gloaming.engine.table.opening import OpenTable, open_table
from gloaming.engine.table.table import dice_table
from gloaming.tui.actions import ACTIONS
from gloaming.tui.config import load_config
from gloaming.tui.keymap import key_problems
from gloaming.tui.look import guess_colours
from gloaming.tui.remembered import Recent, recent_chronicles, remember_chronicle
from gloaming.tui.room import Place, Room
from gloaming.tui.shell import Shell
from gloaming.tui.stage import Stage
from gloaming.tui.wardrobe import Wardrobe

_PROGRESS_SECONDS = 0.1


class Wake(Message):
    """There may be news at the table, or a frame to paint."""


class Work(Message):
    """A long job's turn."""


class Repaint(Message):
    """The terminal may have missed frames."""


class GloamingApp(App[None], inherit_bindings=False):
    """With no room it shows the Start screen. It closes a room only if it `owns_room`.

    `colours` is the terminal's colour depth, where this process's environment does not tell it.
    """

    TITLE = "Gloaming"
    ENABLE_COMMAND_PALETTE = False

    def __init__(
        self,
        room: Room | None,
        seat: Seat = STORYTELLER,
        *,
        driver_class: type[Driver] | None = None,
        colours: str | None = None,
        owns_room: bool = False,
    ) -> None:
        if room is None and seat.remote:
            raise ValueError("A remote seat has no Start screen.")
        super().__init__(driver_class=driver_class, ansi_color=True)
        # Each seat's look has chosen its colours already, so none is changed on the way out.
        self.console = Console(color_system="truecolor", file=self.console.file, force_terminal=True, markup=False)
        self.seat = seat
        self.owns_room = owns_room or room is None
        self.config = load_config()
        self.wardrobe = Wardrobe(seat, self.config, colours or guess_colours(os.environ))
        self._leave_room: Callable[[], None] | None = None
        self._is_woken = self._is_working = False
        self._progress_due = 0.0
        self.shell = self._sit(room or Room(dice_table(load_system(self.config.system))))
        problems = () if seat.remote else (*self.config.problems, *key_problems(ACTIONS, self.config.keys))
        for problem in filter(None, [*problems, self.wardrobe.problem]):
            self.shell.news.tell(problem)
        self.stage = Stage(lambda *size: self.shell.rows(*size), lambda: self.wardrobe.look, self._press)

    @property
    def colours(self) -> str:
        return self.wardrobe.look.depth

    def get_default_screen(self) -> Stage:
        return self.stage

    def on_mount(self) -> None:
        self._join()

    def on_unmount(self) -> None:
        self._leave()

    def _sit(self, room: Room) -> Shell:
        if isinstance(room.table, OpenTable) and not self.seat.remote:
            for recent in recent_chronicles():
                if recent.path == str(room.table.path):
                    room.places.setdefault(self.seat.name, Place(recent.screen, recent.selected))
        return Shell(room, self.seat, self, self.config)

    def _join(self) -> None:
        self.shell.room.start()
        self._leave_room = self.shell.room.join(self.seat, self._hear_news)

    def _leave(self) -> None:
        shell, leave_room = self.shell, self._leave_room
        if leave_room is None:
            return
        self._leave_room = None
        leave_room()
        shell.jobs.clear()
        self._keep_place()

    def _keep_place(self) -> None:
        shell = self.shell
        place = shell.room.places[self.seat.name] = shell.place
        if isinstance(table := shell.table, OpenTable) and not self.seat.remote:
            title, system = shell.view.title, table.system.key
            remember_chronicle(Recent(str(table.path), title, system, place.screen, place.selected))

    def open_chronicle(self, path: Path | None) -> None:
        """Or go back to the Start screen. If it cannot be opened, nothing changes."""
        self._move_to(Room(open_table(path) if path else dice_table(self.shell.table.system)))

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
        old, self.shell = self.shell.room, shell
        self._join()
        self._keep_place()
        with shell.guarded("closing a chronicle"):
            old.close()

    async def on_event(self, event: events.Event) -> None:
        """Keys are taken here, one at a time, so that those which arrive together keep their order."""
        if isinstance(event, events.Key):
            self._press(*self._keys_of(event))
        elif isinstance(event, events.Paste):
            self.shell.paste(event.text)
            self._paint_soon()
        elif not isinstance(event, events.MouseMove | events.AppFocus | events.AppBlur):
            await super().on_event(event)

    def _keys_of(self, event: events.Key) -> list[str]:
        """Esc with a letter hard on its heels arrives as alt and that letter."""
        shell, character = self.shell, event.character if event.is_printable and event.key != "space" else None
        if not character or (event.key.startswith("alt+") and shell.keymap.action_for(shell.screen.key, event.key)):
            return [event.key]
        return ["escape", character] if event.key.startswith("alt+") else [character]

    def _press(self, *keys: str) -> None:
        for key in keys:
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


def run_app(path: Path | None) -> int:
    """Raises `Refusal` if the chronicle cannot be opened."""
    room = Room(open_table(path)) if path else None
    app = None
    try:
        app = GloamingApp(room, owns_room=True)
        # What is loaded stays for good, and looking through it again makes the longest pauses.
        gc.freeze()
        gc.enable()
        app.run()
    finally:
        if last := app.shell.room if app else room:
            last.close()
    return app.return_code or 0
