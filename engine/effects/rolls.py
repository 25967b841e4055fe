"""What effects do to a pool."""

from __future__ import annotations

from gloaming.engine.effects.flags import is_in_force
from gloaming.engine.effects.matching import Deed, Match
from gloaming.engine.effects.sources import CharacterEffects, HeldEffect, effects_borne_by
from gloaming.engine.effects.wording import effect_text
from gloaming.engine.model.rolls import Offer, Pool, Term, taken_tag
from gloaming.engine.model.text import fold
from gloaming.engine.sheet.character import Character

# The role of the term that holds a pool to a cap.
CAP = "cap"
# Where damage is a roll of its own, these are its tag and that of the attack which leads to it.
_DAMAGE, _ATTACK = "damage", "attack"


def _deed(who: Character, pool: Pool) -> Deed:
    return Deed(who, who.fellow(pool.at), pool.tags, pool.item)


def _with_term(terms: tuple[Term, ...], term: Term) -> tuple[Term, ...]:
    return (*terms, term) if term.value else terms


def _with_effect(who: Character, pool: Pool, match: Match) -> Pool:
    effect = match.borne.effect
    if effect.dice:
        pool = pool._replace(terms=_with_term(pool.terms, match.term(effect.dice)))
    if effect.difficulty:
        pool = pool._replace(difficulty=_with_term(pool.difficulty, match.term(effect.difficulty)))
    if effect.successes:
        pool = pool._replace(successes=_with_term(pool.successes, match.term(effect.successes)))
    if option := who.tables.roll_options.get(fold(effect.option)):
        reason = match.term(None, 0)._replace(role=option)
        pool = pool._replace(options={**pool.options, option: 1}, reasons=(*pool.reasons, reason))
    return pool


def affected(who: Character, pool: Pool) -> Pool:
    """With each effect that fits it and that it does not have yet. Ask again after giving it more tags."""
    deed, applied = _deed(who, pool), list(pool.applied or ())
    for match in deed.matches(lambda bearing: bearing.rolls):
        if match.borne not in applied:
            pool = _with_effect(who, pool, match)
            applied.append(match.borne)
    for one in effects_borne_by(who).roll_flags:
        if deed.is_selected_by(one) and is_in_force(one, deed.as_seen_by(who, deed.target)) and one not in applied:
            applied.append(one)
    return pool._replace(applied=tuple(applied))


def heeded(who: Character, pool: Pool) -> Pool:
    """Less the terms that the roller ignores, and with no cap on it yet."""
    return _heeded(pool, _deed(who, pool))


def _heeded(pool: Pool, deed: Deed) -> Pool:
    ignored = deed.ignored | {CAP}
    if ignored.isdisjoint([fold(term.role) for term in pool.terms + pool.difficulty if not term.trait]):
        return pool

    def kept(terms: tuple[Term, ...]) -> tuple[Term, ...]:
        return tuple(term for term in terms if term.trait or fold(term.role) not in ignored)

    return pool._replace(terms=kept(pool.terms), difficulty=kept(pool.difficulty))


def _may_be_offered(bearing: CharacterEffects, tags: frozenset[str]) -> bool:
    """A quick look, since few rolls have an offer."""
    if not (selectors := bearing.offered_on):
        return False
    return "" in selectors or not selectors.isdisjoint(tags) or (_ATTACK in tags and _DAMAGE in selectors)


def finished(who: Character, pool: Pool) -> Pool:
    """Once the rules have added their own terms: less what the roller ignores, within any cap, and with its offers."""
    bearing, target = effects_borne_by(who), who.fellow(pool.at)
    is_capped = bearing.caps or (target and effects_borne_by(target).caps) or CAP in [term.role for term in pool.terms]
    if not (is_capped or bearing.ignoring or pool.offers or _may_be_offered(bearing, pool.tags)):
        return pool
    deed = _deed(who, pool)
    pool = _heeded(pool, deed)
    if (offers := _offers(who, deed)) != pool.offers:
        pool = pool._replace(offers=offers)
    for match in deed.matches(lambda bearing: bearing.caps):
        cap = match.borne.effect.cap
        cut = match.term(cap, min(0, match.amount(cap) - pool.total))
        pool = pool._replace(terms=_with_term(pool.terms, cut._replace(role=CAP)))
    return pool


def offered_to(who: Character) -> list[HeldEffect]:
    return effects_borne_by(who).offered


def _fitting(offered: list[HeldEffect], who: Character, deed: Deed) -> list[HeldEffect]:
    """What changes a hit or its damage roll is offered with the attack, whose tags are all that is known as yet."""
    if _ATTACK in deed.tags:
        deed = deed._replace(tags=deed.tags | {_DAMAGE})
    else:
        offered = [one for one in offered if one.effect.kind != "harm"]
    situation = deed.as_seen_by(who, deed.target)
    return [one for one in offered if deed.is_selected_by(one) and one.holds(situation)]


def _reads_target(one: HeldEffect) -> bool:
    return any(test.reads_other for test in one.effect.when)


def _offers(who: Character, deed: Deed) -> tuple[Offer, ...]:
    untaken = [one for one in offered_to(who) if taken_tag(one.label) not in deed.tags]
    if deed.target and not deed.target.player:
        # An offer that hangs on the target's sheet would give that sheet away.
        untaken = [one for one in untaken if not _reads_target(one)]
    situation = deed.as_seen_by(who, None)
    gives: dict[str, list[str]] = {}
    for one in _fitting(untaken, who, deed):
        text = effect_text(one.effect, one.within(situation), own=who.schema.effect_words, briefly=True)
        gives.setdefault(one.label, []).append(text)
    return tuple(Offer(name, ", ".join(texts)) for name, texts in gives.items())


def unfitting_offer(who: Character, pool: Pool) -> HeldEffect | None:
    """An offered effect that was taken for this pool, and is not for a roll of its kind."""
    taken = [one for one in offered_to(who) if taken_tag(one.label) in pool.tags]
    if not taken:
        return None
    fitting = {one.label for one in (*filter(_reads_target, taken), *_fitting(taken, who, _deed(who, pool)))}
    return next((one for one in taken if one.label not in fitting), None)
