"""Coterie's character sheet."""

from __future__ import annotations

from gloaming.engine.model.documents import Doc
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.schema import (
    CONDITIONS,
    GEAR,
    MERITS,
    Block,
    Field,
    ListSpec,
    Schema,
    TrackSpec,
    block,
    text_field,
    traits,
)
from gloaming.engine.sheet.tracks import Track
from gloaming.engine.systems.coterie.health import health_state

STATS = ("blood", "shadow", "resolve", "demeanor", "wits")
GROUP_STATS = ("clout", "cohesion", "charm", "claim", "currency")
HARM_TYPES = ("superficial", "aggravated")
RANGES = ("intimate", "hand", "close", "far", "distant")
BLOODED = ("vampire", "ghoul")
MOST_HUNGER = 5
FRENZY = "Frenzy"


def potency(who: Character) -> int:
    return who.rating("blood_potency")


def potency_row(who: Character) -> Doc:
    """The row of the table for the character's Blood Potency, which an effect may have raised past the last."""
    table = who.tables["potency"]
    return table.find(str(potency(who))) or table.row("5")


def _predators_stat(who: Character) -> str:
    """Nothing for one who does not hunt."""
    row = who.tables["predators"].find(who.text("predator_type"))
    return str(row["hunts_with"]).lower() if row else "blood"


def flat_stat(pool: int) -> int:
    """Every stat of an opponent who has only a pool, which is also their HP."""
    return min(3, pool // 3)


def _describe_weapon(weapon: Doc) -> str:
    kind = "aggravated" if weapon["type"] == "aggravated" else ""
    reach = weapon["reach"].capitalize() if weapon["reach"] != "hand" else ""
    return ", ".join(filter(None, [f"{weapon['damage']} Harm", kind, reach]))


def _describe_power(power: Doc) -> str:
    checks = {0: "no check", 1: ""}.get(power["checks"], f"{power['checks']} checks")
    return ", ".join(filter(None, [f"{power['discipline'] or 'level'} {power['level']}", checks]))


def _stat_ceiling(who: Character) -> int:
    return int(potency_row(who)["stat_ceiling"])


def _hit_points(who: Character) -> int:
    return who.flat_pool or int(potency_row(who)["hp"])


_STATS = traits("attributes", "", "Blood, Shadow, Resolve, Demeanor, Wits", style="signed", low=-5, high=_stat_ceiling)

SCHEMA = Schema(
    kinds=("vampire", "ghoul", "mortal"),
    fields=[
        *_STATS,
        Field("hunger", "Hunger", "boxes", high=MOST_HUNGER, in_cast=True, short="Hunger", kinds=BLOODED),
        Field("humanity", "Humanity", "number", default=7, kinds=BLOODED),
        Field("stains", "Stains", "boxes", high=5, kinds=BLOODED),
        Field(
            "blood_potency",
            "Blood Potency",
            default=lambda who: 1 if who.is_vampire else 0,
            high=5,
            kinds=BLOODED,
            aliases=("bp",),
        ),
        Field("armor", "Armor", "number", high=4, aliases=("armour",)),
        text_field("Clan", kinds=BLOODED, stock="clans"),
        text_field("Predator Type", kinds=BLOODED, stock="predators"),
        text_field("Hunts With", default=_predators_stat, choices=STATS, strict=True, kinds=BLOODED),
    ],
    tracks=[TrackSpec("health", "Health", HARM_TYPES, _hit_points, mark=Track.plus, state=health_state)],
    sections=[MERITS],
    lists=[
        GEAR,
        ListSpec(
            "weapons",
            "Weapons",
            "weapon",
            {"damage": 1, "type": "superficial", "reach": ""},
            stock="weapons",
            describe=_describe_weapon,
            choices={"type": HARM_TYPES, "reach": RANGES},
            numbers=("damage",),
            wielded=True,
        ),
        ListSpec("advanced", "Advanced Moves", "advanced", stock="moves"),
        ListSpec("disciplines", "Disciplines", "discipline", {"clan": False}, stock="disciplines", kinds=BLOODED),
        ListSpec(
            "powers",
            "Powers",
            "power",
            {"discipline": "", "level": 1, "checks": 1, "stat": "", "pool": ""},
            stock="powers",
            kinds=BLOODED,
            describe=_describe_power,
        ),
        ListSpec("convictions", "Convictions", "conviction", {"touchstone": ""}, kinds=BLOODED),
    ],
    layout=[
        [
            block("Stats", _STATS),
            Block("Body", ("health", "armor", "hunger")),
            Block("Soul", ("humanity", "stains", "blood_potency")),
        ],
        [Block("Forward, Ongoing, Hold and conditions", (CONDITIONS,))],
        [Block("Disciplines", ("disciplines",)), Block("Powers", ("powers",)), Block("Advanced Moves", ("advanced",))],
        [
            Block("Weapons and gear", ("weapons", "gear")),
            Block("Convictions", ("convictions",)),
            Block("Nature and merits", ("clan", "predator_type", "hunts_with", "merits")),
        ],
    ],
    headline=("clan", "predator_type"),
    aliases={"stats": "attributes"},
)
