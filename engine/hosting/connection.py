"""One seat's line to the table. All that it hands out is plain data which that seat may see."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol

from gloaming.engine.hosting.reading import EntryViews, SeatLog
from gloaming.engine.hosting.seats import SeatRecord, all_seats, ticket_for
from gloaming.engine.hosting.snapshot import Snapshot
from gloaming.engine.model.errors import Problem, Refusal
from gloaming.engine.model.seat import Seat
from gloaming.engine.table.opening import OpenTable
from gloaming.engine.table.table import Result, Table

if TYPE_CHECKING:
    from gloaming.engine.hosting.addresses import HostAddress
    from gloaming.engine.hosting.garbage import GarbageWatch
    from gloaming.engine.hosting.pace import Pace
    from gloaming.engine.hosting.presence import Connected, SeatRow
    from gloaming.engine.model.pages import Writing
    from gloaming.engine.model.work import Work


class Place(NamedTuple):
    """Where a seat was when it left. It has read the whispers up to the entry `heard`."""

    screen: str = ""
    selected: str = ""
    heard: int | None = None


class RunningHost(Protocol):
    """What a connection may learn of the host that is serving its table."""

    address: HostAddress

    @property
    def guests(self) -> Sequence[Connected]: ...

    def one_time_link(self, ticket: SeatRecord) -> str: ...


class SharedRoom(Protocol):
    """What the connections to one table have in common. `BaseRoom` keeps it."""

    table: Table
    entries: EntryViews
    garbage: GarbageWatch | None
    has_past: bool
    listeners: dict[Connection, Callable[[], object]]
    notices: list[str]
    places: dict[str, Place]

    @property
    def host(self) -> RunningHost | None: ...

    @property
    def problems(self) -> list[Problem]: ...

    @property
    def seats(self) -> list[Seat]: ...

    def wake(self) -> None: ...

    def flush_soon(self) -> None: ...


class Connection:
    """One seat's way to play lines, read the table and hear of news. A front end needs nothing else.

    With a `pace`, its lines are limited.
    """

    def __init__(self, room: SharedRoom, seat: Seat, pace: Pace | None = None) -> None:
        self.seat = seat
        self.log = SeatLog(room.table, room.entries, seat)
        self.is_open = True
        self._room = room
        self._table = room.table
        self._pace = pace
        self._snapshot: Snapshot | None = None

    @property
    def view(self) -> Snapshot:
        """The same object until the table changes. An entry that changes nothing, such as a plain roll, keeps it."""
        if garbage := self._room.garbage:
            garbage.is_in_use = True
        view = self._table.view(self.seat)
        if self._snapshot is None or not self._snapshot.is_of(view):
            self._snapshot = Snapshot(view)
        return self._snapshot

    def run(self, line: str, selected: str = "", writing: Writing | None = None) -> Result:
        """Play a line, or raise `Refusal` and change nothing. A `write` line may bring a page from the editor."""
        self._admit_line()
        return self._table.run(self.seat, line, selected, writing)

    def begin(self, line: str, selected: str = "") -> Result:
        """As `run`, but what would keep other seats waiting is left as the result's `work`, to be done in slices."""
        self._admit_line()
        result = self._table.begin(self.seat, line, selected)
        return result._replace(work=self._while_seated(result.work)) if result.work else result

    def _while_seated(self, work: Work[Result]) -> Work[Result]:
        while True:
            self._require_seat()
            try:
                yield next(work)
            except StopIteration as end:
                result: Result = end.value
                return result

    def _require_seat(self) -> None:
        # An app that has lost its seat may still have keys waiting.
        if not self.is_open:
            raise Refusal("This seat is no longer at the table.")

    def _admit_line(self) -> None:
        self._require_seat()
        if self._pace:
            self._pace.spend(self.seat.name)

    def listen(self, wake: Callable[[], object]) -> None:
        """Take the seat. `wake` is called when there may be news, and must only post a message."""
        if self.is_open:
            self._room.listeners[self] = wake
            self._room.wake()

    def close(self) -> None:
        self.is_open = False
        if self._room.listeners.pop(self, None):
            if self._room.garbage:
                self._room.garbage.seat_left()
            self._room.wake()

    def nudge(self) -> None:
        """Have `wake` called, though there is no news."""
        if wake := self._room.listeners.get(self):
            wake()

    @property
    def place(self) -> Place:
        return self._room.places.get(self.seat.name, Place())

    def keep_place(self, place: Place) -> None:
        self._room.places[self.seat.name] = place

    @property
    def identity(self) -> str:
        """Words that stand for this person at this chronicle. A seat that is invited afresh may be someone else."""
        table, seat = self._table, self.seat
        ticket = ticket_for(table.state, seat.name) if seat.remote else None
        proof = (ticket.passphrase or ticket.keys[:1]) if ticket else None
        where = str(table.path.resolve()) if isinstance(table, OpenTable) else table.system.key
        return repr((where, seat.name.casefold(), seat.role, seat.remote, proof))

    @property
    def has_past(self) -> bool:
        """Whether anything was played before the chronicle was opened."""
        return self._room.has_past

    @property
    def present(self) -> frozenset[str]:
        """The names of the seats that have an app or a page open."""
        return frozenset(seat.name for seat in self._room.seats)

    def seats(self) -> list[SeatRow]:
        from gloaming.engine.hosting.presence import seat_rows

        host = self._room.host
        return seat_rows(self._table.view(self.seat).play, host.guests if host else ())

    def recap(self, session: int | None, *, html: bool) -> Work[str]:
        """The players' edition. With no `session`, the one last played."""
        from gloaming.engine.table.exports import gathering_recap, writing_recap

        recap = yield from gathering_recap(self._table, session, storyteller=False)
        return (yield from writing_recap(recap, html=html))

    # The rest is for a Storyteller, and is empty for anyone else.

    @property
    def problems(self) -> list[Problem]:
        return self._room.problems if self.seat.is_storyteller else []

    @property
    def drafts(self) -> list[str]:
        """The names of the pages in which something was typed and never saved."""
        return list(self._table.store.shelf.drafts) if self.seat.is_storyteller else []

    def writing(self, name: str) -> Writing:
        """A page to edit: its draft if it has one, or else its file as it is now."""
        from gloaming.engine.model.pages import Writing

        if not self.seat.is_storyteller:
            raise Refusal("Only the Storyteller can write in the notebook.")
        shelf = self._table.store.shelf
        if name in shelf.drafts:
            return shelf.drafts[name]
        page = shelf.current(name)
        text = page.text if page else ""
        return Writing(name, text, text)

    def keep_draft(self, writing: Writing) -> None:
        """It is on disk within a moment, and outlasts this connection."""
        if self.seat.is_storyteller and self.is_open:
            self._table.store.shelf.keep_draft(writing)
            self._room.flush_soon()

    def take_notices(self) -> list[str]:
        if not self.seat.is_storyteller:
            return []
        notices = list(self._room.notices)
        self._room.notices.clear()
        return notices

    @property
    def hosting(self) -> HostAddress | None:
        host = self._room.host
        return host.address if host and self.seat.is_storyteller else None

    def one_time_link(self, name: str) -> str:
        """Empty unless the page is served, and that seat is a player's or a spectator's."""
        host = self._room.host
        if not (host and host.address.web_port and self.seat.is_storyteller and self.is_open):
            return ""
        for ticket in all_seats(self._table.view(self.seat).play):
            if ticket.name == name and not ticket.seat.is_storyteller:
                return host.one_time_link(ticket)
        return ""
