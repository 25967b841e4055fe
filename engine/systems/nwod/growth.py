"""Making a character."""

from __future__ import annotations

from functools import partial

from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.schema import Field
from gloaming.engine.systems.framework import growth
from gloaming.engine.systems.framework.system import CreationStep

_ABOUT = {
    "identity": "Your Virtue and your Vice are the best and the worst in you. Acting on either restores Willpower.",
    "attributes": "What you are by nature. Each has its first dot free, and a fifth dot costs two.",
    "skills": "What you have learnt. A fifth dot costs two.",
    "specialties": "A specialty is a narrow field within a Skill. It gives one more die when it applies.",
    "merits": "Your talents, friends and possessions. A fifth dot costs two.",
    "disciplines": "The powers of the Blood.",
}


def _points(rating: int, free: int = 0) -> int:
    """A fifth dot costs two."""
    return max(0, rating - free) + (1 if rating >= 5 else 0)


def _groups(who: Character, section: str) -> list[list[Field]]:
    fields = [field for field in who.fields if field.section == section]
    return [[field for field in fields if field.group == group] for group in ("mental", "physical", "social")]


def _section(who: Character, section: str, usual: int) -> CreationStep:
    spent = sum(_points(who.base(key)) for key in growth.keys_in(who, section))
    return growth.total(section.title(), (section,), spent, usual, _ABOUT[section])


def _specialties(who: Character) -> CreationStep:
    held, unit = growth.specialties_held(who), ("specialty", "specialties")
    step = growth.total("Specialties", ("specialties",), held, 3, _ABOUT["specialties"], unit)
    return step._replace(only={"specialties": growth.keys_in(who, "skills")})


def _attributes(who: Character) -> CreationStep:
    return growth.by_priority(
        who,
        "Attributes",
        _groups(who, "attributes"),
        (5, 4, 3),
        partial(_points, free=1),
        spare=1 if who.is_vampire else 0,
        remark=", and one for the clan" if who.is_vampire else "",
        about=_ABOUT["attributes"],
    )


def spreads(who: Character) -> list[CreationStep]:
    identity = ("virtue", "vice", "clan") if who.is_vampire else ("virtue", "vice")
    steps = [
        growth.chosen(who, "Identity", identity, _ABOUT["identity"]),
        _attributes(who),
        growth.by_priority(who, "Skills", _groups(who, "skills"), (11, 7, 4), _points, about=_ABOUT["skills"]),
        _specialties(who),
        _section(who, "merits", 7),
    ]
    if who.is_vampire:
        steps.append(growth.naming_the_clans(who, _section(who, "disciplines", 3)))
    if who.kind == "ghoul":
        steps.append(_section(who, "disciplines", 2))
    return steps
