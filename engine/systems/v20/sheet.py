"""One sheet for vampires, werewolves, mortals and ghouls."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from gloaming.engine.model.documents import Doc
from gloaming.engine.model.text import key_of, label_of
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
from gloaming.engine.systems.v20.derived_traits import (
    PHYSICAL,
    SHIFTING,
    blood_to_take,
    generation_limit,
    in_form,
    is_shifted,
    labels_of,
    regenerates,
    worn_armour,
)
from gloaming.engine.systems.v20.gear import (
    STYLES,
    describe_weapon,
    weapon_counts_as,
)
from gloaming.engine.systems.v20.health import HEALTH, TYPES

VAMPIRE, WEREWOLF, BLOODED = ("vampire",), ("werewolf",), ("vampire", "ghoul")
HUMANE, SUPERNATURAL = ("vampire", "mortal", "ghoul"), ("vampire", "werewolf", "ghoul")
_ABILITY_KINDS = dict.fromkeys(("awareness", "finance", "politics"), HUMANE) | dict.fromkeys(
    ("primal_urge", "enigmas", "rituals"), WEREWOLF
)
PRICES = "experience_costs"
TEN_POINT_TRAITS = frozenset({"willpower", "humanity", "rage", "gnosis"})
# The traits that each defence rolls.
DEFENCES = {"dodge": "dexterity + athletics", "block": "dexterity + brawl", "parry": "dexterity + melee"}


def _attributes(group: str, labels: str) -> list[Field]:
    return traits("attributes", group, labels, default=1, high=generation_limit)


def _abilities(group: str, labels: str) -> list[Field]:
    fields = traits("skills", group, labels, high=generation_limit)
    return [field._replace(kinds=_ABILITY_KINDS.get(field.key, ())) for field in fields]


def _default_from_pool(usual: int, *, most: int, divisor: int = 1) -> Callable[[Character], int]:
    """A default that an opponent with one pool takes from that pool."""
    return lambda who: min(most, -(-who.flat_pool // divisor)) or usual


def _rating_and_points(label: str, short: str, usual: int, *, can_exceed: bool = False, **settings: Any) -> list[Field]:
    key = key_of(label)
    rating = Field(key, label, default=_default_from_pool(usual, most=10), scale=10, rolls=True, **settings)
    points = Field(f"{key}_points", f"{label} points", "boxes", in_cast=True, short=short, **settings)
    high = 10 if can_exceed else lambda who: who.rating(key)
    return [rating, points._replace(default=lambda who: who.base(key), high=high)]


def _derived(label: str, default: Callable[[Character], int], **settings: Any) -> Field:
    return Field(key_of(label), label, "number", default=default, derived=True, **settings)


def _describe_armour(item: Doc) -> str:
    penalty = f", −{abs(item['penalty'])} Dexterity" if item["penalty"] else ""
    return f"{item['rating']} soak{penalty}" + (", stowed" if item["stowed"] else "")


def _describe_power(item: Doc) -> str:
    rank = f"{item['source']} {item['level']}" if item["source"] else f"level {item['level']}"
    if "use" in item:
        # Its cost and its roll are worded with its rules. One that has no rules is told by what it is about.
        about = "" if "on" in item or "effects" in item else str(item.get("about", "")).removesuffix(".")
        return " · ".join(filter(None, [rank, item["note"] or about]))
    pool = item["pool"] + (f" @{item['difficulty']}" if item["pool"] and item["difficulty"] else "")
    return ", ".join(filter(None, [rank, pool, item["cost"], item["note"]]))


def _describe_gift(item: Doc) -> str:
    """A Gift may share its row with a Discipline's power."""
    return _describe_power({**item, "source": ""} if key_of(item["source"]) in DISCIPLINE_KEYS else item)


def _powers(
    key: str, singular: str, kinds: tuple[str, ...] = (), describe: Callable[[Doc], str] = _describe_power
) -> ListSpec:
    fields: dict[str, int | str] = {"level": 1, "source": "", "pool": "", "difficulty": 0, "cost": "", "note": ""}
    return ListSpec(key, label_of(key), singular, fields, stock="powers", kinds=kinds, describe=describe)


ATTRIBUTES = {
    "Physical": _attributes("physical", "Strength, Dexterity, Stamina"),
    "Social": _attributes("social", "Charisma, Manipulation, Appearance"),
    "Mental": _attributes("mental", "Perception, Intelligence, Wits"),
}
ABILITIES = {
    "Talents": _abilities(
        "talent",
        "Alertness, Athletics, Awareness, Brawl, Empathy, Expression, Intimidation, Leadership, Primal-Urge, "
        "Streetwise, Subterfuge",
    ),
    "Skills": _abilities(
        "skill", "Animal Ken, Crafts, Drive, Etiquette, Firearms, Larceny, Melee, Performance, Stealth, Survival"
    ),
    "Knowledges": _abilities(
        "knowledge",
        "Academics, Computer, Enigmas, Finance, Investigation, Law, Medicine, Occult, Politics, Rituals, Science, "
        "Technology",
    ),
}
_ON_A_PATH = {"conscience": ("conviction",), "self_control": ("instinct", "instincts")}
VIRTUES = [
    field._replace(default=_default_from_pool(1, most=5, divisor=2), aliases=_ON_A_PATH.get(field.key, ()))
    for field in traits("virtues", "virtue", "Conscience, Self-Control, Courage", high=5, kinds=HUMANE)
]
RENOWN = [
    Field(key_of(label), label, section="renown", kinds=WEREWOLF) for label in ("Glory", "Honor", "Wisdom", "Rank")
]
_DISCIPLINES = traits(
    "disciplines",
    "discipline",
    "Animalism, Auspex, Celerity, Chimerstry, Dementation, Dominate, Fortitude, Necromancy, Obfuscate, "
    "Obtenebration, Potence, Presence, Protean, Quietus, Serpentis, Thaumaturgy, Vicissitude",
    high=generation_limit,
    sparse=True,
    kinds=BLOODED,
)
DISCIPLINE_KEYS = frozenset(field.key for field in _DISCIPLINES)
_BLOOD = [
    Field(
        "blood",
        "Blood",
        "boxes",
        default=lambda who: who.unaffected().rating("blood_maximum"),
        high=lambda who: who.rating("blood_maximum"),
        in_cast=True,
        short="Blood",
        kinds=BLOODED,
        aliases=("blood_pool",),
    ),
    _derived("Blood maximum", partial(generation_limit, key="pool"), low=1, high=100, kinds=BLOODED),
    _derived("Blood per turn", partial(generation_limit, key="per_turn"), low=1, high=100, kinds=BLOODED),
    *(Field(f"blood_{key}", f"Blood {label_of(key)}", "signed", sparse=True, kinds=BLOODED) for key in PHYSICAL),
]
_FORMS = ("Homid", "Glabro", "Crinos", "Hispo", "Lupus")
_FORM = [
    text_field("Form", default="Homid", choices=_FORMS, kinds=WEREWOLF, stock="forms"),
    *(_derived(f"Form {label_of(key)}", partial(in_form, attribute=key), high=30, kinds=WEREWOLF) for key in SHIFTING),
]
_WILLPOWER = _rating_and_points("Willpower", "Will", 3)
_SPIRIT = [
    *_rating_and_points("Rage", "Rage", 1, can_exceed=True, kinds=WEREWOLF),
    *_rating_and_points("Gnosis", "Gnosis", 1, kinds=WEREWOLF),
]
_AUSPICES = ("Ragabash", "Theurge", "Philodox", "Galliard", "Ahroun")
_IDENTITY = [
    text_field("Clan", kinds=VAMPIRE, stock="clans"),
    Field("generation", "Generation", "number", default=13, low=4, high=15, kinds=VAMPIRE),
    text_field("Path", kinds=BLOODED, stock="moralities"),
    text_field("Sire", kinds=VAMPIRE),
    text_field("Breed", choices=("Homid", "Metis", "Lupus"), kinds=WEREWOLF, stock="breeds"),
    text_field("Auspice", choices=_AUSPICES, kinds=WEREWOLF, stock="auspices"),
    text_field("Tribe", kinds=WEREWOLF, stock="tribes"),
    text_field("Pack", kinds=WEREWOLF),
    text_field("Nature"),
    text_field("Demeanor", aliases=("demeanour",)),
]
_WEAPON: dict[str, int | str] = {
    "damage": 0,
    "type": "lethal",
    "style": "",
    "pool": "",
    "difficulty": 0,
    "silver": False,
    "fire": False,
    "staking": False,
    "yards": 0,
    "shots": 0,
    "bursts": False,
    "reload_turns": 0,
}

SCHEMA = Schema(
    kinds=("vampire", "werewolf", "mortal", "ghoul"),
    fields=[
        *(field for group in (*ATTRIBUTES.values(), *ABILITIES.values()) for field in group),
        *VIRTUES,
        *_WILLPOWER,
        Field("humanity", "Humanity", default=7, scale=10, rolls=True, kinds=HUMANE, aliases=("path", "path_rating")),
        *_SPIRIT,
        *_BLOOD,
        *_FORM,
        *RENOWN,
        *_DISCIPLINES,
        *_IDENTITY,
    ],
    tracks=[HEALTH],
    lists=[
        ListSpec(
            "weapons",
            "Weapons",
            "weapon",
            _WEAPON,
            stock="weapons",
            describe=describe_weapon,
            choices={"type": TYPES, "style": STYLES},
            numbers=("damage",),
            counts_as=weapon_counts_as,
            wielded=True,
        ),
        ListSpec(
            "armour",
            "Armour",
            "armour",
            {"rating": 1, "penalty": 0, "stowed": False},
            stock="armour",
            describe=_describe_armour,
            numbers=("rating",),
        ),
        GEAR,
        _powers("powers", "power"),
        _powers("gifts", "gift", WEREWOLF, _describe_gift),
        _powers("rites", "rite", WEREWOLF),
    ],
    sections=[
        Section("backgrounds", "Backgrounds", "background", stock="backgrounds"),
        Section("disciplines", "Disciplines", "discipline", BLOODED, stock="disciplines"),
        Section("paths", "Secondary paths", "path", BLOODED, stock="disciplines"),
        Section("other_abilities", "Other abilities", "ability"),
        MERITS,
        Section("flaws", "Flaws", "flaw", stock="merits"),
    ],
    layout=[
        [
            Block("Body and will", ("health", "willpower", "willpower_points", "humanity")),
            block("Blood", _BLOOD),
            block("Rage and Gnosis", _SPIRIT),
        ],
        [block(title, fields) for title, fields in ATTRIBUTES.items()],
        [block("Form", _FORM), block("Renown", RENOWN)],
        [block(title, fields) for title, fields in ABILITIES.items()],
        [
            Block("Disciplines", ("disciplines", "paths")),
            Block("Backgrounds", ("backgrounds",)),
            block("Virtues", VIRTUES),
        ],
        [Block("Powers", ("powers",)), Block("Gifts", ("gifts",)), Block("Rites", ("rites",))],
        [Block("Weapons", ("weapons",)), Block("Armour and gear", ("armour", "gear"))],
        [
            block("Identity", _IDENTITY),
            Block("Merits and flaws", ("merits", "flaws")),
            Block("Other abilities", ("other_abilities",)),
        ],
    ],
    labels=labels_of,
    headline=("clan", "auspice", "tribe", "form"),
    aliases=dict.fromkeys(("abilities", "talents", "knowledges"), "skills"),
    values={
        "armour_penalty": lambda who: abs(worn_armour(who)["penalty"]),
        "shifted": is_shifted,
        "regenerates": regenerates,
        "halvings": lambda who: 0,
        "light_penalty": lambda who: 0,
        "first_drink": lambda who: 1,
        "blood_to_take": blood_to_take,
        "venom": lambda who: 0,
    },
    effect_words={
        "soak_lethal": "soaks lethal damage",
        "soak_aggravated": "soaks aggravated damage",
        "immunity": "is immune to powers",
        "free_switch": "switches to a defence freely",
        "no_heart": "cannot be staked",
        "no_willpower": "cannot buy a success with Willpower",
    },
)
