"""The lines that one seat has typed at one chronicle, in a file that only this user can read.

It is not kept with the chronicle, which may be shared or copied. A file that cannot be used is passed over.
"""

from __future__ import annotations

import os
from contextlib import suppress
from hashlib import sha256

from gloaming.engine.model.text import clean
from gloaming.tui.config import user_folder

_MOST_LINES = 200
_LARGEST_FILE = 1 << 20


def _private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


class History:
    """Keeps the lines that a seat has typed, from one run to the next.

    `owner` is words that no other seat has. The file is read only when an old line is wanted.
    """

    def __init__(self, owner: str) -> None:
        self._path = user_folder("state") / "history" / sha256(owner.encode(errors="replace")).hexdigest()[:32]
        self._lines: list[str] | None = None
        self._unsaved: list[str] = []

    @property
    def lines(self) -> list[str]:
        """The oldest first, each once."""
        if self._lines is None:
            saved = ""
            with suppress(OSError):
                saved = self._path.read_bytes().decode(errors="replace")
            self._lines = _newest([*map(clean, saved.split("\n")), *self._unsaved])
        return self._lines

    def add(self, line: str) -> None:
        if self._lines is not None:
            self._lines = _newest([*self._lines, line])
        try:
            if self._write([line], "ab") > _LARGEST_FILE:
                self._write(self.lines, "wb")
        except OSError:
            self._unsaved = _newest([*self._unsaved, line])

    def _write(self, lines: list[str], mode: str) -> int:
        """Returns the file's size. A line starts with its break, so one that was cut short does not join the next."""
        self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with open(self._path, mode, opener=_private) as file:
            file.write("".join(f"\n{line}" for line in lines).encode(errors="replace"))
            return file.tell()


def _newest(lines: list[str]) -> list[str]:
    newest_first = list(dict.fromkeys(filter(None, reversed(lines))))
    return list(reversed(newest_first[:_MOST_LINES]))
