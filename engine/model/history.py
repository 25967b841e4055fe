"""What later entries did to earlier ones: undid, amended or revealed them."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from gloaming.engine.model.entry import Entry, Link
from gloaming.engine.model.store import Log

_STRIDE = 200
_LONG_STRIDE = 2000


class History:
    """Tells whether an entry still stands, or has been undone, amended or revealed.

    Links are gathered from the newest entry back, only as far as anyone has asked.
    """

    def __init__(self, log: Log) -> None:
        self.log = log
        self._links: dict[int, list[tuple[int, Link]]] = {}
        self._newest = log.last_id
        self._oldest = log.last_id + 1

    @property
    def next_id(self) -> int:
        return self.log.last_id + 1

    def before(self, entry_id: int) -> History:
        """The history as it was when that entry was about to be made."""
        return _EarlierHistory(self, entry_id)

    def backwards(self) -> Iterator[Entry]:
        return self.log.backwards(self.next_id)

    def recent(self, most: int) -> Iterator[Entry]:
        return islice(self.backwards(), most)

    def stands(self, entry_id: int) -> bool:
        return not (self.is_undone(entry_id) or self.amended_by(entry_id))

    def is_undone(self, entry_id: int) -> bool:
        turns = [found for found in self._links_to(entry_id) if found[1].kind in ("undo", "redo")]
        return bool(turns) and max(turns)[1].kind == "undo"

    def amended_by(self, entry_id: int) -> int:
        """The id of the amendment that stands in this entry's place, or 0."""
        return self._standing(entry_id, "amend")

    def is_revealed(self, entry_id: int) -> bool:
        return bool(self._standing(entry_id, "reveal"))

    def gather_all(self) -> Iterator[None]:
        """In small steps. After it, a question about the oldest entry is as quick as one about the newest."""
        self._links_to(self.log.last_id)
        while self._oldest > 1:
            self._links_to(max(-1, self._oldest - _LONG_STRIDE))
            yield

    def linked(self, *kinds: str) -> frozenset[int]:
        """The ids of the entries that have such a link to them, of those gathered so far."""
        self._links_to(self.log.last_id)
        return frozenset(one for one, links in self._links.items() if any(link.kind in kinds for _, link in links))

    def _standing(self, entry_id: int, kind: str) -> int:
        linked = (source for source, link in self._links_to(entry_id) if link.kind == kind)
        return next((source for source in linked if not self.is_undone(source)), 0)

    def _links_to(self, entry_id: int) -> list[tuple[int, Link]]:
        if self._newest < self.log.last_id:
            self._gather(self._newest + 1, self.log.last_id)
            self._newest = self.log.last_id
        if entry_id + 1 < self._oldest:
            first = max(1, entry_id - _STRIDE)
            self._gather(first, self._oldest - 1)
            self._oldest = first
        return self._links.get(entry_id, [])

    def _gather(self, first: int, last: int) -> None:
        for source, link in self.log.links(first, last):
            self._links.setdefault(link.entry, []).append((source, link))


class _EarlierHistory(History):
    """A history that knows of no entry from `next_id` on."""

    def __init__(self, whole: History, next_id: int) -> None:
        self.log = whole.log
        self._whole = whole
        self._next_id = next_id

    @property
    def next_id(self) -> int:
        return self._next_id

    def _links_to(self, entry_id: int) -> list[tuple[int, Link]]:
        return [found for found in self._whole._links_to(entry_id) if found[0] < self._next_id]
