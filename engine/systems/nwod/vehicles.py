"""Ramming people and other vehicles."""

from __future__ import annotations

from gloaming.engine.dice.request import Request
from gloaming.engine.effects.harm import Hit
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.rolls import Term
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.actions import check_other
from gloaming.engine.systems.framework.conditions import inflict
from gloaming.engine.systems.framework.hits import land, unprotected
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.prompts import ask_leave
from gloaming.engine.systems.nwod import defence, gear, pools
from gloaming.engine.systems.nwod.command_groups import named_action_command

_MPH_A_DIE = 10
# How fast a player may say that their own vehicle is going, without the Storyteller's word.
_TOWN_MPH = 30


@named_action_command(
    "ram",
    "Drive into someone; a hit rolls the vehicle's Size and a die for each 10 mph",
    example="ram NAME 30 size 10",
    aliases=("vehicle-ramming",),
    cost="action",
    tags=("attack",),
    relevant=lambda play, who: gear.vehicle_driven(who) is not None,
)
def ram(
    play: Play,
    target: Character = arg.character(),
    mph: int = arg.number(high=300),
    size: int = arg.number(default=0, keyword="size", low=1, high=50),
    vehicle: bool = arg.flag(),
    mods: Request = arg.mods(),
) -> None:
    who, own = play.who, gear.vehicle_driven(play.who)
    check_other(play.who, target)
    if not (size or own):
        raise Refusal(f"{who} has no vehicle. Give its size, as in: size 10")
    if own and not size and not gear.structure_left(own):
        play.forbid(f"{who}'s {own['name']} is wrecked.")
    tags = ["attack", "ram", "vehicle"] if vehicle else ["attack", "ram"]
    pool = play.pool(who, "dexterity+drive driving", mods, label=f"Ramming {target}", tags=tags, at=target)
    if not vehicle:
        pool = defence.less_defense(play, pool, target)
    if (size or mph > _TOWN_MPH) and not play.has_authority:
        play.foresee(pool)
        asked = ram.by(who, target, mph=mph, size=size, vehicle=vehicle, mods=mods)
        ask_leave(play, "ramming", asked, f"rams {target} at {mph} mph")
        return
    if not vehicle:
        defence.count_attack_met(play, target)
    if not (roll := play.roll(pool)).won:
        return
    mass = Term("Size", size or (own["size"] if own else 0), who.id, trait=True, role="size")
    impact = pools.check_pool(play, who, "Impact", [mass], "impact", at=target.id)
    damage = play.throw(impact.plus(f"for {mph} mph", mph // _MPH_A_DIE)).successes
    hit = Hit(target, "bashing", [Term("impact", damage, trait=True)], attacker=who, roll=roll, cause="rammed")
    if vehicle:
        _dent(play, target, damage)
    elif damage and land(play, hit, unprotected).amount:
        inflict(play, target, "Knocked Down")


def _dent(play: Play, driver: Character, damage: int) -> None:
    if (struck := gear.vehicle_driven(driver)) is None:
        play.tell(f"{driver}'s vehicle takes {damage}, less its Durability")
        return
    struck["damage"] += max(0, damage - struck["durability"])
    driver.set_item("vehicles", struck["name"], damage=struck["damage"])
    state = f"Structure {gear.structure_left(struck)}" if gear.structure_left(struck) else "wrecked"
    play.confide(driver, f"{driver}'s {struck['name']} is hit · {state}", f"{driver}'s vehicle is hit", "bad")
