"""The sheet beside the guide. What has just changed is marked, and is kept in sight."""

from __future__ import annotations

from gloaming.engine.table.views.creation_sheet import Held, Part
from gloaming.tui.widgets.gauges import gauge_line
from gloaming.tui.widgets.scrolling import Scroll
from gloaming.tui.widgets.text import DOT, Line, Span, flow, gap, rule, spread, styled, width_of

_FRESH = "good bold"
_NARROWEST_WITH_DOTS = 36
_SHORT = 3


def _specialties(entry: Held) -> Line:
    return [Span(f" ({entry.specialties})", "dim")] if entry.specialties else []


class GrowingSheet:
    """Draws the character so far, beside the guide."""

    def __init__(self) -> None:
        self._parts: list[Part] = []
        self._fresh: set[Held] = set()
        self._scroll = Scroll()

    def update(self, parts: list[Part]) -> None:
        if self._parts and parts != self._parts:
            before = {entry for part in self._parts for entry in part.entries}
            self._fresh = {entry for part in parts for entry in part.entries} - before
        self._parts = parts

    def draw(self, width: int, height: int) -> list[Line]:
        """With dots if there is room for them, and otherwise in figures."""
        blocks = [self._block(part, width - 1, has_dots=width >= _NARROWEST_WITH_DOTS) for part in self._parts]
        if sum(map(len, blocks)) > height:
            blocks = [self._block(part, width - 1, has_dots=False) for part in self._parts]
        lines = [line for block in blocks for line in block]
        if fresh := [place for place, line in enumerate(lines) if any(_FRESH in span.role for span in line)]:
            self._scroll.reveal(max(0, fresh[0] - 1), fresh[-1], height)
        return self._scroll.window(lines, width, height)

    def _block(self, part: Part, width: int, *, has_dots: bool) -> list[Line]:
        if not part.title:
            return flow(([Span(entry.label, self._role(entry) or "bold")] for entry in part.entries), width, DOT)
        head = [rule(width, part.title)]
        if has_dots and all(entry.gauge and entry.gauge.style == "dots" for entry in part.entries):
            return head + flow((self._with_dots(entry, width) for entry in part.entries), width, gap(1))
        shorts = {entry.label[:_SHORT] for entry in part.entries}
        is_short = part.title == "Attributes" and len(shorts) == len(part.entries) > 5
        entries = [self._in_figures(entry, is_short=is_short) for entry in part.entries]
        if is_short:
            rows = (entries[first : first + 3] for first in range(0, len(entries), 3))
            return head + [line for row in rows for line in flow(row, width, gap(2))]
        return head + flow(entries, width, Span(", ", "faint"))

    def _role(self, entry: Held) -> str:
        return _FRESH if entry in self._fresh else ""

    def _with_dots(self, entry: Held, width: int) -> Line:
        """Two to a line, unless the name is long."""
        assert entry.gauge is not None
        half, dots = (width - 1) // 2, gauge_line(entry.gauge._replace(length=max(1, entry.gauge.value)), 10)
        dots = [*dots, gap(max(0, 5 - max(1, entry.gauge.value)))]
        label = [Span(entry.label, self._role(entry)), *_specialties(entry)]
        return spread(label, dots, half if width_of(label) + 6 <= half else width)

    def _in_figures(self, entry: Held, *, is_short: bool) -> Line:
        label = Span(entry.label[:_SHORT] if is_short else entry.label)
        figure = [Span(" "), Span(str(entry.gauge.value), "accent bold")] if entry.gauge else []
        return styled([label, *figure, *_specialties(entry)], self._role(entry))
