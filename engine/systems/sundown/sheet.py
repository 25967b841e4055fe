"""After Sundown's character sheet."""

from __future__ import annotations

from gloaming.engine.model.documents import Doc
from gloaming.engine.model.text import counted
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.schema import (
    GEAR,
    MERITS,
    Block,
    Field,
    ListSpec,
    Schema,
    Section,
    block,
    text_field,
    traits,
)
from gloaming.engine.systems.sundown.disciplines import celerity_passes, celerity_tier, tiers_of_powers
from gloaming.engine.systems.sundown.health import DAMAGE_TYPES, HEALTH

MONSTERS = ("vampire", "werewolf", "witch", "animate", "leviathan", "transhuman", "spirit")
RANGES = ("adjacent", "near", "short", "way out", "extreme", "remote")
SCHEDULES = ("feeding", "lunar", "ritual", "continuous")
POWER_SOURCES = ("astral", "infernal", "orphic")
MATERIALS = ("silver", "iron", "wooden")
ARMOUR_KINDS = ("ballistic", "melee", "heat")
STARTING_EDGE = 3


def _most_power(who: Character) -> int:
    return 10 + 3 * who.rating("potency")


def _edge(who: Character) -> int:
    return who.rating("edge")


def _attributes(group: str, labels: str) -> list[Field]:
    return traits(
        "attributes", group, labels, style="number", default=1, low=1, high=lambda who: 6 + who.rating("potency")
    )


def _skills(group: str, labels: str) -> list[Field]:
    return traits("skills", group, labels, style="number", high=lambda who: 6 + _edge(who) // 2)


def _describe_weapon(weapon: Doc) -> str:
    parts = [f"{weapon['damage']}{weapon['type'][:1].upper()}", weapon["range"], "auto" if weapon["auto"] else ""]
    is_told_by_name = weapon["made_of"] in weapon["name"].lower()
    return ", ".join(filter(None, [*parts, "" if is_told_by_name else weapon["made_of"]]))


def _weapon_counts_as(weapon: Doc) -> str:
    kind = "ranged" if weapon["range"] else "melee"
    return f"a {kind} weapon of {weapon['damage']} {weapon['type']} damage"


def _describe_power(power: Doc) -> str:
    """What it costs and rolls is worded with what it does."""
    place = " ".join(str(power[key]) for key in ("tier", "discipline") if power.get(key))
    passes = counted(power["passes"], "extra pass", "extra passes") if power["passes"] else ""
    return ", ".join(filter(None, [place, passes]))


def _describe_armour(armour: Doc) -> str:
    return "/".join(str(armour[kind]) for kind in ARMOUR_KINDS)


ATTRIBUTES = [
    *_attributes("physical", "Strength, Agility"),
    *_attributes("mental", "Intuition, Logic"),
    *_attributes("social", "Willpower, Charisma"),
]
PHYSICAL = _skills("physical", "Athletics, Combat, Drive, Larceny, Perception, Stealth, Survival")
SOCIAL = _skills("social", "Animal Ken, Bureaucracy, Empathy, Expression, Intimidation, Persuasion, Tactics")
TECHNICAL = _skills("technical", "Artisan, Electronics, Medicine, Operations, Research, Rigging, Sabotage")

SCHEMA = Schema(
    kinds=(*MONSTERS, "mortal"),
    fields=[
        *ATTRIBUTES,
        *PHYSICAL,
        *SOCIAL,
        *TECHNICAL,
        Field("edge", "Edge", high=6, scale=6, rolls=True),
        Field("charges", "Edge Charges", "boxes", default=_edge, high=_edge, in_cast=True, short="Edge"),
        Field("potency", "Potency", "number", default=1, rolls=True, kinds=MONSTERS),
        Field(
            "power",
            "Power",
            "number",
            default=_most_power,
            high=_most_power,
            in_cast=True,
            short="Power",
            kinds=MONSTERS,
        ),
        text_field("Schedule", default="feeding", choices=SCHEDULES, strict=True, kinds=MONSTERS, stock="schedules"),
        text_field("Power Source", choices=POWER_SOURCES, strict=True, kinds=MONSTERS, stock="power_sources"),
        text_field("Passion", kinds=MONSTERS),
    ],
    tracks=[HEALTH],
    lists=[
        GEAR,
        ListSpec(
            "weapons",
            "Weapons",
            "weapon",
            {
                "damage": 0,
                "type": "lethal",
                "range": "",
                "maximum": "",
                "strength": 0,
                "auto": False,
                "fire": False,
                "pool": "",
                "made_of": "",
            },
            stock="weapons",
            describe=_describe_weapon,
            choices={"type": DAMAGE_TYPES, "range": RANGES, "maximum": RANGES, "made_of": MATERIALS},
            numbers=("damage",),
            counts_as=_weapon_counts_as,
            wielded=True,
        ),
        ListSpec(
            "armour",
            "Armour",
            "armour",
            dict.fromkeys(ARMOUR_KINDS, 0),
            stock="armour",
            describe=_describe_armour,
            numbers=ARMOUR_KINDS,
            counts_as=lambda armour: "no protection",
        ),
        ListSpec(
            "powers",
            "Powers",
            "power",
            {"cost": 0, "pool": "", "passes": 0},
            stock="powers",
            kinds=MONSTERS,
            describe=_describe_power,
        ),
    ],
    sections=[
        MERITS,
        Section("backgrounds", "Backgrounds", "background", stock="backgrounds"),
        Section(
            "disciplines", "Disciplines", "discipline", kinds=MONSTERS, stock="disciplines", implied=tiers_of_powers
        ),
    ],
    layout=[
        [
            block("Attributes", ATTRIBUTES),
            Block("Health and Edge", ("health", "edge", "charges")),
            Block("Magic", ("potency", "power", "power_source", "schedule", "passion")),
        ],
        [block("Physical", PHYSICAL), block("Social", SOCIAL), block("Technical", TECHNICAL)],
        [
            Block("Backgrounds and merits", ("backgrounds", "merits")),
            Block("Disciplines", ("disciplines", "powers")),
            Block("Weapons and gear", ("weapons", "armour", "gear")),
        ],
    ],
    aliases={"abilities": "skills", "specialisations": "specialties", "specializations": "specialties"},
    values={
        "passes": lambda who: 1,
        "pain": lambda who: 0,
        "celerity_tier": celerity_tier,
        "celerity_passes": celerity_passes,
    },
    effect_words={
        "difficulty": "threshold",
        "staying_up": "stays up with a full track",
        "first_move": "acts first",
        "off_guard": "is caught unaware by adjacent attacks",
        "crowds": "may aim a power at several targets",
    },
)
