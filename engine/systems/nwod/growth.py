"""Making a character, and what experience buys."""

from __future__ import annotations

from collections.abc import Mapping

from gloaming.engine.model.documents import Doc
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import listed
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.schema import Field
from gloaming.engine.systems.kit.system import Spread
from gloaming.engine.systems.nwod.sheet import ATTRIBUTES, CLAN_DISCIPLINES, SKILLS

_XP_A_DOT = {"attributes": 5, "skills": 3, "merits": 2, "morality": 3, "humanity": 3, "blood_potency": 8}
_XP_CLAN_DISCIPLINE, _XP_OTHER_DISCIPLINE = 5, 7
_XP_WILLPOWER_DOT = 8
_XP_SPECIALTY = 3
_XP_A_RITUAL_LEVEL = 2


def dot_cost(who: Character, field: Field, rating: int) -> int | None:
    if field.section == "disciplines":
        in_clan = field.key in CLAN_DISCIPLINES.get(who.text("clan").title(), ())
        return rating * (_XP_CLAN_DISCIPLINE if in_clan else _XP_OTHER_DISCIPLINE)
    if field.key == "willpower_dots":
        if rating > who.rating("resolve") + who.rating("composure"):
            raise Refusal("Experience restores only a lost Willpower dot. Raise Resolve or Composure instead.")
        return _XP_WILLPOWER_DOT
    each = _XP_A_DOT.get(field.section or field.key)
    return each and each * rating


def item_cost(kind: str, item: Doc) -> int | None:
    if kind == "rituals":
        return _XP_A_RITUAL_LEVEL * max(1, int(item.get("level", 1)))
    return _XP_SPECIALTY if kind == "specialties" else None


def _dots_spent(who: Character, fields: list[Field], free: int = 0) -> int:
    """A fifth dot costs two."""
    return sum(max(0, who.rating(field.key) - free) + (who.rating(field.key) >= 5) for field in fields)


def _by_priority(who: Character, title: str, groups: Mapping[str, list[Field]], usual: list[int], free: int) -> Spread:
    spent = sorted((_dots_spent(who, fields, free) for fields in groups.values()), reverse=True)
    # A vampire's clan adds one attribute dot.
    extra = free and who.is_vampire
    over = [held - meant for held, meant in zip(spent, usual, strict=True)]
    keys = tuple(field.key for fields in groups.values() for field in fields)
    words = "/".join(map(str, usual)) + (", and one for the clan" if extra else "")
    return Spread(title, keys, "/".join(map(str, spent)), words, min(over) >= 0 and sum(over) == extra)


def _total(title: str, keys: tuple[str, ...], spent: int, usual: int) -> Spread:
    return Spread(title, keys, str(spent), str(usual), spent == usual)


def _identity(who: Character) -> Spread:
    keys = ("virtue", "vice", *(("clan",) if who.is_vampire else ()))
    chosen = list(filter(None, map(who.text, keys)))
    usual = listed(f"a {who.label(key)}" for key in keys)
    return Spread("Identity", keys, listed(chosen) or "nothing", usual, len(chosen) == len(keys))


def spreads(who: Character) -> list[Spread]:
    merits, disciplines = ([f for f in who.fields if f.section == key] for key in ("merits", "disciplines"))
    specialties = sum(map(len, who.get("specialties", default={}).values()))
    steps = [
        _identity(who),
        _by_priority(who, "Attributes", ATTRIBUTES, [5, 4, 3], free=1),
        _by_priority(who, "Skills", SKILLS, [11, 7, 4], free=0),
        _total("Specialties", ("specialties",), specialties, 3),
        _total("Merits", ("merits",), _dots_spent(who, merits), 7),
    ]
    if who.is_vampire:
        steps.append(_total("Disciplines", ("disciplines",), _dots_spent(who, disciplines), 3))
    return steps
