"""A table that is being served: who gets in through either server, and the table's word on whether they may stay."""

from __future__ import annotations

import asyncio
import contextvars
from collections.abc import Coroutine, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, Literal, NamedTuple, Protocol

from gloaming.engine.hosting import limits
from gloaming.engine.hosting.address_file import announced
from gloaming.engine.hosting.addresses import HostAddress
from gloaming.engine.hosting.connection import Connection, SharedRoom
from gloaming.engine.hosting.faults import log_fault
from gloaming.engine.hosting.invitations import NOT_FOR_STORYTELLERS
from gloaming.engine.hosting.journal import journal, logging_to_file
from gloaming.engine.hosting.pace import Pace
from gloaming.engine.hosting.seats import SeatRecord, all_seats, save_ticket, ticket_for, tickets
from gloaming.engine.hosting.tokens import OneTimeCodes, new_token, token_hash
from gloaming.engine.model.documents import SEATS
from gloaming.engine.model.entry import Entry
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.seat import STORYTELLER, Seat
from gloaming.engine.table.opening import OpenTable

Way = Literal["ssh", "web"]
Reason = Literal["revoked", "disconnected", "replaced", "closed", "full", "busy"]

_NOTICES_KEPT = 20
_REVOKED = "The Storyteller has taken this seat away, or changed how it joins."


class Dismissal(NamedTuple):
    """Why a guest must leave: a `reason` for its server, and a `text` for the person."""

    reason: Reason
    text: str


class TurnedAway(Refusal):
    """Raised when someone may not join. Its `dismissal` says why."""

    def __init__(self, reason: Reason, text: str) -> None:
        super().__init__(text)
        self.dismissal = Dismissal(reason, text)


class Visitor(Protocol):
    """What a server does when the table has news of a guest's standing. Neither may wait for anything."""

    def dismissed(self, dismissal: Dismissal) -> None: ...

    def reseated(self) -> None:
        """The seat's role has changed, and the guest has a new `connection`."""


class SeatServer(Protocol):
    """One transport's server."""

    async def serve(self, until: asyncio.Event) -> None:
        """It ends soon after the event is set, and its guests have been dismissed by then."""


class Guest:
    """One admitted terminal or page. It stays while its `proof` is among its seat's."""

    def __init__(self, connection: Connection, proof: str, way: Way, address: str, visitor: Visitor) -> None:
        self.connection = connection
        self.proof = proof
        self.way = way
        self.address = address
        self.visitor = visitor

    @property
    def seat(self) -> Seat:
        return self.connection.seat

    @property
    def source(self) -> str:
        return f"a browser at {self.address}" if self.way == "web" else self.address


class Host:
    """Admits guests from either server, holds them to the limits, and dismisses those whose proof is gone."""

    def __init__(self, room: SharedRoom, address: HostAddress) -> None:
        self.address = address
        self.guests: list[Guest] = []
        self.servers: list[SeatServer] = []
        self.pace = Pace("lines", limits.COMMANDS_PER_SECOND, limits.COMMAND_BURST)
        self._room = room
        self._table = room.table
        self._codes = OneTimeCodes()
        self._waiting: list[str] = []
        self._tasks: set[asyncio.Task[None]] = set()
        self._closing = asyncio.Event()
        self._on_close = ExitStack()

    # Opening and closing.

    def open(self, servers: list[SeatServer]) -> None:
        self.servers = servers
        self._on_close.callback(self._table.listen(self._on_entry))
        if isinstance(self._table, OpenTable):
            self._on_close.enter_context(announced(self._table.path, self.address))
        self.spawn(self._serve())

    async def _serve(self) -> None:
        with logging_to_file():
            await asyncio.gather(*(server.serve(self._closing) for server in self.servers))

    def close(self) -> None:
        """It waits for nothing: see `wait_closed`."""
        self._closing.set()
        self._on_close.close()
        for guest in list(self.guests):
            self.dismiss(guest, Dismissal("closed", "The Storyteller has closed the table."))

    async def wait_closed(self) -> None:
        """Give the goodbyes a moment to arrive."""
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=2 * limits.GOODBYE_SECONDS)

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        """In an empty context, or it would run as the app of whichever seat set it off."""
        task = asyncio.create_task(work, context=contextvars.Context())
        self._tasks.add(task)
        task.add_done_callback(self._forget)

    def _forget(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            self.tell(log_fault(error, "hosting"))

    def tell(self, news: str) -> None:
        """To the journal and the Storyteller."""
        journal.info("%s", news)
        # With no Storyteller there to read them, comings and goings would pile up.
        if any(seat.is_storyteller for seat in self._room.seats) and len(self._room.notices) < _NOTICES_KEPT:
            self._room.notices.append(news)
            self._room.wake()

    # Getting in.

    @contextmanager
    def logging_in(self, address: str) -> Iterator[None]:
        """Holds a place in the queue of those who have yet to prove a seat. They never use up the seats' room."""
        is_crowded = self._waiting.count(address) >= limits.LOGINS_AT_ONCE_PER_ADDRESS
        if is_crowded or len(self._waiting) >= limits.LOGINS_AT_ONCE:
            raise TurnedAway("busy", "Too many people are logging in at once. Try again in a moment.")
        self._waiting.append(address)
        try:
            yield
        finally:
            self._waiting.remove(address)

    def take_in_edits(self) -> None:
        """So that a seat which `gloaming invite` made a moment ago can join."""
        if isinstance(self._table, OpenTable) and not self._closing.is_set():
            try:
                self._table.poll()
            except Refusal as refusal:
                journal.info("%s", refusal)

    def ticket(self, name: str) -> SeatRecord | None:
        return ticket_for(self._table.state, name)

    def holder_of(self, token: str) -> SeatRecord | None:
        """The seat that a link or a one-time code opens."""
        proof = token_hash(token)
        linked = (self.ticket(ticket.name) for ticket in tickets(self._table.state) if proof in ticket.links)
        return next(linked, None) or self._holder_of_code(token)

    def _holder_of_code(self, code: str) -> SeatRecord | None:
        self._drop_old_codes()
        return self._codes.seat_of(code)

    def _drop_old_codes(self) -> None:
        self._codes.keep_only(all_seats(self._table.draft(STORYTELLER)))

    def one_time_link(self, ticket: SeatRecord) -> str:
        """The same one until it is used, or the seat is changed."""
        self._drop_old_codes()
        return self.address.link(self._codes.for_seat(ticket))

    def admit_by_token(self, token: str, address: str, visitor: Visitor) -> tuple[Guest, str]:
        """The guest, and the token to come back with. A one-time code is exchanged for a link of the guest's own."""
        if (ticket := self.holder_of(token)) is None:
            raise TurnedAway("revoked", _REVOKED)
        if token_hash(token) not in ticket.links:
            self._check_room_for(ticket.name)
            token, play = new_token(), self._table.draft(STORYTELLER)
            save_ticket(play, ticket._replace(links=(*ticket.links, token_hash(token))[-limits.LINKS_PER_SEAT :]))
            self._table.record(play.changes, [f"{ticket.name} has joined by a QR code"])
        return self.admit(ticket.name, token_hash(token), "web", address, visitor), token

    def admit(self, name: str, proof: str, way: Way, address: str, visitor: Visitor) -> Guest:
        """A seat's oldest connection gives way, so one that was dropped never keeps its player out."""
        seat = self._seat_proved(name, proof, way)
        self._check_room_for(seat.name)
        if len(others := self._guests_of(seat.name)) >= limits.CONNECTIONS_PER_SEAT:
            elsewhere = f"This seat has joined elsewhere. It may have {limits.CONNECTIONS_PER_SEAT} connections."
            self.dismiss(others[0], Dismissal("replaced", elsewhere))
        guest = Guest(Connection(self._room, seat, self.pace), proof=proof, way=way, address=address, visitor=visitor)
        self.guests.append(guest)
        return guest

    def _check_room_for(self, name: str) -> None:
        if self._closing.is_set():
            raise TurnedAway("closed", "The Storyteller has closed the table.")
        if len(self.guests) >= limits.CONNECTIONS and len(self._guests_of(name)) < limits.CONNECTIONS_PER_SEAT:
            raise TurnedAway("full", f"The table is full: it takes {limits.CONNECTIONS} connections.")

    def _seat_proved(self, name: str, proof: str, way: Way) -> Seat:
        ticket = self.ticket(name)
        if ticket is None or proof not in ticket.proofs:
            raise TurnedAway("revoked", _REVOKED)
        if way == "web" and ticket.seat.is_storyteller:
            raise TurnedAway("revoked", NOT_FOR_STORYTELLERS)
        return ticket.seat

    # Leaving.

    def _guests_of(self, name: str) -> list[Guest]:
        return [guest for guest in self.guests if guest.seat.name == name]

    def release(self, guest: Guest) -> None:
        """For a server whose guest has gone."""
        if guest in self.guests:
            self.guests.remove(guest)
            guest.connection.close()

    def dismiss(self, guest: Guest, dismissal: Dismissal) -> None:
        self.release(guest)
        guest.visitor.dismissed(dismissal)

    def disconnect(self, name: str) -> None:
        for guest in self._guests_of(name):
            self.dismiss(guest, Dismissal("disconnected", "The Storyteller has disconnected you."))

    def _on_entry(self, entry: Entry) -> None:
        if any(change.doc == SEATS for change in entry.changes):
            self._drop_old_codes()
            for guest in list(self.guests):
                self._review(guest)

    def _review(self, guest: Guest) -> None:
        """Hold the guest to `seats.toml` as it now stands."""
        try:
            seat = self._seat_proved(guest.seat.name, guest.proof, guest.way)
        except TurnedAway as refusal:
            self.dismiss(guest, refusal.dismissal)
            return
        if seat != guest.seat:
            guest.connection.close()
            guest.connection = Connection(self._room, seat, self.pace)
            guest.visitor.reseated()
