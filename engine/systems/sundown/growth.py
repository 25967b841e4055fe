"""A new character's points against the usual: an Origin Story's for a plain mortal, otherwise In Medias Res."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from gloaming.engine.model.text import counted
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.schema import Field
from gloaming.engine.systems.kit.growth import by_priority, dots_in, keys_in, none_above, specialties_held, total
from gloaming.engine.systems.kit.system import Spread
from gloaming.engine.systems.sundown.sheet import ATTRIBUTES, PHYSICAL, SOCIAL, STARTING_EDGE, TECHNICAL


class Points(NamedTuple):
    """Points for three groups, in any order, and `free` ones for anywhere."""

    groups: tuple[int, int, int]
    free: int


class Start(NamedTuple):
    attributes: Points
    skills: Points
    specialisations: int
    backgrounds: int
    edge: int


_ORIGIN = Start(Points((5, 3, 1), 2), Points((21, 16, 11), 6), 3, 27, STARTING_EDGE)
_MONSTER = Start(Points((5, 4, 2), 3), Points((24, 19, 14), 6), 4, 35, STARTING_EDGE)
_HUNTER = _MONSTER._replace(attributes=Points((5, 4, 2), 5), edge=4)


def _prioritised(who: Character, title: str, fields: Sequence[Field], points: Points, highest: int) -> Spread:
    groups = [list(group) for _, group in groupby(fields, key=lambda field: field.group)]
    free, remark = fields[0].low, f" and {points.free} anywhere"
    spread = by_priority(
        who, title, groups, points.groups, lambda rating: rating - free, spare=points.free, remark=remark
    )
    return none_above(who, spread, highest)


def _specialisations(who: Character, start: Start) -> Spread:
    trained = [field.key for field in TECHNICAL if who.rating(field.key)]
    held = specialties_held(who)
    fits = held == start.specialisations + len(trained) and all(map(who.specialties, trained))
    usual = f"{start.specialisations}, and one in each trained Technical skill ({len(trained)})"
    return Spread("Specialisations", ("specialties",), str(held), usual, fits)


def _magic(who: Character) -> Spread:
    potency, powers = who.rating("potency"), len(who.items("powers"))
    return Spread(
        "Magic",
        ("potency", "schedule", "passion", "disciplines", "powers"),
        f"Potency {potency}, {counted(powers, 'power')}",
        "Potency 1, with your type's schedule and powers",
        potency == 1 and powers > 0,
    )


def spreads(who: Character) -> list[Spread]:
    edge, is_mortal = who.rating("edge"), who.kind == "mortal"
    start = _MONSTER if not is_mortal else _HUNTER if edge > STARTING_EDGE else _ORIGIN
    backgrounds = total("Backgrounds", ("backgrounds",), dots_in(who, "backgrounds"), start.backgrounds)
    return [
        Spread("Edge", ("edge",), str(edge), "3, or 4 for a mortal hunter", edge == start.edge),
        _prioritised(who, "Attributes", ATTRIBUTES, start.attributes, 6 if is_mortal else 7),
        _prioritised(who, "Skills", [*PHYSICAL, *SOCIAL, *TECHNICAL], start.skills, 6),
        _specialisations(who, start),
        none_above(who, backgrounds, 6, keys_in(who, "backgrounds")),
        *([] if is_mortal else [_magic(who)]),
    ]
