"""The log as each seat reads it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from gloaming.engine.model.changes import Change
from gloaming.engine.model.documents import CHARACTERS
from gloaming.engine.model.entry import Entry
from gloaming.engine.model.seat import Seat
from gloaming.engine.table.table import Table
from gloaming.engine.table.views.log import EntryView, singles_out_seats

if TYPE_CHECKING:
    from gloaming.engine.table.views.search import Query

_CACHED = 1500
_ANY_PLAYER = "any player"


class EntryViews:
    """A cache of the log's entries as each seat reads them.

    Kept for all of a seat's connections. A view stays the same object until something may have changed it.
    """

    def __init__(self, table: Table) -> None:
        self._table = table
        self._views: dict[tuple[str, int], EntryView | None] = {}
        # For each viewer, a byte an entry: 1 once it is known to be unreadable.
        self._unreadable: dict[str, bytearray] = {}

    def take_in(self, entry: Entry) -> None:
        if entry.link or any(map(_changes_who_is_seen, entry.changes)):
            self._views.clear()
            self._unreadable.clear()

    def walk(self, seat: Seat, start: int, step: int) -> Iterator[tuple[int, bool]]:
        known = self._unreadable.setdefault(_viewer(seat), bytearray(b"\1"))
        known += bytes(max(0, self._table.log.last_id + 1 - len(known)))
        while True:
            found = known.find(0, start) if step > 0 else known.rfind(0, 0, max(0, start + 1))
            if found <= 0:
                return
            is_readable = self.view(seat, found) is not None
            known[found] = 0 if is_readable else 1
            yield found, is_readable
            start = found + step

    def view(self, seat: Seat, entry_id: int) -> EntryView | None:
        key = _viewer(seat), entry_id
        if key not in self._views:
            if not 0 < entry_id <= self._table.log.last_id:
                return None
            if len(self._views) >= _CACHED:
                self._views.clear()
            entry = self._table.log.get(entry_id)
            self._views[key] = self._worded(seat, entry) if entry else None
        return self._views[key]

    def _worded(self, seat: Seat, entry: Entry) -> EntryView | None:
        """Players share the view of an entry that reads the same to them all, and so share what is drawn of it."""
        if seat.is_storyteller or singles_out_seats(entry):
            return self._table.entry_view(seat, entry)
        key = _ANY_PLAYER, entry.id
        if key not in self._views:
            self._views[key] = self._table.entry_view(seat, entry)
        return self._views[key]


class SeatLog:
    """One seat's way into the log. An entry that it may not read is None."""

    def __init__(self, table: Table, views: EntryViews, seat: Seat) -> None:
        self._table = table
        self._views = views
        self._seat = seat

    @property
    def last_id(self) -> int:
        return self._table.log.last_id

    def entry(self, entry_id: int) -> EntryView | None:
        return self._views.view(self._seat, entry_id)

    def walk(self, start: int, step: int) -> Iterator[tuple[int, bool]]:
        """Ids from `start` on (1) or back (-1), and whether the seat may read each. One that it may not comes once."""
        return self._views.walk(self._seat, start, step)

    def search(self, query: Query) -> Iterator[tuple[float, EntryView | None]]:
        """Newest first. After each small step, the share of the log that is done, and what was found, if anything."""
        from gloaming.engine.table.views.search import search

        return search(self._table, self._seat, query, newest_first=True)

    def touched_by(self, entry_id: int) -> list[int]:
        """The earlier entries that read differently because of this one, as an undone roll does."""
        touched: list[int] = []
        while (entry := self._table.log.get(entry_id)) and entry.link and entry.link.entry < entry_id:
            entry_id = entry.link.entry
            touched.append(entry_id)
        return touched


def _changes_who_is_seen(change: Change) -> bool:
    return change.doc.startswith(CHARACTERS) and change.path[:1] in ((), ("hidden",), ("player",))


def _viewer(seat: Seat) -> str:
    return "" if seat.is_storyteller else f"seat {seat.name}"
