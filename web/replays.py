"""Playing each tap at most once, however often a page sends it."""

from __future__ import annotations

import secrets
from collections.abc import Callable

from gloaming.engine.model.documents import Doc
from gloaming.engine.model.errors import Refusal

_SERIES_KEPT = 32
_ANSWERS_KEPT = 64


class Stale(Refusal):
    """It is no longer known whether the request was played, so it is not played now."""


class _Series:
    """The latest answers to one join's requests, by id."""

    def __init__(self) -> None:
        self.answers: dict[int, Doc] = {}
        self.forgotten_up_to = -1


class PlayedRequests:
    """Remembers the answers to requests that play a line, so that one which is sent again is not played again.

    Each join starts a series of request ids. The server names it, so one from before a restart is never taken for new.
    """

    def __init__(self) -> None:
        self._by_seat: dict[str, dict[str, _Series]] = {}

    def begin(self, seat: str) -> str:
        known, name = self._by_seat.setdefault(seat, {}), secrets.token_hex(8)
        known[name] = _Series()
        if len(known) > _SERIES_KEPT:
            del known[next(iter(known))]
        return name

    def once(self, seat: str, name: str, number: int, play: Callable[[], Doc]) -> Doc:
        """The answer that this request has had, or else that of playing it now."""
        known = self._by_seat.get(seat, {})
        series = known.get(name)
        if series is None or (number not in series.answers and number <= series.forgotten_up_to):
            raise Stale("That was sent too long ago to be played safely. Look in the log to see whether it was.")
        # One that is in use is the last to be forgotten.
        known[name] = known.pop(name)
        if number not in series.answers:
            series.answers[number] = play()
        answer = series.answers[number]
        if len(series.answers) > _ANSWERS_KEPT:
            oldest = next(iter(series.answers))
            del series.answers[oldest]
            series.forgotten_up_to = max(series.forgotten_up_to, oldest)
        return answer
