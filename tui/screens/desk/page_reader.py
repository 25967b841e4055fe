"""One page being read: its text, the link that is picked, and what links back."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gloaming.engine.model.text import fold
from gloaming.engine.table.views.prose import Run
from gloaming.tui.widgets.prose import LINK, DrawnPage, drawn_blocks, span_of
from gloaming.tui.widgets.scrolling import Scroll
from gloaming.tui.widgets.text import DOT, Line, Span, flow, joined, paragraph, rule, styled

if TYPE_CHECKING:
    from gloaming.engine.table.views.pages import PageView


def _drawn(page: PageView, width: int, edit_keys: str) -> DrawnPage:
    drawn = drawn_blocks(page.blocks, width)
    if not page.blocks:
        advice = f" Press {edit_keys} to write in it." if edit_keys else ""
        drawn.lines.extend(paragraph(f"This page is empty.{advice}", width, "dim"))
    if page.character:
        drawn.lines.extend([[], [span_of(Run(f"The sheet of {page.title}", character=page.character), drawn.links)]])
    if page.backlinks:
        links = ([span_of(Run(row.title, page=row.name), drawn.links)] for row in page.backlinks)
        drawn.lines.extend([[], rule(width, "Linked from", role="dim"), *flow(links, width, DOT)])
    return drawn


class PageReader:
    """Draws one page, and keeps its scrolling and the link that is picked."""

    def __init__(self, heading: str = "") -> None:
        self.scroll = Scroll()
        self._heading = heading
        self._picked = -1
        self._is_sought = False
        self._source: tuple[PageView | None, int, str] = None, 0, ""
        self._drawn = DrawnPage([], [], {})

    @property
    def has_links(self) -> bool:
        return bool(self._drawn.links)

    def link(self, key: str = "") -> Run | None:
        """The one that was clicked, or else the one that is picked."""
        place = int(key.removeprefix(LINK)) if key else self._picked
        return self._drawn.links[place] if 0 <= place < len(self._drawn.links) else None

    def pick(self, step: int) -> None:
        if self._drawn.links:
            self._picked = (max(self._picked, 0 if step < 0 else -1) + step) % len(self._drawn.links)
            self._is_sought = True

    def draw(self, page: PageView, width: int, height: int, edit_keys: str) -> list[Line]:
        if self._source[0] is not page or self._source[1:] != (width, edit_keys):
            self._source, self._drawn = (page, width, edit_keys), _drawn(page, width - 2, edit_keys)
        standing = Span(page.shown, "good") if page.shown else Span("◎ private", "secret")
        head = [
            *paragraph(page.title, width - 2, "accent bold")[:2],
            joined([[Span(page.kind.capitalize(), "dim italic")] if page.kind else [], [standing]]),
            [],
        ]
        lines, tall, click = self._drawn.lines, height - len(head), f"{LINK}{self._picked}"
        if self._heading:
            self.scroll.top, self._heading = self._drawn.headings.get(fold(self._heading.rpartition("#")[2]), 0), ""
        if self._is_sought:
            found = [place for place, line in enumerate(lines) if any(span.click == click for span in line)]
            self.scroll.reveal(min(found, default=0), max(found, default=0), tall)
            self._is_sought = False
        rows = self.scroll.window(lines, width, tall)
        marked = [[styled([one], "reverse")[0] if one.click == click else one for one in row] for row in rows]
        return [*head, *marked]
