"""Rolling damage, soaking it, and what lies past the last box."""

from __future__ import annotations

from collections.abc import Sequence

from gloaming.engine.dice.request import Request
from gloaming.engine.effects.flags import grants, preventing
from gloaming.engine.effects.harm import Hit
from gloaming.engine.effects.matching import circumstances
from gloaming.engine.model import limits
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.rolls import Pool, Roll, Term, taken_tag
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.tracks import Track
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.conditions import inflict
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.hits import armour_dice, hit_of, land
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.pools import check_offers_fit
from gloaming.engine.systems.framework.prompts import withdraw
from gloaming.engine.systems.framework.triggers import moment_comes
from gloaming.engine.systems.shared_commands.harm import HARM
from gloaming.engine.systems.v20 import torpor, werewolves
from gloaming.engine.systems.v20.derived_traits import worn_armour
from gloaming.engine.systems.v20.dice import DAMAGE, SOAK, STANDARD, bounded, can_succeed
from gloaming.engine.systems.v20.gear import adds_strength
from gloaming.engine.systems.v20.health import (
    AGGRAVATED,
    BASHING,
    DYING,
    FATES,
    LETHAL,
    TORPOR,
    TYPES,
    fate,
    is_dead,
    wound_penalty,
)
from gloaming.engine.systems.v20.options import WOUNDS

_FLAMES = frozenset({"fire", "sunlight"})
_SOURCES = ("fire", "sunlight", "silver", "bullet", "poison")


def _roll_levels(play: Play, pool: Pool) -> int:
    """Make a damage or a soak roll, which never botches, and return its successes."""
    options = {"no_botch": 1} | ({} if play.house_rule("ones_on_damage") else {"ones_stand": 1})
    terms = tuple(term for term in pool.terms if term.value)
    pool = pool._replace(terms=terms, options=options, role=pool.kind)
    pool = bounded(play.affected(pool if pool.difficulty else pool.against(STANDARD)))
    if not can_succeed(pool):
        return 0
    pool = pool.plus("limit", min(0, limits.POOL - pool.total))
    roll = play.throw(pool)
    # An amended attack keeps its faces, but may now have earned more dice or fewer.
    return (roll if roll.pool.total == pool.total else play.rejudge(roll, pool)).successes


def _type_of(weapon: Doc) -> str:
    return str(weapon["type"]) if weapon["type"] in TYPES else LETHAL


def roll_damage(
    play: Play, target: Character, weapon: Doc, attack: Pool, roll: Roll | None, more: Sequence[Term]
) -> int:
    """The levels of an attack that has hit, before soak. `more` are dice from how it was made."""
    who, kind = play.who, _type_of(weapon)
    terms = who.terms("strength") if adds_strength(weapon) else []
    terms.append(Term(weapon["name"], weapon["damage"], who.id, trait=not terms))
    terms += [*more, Term("from the attack", roll.margin - 1 if roll else 0)]
    if adds_strength(weapon) and play.house_rule("wounds_on_damage"):
        terms.append(Term(WOUNDS, wound_penalty(who), who.id, role=WOUNDS))
    tags = frozenset({kind, *circumstances(attack.tags)})
    pool = Pool(tuple(terms), tags=tags, who_id=who.id, label=f"damage to {target}", kind=DAMAGE, at=target.id)
    return _roll_levels(play, pool._replace(item=who.names_of(weapon["name"])))


def strike(play: Play, target: Character, weapon: Doc, attack: Pool, roll: Roll | None, more: Sequence[Term]) -> int:
    """Roll that damage and land it. Returns the levels that were marked."""
    terms = [Term("", roll_damage(play, target, weapon, attack, roll, more), trait=True)]
    return land(play, Hit(target, _type_of(weapon), terms, play.who, roll, weapon["name"], attack.tags)).amount


def soaked(play: Play, hit: Hit, amount: int, kind: str, mods: Request = Request()) -> list[Term]:
    """Roll the target's soak. Fortitude comes as an effect, and each kind grants Stamina against what it can soak."""
    who, attacker = hit.target, hit.attacker
    # The attack's roll knows the weapon's own type of damage, which may have been changed since.
    of_hit = frozenset({kind, *hit.tags, *(hit.roll.pool.tags if hit.roll else ())} - circumstances(TYPES))
    tags = {SOAK, kind, *of_hit.intersection(_SOURCES), *map(taken_tag, mods.offers)}
    if not amount or preventing(who, tags, attacker):
        return []
    terms = who.terms("stamina") if kind == BASHING or grants(who, f"soak_{kind}", attacker, of_hit) else []
    if of_hit.isdisjoint(_FLAMES):
        armour = worn_armour(who)
        terms += armour_dice(play, hit, kind, Term(armour["name"], armour["rating"], who.id, trait=True))
    terms += [Term("", dice) for dice in mods.modifiers]
    tags |= circumstances(of_hit)
    pool = Pool(tuple(terms), tags=frozenset(tags), who_id=who.id, label="soak", kind=SOAK)
    if attacker:
        pool = pool._replace(label=f"soak against {attacker}", at=attacker.id)
    if mods.offers:
        check_offers_fit(who, pool)
    pool = pool if mods.difficulty is None else pool.against(mods.difficulty, *mods.difficulty_from)
    return [Term("soaked", -_roll_levels(play, pool), who.id)]


def meet_fate(play: Play, who: Character, before: Track, kind: str, amount: int) -> None:
    if amount > 0 and not is_dead(who) and (met := fate(who, before, kind, amount)) and not who.has(met):
        inflict(play, who, met)
        if met == TORPOR:
            torpor.begin(play, who)
        if met == DYING:
            werewolves.offer_to_remain(play, who)
        else:
            moment_comes(play, who, FATES[met])
    if who.kind == "werewolf" and (is_dead(who) or not who.track().is_full):
        withdraw(play, werewolves.REMAIN, who)


@command(
    "soak",
    "Take levels of damage from a fall, a fire or the like, and soak them",
    example="soak 3 lethal",
    group=HARM,
    actor=True,
    even_down=True,
)
def soak(
    play: Play,
    levels: int = arg.number(low=1, high=100),
    kind: str = arg.choice(TYPES, default="", whole=True),
    source: str = arg.choice(_SOURCES, default="", whole=True),
    mods: Request = arg.mods(),
) -> None:
    # Soaking is no deed: the sun finds a staked vampire too.
    if is_dead(play.who):
        play.forbid(f"{play.who} is dead, and past any harm.")
    if mods.options or mods.numbers:
        raise Refusal("A soak roll takes only more or fewer dice, a difficulty, or the name of an offered effect.")
    usual = AGGRAVATED if source in _FLAMES else LETHAL if source else BASHING
    hit = hit_of(play.who, levels, kind or usual, *filter(None, [source]))
    land(play, hit, lambda amount, kind: soaked(play, hit, amount, kind, mods))
