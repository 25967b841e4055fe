"""One seat's whole screen, put together from its parts."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gloaming.engine.hosting.faults import FAULT
from gloaming.tui import bars
from gloaming.tui.widgets.last_drawn import LastDrawn
from gloaming.tui.widgets.pending import pending_lines
from gloaming.tui.widgets.side_log import first_hints, latest_lines, side_log
from gloaming.tui.widgets.text import Line, Span, crop, filled, fit, gap, paragraph, width_of

if TYPE_CHECKING:
    from gloaming.tui.workspace import Workspace

WIDE = 120
SMALLEST = (40, 14)
_DIVIDER = Span("│", "faint")


def is_too_small(width: int, height: int) -> bool:
    return width < SMALLEST[0] or height < SMALLEST[1]


class Frame:
    """Draws a workspace. While only the roll line changes, the screen and the footer are not drawn again."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        # By size, since what stands under the roll line grows and shrinks from key to key.
        self._upper: dict[tuple[int, int], list[Line]] = {}
        self._footers: dict[tuple[int, bool], Line] = {}
        self._header = LastDrawn()
        self._revision = workspace.revision

    def rows(self, width: int, height: int) -> list[Line]:
        """`height` lines, each of exactly `width` cells.

        A dialog that fails to draw is closed, and a screen that fails gives way to the log.
        """
        workspace = self._workspace
        workspace.size = width, height
        # A frame may fall due before the news has been taken in.
        if workspace.is_stale:
            workspace.refresh()
        if self._revision != workspace.revision:
            self._revision = workspace.revision
            self._upper.clear()
        for _ in range(3):
            with workspace.guarded(f"drawing {workspace.screen.key}"):
                return self._draw(width, height)
            workspace.show(workspace.screen.key if workspace.dialogs or workspace.view.rules.rolls_only else "log")
        return filled(paragraph(FAULT, width, "dire"), width, height)

    def _draw(self, width: int, height: int) -> list[Line]:
        workspace = self._workspace
        if is_too_small(width, height):
            return filled(self._size_message(width, height), width, height)
        if workspace.dialogs and workspace.dialogs[0].fills_screen:
            return self._only_dialogs(width, height)
        feedback = bars.feedback(workspace, width)
        tour: list[Line] = []
        if workspace.tour and not workspace.dialogs:
            tour = workspace.tour.draw(width)[: max(0, height - 9 - len(feedback))]
        size = width, height - 2 - max(bars.UNDER_LINE, len(feedback)) - len(tour)
        if size not in self._upper:
            self._upper = {other: rows for other, rows in self._upper.items() if other[0] == width}
            self._upper[size] = self._draw_upper(*size)
            self._footers.clear()
        # A screen's advice and footer depend on what it has just drawn.
        under = feedback or bars.advice(workspace, width)
        return [*self._upper[size], *tour, bars.roll_line(workspace, width), *under, self._footer(width)]

    def _footer(self, width: int) -> Line:
        """Of the roll line, only whether it is empty bears on the footer."""
        key = width, bool(self._workspace.line.text)
        if key not in self._footers:
            self._footers[key] = bars.footer(self._workspace, width)
        return self._footers[key]

    def _size_message(self, width: int, height: int) -> list[Line]:
        needed, quit_key = f"{SMALLEST[0]}×{SMALLEST[1]}", self._workspace.keymap.shown("quit")
        text = f"Make this window larger: it is {width}×{height}, and needs {needed}. Only {quit_key} works until then."
        message = self._workspace.message
        return paragraph(text, width) + (paragraph(message.text, width, message.role) if message else [])

    def _only_dialogs(self, width: int, height: int) -> list[Line]:
        workspace = self._workspace
        keys = [fit([gap(1), *line], width) for line in bars.other_hints(workspace, width)]
        message = bars.feedback(workspace, width) or keys
        tall = height - 1 - len(message)
        rows = workspace.dialogs[0].framed(width, tall)
        for dialog in workspace.dialogs[1:][-1:]:
            rows = _overlaid(rows, dialog.framed(width, tall), width)
        return [*rows, *message, bars.footer(workspace, width)]

    def _draw_upper(self, width: int, height: int) -> list[Line]:
        workspace = self._workspace
        shows = workspace.view, workspace.screen, width, len(workspace.connection.present)
        top = self._header.lines(shows, lambda: list(filter(None, [bars.header(workspace, width)])))
        height -= len(top)
        pending = pending_lines(
            workspace.news,
            workspace.keymap,
            width,
            height // 3 + 1,
            screen_key=workspace.screen.key,
            typing=workspace.typing,
            is_writing=bool(workspace.line.text.strip()),
        )
        rows = self._body(width, height - len(pending)) + pending
        for dialog in workspace.dialogs[-2:]:
            rows = _overlaid(rows, dialog.framed(width, height), width)
        return top + rows

    def _body(self, width: int, height: int) -> list[Line]:
        workspace, screen = self._workspace, self._workspace.screen
        if not screen.wants_log:
            return screen.draw(width, height)
        news, keymap = workspace.news, workspace.keymap
        has_begun = workspace.tour or (news.own_result and not workspace.view.hints)
        hints = () if has_begun else first_hints(workspace.view, workspace.seat, workspace.selected)
        if width < WIDE:
            latest = latest_lines(news, keymap, hints, width, height // 3 + 1)
            return screen.draw(width, height - len(latest)) + latest
        side = min(72, 38 + (width - WIDE) * 3 // 8)
        pairs = zip(screen.draw(width - side - 1, height), side_log(news, keymap, hints, side, height), strict=True)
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
