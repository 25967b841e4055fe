"""Keeping Python's full garbage collections, which stop a large table for 50 ms or more, to its quiet moments."""

from __future__ import annotations

import gc
import time

_NEVER = 1 << 30
_QUIET_POLLS = 3
_QUIET_SECONDS_OF_WORK = 0.1
_MOST_POLLS = 600
_LEAVINGS_TO_COLLECT = 3


class GarbageWatch:
    """Puts off full garbage collections until the table is quiet.

    Young objects are collected as ever. Set `is_in_use` whenever a seat does anything.
    """

    def __init__(self) -> None:
        self.is_in_use = False
        self._usual: tuple[int, int, int] | None = None
        self._worked = 0.0
        self._quiet = self._overdue = self._leavings = 0

    def start(self) -> None:
        self._usual = self._usual or gc.get_threshold()
        gc.set_threshold(*self._usual[:2], _NEVER)

    def stop(self) -> None:
        if self._usual:
            gc.set_threshold(*self._usual)
        self._usual = None

    def seat_left(self) -> None:
        """A seat that leaves is a megabyte of garbage, and one may come and go with no quiet moment between."""
        self._leavings += 1
        if self._usual and self._leavings >= _LEAVINGS_TO_COLLECT:
            self._collect()

    def _collect(self) -> None:
        self._leavings = 0
        gc.collect()

    def poll(self) -> None:
        if not self._usual:
            return
        is_quiet = not self.is_in_use and time.process_time() - self._worked < _QUIET_SECONDS_OF_WORK
        self._quiet = self._quiet + 1 if is_quiet else 0
        self._overdue = self._overdue + 1 if gc.get_count()[2] > self._usual[2] else 0
        if self._overdue and (self._quiet >= _QUIET_POLLS or self._overdue >= _MOST_POLLS):
            self._collect()
        self.is_in_use, self._worked = False, time.process_time()
