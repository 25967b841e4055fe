"""Finding one game session in the log without reading all of it."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator

from gloaming.engine.model.entry import Entry
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.store import Log
from gloaming.engine.systems.kit.play import Play
from gloaming.engine.table.views.log import EntryView, entry_view

_ENTRIES_TO_SEARCH = 200


def check_session(play: Play, session: int) -> None:
    if not 1 <= session <= play.session:
        raise Refusal(f"There is no session {session}: this is session {play.session}.")


def session_last_played(play: Play) -> int:
    """The present session, unless it has seen only bookkeeping since the one before ended."""
    played = (entry for entry in play.history.recent(_ENTRIES_TO_SEARCH) if entry.kind in ("roll", "fight", "talk"))
    return min(play.session, next((entry.session for entry in played), play.session))


def _first_id_from(log: Log, session: int) -> int:
    def session_at(entry_id: int) -> int:
        return next((entry.session for entry in log.backwards(entry_id + 1)), 0)

    return 1 + bisect_left(range(1, log.last_id + 1), session, key=session_at)


def entries_of(play: Play, session: int | None) -> Iterator[Entry]:
    """Newest first; all of them if there is no `session`."""
    log, strays = play.history.log, 0
    if session is None:
        yield from log.backwards()
        return
    # An undone `end session` leaves neighbouring sessions interleaved, so the search runs a little past each end.
    end = None if session >= play.session else _first_id_from(log, session + 1) + _ENTRIES_TO_SEARCH
    for entry in log.backwards(end):
        strays = strays + 1 if entry.session < session else 0
        if entry.session == session:
            yield entry
        elif strays > _ENTRIES_TO_SEARCH:
            return


def as_seen(play: Play, entry: Entry) -> EntryView | None:
    return entry_view(play.system, play.history, play.state, play.seat, entry)
