"""A new character's points against the usual: an Origin Story's for a plain mortal, otherwise In Medias Res."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

from gloaming.engine.model.documents import Doc
from gloaming.engine.model.text import counted, listed
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.schema import Field
from gloaming.engine.systems.framework.growth import (
    by_priority,
    dots_in,
    keys_in,
    left_of,
    none_above,
    sentences,
    specialties_held,
    total,
)
from gloaming.engine.systems.framework.system import CreationStep
from gloaming.engine.systems.sundown.sheet import ATTRIBUTES, PHYSICAL, SOCIAL, TECHNICAL

_ABOUT = {
    "edge": "What sets a main character apart from the extras.",
    "attributes": "What you are by nature. Each has its first dot free.",
    "skills": "What you have learnt to do.",
    "specialisations": "A narrow field within a skill, in which you do better. Technical skills need one.",
    "backgrounds": "What you know from your life so far. Name each one yourself, such as Paramedic or Jazz.",
    "magic": "What makes you a monster, and what you can do with it. The Reference lists each monster type's start.",
}


def _prioritised(who: Character, key: str, fields: Sequence[Field], start: Doc) -> CreationStep:
    groups = [list(group) for _, group in groupby(fields, key=lambda field: field.group)]
    points, spare, free = [*start[key], 0, 0, 0][: len(groups)], start[f"spare_{key}"], fields[0].low
    remark = f", and {spare} anywhere"
    spread = by_priority(
        who, key.title(), groups, points, lambda rating: rating - free, spare=spare, remark=remark, about=_ABOUT[key]
    )
    return none_above(who, spread, start[f"highest_{key}"])


def _specialisations(who: Character, start: Doc) -> CreationStep:
    trained = [field.key for field in TECHNICAL if who.rating(field.key)]
    held = specialties_held(who)
    fits = held == start["specialisations"] + len(trained) and all(map(who.specialties, trained))
    usual = f"{start['specialisations']}, and one in each trained Technical skill ({len(trained)})"
    only = {"specialties": [field.key for field in (*PHYSICAL, *SOCIAL, *TECHNICAL)]}
    lacking = listed(who.label(key) for key in trained if not who.specialties(key))
    left = left_of(held, start["specialisations"] + len(trained), "specialisation")
    todo = sentences([left, f"name one in {lacking}" if lacking else ""])
    return CreationStep(
        "Specialisations",
        keys=("specialties",),
        spent=str(held),
        usual=usual,
        fits=fits,
        about=_ABOUT["specialisations"],
        todo=todo,
        only=only,
    )


def _magic(who: Character) -> CreationStep:
    potency, powers = who.rating("potency"), len(who.items("powers"))
    types = [row for row in who.tables["monster_types"].rows if row["kind"] == who.kind]
    fewest = min((len(row["powers"].split(",")) for row in types), default=1)
    todo = ["Set Potency to 1"] if potency != 1 else []
    if not who.text("power_source"):
        todo.append("choose a power source")
    if powers < fewest:
        todo.append(f"take your type's powers: you have {powers} of at least {fewest}")
    return CreationStep(
        "Magic",
        keys=("potency", "power_source", "schedule", "passion", "disciplines", "powers"),
        spent=f"Potency {potency}, {counted(powers, 'power')}",
        usual="Potency 1, with your type's schedule and powers",
        fits=not todo,
        todo=sentences(todo),
        about=_ABOUT["magic"],
    )


def spreads(who: Character) -> list[CreationStep]:
    edge, is_mortal, starts = who.rating("edge"), who.kind == "mortal", who.tables["starts"]
    origin, hunter = starts.row("Origin Story"), starts.row("Hunter")
    if not is_mortal:
        start = starts.row("In Medias Res")
    elif edge > origin["edge"]:
        start = hunter
    else:
        start = origin
    backgrounds = total(
        "Backgrounds", ("backgrounds",), dots_in(who, "backgrounds"), start["backgrounds"], _ABOUT["backgrounds"]
    )
    usual_edge = f"{origin['edge'] if is_mortal else start['edge']}, or {hunter['edge']} for a mortal hunter"
    steps = [
        CreationStep(
            "Edge", ("edge",), spent=str(edge), usual=usual_edge, fits=edge == start["edge"], about=_ABOUT["edge"]
        ),
        _prioritised(who, "attributes", ATTRIBUTES, start),
        _prioritised(who, "skills", [*PHYSICAL, *SOCIAL, *TECHNICAL], start),
        _specialisations(who, start),
        none_above(who, backgrounds, start["highest_skills"], keys_in(who, "backgrounds")),
    ]
    return steps if is_mortal else [*steps, _magic(who)]
