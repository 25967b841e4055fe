"""What the apps on one table share: its timers, its drawn log entries, and who is there."""

from __future__ import annotations

import asyncio
import contextvars
from collections.abc import Callable
from typing import NamedTuple

from gloaming.engine.model.changes import Change
from gloaming.engine.model.documents import CHARACTERS
from gloaming.engine.model.entry import Entry
from gloaming.engine.model.errors import Problem, Refusal
from gloaming.engine.model.seat import Seat
from gloaming.engine.table.opening import OpenTable
from gloaming.engine.table.table import Table
from gloaming.tui.faults import log_fault
from gloaming.tui.ssh.commands import seat_commands
from gloaming.tui.ssh.hosting import Hosting
from gloaming.tui.widgets.entries import EntryCache

POLL_SECONDS = 1.0
FLUSH_SECONDS = 0.3


class Place(NamedTuple):
    """Where a seat was when it left."""

    screen: str = ""
    selected: str = ""
    history: tuple[str, ...] = ()


class Room:
    """`status` is a line from the host for the Storyteller. `notices` wait until a Storyteller's app takes them."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.host: Hosting | None = None
        self.entries = EntryCache(table)
        self.places: dict[str, Place] = {}
        self.notices: list[str] = table.notices if isinstance(table, OpenTable) else []
        self._status = ""
        self._present: list[tuple[Seat, Callable[[], object]]] = []
        self._loop: asyncio.AbstractEventLoop | None = None
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._failure = ""
        self._stop_listening = table.listen(self._on_entry)
        if not table.rolls_only:
            table.add_commands(seat_commands(self))

    @property
    def problems(self) -> list[Problem]:
        return self.table.problems if isinstance(self.table, OpenTable) else []

    @property
    def seats(self) -> list[Seat]:
        """One for each running app."""
        return [seat for seat, _ in self._present]

    @property
    def status(self) -> str:
        return self._status

    @status.setter
    def status(self, text: str) -> None:
        self._status = text
        self.wake()

    def join(self, seat: Seat, wake: Callable[[], object]) -> Callable[[], None]:
        """`wake` is called when there may be news, and must only post a message. Returns the function that leaves."""
        presence = seat, wake
        self._present.append(presence)
        self.wake()

        def leave() -> None:
            if presence in self._present:
                self._present.remove(presence)
                self.wake()

        return leave

    def wake(self) -> None:
        for _, wake in list(self._present):
            wake()

    def start(self) -> None:
        """Begin following the files, on the running loop. It needs no app, and a second call does nothing."""
        if self._loop is None and isinstance(self.table, OpenTable):
            self._loop = asyncio.get_running_loop()
            self._later("poll", POLL_SECONDS, self._poll)

    def close(self) -> None:
        """Stop the timers and close the table."""
        for timer in self._timers.values():
            timer.cancel()
        self._timers.clear()
        self._loop = None
        self._stop_listening()
        self.table.close()

    def _on_entry(self, entry: Entry) -> None:
        if entry.link or any(map(_changes_who_is_seen, entry.changes)):
            self.entries.clear()
        if "flush" not in self._timers:
            self._later("flush", FLUSH_SECONDS, self.table.flush)
        self.wake()

    def _poll(self) -> None:
        self._later("poll", POLL_SECONDS, self._poll)
        assert isinstance(self.table, OpenTable)
        self.table.poll()

    def _later(self, name: str, seconds: float, chore: Callable[[], None]) -> None:
        # An empty context, or the timer would keep alive the app whose key set it.
        if self._loop:
            self._timers[name] = self._loop.call_later(seconds, self._do, name, chore, context=contextvars.Context())

    def _do(self, name: str, chore: Callable[[], None]) -> None:
        del self._timers[name]
        before = list(self.problems), list(self.notices)
        try:
            chore()
        except Exception as error:
            if repr(error) != self._failure:
                self._failure = repr(error)
                self.notices.append(str(error) if isinstance(error, Refusal) else log_fault(error, name))
        if (self.problems, self.notices) != before:
            self.wake()


def _changes_who_is_seen(change: Change) -> bool:
    return change.doc.startswith(CHARACTERS) and change.path[:1] in ((), ("hidden",), ("player",))
