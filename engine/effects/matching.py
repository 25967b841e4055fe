"""The one question: which effects bear on this deed, from its doer and from its target."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

from gloaming.engine.effects.flags import ignored_in, is_in_force
from gloaming.engine.effects.predicates import reads_giver, reads_other
from gloaming.engine.effects.situation import Situation
from gloaming.engine.effects.sources import CharacterEffects, HeldEffect, effects_borne_by
from gloaming.engine.effects.values import Value
from gloaming.engine.model.rolls import Term
from gloaming.engine.sheet.character import Character

_CIRCUMSTANCE = "when "


def circumstances(tags: Iterable[str]) -> set[str]:
    """Tags that an effect's `when` can test, but that its `on` does not select, as a damage roll has its attack's."""
    return {_CIRCUMSTANCE + tag.removeprefix(_CIRCUMSTANCE) for tag in tags}


@lru_cache(maxsize=1024)
def _with_circumstances(tags: frozenset[str]) -> frozenset[str]:
    return frozenset(tag.removeprefix(_CIRCUMSTANCE) for tag in tags)


class Match(NamedTuple):
    """An effect that applies, with the situation as its bearer sees it."""

    borne: HeldEffect
    situation: Situation

    def amount(self, value: Value | None) -> int:
        return value.of(self.situation.read) if value else 0

    def term(self, value: Value | None, amount: int | None = None) -> Term:
        """Named for its source, and owned by whoever's sheet it would give away."""
        effect, source, other = self.borne.effect, self.borne.source, self.situation.other
        tells_of_other = (value and reads_other(value)) or any(test.reads_other for test in effect.when)
        if other and tells_of_other and not other.player:
            owner = other.id
        elif value and reads_giver(value) and (giver := self.situation.bearer.fellow(self.situation.source)):
            owner = self.borne.bearer if giver.player else giver.id
        elif source.is_seen and effect.side == "target" and (value is None or value.names <= {"level"}):
            owner = ""
        else:
            owner = self.borne.bearer
        return Term(self.label, self.amount(value) if amount is None else amount, owner)

    @property
    def label(self) -> str:
        """A sheet's own effect that is named `form` or `armour` takes the name of the one that the sheet has there."""
        who, name = self.situation.bearer, self.borne.effect.name
        if not name or self.borne.source.condition:
            return self.borne.label
        if (field := who.schema.fields.get(name)) and field.stock:
            row = who.tables[field.stock].find(who.text(name))
            return str(row["name"]) if row else name
        items = who.items(name) if name in who.schema.lists else []
        in_use = [item["name"] for item in items if not item.get("stowed")]
        return str(in_use[0]) if len(in_use) == 1 else name

    @property
    def worth(self) -> int:
        effect = self.borne.effect
        gains = (effect.dice, effect.successes, effect.add, effect.set, effect.armour, effect.pierce, effect.reduce)
        return abs(sum(map(self.amount, filter(None, gains))) - self.amount(effect.difficulty))


def strongest(matches: Iterable[Match]) -> list[Match]:
    """Of those in one group, only the one that does the most."""
    kept: dict[object, Match] = {}
    for place, match in enumerate(matches):
        key = (match.borne.bearer, match.borne.effect.group) if match.borne.effect.group else place
        if key not in kept or match.worth > kept[key].worth:
            kept[key] = match
    return list(kept.values())


class Deed(NamedTuple):
    """A roll or a hit. Harm from a fall or a fire has no `doer`."""

    doer: Character | None
    target: Character | None = None
    tags: frozenset[str] = frozenset()
    item: frozenset[str] = frozenset()
    numbers: tuple[tuple[str, int], ...] = ()

    def as_seen_by(self, bearer: Character, other: Character | None) -> Situation:
        return Situation(bearer, other, _with_circumstances(self.tags), self.item, dict(self.numbers))

    def is_selected_by(self, borne: HeldEffect) -> bool:
        return borne.effect.kind == "harm" or not borne.effect.on or not self.tags.isdisjoint(borne.effect.on)

    @property
    def ignored(self) -> set[str]:
        if self.doer is None or not effects_borne_by(self.doer).ignoring:
            return set()
        return ignored_in(self.as_seen_by(self.doer, self.target))

    def matches(self, among: Callable[[CharacterEffects], list[HeldEffect]]) -> list[Match]:
        """What the doer ignores counts on neither side. A target can ignore only what is on itself."""
        found, ignored = [], None
        for side, bearer, other in (("own", self.doer, self.target), ("target", self.target, self.doer)):
            if bearer is None:
                continue
            borne = [
                one for one in among(effects_borne_by(bearer)) if one.effect.side == side and self.is_selected_by(one)
            ]
            if not borne:
                continue
            if ignored is None:
                ignored = self.ignored
            situation = self.as_seen_by(bearer, other)
            unheeded = ignored | ignored_in(situation) if side == "target" else ignored
            for one in borne:
                if is_in_force(one, situation) and not (unheeded and one.is_among(unheeded)):
                    found.append(Match(one, one.within(situation)))
        return strongest(found) if len(found) > 1 else found
