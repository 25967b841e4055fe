"""The log for one page: its newest entries, what has happened since, and pages of older ones."""

from __future__ import annotations

from itertools import islice

from gloaming.engine.hosting.connection import Connection
from gloaming.engine.model.documents import Doc
from gloaming.engine.table.views.log import EntryView
from gloaming.web.keys import CharacterKeys
from gloaming.web.objects import entry_object

PAGE = 30
# A long run of entries that the seat may not read, or does not want, must not hold up the table.
_MOST_READ = 300


def _is_of_kind(entry: EntryView, kind: str) -> bool:
    return bool(entry.rolls) if kind == "roll" else kind in ("", entry.kind)


class LogFeed:
    """Gives one page the log's entries, and remembers which it has been sent."""

    def __init__(self, connection: Connection, keys: CharacterKeys) -> None:
        self._connection = connection
        self._log = connection.log
        self._keys = keys
        self._cast: set[str] = set()
        self._sent: set[int] = set()
        # The page has every entry that it may read from the one to the other.
        self._oldest = self._newest = 0

    def _objects(self, entries: list[EntryView]) -> list[Doc]:
        self._sent.update(entry.id for entry in entries)
        return [entry_object(entry, self._keys) for entry in entries]

    def page(self, before: int | None = None, kind: str = "") -> Doc:
        """Entries, oldest first, and the `before` that asks for the page before them. That is 0 at the log's start."""
        start = self._log.last_id if before is None else min(before - 1, self._log.last_id)
        entries, reached, read = list[EntryView](), 0, 0
        for entry_id, _ in islice(self._log.walk(start, -1), _MOST_READ):
            reached, read = entry_id, read + 1
            if (entry := self._log.entry(entry_id)) and _is_of_kind(entry, kind):
                entries.append(entry)
                if len(entries) == PAGE:
                    break
        has_more = reached > 1 and (len(entries) == PAGE or read == _MOST_READ)
        following = reached if has_more else 0
        if not kind and start + 1 >= self._oldest:
            self._oldest = min(self._oldest, following)
        return {"entries": self._objects(entries[::-1]), "before": following}

    @property
    def must_start_again(self) -> bool:
        """Hiding or revealing someone rewords any entry that names them."""
        return self._log.last_id - self._newest > _MOST_READ or set(self._connection.view.cast) != self._cast

    def start(self) -> Doc:
        """The newest page, to take the place of all that the page has."""
        self._cast, self._sent = set(self._connection.view.cast), set()
        self._oldest, self._newest = self._log.last_id + 1, self._log.last_id
        return self.page()

    def news(self) -> Doc:
        """The `entries` that are new or read differently now, and the ids of those that are `gone` from sight."""
        new = range(self._newest + 1, self._log.last_id + 1)
        if len(new) > _MOST_READ:
            return {}
        self._newest = self._log.last_id
        touched = (old for entry_id in new for old in self._log.touched_by(entry_id))
        ids = sorted({*new, *(old for old in touched if old >= self._oldest or old in self._sent)})
        entries = {entry_id: self._log.entry(entry_id) for entry_id in ids}
        gone = [entry_id for entry_id, entry in entries.items() if entry is None and entry_id in self._sent]
        self._sent.difference_update(gone)
        news = {"entries": self._objects(list(filter(None, entries.values()))), "gone": gone}
        return {key: items for key, items in news.items() if items}
