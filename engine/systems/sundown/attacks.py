"""An attack, from its threshold to its wound."""

from __future__ import annotations

from math import ceil
from typing import NamedTuple

from gloaming.engine.dice.request import Request
from gloaming.engine.effects.flags import grants
from gloaming.engine.effects.harm import Hit
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.rolls import STATED, Pool, Term
from gloaming.engine.model.text import fold
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework import weapons
from gloaming.engine.systems.framework.actions import IN_A_FIGHT, check_other
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.hits import land
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.triggers import moment_comes, opposing
from gloaming.engine.systems.sundown import hits
from gloaming.engine.systems.sundown.manoeuvres import move
from gloaming.engine.systems.sundown.rounds import AIMING, PACES

_AUTOFIRE_DICE = 3
_PACE_WORDS = {"walking": "walk", "jogging": "jog", "running": "run", "sprinting": "sprint"}


class Shot(NamedTuple):
    """Holds the range and the circumstances that a line gives an attack. `band` is a place in the table of ranges."""

    band: int
    cover: int = 0
    auto: bool = False
    fast: bool = False
    unaware: bool = False


def _at_hand(who: Character) -> list[str]:
    """Whoever has grown claws uses them, unless they have drawn something."""
    return list(dict.fromkeys([*weapons.granted_weapons(who), *weapons.carried(who), "fist"]))


DRAW = weapons.plain_draw(_at_hand, example="draw fist", cost="simple")


def range_names(play: Play) -> list[str]:
    """A band is a place in this list."""
    return [name.lower() for name in play.tables["ranges"].names]


def band_of(play: Play, distance: str) -> int:
    """No range at all is the furthest."""
    ranges = list(map(fold, range_names(play)))
    return ranges.index(fold(distance)) if fold(distance) in ranges else len(ranges) - 1


def _reach(play: Play, weapon: Doc, key: str) -> int:
    """A melee weapon reaches only what is adjacent, and a ranged one with no maximum reaches anything."""
    return band_of(play, weapon[key]) if weapon["range"] else 0


def with_shot(play: Play, mods: Request, distance: str, **circumstances: int) -> Request:
    """A power's line carries these to its pool as options that nobody can type."""
    given = {key: int(value) for key, value in circumstances.items() if value}
    if distance:
        given["band"] = band_of(play, distance)
    return mods._replace(options={**mods.options, **given})


def shot_in(play: Play, mods: Request, reach: str) -> tuple[Shot, Request]:
    """What `with_shot` put in, and the rest. A power whose reach is adjacent goes no further."""
    options, is_touch = dict(mods.options), band_of(play, reach) == 0
    band, cover = options.pop("band", 0 if is_touch else 1), options.pop("cover", 0)
    if band and is_touch:
        play.forbid("That power strikes only as if its target were adjacent.")
    shot = Shot(band, cover, fast=bool(options.pop("fast", 0)), unaware=bool(options.pop("unaware", 0)))
    return shot, mods._replace(options=options)


def _base_threshold(play: Play, pool: Pool, target: Character | None, band: int) -> Pool:
    def at(band: int) -> int:
        return hits.number_in(play.tables["ranges"].rows[band], "threshold")

    if target and band == 0 and pool.tags.isdisjoint({"unaware", "defenceless"}):
        defence = ceil((target.rating("agility") + target.rating("combat")) / 2)
        return pool.against(max(at(0), defence), "resisting", target.id)
    label = "adjacent and unaware" if band == 0 and "unaware" in pool.tags else range_names(play)[band]
    aiming = play.who.condition(AIMING)
    aimed = max(0, band - max(0, aiming.level)) if aiming and "autofire" not in pool.tags else band
    return pool.against(at(band), label).harder("aim", at(aimed) - at(band))


def tags_of(play: Play, shot: Shot, target: Character | None) -> list[str]:
    is_adjacent = shot.band == 0
    is_off_guard = bool(target and is_adjacent and grants(target, "off_guard", play.who))
    facts = {
        "adjacent": is_adjacent,
        "autofire": shot.auto,
        "fast": shot.fast,
        "unaware": shot.unaware or is_off_guard,
        "defenceless": bool(target and play.system.fight.is_out(target)),
    }
    return [tag for tag, holds in facts.items() if holds]


def with_attack_threshold(play: Play, pool: Pool, target: Character | None, shot: Shot, *, accurate: int) -> Pool:
    """By the range, unless the MC gave one, and then by the circumstances."""
    if any(term.role == STATED for term in pool.difficulty):
        play.require_authority("set an attack's threshold")
    else:
        pool = _base_threshold(play, pool, target, shot.band)
    return (
        pool.harder("cover", shot.cover * (2 if shot.auto else 1), role="cover")
        .harder("beyond accurate range", 1 if shot.band > accurate else 0, play.who.id, role="range")
        .harder("fast target", 1 if shot.fast else 0, role="fast")
    )


def _weapon_tags(who: Character, weapon: Doc) -> list[str]:
    """A material in its name counts even if it is in no table, as with a steel pipe."""
    tags, qualifiers = weapons.weapon_tags(who, weapon), who.tables["weapons"].qualifiers
    named = [qualifiers[tag]["made_of"] for tag in tags if tag in qualifiers]
    materials = [material for material in named or [weapon["made_of"]] if material]
    return [*tags, *materials, "fire"] if weapon["fire"] else [*tags, *materials]


def _check_weapon(play: Play, weapon: Doc, band: int, *, auto: bool) -> None:
    if band > (furthest := _reach(play, weapon, "maximum")):
        row = play.tables["ranges"].rows[furthest]
        distance = f" ({row['distance'].lower()})" if row["distance"] else ""
        play.forbid(f"{play.who}'s {weapon['name']} reaches no further than {row['name'].lower()}{distance}.")
    if auto and not weapon["auto"]:
        play.forbid(f"{play.who}'s {weapon['name']} has no automatic fire.")


@command(
    "attack",
    "Attack; the target soaks the weapon's damage plus net hits, and takes the wound",
    example="attack NAME",
    key="a",
    cost="simple",
    **IN_A_FIGHT,
)
def attack(
    play: Play,
    target: Character = arg.character(),
    weapon: str = weapons.with_any_weapon(_at_hand),
    distance: str = arg.choice(range_names, default="", keyword="at"),
    cover: int = arg.number(default=0, keyword="cover", high=2),
    auto: bool = arg.flag(),
    fast: bool = arg.flag(),
    unaware: bool = arg.flag(),
    pace: str = arg.choice(tuple(PACES), default="", keyword="while", aliases=lambda play: _PACE_WORDS),
    mods: Request = arg.mods(),
) -> None:
    who, held = play.who, weapons.weapon_used(play, weapon, _at_hand)
    band = range_names(play).index(distance) if distance else min(1, _reach(play, held, "maximum"))
    check_other(who, target)
    _check_weapon(play, held, band, auto=auto)
    if pace:
        move(play, pace)
    shot = Shot(band, cover=cover, auto=auto, fast=fast, unaware=unaware)
    tags = ["attack", "ranged" if held["range"] else "melee", *_weapon_tags(who, held), *tags_of(play, shot, target)]
    traits = held["pool"] or ("agility + combat" if held["range"] else "strength + combat")
    pool = play.pool(who, traits, mods, label=f"Attack on {target}", tags=tags, at=target, item=held["name"])
    pool = with_attack_threshold(play, pool, target, shot, accurate=_reach(play, held, "range"))
    too_heavy = max(0, held["strength"] - who.rating("strength"))
    if auto:
        pool = pool.plus("autofire", _AUTOFIRE_DICE, who.id)
    roll = play.roll(pool.harder("too heavy", too_heavy, who.id, role="weight"))
    if roll.won:
        terms = [Term(held["name"], max(0, held["damage"]), who.id, trait=True), Term("net", roll.margin, who.id)]
        hit = Hit(target, held["type"], terms, attacker=who, roll=roll, item=held["name"], tags=tags)
        land(play, hit._replace(heading=f"{who} hits {target}"))
    else:
        play.tell(f"{who} misses {target}")
    moment_comes(play, target, "attacked", who, tags=tags)


ATTACK = opposing(attack.command)
