"""The entries of the log that one seat reads, walked from any place without reading the rest."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import deque
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from gloaming.engine.table.views.log import EntryView

if TYPE_CHECKING:
    from gloaming.engine.hosting.connection import Connection
    from gloaming.engine.table.views.search import Query

# A run of entries that the seat may not read, or whose file is gone, must not stall a key.
_LONGEST_SILENCE = 200
_LONGEST_RUN = 16


class Feed:
    """Walks the ids of the entries that a seat may read.

    A walk ends early in a long run of unreadable entries. `work` is then given a job that finds the run's end, and
    later walks jump over it.
    """

    def __init__(self, connection: Connection, work: Callable[[Iterator[None]], object]) -> None:
        self._connection = connection
        self._log = connection.log
        self.is_looking = False
        self._work = work

    def older(self, start: int | None = None) -> Iterator[int]:
        """Ids from `start`, or the newest, back."""
        return self._readable(self._log.last_id if start is None else start, -1)

    def newer(self, after: int) -> Iterator[int]:
        return self._readable(after + 1, 1)

    def _readable(self, start: int, step: int) -> Iterator[int]:
        silence = 0
        for entry_id, is_readable in self._log.walk(start, step):
            silence = 0 if is_readable else silence + 1
            if is_readable:
                yield entry_id
            elif silence >= _LONGEST_SILENCE:
                if not self.is_looking:
                    self.is_looking = True
                    self._work(self._look_on(entry_id, step))
                    # No key may follow the frame that is being drawn, and a job starts only after some event.
                    self._connection.nudge()
                return

    def _look_on(self, start: int, step: int) -> Iterator[None]:
        try:
            for _, is_readable in self._log.walk(start, step):
                if is_readable:
                    return
                yield
        finally:
            self.is_looking = False

    def folded_into(self, entry_id: int) -> int:
        """How many earlier entries this one stands for."""
        return 0

    def latest(self) -> EntryView | None:
        return self._log.entry(next(self.older(), 0))


class FoldedFeed(Feed):
    """A feed with its bookkeeping folded away.

    Of each run of bookkeeping, only the last entry.
    A run is cut at every `_LONGEST_RUN`th id, so that both ways through it agree, and no screenful reads without end.
    """

    def __init__(self, whole: Feed) -> None:
        super().__init__(whole._connection, whole._work)

    def _run(self, entry_id: int, step: int) -> Iterator[int]:
        """The others of its run, on one side of it."""
        if not ((entry := self._log.entry(entry_id)) and entry.is_bookkeeping):
            return
        first = entry_id - entry_id % _LONGEST_RUN
        for other in range(entry_id + step, first + _LONGEST_RUN if step > 0 else first - 1, step):
            if found := self._log.entry(other):
                if not found.is_bookkeeping:
                    return
                yield other

    def _readable(self, start: int, step: int) -> Iterator[int]:
        return (one for one in super()._readable(start, step) if not any(self._run(one, 1)))

    def folded_into(self, entry_id: int) -> int:
        return sum(1 for _ in self._run(entry_id, -1))


class SearchFeed(Feed):
    """A feed of a search's results. Those that fit a query, found from the newest back as `scan` is advanced."""

    def __init__(self, whole: Feed, query: Query) -> None:
        super().__init__(whole._connection, whole._work)
        self.found: deque[int] = deque()
        self.progress = 0.0
        self.stopped = False
        self._query = query
        self._newest = self._last_scanned = self._log.last_id

    def scan(self) -> Iterator[None]:
        for done, entry in self._log.search(self._query):
            if self.stopped:
                return
            if entry and entry.id <= self._last_scanned:
                self.found.appendleft(entry.id)
            self.progress = done
            yield
        self.progress = 1.0

    def _passes(self, entry: EntryView | None) -> bool:
        return entry is not None and self._query.fits(entry)

    def _catch_up(self) -> None:
        new = range(self._newest + 1, self._log.last_id + 1)
        self.found += [entry_id for entry_id in new if self._passes(self._log.entry(entry_id))]
        self._newest = self._log.last_id

    def older(self, start: int | None = None) -> Iterator[int]:
        self._catch_up()
        end = len(self.found) if start is None else bisect_right(self.found, start)
        return (self.found[place] for place in reversed(range(end)))

    def newer(self, after: int) -> Iterator[int]:
        self._catch_up()
        return (self.found[place] for place in range(bisect_left(self.found, after + 1), len(self.found)))
