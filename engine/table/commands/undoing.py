"""Undo and redo. Each adds an entry and erases none."""

from __future__ import annotations

from gloaming.engine.chronicle.format_1 import following_notes
from gloaming.engine.model import limits
from gloaming.engine.model.changes import Change, applied, first_conflict, reversed_changes
from gloaming.engine.model.documents import CHARACTERS, CHRONICLE, NOTEBOOK, SEATS
from gloaming.engine.model.entry import Entry, Link, LinkKind
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.events import Note
from gloaming.engine.model.mentions import mention, worded
from gloaming.engine.model.rolls import Roll
from gloaming.engine.model.seat import STORYTELLER, Seat
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.table.views.events import EntryWording

_ENTRIES_TO_SEARCH = 1000
_ANY_PLAYER = Seat("", "player")
_ENTRY = arg.number(default=None, low=1, high=limits.NUMBER)


def _is_undoable(entry: Entry) -> bool:
    return entry.kind != "undo" and bool(entry.changes or entry.rolls or entry.link)


def _chosen(play: Play, entry_id: int) -> Entry:
    entry = play.history.log.get(entry_id)
    if entry is None or not (play.seat.is_storyteller or entry.seat == play.seat.name):
        raise Refusal(f"There is no entry {entry_id}" + ("." if play.seat.is_storyteller else " of yours."))
    if not _is_undoable(entry):
        raise Refusal(f"Entry {entry_id} is not a change or a roll.")
    return entry


def _check_allowed(play: Play, entry: Entry) -> None:
    if play.seat.is_storyteller:
        return
    if entry.rolls:
        raise Refusal("Only the Storyteller can undo or redo a roll.")
    if any(change.doc.startswith(NOTEBOOK) for change in entry.changes):
        raise Refusal("Only the Storyteller can change the notebook.")
    if any(change.doc in (SEATS, CHRONICLE) for change in entry.changes):
        raise Refusal("Only the Storyteller can change the seats or the chronicle's settings.")
    if entry.kind == "fight":
        return
    for change in entry.changes:
        who = play.find(change.doc.removeprefix(CHARACTERS)) if change.doc.startswith(CHARACTERS) else None
        if who and not play.controls(who):
            raise Refusal("That changed a character who is not yours, so ask the Storyteller.")


def _summary(play: Play, entry: Entry, seat: Seat) -> str:
    """The first thing in the entry that the seat could read. It mentions only those whom the seat could name."""
    wording = EntryWording(entry, play.state)
    name_of = wording.name if seat.is_storyteller else wording.public_name
    for event in entry.events:
        if not isinstance(event, Roll):
            note = wording.as_note(event)
            text = note.text if seat.is_storyteller or seat.is_among(note.seats) else note.public
            if note.about and not seat.is_storyteller:
                continue
        elif event.kept or (event.hidden and not seat.is_storyteller):
            continue
        else:
            label = event.pool.label if seat.is_storyteller else event.public_label or event.pool.label
            roller_id = event.pool.who_id
            roller = mention(roller_id) if roller_id in entry.cast or play.find(roller_id) else event.name
            text = " · ".join(filter(None, [roller, label])) or "a roll"
        if text:
            return worded(text, lambda who_id: _still_named(play, entry, who_id, name_of(who_id)))
    return ""


def _still_named(play: Play, entry: Entry, character_id: str, name: str) -> str:
    """A mention if the character is still there, so that hiding them later hides this too."""
    is_known = name or character_id not in entry.cast
    return mention(character_id) if is_known and play.name_of(character_id) else name


def _apply(play: Play, entry: Entry, changes: tuple[Change, ...], kind: LinkKind) -> None:
    _check_allowed(play, entry)
    changes = following_notes(changes)
    if any(change.doc.startswith(NOTEBOOK) for change in changes):
        from gloaming.engine.table.page_borrowing import borrow, pages_changed

        for name in pages_changed(changes):
            borrow(play, name)
    if conflict := first_conflict(play.state, changes):
        field = " ".join([conflict.doc.removeprefix(CHARACTERS), *conflict.path]).replace("#", "")
        what = field if play.seat.is_storyteller else "what it changed"
        raise Refusal(f"Cannot {kind} entry {entry.id}: {what} has changed since.")
    play.state = applied(play.state, changes)
    play.report.link = Link(kind, entry.id)
    play.report.audience = None if play.history.is_revealed(entry.id) else entry.audience
    heading, public = f"{kind.capitalize()} {entry.id}", _summary(play, entry, _ANY_PLAYER)
    # With nothing to tell the table, a player still gets their own line, in words that they may read.
    reader = STORYTELLER if public else play.seat
    text = ": ".join(filter(None, [heading, _summary(play, entry, reader)]))
    seats = () if reader.is_storyteller else (reader.name,)
    play.record(Note(text, public=f"{heading}: {public}" if public else "", seats=seats))


@command("undo", "Take back your last change, or the entry of this number", kind="undo")
def undo(play: Play, entry: int | None = _ENTRY) -> None:
    history = play.history
    own = (past for past in history.recent(_ENTRIES_TO_SEARCH) if past.seat == play.seat.name and past.kind != "edit")
    standing = (past for past in own if _is_undoable(past) and not history.is_undone(past.id))
    target = next(standing, None) if entry is None else _chosen(play, entry)
    if target is None:
        raise Refusal("There is nothing to undo.")
    if history.is_undone(target.id):
        raise Refusal(f"Entry {target.id} is undone already.")
    _check_allowed(play, target)
    if amendment := history.amended_by(target.id):
        raise Refusal(f"Entry {amendment} amended entry {target.id}. Undo that first.")
    _apply(play, target, reversed_changes(target.changes), "undo")


def _last_undone(play: Play) -> Entry | None:
    for past in play.history.recent(_ENTRIES_TO_SEARCH):
        if past.seat != play.seat.name or past.kind == "edit":
            continue
        if past.link and past.link.kind == "undo" and play.history.is_undone(past.link.entry):
            return play.history.log.get(past.link.entry)
        if past.changes and past.kind != "undo":
            return None
    return None


@command("redo", "Bring back what you last undid, or the entry of this number", kind="undo")
def redo(play: Play, entry: int | None = _ENTRY) -> None:
    target = _last_undone(play) if entry is None else _chosen(play, entry)
    if target is None or not play.history.is_undone(target.id):
        raise Refusal("There is nothing to redo.")
    link = target.link
    if link and link.kind == "amend" and (play.history.is_undone(link.entry) or play.history.amended_by(link.entry)):
        raise Refusal(f"Entry {target.id} amended entry {link.entry}, which no longer stands.")
    _apply(play, target, target.changes, "redo")
