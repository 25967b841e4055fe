"""The last band of a sheet: the character's ties, and the notes and pages about them."""

from __future__ import annotations

from gloaming.engine.model.documents import NOTES
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.table.views.cast import CastRow
from gloaming.engine.table.views.notes import note_view
from gloaming.engine.table.views.pages import notebook_of
from gloaming.engine.table.views.sheet import SheetBlock, SheetRow
from gloaming.engine.table.views.ties import tie_views

_MOST_PAGES = 20


def _ties(play: Play, cast_row: CastRow) -> SheetBlock:
    rows = (
        SheetRow(f"ties.{place}", tie.label, text=tie.text, remove=f"untie {tie.number}" if tie.mine else "")
        for place, tie in enumerate(tie_views(play, cast_row.id))
    )
    return SheetBlock("Ties", tuple(rows), f"tie {cast_row.handle} " if cast_row.mine else "")


def _notes(play: Play, cast_row: CastRow) -> SheetBlock:
    notes = (note_view(play, note) for note in play.get(NOTES, "notes", default=()) if note.get("about") == cast_row.id)
    rows = (
        SheetRow(
            f"table_notes.{note.id}",
            note.text,
            text=f"{note.author}, {note.standing}",
            edit=note.rewrite if note.mine else "",
            remove=f"erase {note.id}" if note.mine else "",
        )
        for note in notes
        if note
    )
    return SheetBlock("Noted", tuple(rows), f"note about {cast_row.handle} " if play.seat.role != "spectator" else "")


def _pages(play: Play, cast_row: CastRow) -> SheetBlock:
    found = notebook_of(play).about(cast_row.id) if play.notebook().pages else ()
    rows = [
        SheetRow(f"pages.{place}", row.title, text=row.shown or row.kind or "page", page=row.name)
        for place, row in enumerate(found[:_MOST_PAGES])
    ]
    if more := len(found) - len(rows):
        rows.append(SheetRow("pages.more", f"and {more} more", text=f"pages {cast_row.name}"))
    return SheetBlock("In the notebook", tuple(rows))


def sheet_records(play: Play, cast_row: CastRow) -> tuple[SheetBlock, ...]:
    """Without the blocks that are empty."""
    return tuple(
        block for block in (_ties(play, cast_row), _notes(play, cast_row), _pages(play, cast_row)) if block.rows
    )
