"""How often a seat may act, and how often a stranger may guess."""

from __future__ import annotations

import time
from collections import deque

from gloaming.engine.hosting import limits
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import fold

_FAILURES_KEPT = 4096


class TooFast(Refusal):
    """Raised when a seat acts faster than its `Pace` allows.

    The same thing may be tried again in a moment.
    """


class Pace:
    """Limits how often each seat may do something.

    So many things a second for each seat. A burst is free, so that pasted lines all play.
    """

    def __init__(self, things: str, per_second: int, burst: int) -> None:
        self.now = time.monotonic
        self._refusal = f"Too fast: a seat has at most {per_second} {things} a second. Try again."
        self._per_second = per_second
        self._burst = burst
        self._credit: dict[str, tuple[float, float]] = {}

    def spend(self, seat: str) -> None:
        if self._credit_of(seat) < 1:
            raise TooFast(self._refusal)
        self.charge(seat, 1)

    def charge(self, seat: str, cost: float) -> None:
        """For what is done already. It may leave the seat in debt."""
        self._credit[seat] = self._credit_of(seat) - cost, self.now()

    def _credit_of(self, seat: str) -> float:
        credit, then = self._credit.get(seat, (self._burst, self.now()))
        return min(self._burst, credit + (self.now() - then) * self._per_second)


class FailedLogins:
    """Counts recent wrong passphrases and tokens, to slow down and lock out whoever is guessing.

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
