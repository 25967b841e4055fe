"""Leaving the unchanged stretches of a long list out of a file, so that it is patched as quickly as a short one."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import takewhile
from typing import Any

from gloaming.engine.chronicle.writing import is_table_list
from gloaming.engine.model.documents import Doc

_WORTH_LEAVING_OUT = 8
_MARK = "# Gloaming has left out stretch {} here.\n"


def _alike(pairs: Iterable[tuple[Any, Any]]) -> int:
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))


class Abridged:
    """A file and two versions of its document, less the long stretches of lists that do not change.

    `text` is the file with a comment for each stretch, and `old` and `new` are the documents less those items.
    The items at both ends of a stretch stay, so no change comes near its comment.
    """

    def __init__(self, text: str, old: Doc, new: Doc) -> None:
        self.text, self.old, self.new = text, dict(old), dict(new)
        self._stretches: list[str] = []
        for key in old:
            if is_table_list(before := old[key]) and is_table_list(after := new.get(key, ())):
                head = _alike(zip(before, after, strict=False))
                tail = _alike(zip(reversed(before[head:]), reversed(after[head:]), strict=False))
                self._leave_out(key, len(before) - tail + 1, len(before) - 1, len(after) - len(before))
                self._leave_out(key, 1, head - 1, 0)

    def _leave_out(self, key: str, first: int, end: int, shift: int) -> None:
        """The items from `first` up to `end`, which stand `shift` places later in the new list."""
        if end - first < _WORTH_LEAVING_OUT:
            return
        starts = [found.start() for found in re.finditer(rf"(?m)^\[\[{re.escape(key)}\]\]", self.text)]
        if len(starts) != len(self.old[key]):
            return
        stretch = self.text[starts[first] : starts[end]]
        if len(re.findall(r"(?m)^[ \t]*\[", stretch)) == end - first:
            self.text = self.text[: starts[first]] + _MARK.format(len(self._stretches)) + self.text[starts[end] :]
            self._stretches.append(stretch)
            self.old[key] = self.old[key][:first] + self.old[key][end:]
            self.new[key] = self.new[key][: first + shift] + self.new[key][end + shift :]

    def restored(self, text: str) -> str | None:
        """The patched text with the stretches back in it, or None if a comment has not lasted."""
        for number, stretch in enumerate(self._stretches):
            if text.count(_MARK.format(number)) != 1:
                return None
            text = text.replace(_MARK.format(number), stretch)
        return text
