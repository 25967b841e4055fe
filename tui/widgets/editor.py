"""One line of text being typed, with a shell's editing keys and a selection."""

from __future__ import annotations

import re
from unicodedata import category

from gloaming.engine.model import limits
from gloaming.engine.model.text import clean, is_word_character
from gloaming.tui.widgets.text import DRAG, Line, Span, cells, crop, place_of

CLICK = "text@"
_SAME_AS = {
    "ctrl+a": "home",
    "ctrl+e": "end",
    "ctrl+b": "left",
    "ctrl+f": "right",
    "ctrl+d": "delete",
    "alt+b": "ctrl+left",
    "alt+left": "ctrl+left",
    "alt+f": "ctrl+right",
    "alt+right": "ctrl+right",
    "alt+backspace": "ctrl+w",
    "ctrl+backspace": "ctrl+w",
    "alt+delete": "alt+d",
    "ctrl+delete": "alt+d",
    "ctrl+underscore": "ctrl+z",
    "ctrl+slash": "ctrl+z",
}
_MOVES = ("left", "right", "home", "end", "ctrl+left", "ctrl+right")
# Each erases as far as a moving key would go.
_ERASERS = {"backspace": "left", "delete": "right"}
_CUTTERS = {"ctrl+w": "ctrl+left", "alt+d": "ctrl+right", "ctrl+u": "home", "ctrl+k": "end"}
_KEPT = 50


class Editor:
    """Holds one line of text and its cursor, and edits it by keys.

    `cuts` are what ctrl+y can put back, the newest last. `last_edit` is the sort of thing that the last key did.
    """

    def __init__(self, text: str = "") -> None:
        self.text = ""
        self.place = 0
        self.cuts: list[str] = []
        self.last_edit = ""
        self._anchor: int | None = None
        self._before: list[tuple[str, int]] = []
        self._scrolled = 0
        self.set(text)

    def set(self, text: str) -> None:
        self.text = clean(text)
        self.place, self._anchor, self.last_edit = len(self.text), None, ""
        if not text:
            self._before = []

    @property
    def _span(self) -> tuple[int, int]:
        anchor = self.place if self._anchor is None else self._anchor
        return min(anchor, self.place), max(anchor, self.place)

    @property
    def selection(self) -> str:
        return self.text[slice(*self._span)]

    @property
    def can_undo(self) -> bool:
        return bool(self._before)

    def insert(self, text: str) -> None:
        first, last = self._span
        # One character too many is kept, so that a line that was cut is refused and never played.
        room = max(0, limits.LINE + 1 - len(self.text) + last - first)
        self._replace(first, last, clean(text.replace("\r\n", "\n").replace("\r", "\n"))[:room], "type")

    def rewrite(self, text: str) -> None:
        """As one step to undo."""
        self._anchor, self.place, self.last_edit = 0, len(self.text), ""
        self.insert(text)
        self.last_edit = ""

    def _replace(self, first: int, last: int, text: str, kind: str) -> None:
        """A word that is typed, or a run of Backspaces, is one step to undo."""
        if kind != self.last_edit or kind == "cut" or text == " ":
            self._before = [*self._before[-_KEPT:], (self.text, self.place)]
        self.text = self.text[:first] + text + self.text[last:]
        self.place, self._anchor, self.last_edit = first + len(text), None, kind

    def press(self, key: str) -> bool:
        """False for a key that is not for editing."""
        if len(key) == 1 or key == "space":
            self.insert(" " if key == "space" else key)
            return True
        if key.removeprefix(DRAG).startswith(CLICK):
            self._point(self._place_at(place_of(key)[1]), is_dragged=key.startswith(DRAG))
            return True
        unshifted = key.replace("shift+", "")
        name = _SAME_AS.get(unshifted, unshifted)
        if name in _MOVES:
            self._move(name, is_selecting=unshifted != key)
        elif name in _ERASERS or name in _CUTTERS:
            self._erase(name)
        elif name in ("ctrl+y", "alt+y"):
            self._put_back(is_older=name == "alt+y")
        elif name == "ctrl+z":
            self.text, self.place = self._before.pop() if self._before else (self.text, self.place)
            self._anchor, self.last_edit = None, "undo"
        else:
            return False
        return True

    def _reach(self, move: str) -> int:
        text, place = self.text, self.place
        if move in ("home", "end"):
            return 0 if move == "home" else len(text)
        step = -1 if move.endswith("left") else 1
        ahead = text[:place][::-1] if step < 0 else text[place:]
        if move.startswith("ctrl+"):
            return place + step * _first_word(ahead)
        if ahead:
            place += step
        while 0 < place < len(text) and _is_mark(text[place]):
            place += step
        return place

    def _move(self, move: str, *, is_selecting: bool) -> None:
        if is_selecting:
            self._anchor = self.place if self._anchor is None else self._anchor
            self.place = self._reach(move)
        elif self.selection and move in ("left", "right"):
            first, last = self._span
            self.place, self._anchor = first if move == "left" else last, None
        else:
            self.place, self._anchor = self._reach(move), None
        self.last_edit = "move"

    def _erase(self, key: str) -> None:
        reach = self._reach(_ERASERS.get(key) or _CUTTERS[key])
        first, last = self._span if self.selection else sorted((self.place, reach))
        if key in _CUTTERS and (cut := self.text[first:last]):
            earlier = self.cuts.pop() if self.last_edit == "cut" else ""
            self.cuts = [*self.cuts[-_KEPT:], cut + earlier if first < self.place else earlier + cut]
        if first < last:
            self._replace(first, last, "", "cut" if key in _CUTTERS else "erase")

    def _put_back(self, *, is_older: bool) -> None:
        if not self.cuts or (is_older and self.last_edit != "yank"):
            return
        if is_older:
            self.text, self.place = self._before.pop()
            self.cuts.insert(0, self.cuts.pop())
        self.last_edit = ""
        self.insert(self.cuts[-1])
        self.last_edit = "yank"

    def _place_at(self, cell: int) -> int:
        edge = -self._scrolled
        for place, character in enumerate(self.text):
            edge += cells(character)
            if edge > cell and not _is_mark(character):
                return place
        return len(self.text)

    def _point(self, place: int, *, is_dragged: bool) -> None:
        """A second click on the same place selects its word."""
        is_second = not is_dragged and self.last_edit == "click" and place == self.place
        self.place, self.last_edit = place, "move" if is_dragged or is_second else "click"
        if is_second:
            self.place = self._reach("ctrl+right")
            self._anchor = self._reach("ctrl+left")
        elif not is_dragged:
            self._anchor = place

    def draw(self, width: int, *, ghost: str = "", active: bool = True) -> Line:
        """Scrolled to keep the cursor in sight. `ghost` is shown dimly after the text."""
        if not active:
            self._scrolled = 0
            return crop([Span(self.text or ghost, "dim")], 0, width)
        before, rest = self.text[: self.place], self.text[self.place :]
        first, last = self._span
        if first < last:
            parts = (self.text[:first], ""), (self.selection, "reverse cursor"), (self.text[last:], "")
        else:
            role = "" if rest else "dim"
            rest = rest or ghost or " "
            under = 1
            while under < len(rest) and _is_mark(rest[under]):
                under += 1
            parts = (before, ""), (rest[:under], "reverse cursor"), (rest[under:], role)
        at = cells(before)
        self._scrolled = max(0, at + 2 - width, min(self._scrolled, at - 1, cells(self.text) + 2 - width))
        return crop([Span(text, role, CLICK) for text, role in parts], self._scrolled, self._scrolled + width)


def _is_mark(character: str) -> bool:
    return category(character).startswith("M")


def _first_word(text: str) -> int:
    """How far it is to the end of the first word."""
    found = re.match(r" *w*", "".join("w" if is_word_character(character) else " " for character in text))
    return found.end() if found else 0
