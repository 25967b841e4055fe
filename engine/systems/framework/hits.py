"""Landing a hit: every blow, shot, fall and flame goes through the effects on both sides, and is then marked."""

from __future__ import annotations

from collections.abc import Sequence

from gloaming.engine.effects.harm import ARMOUR, Damage, Hit, Protection, damage_of, pierced_dice
from gloaming.engine.effects.matching import Deed
from gloaming.engine.effects.sources import effects_borne_by
from gloaming.engine.model.events import Note
from gloaming.engine.model.rolls import Term
from gloaming.engine.model.text import key_of, signed
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.harm import harm
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.triggers import react
from gloaming.engine.systems.framework.wearing_out import wear_out


def hit_of(target: Character, amount: int, kind: str, *tags: str, cause: str = "") -> Hit:
    """From a hazard, which nobody deals."""
    return Hit(target, kind, [Term(cause, amount, trait=True)], tags=tags, cause=cause)


def _term_text(term: Term, types: Sequence[str], *, first: bool) -> str:
    if not term.value and term.role in types:
        return f"({term.role}: {term.label})"
    body = f"{term.label} {abs(term.value)}" if term.trait else f"{abs(term.value)} {term.label}"
    return body.strip() if first and term.value >= 0 else f"{signed(term.value)[0]} {body.strip()}"


def _sum_text(terms: Sequence[Term], types: Sequence[str], total: int | None) -> str:
    parts = [_term_text(term, types, first=place == 0) for place, term in enumerate(terms)]
    return " ".join(parts) + (f" = {total}" if total is not None and len(parts) > 1 else "")


def _is_open(play: Play, term: Term) -> bool:
    """Whether it comes from a player's sheet, or from none."""
    if not term.owner:
        return True
    owner = play.find(term.owner)
    return owner is not None and bool(owner.player)


def _tell(play: Play, hit: Hit, damage: Damage, types: Sequence[str]) -> None:
    """Players read the terms from their own sheets, and the total only if that is all of them."""
    terms = [term for term in damage.terms if term.value or term.trait or term.role in types]
    heading = hit.heading or f"Damage to {hit.target}"
    seen = [term for term in terms if _is_open(play, term)]
    public = hit.heading
    if hit.attacker and not hit.attacker.player:
        if own := [term for term in seen if term.owner == hit.target.id]:
            public = f"{heading}: {_sum_text(own, types, None)}"
    elif seen and (hit.heading or hit.target.player):
        total = damage.amount if len(seen) == len(terms) and hit.target.player else None
        public = f"{heading}: {_sum_text(seen, types, total)}"
    play.record(Note(f"{heading}: {_sum_text(terms, types, damage.amount)}", public, is_sum=True))


def _deed(hit: Hit) -> Deed:
    attacker, roll = hit.attacker, hit.roll
    of_roll = (*roll.pool.tags, key_of(roll.outcome)) if roll else ()
    tags = frozenset({*hit.tags, *of_roll, hit.track or hit.target.schema.health.key})
    numbers = (("margin", roll.margin), ("successes", roll.successes)) if roll else ()
    return Deed(attacker, hit.target, tags, attacker.names_of(hit.item) if attacker else frozenset(), numbers)


def tagged(hit: Hit) -> Hit:
    """With the tags that effects on either side give it. `land` sees to this."""
    if not any(effects_borne_by(who).tagging for who in (hit.attacker, hit.target) if who):
        return hit._replace(tags=tuple(hit.tags))
    deed = _deed(hit)
    deed = deed._replace(tags=deed.tags | {hit.kind})
    matches = deed.matches(lambda bearing: bearing.tagging)
    return hit._replace(tags=(*hit.tags, *(tag for match in matches for tag in match.borne.effect.tags)))


def armour_dice(play: Play, hit: Hit, kind: str, worn: Term) -> list[Term]:
    """For a system's `protection`, where armour is dice in a soak roll: what the attacker's effects leave of them.

    Do not give `worn` the role ARMOUR, or a wearer who ignores the armour of others would lose their own.
    """
    deed = _deed(tagged(hit))
    if worn.value <= 0 or ARMOUR in deed.ignored:
        return []
    pierced = pierced_dice(deed, kind, worn.value)
    wear_out(play, ((borne, 1) for borne, _ in pierced))
    return [worn, *(term for _, term in pierced)]


def land(play: Play, hit: Hit, protection: Protection | None = None) -> Damage:
    """Work the hit out and mark it. The target has the system's usual `protection` unless another is given."""
    hit = tagged(hit)
    target, attacker, deed = hit.target, hit.attacker, _deed(hit)
    spec = target.schema.tracks[hit.track] if hit.track else target.schema.health
    protect = protection or (lambda amount, kind: play.system.protection(play, hit, amount, kind))
    damage = damage_of(deed, hit.terms, hit.kind if hit.kind in spec.types else spec.types[0], spec.types, protect)
    wear_out(play, damage.applied)
    if hit.heading or damage.applied or len(damage.terms) > len(hit.terms):
        _tell(play, hit, damage, spec.types)
    for amount, kind in ((damage.amount - damage.softened, damage.kind), (damage.softened, damage.softened_to)):
        if amount and hit.track:
            harm(play, target, amount, kind, track=hit.track, cause=hit.cause)
        elif amount:
            play.system.wound(play, hit, amount, kind)
    if not damage.amount:
        play.tell(f"{target} takes no damage")
        return damage
    numbers = (*deed.numbers, ("amount", damage.amount), ("softened", damage.softened))
    felt = deed._replace(tags=deed.tags | {damage.kind}, numbers=numbers)
    if attacker:
        react(play, felt.as_seen_by(attacker, target), "hit")
    react(play, felt.as_seen_by(target, attacker), "harmed")
    return damage


def unprotected(amount: int, kind: str) -> Sequence[Term]:
    """For `land`, where no armour or soak helps."""
    return ()


def would_deal(hit: Hit) -> int:
    """What the hit comes to by its effects alone. Nothing is marked or used up."""
    types = (hit.target.schema.tracks[hit.track] if hit.track else hit.target.schema.health).types
    return damage_of(_deed(tagged(hit)), hit.terms, hit.kind, types, unprotected).amount
