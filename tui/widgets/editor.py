"""One line of text being typed."""

from __future__ import annotations

import re
from unicodedata import combining

from gloaming.engine.model import limits
from gloaming.engine.model.text import clean
from gloaming.tui.widgets.text import Line, Span, cells, crop

_WORD = re.compile(r"\W*\w*")


class Editor:
    def __init__(self, text: str = "") -> None:
        self.text = ""
        self.place = 0
        self.set(text)

    def set(self, text: str) -> None:
        self.text = clean(text)
        self.place = len(self.text)

    def insert(self, text: str) -> None:
        # One character too many is kept, so that a line that was cut is refused and never played.
        room = max(0, limits.LINE + 1 - len(self.text))
        text = clean(text.replace("\r\n", "\n").replace("\r", "\n"))[:room]
        self.text = self.text[: self.place] + text + self.text[self.place :]
        self.place += len(text)

    def press(self, key: str) -> bool:
        """False for a key that is not for editing."""
        if len(key) == 1 or key == "space":
            self.insert(" " if key == "space" else key)
            return True
        place, end = self.place, len(self.text)
        back = place - _first_word(self.text[:place][::-1])
        on = place + _first_word(self.text[place:])
        moves = {"left": place - 1, "right": place + 1, "home": 0, "end": end, "ctrl+a": 0, "ctrl+e": end}
        moves |= {"ctrl+left": back, "ctrl+right": on}
        cuts = {"backspace": place - 1, "delete": place + 1, "ctrl+d": place + 1, "ctrl+u": 0, "ctrl+k": end}
        cuts |= {"ctrl+w": back, "alt+backspace": back, "ctrl+backspace": back}
        if key in moves:
            self.place = max(0, min(end, moves[key]))
        elif key in cuts:
            first, last = sorted((place, max(0, min(end, cuts[key]))))
            self.text, self.place = self.text[:first] + self.text[last:], first
        return key in moves or key in cuts

    def draw(self, width: int, *, ghost: str = "", active: bool = True) -> Line:
        """Scrolled to keep the cursor in sight. `ghost` is shown dimly after the text."""
        if not active:
            return crop([Span(self.text or ghost, "dim")], 0, width)
        before, rest = self.text[: self.place], self.text[self.place :]
        role = "" if rest else "dim"
        rest = rest or ghost or " "
        under = 1
        while under < len(rest) and combining(rest[under]):
            under += 1
        line = [Span(before), Span(rest[:under], "reverse cursor"), Span(rest[under:], role)]
        start = max(0, cells(before) + 2 - width)
        return crop(line, start, start + width)


def _first_word(text: str) -> int:
    found = _WORD.match(text)
    return found.end() if found else 0
