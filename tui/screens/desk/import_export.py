"""Importing and exporting from the palette."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from gloaming.tui.widgets.dialog import Choice, Picker
from gloaming.tui.widgets.path_question import PathQuestion

if TYPE_CHECKING:
    from gloaming.tui.contexts import ImportContext, PanelContext


def ask_for_import(context: ImportContext) -> None:
    def take(file: str) -> None:
        # By way of the roll line, where a refused one stays to be mended, as with “as NAME”.
        context.offer(f"import {file}")
        context.submit()

    about = "A Progeny save or a Foundry actor. Type its path, or drop the file here."
    context.open(PathQuestion(context, "Import a character", about, take, ".json"))


def choose_export(context: PanelContext) -> None:
    view, session = context.view, context.view.last_played_session()
    lines = {f"Recap of session {session}": ("the players' edition", f"recap {session}")}
    if context.seat.is_storyteller:
        lines[f"Secret recap of session {session}"] = ("the Storyteller's edition", f"recap {session} storyteller")
    rows = (row for row in map(view.row, view.cast) if row and row.open)
    lines |= {row.name: ("the sheet, fit to print", f"export {row.handle}") for row in rows}
    choices = [Choice(label, partial(context.run, line), note) for label, (note, line) in lines.items()]
    context.open(Picker(context, "Export", choices))
