"""The question that an effect is asked: who bears it, against whom, with what, and in what kind of deed."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from gloaming.engine.model.text import key_of
from gloaming.engine.sheet.character import Character

# In a formula or a test, these all mean the other party: whom the bearer acts on, or who acts on the bearer.
OTHER = ("target", "other", "attacker")
SOURCE = "source"
# Numbers of the moment, which are 0 where the moment has none.
OF_THE_MOMENT = ("margin", "successes", "amount", "current", "critical", "softened", "targets", "place", "charge")
NUMBERS = ("level", "dots", *OF_THE_MOMENT)
# In `stat`, `on` or a formula: the trait that was chosen as the way to use a power.
WAY = "way"
TRACK_PARTS = ("boxes", "filled", "empty", "penalty")


class Situation(NamedTuple):
    """All that an effect's tests and formulas can read, as its bearer sees it.

    `item` is the folded names of the weapon or power in use. `source` is the id of whoever gave a condition.
    `lent` is the rating that came with a lent power, which even a formula that reads the sheet as written can see.
    """

    bearer: Character
    other: Character | None = None
    tags: frozenset[str] = frozenset()
    item: frozenset[str] = frozenset()
    numbers: Mapping[str, int] = MappingProxyType({})
    level: int = 1
    source: str = ""
    way: str = ""
    lent: Mapping[str, int] = MappingProxyType({})

    def read(self, name: str) -> int:
        if name in ("level", "dots"):
            return self.numbers.get(name, self.level)
        if name in NUMBERS:
            return self.numbers.get(name, 0)
        if name == WAY:
            return _from_sheet(self.bearer, key_of(self.way)) if self.way else 0
        whose, _, rest = name.partition(".")
        if rest and (whose in OTHER or whose == SOURCE):
            who = self.bearer.fellow(self.source) if whose == SOURCE else self.other
            if who is None:
                return 0
            return _from_sheet(who if self.bearer.is_affected else who.unaffected(), rest)
        number = _from_sheet(self.bearer, name)
        return max(number, self.lent.get(name, number))


def _from_sheet(who: Character, name: str) -> int:
    key, _, part = name.partition(".")
    if part and key in who.schema.tracks:
        track = who.track(key)
        if part == "penalty":
            return who.penalty(key)
        if part in track.types:
            return track.of(part)
        return int(getattr(track, part)) if part in TRACK_PARTS else 0
    if key in who.schema.values:
        return who.value(key)
    key = who.schema.key_for(key)
    if who.field(key).style == "text":
        return 0
    return who.ceiling(key) if part == "max" else who.rating(key)
