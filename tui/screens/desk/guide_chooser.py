"""A row's offers, as a list that narrows as one types, with the one under the cursor explained beside it."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from gloaming.engine.model.text import fold, words_of
from gloaming.engine.systems.framework.guidance import Facts, Option, facts_of
from gloaming.engine.table.views.creation_rows import StepRow
from gloaming.tui.screens.desk.guide_drawing import explanation
from gloaming.tui.widgets.editor import Editor
from gloaming.tui.widgets.scrolling import Cursor
from gloaming.tui.widgets.text import Line, Span, at_most, cells, columns, filled, paragraph, rule, spread

_NARROWEST_EXPLANATION = 28
_SHORT_NOTE = 6


def _shortened(note: str) -> str:
    """`Fortitude 2` as `For 2`, and `15 xp` as `15`."""
    first, _, last = note.rpartition(" ")
    if last.isdecimal():
        return f"{first[:3]} {last}".strip()
    return first if first.isdecimal() else note if cells(note) < _SHORT_NOTE else ""


class Chooser:
    """Lets one of a row's offers be chosen.

    A click picks an offer so that it can be read, and a second click takes it.
    """

    def __init__(self, row: StepRow, explain: Callable[[Option], Facts], take: Callable[[Option], None]) -> None:
        if len(row.offers) > 1 and len({one.note for one in row.offers}) == 1:
            row = row._replace(offers=tuple(one._replace(note="") for one in row.offers))
        self._row = row
        self._explain = cache(explain)
        self._take = take
        self._editor = Editor()
        self._cursor = Cursor(next((place for place, one in enumerate(row.offers) if one.name == row.text), 0))
        self._found = self._fitting()

    def _fitting(self) -> list[Option]:
        text, ask = self._editor.text.strip(), self._row.ask
        words, typed = words_of(text), fold(text)
        found = [one for one in self._row.offers if all(word in fold(f"{one.name} {one.note}") for word in words)]
        found.sort(key=lambda one: (fold(one.name) != typed, not fold(one.name).startswith(typed)))
        if ask and text and typed not in (fold(one.name) for one in found):
            found.append(Option(f"“{text}”", ask.line(text), facts=facts_of(("", "As you typed it."))))
        elif ask and not text:
            found.append(Option("Something else…", facts=facts_of(("", ask.prompt)), ask=ask))
        return found

    def _narrow(self) -> None:
        self._found, self._cursor.index = self._fitting(), 0

    def press(self, key: str) -> bool:
        if key in ("enter", f"row:{self._cursor.index}"):
            if self._found:
                self._take(self._found[self._cursor.index])
            return True
        before = self._editor.text
        if not self._editor.press(key):
            return self._cursor.press(key, len(self._found))
        if self._editor.text != before:
            self._narrow()
        return True

    def paste(self, text: str) -> None:
        self._editor.insert(text)
        self._narrow()

    def draw(self, width: int, height: int, aside: str) -> list[Line]:
        """`aside` is shown under the explanation, if there is room."""
        label = f"{self._row.label.strip(' +')} "
        ghost = "" if self._editor.text else " Type to narrow"
        head = [[Span(label, "bold"), Span("❯ ", "accent"), *self._editor.draw(width - cells(label) - 2, ghost=ghost)]]
        head.append(rule(width))
        tall = max(1, height - len(head))
        if not self._found:
            return [*head, [Span(" Nothing fits.", "dim")]]
        offers = (*self._row.offers, *self._found[-1:])
        names, notes = max(cells(one.name) for one in offers) + 3, max(cells(one.note) for one in offers) + 1
        if width < _NARROWEST_EXPLANATION + 18:
            listed = min(len(self._found), max(1, tall // 2))
            told = self._told(width, tall - listed - 1)
            return [*head, *self._list(width, listed, is_short=names + notes > width), rule(width), *told]
        room = min(width - _NARROWEST_EXPLANATION - 1, width * 3 // 5)
        is_short = names + notes > room
        left = min(room, names + (min(notes, _SHORT_NOTE) if is_short else notes))
        right = width - left - 1
        told, below = self._told(right, tall), paragraph(aside, right, "dim")
        told = [*filled(told, right, tall - len(below)), *below] if len(told + below) < tall else told
        return head + columns([self._list(left, tall, is_short=is_short), filled(told, right, tall)], [left, right])

    def _list(self, width: int, height: int, *, is_short: bool) -> list[Line]:
        shown = []
        for place in self._cursor.visible(len(self._found), height):
            offer = self._found[place]
            mark = Span("▶" if place == self._cursor.index else "✓" if offer.name == self._row.text else " ", "accent")
            note = _shortened(offer.note) if is_short else offer.note
            has_room = note and (note[0].isdecimal() or cells(offer.name) + cells(note) + 3 <= width)
            shown.append(spread([mark, Span(offer.name)], [Span(note, "dim")] if has_room else [], width - 1))
        return self._cursor.draw(shown, len(self._found), width, height)

    def _told(self, width: int, height: int) -> list[Line]:
        offer = self._found[self._cursor.index]
        title = " · ".join(filter(None, [offer.name, offer.note if offer.note[:1].isalpha() else ""]))
        lines = explanation(self._explain(offer), width, is_spaced=True)
        if 2 * len(lines) > height + 8:
            lines = explanation(self._explain(offer), width)
        # The list names it too, so its name gives way to the explanation.
        named = paragraph(title, width, "heading bold")
        return at_most([*(named if len(named + lines) <= height or offer.row else []), *lines], height, width)
