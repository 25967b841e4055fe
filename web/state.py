"""What all the sockets of one web server share."""

from __future__ import annotations

import asyncio

from websockets.asyncio.server import ServerConnection

from gloaming.engine.hosting import limits
from gloaming.engine.hosting.host import Host
from gloaming.engine.hosting.pace import FailedLogins, Pace
from gloaming.web.keys import CharacterKeys
from gloaming.web.replays import PlayedRequests


class ServerState:
    """The keys, paces and locks that all of one server's pages have in common.

    A page holds `turn` while its view is built, so that other seats are heard between one and the next.
    Long `work` is done one slice at a time, however many pages ask for it.

    `greeted` is the seats that the Storyteller has been told of: a phone joins again whenever it wakes.
    """

    def __init__(self, host: Host) -> None:
        self.host = host
        self.keys = CharacterKeys()
        self.replays = PlayedRequests()
        self.failures = FailedLogins()
        self.joins = Pace("joins", limits.JOINS_PER_SECOND, limits.JOIN_BURST)
        self.requests = Pace("requests", limits.REQUESTS_PER_SECOND, limits.REQUEST_BURST)
        self.turn = asyncio.Lock()
        self.work = asyncio.Lock()
        self.seated: set[ServerConnection] = set()
        self.greeted: set[str] = set()
