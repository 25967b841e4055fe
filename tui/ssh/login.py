"""One connection, from its first byte until it proves a seat. All that is not allowed here, asyncssh refuses."""

from __future__ import annotations

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from typing import Literal, Protocol

from gloaming.engine.hosting import limits
from gloaming.engine.hosting.host import Dismissal, Guest, Host, TurnedAway
from gloaming.engine.hosting.journal import journal
from gloaming.engine.hosting.pace import FailedLogins
from gloaming.engine.hosting.passphrases import matches
from gloaming.engine.hosting.seats import bare_key
from gloaming.engine.model.text import clean
from gloaming.tui.ssh.app_runner import AppRunner
from gloaming.tui.ssh.keys import public_key
from gloaming.tui.ssh.library import asyncssh
from gloaming.tui.ssh.session import Session


class LoginServer(Protocol):
    """What the logins of one server share."""

    host: Host
    logins: list[Login]
    failures: FailedLogins
    app_runner: AppRunner
    hasher: ThreadPoolExecutor


class Login(asyncssh.SSHServer):
    """Checks one connection's key or passphrase, and then gives it a session.

    An unknown seat is treated just like a wrong passphrase, so nobody learns the seats' names by trying.
    """

    connection: asyncssh.SSHServerConnection

    def __init__(self, server: LoginServer) -> None:
        self.server = server
        self.address = ""
        self._host = server.host
        self._place_in_queue = ExitStack()
        self.guest: Guest | None = None
        self.session: Session | None = None
        # The seat's name and the key or hash of the latest try. It counts only once asyncssh has seen it proved.
        self._claim = ("", "")
        self._passphrases_tried = self._keys_tried = 0
        self._deadline: asyncio.Handle | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.connection = conn
        self.address = str((conn.get_extra_info("peername") or [""])[0])
        loop = asyncio.get_running_loop()
        try:
            self._place_in_queue.enter_context(self._host.logging_in(self.address))
        except TurnedAway as refusal:
            # The reason can follow only once asyncssh has sent its greeting.
            self._deadline = loop.call_soon(self.hang_up, str(refusal), asyncssh.DISC_TOO_MANY_CONNECTIONS)
        else:
            self.server.logins.append(self)
            too_slow = f"Joining may take at most {limits.LOGIN_SECONDS:g} seconds."
            self._deadline = loop.call_later(limits.LOGIN_SECONDS, self.hang_up, too_slow)

    def connection_lost(self, exc: Exception | None) -> None:
        self.stop_deadline()
        self._place_in_queue.close()
        self.leave()
        if self in self.server.logins:
            self.server.logins.remove(self)

    def stop_deadline(self) -> None:
        if self._deadline:
            self._deadline.cancel()

    def hang_up(self, reason: str, code: int = asyncssh.DISC_BY_APPLICATION) -> None:
        self.connection.disconnect(code, reason)

    def leave(self) -> None:
        if self.guest:
            self._host.release(self.guest)

    def dismissed(self, dismissal: Dismissal) -> None:
        """End the connection, with its terminal put back if it has one."""
        if self.session and self.session.is_started:
            self.session.end(dismissal.text, 0 if dismissal.reason == "closed" else 1)
        else:
            self.hang_up(dismissal.text)

    def reseated(self) -> None:
        if self.session:
            self.session.reseat()

    def begin_auth(self, username: str) -> bool:
        self._host.take_in_edits()
        return True

    def public_key_auth_supported(self) -> bool:
        return True

    def password_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        self._keys_tried += 1
        if self._keys_tried > limits.KEY_TRIES:
            self._give_up("Too many keys were tried. Choose one with: ssh -o IdentitiesOnly=yes -i FILE")
            return False
        ticket = self._host.ticket(username)
        for line in ticket.keys if ticket else ():
            if (known := public_key(line)) and known.public_data == key.public_data:
                self._claim = username, bare_key(line)
                return True
        return False

    async def validate_password(self, username: str, password: str) -> bool:
        failures = self.server.failures
        self._passphrases_tried += 1
        if self._passphrases_tried > limits.PASSPHRASE_TRIES:
            self._give_up(f"One connection may try {limits.PASSPHRASE_TRIES} passphrases.")
            return False
        if failures.locks_out(self.address, username):
            self._give_up(f"Too many wrong passphrases. Try again in {limits.FAILURE_MEMORY_SECONDS / 60:g} minutes.")
            return False
        # It counts as wrong until found right, so that hanging up early saves a guesser nothing.
        failures.add(self.address, username)
        ticket = self._host.ticket(username)
        stored = ticket.passphrase if ticket else ""
        if await asyncio.get_running_loop().run_in_executor(self.server.hasher, matches, password, stored):
            failures.forgive(self.address, username)
            self._claim = username, stored
            return True
        # A name that is no seat may be a passphrase typed in the wrong place.
        journal.info("A wrong passphrase for %s from %s", clean(ticket.name) if ticket else "no seat", self.address)
        await asyncio.sleep(failures.delay(self.address))
        return False

    def _give_up(self, reason: str) -> None:
        self.hang_up(reason, asyncssh.DISC_NO_MORE_AUTH_METHODS_AVAILABLE)

    def auth_completed(self) -> None:
        name, proof = self._claim
        is_own = name == self.connection.get_extra_info("username")
        self._place_in_queue.close()
        try:
            self.guest = self._host.admit(name, proof if is_own else "", "ssh", self.address, self)
        except TurnedAway as refusal:
            is_full = refusal.dismissal.reason == "full"
            self.hang_up(str(refusal), asyncssh.DISC_TOO_MANY_CONNECTIONS if is_full else asyncssh.DISC_BY_APPLICATION)

    def session_requested(self) -> Session | Literal[False]:
        if self.guest is None or self.session or not self.guest.connection.is_open:
            return False
        self.session = Session(self, self.guest, self._host, self.server.app_runner)
        return self.session
