"""Undo and redo. Each adds an entry and erases none."""

from __future__ import annotations

from gloaming.engine.model import command as arg
from gloaming.engine.model import limits
from gloaming.engine.model.changes import Change, applied, first_conflict, reversed_changes
from gloaming.engine.model.command import command
from gloaming.engine.model.documents import CHARACTERS, CHRONICLE, SEATS
from gloaming.engine.model.entry import Entry, Link, LinkKind, Note
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import fold
from gloaming.engine.systems.kit.play import Play

_ENTRIES_TO_SEARCH = 1000
_ENTRY = arg.number("entry", default=None, low=1, high=limits.NUMBER)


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
    if any(change.doc in (SEATS, CHRONICLE) for change in entry.changes):
        raise Refusal("Only the Storyteller can change the seats or the chronicle's settings.")
    for change in entry.changes if entry.kind != "fight" else ():
        who = play.find(change.doc.removeprefix(CHARACTERS)) if change.doc.startswith(CHARACTERS) else None
        if who and not play.controls(who):
            raise Refusal("That changed a character who is not yours, so ask the Storyteller.")


def _summary(entry: Entry, *, public: bool) -> str:
    for event in entry.events:
        if isinstance(event, Note):
            if text := event.public if public else event.text:
                return text
        elif not event.kept and not (public and event.hidden):
            label = (public and event.public_label) or event.pool.label
            return " · ".join(filter(None, [event.name, label])) or "a roll"
    return ""


def _apply(play: Play, entry: Entry, changes: tuple[Change, ...], kind: LinkKind) -> None:
    _check_allowed(play, entry)
    if conflict := first_conflict(play.state, changes):
        field = " ".join([conflict.doc.removeprefix(CHARACTERS), *conflict.path]).replace("#", "")
        what = field if play.seat.is_storyteller else "what it changed"
        raise Refusal(f"Cannot {kind} entry {entry.id}: {what} has changed since.")
    play.state = applied(play.state, changes)
    names = [fold(sheet["name"]) for doc, sheet in play.state.items() if doc.startswith(CHARACTERS)]
    if len(set(names)) < len(names):
        raise Refusal(f"Cannot {kind} entry {entry.id}: what it changed has changed since.")
    play.link = Link(kind, entry.id)
    play.audience = None if play.history.is_revealed(entry.id) else entry.audience
    heading, public = f"{kind.capitalize()} {entry.id}: ", _summary(entry, public=True)
    seats = () if public or play.seat.is_storyteller else (play.seat.name,)
    play.events.append(Note(heading + _summary(entry, public=False), public and heading + public, seats))


@command("undo", "Take back your last change, or the entry of this number", _ENTRY, kind="undo")
def undo(play: Play, entry: int | None) -> None:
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


@command("redo", "Bring back what you last undid, or the entry of this number", _ENTRY, kind="undo")
def redo(play: Play, entry: int | None) -> None:
    target = _last_undone(play) if entry is None else _chosen(play, entry)
    if target is None or not play.history.is_undone(target.id):
        raise Refusal("There is nothing to redo.")
    link = target.link
    if link and link.kind == "amend" and (play.history.is_undone(link.entry) or play.history.amended_by(link.entry)):
        raise Refusal(f"Entry {target.id} amended entry {link.entry}, which no longer stands.")
    _apply(play, target, target.changes, "redo")
