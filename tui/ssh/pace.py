"""How often a seat may play a line, and how often a stranger may guess."""

from __future__ import annotations

import time
from collections import deque

from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import fold
from gloaming.tui.ssh import limits

_FAILURES_KEPT = 4096


class CommandPace:
    """A burst is free, so that pasted lines all play."""

    def __init__(self) -> None:
        self.now = time.monotonic
        self._credit: dict[str, tuple[float, float]] = {}

    def spend(self, seat: str) -> None:
        now = self.now()
        credit, then = self._credit.get(seat, (limits.COMMAND_BURST, now))
        credit = min(limits.COMMAND_BURST, credit + (now - then) * limits.COMMANDS_PER_SECOND)
        if credit < 1:
            raise Refusal(f"Too fast: a seat plays at most {limits.COMMANDS_PER_SECOND} lines a second. Try again.")
        self._credit[seat] = credit - 1, now


class Failures:
    """Wrong passphrases of the last few minutes.

    A lock-out is of one seat from one address, so that behind a tunnel one player's slips do not bar the rest.
    """

    def __init__(self) -> None:
        self.now = time.monotonic
        self._failures: deque[tuple[float, str, str]] = deque(maxlen=_FAILURES_KEPT)

    def _seats_tried(self, address: str) -> list[str]:
        since = self.now() - limits.FAILURE_MEMORY_SECONDS
        return [seat for when, source, seat in self._failures if source == address and when > since]

    def add(self, address: str, seat: str) -> None:
        self._failures.append((self.now(), address, fold(seat)))

    def forgive(self, address: str, seat: str) -> None:
        kept = [failure for failure in self._failures if failure[1:] != (address, fold(seat))]
        self._failures = deque(kept, maxlen=_FAILURES_KEPT)

    def locks_out(self, address: str, seat: str) -> bool:
        return self._seats_tried(address).count(fold(seat)) >= limits.FAILURES

    def delay(self, address: str) -> float:
        """It doubles with each failure from the address."""
        doublings = min(max(len(self._seats_tried(address)) - 1, 0), 16)
        return float(min(limits.FIRST_DELAY_SECONDS * 2**doublings, limits.LONGEST_DELAY_SECONDS))
