"""Picking out, by their bytes alone, the stored entries that may fit a search. It lets too many by, never too few."""

from __future__ import annotations

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import lru_cache

from gloaming.engine.chronicle.blocks import START, id_at, split_entries
from gloaming.engine.chronicle.writing import inline
from gloaming.engine.model.clues import Clue, Sign

_ASCII = bytes(range(128))
# Gloaming writes letters as they are, but an editor may not.
_ESCAPED = b"\\u"
_SIGNS = {
    "roll": ['dice = "'],
    "note": ["{ text = "],
    "names": ["names = "],
    "opponents": ["opponents = "],
    "hidden": ["hidden = "],
    "audience": ["audience = "],
    "forced": ["forced = "],
    "link": ["link = "],
}
_LARGE_TERM = re.compile(rb'", -?[0-9]{3}')
_NEVER_SHOWN = re.compile(
    rb"\n(?:(?:id|time|session|seat|kind|line|actor|characters|audience|opponents|hidden|replay|end) = [^\n]*"
    rb"|(?:invocations|unseen|changes) = \[(?:\n  \{[^\n]*)*)"
)
_VALUES = re.compile(
    rb'(?:dice|event|tone) = "[^"]*+"|tags = \[[^]]*+]|[\w-]++ = |("(?:[^"\\]++|\\.)*+"|\'[^\n]*+|[0-9]++)'
)
# The keys of the first are shown, and the second is no string that `_VALUES` knows.
_UNUSUAL = (b"cleared = ", b'"""')


@lru_cache(maxsize=4096)
def _folded(character: str) -> str:
    """As `words_of` has it, but without any combining mark, since those may be stored in another order."""
    parts = unicodedata.normalize("NFKD", character).casefold()
    return "".join(part for part in parts if not (unicodedata.combining(part) or "\u0300" <= part <= "\u036f"))


def _needle(text: str) -> bytes:
    return "".join(map(_folded, text)).encode(errors="replace")


def _texts_of(sign: Sign) -> list[str]:
    if not sign.value:
        return _SIGNS.get(sign.feature, [])
    if sign.feature == "roll":
        return [f'kind = "{sign.value}"', f" {sign.value} = "]
    return [inline(sign.value) if sign.feature == "character" else f"{sign.feature} = {inline(sign.value)}"]


class _Test:
    """One clue, put to folded text."""

    def __init__(self, clue: Clue) -> None:
        self.word = _needle(clue.word) if clue.word else None
        self.signs = [_needle(text) for sign in clue.signs for text in _texts_of(sign)]
        self._wants_large = Sign("large term") in clue.signs
        self._ids = sorted(clue.ids)

    def _has_sign(self, text: bytes, first: int, last: int) -> bool:
        if self._ids and bisect_left(self._ids, first) < bisect_left(self._ids, last + 1):
            return True
        return any(sign in text for sign in self.signs) or bool(self._wants_large and _LARGE_TERM.search(text))

    def fits_some(self, text: bytes, first: int, last: int) -> bool:
        has_word = self.word is not None and (self.word in text or _ESCAPED in text)
        return has_word or self._has_sign(text, first, last)

    def fits(self, text: bytes, entry_id: int) -> bool:
        if self._has_sign(text, entry_id, entry_id):
            return True
        return self.word is not None and (_ESCAPED in text or (self.word in text and _is_shown(self.word, text)))


def _is_shown(word: bytes, text: bytes) -> bool:
    """Whether it is in a value that wording uses, and not only in a key, the typed line or the changes."""
    text = _NEVER_SHOWN.sub(b"", text.removeprefix(b"[[entry]]"))
    return word in text and (any(odd in text for odd in _UNUSUAL) or word in b" ".join(_VALUES.findall(text)))


class Sieve:
    """Finds the entries in a piece of the log that may fit all of a search's clues."""

    def __init__(self, clues: Sequence[Clue]) -> None:
        self._tests = list(map(_Test, clues))
        needles = (needle for test in self._tests for needle in (test.word or b"", *test.signs))
        self._letters = set(b"".join(needles).decode())

    def _foldings(self, data: bytes) -> list[tuple[bytes, bytes]]:
        """Only those that could make or break a match, since each costs a pass over the text."""
        pairs = ((one, _folded(one)) for one in set(data.translate(None, _ASCII).decode(errors="ignore")))
        matter = ((old, new) for old, new in pairs if new != old and (not new or self._letters.intersection(new)))
        return [(old.encode(), new.encode()) for old, new in matter]

    def entries(self, data: bytes) -> Iterator[tuple[int, bytes]]:
        """The id and the text of each that starts in the data and fits every clue."""
        if not (header := START.search(data)):
            return
        foldings = self._foldings(data)

        def fold(text: bytes) -> bytes:
            text = text.lower()
            for old, new in foldings:
                text = text.replace(old, new)
            return text

        whole, first, last = fold(data), int(header[1]), id_at(data, len(data))
        if all(test.fits_some(whole, first, last) for test in self._tests):
            for entry_id, text in split_entries(data).items():
                folded = fold(text)
                if all(test.fits(folded, entry_id) for test in self._tests):
                    yield entry_id, text
