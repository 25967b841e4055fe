"""The entries of the log that one seat reads, walked from any place without reading the rest."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import deque
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from gloaming.engine.model.entry import Entry
from gloaming.engine.model.seat import Seat
from gloaming.engine.table.views.log import EntryView

if TYPE_CHECKING:
    from gloaming.tui.room import Room

# A run of entries that the seat may not read, or whose file is gone, must not stall a key.
_LONGEST_SILENCE = 200


class Feed:
    """A walk ends early in a long run of unreadable entries. `work` is then given a job that finds the run's end,
    and later walks jump over it."""

    def __init__(self, room: Room, seat: Seat, work: Callable[[Iterator[None]], object]) -> None:
        self.room = room
        self.seat = seat
        self.is_looking = False
        self._work = work

    def older(self, start: int | None = None) -> Iterator[int]:
        """Ids from `start`, or the newest, back."""
        return self._readable(self.room.table.log.last_id if start is None else start, -1)

    def newer(self, after: int) -> Iterator[int]:
        return self._readable(after + 1, 1)

    def _readable(self, start: int, step: int) -> Iterator[int]:
        silence = 0
        for entry_id, is_readable in self.room.entries.walk(self.seat, start, step):
            silence = 0 if is_readable else silence + 1
            if is_readable:
                yield entry_id
            elif silence >= _LONGEST_SILENCE:
                if not self.is_looking:
                    self.is_looking = True
                    self._work(self._look_on(entry_id, step))
                    # No key may follow the frame that is being drawn, and a job starts only after some event.
                    self.room.wake()
                return

    def _look_on(self, start: int, step: int) -> Iterator[None]:
        try:
            for _, is_readable in self.room.entries.walk(self.seat, start, step):
                if is_readable:
                    return
                yield
        finally:
            self.is_looking = False

    def latest(self) -> EntryView | None:
        return self.room.entries.view(self.seat, next(self.older(), 0))


class Search(Feed):
    """Those that pass a test, found from the newest back as `scan` is advanced. The test sees only the seat's view."""

    def __init__(self, whole: Feed, test: Callable[[EntryView], bool]) -> None:
        super().__init__(whole.room, whole.seat, whole._work)
        self.found: deque[int] = deque()
        self.progress = 0.0
        self.stopped = False
        self._test = test
        self._newest = self.room.table.log.last_id

    def scan(self) -> Iterator[None]:
        total = self._newest
        for entry in self.room.table.log.backwards(total + 1):
            if self.stopped:
                return
            if self._passes(entry):
                self.found.appendleft(entry.id)
            self.progress = (total - entry.id) / total
            yield
        self.progress = 1.0

    def _passes(self, entry: Entry) -> bool:
        view = self.room.table.entry_view(self.seat, entry)
        return view is not None and self._test(view)

    def _catch_up(self) -> None:
        log = self.room.table.log
        self.found += [entry.id for entry in log.forwards(self._newest) if self._passes(entry)]
        self._newest = log.last_id

    def older(self, start: int | None = None) -> Iterator[int]:
        self._catch_up()
        end = len(self.found) if start is None else bisect_right(self.found, start)
        return (self.found[place] for place in reversed(range(end)))

    def newer(self, after: int) -> Iterator[int]:
        self._catch_up()
        return (self.found[place] for place in range(bisect_left(self.found, after + 1), len(self.found)))
