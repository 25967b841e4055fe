"""Picking the target of an action that a key began."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from gloaming.tui.widgets.editor import Editor
from gloaming.tui.widgets.text import Line, Span, clip, key_hint

_STEPS = {"up": -1, "shift+tab": -1, "wheel_up": -1, "down": 1, "tab": 1, "wheel_down": 1}


class Aim:
    """Lets a target be picked with the arrows or a number, for a line that a key began.

    It keeps `line` at the stem and one target's handle, so the pool and odds are always those of that target.
    `targets` gives handles by id, in the order of their number keys.
    """

    def __init__(
        self, line: Editor, stem: str, targets: Mapping[str, str], first: str, chosen: Callable[[str], object]
    ) -> None:
        self.targets = list(targets)
        self._line = line
        self._stem = stem
        self._handles = targets
        self._chosen = chosen
        self._take(first)

    def _take(self, target: str) -> None:
        self.target = target
        self._line.set(self._stem + self._handles[target])
        self._chosen(target)

    def press(self, key: str) -> bool:
        """False for a key that ends the aiming and goes on to the line. A letter starts another name."""
        if key in _STEPS:
            self._take(self.targets[(self.targets.index(self.target) + _STEPS[key]) % len(self.targets)])
        elif key.startswith("who:") and key.removeprefix("who:") in self.targets:
            self._take(key.removeprefix("who:"))
        elif len(key) == 1 and key in "123456789":
            self._take(self.targets[int(key) - 1] if int(key) <= len(self.targets) else self.target)
        else:
            if (len(key) == 1 and key.isalpha()) or key == "backspace":
                self._line.set(f"{self._stem} " if key == "backspace" else self._stem)
            return False
        return True

    def draw(self, width: int) -> Line:
        return clip([Span(self._stem), Span(self._handles[self.target], "reverse cursor")], width)

    def hints(self) -> list[Line]:
        hints = ("Enter", "Do it"), ("↑↓ 1-9", "Target"), ("Space", "Add more"), ("Esc", "Cancel")
        return [key_hint(*hint) for hint in hints]
