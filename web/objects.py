"""Views as the JSON that the page reads. docs/page-protocol.md describes it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from gloaming.engine.model.documents import Doc
from gloaming.engine.model.records import whole_doc
from gloaming.engine.model.rolls import Pool, Term
from gloaming.engine.table.views.cast import CastRow
from gloaming.engine.table.views.controls import Controls
from gloaming.engine.table.views.fight import FightView
from gloaming.engine.table.views.log import EntryView, NoteView, RollView
from gloaming.engine.table.views.notes import TableNote
from gloaming.engine.table.views.pages import PageView
from gloaming.engine.table.views.preview import Preview
from gloaming.engine.table.views.prose import Run
from gloaming.engine.table.views.sheet import SheetView
from gloaming.web.keys import CharacterKeys

# Each of these holds ids, and has its own function below.
_WITH_IDS = (CastRow, FightView, TableNote, SheetView, EntryView, Preview, Pool, Term, PageView, Run)


def plain(value: Any) -> Any:
    """A view that names no character by id, with each of its fields under its own name."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, _WITH_IDS):
        raise TypeError(f"A {type(value).__name__} holds ids, which a page is never sent.")
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    if hasattr(value, "_fields"):
        return plain(whole_doc(value))
    return [plain(item) for item in value]


def _fields(view: Any, **instead: Any) -> Doc:
    return {name: instead[name] if name in instead else plain(value) for name, value in whole_doc(view).items()}


def character_object(row: CastRow, keys: CharacterKeys) -> Doc:
    return _fields(row, id=keys.of(row.id))


def sheet_object(sheet: SheetView, keys: CharacterKeys) -> Doc:
    return _fields(sheet, who=keys.of(sheet.cast_row.id))


def fight_object(fight: FightView | None, keys: CharacterKeys) -> Doc | None:
    if fight is None:
        return None
    rows = [_fields(row, who=keys.of(row.cast_row.id)) for row in fight.rows]
    return _fields(fight, rows=rows, current=keys.of(fight.current), declaring=list(map(keys.of, fight.declaring)))


def note_object(note: TableNote, keys: CharacterKeys) -> Doc:
    return _fields(note, about=keys.of(note.about)) | {"standing": note.standing}


def handout_object(page: PageView) -> Doc:
    blocks = [
        _fields(block, runs=[{"text": run.text, "style": run.style, "page": run.page} for run in block.runs])
        for block in page.blocks
    ]
    return {"name": page.name, "title": page.title, "shown": page.shown, "blocks": blocks}


def _line_object(line: RollView | NoteView, keys: CharacterKeys) -> Doc:
    if isinstance(line, NoteView):
        facts = line.facts
        sentence = {"type": facts["type"], "text": line.text, "tone": line.tone, "secret": line.secret}
        if facts["type"] == "speech":
            sentence |= {"speaker": line.speaker, "said": facts["text"], "to": facts["to"]}
        return sentence
    roll = line.roll
    return {
        "type": "roll",
        "who": keys.of(roll.pool.who_id),
        "name": roll.name,
        "label": roll.pool.label,
        "dice": plain(roll.dice),
        "score": line.score,
        "verdict": line.verdict,
        "tone": line.tone,
        "explanation": line.explanation,
        "remarks": list(roll.remarks),
        "entered": roll.entered,
        "secret": line.secret,
    }


def entry_object(entry: EntryView, keys: CharacterKeys) -> Doc:
    lines, characters = [_line_object(line, keys) for line in entry.lines], list(map(keys.of, entry.characters))
    return _fields(entry, lines=lines, characters=characters) | {"marks": entry.marks, "secret": entry.secret}


def controls_object(controls: Controls) -> Doc:
    return _fields(controls, preview=preview_object(controls.preview))


def _terms(terms: tuple[Term, ...]) -> list[Doc]:
    return [{"label": term.label, "value": term.value} for term in terms]


def _pool_object(pool: Pool) -> Doc:
    return {
        "label": pool.label,
        "total": pool.total,
        "terms": _terms(pool.terms),
        "difficulty": pool.target,
        "difficulty_terms": _terms(pool.difficulty),
    }


def preview_object(preview: Preview) -> Doc:
    odds = preview.odds
    return {
        "line": preview.line,
        "read_as": preview.read_as,
        "text": preview.text,
        "problem": preview.error,
        "completions": plain(preview.completions),
        "pool": _pool_object(preview.pool) if preview.pool else None,
        "chances": preview.chances,
        "win": preview.win if preview.chances else None,
        "outcomes": dict(odds.outcomes) if odds and preview.chances else {},
        "offers": plain(preview.offers),
    }
