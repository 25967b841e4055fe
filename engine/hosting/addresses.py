"""Where a table is served: what is asked for, what comes of it, and the words for both."""

from __future__ import annotations

import ipaddress
import re
import socket
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib.util import find_spec
from typing import NamedTuple
from urllib.parse import urlsplit

from gloaming.engine.hosting import limits
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import clean

_EVERY_ADDRESS = (limits.EVERY_ADDRESS, "::")
_SIOCGIFADDR = 0x8915 if sys.platform == "linux" else 0xC0206921
_VIRTUAL = ("docker", "br-", "virbr", "veth", "bridge", "vmnet", "tun", "utun")
_USUAL_PORTS = {"http": 80, "https": 443}


class ListenPlan(NamedTuple):
    """How a table is asked to be served: the address and the ports to listen on.

    With no `web_port`, no second port opens. Port 0 takes any free one. One that `is_flexible` also takes a free port
    in place of a usual one that another program has.
    """

    listen: str = limits.LOOPBACK
    port: int = limits.PORT
    web_port: int | None = None
    public_url: str = ""
    is_flexible: bool = False


class HostAddress(NamedTuple):
    """Where a served table can be reached, and the words that tell people so.

    The host listens on `listen`. Players reach it at `address`, or at `public_url`. A `web_port` of 0 is shut.
    """

    listen: str = limits.LOOPBACK
    address: str = limits.LOOPBACK
    port: int = limits.PORT
    web_port: int = 0
    public_url: str = ""

    @property
    def place(self) -> str:
        return _with_port(self.listen, self.port)

    @property
    def web_place(self) -> str:
        return _with_port(self.listen, self.web_port)

    @property
    def page(self) -> str:
        return f"{self.public_url}/" if self.public_url else f"http://{_with_port(self.address, self.web_port)}/"

    def link(self, token: str) -> str:
        """The token is in the fragment, which reaches no server's log and no link preview."""
        return f"{self.page}#{token}"

    def ssh_line(self, login: str) -> str:
        return f"ssh -C -p {self.port} {login}@{self.address}"

    @property
    def status(self) -> str:
        if self.public_url:
            return f"Hosting on {self.place} · the page is at {self.page}"
        reach = "this machine only" if is_loopback(self.listen) else f"players join at {self.address}"
        return f"Hosting on {self.place} · {reach}"

    @property
    def meaning(self) -> str:
        if not is_loopback(self.listen):
            return f"Anyone who can reach {self.address} can try to log in. Only those with a seat get in"
        if self.public_url:
            return f"Anyone who can reach {self.page} can try to join. Only those with a seat get in"
        return f"Only this machine can connect. {FOR_OTHERS}"

    @property
    def warning(self) -> str:
        """Empty unless the page crosses a network in the clear."""
        is_remote = self.public_url or not is_loopback(self.listen)
        is_in_the_clear = self.web_port and is_remote and self.page.startswith("http:")
        return "The page is not encrypted, so use it only on a network that you trust" if is_in_the_clear else ""


FOR_OTHERS = "For others, use host network in the app, or --listen 0.0.0.0"


def _with_port(address: str, port: int) -> str:
    return f"[{address}]:{port}" if ":" in address else f"{address}:{port}"


def is_loopback(address: str) -> bool:
    return address in ("localhost", "::1") or address.startswith("127.")


def checked_address(address: str) -> str:
    """It goes into a line that players paste into a shell."""
    bare = address.removeprefix("[").removesuffix("]")
    with suppress(ValueError):
        return str(ipaddress.ip_address(bare.partition("%")[0]))
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9._-]{0,252}", bare):
        raise Refusal(f"“{clean(address)[:60]}” is not a host name or an IP address. A port goes after --port.")
    return bare


def checked_port(port: int, lowest: int = 1) -> int:
    if not lowest <= port <= 65535:
        raise Refusal(f"A port is from {lowest} to 65535, not {port}.")
    return port


def checked_url(url: str) -> str:
    """As a browser would write its origin, and then any path, with no slash at the end."""
    with suppress(ValueError, Refusal):
        parts = urlsplit(url)
        is_bare = not (parts.query or parts.fragment or "@" in parts.netloc) and re.fullmatch(r"[\w./~-]*", parts.path)
        if parts.scheme in _USUAL_PORTS and parts.hostname and is_bare and url.isascii():
            usual = _USUAL_PORTS[parts.scheme]
            place = _with_port(checked_address(parts.hostname), parts.port or usual).removesuffix(f":{usual}")
            return f"{parts.scheme}://{place}{parts.path.rstrip('/')}"
    raise Refusal(f"“{clean(url)[:60]}” is not a public URL, which looks like: https://table.example.org")


def _interface_addresses() -> Iterator[str]:
    """Asked of the system, so nothing is sent. Windows has no `fcntl`, but lists them under the machine's name."""
    if sys.platform != "win32" and find_spec("fcntl"):
        import fcntl

        with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            for _, name in sorted(socket.if_nameindex(), key=lambda interface: interface[1].startswith(_VIRTUAL)):
                with suppress(OSError):
                    yield socket.inet_ntoa(fcntl.ioctl(probe, _SIOCGIFADDR, name.encode().ljust(256, b"\0"))[20:24])
    else:
        with suppress(OSError, UnicodeError):
            yield from socket.gethostbyname_ex(socket.gethostname())[2]


def network_addresses() -> list[str]:
    """Those of this machine that another could reach, the likeliest first."""
    return [address for address in _interface_addresses() if not address.startswith(("127.", "169.254."))]


def address_for(listen: str) -> str:
    """Where players find a host that listens there."""
    return next(iter(network_addresses()), socket.gethostname()) if listen in _EVERY_ADDRESS else listen


def plan_for(reach: str, port: int | None, web_port: int | None, address: str) -> ListenPlan:
    """For the `host` command, which opens both servers. `address` is one of this machine's, or a public URL."""
    is_url = "://" in address
    if reach and address and not is_url:
        raise Refusal(f"Give either “{reach}” or an address to listen on.")
    if not (reach or address):
        raise Refusal("Say who can reach it: host network, or host here")
    listen = limits.EVERY_ADDRESS if reach == "network" else limits.LOOPBACK
    return ListenPlan(
        listen=checked_address(address) if address and not is_url else listen,
        port=limits.PORT if port is None else port,
        web_port=limits.WEB_PORT if web_port is None else web_port,
        public_url=checked_url(address) if is_url else "",
        # A proxy is set to one port.
        is_flexible=port is None and web_port is None and not is_url,
    )
