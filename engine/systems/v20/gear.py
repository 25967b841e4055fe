"""What a weapon is: its style, its pool, its tags and its description."""

from __future__ import annotations

from gloaming.engine.model.documents import Doc
from gloaming.engine.model.text import fold, signed

_ABILITIES = {"unarmed": "brawl", "melee": "melee", "thrown": "athletics", "gun": "firearms", "bow": "firearms"}
STYLES = tuple(_ABILITIES)
RANGED = ("thrown", "gun", "bow")


def style_of(weapon: Doc) -> str:
    """A weapon that names no style takes it from the Ability in its pool."""
    pool = fold(weapon["pool"])
    guessed = (style for style, ability in _ABILITIES.items() if ability[:4] in pool)
    return str(weapon["style"] if weapon["style"] in STYLES else next(guessed, "melee"))


def pool_of(weapon: Doc) -> str:
    return str(weapon["pool"] or f"dexterity + {_ABILITIES[style_of(weapon)]}")


def adds_strength(weapon: Doc) -> bool:
    return style_of(weapon) not in ("gun", "bow")


def describe_weapon(weapon: Doc) -> str:
    dice = f"Str{signed(weapon['damage'])}".removesuffix("+0") if adds_strength(weapon) else weapon["damage"]
    marks = [key for key in ("silver", "fire", "bursts") if weapon[key]]
    marks += [f"{weapon[key]} {unit}" for key, unit in (("yards", "yd"), ("shots", "shots")) if weapon[key] > 1]
    if weapon["difficulty"]:
        marks.append(f"@{weapon['difficulty']}")
    return ", ".join([f"{dice} {weapon['type']}", *marks])


def weapon_counts_as(weapon: Doc) -> str:
    return f"{describe_weapon(weapon)}, rolled with {pool_of(weapon).title()}"


def weapon_tags(weapon: Doc) -> list[str]:
    style = style_of(weapon)
    marks = {"silver": weapon["silver"], "fire": weapon["fire"], "bullet": style == "gun"}
    marks["strength_based"] = adds_strength(weapon)
    return ["ranged" if style in RANGED else "close", style, *(tag for tag, holds in marks.items() if holds)]
