"""The seats as one seat may know them: who plays what, who is here, and for a Storyteller, how each gets in."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from gloaming.engine.hosting.seats import SeatRecord, all_seats, part_words, tickets
from gloaming.engine.model.seat import STORYTELLER, Role, Seat
from gloaming.engine.model.text import listed
from gloaming.engine.systems.framework.play import Play


class Connected(Protocol):
    """A guest of the host: its seat, and in words where it is connected from."""

    @property
    def seat(self) -> Seat: ...

    @property
    def source(self) -> str: ...


class SeatRow(NamedTuple):
    """One line of the list of seats.

    `part` is what the seat is for, such as `playing Mara Voss`. The fields after `connected` are a Storyteller's.
    `ways` are its ways in, and `sources` say where it is connected from.
    """

    name: str
    role: Role
    part: str
    connected: bool
    invited: bool = False
    login: str = ""
    ways: tuple[str, ...] = ()
    sources: tuple[str, ...] = ()

    @property
    def standing(self) -> str:
        if not self.invited:
            return "" if self.name == STORYTELLER.name else "not invited"
        presence = f"connected from {listed(self.sources)}" if self.sources else "away"
        return f"{listed(self.ways, 'or') or 'no way in'} · {presence}"


def _ways(ticket: SeatRecord) -> tuple[str, ...]:
    held = {"link": ticket.links, "passphrase": ticket.passphrase, "key": ticket.keys}
    return tuple(way for way, proof in held.items() if proof)


def seat_rows(play: Play, guests: Sequence[Connected]) -> list[SeatRow]:
    rows, invited, played = [], tickets(play.state), defaultdict(list)
    for who in play.party():
        played[who.player.casefold()].append(who)
    for ticket in all_seats(play):
        own = [guest for guest in guests if guest.seat.name == ticket.name]
        part = play.worded(part_words(played[ticket.name.casefold()], ticket.role))
        row = SeatRow(ticket.name, ticket.role, part, bool(own))
        if play.seat.is_storyteller:
            sources = tuple(dict.fromkeys(guest.source for guest in own))
            row = row._replace(invited=ticket in invited, login=ticket.login, ways=_ways(ticket), sources=sources)
        rows.append(row)
    return rows
