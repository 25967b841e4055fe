"""The Textual driver of a remote terminal."""

from __future__ import annotations

import asyncio
from typing import Any, BinaryIO, TextIO, cast

from textual.driver import Driver
from textual.message import Message

from gloaming.tui.seat_app import SeatApp
from gloaming.tui.ssh.frame_writer import FrameWriter, Wire
from gloaming.tui.ssh.keyboard import Keyboard

# The other screen, no cursor, no wrapping, pastes marked, and the mouse's clicks and drags. Reports of every mouse
# movement are left off, and so is the kitty keyboard, which would cripple the shell after a dropped connection.
ENTER = b"\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h\x1b[?1000h\x1b[?1002h\x1b[?1006h"
LEAVE = b"\x1b[?1006l\x1b[?1002l\x1b[?1000l\x1b[?2004l\x1b[?7h\x1b[0m\x1b[?1049l\x1b[?25h"


def remote_driver(wire: Wire, keyboard: Keyboard) -> type[Driver]:
    """What an app takes as its `driver_class`."""
    return cast("type[Driver]", lambda app, **_: RemoteDriver(app, wire, keyboard))


class RemoteDriver(Driver):
    """Joins an app to a remote terminal's keyboard and wire.

    The session sets the terminal's modes, so that they are put back however the app ends.
    """

    def __init__(self, app: SeatApp, wire: Wire, keyboard: Keyboard) -> None:
        super().__init__(app, size=keyboard.size)
        self._seat_app = app
        self._keyboard = keyboard
        self._frame_writer = FrameWriter(wire, app.repaint)
        self._key_reader: asyncio.Task[None] | None = None

    def write(self, data: str) -> None:
        self._frame_writer.write(data)

    def send_message(self, message: Message) -> None:
        self._seat_app.post_message(message)

    async def _type(self) -> None:
        async for event in self._keyboard.events():
            self.process_message(event)

    def start_application_mode(self) -> None:
        self._keyboard.resize(*self._keyboard.size)
        self._key_reader = asyncio.create_task(self._type())

    def disable_input(self) -> None:
        if self._key_reader:
            self._key_reader.cancel()

    def stop_application_mode(self) -> None:
        self.disable_input()

    def close(self) -> None:
        self._frame_writer.close()

    def open_url(self, url: str, new_tab: bool = True) -> None:
        """Textual would start a browser on the host."""
        self._seat_app.notify(f"Open this in your browser: {url}", markup=False)

    def deliver_binary(self, binary: BinaryIO | TextIO, **_: Any) -> None:
        """Textual would write a file on the host."""
        binary.close()
        self._seat_app.notify("Files cannot be saved from a remote seat.", severity="warning")
