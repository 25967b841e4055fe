"""The one Textual widget: it shows a frame of lines, and sends the terminal only the cells that changed."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from itertools import compress, count
from operator import ne
from typing import TYPE_CHECKING

from textual import events
from textual.geometry import Offset, Region
from textual.strip import Strip

from gloaming.tui.look import Look
from gloaming.tui.textual_internals import BareScreen
from gloaming.tui.widgets.text import Line, width_of

if TYPE_CHECKING:
    from gloaming.tui.pointer import Pointer

_WHEEL: dict[type, str] = {events.MouseScrollUp: "wheel_up", events.MouseScrollDown: "wheel_down"}


def _alike_at_first(one: Line, other: Line) -> int:
    """How many spans they begin with in common. No loop is in Python, since this runs for each row of each seat."""
    unlike = compress(count(), map(ne, one, other))
    return next(unlike, min(len(one), len(other)))


def difference(old: list[Line], new: list[Line], look: Look) -> str:
    """What turns a terminal that shows `old` into one that shows `new`."""
    parts = []
    for y, (before, after) in enumerate(zip(old, new, strict=True)):
        if before is after or before == after:
            continue
        first = _alike_at_first(before, after)
        last = _alike_at_first(before[first:][::-1], after[first:][::-1])
        parts.append(f"\x1b[{y + 1};{width_of(after[:first]) + 1}H{look.ansi(tuple(after[first : len(after) - last]))}")
    return "".join(parts) + "\x1b[0m" if parts else ""


class Stage(BareScreen, inherit_bindings=False, inherit_css=False):
    """Puts the rows that `draw` gives on the terminal, and turns the mouse into keys for `press`.

    Textual asks for all of it on a resize. Between those, `paint` goes round its 60-a-second timer and its
    whole-line updates, which would cost several times the roll itself.
    """

    ALLOW_SELECT = False
    DEFAULT_CSS = ""

    def __init__(
        self, draw: Callable[[int, int], list[Line]], look: Callable[[], Look], press: Callable[[str], None]
    ) -> None:
        super().__init__()
        self.rows: list[Line] = []
        self._draw = draw
        self._look = look
        self._press = press
        self._painted: tuple[Look, int, int] | None = None

    def render_lines(self, crop: Region) -> list[Strip]:
        look, (width, height) = self._look(), self.outer_size
        self.rows, self._painted = self._draw(width, height), (look, width, height)
        strips = (Strip(look.segments(row), width) for row in self.rows[crop.y : crop.bottom])
        return [strip.crop(crop.x, crop.right) for strip in strips]

    def paint(self) -> None:
        look, (width, height) = self._look(), self.outer_size
        if self._painted != (look, width, height):
            self.refresh()
            return
        old, self.rows = self.rows, self._draw(width, height)
        if text := difference(old, self.rows, look):
            self._place_cursor()
            self.send_to_terminal(text)

    def _place_cursor(self) -> None:
        """The real cursor is hidden, but an input method opens where it is."""
        for y in range(len(self.rows) - 1, max(-1, len(self.rows) - 8), -1):
            for place, span in enumerate(self.rows[y]):
                if "cursor" in span.role:
                    self.app.cursor_position = Offset(width_of(self.rows[y][:place]), y)
                    return

    @cached_property
    def _pointer(self) -> Pointer:
        from gloaming.tui.pointer import Pointer

        return Pointer()

    def take_mouse(self, event: events.MouseEvent) -> None:
        key, x, y = _WHEEL.get(type(event), ""), event.screen_x, event.screen_y
        if isinstance(event, events.MouseDown) and event.button == 1:
            key = self._pointer.press(self.rows, x, y)
        elif isinstance(event, events.MouseMove) and event.button == 1:
            key = self._pointer.drag(x, y)
        elif isinstance(event, events.MouseUp):
            self._pointer.release()
        if key:
            self._press(key)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        """Textual's pilot hands its clicks straight to the screen."""
        self.take_mouse(event)
