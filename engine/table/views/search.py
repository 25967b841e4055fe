"""Searching the log as one seat reads it.

Only an entry's view decides whether it is found, so no search tells a secret. Wording every entry is slow, though.
The log is therefore given clues: a word is either stored, or is one that wording adds to entries of some sort.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from gloaming.engine.model.clues import Clue, Sign
from gloaming.engine.model.seat import Seat
from gloaming.engine.model.text import words_of
from gloaming.engine.table.table import Table
from gloaming.engine.table.views.log import EntryView

_CHANGES = ("change", "undo", "edit")
# What `views/events.py`, `views/log.py` and `views/wording.py` add. A test holds this to what they write.
_ADDED = {
    Sign("event", "harm"): "takes is",
    Sign("event", "healing"): "heals and is",
    Sign("event", "spending"): "spends left",
    Sign("event", "regaining"): "regains",
    Sign("event", "condition gained"): "no",
    Sign("event", "condition lost"): "ends",
    Sign("event", "turn"): "s turn",
    Sign("event", "speech"): "whispers to",
    Sign("roll"): "to the",
    Sign("link"): "amends",
    Sign("forced"): "forced",
    Sign("audience"): "secret",
    Sign("hidden"): "secret",
    Sign("opponents"): "secret",
    Sign("note"): "secret",
}
_ADDED_FOR_PLAYERS = {Sign("names"): "someone", Sign("roll"): "someone opposition"}
_BY_LATER_ENTRIES = "undone amended"
# Sums, faces and dice such as 2d6. A sum of four figures needs a term of three.
_FIGURES = re.compile(r"◆?[0-9]{0,3}(d[0-9]{0,3})?")


class Query(NamedTuple):
    """What a search of the log looks for.

    It finds entries with all of the `words`, that name the `character`, and are of the `kind`. Any may be left empty.
    """

    words: tuple[str, ...] = ()
    character: str = ""
    kind: str = ""

    def fits(self, entry: EntryView) -> bool:
        if self.character and self.character not in entry.characters:
            return False
        if self.kind and not (entry.rolls if self.kind == "roll" else entry.kind in self.kinds):
            return False
        text = entry.text.casefold() if self.words else ""
        if text.isascii() or all(word in text for word in self.words):
            return all(word in text for word in self.words)
        # Unwrapped: every entry's text would push all the names out of that cache.
        text = " ".join(words_of.__wrapped__(text))
        return all(word in text for word in self.words)

    @property
    def kinds(self) -> tuple[str, ...]:
        return _CHANGES if self.kind == "change" else (self.kind,)


def words_to_find(text: str) -> tuple[str, ...]:
    """Without case, accents or punctuation, unless punctuation is all there is."""
    return words_of(text) or tuple(text.split())


def _added_words(table: Table, seat: Seat) -> Iterator[tuple[Sign, str]]:
    system = table.system
    yield from _ADDED.items()
    if not seat.is_storyteller:
        yield from _ADDED_FOR_PLAYERS.items()
    yield Sign("roll"), f"{system.count_word} {system.difficulty_word} entered"
    yield from ((Sign("roll", needed), words) for needed, words in system.roll_words.items())


def clues_of(table: Table, seat: Seat, query: Query) -> Iterator[Clue]:
    """Every entry that the query finds fits them all. The history must have been gathered."""
    # One who was hidden is revealed under the name that they have now, which the entry does not hold.
    revealed = frozenset() if seat.is_storyteller else table.history.linked("reveal")
    for word in query.words:
        if words_of(word) == (word,) and not _FIGURES.fullmatch(word):
            signs = [sign for sign, words in _added_words(table, seat) if word in words.lower()]
            if word.isdecimal():
                signs.append(Sign("large term"))
            marked = table.history.linked("undo", "amend") if word in _BY_LATER_ENTRIES else frozenset()
            yield Clue(word, tuple(signs), revealed | marked)
    if query.character:
        yield Clue(signs=(Sign("character", query.character),))
    if query.kind:
        yield Clue(signs=(Sign("roll"),) if query.kind == "roll" else tuple(Sign("kind", one) for one in query.kinds))


def search(table: Table, seat: Seat, query: Query, *, newest_first: bool) -> Iterator[tuple[float, EntryView | None]]:
    """After each small step, the share of the log that is done, and the entry that was found, if any."""
    last = table.log.last_id
    for _ in table.history.gather_all():
        yield 0.0, None
    for done, entry in table.log.sifted(list(clues_of(table, seat, query)), newest_first=newest_first):
        view = table.entry_view(seat, entry) if entry and entry.id <= last else None
        yield done, view if view and query.fits(view) else None
