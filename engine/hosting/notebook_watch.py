"""Following the notebook's files in the moments when no seat needs the table."""

from __future__ import annotations

import time

from gloaming.engine.table.opening import OpenTable

_SLICE_SECONDS = 0.001
_REST_SECONDS = 0.001
_POLL_SECONDS = 1.0
# A larger notebook is looked through less often, so that an idle table stays idle.
_PAGES_A_POLL = 2000
# So much other work during a rest means that a key is being answered.
_BUSY_SECONDS = 0.0005
_WAIT_SECONDS = 0.004
_MOST_WAITS = 5


class NotebookWatch:
    """Reads the notebook's files in small steps, and waits while keys are being answered.

    `rest` is how long to wait before the next `step`.
    """

    def __init__(self, table: OpenTable) -> None:
        self.rest = _POLL_SECONDS
        self._files = table.files
        self._rested_at: float | None = None
        self._waits = 0

    def step(self) -> None:
        is_busy = self._rested_at is not None and time.thread_time() - self._rested_at > _BUSY_SECONDS
        self._waits = self._waits + 1 if is_busy and self._waits < _MOST_WAITS else 0
        # If the step fails, the next is a whole poll away.
        self.rest, self._rested_at = _POLL_SECONDS, None
        if not self._waits and self._files.follow_pages(_SLICE_SECONDS):
            self.rest *= max(1, len(self._files.shelf.pages) / _PAGES_A_POLL)
        else:
            self.rest = _WAIT_SECONDS if self._waits else _REST_SECONDS
            self._rested_at = time.thread_time()
