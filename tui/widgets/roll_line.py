"""The roll line's text, with its history and completion."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from gloaming.engine.dice.reader import Completion
from gloaming.tui.widgets.editor import Editor
from gloaming.tui.widgets.text import Line, Span, cells, clip, joined, spread, width_of

if TYPE_CHECKING:
    from gloaming.tui.history import History


class RollLine(Editor):
    """The editor in which lines are typed, with history and completion.

    `completions` gives those for the text as it stands, and `owner` says whose history it has.
    """

    def __init__(self, completions: Callable[[], Sequence[Completion]], owner: Callable[[], str]) -> None:
        self._owner = owner
        self._completions = completions
        super().__init__()

    @cached_property
    def history(self) -> History:
        from gloaming.tui.history import History

        return History(self._owner())

    def set(self, text: str) -> None:
        super().set(text)
        self._settle()

    def insert(self, text: str) -> None:
        super().insert(text)
        self._settle()

    def _settle(self) -> None:
        self._recalled: int | None = None
        self._stem = ""
        self._cycled: Sequence[Completion] = ()
        self._cycled_to = 0

    def press(self, key: str) -> bool:
        if key in ("up", "down"):
            self._recall(-1 if key == "up" else 1)
        elif key in ("tab", "shift+tab") or (key == "right" and self._ghost()):
            self._complete(-1 if key == "shift+tab" else 1)
        elif super().press(key):
            self._settle()
        else:
            return False
        return True

    def _recall(self, step: int) -> None:
        """Walk the lines that begin with what was typed."""
        stem = self.text if self._recalled is None else self._stem
        lines = [*(old for old in self.history.lines if old.startswith(stem) and old != stem), stem]
        place = max(0, min(len(lines) - 1, (len(lines) - 1 if self._recalled is None else self._recalled) + step))
        self.set(lines[place])
        self._recalled, self._stem = place, stem

    def _complete(self, step: int) -> None:
        if self._cycled:
            stem, offers, place = self._stem, self._cycled, (self._cycled_to + step) % len(self._cycled)
        elif self.place == len(self.text) and (offers := self._completions()):
            stem, place = self.text, 0 if step > 0 else len(offers) - 1
        else:
            return
        start, word = offers[place]
        self.set(stem[:start] + (f"{word} " if word.endswith(":") else word))
        if len(offers) > 1:
            self._stem, self._cycled, self._cycled_to = stem, offers, place

    def _ghost(self) -> str:
        if self._cycled or self.place < len(self.text) or not self.text or self.selection:
            return ""
        start, word = next(iter(self._completions()), (0, ""))
        typed = self.text[start:].lower()
        return word[len(typed) :] if typed and word.startswith(typed) else ""

    def draw_with_completions(self, width: int) -> Line:
        """With what Tab would give at the right, as far as there is room."""
        ghost = self._ghost()
        typed = self.draw(width, ghost=ghost)
        offers = self._cycled or (self._completions() if self.text and self.place == len(self.text) else ())
        room = width - max(width_of(typed) + 3, width // 3)
        if not offers or (ghost and len(offers) == 1) or room < 16:
            return typed
        first = self._cycled_to if sum(cells(text) + 2 for _, text in offers[: self._cycled_to + 1]) > room - 5 else 0
        words = (
            [Span(text, "key bold underline" if self._cycled and place == self._cycled_to else "dim")]
            for place, (_, text) in enumerate(offers[first : first + 12], first)
        )
        return spread(typed, clip([Span("Tab ", "key bold"), *joined(words, Span("  "))], room), width)
