"""An app's output on its way to a terminal that may stop reading at any moment."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from typing import Protocol

from gloaming.engine.hosting import limits

_RETRY_SECONDS = 0.1


class Wire(Protocol):
    """The way to a terminal, which can tell how far behind that is."""

    @property
    def unsent(self) -> int:
        """The bytes that the terminal has yet to take."""

    def send(self, data: bytes) -> None:
        """Never blocks."""


def _is_frame(data: str) -> bool:
    """Textual ends each frame by placing the cursor. All else sets a mode or rings the bell, and must arrive."""
    return data.endswith("H")


class FrameWriter:
    """Writes an app's output to a wire without ever waiting.

    While the terminal is behind, frames are dropped. When it catches up, the whole screen is drawn once.
    """

    def __init__(self, wire: Wire, repaint: Callable[[], None]) -> None:
        self._wire = wire
        self._repaint = repaint
        self._retry: asyncio.TimerHandle | None = None

    def write(self, data: str) -> None:
        if not _is_frame(data) or (self._retry is None and self._wire.unsent <= limits.UNSENT_BYTES):
            self._wire.send(data.encode(errors="replace"))
        elif self._retry is None:
            self._repaint_when_caught_up()

    def _repaint_when_caught_up(self) -> None:
        if self._wire.unsent:
            self._retry = asyncio.get_running_loop().call_later(_RETRY_SECONDS, self._repaint_when_caught_up)
        else:
            self._retry = None
            self._repaint()

    def close(self) -> None:
        if self._retry:
            self._retry.cancel()
