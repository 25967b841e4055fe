"""The character sheet, for mortals, vampires, ghouls and werewolves."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from gloaming.engine.model.documents import Doc
from gloaming.engine.model.rolls import Term
from gloaming.engine.model.text import key_of
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.schema import (
    GEAR,
    MERITS,
    POWERS,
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
from gloaming.engine.sheet.tables import Changes
from gloaming.engine.systems.nwod import gear
from gloaming.engine.systems.nwod.health import health_state, wound_penalty

_VAMPIRE = ("vampire",)
_LIVING = ("mortal", "ghoul", "werewolf")
BLOODED = ("vampire", "ghoul")
# An effect on points that are spent moves their maximum, or they could be spent again and again.
_POINTS_OF = {"willpower_dots": "willpower", "vitae.max": "vitae"}

_VIRTUES = ("Charity", "Faith", "Fortitude", "Hope", "Justice", "Prudence", "Temperance")
_VICES = ("Envy", "Gluttony", "Greed", "Lust", "Pride", "Sloth", "Wrath")
_CLANS = ("Daeva", "Gangrel", "Mekhet", "Nosferatu", "Ventrue")


def potency_of(who: Character) -> Doc:
    return who.tables["potency"].row(str(max(1, min(10, who.rating("blood_potency")))))


def _most_vitae(who: Character) -> int:
    return int(potency_of(who)["vitae"]) if who.is_vampire else who.rating("stamina")


def with_changes_to_points(changes: Changes, who: Character, stat: str, base: int) -> list[Term] | None:
    terms = None if stat in _POINTS_OF.values() else changes(who, stat, base)
    if stat not in _POINTS_OF:
        return terms
    own = terms or []
    return own + (changes(who, _POINTS_OF[stat], base + sum(term.value for term in own)) or [])


def moral_trait(who: Character) -> str:
    return "humanity" if who.is_vampire else "morality"


def _trait_ceiling(who: Character) -> int:
    return max(5, who.rating("blood_potency"))


def _speed(who: Character) -> int:
    return max(0, who.rating("strength") + who.rating("dexterity") + who.rating("species_factor") - gear.overload(who))


def _of_armour(key: str) -> Callable[[Character], int]:
    """A Defense or a Speed that the sheet writes out has allowed for armour already."""
    return lambda who: 0 if key in ("defense", "speed") and key in who.sheet else int(gear.worn_armour(who)[key])


def _dots_of_willpower(who: Character) -> int:
    return max(0, who.rating("resolve") + who.rating("composure") - who.rating("lost_willpower"))


def _sum_of(*keys: str) -> Callable[[Character], int]:
    return lambda who: sum(map(who.rating, keys))


def _points(label: str, most: Callable[[Character], int], **settings: Any) -> Field:
    key = key_of(label)
    return Field(key, label, "boxes", default=lambda who: who.ceiling(key), high=most, in_cast=True, **settings)


def _derived(label: str, value: Callable[[Character], int], **settings: Any) -> Field:
    return Field(key_of(label), label, "number", default=value, high=100, derived=True, **settings)


_ATTRIBUTES = {
    group: traits("attributes", group, labels, default=1, high=_trait_ceiling)
    for group, labels in {
        "mental": "Intelligence, Wits, Resolve",
        "physical": "Strength, Dexterity, Stamina",
        "social": "Presence, Manipulation, Composure",
    }.items()
}
_SKILLS = {
    group: traits("skills", group, labels, high=_trait_ceiling)
    for group, labels in {
        "mental": "Academics, Computer, Crafts, Investigation, Medicine, Occult, Politics, Science",
        "physical": "Athletics, Brawl, Drive, Firearms, Larceny, Stealth, Survival, Weaponry",
        "social": "Animal Ken, Empathy, Expression, Intimidation, Persuasion, Socialize, Streetwise, Subterfuge",
    }.items()
}
_DISCIPLINES = traits(
    "disciplines",
    "",
    "Animalism, Auspex, Celerity, Dominate, Majesty, Nightmare, Obfuscate, Protean, Resilience, Vigor",
    high=_trait_ceiling,
    sparse=True,
    kinds=BLOODED,
)
_MERITS = traits("merits", "", "Resources, Striking Looks, Quick Draw", high=5, sparse=True)
_METERS = (
    _points("Willpower", _sum_of("willpower_dots"), short="WP"),
    _points("Vitae", _most_vitae, kinds=BLOODED),
    Field("blood_potency", "Blood Potency", default=1, low=1, rolls=True, kinds=_VAMPIRE),
    Field("morality", "Morality", default=7, scale=10, rolls=True, kinds=_LIVING),
    Field("humanity", "Humanity", default=7, scale=10, rolls=True, kinds=_VAMPIRE),
)
_DERIVED = (
    _derived("Defense", lambda who: min(who.rating("wits"), who.rating("dexterity")), aliases=("defence",)),
    _derived("Initiative", _sum_of("dexterity", "composure")),
    _derived("Perception", _sum_of("wits", "composure"), rolls=True, group="mental"),
    _derived("Speed", _speed),
)
_BUILD = (
    Field("size", "Size", "number", default=5, low=1, high=50),
    Field("species_factor", "Species Factor", "number", default=5, high=50),
    _derived("Willpower Dots", _dots_of_willpower),
    Field("lost_willpower", "Lost Willpower", "number", high=20, sparse=True),
    Field("carried", "Carried", "number", high=10_000),
    Field("handicap", "Handicap", "number", high=20, sparse=True),
)
_CHARACTER = (
    text_field("Virtue", choices=_VIRTUES, stock="virtues"),
    text_field("Vice", choices=_VICES, stock="vices"),
    text_field("Clan", choices=_CLANS, stock="clans", kinds=_VAMPIRE),
    text_field("Covenant", kinds=_VAMPIRE),
    text_field("Regnant", kinds=("ghoul",)),
    text_field("Nature"),
    text_field("Demeanor", aliases=("demeanour",)),
)
_HEALTH = TrackSpec(
    "health", "Health", gear.DAMAGE_TYPES, _sum_of("stamina", "size"), penalty=wound_penalty, state=health_state
)
_TRAITS = [field for group in (*_ATTRIBUTES.values(), *_SKILLS.values()) for field in group]

SCHEMA = Schema(
    kinds=("mortal", "vampire", "ghoul", "werewolf"),
    fields=[*_TRAITS, *_DISCIPLINES, *_MERITS, *_METERS, *_DERIVED, *_BUILD, *_CHARACTER],
    tracks=[_HEALTH],
    lists=[
        GEAR,
        POWERS,
        gear.WEAPONS,
        gear.ARMOUR,
        gear.VEHICLES,
        gear.EQUIPMENT,
        ListSpec("derangements", "Derangements", "derangement", {"note": ""}, stock="derangements"),
        ListSpec("rituals", "Rituals", "ritual", {"level": 1}, stock="powers", kinds=_VAMPIRE),
    ],
    sections=[MERITS, Section("disciplines", "Disciplines", "discipline", BLOODED, stock="disciplines")],
    layout=[
        [
            Block("Vitals", ("health", "willpower", "vitae")),
            Block("Soul", ("morality", "humanity", "blood_potency", "virtue", "vice")),
            block("Advantages", _DERIVED),
        ],
        [block(group.title(), fields) for group, fields in _ATTRIBUTES.items()],
        [block(f"{group.title()} skills", fields) for group, fields in _SKILLS.items()],
        [Block("Merits", ("merits",)), Block("Disciplines", ("disciplines",)), Block("Powers", ("powers", "rituals"))],
        [
            Block("Weapons", ("weapons",)),
            Block("Armour", ("armour",)),
            Block("Equipment", ("equipment", "gear", "vehicles")),
        ],
        [
            block("Build", _BUILD),
            Block("Persona", ("clan", "covenant", "regnant", "nature", "demeanor")),
            Block("Derangements", ("derangements",)),
        ],
    ],
    headline=("clan", "covenant"),
    aliases={"armor": "armour"},
    values={
        "defense_bonus": lambda who: 0,
        "vitae_a_turn": lambda who: potency_of(who)["a_turn"],
        "minutes_a_bashing": lambda who: 15,
        "days_a_lethal": lambda who: 2,
        "days_an_aggravated": lambda who: 7,
        "general_armour": _of_armour("general"),
        "ballistic_armour": _of_armour("ballistic"),
        "armour_defense": _of_armour("defense"),
        "armour_speed": _of_armour("speed"),
        "armour_strength": _of_armour("min_strength"),
        "bulletproof": _of_armour("bulletproof"),
    },
    effect_words={
        "no_defense": "has no Defense",
        "double_defense": "has double Defense",
        "free_draw": "draws a weapon with no action",
    },
)
