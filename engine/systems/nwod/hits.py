"""What a hit does: its damage, and a stake, a knockout or a knockdown."""

from __future__ import annotations

from functools import partial

from gloaming.engine.effects.harm import Hit
from gloaming.engine.model.rolls import Pool, Roll, Term
from gloaming.engine.systems.framework.conditions import inflict
from gloaming.engine.systems.framework.hits import land, unprotected
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.wearing_out import wear_out
from gloaming.engine.systems.nwod import pools
from gloaming.engine.systems.nwod.attack_pools import Blow, armour_left, armour_pierced
from gloaming.engine.systems.nwod.health import is_down

_DAMAGE_TO_STAKE = 3


def _wound(play: Play, blow: Blow, roll: Roll) -> int:
    weapon, terms = blow.weapon, [Term("successes", roll.successes, trait=True)]
    hit = Hit(blow.target, weapon["type"], terms, attacker=play.who, roll=roll, item=weapon["name"], tags=blow.tags)
    damage = land(play, hit, unprotected)
    # What pierced is worn out only now, since it may add to the hit as well.
    pierced = armour_pierced(play, roll.pool, blow, sum(term.value for term in armour_left(blow)))
    wear_out(play, [(borne, 1) for borne, _ in pierced if all(borne != other for other, _ in damage.applied)])
    return damage.amount


def strike(play: Play, blow: Blow, pool: Pool) -> None:
    target, weapon, roll = blow.target, blow.weapon, play.roll(pool)
    damage = _wound(play, blow, roll) if roll.won else 0
    if weapon["stakes"] and "heart" in blow.tags and damage >= _DAMAGE_TO_STAKE and target.is_vampire:
        inflict(play, target, "Staked")
    if not damage or is_down(target):
        return
    resists = partial(pools.resists, play, target, at=play.who)
    can_stun = weapon["knockout"] and "head" in blow.tags and not target.is_vampire
    if can_stun and not resists("stamina", label="Resisting a knockout", tag="knockout"):
        inflict(play, target, "Knocked Out", times=damage)
    can_topple = weapon["knockdown"] and not (target.has("Prone") or target.has("Knocked Down"))
    if can_topple and not resists("dexterity+athletics", label="Staying upright", tag="knockdown"):
        inflict(play, target, "Knocked Down")
