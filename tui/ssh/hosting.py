"""Where a table is served, in words for the Storyteller and for those who are invited."""

from __future__ import annotations

from typing import NamedTuple, Protocol

from gloaming.engine.model.documents import CHRONICLE
from gloaming.engine.model.seat import Seat
from gloaming.engine.systems.kit.play import Play
from gloaming.tui.ssh.seats import Ticket, part_words


class Door(NamedTuple):
    """The host listens on `listen`. Players reach it at `address`, and know it by its key's `fingerprint`."""

    listen: str
    address: str
    port: int
    fingerprint: str

    @property
    def place(self) -> str:
        return f"[{self.listen}]:{self.port}" if ":" in self.listen else f"{self.listen}:{self.port}"

    @property
    def is_loopback(self) -> bool:
        return is_loopback(self.listen)

    @property
    def status(self) -> str:
        reach = "this machine only" if self.is_loopback else f"players join at {self.address}"
        return f"Hosting on {self.place} · {reach}"

    @property
    def meaning(self) -> str:
        if self.is_loopback:
            return "Only this machine can connect. For others, host with --listen 0.0.0.0"
        return f"Anyone who can reach {self.address} can try to log in. Only those with a seat get in"


class Hosting(Protocol):
    """What the table's commands need of a running server."""

    @property
    def door(self) -> Door: ...

    def connected(self) -> list[tuple[Seat, str]]:
        """Each open terminal's seat, and the address that it comes from."""

    def disconnect(self, seat: str) -> None: ...


def is_loopback(address: str) -> bool:
    return address in ("localhost", "::1") or address.startswith("127.")


def invitation(play: Play, ticket: Ticket, passphrase: str, door: Door, *, hosted: bool) -> str:
    """What to send to the player, and then what the Storyteller should know."""
    title = play.get(CHRONICLE, "title", default="the table")
    lines = [
        f"Send this to {ticket.name}, who joins {title} {part_words(play, ticket.name, ticket.role)}:",
        f"  ssh -C -p {door.port} {ticket.login}@{door.address}",
        *([f"  Passphrase: {passphrase}  (type it when ssh asks for a password)"] if passphrase else []),
        f"  Host key: {door.fingerprint}",
    ]
    if passphrase:
        lines.append("The passphrase is shown only now. Inviting the seat again replaces it.")
    if not hosted:
        lines.append("The line works once the table is open with: gloaming host DIR")
    if is_loopback(door.address):
        lines.append("That address works only on this machine. For others, host with --listen 0.0.0.0")
    return "\n".join(lines)
