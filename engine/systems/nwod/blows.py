"""An attack's pool, and what its successes do."""

from __future__ import annotations

from typing import NamedTuple

from gloaming.engine.dice.request import Request
from gloaming.engine.effects.harm import ARMOUR, pierced_dice
from gloaming.engine.effects.matching import Deed
from gloaming.engine.effects.sources import Borne
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.rolls import Pool, Roll, Term
from gloaming.engine.model.text import key_of
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.conditions import check_free_to, inflict
from gloaming.engine.systems.framework.hits import Hit, land, unprotected
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.uses import wear_out
from gloaming.engine.systems.framework.weapons import weapon_tags
from gloaming.engine.systems.nwod import defense, gear, pools, weapons
from gloaming.engine.systems.nwod.wounds import is_down

POINT_BLANK = "point_blank_range"
_POINT_BLANK_YARDS = 2
_DAMAGE_TO_STAKE = 3
_TAGS_BY_SKILL = {
    "brawl": ("close", "unarmed"),
    "weaponry": ("close", "melee"),
    "firearms": ("ranged", "shot"),
    "athletics": ("ranged", "thrown"),
}


class Blow(NamedTuple):
    """One attack on one target. Its `tags` say what the weapon is, and how it is used."""

    target: Character
    weapon: Doc
    tags: tuple[str, ...]


def blow_at(target: Character, weapon: Doc, *manner: str) -> Blow:
    """`manner` is what the line says, such as `head`. An empty word is passed over."""
    tags = [*_TAGS_BY_SKILL[gear.skill_of(weapon)], *manner, *weapon_tags(target, weapon)]
    if "shot" in tags:
        tags.append("arrow" if weapon["arrows"] else "bullet")
    return Blow(target, weapon, tuple(key_of(tag) for tag in tags if tag))


def range_tag(play: Play, weapon: Doc, yards: int) -> str:
    short = weapons.short_range(play.who, weapon)
    if yards > 4 * short:
        play.forbid(f"That is beyond long range, which ends at {4 * short} yards.")
    if yards <= _POINT_BLANK_YARDS:
        return POINT_BLANK
    return "short_range" if yards <= short else "medium_range" if yards <= 2 * short else "long_range"


def _pierced(play: Play, pool: Pool, blow: Blow, dice: int) -> list[tuple[Borne, Term]]:
    deed = Deed(play.who, blow.target, pool.tags.union(blow.tags), play.who.names_of(blow.weapon["name"]))
    return pierced_dice(deed, blow.weapon["type"], dice)


def _armour_left(blow: Blow) -> list[Term]:
    terms = defense.armour_terms(blow.target, blow.tags)
    return [*terms, Term("pierced", -min(blow.weapon["piercing"], sum(term.value for term in terms)))]


def less_armour(play: Play, pool: Pool, blow: Blow) -> Pool:
    """Armour takes dice off the attack, so that is where it is pierced too."""
    terms = _armour_left(blow)
    terms += [term for _, term in _pierced(play, pool, blow, sum(term.value for term in terms))]
    return defense.opposed(pool, blow.target, ARMOUR, terms)


def attack_pool(play: Play, blow: Blow, traits: Request | str, mods: Request, label: str, role: str = "attack") -> Pool:
    """With the circumstances, and all that the target brings to it but armour."""
    target, tags = blow.target, ["attack", *blow.tags]
    check_free_to(play, play.who, *blow.tags, target=target)
    pool = play.pool(play.who, traits, mods, label=label, tags=tags, role=role, at=target, item=blow.weapon["name"])
    pool = weapons.in_circumstances(play, pool, blow.tags)
    if "shot" not in tags or POINT_BLANK in tags or play.house_rule("defense_against_guns"):
        pool = defense.less_defense(play, pool, target)
        defense.wear_down(play, target)
    return pools.between(play, pool, target)


def weapon_pool(play: Play, blow: Blow, mods: Request, *, one_handed: bool) -> Pool:
    pool = attack_pool(play, blow, weapons.weapon_request(play, blow.weapon), mods, f"Attack on {blow.target}")
    pool = weapons.with_weapon(play, pool, blow.weapon, one_handed=one_handed)
    return less_armour(play, pool, blow)


def _wound(play: Play, blow: Blow, roll: Roll) -> int:
    weapon, terms = blow.weapon, [Term("successes", roll.successes, trait=True)]
    damage = land(play, Hit(blow.target, weapon["type"], terms, play.who, roll, weapon["name"], blow.tags), unprotected)
    # What pierced is worn out only now, since it may add to the hit as well.
    pierced = _pierced(play, roll.pool, blow, sum(term.value for term in _armour_left(blow)))
    wear_out(play, [(borne, 1) for borne, _ in pierced if all(borne != other for other, _ in damage.applied)])
    return damage.amount


def strike(play: Play, blow: Blow, pool: Pool) -> None:
    target, weapon, roll = blow.target, blow.weapon, play.roll(pool)
    damage = _wound(play, blow, roll) if roll.won else 0
    if weapon["stakes"] and "heart" in blow.tags and damage >= _DAMAGE_TO_STAKE and target.is_vampire:
        inflict(play, target, "Staked")
    if not damage or is_down(target):
        return
    can_stun = weapon["knockout"] and "head" in blow.tags and not target.is_vampire
    if can_stun and not pools.resists(play, target, "stamina", "Resisting a knockout", "knockout", play.who):
        inflict(play, target, "Knocked Out", times=damage)
    can_topple = weapon["knockdown"] and not (target.has("Prone") or target.has("Knocked Down"))
    if can_topple and not pools.resists(play, target, "dexterity+athletics", "Staying upright", "knockdown", play.who):
        inflict(play, target, "Knocked Down")
