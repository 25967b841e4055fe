"""What the table needs of storage, and a store that keeps everything in memory."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Protocol

from gloaming.engine.model.documents import State
from gloaming.engine.model.entry import Entry, Link

if TYPE_CHECKING:
    from gloaming.engine.model.clues import Clue
    from gloaming.engine.model.pages import Shelf


class Log(Protocol):
    """The entries that have been made, for reading in either direction."""

    @property
    def last_id(self) -> int:
        """0 while the log is empty."""

    def get(self, entry_id: int) -> Entry | None: ...

    def backwards(self, before: int | None = None) -> Iterator[Entry]:
        """Entries with ids below `before`, newest first, read as they are asked for."""

    def forwards(self, after: int = 0) -> Iterator[Entry]:
        """Entries with ids above `after`, oldest first, read as they are asked for."""

    def links(self, first: int, last: int) -> Iterator[tuple[int, Link]]:
        """The id and link of each linked entry from `first` to `last`, oldest first, without parsing the rest."""

    def first_filed_under(self, session: int) -> int:
        """The id of the first entry that was ever made in this session or a later one, or 0."""

    def sifted(self, clues: Sequence[Clue], *, newest_first: bool) -> Iterator[tuple[float, Entry | None]]:
        """At least the entries that fit every clue, each with the share of the log that is done. None is a pause."""


class Store(Protocol):
    """Where a table keeps its state, its log and its notebook."""

    @property
    def state(self) -> State:
        """The documents as of the last entry."""

    @property
    def log(self) -> Log: ...

    @property
    def shelf(self) -> Shelf:
        """The notebook's pages."""

    def commit(self, entry: Entry, state: State) -> None:
        """Make the entry durable, or raise `StorageError` and change nothing. `state` is the state after it."""

    def flush(self) -> None:
        """Let the files catch up with the log."""

    def close(self) -> None: ...


class MemoryLog:
    """A `Log` that is only a list."""

    def __init__(self) -> None:
        self.entries: list[Entry] = []

    @property
    def last_id(self) -> int:
        return len(self.entries)

    def get(self, entry_id: int) -> Entry | None:
        return self.entries[entry_id - 1] if 0 < entry_id <= self.last_id else None

    def backwards(self, before: int | None = None) -> Iterator[Entry]:
        end = self.last_id if before is None else min(self.last_id, before - 1)
        return (self.entries[n] for n in reversed(range(end)))

    def forwards(self, after: int = 0) -> Iterator[Entry]:
        return iter(self.entries[after:])

    def links(self, first: int, last: int) -> Iterator[tuple[int, Link]]:
        return ((entry.id, entry.link) for entry in self.entries[first - 1 : last] if entry.link)

    def first_filed_under(self, session: int) -> int:
        return next((entry.id for entry in self.entries if entry.session >= session), 0)

    def sifted(self, clues: Sequence[Clue], *, newest_first: bool) -> Iterator[tuple[float, Entry | None]]:
        entries = self.entries[::-1] if newest_first else list(self.entries)
        return ((place / len(entries), entry) for place, entry in enumerate(entries))


class MemoryStore:
    """A `Store` with no files, for rolls that belong to no chronicle."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.log = MemoryLog()

    @cached_property
    def shelf(self) -> Shelf:
        from gloaming.engine.model.pages import Shelf

        return Shelf()

    def commit(self, entry: Entry, state: State) -> None:
        self.log.entries.append(entry)
        self.state = state

    def flush(self) -> None:
        """There are no files to catch up."""

    def close(self) -> None:
        """There is nothing to release."""
