"""Electricity, fire, poison and explosives."""

from __future__ import annotations

from gloaming.engine.dice.request import Request
from gloaming.engine.model import command as arg
from gloaming.engine.model.command import Param, command
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.gametime import HOUR
from gloaming.engine.model.text import fold
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.common.harm import HARM
from gloaming.engine.systems.kit.actions import check_up
from gloaming.engine.systems.kit.conditions import inflict, relieve
from gloaming.engine.systems.kit.harm import harm
from gloaming.engine.systems.kit.play import Play
from gloaming.engine.systems.nwod import blows, gear, pools

_BY_STORYTELLER = {"group": HARM, "access": "storyteller"}
_TARGETS = arg.character("targets", many=True)
_MOST_DOSES = 48
_FIRE_SIZES = {"torch": 1, "bonfire": 2, "inferno": 3}
_FIRE_HEATS = {"candle": 0, "torch": 1, "burner": 2, "chemical": 3}


def _row_of(param: str, table: str) -> Param:
    return arg.choice(param, lambda play: play.tables[table].names)


def _is_destroyed(who: Character) -> bool:
    return who.track().last_box == "aggravated"


def _scorch(play: Play, who: Character, amount: int) -> None:
    harm(play, who, amount, "aggravated" if who.is_vampire else "lethal", cause="fire")


def suffer_a_turn(play: Play, who: Character) -> None:
    """One more turn in a current or a fire."""
    if current := who.condition("Electrified"):
        if _is_destroyed(who) or play.roll(play.pool(who, "strength", label="Pulling away", tags=["resist"])).won:
            relieve(play, who, "Electrified")
        else:
            harm(play, who, max(1, current.level), "bashing", cause="electricity")
    if fire := who.condition("Burning"):
        _scorch(play, who, max(1, fire.level))
        if _is_destroyed(who):
            relieve(play, who, "Burning")


@command(
    "shock",
    "Electrocute, through any armour; a constant current holds on until a Strength roll",
    _TARGETS,
    _row_of("source", "electricity"),
    arg.flag("constant"),
    example="shock NAME minor",
    aliases=("electrocute",),
    **_BY_STORYTELLER,
)
def shock(play: Play, targets: list[Character], source: str, constant: bool) -> None:
    damage = max(1, play.tables["electricity"].row(source)["damage"])
    for who in targets:
        harm(play, who, damage, "bashing", cause="electricity")
        if constant:
            inflict(play, who, "Electrified", level=damage)


@command(
    "burn",
    "Burn by a fire's size and heat; alight makes it go on each turn",
    _TARGETS,
    arg.choice("size", tuple(_FIRE_SIZES), default="torch"),
    arg.choice("heat", tuple(_FIRE_HEATS), default="candle", keyword="heat"),
    arg.flag("alight"),
    example="burn NAME bonfire heat torch",
    **_BY_STORYTELLER,
)
def burn(play: Play, targets: list[Character], size: str, heat: str, alight: bool) -> None:
    damage = _FIRE_SIZES[size] + _FIRE_HEATS[heat]
    for who in targets:
        _scorch(play, who, damage)
        if alight:
            inflict(play, who, "Burning", level=damage)


def _sees_flames(play: Play, who: Character) -> bool:
    return any(one.has("Burning") and (play.sees_hidden or not one.hidden) for one in (who, *play.combatants()))


@command(
    "extinguish",
    "Put out the flames on yourself or another",
    arg.character("target", default=None),
    group=HARM,
    actor=True,
    cost="action",
    relevant=_sees_flames,
)
def extinguish(play: Play, target: Character | None) -> None:
    check_up(play, play.who)
    if not relieve(play, target or play.who, "Burning"):
        raise Refusal(f"{target or play.who} is not burning.")


def _dose(play: Play, who: Character, toxicity: int, *, bashing: bool, resisted: bool = True) -> None:
    pool = play.pool(who, "stamina+resolve", label="Resisting poison", tags=["resist"])
    if not (resisted and play.roll(pool.against(toxicity + 1)).won):
        harm(play, who, toxicity, "bashing" if bashing else "lethal", cause="poison")


@command(
    "poison",
    "Poison; more successes on Stamina + Resolve than the toxicity shrug off a dose",
    _TARGETS,
    _row_of("toxin", "poisons")._replace(default=""),
    arg.number("toxicity", default=0, low=1, high=30),
    arg.flag("bashing"),
    arg.flag("unresisted"),
    arg.number("doses", default=1, keyword="doses", low=1, high=_MOST_DOSES),
    arg.duration("interval", default=HOUR, keyword="every"),
    example="poison NAME venom 4 doses 3 every 1 hour",
    **_BY_STORYTELLER,
)
def poison(
    play: Play,
    targets: list[Character],
    toxin: str,
    toxicity: int,
    bashing: bool,
    unresisted: bool,
    doses: int,
    interval: int,
) -> None:
    if not (toxin or toxicity):
        raise Refusal("Name a toxin or give a toxicity, as in: poison NAME 4")
    toxicity = toxicity or max(1, play.tables["poisons"].row(toxin)["toxicity"])
    for who in targets:
        _dose(play, who, toxicity, bashing=bashing, resisted=not unresisted)
        if doses > 1:
            inflict(play, who, "Poisoned")
            course = {"toxicity": toxicity, "every": max(1, interval), "due": play.clock + interval, "doses": doses - 1}
            who.remember("poison", {**course, "bashing": int(bashing), "unresisted": int(unresisted)})


def let_poison_run(play: Play) -> None:
    for who in play.cast(having="memory"):
        course = who.recall_counts("poison")
        if not course:
            continue
        while who.has("Poisoned") and course["doses"] > 0 and course["due"] <= play.clock and not _is_destroyed(who):
            _dose(play, who, course["toxicity"], bashing=bool(course["bashing"]), resisted=not course["unresisted"])
            course["doses"] = min(_MOST_DOSES, course["doses"]) - 1
            course["due"] += course["every"]
        if course["doses"] <= 0 or _is_destroyed(who):
            relieve(play, who, "Poisoned")
        who.remember("poison", dict(course) if who.has("Poisoned") else None)


def _explode(play: Play, bomb: Doc, targets: list[Character], damage: int) -> None:
    for who in targets:
        if (through := (damage or bomb["damage"]) - gear.worn_armour(who)["general"]) > 0:
            harm(play, who, through, "bashing" if bomb["bashing"] else "lethal", cause="explosion")
        if bomb["knockdown"]:
            inflict(play, who, "Knocked Down")
        if bomb["ignites"]:
            inflict(play, who, "Burning", level=_FIRE_SIZES["torch"] + _FIRE_HEATS["torch"])


_BLAST = (_row_of("explosive", "explosives"), _TARGETS, arg.number("damage", default=0, keyword="damage", high=100))


@command("blast", "Set off an explosive, with no roll", *_BLAST, example="blast shredding NAME", **_BY_STORYTELLER)
def blast(play: Play, explosive: str, targets: list[Character], damage: int) -> None:
    play.tell("An explosion", "bad")
    _explode(play, play.tables["explosives"].row(explosive), targets, damage)


@command(
    "bomb",
    "Throw or trigger an explosive; a success hurts everyone named",
    *_BLAST,
    arg.flag("triggered"),
    arg.number("yards", default=0, keyword="yards", high=10_000),
    example="bomb concussion NAME",
    aliases=("explosives",),
    group=HARM,
    actor=True,
    mods=True,
    cost="action",
    tags=("attack",),
)
def bomb(
    play: Play, explosive: str, targets: list[Character], damage: int, triggered: bool, yards: int, mods: Request
) -> None:
    who, row = play.who, play.tables["explosives"].row(explosive)
    check_up(play, who)
    if damage:
        play.require_authority("set an explosive's damage")
    if not (play.has_authority or any(fold(explosive) in fold(item["name"]) for item in who.items("equipment"))):
        play.forbid(f"{who} has no {explosive} among their equipment.")
    if triggered or not row["thrown"]:
        pool = play.pool(who, "intelligence+science", mods, label="Triggering an explosive", tags=["attack"])
    else:
        traits = "dexterity+" + pools.with_specialty(who, "athletics", "Throwing")
        pool = play.pool(who, traits, mods, label="Throwing an explosive", tags=["attack", "ranged"])
        band = blows.range_band(play, {**row, "range": 0}, yards)
        pool = pool.plus(row["name"], row["throwing"], who.id).plus(f"{band} range", blows.RANGES[band])
    if play.roll(pool).won:
        _explode(play, row, targets, damage)
