"""The web server: the page's files, and a socket for each open page."""

from __future__ import annotations

import asyncio
import logging
import socket
from functools import partial
from http import HTTPStatus
from typing import Any, cast

from websockets.asyncio.server import ServerConnection, serve
from websockets.http11 import Request, Response

from gloaming.engine.hosting import limits
from gloaming.engine.hosting.host import Host
from gloaming.web import files
from gloaming.web.origins import Origins
from gloaming.web.session import Session
from gloaming.web.state import ServerState

SOCKET_PATH = "/socket"

# The library would log a traceback for every stray request. Our own faults are caught before they reach it.
_quiet = logging.getLogger("gloaming.web.library")
_quiet.setLevel(logging.CRITICAL)


class _LimitedConnection(ServerConnection):
    """A connection that is dropped at once if there are too many.

    Callers are counted from their first moment, so that those who never ask for anything cannot pile up.
    """

    def __init__(self, callers: dict[ServerConnection, str], *args: Any, **settings: Any) -> None:
        super().__init__(*args, **settings)
        self._callers = callers

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        address, others = str((self.remote_address or [""])[0]), list(self._callers.values())
        if len(others) >= limits.WEB_SOCKETS or others.count(address) >= limits.WEB_SOCKETS_PER_ADDRESS:
            self.transport.abort()
        else:
            self._callers[self] = address

    def connection_lost(self, exc: Exception | None) -> None:
        self._callers.pop(self, None)
        super().connection_lost(exc)


class WebServer:
    """Serves the page's files on a socket that is listening, and gives each WebSocket a `Session`."""

    def __init__(self, host: Host, listening: socket.socket) -> None:
        self.shared = ServerState(host)
        self._socket = listening
        self._origins = Origins(host.address)
        self._files = files.read_files(files.FOLDER)
        self._callers: dict[ServerConnection, str] = {}

    async def serve(self, until: asyncio.Event) -> None:
        server = await serve(
            self._seat,
            sock=self._socket,
            process_request=self._answer,
            create_connection=cast("type[ServerConnection]", partial(_LimitedConnection, self._callers)),
            server_header=None,
            logger=_quiet,
            max_size=limits.MESSAGE_BYTES,
            write_limit=limits.UNSENT_BYTES,
            open_timeout=limits.HELLO_SECONDS,
            close_timeout=limits.GOODBYE_SECONDS,
            ping_interval=limits.KEEPALIVE_SECONDS,
            ping_timeout=limits.KEEPALIVE_SECONDS * limits.KEEPALIVES_MISSED,
        )
        try:
            await until.wait()
        finally:
            # Guests are saying their own goodbyes.
            server.close(close_connections=False)
            for caller in self._callers.keys() - self.shared.seated:
                caller.transport.abort()
        await server.wait_closed()

    def _answer(self, caller: ServerConnection, request: Request) -> Response | None:
        """None lets a socket open."""
        hosts = request.headers.get_all("Host")
        if len(hosts) != 1 or not self._origins.is_own_host(hosts[0], str(caller.local_address[0])):
            text = "This table is not served under that name. Its host can allow one with --public-url."
            return files.refusal(HTTPStatus.FORBIDDEN, text)
        own = self._origins.pages(hosts[0])
        # Every browser sends an origin with a socket. What sends none has no visitor's access to borrow.
        if any(origin.lower() not in own for origin in request.headers.get_all("Origin")):
            return files.refusal(HTTPStatus.FORBIDDEN, "Only the table's own page may ask this.")
        if request.method != "GET":
            return files.refusal(HTTPStatus.METHOD_NOT_ALLOWED, "Only GET is served here.")
        # A proxy may or may not take off the public URL's path.
        path, prefix = request.path.partition("?")[0], self._origins.prefix
        path = path.removeprefix(prefix) if path.startswith(f"{prefix}/") else path
        if path == SOCKET_PATH:
            return None
        if path not in self._files:
            return files.refusal(HTTPStatus.NOT_FOUND, "There is no such page.")
        return files.file_response(self._files[path], request, own)

    async def _seat(self, caller: ServerConnection) -> None:
        await Session(self.shared, caller, self._callers.get(caller, "")).run()
