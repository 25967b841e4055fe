"""The sheet of a vampire, a ghoul or a mortal."""

from __future__ import annotations

from functools import partial

from gloaming.engine.model.documents import Doc
from gloaming.engine.model.gametime import HOUR
from gloaming.engine.model.text import label_of
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.schema import (
    GEAR,
    Block,
    Field,
    ListSpec,
    Schema,
    Section,
    TrackSpec,
    block,
    text_field,
    traits,
)
from gloaming.engine.sheet.tables import Tables
from gloaming.engine.systems.v5.health import DAMAGE, SUPERFICIAL, health_state, impairment

ARMOUR_MODES = ("reduce", "difficulty", "soak")
MOST_HUNGER = 5
DUSK = 18 * HOUR
HUMANITY_BOXES = 10
USUAL_POTENCY = 1
STANDING_ANSWERS = {
    "defence": ("evade", "fight back", "soak", "passive"),
    "pressure": ("resist", "passive"),
    "affliction": ("physical", "social", "mental"),
}
# The key of table.toml that holds the coterie's own sheet.
COTERIE = "coterie"
# In a sheet's memory: its Blood Bonds, and the time at which its torpor will have run its course.
BONDS, RISES_AT = "bonds", "rises_at"

VAMPIRE = ("vampire",)
BLOODED = ("vampire", "ghoul")
_ALIASES = {"insight": ("empathy",), "dominate": ("domination",), "thin_blood_alchemy": ("alchemy",)}
_CLANS = (
    "Banu Haqim, Brujah, Gangrel, Hecata, Lasombra, Malkavian, Ministry, Nosferatu, Ravnos, Salubri, Toreador, "
    "Tremere, Tzimisce, Ventrue, Caitiff, Thin-blood"
)
# The columns of the Blood Potency table, which effects read and change.
_BY_POTENCY = ("surge", "mend", "discipline_bonus", "rouse_reroll", "less_slaked", "kill_below", "animal_percent")


def _aliased(fields: list[Field]) -> list[Field]:
    return [field._replace(aliases=_ALIASES.get(field.key, ())) for field in fields]


def _grouped(section: str, default: int, **groups: str) -> dict[str, list[Field]]:
    return {group: _aliased(traits(section, group, labels, default=default)) for group, labels in groups.items()}


ATTRIBUTES = _grouped(
    "attributes",
    1,
    physical="Strength, Dexterity, Stamina",
    social="Charisma, Manipulation, Composure",
    mental="Intelligence, Wits, Resolve",
)
SKILLS = _grouped(
    "skills",
    0,
    physical="Athletics, Brawl, Craft, Drive, Firearms, Larceny, Melee, Stealth, Survival",
    social="Animal Ken, Etiquette, Insight, Intimidation, Leadership, Performance, Persuasion, Streetwise, Subterfuge",
    mental="Academics, Awareness, Finance, Investigation, Medicine, Occult, Politics, Science, Technology",
)
DISCIPLINES = _aliased(
    traits(
        "disciplines",
        "",
        "Animalism, Auspex, Blood Sorcery, Celerity, Dominate, Fortitude, Obfuscate, Oblivion, Potence, Presence, "
        "Protean, Thin-Blood Alchemy",
        sparse=True,
        kinds=BLOODED,
    )
)


def potency_row(tables: Tables, potency: int) -> Doc:
    return tables["blood_potency"].row(str(max(0, min(10, potency))))


def _by_potency(column: str, who: Character) -> int:
    return int(potency_row(who.tables, who.rating("blood_potency"))[column])


def _describe_weapon(weapon: Doc) -> str:
    parts = [f"{weapon['damage']} {weapon['type']}"]
    if weapon["ranged"]:
        parts.append("ranged")
    if weapon["effect"]:
        parts.append(f"inflicts {weapon['effect']}")
    if weapon["note"]:
        parts.append(weapon["note"])
    return ", ".join(parts)


def weapon_pool(weapon: Doc) -> str:
    return str(weapon["pool"] or ("dexterity + firearms" if weapon["ranged"] else "strength + melee"))


def _weapon_counts_as(weapon: Doc) -> str:
    return f"{_describe_weapon(weapon)}, rolled with {weapon_pool(weapon).title()}"


def _describe_power(power: Doc) -> str:
    return f"{label_of(power['discipline']) or 'level'} {power['level']}"


def _describe_ritual(ritual: Doc) -> str:
    return f"level {ritual['level']}"


def _describe_touchstone(touchstone: Doc) -> str:
    return "; ".join(filter(None, [touchstone["conviction"], touchstone["note"]]))


SCHEMA = Schema(
    kinds=("vampire", "ghoul", "mortal"),
    fields=[
        *(field for groups in (ATTRIBUTES, SKILLS) for fields in groups.values() for field in fields),
        *DISCIPLINES,
        Field("hunger", "Hunger", "boxes", default=1, high=MOST_HUNGER, in_cast=True, kinds=VAMPIRE),
        Field(
            "blood_potency", "Blood Potency", "number", default=USUAL_POTENCY, kinds=VAMPIRE, aliases=("bp", "potency")
        ),
        Field("generation", "Generation", "number", default=13, low=1, high=16, kinds=VAMPIRE),
        Field("humanity", "Humanity", default=7, high=HUMANITY_BOXES, scale=HUMANITY_BOXES, rolls=True),
        Field("stains", "Stains", "boxes", high=HUMANITY_BOXES),
        text_field("Clan", kinds=VAMPIRE, choices=tuple(_CLANS.split(", ")), stock="clans"),
        text_field("Predator Type", kinds=VAMPIRE, aliases=("predator",), stock="predator_types"),
        text_field("Sire", kinds=VAMPIRE),
        text_field("Bane", kinds=VAMPIRE),
        text_field("Compulsion", kinds=VAMPIRE),
        # The clan whose bane a thin-blood bears.
        text_field("Curse", kinds=VAMPIRE, stock="clans", sparse=True),
        text_field("Domitor", kinds=("ghoul",)),
        text_field("Ambition"),
        text_field("Desire"),
    ],
    tracks=[
        TrackSpec(
            "health", "Health", DAMAGE, lambda who: who.rating("stamina") + 3, penalty=impairment, state=health_state
        ),
        TrackSpec(
            "willpower",
            "Willpower",
            DAMAGE,
            lambda who: who.rating("composure") + who.rating("resolve"),
            penalty=impairment,
            state=lambda who, track: "Impaired" if track.is_full else "",
        ),
    ],
    sections=[
        Section("disciplines", "Disciplines", "discipline", BLOODED, stock="disciplines"),
        Section("advantages", "Advantages", "advantage", stock="merits", shared=COTERIE),
        Section("flaws", "Flaws", "flaw", stock="merits", shared=COTERIE),
    ],
    lists=[
        ListSpec(
            "weapons",
            "Weapons",
            "weapon",
            {"damage": 1, "type": SUPERFICIAL, "pool": "", "ranged": False, "effect": "", "note": ""},
            stock="weapons",
            describe=_describe_weapon,
            choices={"type": DAMAGE},
            numbers=("damage",),
            counts_as=_weapon_counts_as,
            wielded=True,
        ),
        ListSpec(
            "armour",
            "Armour",
            "armour",
            {"rating": 1, "mode": ""},
            stock="armour",
            choices={"mode": ARMOUR_MODES},
            numbers=("rating",),
        ),
        ListSpec(
            "powers",
            "Powers",
            "power",
            {"discipline": "", "level": 1, "rouse": 1, "pool": "", "resist": "", "condition": "", "note": ""},
            stock="powers",
            kinds=BLOODED,
            describe=_describe_power,
        ),
        ListSpec(
            "rituals",
            "Rituals and formulae",
            "ritual",
            {"level": 1, "note": ""},
            stock="powers",
            kinds=VAMPIRE,
            describe=_describe_ritual,
        ),
        ListSpec("convictions", "Convictions", "conviction"),
        ListSpec(
            "touchstones", "Touchstones", "touchstone", {"conviction": "", "note": ""}, describe=_describe_touchstone
        ),
        GEAR,
        ListSpec("debts", "Debts", "debt", {"note": ""}),
    ],
    layout=[
        [
            Block("Tracks", ("health", "willpower")),
            Block("Blood", ("hunger", "blood_potency")),
            Block("Humanity", ("humanity", "stains")),
        ],
        [block(group.title(), fields) for group, fields in ATTRIBUTES.items()],
        [block(f"{group.title()} skills", fields) for group, fields in SKILLS.items()],
        [
            Block("Disciplines", ("disciplines",)),
            Block("Powers", ("powers", "rituals")),
            Block("Advantages", ("advantages",)),
        ],
        [Block("Weapons", ("weapons",)), Block("Equipment", ("armour", "gear")), Block("Flaws", ("flaws",))],
        [
            Block("Lineage", ("clan", "generation", "sire", "predator_type", "bane", "curse", "compulsion", "domitor")),
            Block("Convictions", ("convictions", "touchstones")),
            Block("Aims and debts", ("ambition", "desire", "debts")),
        ],
    ],
    values={
        "bane_severity": partial(_by_potency, "bane"),
        **{key: partial(_by_potency, key) for key in _BY_POTENCY},
        # The Blood Potency that counts for animal blood, and what such a drink slakes on top.
        "animal_potency": lambda who: who.rating("blood_potency"),
        "animal_slakes": lambda who: 0,
        # If it is not 0, what a bite slakes at one go.
        "gulp": lambda who: 0,
        "minds_at_once": lambda who: 1,
        # Superficial boxes that mending leaves.
        "unmendable": lambda who: 0,
        # The Humanity that counts for the Blush of Life.
        "lifelike": lambda who: who.rating("humanity"),
        # The Hunger that only a vampire's blood goes below, even with a kill.
        "thirst": lambda who: 0,
        # The drinks that bind this character, and how many more it takes of this character's blood to bind another.
        "bound_at": lambda who: 3,
        "weak_blood": lambda who: 0,
        # A Blood Bond loses so much strength in so many months.
        "bond_fades": lambda who: 1,
        "bond_months": lambda who: 1,
    },
    way_tables=("compulsions", "resonances"),
    headline=("clan", "predator_type"),
    aliases={"abilities": "skills", "merits": "advantages", "backgrounds": "advantages"},
    effect_words={
        "ambush": "may ambush in a fight",
        "sure_win": "wins without rolling",
        "sure_hit": "attacks allow no defence",
        "quick_enough": "may defend against a sure hit",
        "open_vein": "feeds without an attack",
        "cruel_bite": "feeding does Aggravated damage",
        "strong_stomach": "can drink spoiled blood",
        "calm_beast": "criticals are never messy",
        "second_try": "re-rolls failed Rouse checks",
    },
)
