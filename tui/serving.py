"""`gloaming host` from start to stop: the servers, the host's own app beside them, and the signals that end both."""

from __future__ import annotations

import asyncio
import gc
import logging
import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from queue import SimpleQueue

from gloaming.engine.hosting import limits
from gloaming.engine.hosting.addresses import HostAddress, ListenPlan
from gloaming.engine.hosting.host import Host
from gloaming.engine.hosting.journal import journal
from gloaming.engine.model.seat import STORYTELLER
from gloaming.tui.app import GloamingApp
from gloaming.tui.config import user_folder
from gloaming.tui.room import Room
from gloaming.tui.shared_process import drop_textual_settings, on_stop_signal
from gloaming.tui.ssh.app_runner import AppRunner

_SHORTEST_RUN_SECONDS = 5.0
_MOMENT_SECONDS = 0.005


class _HostOutput(logging.Handler):
    """The host's standard output, which is as free to stall as any terminal, and so is written from a thread."""

    def __init__(self, descriptor: int) -> None:
        super().__init__()
        self.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%H:%M:%S"))
        self._descriptor = descriptor
        self._waiting: SimpleQueue[bytes] = SimpleQueue()
        self._queued = self._written = 0
        threading.Thread(target=self._write_for_ever, name="gloaming-output", daemon=True).start()

    def emit(self, record: logging.LogRecord) -> None:
        if self._queued - self._written < limits.UNSENT_BYTES:
            self.print(self.format(record))

    def print(self, *lines: str) -> None:
        data = "".join(f"{line}\n" for line in lines).encode(errors="replace")
        self._queued += len(data)
        self._waiting.put(data)

    def _write_for_ever(self) -> None:
        while True:
            data = rest = self._waiting.get()
            with suppress(OSError):
                while rest:
                    try:
                        rest = rest[os.write(self._descriptor, rest) :]
                    except BlockingIOError:
                        # Another program has left the terminal non-blocking.
                        time.sleep(_MOMENT_SECONDS)
            self._written += len(data)

    def drain(self) -> None:
        """For when the process is about to stop, and nobody is left to hold up."""
        deadline = time.monotonic() + limits.GOODBYE_SECONDS
        while self._written < self._queued and time.monotonic() < deadline:
            time.sleep(_MOMENT_SECONDS)


@contextmanager
def _silenced_streams() -> Iterator[None]:
    """Keep stray output off the host's screen. It also undoes what overlapping apps leave in `sys.stdout`."""
    with ExitStack() as stack:
        nowhere = stack.enter_context(Path(os.devnull).open("w", encoding="utf-8"))
        stack.enter_context(redirect_stdout(nowhere))
        stack.enter_context(redirect_stderr(nowhere))
        yield


def _greeting(room: Room, address: HostAddress) -> list[str]:
    connection = room.connect(STORYTELLER)
    lines = [f"Listening on {address.place} for {connection.view.title or 'the table'}"]
    if address.web_port:
        lines += [f"Serving the page at {address.page} from {address.web_place}", address.warning]
    lines += [f"Host key: {room.fingerprint()}", address.meaning]
    if not any(row.invited and row.role == STORYTELLER.role for row in connection.seats()):
        lines.append("No Storyteller has a seat yet. Make one with: gloaming invite DIR storyteller --storyteller")
    return list(filter(None, lines))


async def _serve_unseen(room: Room, report: _HostOutput, stop: asyncio.Event) -> None:
    assert room.host is not None
    report.print(*_greeting(room, room.host.address), *room.notices, *map(str, room.problems))
    journal.addHandler(report)
    try:
        await stop.wait()
    finally:
        journal.removeHandler(report)


async def _serve_with_app(room: Room, host: Host, report: _HostOutput, stop: asyncio.Event) -> None:
    """If the host's own app crashes, the players play on and it is started again."""
    room.notices.append(host.address.meaning)
    if host.address.web_port:
        room.notices.append("For each seat's link and QR code, type: host")
    elif not any(row.invited for row in room.connect(STORYTELLER).seats()):
        room.notices.append("Give a player a seat with: invite NAME")
    apps = AppRunner(host.tell)
    while not stop.is_set():
        began = time.monotonic()
        if await apps.run(lambda: GloamingApp(room, STORYTELLER), until=stop):
            return
        if time.monotonic() - began < _SHORTEST_RUN_SECONDS:
            report.print(f"Your screen failed: see {user_folder('state') / 'errors.log'}")
            if room.host is None:
                return
            report.print("The table is still served. Ctrl+C stops it.")
            await _serve_unseen(room, report, stop)


async def _serve(room: Room, plan: ListenPlan, report: _HostOutput, *, headless: bool) -> None:
    stop = asyncio.Event()
    on_stop_signal(stop.set)
    room.start()
    host = room.start_hosting(plan)
    # What is loaded by now stays for good, and looking through it again would pause the table.
    gc.collect()
    gc.freeze()
    try:
        await (_serve_unseen(room, report, stop) if headless else _serve_with_app(room, host, report, stop))
    finally:
        await room.finish_hosting()


def serve(room: Room, plan: ListenPlan, *, headless: bool) -> None:
    """Returns once it is stopped, with every terminal put back."""
    drop_textual_settings()
    with suppress(OSError):
        sys.stdout.flush()
    report = _HostOutput(sys.stdout.fileno())
    try:
        with _silenced_streams():
            asyncio.run(_serve(room, plan, report, headless=headless))
    finally:
        report.drain()
