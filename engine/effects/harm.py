"""What effects do to a hit, in one order: bonus, type, armour, reduction with its floor, halving, cap."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from gloaming.engine.effects.matching import Deed, Match
from gloaming.engine.effects.sources import HeldEffect
from gloaming.engine.model.rolls import Roll, Term
from gloaming.engine.model.text import fold
from gloaming.engine.sheet.character import Character

# What an attacker's `ignore` may name, beside a source.
ARMOUR, HALVING = "armour", "halving"

# The system's own protection against so much damage of that type, such as worn armour or a soak roll: terms below 0.
# Those with the role ARMOUR can be pierced.
Protection = Callable[[int, str], Sequence[Term]]


class Hit(NamedTuple):
    """Damage on its way. `terms` are what the rules give it, each with its owner.

    It has the tags of its `roll` beside its own. `item` is the name of the weapon or the power. With a `heading`,
    the sum is always told; otherwise only if something changed it.
    """

    target: Character
    kind: str
    terms: Sequence[Term]
    attacker: Character | None = None
    roll: Roll | None = None
    item: str = ""
    tags: Iterable[str] = ()
    track: str = ""
    cause: str = ""
    heading: str = ""


class Damage(NamedTuple):
    """A hit worked out: the `terms` add up to `amount`. `softened` of that is of the lighter type `softened_to`.

    `applied` has each effect that took part, with how many of its uses that took.
    """

    amount: int
    kind: str
    terms: tuple[Term, ...]
    applied: tuple[tuple[HeldEffect, int], ...]
    softened: int = 0
    softened_to: str = ""

    @property
    def before_halving(self) -> int:
        if not self.amount:
            return 0
        return self.amount - sum(term.value for term in self.terms if term.role == HALVING)


class _RunningTotal:
    """The terms of a hit so far, with the effects that gave them."""

    def __init__(self, terms: Sequence[Term]) -> None:
        self.terms = list(terms)
        self.applied: dict[int, tuple[HeldEffect, int]] = {}

    @property
    def total(self) -> int:
        return max(0, sum(term.value for term in self.terms))

    def add(self, match: Match, term: Term, uses: int = 1) -> None:
        if term.value:
            self.terms.append(term)
            self.note(match, uses)

    def note(self, match: Match, uses: int = 1) -> None:
        self.applied[id(match.borne)] = match.borne, uses

    def take_off(self, term: Term) -> None:
        if value := max(term.value, -self.total):
            self.terms.append(term._replace(value=value))


def _matches(deed: Deed, kind: str) -> list[Match]:
    return deed._replace(tags=deed.tags | {kind}).matches(lambda bearing: bearing.harms)


class _MatchesByType(dict[str, list[Match]]):
    """The effects that bear on a hit, by its type of damage. Each type is matched when first asked for."""

    def __init__(self, deed: Deed) -> None:
        self._deed = deed

    def __missing__(self, kind: str) -> list[Match]:
        return self.setdefault(kind, _matches(self._deed, kind))


def _type(matching: Callable[[str], list[Match]], kind: str, types: Sequence[str], damage: _RunningTotal) -> str:
    """The attacker's effects change it first, so that the target's see what is coming."""
    for side in ("own", "target"):
        for match in matching(kind):
            effect = match.borne.effect
            if effect.side == side and effect.becomes in types and effect.becomes != kind and not _is_budget(match):
                kind = effect.becomes
                damage.terms.append(match.term(None, 0)._replace(role=kind))
                damage.note(match)
    return kind


def _is_budget(match: Match) -> bool:
    """A condition with `uses` on the target's side has so many points of damage to work on, not so many hits."""
    return match.borne.effect.uses and match.borne.effect.side == "target"


def _piercing(deed: Deed, match: Match, amount: int) -> Term:
    """How much was pierced tells how much armour there is."""
    owner = deed.target.id if deed.target and not deed.target.player else match.borne.bearer
    return match.term(None, amount)._replace(owner=owner)


def _armour(deed: Deed, matches: list[Match], own: Sequence[Term], damage: _RunningTotal) -> None:
    worn = [term for term in own if term.role == ARMOUR]
    for match in matches:
        if (stops := match.amount(match.borne.effect.armour)) > 0:
            worn.append(match.term(match.borne.effect.armour, -stops))
            damage.note(match)
    worn = [] if fold(ARMOUR) in deed.ignored else worn
    left = -sum(term.value for term in worn)
    for match in matches:
        if pierced := max(0, min(left, match.amount(match.borne.effect.pierce))):
            damage.add(match, _piercing(deed, match, pierced))
            left -= pierced
    for term in (*(term for term in own if term.role != ARMOUR), *worn):
        damage.take_off(term)


def pierced_dice(deed: Deed, kind: str, dice: int) -> list[tuple[HeldEffect, Term]]:
    """For armour that is rolled: what each of the doer's effects takes off so many dice. Flat armour goes first."""
    matches, found = _matches(deed, kind), []
    flat = sum(max(0, match.amount(match.borne.effect.armour)) for match in matches)
    for match in matches:
        pierce = max(0, match.amount(match.borne.effect.pierce))
        taken, flat = max(0, min(dice, pierce - flat)), max(0, flat - pierce)
        if taken:
            found.append((match.borne, _piercing(deed, match, -taken)))
            dice -= taken
    return found


def _reduction(matches: list[Match], damage: _RunningTotal) -> None:
    for match in matches:
        effect = match.borne.effect
        if effect.reduce is None:
            continue
        taken = min(match.amount(effect.reduce), damage.total - match.amount(effect.floor))
        if _is_budget(match):
            taken = min(taken, match.borne.source.level)
        if taken > 0:
            damage.add(match, match.term(effect.reduce, -taken), uses=taken if _is_budget(match) else 1)


def _halving(deed: Deed, matches: list[Match], damage: _RunningTotal) -> None:
    for match in matches:
        rounding = match.borne.effect.halve
        if rounding and fold(HALVING) not in deed.ignored:
            kept = (damage.total + 1) // 2 if rounding == "up" else damage.total // 2
            damage.add(match, match.term(None, kept - damage.total)._replace(role=HALVING))
    for match in matches:
        if cap := match.borne.effect.cap:
            damage.add(match, match.term(cap, min(0, max(0, match.amount(cap)) - damage.total)))


def damage_of(deed: Deed, terms: Sequence[Term], kind: str, types: Sequence[str], protection: Protection) -> Damage:
    """`terms` are what the rules give the hit to begin with, and `types` are those of the track that it marks."""
    damage, matching = _RunningTotal(terms), _MatchesByType(deed).__getitem__
    for match in matching(kind):
        if bonus := match.borne.effect.add:
            damage.add(match, match.term(bonus))
    kind = _type(matching, kind, types, damage)
    matches = matching(kind)
    _armour(deed, matches, protection(damage.total, kind), damage)
    _reduction(matches, damage)
    _halving(deed, matches, damage)
    for match in matches:
        softer = match.borne.effect.becomes
        if _is_budget(match) and softer in types and (softened := min(damage.total, match.borne.source.level)) > 0:
            damage.terms.append(match.term(None, 0)._replace(role=softer))
            damage.note(match, softened)
            return Damage(damage.total, kind, tuple(damage.terms), tuple(damage.applied.values()), softened, softer)
    return Damage(damage.total, kind, tuple(damage.terms), tuple(damage.applied.values()))
