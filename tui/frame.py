"""One seat's whole screen, put together from its parts."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gloaming.tui.widgets import bars
from gloaming.tui.widgets.pending import pending_lines
from gloaming.tui.widgets.recent import latest_lines, side_log
from gloaming.tui.widgets.text import Line, Span, crop, filled, fit, gap, paragraph, width_of

if TYPE_CHECKING:
    from gloaming.tui.shell import Shell

WIDE = 120
SMALLEST = (40, 14)
_DIVIDER = Span("│", "faint")


def is_too_small(width: int, height: int) -> bool:
    return width < SMALLEST[0] or height < SMALLEST[1]


class Frame:
    """While only the roll line changes, the rest is not drawn again: call `forget` after anything else."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        # By size, since what stands under the roll line grows and shrinks from key to key.
        self._upper: dict[tuple[int, int], list[Line]] = {}

    def forget(self) -> None:
        self._upper.clear()

    def rows(self, width: int, height: int) -> list[Line]:
        """`height` lines, each of exactly `width` cells."""
        shell = self._shell
        if is_too_small(width, height):
            return filled(self._size_message(width, height), width, height)
        if shell.dialogs and shell.dialogs[0].fills_screen:
            return self._only_dialogs(width, height)
        reading = bars.reading(shell, width)
        tour = shell.tour.draw(width)[: max(0, height - 9 - len(reading))] if shell.tour and not shell.dialogs else []
        size = width, height - 2 - max(bars.UNDER_LINE, len(reading)) - len(tour)
        if size not in self._upper:
            self._upper = {other: rows for other, rows in self._upper.items() if other[0] == width}
            self._upper[size] = self._draw_upper(*size)
        # A screen's advice and footer depend on what it has just drawn.
        under = reading or bars.advice(shell, width)
        return [*self._upper[size], *tour, bars.roll_line(shell, width), *under, bars.footer(shell, width)]

    def _size_message(self, width: int, height: int) -> list[Line]:
        needed, quit_key = f"{SMALLEST[0]}×{SMALLEST[1]}", self._shell.keymap.shown("quit")
        text = f"Make this window larger: it is {width}×{height}, and needs {needed}. Only {quit_key} works until then."
        message = self._shell.message
        return paragraph(text, width) + (paragraph(message.text, width, message.role) if message else [])

    def _only_dialogs(self, width: int, height: int) -> list[Line]:
        shell = self._shell
        keys = [fit([gap(1), *line], width) for line in bars.other_hints(shell, width)]
        message = bars.reading(shell, width) or keys
        tall = height - 1 - len(message)
        rows = shell.dialogs[0].framed(width, tall)
        for dialog in shell.dialogs[1:][-1:]:
            rows = _overlaid(rows, dialog.framed(width, tall), width)
        return [*rows, *message, bars.footer(shell, width)]

    def _draw_upper(self, width: int, height: int) -> list[Line]:
        shell = self._shell
        top = [line] if (line := bars.header(shell, width)) else []
        height -= len(top)
        pending = pending_lines(shell, width, height // 3 + 1)
        rows = self._body(width, height - len(pending)) + pending
        for dialog in shell.dialogs[-2:]:
            rows = _overlaid(rows, dialog.framed(width, height), width)
        return top + rows

    def _body(self, width: int, height: int) -> list[Line]:
        shell, screen = self._shell, self._shell.screen
        if not screen.wants_log:
            return screen.draw(width, height)
        if width < WIDE:
            latest = latest_lines(shell, width, height // 3 + 1)
            return screen.draw(width, height - len(latest)) + latest
        side = min(72, 38 + (width - WIDE) * 3 // 8)
        pairs = zip(screen.draw(width - side - 1, height), side_log(shell, side, height), strict=True)
        return [[*left, _DIVIDER, *right] for left, right in pairs]


def _overlaid(rows: list[Line], box: list[Line], width: int) -> list[Line]:
    """The box in the middle, over a faded screen that no longer takes clicks."""
    box_width = width_of(box[0])
    left, top = (width - box_width) // 2, (len(rows) - len(box)) * 2 // 5
    faded = [[Span("".join([span.text for span in row]), "faint")] for row in rows]
    for row, line in enumerate(box, top):
        if left <= 6:
            faded[row] = [gap(left), *line, gap(width - left - box_width)]
        else:
            before, after = crop(faded[row], 0, left - 1), crop(faded[row], left + box_width + 1, width)
            faded[row] = [*before, gap(1), *line, gap(1), *after]
    return faded
