"""What a character carries: weapons, armour, vehicles and equipment."""

from __future__ import annotations

from gloaming.engine.model.documents import Doc
from gloaming.engine.model.text import fold, signed, words_of
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.schema import ListSpec

DAMAGE_TYPES = ("bashing", "lethal", "aggravated")
POUNDS_A_DOT = 25


def capacity(weapon: Doc) -> int:
    """Rounds when fully loaded. A weapon with no clip uses no ammunition."""
    if weapon["clip"] <= 0:
        return 0
    return int(weapon["clip"]) + (1 if weapon["chamber"] else 0)


def rounds_left(weapon: Doc) -> int:
    return max(0, capacity(weapon) - max(0, int(weapon["fired"])))


def needs_reloading(weapon: Doc) -> bool:
    return rounds_left(weapon) < capacity(weapon)


def skill_of(weapon: Doc) -> str:
    """Firearms means a gun or a bow, and Athletics a thrown weapon."""
    words = words_of(weapon["pool"])
    for skill in ("firearms", "athletics", "brawl"):
        if any(len(word) > 2 and skill.startswith(word) for word in words):
            return skill
    return "weaponry"


def structure_left(vehicle: Doc) -> int:
    return max(0, int(vehicle["durability"] + vehicle["size"] - vehicle["damage"]))


def _describe_weapon(weapon: Doc) -> str:
    parts = [f"{signed(weapon['damage'])} {weapon['type']}"]
    if capacity(weapon):
        parts.append(f"{rounds_left(weapon)}/{capacity(weapon)}")
    if weapon["again"] in (8, 9):
        parts.append(f"{weapon['again']}-again")
    if weapon["piercing"]:
        parts.append(f"piercing {weapon['piercing']}")
    return ", ".join(parts + [key for key in ("autofire", "knockout", "knockdown", "improvised") if weapon[key]])


def _describe_armour(armour: Doc) -> str:
    notes = [key for key in ("bulletproof", "stowed") if armour[key]]
    return ", ".join([f"{armour['general']}/{armour['ballistic']}", *notes])


def _describe_vehicle(vehicle: Doc) -> str:
    return f"Handling {vehicle['handling']}, Size {vehicle['size']}, Structure {structure_left(vehicle)}"


def _describe_equipment(item: Doc) -> str:
    return " ".join(filter(None, [signed(item["bonus"]) if item["bonus"] else "", item["aids"]]))


WEAPONS = ListSpec(
    "weapons",
    "Weapons",
    "weapon",
    {
        "damage": 0,
        "type": "lethal",
        "pool": "strength + weaponry",
        "specialty": "",
        **dict.fromkeys(("size", "min_strength", "range", "clip", "fired", "reload", "again", "piercing"), 0),
        **dict.fromkeys(("chamber", "two_hands", "autofire", "arrows", "stakes", "reach"), False),
        **dict.fromkeys(("knockout", "knockdown", "improvised", "aerodynamic"), False),
    },
    stock="weapons",
    describe=_describe_weapon,
    choices={"type": DAMAGE_TYPES},
    numbers=("damage",),
    counts_as=lambda weapon: f"{_describe_weapon(weapon)}, rolled with {weapon['pool'].title()}",
    wielded=True,
)
ARMOUR = ListSpec(
    "armour",
    "Armour",
    "armour",
    {
        **dict.fromkeys(("general", "ballistic", "min_strength", "defense", "speed"), 0),
        **dict.fromkeys(("bulletproof", "stowed"), False),
    },
    stock="armour",
    describe=_describe_armour,
    numbers=("general", "ballistic"),
    counts_as=lambda armour: f"armour rated {_describe_armour(armour)}",
)
VEHICLES = ListSpec(
    "vehicles",
    "Vehicles",
    "vehicle",
    {"handling": 0, "size": 10, "durability": 3, "damage": 0},
    describe=_describe_vehicle,
)
EQUIPMENT = ListSpec(
    "equipment", "Equipment", "equipment", {"bonus": 0, "aids": ""}, "gear", describe=_describe_equipment
)

UNARMED: Doc = {**WEAPONS.fields, "name": "Unarmed", "type": "bashing", "pool": "strength + brawl"}
_NO_ARMOUR: Doc = {**ARMOUR.fields, "name": ""}


def worn_armour(who: Character) -> Doc:
    """Armour does not stack: the first piece that is not stowed counts."""
    return next((piece for piece in who.items("armour") if not piece["stowed"]), _NO_ARMOUR)


def vehicle_driven(who: Character) -> Doc | None:
    return next(iter(who.items("vehicles")), None)


def equipment_bonus(who: Character, action: str) -> int:
    """The best bonus among the equipment that aids this named action."""
    at_hand = (item for item in (*who.items("equipment"), *who.items("gear")) if not item.get("stowed"))
    aiding = (item for item in at_hand if fold(action) in map(fold, str(item.get("aids", "")).split(",")))
    return max((item["bonus"] for item in aiding if type(item.get("bonus")) is int), default=0)


def overload(who: Character) -> int:
    """The dice and the Speed lost to carried weight."""
    return max(0, who.rating("carried") // POUNDS_A_DOT - who.rating("strength"))
