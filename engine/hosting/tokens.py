"""The tokens that open the page, and the codes that stand in for them in a QR code."""

from __future__ import annotations

import hashlib
import secrets

from gloaming.engine.hosting.seats import SeatRecord

_BYTES = 16


def new_token() -> str:
    return secrets.token_urlsafe(_BYTES)


def token_hash(token: str) -> str:
    """128 random bits cannot be guessed, so the hash needs no salt and need not be slow."""
    return "sha256$" + hashlib.sha256(token.encode(errors="replace")).hexdigest()


class OneTimeCodes:
    """The codes in QR links, each of which lets a seat join once.

    There is at most one a seat, held only in memory. Each is good for the seat as it stood when the code was made.
    """

    def __init__(self) -> None:
        self._codes: dict[str, tuple[str, SeatRecord]] = {}

    def for_seat(self, ticket: SeatRecord) -> str:
        if ticket.name not in self._codes:
            self._codes[ticket.name] = new_token(), ticket
        return self._codes[ticket.name][0]

    def seat_of(self, code: str) -> SeatRecord | None:
        wanted = token_hash(code)
        return next((ticket for known, ticket in self._codes.values() if token_hash(known) == wanted), None)

    def keep_only(self, standing: list[SeatRecord]) -> None:
        """Using a code adds a link to its seat, so this is also what makes it work once."""
        self._codes = {name: held for name, held in self._codes.items() if held[1] in standing}
