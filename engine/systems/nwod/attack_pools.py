"""Building an attack's pool from the weapon, the circumstances and the target's Defense and armour."""

from __future__ import annotations

from typing import NamedTuple

from gloaming.engine.dice.request import Request
from gloaming.engine.effects.harm import ARMOUR, pierced_dice
from gloaming.engine.effects.matching import Deed
from gloaming.engine.effects.sources import HeldEffect
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.rolls import Pool, Term
from gloaming.engine.model.text import key_of
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.conditions import check_free_to
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.weapons import weapon_tags
from gloaming.engine.systems.nwod import defence, gear, pools, weapons

POINT_BLANK = "point_blank_range"
_POINT_BLANK_YARDS = 2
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
    if yards <= short:
        return "short_range"
    return "medium_range" if yards <= 2 * short else "long_range"


def armour_pierced(play: Play, pool: Pool, blow: Blow, dice: int) -> list[tuple[HeldEffect, Term]]:
    deed = Deed(play.who, blow.target, pool.tags.union(blow.tags), play.who.names_of(blow.weapon["name"]))
    return pierced_dice(deed, blow.weapon["type"], dice)


def armour_left(blow: Blow) -> list[Term]:
    terms = defence.armour_terms(blow.target, blow.tags)
    return [*terms, Term("pierced", -min(blow.weapon["piercing"], sum(term.value for term in terms)))]


def less_armour(play: Play, pool: Pool, blow: Blow) -> Pool:
    """Armour takes dice off the attack, so that is where it is pierced too."""
    terms = armour_left(blow)
    terms += [term for _, term in armour_pierced(play, pool, blow, sum(term.value for term in terms))]
    return defence.less_targets_rating(pool, blow.target, ARMOUR, terms)


def attack_pool(
    play: Play, blow: Blow, traits: Request | str, mods: Request, *, label: str, role: str = "attack"
) -> Pool:
    """With the circumstances, and all that the target brings to it but armour."""
    target, tags = blow.target, ["attack", *blow.tags]
    check_free_to(play, play.who, *blow.tags, target=target)
    pool = play.pool(play.who, traits, mods, label=label, tags=tags, role=role, at=target, item=blow.weapon["name"])
    pool = weapons.in_circumstances(play, pool, blow.tags)
    if "shot" not in tags or POINT_BLANK in tags or play.house_rule("defense_against_guns"):
        pool = defence.less_defense(play, pool, target)
        defence.count_attack_met(play, target)
    return pools.used_on(play, pool, target)


def weapon_pool(play: Play, blow: Blow, mods: Request, *, one_handed: bool) -> Pool:
    pool = attack_pool(play, blow, weapons.weapon_request(play, blow.weapon), mods, label=f"Attack on {blow.target}")
    pool = weapons.with_weapon(play, pool, blow.weapon, one_handed=one_handed)
    return less_armour(play, pool, blow)
