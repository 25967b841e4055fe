"""What the seats at one table share: its timers, its worded log, who is there, and its host if it is served."""

from __future__ import annotations

import asyncio
import contextvars
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from gloaming.engine.hosting.commands import seat_commands
from gloaming.engine.hosting.connection import Connection, Place
from gloaming.engine.hosting.faults import log_fault
from gloaming.engine.hosting.reading import EntryViews
from gloaming.engine.model.entry import Entry
from gloaming.engine.model.errors import Problem, Refusal
from gloaming.engine.model.seat import Seat
from gloaming.engine.table.opening import OpenTable
from gloaming.engine.table.table import Table

if TYPE_CHECKING:
    from gloaming.engine.hosting.addresses import ListenPlan
    from gloaming.engine.hosting.garbage import GarbageWatch
    from gloaming.engine.hosting.host import Host
    from gloaming.engine.hosting.notebook_watch import NotebookWatch

POLL_SECONDS = 1.0
FLUSH_SECONDS = 0.3
# A long chore is done for so long at a time, with a rest for the seats in between.
_SLICE_SECONDS, _FLUSH_SLICE_SECONDS, _REST_SECONDS = 0.002, 0.008, 0.004
# The notebook is read only once the first screen is up.
_NOTEBOOK_AFTER_SECONDS = 0.25


class BaseRoom(ABC):
    """One open table with all that its seats share: timers, listeners and the host.

    A program's subclass fills in what needs a transport. `notices` wait until a Storyteller's connection takes them.
    """

    def __init__(self, table: Table) -> None:
        self.table = table
        self.host: Host | None = None
        self.garbage: GarbageWatch | None = None
        self.entries = EntryViews(table)
        # Whether anything was played before the chronicle was opened.
        self.has_past = isinstance(table, OpenTable) and table.log.last_id > 0
        self.places: dict[str, Place] = {}
        self.notices: list[str] = table.notices if isinstance(table, OpenTable) else []
        self.listeners: dict[Connection, Callable[[], object]] = {}
        self._last_host: Host | None = None
        self._loop: asyncio.AbstractEventLoop | None = None
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._failure = ""
        # The rules that have been read ahead for the guests.
        self._ready_for: object = None
        self._watch: NotebookWatch | None = None
        self._stop_listening = table.listen(self._on_entry)
        if not table.rolls_only:
            table.add_commands(seat_commands(self))

    @abstractmethod
    def fingerprint(self) -> str:
        """That of the host's SSH key."""

    @abstractmethod
    def key_lines(self, text: str) -> list[str]:
        """Each public key in the text, as `seats.toml` keeps it."""

    @abstractmethod
    def open_servers(self, plan: ListenPlan) -> Host:
        """Listen as planned, or raise `Refusal` with nothing left open."""

    @property
    def problems(self) -> list[Problem]:
        return self.table.problems if isinstance(self.table, OpenTable) else []

    @property
    def seats(self) -> list[Seat]:
        """One for each running app and open page."""
        return [connection.seat for connection in self.listeners]

    def connect(self, seat: Seat) -> Connection:
        """For a seat at this machine. Others come by way of the host."""
        return Connection(self, seat)

    def wake(self) -> None:
        for wake in list(self.listeners.values()):
            wake()

    def expect_start(self) -> None:
        """From here on no screen waits for the notebook, which `start` reads a little at a time."""
        if isinstance(self.table, OpenTable):
            self.table.is_followed = True

    def start(self) -> None:
        """Begin following the files, on the running loop. It needs no app, and a second call does nothing."""
        if self._loop is None and isinstance(self.table, OpenTable):
            self._loop = asyncio.get_running_loop()
            self._later("poll", POLL_SECONDS, self._poll)
            self.expect_start()
            self._later("notebook", _NOTEBOOK_AFTER_SECONDS, self._follow_notebook)

    @property
    def can_host(self) -> bool:
        return self._loop is not None

    def start_hosting(self, plan: ListenPlan) -> Host:
        if self.host:
            raise Refusal(f"The table is hosted already, on {self.host.address.place}. To stop that first: host off")
        if not self.can_host:
            raise Refusal("Only a running app can host. From the command line, use: gloaming host DIR")
        from gloaming.engine.hosting.garbage import GarbageWatch
        from gloaming.engine.hosting.readiness import load_code

        self.host = self._last_host = self.open_servers(plan)
        load_code(self.table)
        self.garbage = GarbageWatch()
        self.garbage.start()
        self._keep_ready()
        self.wake()
        return self.host

    def stop_hosting(self) -> None:
        host, self.host = self.host, None
        if self.garbage:
            self.garbage.stop()
        if host:
            host.close()
            self.wake()

    async def finish_hosting(self) -> None:
        """Stop, and wait a moment for every guest to hear of it."""
        self.stop_hosting()
        if self._last_host:
            await self._last_host.wait_closed()

    def close(self) -> None:
        """Stop the host and the timers, and close the table."""
        self.stop_hosting()
        for timer in self._timers.values():
            timer.cancel()
        self._timers.clear()
        self._loop = None
        self._stop_listening()
        self.table.close()

    def _on_entry(self, entry: Entry) -> None:
        self.entries.take_in(entry)
        self.flush_soon()
        self.wake()

    def flush_soon(self) -> None:
        if "flush" not in self._timers:
            self._later("flush", FLUSH_SECONDS, self._flush)

    def _flush(self) -> None:
        assert isinstance(self.table, OpenTable)
        if not self.table.flush_for(_FLUSH_SLICE_SECONDS) and "flush" not in self._timers:
            self._later("flush", _REST_SECONDS, self._flush)

    def _keep_ready(self) -> None:
        if self.host and self._ready_for is not self.table.tables and "read ahead" not in self._timers:
            from gloaming.engine.hosting.readiness import read_ahead

            self._ready_for = self.table.tables
            self._later("read ahead", _REST_SECONDS, partial(self._read_ahead, read_ahead(self.table)))

    def _read_ahead(self, steps: Iterator[object]) -> None:
        end = time.perf_counter() + _SLICE_SECONDS
        for _ in steps:
            if time.perf_counter() > end:
                self._later("read ahead", _REST_SECONDS, partial(self._read_ahead, steps))
                return

    def _follow_notebook(self) -> None:
        from gloaming.engine.hosting.notebook_watch import NotebookWatch

        assert isinstance(self.table, OpenTable)
        state = self.table.state
        self._watch = self._watch or NotebookWatch(self.table)
        try:
            self._watch.step()
        finally:
            self._later("notebook", self._watch.rest, self._follow_notebook)
        if self.table.state is not state:
            self._ready_for = None
            self.wake()

    def _poll(self) -> None:
        self._later("poll", POLL_SECONDS, self._poll)
        assert isinstance(self.table, OpenTable)
        self.table.poll()
        self._keep_ready()
        if self.garbage:
            self.garbage.poll()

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
