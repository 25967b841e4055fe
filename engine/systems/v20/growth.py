"""Making a character against the usual spread, and the cost of each dot after that."""

from __future__ import annotations

from gloaming.engine.model.documents import Doc
from gloaming.engine.model.text import fold
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.schema import Field
from gloaming.engine.systems.kit.growth import (
    above_the_first,
    by_priority,
    chosen,
    dots_in,
    is_in_clan,
    naming_the_clans,
    none_above,
    total,
)
from gloaming.engine.systems.kit.system import Spread
from gloaming.engine.systems.v20.schema import ABILITIES, ATTRIBUTES, VIRTUES

_MULTIPLIERS = {
    "attributes": 4,
    "skills": 2,
    "other_abilities": 2,
    "paths": 4,
    "virtues": 2,
    "humanity": 2,
    "willpower": 1,
    "rage": 1,
    "gnosis": 2,
}
_FIRST_DOTS = {"skills": 3, "other_abilities": 3, "paths": 7, "disciplines": 10}
_IN_CLAN, _CAITIFF, _OUT_OF_CLAN = 5, 6, 7
_OWN_GIFT, _OTHER_GIFT = 3, 5
_RAGE_BY_AUSPICE = {"ragabash": 1, "theurge": 2, "philodox": 3, "galliard": 4, "ahroun": 5}
_GNOSIS_BY_BREED = {"homid": 1, "metis": 3, "lupus": 5}
_HIGHEST_FIRST_ABILITY = 3
_ANY_ORDER = " in any order"


def _discipline_multiplier(who: Character, field: Field) -> int:
    if not who.is_vampire:
        return _OUT_OF_CLAN
    if fold(who.text("clan")) in ("", "caitiff"):
        return _CAITIFF
    return _IN_CLAN if is_in_clan(who, field) else _OUT_OF_CLAN


def dot_cost(who: Character, field: Field, rating: int) -> int | None:
    """The current rating times a multiplier, or None for what experience does not buy."""
    part = field.section or field.key
    if rating == 1 and part in _FIRST_DOTS:
        return _FIRST_DOTS[part]
    multiplier = _discipline_multiplier(who, field) if part == "disciplines" else _MULTIPLIERS.get(part)
    return None if multiplier is None else multiplier * max(1, rating - 1)


def gift_cost(who: Character, gift: Doc) -> int:
    """A Gift that names no source is taken to be one of the werewolf's own."""
    own = {"", *(fold(who.text(key)) for key in ("breed", "auspice", "tribe"))}
    return max(1, int(gift.get("level", 1))) * (_OWN_GIFT if fold(gift.get("source", "")) in own else _OTHER_GIFT)


def _werewolf(who: Character) -> list[Spread]:
    rage = _RAGE_BY_AUSPICE.get(fold(who.text("auspice")), 1)
    gnosis = _GNOSIS_BY_BREED.get(fold(who.text("breed")), 1)
    renown = ("glory", "honor", "wisdom")
    willpower = who.rating("willpower")
    return [
        total("Gifts", ("gifts",), len(who.items("gifts")), 3, "one each of breed, auspice and tribe"),
        total("Renown", renown, sum(map(who.rating, renown)), 3),
        total("Rage", ("rage",), who.rating("rage"), rage, "by auspice"),
        total("Gnosis", ("gnosis",), who.rating("gnosis"), gnosis, "by breed"),
        Spread("Willpower", ("willpower",), str(willpower), "3 or 4 (by tribe)", willpower in (3, 4)),
    ]


def _virtuous(who: Character) -> list[Spread]:
    virtues = tuple(field.key for field in VIRTUES)
    humanity = who.rating("conscience") + who.rating("self_control")
    disciplines = total("Disciplines", ("disciplines",), dots_in(who, "disciplines"), 3 if who.is_vampire else 2)
    return [
        *([] if who.kind == "mortal" else [naming_the_clans(who, disciplines)]),
        total("Virtues", virtues, sum(above_the_first(who.rating(key)) for key in virtues), 7),
        total("Humanity", ("humanity",), who.rating("humanity"), humanity, "Conscience + Self-Control"),
        total("Willpower", ("willpower",), who.rating("willpower"), who.rating("courage"), "Courage"),
    ]


def spreads(who: Character) -> list[Spread]:
    """The dots before freebie points."""
    is_mortal = who.kind in ("mortal", "ghoul")
    attributes, abilities = ((6, 4, 3), (11, 7, 4)) if is_mortal else ((7, 5, 3), (13, 9, 5))
    skills = by_priority(who, "Abilities", ABILITIES.values(), abilities, remark=_ANY_ORDER)
    # Each step below the 13th Generation is a dot of Background.
    lineage = ("generation",) if who.is_vampire else ()
    backgrounds = dots_in(who, "backgrounds") + sum(max(0, 13 - who.rating(key)) for key in lineage)
    origins = {"vampire": ("clan",), "werewolf": ("breed", "auspice", "tribe")}.get(who.kind, ())
    return [
        *([chosen(who, "Origin", origins)] if origins else []),
        by_priority(who, "Attributes", ATTRIBUTES.values(), attributes, above_the_first, remark=_ANY_ORDER),
        none_above(who, skills, _HIGHEST_FIRST_ABILITY),
        total("Backgrounds", ("backgrounds", *lineage), backgrounds, 5),
        *(_werewolf(who) if who.kind == "werewolf" else _virtuous(who)),
    ]
