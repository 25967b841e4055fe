"""What later entries did to earlier ones: undid, amended or revealed them."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from gloaming.engine.model.entry import Entry, Link
from gloaming.engine.model.store import Log

_STRIDE = 200


class History:
    """Links are gathered from the newest entry back, only as far as anyone has asked."""

    def __init__(self, log: Log) -> None:
        self.log = log
        self._links: dict[int, list[tuple[int, Link]]] = {}
        self._newest = log.last_id
        self._oldest = log.last_id + 1

    def recent(self, most: int) -> Iterator[Entry]:
        return islice(self.log.backwards(), most)

    def is_undone(self, entry_id: int) -> bool:
        turns = [found for found in self._links_to(entry_id) if found[1].kind in ("undo", "redo")]
        return bool(turns) and max(turns)[1].kind == "undo"

    def amended_by(self, entry_id: int) -> int:
        """The id of the amendment that stands in this entry's place, or 0."""
        return self._standing(entry_id, "amend")

    def is_revealed(self, entry_id: int) -> bool:
        return bool(self._standing(entry_id, "reveal"))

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
