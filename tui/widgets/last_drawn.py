"""Keeping what was last drawn, for a part of the screen that most rolls leave as it is."""

from __future__ import annotations

from collections.abc import Callable

from gloaming.tui.widgets.text import Line


class LastDrawn:
    """Draws again only when something that shows has changed."""

    def __init__(self) -> None:
        self._shown: object = None
        self._lines: list[Line] = []

    def lines(self, all_that_shows: tuple[object, ...], draw: Callable[[], list[Line]]) -> list[Line]:
        if all_that_shows != self._shown:
            self._shown, self._lines = all_that_shows, draw()
        return list(self._lines)
