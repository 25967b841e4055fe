"""One remote terminal, and the app that runs in it."""

from __future__ import annotations

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Any, Protocol

from textual.app import App

from gloaming.engine.hosting import limits
from gloaming.engine.hosting.connection import Connection
from gloaming.engine.hosting.host import Guest, Host
from gloaming.tui.config import load_config
from gloaming.tui.look import guess_colours
from gloaming.tui.seat_app import SeatApp
from gloaming.tui.ssh.app_runner import AppRunner
from gloaming.tui.ssh.driver import ENTER, LEAVE, remote_driver
from gloaming.tui.ssh.keyboard import Keyboard
from gloaming.tui.ssh.library import asyncssh, unsent_bytes

_CRASHED = "Something went wrong at your seat. The table plays on and nothing is lost: join again."
_PASSED_ON = ("COLORTERM", "NO_COLOR")


class ProvedLogin(Protocol):
    """What a session needs of the connection that it runs on."""

    connection: asyncssh.SSHServerConnection

    def stop_deadline(self) -> None: ...

    def leave(self) -> None: ...


class Session(asyncssh.SSHServerSession[bytes]):
    """Runs a guest's app in their terminal. Other seats reach it only by `end` and `reseat`."""

    _channel: asyncssh.SSHServerChannel[bytes]

    def __init__(self, login: ProvedLogin, guest: Guest, host: Host, app_runner: AppRunner) -> None:
        self.app: App[Any] | None = None
        self.is_started = False
        self._login = login
        self._guest = guest
        self._host = host
        self._app_runner = app_runner
        self._keyboard = Keyboard(self._warn)
        self._interrupted = asyncio.Event()
        self._has_screen = False
        self.is_over = False

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def pty_requested(
        self, term_type: str, term_size: tuple[int, int, int, int], term_modes: Mapping[int, int]
    ) -> bool:
        self._keyboard.resize(*term_size[:2])
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self._keyboard.resize(width, height)

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        """Taken only so that it can be refused in words."""
        return True

    def session_started(self) -> None:
        self.is_started = True
        self._login.stop_deadline()
        if self._channel.get_command() is not None:
            self.end("This is a game table, and runs no commands. Join with nothing after the address.", 1)
        elif self._channel.get_terminal_type() is None:
            self.end("The table needs a terminal. Join with: ssh -t", 1)
        else:
            self._has_screen = True
            self.send(ENTER)
            self._host.spawn(self._play())

    def data_received(self, data: bytes, datatype: int | None) -> None:
        if not self.is_over:
            self._keyboard.receive(data)

    def eof_received(self) -> bool:
        """Keys that were piped in have run out. The screen stays, as it would for a shell's running program."""
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        self.end("", 0)

    @property
    def unsent(self) -> int:
        return self._channel.get_write_buffer_size() + unsent_bytes(self._login.connection)

    def send(self, data: bytes) -> None:
        with suppress(BrokenPipeError):
            self._channel.write(data)

    def _warn(self, text: str) -> None:
        if self.app:
            self.app.notify(text, severity="warning", markup=False)

    def reseat(self) -> None:
        """The seat's role has changed. Its app is cut off already, and another takes its place."""
        self._interrupted.set()

    def end(self, reason: str, status: int) -> None:
        """Put the terminal back and say why. It waits for nothing, the app included."""
        if self.is_over:
            return
        self.is_over = True
        self._login.leave()
        self._interrupted.set()
        with suppress(BrokenPipeError):
            words = f"{reason}\r\n".encode() if reason else b""
            if self._has_screen:
                self._channel.write(LEAVE + words)
            else:
                self._channel.write_stderr(words)
        self._channel.exit(status)
        self._host.spawn(self._hang_up())

    async def _hang_up(self) -> None:
        connection = self._login.connection
        with suppress(TimeoutError):
            async with asyncio.timeout(limits.GOODBYE_SECONDS):
                await connection.wait_closed()
        connection.close()

    def _variables(self) -> dict[str, str]:
        """Only these are read of what the client sent, and they go no further."""
        sent = self._channel.get_environment_bytes()
        variables = {name: sent.get(name.encode(), b"").decode(errors="replace") for name in _PASSED_ON}
        return variables | {"TERM": self._channel.get_terminal_type() or "dumb"}

    async def _play(self) -> None:
        name = self._guest.seat.name
        self._host.tell(f"{name} joined from {self._guest.address}")
        while not self.is_over:
            self._interrupted.clear()
            make_app = partial(self._make_app, self._guest.connection)
            went_well = await self._app_runner.run(make_app, until=self._interrupted)
            self.app = None
            if not self._interrupted.is_set():
                self.end(*(("You have left the table.", 0) if went_well else (_CRASHED, 1)))
        self._host.tell(f"{name} left")

    def _make_app(self, connection: Connection) -> App[Any]:
        driver = remote_driver(_SeatWire(self, connection), self._keyboard)
        self.app = SeatApp(connection, load_config(), guess_colours(self._variables()), driver)
        if connection.seat.role == "player" and connection.view.actor() is None:
            self.app.notify("You have no character yet. Ask the Storyteller for one, or type: create NAME")
        return self.app


class _SeatWire:
    """One app's way to the terminal. It goes dead the moment that the app loses its seat."""

    def __init__(self, session: Session, connection: Connection) -> None:
        self._session = session
        self._connection = connection

    @property
    def unsent(self) -> int:
        return self._session.unsent

    def send(self, data: bytes) -> None:
        if self._connection.is_open:
            self._session.send(data)
