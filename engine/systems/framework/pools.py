"""From a request to a pool: the part that is the same in every system.

A roll with no character has no effects, so they are imported only where there is one.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from gloaming.engine.dice.plain import PLAIN
from gloaming.engine.dice.reader import Reader
from gloaming.engine.dice.request import Request, RequestReader, RollOption, option_vocabulary
from gloaming.engine.dice.vocabulary import Vocabulary, vocabulary_of
from gloaming.engine.model.errors import Incomplete, Refusal
from gloaming.engine.model.rolls import DICE, FLAT_POOL, MODIFIER, SPECIALTY, STATED, Pool, Term, taken_tag
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.schema import Field, Schema
from gloaming.engine.systems.framework.dice_rules import DiceRules
from gloaming.engine.systems.framework.tabletop import Tabletop

if TYPE_CHECKING:
    from gloaming.engine.systems.framework.play import Play


@lru_cache(maxsize=64)
def _traits(fields: tuple[Field, ...]) -> Vocabulary[str]:
    aliases = {field.label[:3]: field.key for field in fields if field.section == "attributes"}
    aliases |= {alias: field.key for field in fields for alias in (field.key, *field.aliases)}
    return Vocabulary(((field.label, field.key) for field in fields), aliases)


def trait_vocabulary(fields: Iterable[Field]) -> Vocabulary[str]:
    return _traits(tuple(field for field in fields if field.rolls))


@cache
def _options(system: DiceRules) -> Vocabulary[RollOption]:
    return option_vocabulary(system.options, system.difficulty_word)


def _offers(who: Character | None) -> Vocabulary[str]:
    if who is None:
        return vocabulary_of(())
    from gloaming.engine.effects.rolls import offered_to

    return vocabulary_of(borne.label for borne in offered_to(who))


def request_reader(
    system: DiceRules, who: Character | None, reader: Reader, *, anyone: Schema | None = None
) -> RequestReader:
    """With no character there are no traits, unless the request is for `anyone` of that schema to roll later."""
    fields: Iterable[Field] = ()
    if who:
        fields = who.fields
    elif anyone:
        fields = anyone.fields.values()
    return RequestReader(
        reader,
        trait_vocabulary(fields),
        _options(system),
        lambda trait: vocabulary_of(who.specialties(trait)) if who else None,
        lambda: _offers(who),
    )


def read_request(system: DiceRules, who: Character | None, text: str, schema: Schema) -> Request:
    if who is None:
        return _read_request(system, who, text, schema)
    question = "request", text, who.is_affected, str(who.sheet.get("specialties"))
    return who.cached_by_sources(question, lambda: _read_request(system, who, text, schema))


def _read_request(system: DiceRules, who: Character | None, text: str, schema: Schema) -> Request:
    reader = Reader(text)
    pieces = request_reader(system, who, reader, anyone=schema)
    try:
        pieces.read_start()
        while not reader.at_end:
            if not (
                pieces.read_option()
                or pieces.read_term()
                or pieces.read_number()
                or pieces.read_offer()
                or reader.symbol(",")
            ):
                raise pieces.unknown_trait()
    except Refusal as refusal:
        raise Refusal(f"That pool cannot be read. {refusal}") from None
    return pieces.request


def _settled(system: DiceRules, request: Request) -> Request:
    """With each lone number given its meaning."""
    if not request.numbers:
        return request
    meanings = system.lone_numbers if request.dice is not None and not request.picks else ("diff",)
    if len(request.numbers) > len(meanings):
        raise Refusal(f"What is the {request.numbers[-1]}? Write +{request.numbers[-1]} to add dice.")
    given = dict(zip(meanings, request.numbers, strict=False))
    if "diff" in given and request.difficulty is not None:
        raise Refusal("That gives two difficulties.")
    for option in system.options:
        if not option.low <= given.get(option.word, option.low) <= max(option.high, option.low):
            raise Refusal(f"{option.word.capitalize()} runs from {option.low} to {option.high}.")
    difficulty = given.pop("diff", request.difficulty)
    return request._replace(numbers=(), difficulty=difficulty, options={**given, **request.options})


def _is_unrated(who: Character, trait: str) -> bool:
    field = who.field(trait)
    return field.section in ("attributes", "skills") and who.get(*field.path) is None


def _trait_terms(system: DiceRules, who: Character, request: Request) -> list[Term]:
    if who.flat_pool and request.dice is None and all(_is_unrated(who, trait) for trait in request.traits):
        changes = [term for trait in request.traits for term in who.terms(trait)[1:]]
        return [Term("Pool", who.flat_pool, who.id, trait=True, role=FLAT_POOL), *changes]
    terms = [
        term if pick.sign == 1 else term._replace(value=term.value * pick.sign)
        for pick in request.picks
        for term in who.terms(pick.trait)
    ]
    specialty = next((pick.specialty for pick in request.picks if pick.specialty), "")
    if specialty and system.specialty_dice:
        terms.append(Term(specialty, system.specialty_dice, who.id, role=SPECIALTY))
    return terms


def _tags(who: Character | None, request: Request) -> set[str]:
    """A pool is physical, social or mental by its attributes, or by its other traits if it has none."""
    fields = [who.field(trait) for trait in request.traits] if who else []
    grouping = [field for field in fields if field.section == "attributes"] or fields
    # What helps a trait does not help a pool that the trait is taken from.
    added = (pick.trait for pick in request.picks if pick.sign > 0)
    return {"roll", *added, *(field.group for field in grouping if field.group)}


def build(play: Play, who: Character | None, request: Request, purpose: Pool) -> Pool:
    """`purpose` has the label, tags, role and target that the rule gave."""
    request = _settled(play.system, request)
    if request.picks and who is None:
        raise Refusal("Traits need a character: start the line with NAME:")
    terms = [] if request.dice is None else [Term("", request.dice, trait=True, role=DICE)]
    terms += _trait_terms(play.system, who, request) if who else []
    terms += [Term("", amount, role=MODIFIER) for amount in request.modifiers]
    if not terms and play.system.needs_terms:
        by_number, by_traits = play.system.example_rolls
        raise Incomplete(f"Name traits or a number of dice, such as: {by_traits if who else by_number}")
    added = (pick.trait for pick in request.picks if pick.sign > 0)
    traits = " + ".join(who.field(trait).label for trait in added) if who and not purpose.label else ""
    pool = purpose._replace(
        terms=tuple(terms),
        options=dict(request.options),
        tags=purpose.tags | _tags(who, request),
        who_id=who.id if who else "",
        label=purpose.label or traits,
    )
    if request.difficulty is not None:
        pool = pool.against(request.difficulty, *request.difficulty_from, role=STATED)
    pool = pool.harder("", request.harder)
    if who is not None:
        pool = with_tags(who, pool, [*map(taken_tag, request.offers), *play.system.tags_of(play, who, pool, request)])
    pool = affected(play, play.system.finish_pool(play, who, pool, request))
    if request.harder and not (pool.has_base_difficulty or pool.at):
        raise Refusal(f"That roll has no {play.system.difficulty_word} to move. Give one, as in: diff 3")
    if who and request.offers:
        check_offers_fit(who, pool)
    return pool


def with_tags(who: Character, pool: Pool, tags: Iterable[str]) -> Pool:
    """With more tags, and the effects that wait for such a roll."""
    tagged = pool._replace(tags=pool.tags.union(tags))
    if tagged.tags == pool.tags and pool.applied is not None:
        return pool
    from gloaming.engine.effects import rolls

    return rolls.affected(who, tagged)


def affected(table: Tabletop, pool: Pool) -> Pool:
    if pool.kind == PLAIN or (who := table.find(pool.who_id)) is None:
        return pool
    from gloaming.engine.effects import rolls

    if pool.applied is None:
        pool = with_tags(who, pool, filter(None, [pool.kind, pool.role]))
    return rolls.finished(who, pool)


def check_offers_fit(who: Character, pool: Pool) -> None:
    from gloaming.engine.effects.rolls import unfitting_offer
    from gloaming.engine.effects.wording import effect_text

    if borne := unfitting_offer(who, pool):
        gives = effect_text(borne.effect, own=who.schema.effect_words)
        raise Refusal(f"{borne.label} does nothing for that roll. It gives: {gives}.")
