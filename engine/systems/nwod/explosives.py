"""Explosives, thrown or set off."""

from __future__ import annotations

from gloaming.engine.dice.request import Request
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.rolls import Roll
from gloaming.engine.model.text import counted, fold
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.actions import check_within_reach
from gloaming.engine.systems.framework.conditions import inflict
from gloaming.engine.systems.framework.hits import hit_of, land, would_deal
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.nwod import attack_pools, hazards, pools, weapons
from gloaming.engine.systems.nwod.command_groups import harm_action, hazard_command
from gloaming.engine.systems.nwod.hazards import TARGETS
from gloaming.engine.systems.nwod.table_reading import row_name


def _distances(targets: list[Character], yards: list[int] | None) -> dict[Character, int]:
    """From the middle of the blast, where everyone is unless the line says otherwise."""
    if yards and len(yards) not in (1, len(targets)):
        raise Refusal("Give one distance in yards, or one for each target.")
    return {who: yards[place % len(yards)] if yards else 0 for place, who in enumerate(targets)}


def _sized(play: Play, explosive: str, damage: int, area: int) -> Doc:
    row = play.tables["explosives"].row(explosive)
    return {**row, "damage": damage or row["damage"], "area": area or row.get("area", 0)}


def _explode(play: Play, bomb: Doc, distances: dict[Character, int], roll: Roll | None = None) -> None:
    play.tell("An explosion" + (f", {counted(bomb['area'], 'yard')} across" if bomb["area"] else ""), "bad")
    kind, attacker = "bashing" if bomb["bashing"] else "lethal", play.who if roll else None
    for who, yards in distances.items():
        if 2 * yards > bomb["area"]:
            play.tell(f"{who} is outside the blast")
            continue
        hit = hit_of(who, bomb["damage"], kind, "explosive", cause="explosion")
        hit = hit._replace(attacker=attacker, roll=roll, item=bomb["name"])
        # Armour stops the wounds alone, and cover the whole blast.
        is_sheltered = bomb["damage"] > 0 and not would_deal(hit)
        land(play, hit)
        if bomb["knockdown"] and not is_sheltered:
            inflict(play, who, "Knocked Down")
        if bomb["ignites"] and not is_sheltered:
            hazards.expose(play, who, hazards.BURNING, hazards.fire_damage(play, "torch", "torch"), has_struck=False)


def _carried(play: Play, who: Character) -> set[str]:
    """The explosives that a sheet's items are named for. Of “concussion grenades”, the longer match counts."""
    spellings, found = play.tables["explosives"].spellings, set()
    for item in (*who.items("equipment"), *who.items("gear"), *who.items("weapons")):
        if named := [spelling for spelling in spellings if fold(spelling) in fold(item["name"])]:
            found.add(spellings[max(named, key=len)])
    return found


_EXPLOSIVE = row_name("explosives")
_DAMAGE = arg.number(default=0, keyword="damage", high=100)
_AREA = arg.number(default=0, keyword="area", low=1, high=10000)
_DISTANCE = arg.numbers(default=None, keyword="distance", high=10000)


@hazard_command("blast", "Set off an explosive, with no roll", example="blast shredding NAME")
def blast(
    play: Play,
    explosive: str = _EXPLOSIVE,
    targets: list[Character] = TARGETS,
    damage: int = _DAMAGE,
    area: int = _AREA,
    distance: list[int] | None = _DISTANCE,
) -> None:
    _explode(play, _sized(play, explosive, damage, area), _distances(targets, distance))


@harm_action(
    "bomb",
    "Throw or trigger an explosive; a success hurts those named who are within its area",
    example="bomb concussion NAME",
    aliases=("explosives",),
    tags=("attack",),
)
def bomb(
    play: Play,
    explosive: str = _EXPLOSIVE,
    targets: list[Character] = TARGETS,
    damage: int = _DAMAGE,
    area: int = _AREA,
    distance: list[int] | None = _DISTANCE,
    triggered: bool = arg.flag(),
    yards: int = arg.number(default=0, keyword="yards", high=10000),
    mods: Request = arg.mods(),
) -> None:
    who, row, distances = play.who, _sized(play, explosive, damage, area), _distances(targets, distance)
    check_within_reach(play, who, targets)
    if damage or area:
        play.require_authority("set an explosive's damage or area")
    if 0 < 2 * yards <= row["area"]:
        distances.setdefault(who, yards)
    if not (play.has_authority or explosive in _carried(play, who)):
        play.forbid(f"{who} has no {explosive} among their equipment.")
    traits, label, tags = "intelligence+science", "Triggering an explosive", ["attack", "explosive"]
    if is_thrown := row["thrown"] and not triggered:
        traits, label = "dexterity+" + pools.with_specialty(who, "athletics", "Throwing"), "Throwing an explosive"
        band = attack_pools.range_tag(play, {**row, "range": 0}, yards)
        tags += ["ranged", "short_range" if band == attack_pools.POINT_BLANK else band]
    pool = play.pool(who, traits, mods, label=label, tags=tags, at=targets[0], item=row["name"])
    pool = weapons.in_circumstances(play, pool.plus(row["name"], row["throwing"] if is_thrown else 0, who.id), tags)
    if (roll := play.roll(pool)).won:
        _explode(play, row, distances, roll)
