"""The SSH server: who is connected, and the table's word on whether they may stay."""

from __future__ import annotations

import asyncio
import contextvars
import errno
import os
import socket
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from typing import Any, Self

from gloaming.engine.model.documents import SEATS
from gloaming.engine.model.entry import Entry
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.seat import Seat
from gloaming.engine.model.text import clean
from gloaming.engine.table.opening import OpenTable
from gloaming.tui.room import Room
from gloaming.tui.ssh import limits
from gloaming.tui.ssh.addresses import address_for, announced
from gloaming.tui.ssh.apps import Apps
from gloaming.tui.ssh.environment import journal
from gloaming.tui.ssh.hosting import Door
from gloaming.tui.ssh.keys import host_key
from gloaming.tui.ssh.library import asyncssh
from gloaming.tui.ssh.login import Login
from gloaming.tui.ssh.pace import CommandPace, Failures

_RECEIVE_WINDOW = 64 * 1024
# OpenSSH would choose ChaCha20, for which asyncssh sets up three ciphers a packet: a tenth of a roll's time.
_CIPHERS = ["aes128-gcm@openssh.com", "aes256-gcm@openssh.com", "aes128-ctr", "aes256-ctr"]
_NOTICES_KEPT = 20
_WHY_NOT = {
    errno.EADDRINUSE: "another program has that port. Choose one with --port",
    errno.EADDRNOTAVAIL: "that is not an address of this machine",
    errno.EACCES: "ports below 1024 need special rights. Choose another with --port",
}


class Server:
    """Serves the room inside `async with`. Port 0 takes any free one."""

    door: Door

    def __init__(self, room: Room, listen: str = limits.LOOPBACK, port: int = limits.PORT) -> None:
        self.room = room
        self.table = room.table
        self.logins: list[Login] = []
        self.failures = Failures()
        self.pace = CommandPace()
        self.apps = Apps(self.tell)
        # One thread, so that guessing can take one core and 16 MB, and no more.
        self.hasher = ThreadPoolExecutor(1, "gloaming-hash")
        self._wanted = listen, port
        self._tasks: set[asyncio.Task[None]] = set()
        self._undo = ExitStack()

    async def __aenter__(self) -> Self:
        key, (listen, port) = host_key(), self._wanted
        acceptor = await self._listen(key, listen, port)
        self._stop_accepting = acceptor.close
        self.door = Door(listen, address_for(listen), acceptor.get_port(), key.get_fingerprint())
        self._undo.callback(self.table.listen(self._on_entry))
        if isinstance(self.table, OpenTable):
            self._undo.enter_context(announced(self.table.path, self.door))
        self.table.gate = self._admit_line
        self.room.host, self.room.status = self, self.door.status
        self.room.start()
        return self

    async def _listen(self, key: asyncssh.SSHKey, listen: str, port: int) -> asyncssh.SSHAcceptor:
        try:
            return await asyncssh.listen(
                sock=await _bound(listen, port),
                server_factory=lambda: Login(self),
                server_host_keys=[key],
                server_version="Gloaming",
                encryption_algs=_CIPHERS,
                compression_algs=["zlib@openssh.com", "none"],
                kbdint_auth=False,
                host_based_auth=False,
                gss_host=None,
                agent_forwarding=False,
                x11_forwarding=False,
                encoding=None,
                line_editor=False,
                window=_RECEIVE_WINDOW,
                login_timeout=0,
                keepalive_interval=limits.KEEPALIVE_SECONDS,
                keepalive_count_max=limits.KEEPALIVES_MISSED,
            )
        except (OSError, UnicodeError) as error:
            number = getattr(error, "errno", None) or 0
            reason = _WHY_NOT.get(number) or (os.strerror(number).lower() if number > 0 else "no such address is known")
            raise Refusal(f"Cannot listen on {clean(listen)} port {port}: {reason}.") from error

    async def __aexit__(self, *error: object) -> None:
        await self.close()

    async def close(self) -> None:
        """Put back every terminal, and wait a moment for that to arrive."""
        self._stop_accepting()
        for login in list(self.logins):
            login.dismiss("The Storyteller has closed the table.", status=0)
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=2 * limits.GOODBYE_SECONDS)
        self.hasher.shutdown(wait=False, cancel_futures=True)
        self.room.host = None
        self._undo.close()

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        """In an empty context, or it would run as the app of whichever seat set it off."""
        task = asyncio.create_task(work, context=contextvars.Context())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def tell(self, news: str) -> None:
        journal.info("%s", news)
        # With no Storyteller there to read them, comings and goings would pile up.
        if any(seat.is_storyteller for seat in self.room.seats) and len(self.room.notices) < _NOTICES_KEPT:
            self.room.notices.append(news)
            self.room.wake()

    def take_in_edits(self) -> None:
        """So that a seat which `gloaming invite` made a moment ago can join."""
        if isinstance(self.table, OpenTable):
            try:
                self.table.poll()
            except Refusal as refusal:
                journal.info("%s", refusal)

    def _seated(self, seat: str | None = None) -> list[Login]:
        return [
            login
            for login in self.logins
            if login.ticket and seat in (None, login.ticket.name) and not (login.session and login.session.is_over)
        ]

    def objection_to(self, address: str) -> str:
        """Why a new connection may not even try to log in. Strangers never use up the room kept for seats."""
        waiting = [login.address for login in self.logins if login.ticket is None]
        if len(waiting) >= limits.LOGINS_AT_ONCE or waiting.count(address) >= limits.LOGINS_AT_ONCE_PER_ADDRESS:
            return "Too many people are logging in at once. Try again in a moment."
        return ""

    def make_room_for(self, login: Login) -> None:
        """A seat's oldest connection gives way, so one that was dropped never keeps its player out."""
        assert login.ticket is not None
        others = [other for other in self._seated(login.ticket.name) if other is not login]
        if len(others) >= limits.CONNECTIONS_PER_SEAT:
            others[0].dismiss(f"This seat has joined elsewhere. It may have {limits.CONNECTIONS_PER_SEAT} terminals.")
        elif len(self._seated()) > limits.CONNECTIONS:
            full = f"The table is full: it takes {limits.CONNECTIONS} connections."
            login.hang_up(full, asyncssh.DISC_TOO_MANY_CONNECTIONS)

    def connected(self) -> list[tuple[Seat, str]]:
        return [(login.ticket.seat, login.address) for login in self._seated() if login.ticket]

    def disconnect(self, seat: str) -> None:
        for login in self._seated(seat):
            login.dismiss("The Storyteller has disconnected you.")

    def _on_entry(self, entry: Entry) -> None:
        if any(change.doc == SEATS for change in entry.changes):
            for login in list(self.logins):
                login.review()

    def _admit_line(self, seat: Seat) -> None:
        """An app that has lost its seat may still have keys waiting."""
        if seat.remote:
            if not any(login.session and login.session.seat is seat for login in self.logins):
                raise Refusal("This seat is no longer at the table.")
            self.pace.spend(seat.name)


async def _bound(listen: str, port: int) -> socket.socket:
    """One socket, so that a name with two addresses still has one port. `::` takes IPv4 as well."""
    found = await asyncio.get_running_loop().getaddrinfo(listen, port, type=socket.SOCK_STREAM)
    family, *_, address = min(found, key=lambda choice: choice[0] != socket.AF_INET)
    return socket.create_server(address, family=family, dualstack_ipv6=listen == "::" and socket.has_dualstack_ipv6())
