"""Making a character against the usual spread, and the cost of each dot after that."""

from __future__ import annotations

from gloaming.engine.model.documents import Doc
from gloaming.engine.model.text import fold
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.schema import Field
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


def _discipline_multiplier(who: Character, field: Field) -> int:
    if not who.is_vampire:
        return _OUT_OF_CLAN
    if fold(who.text("clan")) in ("", "caitiff"):
        return _CAITIFF
    clan = who.tables["clans"].find(who.text("clan"))
    return _IN_CLAN if clan and fold(field.label) in map(fold, clan["disciplines"]) else _OUT_OF_CLAN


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


def _priorities(
    who: Character, title: str, groups: dict[str, list[Field]], usual: tuple[int, ...], free: int
) -> Spread:
    """Three groups, whose dots above the `free` ones may take the usual numbers in any order."""
    spent = [sum(max(0, who.rating(field.key) - free) for field in fields) for fields in groups.values()]
    keys = tuple(field.key for fields in groups.values() for field in fields if who.has_part(field.kinds))
    fits = tuple(sorted(spent, reverse=True)) == usual
    return Spread(title, keys, "/".join(map(str, spent)), "/".join(map(str, usual)) + " in any order", fits)


def _total(title: str, keys: tuple[str, ...], spent: int, usual: int, why: str = "") -> Spread:
    return Spread(title, keys, str(spent), f"{usual} ({why})" if why else str(usual), spent == usual)


def _dots(who: Character, section: str) -> int:
    return sum(who.rating(field.key) for field in who.fields if field.section == section)


def _werewolf(who: Character) -> list[Spread]:
    rage = _RAGE_BY_AUSPICE.get(fold(who.text("auspice")), 1)
    gnosis = _GNOSIS_BY_BREED.get(fold(who.text("breed")), 1)
    renown = ("glory", "honor", "wisdom")
    willpower = who.rating("willpower")
    return [
        _total("Gifts", ("gifts",), len(who.items("gifts")), 3, "one each of breed, auspice and tribe"),
        _total("Renown", renown, sum(map(who.rating, renown)), 3),
        _total("Rage", ("rage",), who.rating("rage"), rage, "by auspice"),
        _total("Gnosis", ("gnosis",), who.rating("gnosis"), gnosis, "by breed"),
        Spread("Willpower", ("willpower",), str(willpower), "3 or 4 (by tribe)", willpower in (3, 4)),
    ]


def _virtuous(who: Character) -> list[Spread]:
    virtues = tuple(field.key for field in VIRTUES)
    humanity = who.rating("conscience") + who.rating("self_control")
    disciplines = _total("Disciplines", ("disciplines",), _dots(who, "disciplines"), 3 if who.is_vampire else 2)
    return [
        *([] if who.kind == "mortal" else [disciplines]),
        _total("Virtues", virtues, sum(max(0, who.rating(key) - 1) for key in virtues), 7),
        _total("Humanity", ("humanity",), who.rating("humanity"), humanity, "Conscience + Self-Control"),
        _total("Willpower", ("willpower",), who.rating("willpower"), who.rating("courage"), "Courage"),
    ]


def spreads(who: Character) -> list[Spread]:
    """The dots before freebie points."""
    is_mortal = who.kind in ("mortal", "ghoul")
    abilities = _priorities(who, "Abilities", ABILITIES, (11, 7, 4) if is_mortal else (13, 9, 5), free=0)
    abilities = abilities._replace(
        usual=f"{abilities.usual}, none above {_HIGHEST_FIRST_ABILITY}",
        fits=abilities.fits and max(map(who.rating, abilities.keys)) <= _HIGHEST_FIRST_ABILITY,
    )
    # Each step below the 13th Generation is a dot of Background.
    lineage = ("generation",) if who.is_vampire else ()
    backgrounds = _dots(who, "backgrounds") + sum(max(0, 13 - who.rating(key)) for key in lineage)
    origins = {"vampire": ("clan",), "werewolf": ("breed", "auspice", "tribe")}.get(who.kind, ())
    named = sum(bool(who.text(key)) for key in origins)
    return [
        *([_total("Origin", origins, named, len(origins), ", ".join(origins))] if origins else []),
        _priorities(who, "Attributes", ATTRIBUTES, (6, 4, 3) if is_mortal else (7, 5, 3), free=1),
        abilities,
        _total("Backgrounds", ("backgrounds", *lineage), backgrounds, 5),
        *(_werewolf(who) if who.kind == "werewolf" else _virtuous(who)),
    ]
