"""Whispers that the seat has yet to read: their mark above the roll line, and the box that they are read in."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gloaming.engine.table.views.log import EntryView, NoteView
from gloaming.engine.table.views.sheet import quoted
from gloaming.tui.widgets.dialog import Page
from gloaming.tui.widgets.entries import clock_of
from gloaming.tui.widgets.text import NARROW, Line, Span, key_hint, paragraph, rule, spread

if TYPE_CHECKING:
    from gloaming.tui.keymap import Keymap
    from gloaming.tui.widgets.dialog import DialogContext


def _words(whisper: EntryView) -> str:
    return " ".join(line.facts["text"] for line in whisper.lines if isinstance(line, NoteView))


def unread_lines(keymap: Keymap, whispers: list[EntryView], width: int) -> list[Line]:
    """The start of the newest."""
    last = whispers[-1]
    label = f"{len(whispers)} unread" if whispers[1:] else "Read"
    lead = f"{last.seat}: " if width < NARROW else f"{last.seat} whispers: "
    said = [Span(lead, "secret bold", "action:notices"), Span(_words(last), "secret italic", "action:notices")]
    return [spread(said, key_hint(keymap.shown("notices"), label, "action:notices"), width)]


class Whispers(Page):
    """The whispers that were unread, in full."""

    title = "Whispers"
    is_for_reading = True
    hints = (("Enter", "Whisper back"), ("↑↓", "Scroll"))

    def __init__(self, context: DialogContext, whispers: list[EntryView]) -> None:
        super().__init__(context)
        self._whispers = whispers

    def lines(self, width: int) -> list[Line]:
        lines: list[Line] = []
        for whisper in self._whispers:
            lines.append(rule(width, whisper.seat, [Span(clock_of(whisper), "dim")], role="secret"))
            lines += paragraph(_words(whisper), width, "italic")
        return lines

    def press(self, key: str) -> bool:
        if key != "enter":
            return super().press(key)
        seat = self._whispers[-1].seat
        self.context.offer(f"whisper {seat if seat.isalnum() else quoted(seat)} ")
        return True
