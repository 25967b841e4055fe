"""Asking for a file or a folder of the host's, for the seat at its own terminal."""

from __future__ import annotations

import os
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from gloaming.engine.model.text import clean
from gloaming.engine.table.commands.files import typed_path
from gloaming.tui.widgets.dialog import Question
from gloaming.tui.widgets.text import Line, Span, at_most, filled, flow, rule

if TYPE_CHECKING:
    from gloaming.tui.widgets.dialog import DialogContext

_MOST_READ = 5000
_LINES = 5


def _listing(folder: Path, suffix: str) -> list[str]:
    """Its files that end in `suffix`, if there is one, and then its folders, each with a slash."""
    names = []
    try:
        with os.scandir(folder) as entries:
            for entry in islice(entries, _MOST_READ):
                if os.path.isdir(entry):  # noqa: PTH112 - never raises
                    names.append(f"{entry.name}/")
                elif suffix and entry.name.lower().endswith(suffix):
                    names.append(entry.name)
    except (OSError, ValueError):
        return []
    return sorted((name for name in names if clean(name) == name), key=lambda name: (name[-1] == "/", name.casefold()))


class PathQuestion(Question):
    """Asks for a path. It lists what fits the path so far, and Tab takes each in turn."""

    size = (76, 10)
    hints = (("Tab", "Complete"), ("Enter", "Done"))

    def __init__(
        self, context: DialogContext, title: str, about: str, then: Callable[[str], object], suffix: str = ""
    ) -> None:
        super().__init__(context, title, about, then)
        self._suffix = suffix
        self._listings: dict[str, list[str]] = {}
        # What was typed before Tab, and which of the names that fit it stands in its place.
        self._cycle: tuple[str, int] | None = None

    def _fitting(self) -> tuple[str, list[str]]:
        """The folder as it is typed, and the names in it."""
        before, slash, start = (self._cycle[0] if self._cycle else self._editor.text).rpartition("/")
        folder = before + slash
        if folder not in self._listings:
            self._listings[folder] = _listing(typed_path(folder), self._suffix)
        names = (name for name in self._listings[folder] if start or not name.startswith("."))
        return folder, [name for name in names if name.casefold().startswith(start.casefold())]

    def draw(self, width: int, height: int) -> list[Line]:
        names, taken = self._fitting()[1], self._cycle[1] if self._cycle else -1
        first = max(0, taken - _LINES + 1)
        words = (
            [Span(name, "key bold underline" if place == taken else "dim" if name[-1] == "/" else "")]
            for place, name in enumerate(names[first : first + 100], first)
        )
        listed = at_most(flow(words, width, Span("  ")), _LINES, width) or [[Span("Nothing here fits.", "dim")]]
        return [*super().draw(width, height), rule(width), *filled(listed, width, _LINES)]

    def press(self, key: str) -> bool:
        if key not in ("tab", "shift+tab"):
            self._cycle = None
            return super().press(key)
        folder, names = self._fitting()
        if names:
            step = 1 if key == "tab" else -1
            typed, place = self._cycle or (self._editor.text, min(0, -step))
            place = (place + step) % len(names)
            self._editor.set(folder + names[place])
            self._cycle = (typed, place) if names[1:] else None
        return True

    def paste(self, text: str) -> bool:
        self._cycle = None
        return super().paste(text)
