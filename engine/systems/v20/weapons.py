"""Handling a weapon: what a character has to strike with, and which of it is in hand."""

from __future__ import annotations

from gloaming.engine.effects.flags import granted
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import fold, words_of
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.weapons import carried, granted_weapons, name_in_hand, take_in_hand
from gloaming.engine.systems.v20.derived_traits import row_of
from gloaming.engine.systems.v20.gear import pool_of, style_of

DRAWN = "weapon"
FIST, DISARMED = "Punch", "Disarmed"
BARE_HANDS = (FIST, "Kick")
# Remembers that the drawn weapon was the character's own, and so leaves the hand once it no longer is.
_WAS_CARRIED = "weapon_was_carried"
_ANY_GUN = ("gun", "handgun")


def _is_tooth_or_claw(weapon: Doc) -> bool:
    return style_of(weapon) == "unarmed" and weapon["type"] == "aggravated"


def _of_form(who: Character) -> list[str]:
    return list(row_of(who, "form")["weapons"]) if who.kind == "werewolf" else []


def lacks_in_this_form(who: Character, weapon: Doc) -> bool:
    """Whether it is a werewolf's tooth or claw that only another form has."""
    if who.kind != "werewolf" or weapon["name"] in at_hand(who):
        return False
    return any(weapon["name"] in form["weapons"] for form in who.tables["forms"].rows)


def _grown(who: Character) -> list[str]:
    """The weapons of powers that are switched on, the latest first."""
    words = [word for word, borne in granted(who).items() if borne.source.condition and borne.source.condition.power]
    return [row["name"] for word in reversed(words) if (row := who.tables["weapons"].find(word))]


def at_hand(who: Character) -> list[str]:
    return list(dict.fromkeys([*carried(who), *_of_form(who), *granted_weapons(who), *BARE_HANDS]))


def weapon_names(play: Play, who: Character | None = None) -> list[str]:
    """The Storyteller may also hand out one from the table, unless that would make a short name ambiguous."""
    own = at_hand(who or play.who)
    stems = {word[:3] for name in own for word in words_of(name)}
    stock = play.tables["weapons"].names if play.has_authority else []
    return own + [name for name in stock if stems.isdisjoint(word[:3] for word in words_of(name))]


def _names_for_own(who: Character) -> dict[str, str]:
    """The table's names for what is at hand: `dagger` and `silver dagger` for a silver knife."""
    stock, names = who.tables["weapons"], {}
    guns = [item["name"] for item in who.items("weapons") if style_of(item) == "gun"]
    for name in reversed(at_hand(who)):
        qualities = [word for word in words_of(name) if word in stock.qualifiers]
        row = stock.find(" ".join(word for word in words_of(name) if word not in qualities))
        for other in (row["name"], *row.get("aliases", ())) if row else ():
            names[other] = names[" ".join([*qualities, other])] = name
    return dict.fromkeys(_ANY_GUN, guns[0]) | names if guns else names


def _by_ability(who: Character) -> dict[str, str]:
    """`melee` stands for a weapon that is rolled with Dexterity + Melee: the one in use, or else the first at hand."""
    names: dict[str, str] = {}
    for name in (_name_in_use(who), FIST, *at_hand(who)):
        attribute, *ability = words_of(pool_of(weapon_named(who, name)))
        if attribute in ("dexterity", "dex") and len(ability) == 1:
            names.setdefault(ability[0], name)
    return names


def other_weapon_names(play: Play, who: Character | None = None) -> dict[str, str]:
    """Whole names that may be typed beside `weapon_names`. None takes a word away from a weapon at hand."""
    who = who or play.who
    own = at_hand(who)
    names = (play.tables["weapons"].spellings if play.has_authority else {}) | _by_ability(who) | _names_for_own(who)
    words = {word for name in own for word in words_of(name)}
    starts = {fold(name)[:length] for name in own for length in range(len(name))}
    return {name: meant for name, meant in names.items() if fold(name) not in words and fold(name) not in starts}


def draw_weapon(play: Play, who: Character, name: str) -> None:
    take_in_hand(play, who, name, key=DRAWN)
    who.remember(_WAS_CARRIED, True if name in at_hand(who) else None)


def _name_in_use(who: Character) -> str:
    """The one drawn, else a power's or a beast form's own, else the first on the sheet, else a fist."""
    # A werewolf's teeth and claws may be on the sheet, but only its form brings them out.
    is_werewolf = who.kind == "werewolf"
    held = [item["name"] for item in who.items("weapons") if not (is_werewolf and _is_tooth_or_claw(item))]
    usual = [*_grown(who), *_of_form(who), *held, FIST]
    drawn = who.recall(DRAWN, "")
    handed_out = [drawn] if who.tables["weapons"].find(drawn) and not who.recall(_WAS_CARRIED, False) else []
    name = name_in_hand(who, usual, [*at_hand(who), *handed_out], key=DRAWN)
    if not who.has(DISARMED):
        return name
    return next(one for one in (name, *usual) if one == FIST or style_of(weapon_named(who, one)) == "unarmed")


def weapon_named(who: Character, name: str = "") -> Doc:
    """With no name, it is the one in use."""
    name = name or _name_in_use(who)
    weapon = who.item("weapons", name) or who.tables["weapons"].find(name)
    if weapon is None:
        raise Refusal(f"There is no weapon “{name}”.")
    return weapon
