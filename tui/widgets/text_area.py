"""Text of many lines being typed, wrapped at its words. It has the roll line's editing keys."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable
from functools import lru_cache
from itertools import groupby, pairwise

from gloaming.engine.model import limits
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import clean
from gloaming.tui.widgets.editor import Editor
from gloaming.tui.widgets.scrolling import Scroll
from gloaming.tui.widgets.text import DRAG, Line, Span, cells, fit, place_of, styled

_CLICK = "area:"
_TAB = "    "
_ROWS = {"up": -1, "down": 1}
_WHEEL = {"wheel_up": -3, "wheel_down": 3}

# Gives the role of each character of a line.
Colouring = Callable[[str], list[str]]


def _shown(character: str) -> str:
    """A file may hold what a terminal would obey. It stays in the text, and is drawn as a dot."""
    return _TAB if character == "\t" else clean(character) or "·"


def _width(text: str) -> int:
    return len(text) if text.isascii() and text.isprintable() else sum(cells(_shown(one)) for one in text)


@lru_cache(maxsize=8192)
def _row_starts(line: str, width: int) -> tuple[int, ...]:
    """Each row keeps a cell free for the cursor."""
    starts, used, after_space = [0], 0, 0
    for place, character in enumerate(line) if _width(line) >= width else ():
        size = _width(character)
        while used + size >= width and place > starts[-1]:
            starts.append(after_space if after_space > starts[-1] else place)
            used = _width(line[starts[-1] : place])
        used += size
        after_space = place + 1 if character == " " else after_space
    return tuple(starts)


class TextArea(Editor):
    """An editor of many lines, which wraps and scrolls."""

    def __init__(self, text: str, colouring: Colouring) -> None:
        super().__init__()
        self.text = text
        self._colouring = colouring
        self._scroll = Scroll()
        self._columns = 80
        self._goal: int | None = None
        self._follows_cursor = True
        self._laid_out: tuple[str, int, list[int]] = "", 0, []

    @property
    def line_so_far(self) -> str:
        return self.text[self.text.rfind("\n", 0, self.place) + 1 : self.place]

    def insert(self, text: str) -> None:
        text = "\t".join(clean(part, multiline=True) for part in re.sub("\r\n?", "\n", text).split("\t"))
        if len(self.text) + len(text) > limits.FILE_BYTES:
            raise Refusal(f"A page holds at most {limits.FILE_BYTES:,} characters, so that was not put in.")
        self._replace(*self._span, text, "type")
        self._follows_cursor = True

    def replace_last(self, length: int, text: str) -> None:
        """Put this in the place of so many characters before the cursor, as one step to undo."""
        self._replace(self.place - length, self.place, text, "cut")

    def _starts(self) -> list[int]:
        """Where each row begins."""
        if self._laid_out[:2] != (self.text, self._columns):
            starts, at = list[int](), 0
            for line in self.text.split("\n"):
                starts += [at + start for start in _row_starts(line, self._columns)]
                at += len(line) + 1
            self._laid_out = self.text, self._columns, starts
        return self._laid_out[2]

    def _row_end(self, row: int) -> int:
        """The last place in it where the cursor can be."""
        starts = self._starts()
        return starts[row + 1] - 1 if row + 1 < len(starts) else len(self.text)

    def _place_in(self, row: int, column: int) -> int:
        starts = self._starts()
        if not 0 <= row < len(starts):
            return 0 if row < 0 else len(self.text)
        place, end = starts[row], self._row_end(row)
        while place < end and (column := column - _width(self.text[place])) >= 0:
            place += 1
        return place

    def _reach(self, move: str) -> int:
        text, place = self.text, self.place
        start, end = text.rfind("\n", 0, place) + 1, (text + "\n").find("\n", place)
        if move in ("home", "end"):
            return start if move == "home" else end
        if place == (start if move.endswith("left") else end):
            return max(0, place - 1) if move.endswith("left") else min(len(text), place + 1)
        line = Editor()
        line.text, line.place = text[start:end], place - start
        return start + line._reach(move)

    def _go_to(self, place: int, *, is_selecting: bool) -> None:
        self._anchor = (self.place if self._anchor is None else self._anchor) if is_selecting else None
        self.place, self.last_edit = place, "move"

    def press(self, key: str) -> bool:
        name, goal, self._goal = key.replace("shift+", ""), self._goal, None
        page = max(1, self._scroll.height - 1)
        self._follows_cursor = key not in _WHEEL
        if key in _WHEEL:
            self._scroll.press(key)
        elif step := (_ROWS | {"pageup": -page, "pagedown": page}).get(name):
            row = bisect_right(self._starts(), self.place) - 1
            self._goal = _width(self.text[self._starts()[row] : self.place]) if goal is None else goal
            self._go_to(self._place_in(row + step, self._goal), is_selecting=name != key)
        elif name in ("ctrl+home", "ctrl+end"):
            self._go_to(0 if name == "ctrl+home" else len(self.text), is_selecting=name != key)
        elif key.removeprefix(DRAG).startswith(_CLICK):
            clicked, across, down = place_of(key)
            place = self._place_in(int(clicked.removeprefix(_CLICK)) + down, across)
            self._point(place, is_dragged=key.startswith(DRAG))
        elif name == "enter":
            self.last_edit = ""
            self.insert("\n")
        elif key == "tab":
            self.insert("\t")
        elif key == "ctrl+k" and not self.selection and self.place == self._reach("end"):
            return super().press("alt+d")
        else:
            return super().press(key)
        return True

    def _row(self, start: int, end: int) -> Line:
        text, (first, last) = self.text, self._span
        line_start = text.rfind("\n", 0, start) + 1
        line_end = text.find("\n", start)
        line = text[line_start:] if line_end < 0 else text[line_start:line_end]
        roles = self._colouring(line)

        def role_at(place: int) -> str:
            if first <= place < last or place == first == last:
                return "reverse cursor"
            return roles[place - line_start] if place - line_start < len(roles) else ""

        places = groupby(range(start, end), role_at)
        drawn = ((role, (text[place : place + 1].replace("\n", "") or " " for place in run)) for role, run in places)
        return [Span("".join(map(_shown, characters)), role) for role, characters in drawn]

    def window(self, width: int, height: int) -> list[Line]:
        """Exactly this size, with its scrollbar."""
        self._columns = max(6, width - 1)
        starts, scroll = self._starts(), self._scroll
        if self._follows_cursor:
            row = bisect_right(starts, self.place) - 1
            scroll.reveal(row, row, height)
        scroll.top = top = max(0, min(scroll.top, len(starts) - height))
        edges = [*starts[top : top + height + 1], len(self.text) + 1][: height + 1]
        rows = [self._row(start, end) for start, end in pairwise(edges)]
        rows += [[]] * (height - len(rows))
        clickable = [styled(fit(row, width - 1), "", f"{_CLICK}{number}@") for number, row in enumerate(rows, top)]
        return scroll.with_bar(clickable, len(starts), width, height)
