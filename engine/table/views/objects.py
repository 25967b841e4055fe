"""Views as the JSON objects that scripts read. Their keys are a promise."""

from __future__ import annotations

from datetime import UTC, datetime

from gloaming.engine.model.documents import Doc
from gloaming.engine.model.rolls import Term
from gloaming.engine.systems.framework.system import System
from gloaming.engine.table.views.log import EntryView, NoteView, RollView


def term_objects(terms: tuple[Term, ...]) -> list[Doc]:
    return [{"label": term.label, "value": term.value} for term in terms]


def roll_object(system: System, view: RollView) -> Doc:
    roll = view.roll
    return {
        "who": roll.name or None,
        "label": roll.pool.label,
        "dice": roll.faces,
        "total" if roll.outcome == "total" else system.count_word: roll.successes,
        "outcome": roll.outcome,
        "won": roll.won,
        "difficulty": roll.pool.target,
        "margin": roll.margin,
        "pool": roll.pool.total,
        "terms": term_objects(roll.pool.terms),
        "explanation": view.explanation,
        "remarks": list(roll.remarks),
        "entered": roll.entered,
    }


def entry_object(system: System, view: EntryView) -> Doc:
    """The first roll's keys stand at the top, and every roll is under `rolls`."""
    rolls = [roll_object(system, roll) for roll in view.rolls]
    return {
        **(rolls[0] if rolls else {}),
        "id": view.id,
        "time": datetime.fromtimestamp(view.time, UTC).isoformat(),
        "session": view.session,
        "seat": view.seat,
        "kind": view.kind,
        "text": view.text,
        "note": view.note,
        "rolls": rolls,
        "events": [{**line.facts, "text": line.text} for line in view.lines if isinstance(line, NoteView)],
        "secret": view.secret,
        "forced": view.forced,
        "undone": view.struck,
        "amended": view.amended,
    }
