"""What format 1 wrote, as today's rules need it: its rolls, and its notes. Its log is never rewritten."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from gloaming.engine.model.changes import Change
from gloaming.engine.model.documents import NOTES, TABLE, State
from gloaming.engine.model.entry import Entry
from gloaming.engine.model.rolls import DICE, MODIFIER, STATED, Roll, Term
from gloaming.engine.model.text import key_of


def _with_role(term: Term, unlabelled: str) -> Term:
    """A rule that looks for a term calls its role after the label that it had then."""
    return term._replace(role=term.role or key_of(term.label) or unlabelled)


def _choices_of(roll: Roll, choices: Mapping[str, str]) -> dict[str, str]:
    """The entry kept all of them together, under `WHAT`, `WHAT ID`, or `ID at ID` for a late defence."""
    who_id, own = roll.pool.who_id, {}
    for key, value in choices.items():
        if key.startswith(f"{who_id} at "):
            own["defence"] = str(value)
        elif value and (" " not in key or key.endswith(f" {who_id}")) and " at " not in key:
            own[key.removesuffix(f" {who_id}")] = str(value)
    return own


def _upgraded_roll(roll: Roll, choices: Mapping[str, str]) -> Roll:
    pool = roll.pool._replace(
        terms=tuple(_with_role(term, DICE if term.trait else MODIFIER) for term in roll.pool.terms),
        difficulty=tuple(_with_role(term, STATED) for term in roll.pool.difficulty),
    )
    return roll._replace(pool=pool, choices=_choices_of(roll, choices))


def upgraded(entry: Entry, choices: Mapping[str, str]) -> Entry:
    events = (_upgraded_roll(event, choices) if isinstance(event, Roll) else event for event in entry.events)
    return entry._replace(events=tuple(events))


def with_notes_moved(state: State) -> State:
    """Format 1 kept the notes in `table.toml`. A move that was cut short has left some in both places."""
    if "notes" not in state.get(TABLE, ()):
        return state
    table, kept = dict(state[TABLE]), state.get(NOTES, {})
    notes = {note["id"]: note for note in kept.get("notes", ())}
    for note in table.pop("notes"):
        if notes.setdefault(note["id"], note) != note:
            notes[max(notes) + 1] = {**note, "id": max(notes) + 1}
    moved = {**state, TABLE: table, NOTES: {**kept, "notes": list(notes.values())}}
    return {name: doc for name, doc in moved.items() if doc or name != TABLE}


def following_notes(changes: Iterable[Change]) -> tuple[Change, ...]:
    """An old entry's changes, with those to a note aimed at where it is now."""
    return tuple(c._replace(doc=NOTES) if (c.doc, c.path[:1]) == (TABLE, ("notes",)) else c for c in changes)
