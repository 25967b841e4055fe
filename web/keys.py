"""What a page knows a character by. An id may hold a name that the players never learned, so none is sent."""

from __future__ import annotations

import hashlib
import secrets
from collections.abc import Iterable

from gloaming.engine.model.errors import Refusal


class CharacterKeys:
    """Gives each character's id a key that tells nothing of it. The keys last until hosting stops."""

    def __init__(self) -> None:
        self._secret = secrets.token_bytes(16)
        self._known = {"": ""}

    def of(self, character_id: str) -> str:
        if character_id not in self._known:
            digest = hashlib.blake2s(character_id.encode(errors="replace"), key=self._secret, digest_size=6)
            self._known[character_id] = digest.hexdigest()
        return self._known[character_id]

    def id_among(self, key: str, cast: Iterable[str]) -> str:
        """Empty for no key."""
        found = next((who_id for who_id in ("", *cast) if self.of(who_id) == key), None)
        if found is None:
            raise Refusal("That character is no longer at the table.")
        return found
