"""The SSH server."""

from __future__ import annotations

import asyncio
import socket
from concurrent.futures import ThreadPoolExecutor

from gloaming.engine.hosting import limits
from gloaming.engine.hosting.host import Host
from gloaming.engine.hosting.pace import FailedLogins
from gloaming.tui.ssh.app_runner import AppRunner
from gloaming.tui.ssh.keys import host_key
from gloaming.tui.ssh.library import asyncssh
from gloaming.tui.ssh.login import Login

_RECEIVE_WINDOW = 64 * 1024
# OpenSSH would choose ChaCha20, for which asyncssh sets up three ciphers a packet: a tenth of a roll's time.
_CIPHERS = ["aes128-gcm@openssh.com", "aes256-gcm@openssh.com", "aes128-ctr", "aes256-ctr"]


class Server:
    """Takes SSH connections on a socket, and gives each a `Login`."""

    def __init__(self, host: Host, listening: socket.socket) -> None:
        self.host = host
        self.logins: list[Login] = []
        self.failures = FailedLogins()
        self.app_runner = AppRunner(host.tell)
        # One thread, so that guessing can take one core and 16 MB, and no more.
        self.hasher = ThreadPoolExecutor(1, "gloaming-hash")
        self._key = host_key()
        self._socket = listening

    async def serve(self, until: asyncio.Event) -> None:
        acceptor = await asyncssh.listen(
            sock=self._socket,
            server_factory=lambda: Login(self),
            server_host_keys=[self._key],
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
        try:
            await until.wait()
        finally:
            acceptor.close()
            for login in [login for login in self.logins if login.guest is None]:
                login.hang_up("The Storyteller has closed the table.")
            self.hasher.shutdown(wait=False, cancel_futures=True)
