"""`gloaming host` from start to stop: the server, the host's own app beside it, and the signals that end both."""

from __future__ import annotations

import asyncio
import gc
import logging
import signal
import sys
import time
from contextlib import suppress

from gloaming.engine.model.documents import CHRONICLE
from gloaming.engine.model.seat import STORYTELLER
from gloaming.tui.app import GloamingApp
from gloaming.tui.config import user_folder
from gloaming.tui.room import Room
from gloaming.tui.ssh.drivers import LocalWire, local_driver
from gloaming.tui.ssh.environment import journal, silenced_streams
from gloaming.tui.ssh.seats import tickets
from gloaming.tui.ssh.server import Server

_STOP_SIGNALS = (signal.SIGTERM, signal.SIGHUP, signal.SIGINT)
_SHORTEST_RUN_SECONDS = 5.0
_UNSENT_REPORT_BYTES = 64 * 1024


class _Report(logging.Handler):
    """The journal on a headless host's output, which is as free to stall as any terminal."""

    def __init__(self, wire: LocalWire) -> None:
        super().__init__()
        self._wire = wire
        self.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%H:%M:%S"))

    def emit(self, record: logging.LogRecord) -> None:
        if self._wire.unsent < _UNSENT_REPORT_BYTES:
            self._wire.send(f"{self.format(record)}\n".encode(errors="replace"))


def _greeting(server: Server) -> list[str]:
    door, state = server.door, server.table.state
    lines = [
        f"Listening on {door.place} for {state[CHRONICLE].get('title', 'the table')}",
        f"Host key: {door.fingerprint}",
        door.meaning,
    ]
    if not any(ticket.role == STORYTELLER.role for ticket in tickets(state)):
        lines.append("No Storyteller has a seat yet. Make one with: gloaming invite DIR storyteller --storyteller")
    return lines


async def _serve_unseen(server: Server, wire: LocalWire, stop: asyncio.Event) -> None:
    lines = [*_greeting(server), *server.room.notices, *map(str, server.room.problems)]
    wire.send("".join(f"{line}\n" for line in lines).encode(errors="replace"))
    report = _Report(wire)
    journal.addHandler(report)
    try:
        await stop.wait()
    finally:
        journal.removeHandler(report)


async def _serve_with_app(server: Server, wire: LocalWire, stop: asyncio.Event) -> None:
    """If the host's own app crashes, the players play on and it is started again."""
    server.room.notices.append(server.door.meaning)
    if not tickets(server.table.state):
        server.room.notices.append("Give a player a seat with: invite NAME")
    while not stop.is_set():
        began = time.monotonic()
        if await server.apps.run(
            lambda: GloamingApp(server.room, STORYTELLER, driver_class=local_driver(wire)), until=stop
        ):
            return
        if time.monotonic() - began < _SHORTEST_RUN_SECONDS:
            errors = user_folder("state") / "errors.log"
            wire.send(f"Your screen failed: see {errors}\nThe table is still served. Ctrl+C stops it.\n".encode())
            await _serve_unseen(server, wire, stop)


async def _serve(room: Room, listen: str, port: int, wire: LocalWire, *, headless: bool) -> None:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in _STOP_SIGNALS:
        # `nohup` asks for a hang-up to be ignored.
        if signal.getsignal(number) != signal.SIG_IGN:
            loop.add_signal_handler(number, stop.set)
    async with Server(room, listen, port) as server:
        # What is loaded by now stays for good, and looking through it again would pause the table.
        gc.collect()
        gc.freeze()
        await (_serve_unseen if headless else _serve_with_app)(server, wire, stop)


def serve(room: Room, listen: str, port: int, *, headless: bool) -> None:
    """Returns once it is stopped, with every terminal put back."""
    with suppress(OSError):
        sys.stdout.flush()
    wire = LocalWire(sys.stdout.fileno())
    try:
        with silenced_streams():
            asyncio.run(_serve(room, listen, port, wire, headless=headless))
    finally:
        wire.drain()
