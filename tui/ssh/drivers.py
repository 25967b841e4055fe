"""Textual drivers for a hosted table: one for each remote terminal, and one for the host's own."""

from __future__ import annotations

import asyncio
import os
import select
import threading
import time
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, BinaryIO, TextIO, cast

from textual.driver import Driver
from textual.drivers.linux_driver import LinuxDriver
from textual.message import Message

from gloaming.tui.app import GloamingApp
from gloaming.tui.ssh import limits
from gloaming.tui.ssh.keyboard import Keyboard
from gloaming.tui.ssh.outlet import Outlet, Wire

# The other screen, no cursor, no wrapping, pastes marked, and the mouse's clicks and drags. Reports of every mouse
# movement are left off, and so is the kitty keyboard, which would cripple the shell after a dropped connection.
ENTER = b"\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h\x1b[?1000h\x1b[?1002h\x1b[?1006h"
LEAVE = b"\x1b[?1006l\x1b[?1002l\x1b[?1000l\x1b[?2004l\x1b[?7h\x1b[0m\x1b[?1049l\x1b[?25h"


def remote_driver(wire: Wire, keyboard: Keyboard) -> type[Driver]:
    """What an app takes as its `driver_class`."""
    return cast("type[Driver]", lambda app, **_: RemoteDriver(app, wire, keyboard))


class RemoteDriver(Driver):
    """The session sets the terminal's modes, so that they are put back however the app ends."""

    def __init__(self, app: GloamingApp, wire: Wire, keyboard: Keyboard) -> None:
        super().__init__(app, size=keyboard.size)
        self._keyboard = keyboard
        self._outlet = Outlet(wire, app.repaint)
        self._typist: asyncio.Task[None] | None = None

    def write(self, data: str) -> None:
        self._outlet.write(data)

    def send_message(self, message: Message) -> None:
        self._app.post_message(message)

    async def _type(self) -> None:
        async for event in self._keyboard.events():
            self.process_message(event)

    def start_application_mode(self) -> None:
        self._keyboard.resize(*self._keyboard.size)
        self._typist = asyncio.create_task(self._type())

    def disable_input(self) -> None:
        if self._typist:
            self._typist.cancel()

    def stop_application_mode(self) -> None:
        self.disable_input()

    def close(self) -> None:
        self._outlet.close()

    def open_url(self, url: str, new_tab: bool = True) -> None:
        """Textual would start a browser on the host."""
        self._app.notify(f"Open this in your browser: {url}", markup=False)

    def deliver_binary(self, binary: BinaryIO | TextIO, **_: Any) -> None:
        """Textual would write a file on the host."""
        binary.close()
        self._app.notify("Files cannot be saved from a remote seat.", severity="warning")


class LocalWire:
    """Writes to the host's terminal from a thread. Textual's own blocks the loop once 30 writes are waiting."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._queue: SimpleQueue[bytes] = SimpleQueue()
        self._queued = self._written = 0
        threading.Thread(target=self._write_for_ever, name="gloaming-output", daemon=True).start()

    @property
    def unsent(self) -> int:
        return self._queued - self._written

    def send(self, data: bytes) -> None:
        self._queued += len(data)
        self._queue.put(data)

    def _write_for_ever(self) -> None:
        while True:
            data = rest = self._queue.get()
            with suppress(OSError):
                while rest:
                    # Another program may have left the terminal non-blocking.
                    select.select([], [self._descriptor], [])
                    rest = rest[os.write(self._descriptor, rest) :]
            self._written += len(data)

    def drain(self) -> None:
        """For when the process is about to stop, and nobody is left to hold up."""
        deadline = time.monotonic() + limits.GOODBYE_SECONDS
        while self.unsent and time.monotonic() < deadline:
            time.sleep(0.005)


def local_driver(wire: LocalWire) -> type[Driver]:
    return cast("type[Driver]", lambda app, **_: LocalDriver(app, wire))


class LocalDriver(LinuxDriver):
    def __init__(self, app: GloamingApp, wire: LocalWire) -> None:
        super().__init__(app)
        self._wire = wire
        self._outlet = Outlet(wire, app.repaint)

    @property
    def can_suspend(self) -> bool:
        """It would stop the whole table."""
        return False

    def write(self, data: str) -> None:
        self._outlet.write(data)

    def suspend_application_mode(self) -> None:
        """Only a signal from outside gets here."""
        self.stop_application_mode()
        self._wire.drain()

    def close(self) -> None:
        self._outlet.close()
        super().close()
