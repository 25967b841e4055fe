"""What the sheet brings to every roll, and what a roll costs."""

from __future__ import annotations

from collections.abc import Iterator

from gloaming.engine.dice.request import Request
from gloaming.engine.effects.flags import grants, ignores
from gloaming.engine.effects.rolls import heeded
from gloaming.engine.model.documents import TABLE
from gloaming.engine.model.rolls import VEILED, Pool
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.actions import check_up
from gloaming.engine.systems.framework.fight_rules import INITIATIVE
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.v20 import spending, split_pools, turn_state
from gloaming.engine.systems.v20.health import is_down, wound_penalty
from gloaming.engine.systems.v20.options import DELIBERATE, STRESSFUL, WOUNDS, is_chosen
from gloaming.engine.systems.v20.sheet import TEN_POINT_TRAITS

WILLPOWER_SUCCESS, HASTE = "willpower success", "haste"
# Tags: a werewolf's roll of Rage alone, and a roll whose costs were met while it waited.
RAGE_ROLL, PAID = "rage_roll", "paid"
CELERITY = "Celerity"
SPECIALIST = 4
_UNTRAINED = "untrained"
_POWER, _RESISTS_POWER = "power", "resist_power"


def moon_of(play: Play) -> tuple[str, int]:
    moons = play.tables["moons"]
    moon = moons.find(str(play.get(TABLE, "moon", default=""))) or moons.row("half")
    return moon["name"], moon["difficulty"]


def _is_imposed(play: Play, who: Character, pool: Pool) -> bool:
    """Whether someone else's line makes the character roll. A refusal would then block it, or betray the sheet."""
    return not play.controls(who) or not pool.tags.isdisjoint(("resist", "defence"))


def _untrained(play: Play, who: Character, pool: Pool, traits: list[str]) -> Pool:
    if not play.house_rule("untrained_penalties"):
        return pool
    for field in map(who.field, traits):
        if who.rating(field.key) or who.flat_pool or ignores(who, _UNTRAINED, pool.tags):
            continue
        if field.group == "skill":
            pool = pool.harder(_UNTRAINED, 1, who.id)
        elif field.group == "knowledge" and _POWER not in pool.tags and not _is_imposed(play, who, pool):
            play.forbid(f"{who} has no {field.label}, and an untrained Knowledge needs the Storyteller's leave.")
    return pool


def _specialty(play: Play, who: Character, pool: Pool, request: Request) -> Pool:
    named = [pick.trait for pick in request.picks if pick.specialty]
    traits = named or (request.traits if is_chosen(pool, "spec") else [])
    if not traits:
        return pool
    if not who.flat_pool and max(map(who.rating, traits)) < SPECIALIST:
        play.forbid(f"A specialty counts only in a trait of {SPECIALIST} dots or more.")
    return pool.having(spec=1)


def _added_traits(request: Request) -> list[str]:
    return [pick.trait for pick in request.picks if pick.sign > 0]


def tags_of(who: Character, pool: Pool, request: Request) -> Iterator[str]:
    traits = _added_traits(request)
    if who.kind == "werewolf" and traits == ["rage"]:
        yield from (RAGE_ROLL, "frenzy", STRESSFUL)
    is_of_spirit = traits and all(trait in TEN_POINT_TRAITS or who.field(trait).group == "virtue" for trait in traits)
    # A bare number is a pool that someone has counted already, unless it is for a fight's action.
    is_counted = request.dice is not None and not traits and split_pools.ACTION not in pool.tags
    if not (pool.option("reflexive") or is_of_spirit or is_counted):
        yield DELIBERATE


def is_reflexive(pool: Pool) -> bool:
    return DELIBERATE not in pool.tags or bool(pool.option("reflexive"))


def _hastened(play: Play, who: Character, pool: Pool) -> Pool:
    """A dot of Celerity that buys an extra action gives no die that turn."""
    if any(borne.source.name == CELERITY and borne.effect.dice for borne in pool.applied or ()):
        dots = min(who.rating("celerity"), turn_state.spent_this_turn(play, who, HASTE))
        return pool.plus("extra actions", -dots, who.id, role=HASTE)
    return pool


def _halved(who: Character, pool: Pool) -> Pool:
    """Once for each of the character's `halvings`, but never below one die."""
    times = max(0, who.value("halvings"))
    if not times or pool.total <= 1:
        return pool
    return pool.plus("halved", max(1, pool.total >> times) - pool.total, who.id)


def veiled(play: Play, pool: Pool) -> Pool:
    """A power's difficulty that comes from an opponent's sheet is one of that sheet's numbers, so players read none."""
    owner = play.find(pool.difficulty[0].owner) if pool.has_base_difficulty else None
    is_secret = owner and not owner.player and not pool.tags.isdisjoint((_POWER, _RESISTS_POWER))
    return pool.having(**{VEILED: 1}) if is_secret else pool


def _set_by_the_user(pool: Pool) -> Pool:
    """What a power's target must roll against may be worked out from the user's sheet."""
    if _RESISTS_POWER not in pool.tags or not pool.has_base_difficulty or (base := pool.difficulty[0]).owner:
        return pool
    return pool.against(base.value, base.label, pool.at, role=base.role)


def from_sheet(play: Play, who: Character, pool: Pool, request: Request) -> Pool:
    traits = _added_traits(request)
    pool = veiled(play, _set_by_the_user(pool))
    pool = _hastened(play, who, pool)
    pool = _untrained(play, who, pool, traits)
    pool = _specialty(play, who, pool, request)
    if len(traits) > 2:
        pool = pool.having(many_traits=1)
    if len(traits) > 1 and not TEN_POINT_TRAITS.isdisjoint(traits):
        pool = pool.having(ten_point=1)
    if RAGE_ROLL in pool.tags and not pool.has_base_difficulty:
        moon, difficulty = moon_of(play)
        pool = pool.against(difficulty, f"{moon.lower()} moon")
    if is_chosen(pool, "reflexive") and split_pools.ACTION in pool.tags:
        play.forbid("That takes an action, so it is not reflexive.")
    if is_chosen(pool, "wp"):
        _check_willpower(play, who)
        if grants(who, "no_willpower", tags=pool.tags):
            play.forbid(f"Willpower cannot help {who} with that roll.")
    wounds = 0 if is_reflexive(pool) else wound_penalty(who)
    pool = _halved(who, heeded(who, pool.plus(WOUNDS, wounds, who.id, role=WOUNDS)))
    if is_down(who) and not is_reflexive(pool):
        if _is_imposed(play, who, pool):
            return split_pools.cut_to(pool, min(0, pool.total), "down")._replace(successes=())
        check_up(play, who)
    # Another player's contest must not use up an action that this one has planned.
    if DELIBERATE in pool.tags and (split_pools.ACTION in pool.tags or (play.controls(who) and not is_reflexive(pool))):
        return split_pools.with_share(play, who, pool, sum(request.modifiers))
    return pool


def _check_willpower(play: Play, who: Character) -> None:
    spending.RESERVES["willpower"].check(play, who, 1)
    if turn_state.spent_this_turn(play, who, WILLPOWER_SUCCESS):
        play.forbid(f"{who} has bought a success with Willpower this turn already.")


def pay_for(play: Play, who: Character, pool: Pool) -> None:
    """A pool with no dice is not rolled, so it costs no Willpower."""
    if is_chosen(pool, "wp") and pool.total > 0:
        _check_willpower(play, who)
        spending.pay(play, who, "willpower", 1)
        turn_state.count_this_turn(play, who, WILLPOWER_SUCCESS)
    split_pools.use_share(play, who, pool)


def initiative_pool(who: Character) -> Pool:
    terms = (*who.terms("dexterity"), *who.terms("wits"))
    pool = Pool(terms, who_id=who.id, label="initiative", kind=INITIATIVE, role=INITIATIVE)
    return pool.plus(WOUNDS, wound_penalty(who), who.id, role=WOUNDS)
