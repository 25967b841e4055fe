"""Weapons: what a character can strike with, and how each is used."""

from __future__ import annotations

from gloaming.engine.model.documents import Doc
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import fold, signed, words_of
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.kit.play import Play
from gloaming.engine.systems.kit.weapons import carried, name_in_hand
from gloaming.engine.systems.v20.traits import form_of

_ABILITIES = {"unarmed": "brawl", "melee": "melee", "thrown": "athletics", "gun": "firearms", "bow": "firearms"}
STYLES = tuple(_ABILITIES)
RANGED = ("thrown", "gun", "bow")
DRAWN = "weapon"
BARE_HANDS = ("Punch", "Kick")
_CLAWS_OF_PROTEAN = 2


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
    marks = [key for key in ("silver", "fire") if weapon[key]]
    return ", ".join([f"{dice} {weapon['type']}", *marks, *([f"@{weapon['difficulty']}"] * bool(weapon["difficulty"]))])


def _is_tooth_or_claw(weapon: Doc) -> bool:
    return style_of(weapon) == "unarmed" and weapon["type"] == "aggravated"


def _natural(who: Character) -> list[str]:
    if who.kind == "werewolf":
        return list(form_of(who)["weapons"])
    return ["Bite"] * (who.is_vampire) + ["Claw"] * (who.rating("protean") >= _CLAWS_OF_PROTEAN)


def at_hand(who: Character) -> list[str]:
    return [*carried(who), *_natural(who), *BARE_HANDS]


def weapon_names(play: Play, who: Character | None = None) -> list[str]:
    """The Storyteller may also hand out one from the table, unless that would make a short name ambiguous."""
    own = at_hand(who or play.who)
    stems = {word[:3] for name in own for word in words_of(name)}
    stock = play.tables["weapons"].names if play.has_authority else []
    return own + [name for name in stock if stems.isdisjoint(word[:3] for word in words_of(name))]


def weapon_named(who: Character, name: str = "") -> Doc:
    """With no name: the one drawn, else a beast form's own, else the first on the sheet, else a fist."""
    stock = who.tables["weapons"]
    if not name:
        # A werewolf's teeth and claws may be on the sheet, but only its form brings them out.
        is_garou = who.kind == "werewolf"
        held = [item["name"] for item in who.items("weapons") if not (is_garou and _is_tooth_or_claw(item))]
        usual = [*(_natural(who) if is_garou else ()), *held, "Punch"]
        name = name_in_hand(who, usual, [*at_hand(who), *stock.names], key=DRAWN)
    weapon = who.item("weapons", name) or stock.find(name)
    if weapon is None:
        raise Refusal(f"There is no weapon “{name}”.")
    return weapon
