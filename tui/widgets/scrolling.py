"""A window on more lines than fit."""

from __future__ import annotations

from collections.abc import Sequence

from gloaming.tui.widgets.text import SPACE, Line, Span, filled, styled

_STEPS = {"up": -1, "k": -1, "down": 1, "j": 1, "wheel_up": -3, "wheel_down": 3}
_FAR = 10**9


def step_of(key: str, page: int) -> int:
    """How many rows a key moves by, or 0 if it is no moving key."""
    page = max(1, page - 1)
    return _STEPS.get(key) or {"pageup": -page, "pagedown": page, "home": -_FAR, "end": _FAR}.get(key, 0)


def with_scrollbar(lines: Sequence[Line], width: int, height: int, top: int, total: int) -> list[Line]:
    """The visible lines at exactly this size. The last column is the bar's."""
    size = max(1, height * height // max(1, total))
    start = round((height - size) * top / (total - height)) if total > height else height
    thumb = Span("┃", "faint")
    return [
        [*line, thumb if start <= row < start + size else SPACE]
        for row, line in enumerate(filled(lines, width - 1, height))
    ]


class Scroll:
    """Scrolls through lines that have no cursor."""

    def __init__(self) -> None:
        self.top = 0
        self.height = 1

    def press(self, key: str) -> bool:
        step = step_of(key, self.height)
        self.top = max(0, self.top + step)
        return bool(step)

    def reveal(self, first: int, last: int, height: int) -> None:
        """Move as little as will bring these lines into sight."""
        self.top = max(0, min(first, max(self.top, last - height + 1)))

    def window(self, lines: Sequence[Line], width: int, height: int) -> list[Line]:
        """Lines should be one cell narrower than `width`."""
        self.height = height
        self.top = max(0, min(self.top, len(lines) - height))
        return with_scrollbar(lines[self.top : self.top + height], width, height, self.top, len(lines))


class Cursor:
    """Picks one of some rows, of a line each. A click on row 3 is reported as `row:3`."""

    def __init__(self, index: int = 0) -> None:
        self.index = index
        self._scroll = Scroll()

    def press(self, key: str, count: int) -> bool:
        step = step_of(key, self._scroll.height)
        if key.startswith("row:"):
            self.index = int(key.removeprefix("row:"))
        self.index = max(0, min(count - 1, self.index + step))
        return bool(step) or key.startswith("row:")

    def visible(self, count: int, height: int) -> range:
        """The rows in sight, for a list too long to draw whole."""
        self.index = max(0, min(count - 1, self.index))
        self._scroll.height = height
        self._scroll.top = max(0, min(self._scroll.top, count - height))
        self._scroll.reveal(self.index, self.index, height)
        return range(self._scroll.top, min(count, self._scroll.top + height))

    def draw(self, shown: Sequence[Line], count: int, width: int, height: int) -> list[Line]:
        """`shown` are the lines of the `visible` rows."""
        top = self._scroll.top
        rows = [
            styled(line, "selection" if row == self.index else "", f"row:{row}")
            for row, line in enumerate(filled(shown, width - 1, len(shown)), top)
        ]
        return with_scrollbar(rows, width, height, top, count)

    def window(self, lines: Sequence[Line], width: int, height: int) -> list[Line]:
        return self.draw([lines[row] for row in self.visible(len(lines), height)], len(lines), width, height)
