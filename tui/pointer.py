"""The mouse's left button, as the keys that the spans under it stand for."""

from __future__ import annotations

from collections.abc import Sequence

from gloaming.tui.widgets.text import DRAG, Line, cells


class Pointer:
    """Turns a press or a drag of the mouse into the `click` of the span under it.

    A span whose click ends in `@` wants the place too: see `text.place_of`. Only such a span can be dragged from.
    """

    def __init__(self) -> None:
        self._held: tuple[str, int, int] | None = None

    def press(self, rows: Sequence[Line], x: int, y: int) -> str:
        """Empty where there is nothing to click."""
        self._held = None
        click, start, end = "", 0, 0
        for span in rows[y] if 0 <= y < len(rows) else ():
            if span.text and span.click != click:
                click, start = span.click, end
            end += cells(span.text)
            if end <= x:
                continue
            if not click.endswith("@"):
                return click
            self._held = click, start, y
            return f"{click}{x - start},0"
        return ""

    def drag(self, x: int, y: int) -> str:
        if self._held is None:
            return ""
        click, left, top = self._held
        return f"{DRAG}{click}{x - left},{y - top}"

    def release(self) -> None:
        self._held = None
