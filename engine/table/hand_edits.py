"""What the Storyteller is told of files that someone edited by hand."""

from __future__ import annotations

from collections.abc import Callable, Container, Sequence
from typing import Any

from gloaming.engine.chronicle.folder import file_name
from gloaming.engine.model.changes import Change, applied
from gloaming.engine.model.documents import CHARACTERS, PACKS, SEATS, TABLE, State, character_doc, value_at
from gloaming.engine.model.errors import Problem
from gloaming.engine.model.text import clean, listed

_LONGEST_VALUE = 30


def _field(state: State, change: Change) -> str:
    words = []
    for depth, step in enumerate(change.path, 1):
        item = value_at(state.get(change.doc), change.path[:depth]) or change.after
        words.append(str(item.get("name", step)) if step.startswith("#") and isinstance(item, dict) else step)
    return " ".join(words).replace("_", " ")


def _value(value: Any) -> str:
    if value is None:
        return "unset"
    words = str(value).lower() if isinstance(value, bool) else clean(str(value))
    return words if len(words) <= _LONGEST_VALUE else words[:_LONGEST_VALUE] + "…"


def _is_plain(change: Change) -> bool:
    """Whether its values can be told. A seat's keys are nobody's reading."""
    return change.doc != SEATS and not any(isinstance(value, dict | list) for value in (change.before, change.after))


def _verb(change: Change) -> str:
    if change.before is None:
        return "added"
    return "removed" if change.after is None else "changed"


def _told(state: State, change: Change) -> str:
    if _is_plain(change):
        return f"{_field(state, change)} {_value(change.before)} → {_value(change.after)}"
    return f"{_field(state, change)} {_verb(change)}"


def _pack_note(state: State, doc: str, edits: Sequence[Change]) -> str:
    """By rows, since a pack may have hundreds of values."""
    if doc not in state or doc not in applied(state, edits):
        return f"{file_name(doc)} was {'removed' if doc in state else 'added'} by hand"
    rows: dict[str, str] = {}
    for edit in edits:
        rows[_field(state, edit._replace(path=edit.path[:2]))] = _verb(edit) if len(edit.path) <= 2 else "changed"
    return f"{file_name(doc)} was edited by hand: {listed(f'{row} {what}' for row, what in rows.items())}"


def edit_notes(
    state: State, changes: Sequence[Change], overruled: Sequence[Change], file_of: Callable[[str], str] = file_name
) -> list[str]:
    """`state` is as it was before the changes."""
    by_doc: dict[str, list[Change]] = {}
    for change in changes:
        by_doc.setdefault(change.doc, []).append(change)
    notes = []
    for doc, edits in by_doc.items():
        if doc.startswith(CHARACTERS) and not edits[0].path:
            sheet = edits[0].after or edits[0].before
            notes.append(f"{sheet['name']}: {file_of(doc)} was {'added' if edits[0].after else 'removed'} by hand")
        elif doc.startswith(PACKS):
            notes.append(_pack_note(state, doc, edits))
        else:
            notes.append(f"{file_of(doc)} was edited by hand: {listed(_told(state, edit) for edit in edits)}")
    for change in overruled:
        what = " ".join(filter(None, [file_of(change.doc), _field(state, change)]))
        values = f": {_value(change.after)}, not {_value(change.before)}" if _is_plain(change) else ""
        notes.append(f"{what} also changed in play, and the hand edit wins{values}")
    return notes


def absent_combatants(state: State, files: Container[str]) -> list[Problem]:
    """`files` are the documents that have a file, even a broken one."""
    docs = map(character_doc, value_at(state.get(TABLE), ("fight", "order")) or ())
    message = "This file is gone, but its character is in the fight. Put it back under this name, or end the fight."
    return [Problem(file_name(doc), 0, message, warning=True) for doc in docs if doc not in state and doc not in files]
