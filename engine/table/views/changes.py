"""How effects have changed a character's numbers."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import partial
from operator import methodcaller
from typing import NamedTuple

from gloaming.engine.effects.sources import effects_borne_by
from gloaming.engine.model.rolls import Term
from gloaming.engine.model.text import listed
from gloaming.engine.sheet.character import Character, Kept
from gloaming.engine.sheet.schema import Field
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.table.views.wording import sum_text


class ChangedNumber(NamedTuple):
    """A number that would be `own` with no effects. The `terms` add up to the difference."""

    own: int
    value: int
    terms: tuple[Term, ...]

    @property
    def text(self) -> str:
        """`2 + 2 Hardy`."""
        return sum_text([Term("", self.own), *self.terms])


class _WatchedCharacter(Character):
    """Notes each effect that a number is worked out from, as Health is from an effect on Stamina."""

    def __init__(self, play: Play, who: Character) -> None:
        super().__init__(who.id, play, play.tables)
        self.met: dict[str, list[Term]] = {}

    def cached(self, question: Hashable, work: Callable[[], Kept]) -> Kept:
        """An answer that was kept would meet nothing."""
        return work()

    def changes_to(self, stat: str, base: int) -> list[Term]:
        terms = self.met[stat] = super().changes_to(stat, base)
        return terms


def own_rating(who: Character, field: Field) -> int:
    """Points such as Willpower start full, so theirs is what is held. Any other has no effect in it at all."""
    return (who if field.style == "boxes" else who.unaffected()).base(field.key)


def _changed(play: Play, who: Character, stat: str, own: int, read: Callable[[Character], int]) -> ChangedNumber:
    watched = _WatchedCharacter(play, who)
    value = read(watched)
    terms = list(watched.met.pop(stat, ()))
    if rest := value - own - sum(term.value for term in terms):
        causes = dict.fromkeys(term.label for met in watched.met.values() for term in met)
        if causes or not terms:
            terms.insert(0, Term(listed(causes), rest))
        else:
            # The rating has met its floor.
            terms[-1] = terms[-1]._replace(value=terms[-1].value + rest)
    return ChangedNumber(own, value, tuple(terms))


def _numbers(who: Character) -> dict[str, Callable[[Character], int]]:
    """How to read each number, by its word in a stat effect."""
    numbers: dict[str, Callable[[Character], int]] = {}
    for field in who.fields:
        if field.style != "text":
            numbers[field.key] = methodcaller("rating", field.key)
        if field.style == "boxes" or f"{field.key}.max" in effects_borne_by(who).stats:
            numbers[f"{field.key}.max"] = methodcaller("ceiling", field.key)
    for key in who.schema.tracks:
        numbers[f"{key}.boxes"] = partial(_boxes, key)
        numbers[f"{key}.penalty"] = methodcaller("penalty", key)
    return numbers | {key: methodcaller("value", key) for key in who.schema.values}


def _boxes(track: str, who: Character) -> int:
    return who.track(track).boxes


def _all_changed(play: Play, who: Character) -> dict[str, ChangedNumber]:
    found, fields, stats = {}, who.schema.fields, effects_borne_by(who).stats
    shares = any(map(who.ratings_shared, who.schema.sections.values()))
    if not (stats or shares):
        return {}
    for stat, read in _numbers(who).items():
        own = own_rating(who, fields[stat]) if stat in fields else read(who.unaffected())
        if stat in stats or read(who) != own:
            changed = _changed(play, who, stat, own, read)
            if changed.terms:
                found[stat] = changed
    return found


def changed_numbers(play: Play, who: Character) -> dict[str, ChangedNumber]:
    """Each rating, limit, track and worked-out value that effects change, by its word in a stat effect."""
    return who.cached("changed numbers", lambda: _all_changed(play, who))
