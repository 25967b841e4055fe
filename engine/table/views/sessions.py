"""Finding one game session in the log without reading all of it."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from itertools import takewhile

from gloaming.engine.model.changes import Change
from gloaming.engine.model.documents import TABLE
from gloaming.engine.model.entry import Entry
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.rolls import Roll
from gloaming.engine.model.store import Log
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.table.views.log import EntryView, entry_view

_ENTRIES_TO_SEARCH = 200
_BOOKKEEPING_TO_PASS = 1000
# What the games call the roll by which a character answers for what they did.
_REMORSE_ROLLS = frozenset({"remorse", "degeneration"})


def check_session(play: Play, session: int) -> None:
    if not 1 <= session <= play.session:
        raise Refusal(f"There is no session {session}: this is session {play.session}.")


def is_remorse_roll(roll: Roll) -> bool:
    return not _REMORSE_ROLLS.isdisjoint({roll.pool.kind, roll.pool.role, *roll.pool.tags})


def is_play(entry: Entry) -> bool:
    """Whether it is the game itself, and no check that follows from time passing or from a session's end."""
    return entry.kind == "fight" or any(not (roll.pool.kind or is_remorse_roll(roll)) for roll in entry.rolls)


def scene_change(entry: Entry) -> Change | None:
    return next((change for change in entry.changes if change.path == ("scene",) and change.doc == TABLE), None)


def session_last_played(play: Play) -> int:
    """The present session, unless it has seen only farewells and bookkeeping since the one before ended."""
    if play.session == 1:
        return 1
    has_talk = False
    for entry in play.history.recent(_BOOKKEEPING_TO_PASS):
        has_talk = has_talk or entry.kind == "talk"
        is_over = entry.session < play.session
        change = scene_change(entry)
        is_scene = bool(change and change.after)
        is_played = is_play(entry) or (is_scene and has_talk) or (is_over and (entry.kind == "talk" or entry.rolls))
        if is_played and not play.history.is_undone(entry.id):
            return min(play.session, entry.session)
    return play.session - 1


def _first_id_from(log: Log, session: int) -> int:
    def session_at(entry_id: int) -> int:
        return next((entry.session for entry in log.backwards(entry_id + 1)), 0)

    # A session starts where its file does, unless the end of the one before was undone.
    first = log.first_filed_under(session)
    if first and session_at(first - 1) < session <= session_at(min(log.last_id, first + _ENTRIES_TO_SEARCH)):
        return first
    return 1 + bisect_left(range(1, log.last_id + 1), session, key=session_at)


def length_of(play: Play, session: int | None) -> int:
    """About how many entries it has, or the whole log."""
    log = play.history.log
    if session is None:
        return log.last_id
    end = log.last_id + 1 if session >= play.session else _first_id_from(log, session + 1)
    return end - _first_id_from(log, session)


def entries_of(play: Play, session: int | None) -> Iterator[Entry | None]:
    """Newest first; all of them if there is no `session`. None is for one of another, that had to be read."""
    log, strays = play.history.log, 0
    if session is None:
        yield from log.backwards()
        return
    # An undone `end session` leaves neighbouring sessions interleaved, so the search runs a little past each end.
    end = None if session >= play.session else _first_id_from(log, session + 1) + _ENTRIES_TO_SEARCH
    for entry in log.backwards(end):
        strays = strays + 1 if entry.session < session else 0
        if strays > _ENTRIES_TO_SEARCH:
            return
        yield entry if entry.session == session else None


def entries_after(play: Play, session: int) -> Iterator[Entry | None]:
    """Those of the session that follows this one, oldest first. None is as for `entries_of`."""
    log = play.history.log
    if session < play.session:
        entries = log.forwards(max(0, _first_id_from(log, session + 1) - 1 - _ENTRIES_TO_SEARCH))
        for entry in takewhile(lambda one: one.session < session + 2, entries):
            yield entry if entry.session > session else None


def as_seen(play: Play, entry: Entry) -> EntryView | None:
    return entry_view(play.system, play.history, play.state, play.seat, entry)
