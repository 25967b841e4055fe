"""Making a character, and what experience buys."""

from __future__ import annotations

from gloaming.engine.model.documents import Doc
from gloaming.engine.model.errors import Refusal
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.schema import Field
from gloaming.engine.systems.kit.growth import (
    by_priority,
    chosen,
    is_in_clan,
    keys_in,
    naming_the_clans,
    specialties_held,
    total,
)
from gloaming.engine.systems.kit.system import Spread
from gloaming.engine.systems.nwod.sheet import ATTRIBUTES, SKILLS

_XP_A_DOT = {"attributes": 5, "skills": 3, "merits": 2, "morality": 3, "humanity": 3, "blood_potency": 8}
_XP_CLAN_DISCIPLINE, _XP_OTHER_DISCIPLINE = 5, 7
_XP_WILLPOWER_DOT = 8
_XP_SPECIALTY = 3
_XP_A_RITUAL_LEVEL = 2


def dot_cost(who: Character, field: Field, rating: int) -> int | None:
    if field.section == "disciplines":
        return rating * (_XP_CLAN_DISCIPLINE if is_in_clan(who, field) else _XP_OTHER_DISCIPLINE)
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


def _points(rating: int, free: int = 0) -> int:
    """A fifth dot costs two."""
    return max(0, rating - free) + (rating >= 5)


def _section(who: Character, section: str, usual: int) -> Spread:
    return total(section.title(), (section,), sum(_points(who.rating(key)) for key in keys_in(who, section)), usual)


def spreads(who: Character) -> list[Spread]:
    vampire = who.is_vampire
    remark = ", and one for the clan" * vampire
    return [
        chosen(who, "Identity", ("virtue", "vice", *["clan"] * vampire)),
        by_priority(
            who,
            "Attributes",
            ATTRIBUTES.values(),
            (5, 4, 3),
            lambda dots: _points(dots, free=1),
            spare=vampire,
            remark=remark,
        ),
        by_priority(who, "Skills", SKILLS.values(), (11, 7, 4), _points),
        total("Specialties", ("specialties",), specialties_held(who), 3),
        _section(who, "merits", 7),
        *([naming_the_clans(who, _section(who, "disciplines", 3))] if vampire else []),
    ]
