"""The address to give to players, and the note by which `gloaming invite` finds a running host's."""

from __future__ import annotations

import fcntl
import ipaddress
import re
import socket
import sys
import tomllib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import tomli_w

from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import clean
from gloaming.tui.ssh import limits
from gloaming.tui.ssh.hosting import Door
from gloaming.tui.ssh.keys import host_key

NOTE = ".host"
_EVERY_ADDRESS = ("0.0.0.0", "::")
_SIOCGIFADDR = 0x8915 if sys.platform == "linux" else 0xC0206921
_VIRTUAL = ("docker", "br-", "virbr", "veth", "bridge", "vmnet", "tun", "utun")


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


def _interface_addresses() -> Iterator[str]:
    """Asked of the kernel: nothing is sent, and no name is looked up."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        for _, name in sorted(socket.if_nameindex(), key=lambda interface: interface[1].startswith(_VIRTUAL)):
            with suppress(OSError):
                yield socket.inet_ntoa(fcntl.ioctl(probe, _SIOCGIFADDR, name.encode().ljust(256, b"\0"))[20:24])


def address_for(listen: str) -> str:
    """Where players find a host that listens there."""
    if listen not in _EVERY_ADDRESS:
        return listen
    outward = (address for address in _interface_addresses() if not address.startswith(("127.", "169.254.")))
    return next(outward, socket.gethostname())


def usual_door() -> Door:
    """Where `gloaming host` will listen if it is told nothing."""
    return Door(limits.LOOPBACK, limits.LOOPBACK, limits.PORT, host_key().get_fingerprint())


@contextmanager
def announced(folder: Path, door: Door) -> Iterator[None]:
    """The note counts only while it is locked, so one that a crash leaves behind misleads nobody."""
    file = folder / NOTE
    with ExitStack() as held:
        with suppress(OSError):
            file.unlink(missing_ok=True)
            note = held.enter_context(file.open("xb", buffering=0))
            note.write(tomli_w.dumps(door._asdict()).encode())
            fcntl.flock(note, fcntl.LOCK_EX)
        try:
            yield
        finally:
            with suppress(OSError):
                file.unlink()


def running_door(folder: Path) -> Door | None:
    with suppress(OSError, ValueError, TypeError), (folder / NOTE).open("rb") as note:
        try:
            fcntl.flock(note, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            return Door(**tomllib.load(note))
    return None
