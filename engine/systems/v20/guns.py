"""Aiming, the shots left in a weapon, and reloading."""

from __future__ import annotations

from collections.abc import Sequence

from gloaming.engine.model.documents import Doc
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import counted, key_of
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.actions import IN_A_FIGHT, check_other
from gloaming.engine.systems.framework.conditions import inflict, relieve
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.v20 import split_pools
from gloaming.engine.systems.v20.gear import RANGED, style_of
from gloaming.engine.systems.v20.weapons import at_hand, other_weapon_names, weapon_named, weapon_names

AIMING = "Aiming"
# By weapon, in a sheet's memory: the shots fired since it was loaded, and the turns spent on reloading it.
FIRED, RELOADING = "fired", "reloading"


def shots_left(who: Character, weapon: Doc) -> int:
    return max(0, int(weapon["shots"]) - who.recall_counts(FIRED)[key_of(weapon["name"])])


def part_spent(who: Character) -> list[Doc]:
    """The weapons that are not fully loaded. One that the Storyteller handed out may be among them."""
    fired = who.recall_counts(FIRED)
    if not fired:
        return []
    own = {key_of(weapon["name"]): weapon for weapon in who.items("weapons")}
    weapons = (own.get(key) or who.tables["weapons"].find(key) for key, shots in fired.items() if shots > 0)
    return [weapon for weapon in weapons if weapon and weapon["shots"] > 0]


def _remember_for(who: Character, what: str, weapon: Doc, number: int) -> None:
    who.remember(what, {**who.recall_counts(what), key_of(weapon["name"]): number or None})


def shots_for(play: Play, who: Character, weapon: Doc, manoeuvres: Sequence[Doc]) -> int:
    """How many the attack fires, or 0 where they are not counted."""
    if weapon["shots"] <= 0 or not play.house_rule("ammunition"):
        return 0
    left = shots_left(who, weapon)
    needed = max([1, *(row["shots"] for row in manoeuvres)])
    if any(row["empties"] for row in manoeuvres):
        needed = max(left, -(-weapon["shots"] // 2))
    if left < needed:
        held = f"has {counted(left, 'shot')} left, and that takes {needed}" if left else "is empty"
        play.forbid(f"{who}'s {weapon['name']} {held}. Use: reload", payer=who)
    return min(left, needed)


def fire(who: Character, weapon: Doc, shots: int) -> None:
    if shots:
        _remember_for(who, FIRED, weapon, weapon["shots"] - shots_left(who, weapon) + shots)
        _remember_for(who, RELOADING, weapon, 0)


def lose_aim_unless_at(play: Play, who: Character, target: Character) -> None:
    if (held := who.condition(AIMING)) and held.source not in ("", target.id):
        relieve(play, who, AIMING)


def _can_shoot(who: Character) -> bool:
    return any(style_of(weapon_named(who, name)) in RANGED for name in ("", *at_hand(who)))


@command(
    "aim",
    "Aim for a die more on the next shot, each turn up to Perception",
    example="aim",
    cost="action",
    key="i",
    relevant=lambda play, who: _can_shoot(who),
    **IN_A_FIGHT,
)
def aim(play: Play, target: Character | None = arg.character(default=None, after=("at",))) -> None:
    who = play.who
    check_other(who, target)
    if not (_can_shoot(who) or play.has_authority):
        play.forbid(f"{who} has no ranged weapon to aim.")
    if style_of(weapon_named(who)) == "gun" and not who.rating("firearms"):
        play.forbid(f"Aiming a gun takes a dot of Firearms, which {who} lacks.")
    if target:
        lose_aim_unless_at(play, who, target)
    held = who.condition(AIMING)
    level = held.level + 1 if held else 1
    if level > who.rating("perception"):
        play.forbid(f"{who} can aim no better: Perception is the limit.")
    earlier_target_id = held.source if held else ""
    target_id = target.id if target else earlier_target_id
    inflict(play, who, AIMING, level=level, source=target_id or None)


@command(
    "reload",
    "Reload a weapon; a crossbow takes five turns",
    example="reload",
    cost="action",
    key="R",
    relevant=lambda play, who: bool(part_spent(who)),
    **IN_A_FIGHT,
)
def reload(play: Play, weapon: str = arg.choice(weapon_names, default="", aliases=other_weapon_names)) -> None:
    who, spent = play.who, part_spent(play.who)
    arms = weapon_named(who, weapon)
    if key_of(arms["name"]) not in (key_of(one["name"]) for one in spent):
        if weapon or not spent:
            raise Refusal(f"{who}'s {arms['name']} needs no reloading." if weapon else f"{who} has nothing to reload.")
        arms = spent[0]
    split_pools.use_unrolled(play, who, "reload")
    turns = who.recall_counts(RELOADING)[key_of(arms["name"])] + 1
    if play.fight_of(who) and turns < arms["reload_turns"]:
        _remember_for(who, RELOADING, arms, turns)
        play.confide(who, f"{who} reloads {arms['name']}: turn {turns} of {arms['reload_turns']}", f"{who} reloads")
        return
    _remember_for(who, RELOADING, arms, 0)
    _remember_for(who, FIRED, arms, 0)
    play.confide(who, f"{who} reloads {arms['name']}: {counted(arms['shots'], 'shot')}", f"{who} reloads")
