"""Opening the ports. It is done at once, so that whoever asked hears of a failure, and callers queue until served."""

from __future__ import annotations

import errno
import os
import socket
from contextlib import ExitStack, suppress

from gloaming.engine.hosting.addresses import HostAddress, ListenPlan, address_for
from gloaming.engine.hosting.host import Host, SeatServer
from gloaming.engine.hosting.readiness import import_all
from gloaming.engine.hosting.room import BaseRoom
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import clean
from gloaming.tui.ssh.server import Server

_WHY_NOT = {
    errno.EADDRINUSE: "another program has that port. Choose another",
    errno.EADDRNOTAVAIL: "that is not an address of this machine",
    errno.EACCES: "ports below 1024 need special rights. Choose another",
}
# Phones keep their seat by the page's port, so the same few are tried each time before any free one.
_NEIGHBOURS = 10


def _bound(listen: str, port: int) -> socket.socket:
    """One socket, so that a name with two addresses still has one port. `::` takes IPv4 as well."""
    try:
        found = socket.getaddrinfo(listen, port, type=socket.SOCK_STREAM)
        family, *_, address = min(found, key=lambda choice: choice[0] != socket.AF_INET)
        is_dual = listen == "::" and socket.has_dualstack_ipv6()
        return socket.create_server(address, family=family, dualstack_ipv6=is_dual)
    except (OSError, UnicodeError) as error:
        number = getattr(error, "errno", None) or 0
        reason = _WHY_NOT.get(number) or (os.strerror(number).lower() if number > 0 else "no such address is known")
        raise Refusal(f"Cannot listen on {clean(listen)} port {port}: {reason}.") from error


def _listening(plan: ListenPlan, port: int) -> socket.socket:
    if not plan.is_flexible:
        return _bound(plan.listen, port)
    for neighbour in range(port, port + _NEIGHBOURS):
        with suppress(Refusal):
            return _bound(plan.listen, neighbour)
    return _bound(plan.listen, 0)


def open_servers(room: BaseRoom, plan: ListenPlan) -> Host:
    with ExitStack() as if_refused:
        ssh = if_refused.enter_context(_listening(plan, plan.port))
        web = None if plan.web_port is None else if_refused.enter_context(_listening(plan, plan.web_port))
        ports = ssh.getsockname()[1], web.getsockname()[1] if web else 0
        host = Host(room, HostAddress(plan.listen, address_for(plan.listen), *ports, plan.public_url))
        servers: list[SeatServer] = [Server(host, ssh)]
        if web:
            from gloaming.web.server import WebServer

            servers.append(WebServer(host, web))
        host.open(servers)
        if_refused.pop_all()
    for package in "screens", "widgets":
        import_all(f"gloaming.tui.{package}")
    return host
