"""The commands that attack: a blow or a shot, autofire, and a touch."""

from __future__ import annotations

from gloaming.engine.dice.request import Request
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import counted, key_of
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.actions import check_other, check_within_reach
from gloaming.engine.systems.framework.conditions import inflict
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.nwod import attack_pools, gear, hits, pools, weapons
from gloaming.engine.systems.nwod.attack_pools import Blow, blow_at
from gloaming.engine.systems.nwod.command_groups import fight_action
from gloaming.engine.systems.nwod.defence import CONCEALMENT

_BURSTS = ("short", "medium", "long")
_YARDS = arg.number(default=None, keyword="yards", high=10000)
_DISTANCE = arg.choice(("point-blank", "short", "medium", "long"), default="", keyword="range")
_CONCEALED = arg.choice(CONCEALMENT, default="", keyword="concealed")


def _spots(play: Play) -> list[str]:
    return [row["name"].lower() for row in play.tables["circumstances"].rows if key_of(row["role"]) == "called_shot"]


AT_SPOT = arg.choice(_spots, default="", keyword="at")


def _with_range_and_cover(play: Play, blow: Blow, *, distance: str, yards: int | None, concealed: str) -> Blow:
    if "close" in blow.tags:
        if distance or concealed or yards is not None:
            raise Refusal("Range and concealment need a gun, a bow or a thrown weapon.")
        return blow
    tags = [
        key_of(f"{distance or 'short'} range") if yards is None else attack_pools.range_tag(play, blow.weapon, yards)
    ]
    if concealed == "fully":
        play.forbid(f"{blow.target} is fully behind cover.")
    if concealed:
        tags += ["cover_given"] if concealed == "none" else ["cover_given", f"{concealed}_concealed"]
    return blow._replace(tags=(*blow.tags, *tags))


@fight_action(
    "attack", "Strike, throw or shoot; each success is a point of damage", example="attack NAME at head", key="a"
)
def attack(
    play: Play,
    target: Character = arg.character(),
    weapon: str = weapons.WITH_WEAPON,
    spot: str = AT_SPOT,
    yards: int | None = _YARDS,
    distance: str = _DISTANCE,
    concealed: str = _CONCEALED,
    one_handed: bool = arg.flag(),
    bystanders: int = arg.number(default=0, keyword="avoiding", high=10),
    all_out: bool = arg.flag(),
    offhand: bool = arg.flag(),
    thrown: bool = arg.flag(),
    mods: Request = arg.mods(),
) -> None:
    check_other(play.who, target)
    held = weapons.wielded(play, weapon)
    if thrown:
        if gear.skill_of(held) in ("brawl", "firearms"):
            raise Refusal("That is not a weapon to throw.")
        held = {**held, "pool": "dexterity + athletics", "specialty": "Throwing"}
    blow = blow_at(target, held, spot, "all_out" if all_out else "", "offhand" if offhand else "")
    blow = _with_range_and_cover(play, blow, distance=distance, yards=yards, concealed=concealed)
    if all_out and "ranged" in blow.tags:
        play.forbid("An all-out attack needs Brawl or Weaponry.")
    if bystanders and "close" in blow.tags:
        raise Refusal("Only a ranged attack has to avoid anyone.")
    weapons.use_rounds(play, held, 1)
    pool = attack_pools.weapon_pool(play, blow, mods, one_handed=one_handed)
    hits.strike(play, blow, weapons.in_circumstances(play, pool, ["into close combat"], times=bystanders))
    if all_out:
        inflict(play, play.who, "All-Out")


@fight_action(
    "burst",
    "Autofire: a short burst at one target, a medium one at up to three, or a long one at more",
    example="burst medium NAME",
    aliases=("autofire",),
    tags=("attack",),
    key="A",
    relevant=lambda play, who: any(weapon["autofire"] for weapon in weapons.at_hand(who)),
)
def burst(
    play: Play,
    length: str = arg.choice(_BURSTS, default="", whole=True),
    targets: list[Character] = arg.characters(),
    weapon: str = weapons.WITH_WEAPON,
    spot: str = AT_SPOT,
    yards: list[int] | None = arg.numbers(default=None, keyword="yards", high=10_000),
    distance: str = _DISTANCE,
    concealed: str = _CONCEALED,
    one_handed: bool = arg.flag(),
    offhand: bool = arg.flag(),
    mods: Request = arg.mods(),
) -> None:
    check_within_reach(play, play.who, targets)
    gun = weapons.wielded(play, weapon)
    if not gun["autofire"]:
        play.forbid("That weapon has no autofire.")
    rows = {name: play.tables["circumstances"].row(f"{name} burst") for name in _BURSTS}
    if not length:
        wide_enough = [name for name in _BURSTS if len(targets) <= rows[name]["targets"]]
        length = wide_enough[0] if wide_enough else "long"
    if len(targets) > (most := rows[length]["targets"]):
        play.forbid(f"A {length} burst covers at most {counted(most, 'target')}.")
    if yards and len(yards) not in (1, len(targets)):
        raise Refusal("Give one distance in yards, or one for each target.")
    weapons.use_rounds(play, gun, rows[length]["rounds"])
    # Every pool is built before any is rolled, so that aiming counts for all. Willpower helps only the first.
    shots = []
    for place, target in enumerate(targets):
        check_other(play.who, target)
        blow = blow_at(target, gun, spot, "burst", f"{length}_burst", "offhand" if offhand else "")
        own_yards = yards[place % len(yards)] if yards else None
        blow = _with_range_and_cover(play, blow, distance=distance, yards=own_yards, concealed=concealed)
        pool = attack_pools.weapon_pool(play, blow, mods, one_handed=one_handed)
        several = -len(targets) if len(targets) > 1 else 0
        shots.append((blow, pool.plus("several targets", several, role="several targets")))
        mods = pools.without_willpower(mods)
    for blow, pool in shots:
        hits.strike(play, blow, pool)


@fight_action(
    "touch", "Lay a hand or a weapon on someone, doing no damage", example="touch NAME", tags=("attack",), key="t"
)
def touch(
    play: Play,
    target: Character = arg.character(),
    weapon: str = weapons.WITH_WEAPON,
    spot: str = AT_SPOT,
    bare_skin: bool = arg.flag(),
    mods: Request = arg.mods(),
) -> None:
    check_other(play.who, target)
    held = weapons.wielded(play, weapon or gear.UNARMED["name"])
    traits = "dexterity + " + ("brawl" if gear.skill_of(held) == "brawl" else "weaponry")
    blow = blow_at(target, {**held, "pool": traits}, spot, "touch")
    pool = attack_pools.attack_pool(play, blow, traits, mods, label=f"Touching {target}")
    if play.roll(attack_pools.less_armour(play, pool, blow) if bare_skin else pool).won:
        play.tell(f"{play.who} touches {target}", "good")
