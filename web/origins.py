"""The names that the page may be asked for by, and the pages that may open a socket."""

from __future__ import annotations

import re
import socket
from urllib.parse import urlsplit

from gloaming.engine.hosting.addresses import HostAddress, is_loopback

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::[0-9]{1,5})?")
_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")


class Origins:
    """Knows the host names and the origins that are this table's own.

    Any other name might be a stranger's, pointed at this machine so that their page can read ours.
    """

    def __init__(self, address: HostAddress) -> None:
        public, machine = urlsplit(address.public_url), socket.gethostname().lower()
        self.prefix = public.path
        self._public = f"{public.scheme}://{public.netloc}" if address.public_url else ""
        self._names = {address.address.lower(), public.hostname, machine, f"{machine.partition('.')[0]}.local"}

    def is_own_host(self, host: str, reached_at: str) -> bool:
        """`reached_at` is the address that the request came to. The port is free, since a tunnel may change it."""
        if (found := _HOST.fullmatch(host.lower())) is None:
            return False
        name, own = (found[1] or found[2]).removesuffix("."), reached_at.removeprefix("::ffff:")
        return name in self._names or name == own or (is_loopback(own) and name in _LOOPBACK_NAMES)

    def pages(self, host: str) -> list[str]:
        """The origins that our own page has, when it is asked for by that name."""
        plain = f"http://{host.lower()}".removesuffix(":80")
        is_downgrade = self._public.startswith("https:") and urlsplit(plain).hostname == urlsplit(self._public).hostname
        return list(dict.fromkeys(filter(None, [self._public, "" if is_downgrade else plain])))
