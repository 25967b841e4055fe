"""Making a character, and what experience buys."""

from __future__ import annotations

from gloaming.engine.model.documents import Doc
from gloaming.engine.model.text import counted, fold, signed
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.schema import Field
from gloaming.engine.systems.coterie.sheet import BLOODED, STATS, potency
from gloaming.engine.systems.kit.system import Spread

_STARTING_STATS = [2, 1, 1, 0, -1]


def dot_cost(field: Field) -> int | None:
    return 8 if field.key in STATS else 10 if field.key == "blood_potency" else None


def item_cost(kind: str, item: Doc) -> int | None:
    if kind == "powers":
        return 1 + max(0, int(item.get("level", 1)))
    if kind == "disciplines":
        return 3 if item.get("clan") else 5
    return 5 if kind == "advanced" else None


def spreads(who: Character) -> list[Spread]:
    stats = sorted(map(who.rating, STATS), reverse=True)
    spent, usual = (" ".join(map(signed, ratings)) for ratings in (stats, _STARTING_STATS))
    keys = (*STATS, "hunts_with") if who.kind in BLOODED else STATS
    steps = [Spread("Stats", keys, spent, usual, stats == _STARTING_STATS)]
    if who.kind not in BLOODED:
        return steps
    age, humanity = who.tables["potency"].find(str(potency(who))), who.rating("humanity")
    start = (age and age["humanity"]) or [humanity]
    powers, known = who.items("powers"), {fold(held["name"]) for held in who.items("disciplines")}
    usable = all(held["level"] <= potency(who) and fold(held["discipline"]) in known for held in powers)
    return [
        *steps,
        Spread(
            "Age and Humanity",
            ("blood_potency", "humanity"),
            f"Humanity {humanity}",
            f"Humanity {' or '.join(map(str, start))} at Blood Potency {potency(who)}",
            humanity in start,
        ),
        Spread(
            "Disciplines and Powers",
            ("disciplines", "powers"),
            f"{counted(len(known), 'Discipline')}, {counted(len(powers), 'Power')}",
            f"Powers of your own Disciplines, up to level {potency(who)}",
            usable and bool(known),
        ),
    ]
