"""The Disciplines, powers, merits and purchases that a new character may take."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from gloaming.engine.effects.needs import unmet_needs
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import fold, key_of, listed
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.schema import Field, open_field
from gloaming.engine.systems.framework.guidance import ratings_of
from gloaming.engine.systems.framework.ledger import items_bought, unspent
from gloaming.engine.systems.framework.system import System
from gloaming.engine.systems.v5.creating_choices import CreationChoices
from gloaming.engine.systems.v5.learning import POWERS, RITUALS, level_of, ritual_discipline, why_not_learn

MOST_DOTS = 5
# A new character with a dot in one of these names a specialty in it.
SKILLS_WITH_A_SPECIALTY = ("academics", "craft", "performance", "science")


class Purchase(NamedTuple):
    """Something that a new character's experience can buy, at its `cost`.

    It is the `rating` that a `field` would come to, a ritual's `row`, or with `is_specialty` a specialty of the field.
    """

    cost: int
    field: Field | None = None
    rating: int = 0
    row: Doc | None = None
    is_specialty: bool = False


def first_disciplines(choices: CreationChoices) -> list[str]:
    """The clan's own. Whoever has none may take any."""
    any_open = [name for name in choices.who.tables["disciplines"].names if not choices.is_closed(name)]
    return list(choices.clan["disciplines"]) or any_open


def _rated(who: Character) -> list[Doc]:
    return [row for row in who.tables["disciplines"].rows if who.base(key_of(row["name"]))]


def _levels(who: Character, discipline: str) -> list[int]:
    return [level_of(item) for item in who.items(POWERS) if key_of(item["discipline"]) == discipline]


def _has_room(levels: list[int], dots: int) -> bool:
    """Each dot brought one power, of its own level or lower."""
    return all(level <= dots - place for place, level in enumerate(sorted(levels, reverse=True)))


def powers_open(who: Character) -> list[Doc]:
    found = []
    for key in (key_of(row["name"]) for row in _rated(who)):
        levels, dots = _levels(who, key), who.base(key)
        rows = (row for row in who.tables[POWERS].rows if not row["ritual"] and key_of(row["discipline"]) == key)
        rows = (row for row in rows if _has_room([*levels, level_of(row)], dots))
        found += sorted((row for row in rows if not why_not_learn(who, row["name"])), key=level_of)
    return found


def powers_owed(who: Character) -> dict[str, int]:
    """By Discipline, where the table has any left to take."""
    names = dict.fromkeys(row["discipline"] for row in powers_open(who))
    return {name: who.base(key_of(name)) - len(_levels(who, key_of(name))) for name in names}


def powers_amiss(who: Character) -> dict[str, str]:
    """Why the dots do not allow a power that is held, by its name."""
    amiss, counted = {}, dict[str, list[int]]()
    for item in who.items(POWERS):
        name, key = item["name"], key_of(item["discipline"])
        levels, dots = counted.setdefault(key, []), who.base(key)
        if key and level_of(item) > dots:
            amiss[name] = f"{name} needs {who.label(key)} {level_of(item)}"
        elif unmet := unmet_needs(who, item):
            amiss[name] = f"{name} needs {listed(unmet)}"
        elif key and not _has_room([*levels, level_of(item)], dots):
            amiss[name] = f"{who.label(key)} has no dot left for {name}"
        else:
            levels.append(level_of(item))
    return amiss


def _rituals_to_learn(who: Character, discipline: str) -> list[Doc]:
    rows = (row for row in who.tables[POWERS].rows if row["ritual"] and fold(row["discipline"]) == fold(discipline))
    return [row for row in rows if not why_not_learn(who, row["name"])]


def free_rituals(who: Character) -> list[Doc]:
    bought = items_bought(who, RITUALS)
    return [item for item in who.items(RITUALS) if item["name"] not in bought]


def rituals_due(who: Character) -> dict[str, int]:
    """How many come free, by Discipline: one ritual of level 1, or a formula for each dot."""
    stocked = {fold(row["discipline"]) for row in who.tables[POWERS].rows if row["ritual"]}
    rows = (row for row in _rated(who) if fold(row["name"]) in stocked and who.is_vampire)
    return {row["name"]: who.base(key_of(row["name"])) if row["formulae"] else 1 for row in rows}


def _highest_free(who: Character, discipline: str) -> int:
    return who.base(key_of(discipline)) if who.tables["disciplines"].row(discipline)["formulae"] else 1


def rituals_open(who: Character) -> list[Doc]:
    held = [ritual_discipline(who, item) for item in free_rituals(who)]
    owed = (name for name, due in rituals_due(who).items() if held.count(name) < due)
    return [row for name in owed for row in _rituals_to_learn(who, name) if level_of(row) <= _highest_free(who, name)]


def rituals_amiss(who: Character) -> dict[str, str]:
    amiss, left = {}, rituals_due(who)
    for item in free_rituals(who):
        discipline = ritual_discipline(who, item)
        left[discipline] = left.get(discipline, 0) - 1
        if left[discipline] < 0 or level_of(item) > _highest_free(who, discipline):
            amiss[item["name"]] = f"{item['name']} does not come free"
    for item in who.items(RITUALS):
        discipline = ritual_discipline(who, item)
        if level_of(item) > who.base(key_of(discipline)):
            amiss[item["name"]] = f"{item['name']} needs {discipline} {level_of(item)}"
    return amiss


def merits_held(who: Character, *sections: str) -> dict[str, Doc]:
    """The row of each, by the rating's key."""
    keys = (key for section in sections or ("advantages", "flaws") for key in who.get(section, default=()))
    return {key: row for key in keys if (row := who.tables["merits"].find_rated(key))}


def why_not_have(choices: CreationChoices, row: Doc, held: dict[str, Doc]) -> str:
    name = row["name"]
    if choices.is_closed(name):
        return f"{name} is not open to {choices.clan['name'] or 'this character'}"
    if row["part_of"] and row["part_of"] not in (one["name"] for one in held.values()):
        return f"{name} needs {row['part_of']}"
    clash = (one["name"] for one in held.values() if one["name"] in row["excludes"] or name in one["excludes"])
    return next((f"{name} does not go with {other}" for other in clash), "")


def merits_open(choices: CreationChoices, section: str) -> list[Doc]:
    held = merits_held(choices.who)
    rows = (
        row for row in choices.who.tables["merits"].rows if row["flaw"] == (section == "flaws") and not row["domain"]
    )
    return [row for row in rows if not why_not_have(choices, row, held)]


def merits_amiss(choices: CreationChoices, section: str) -> dict[str, str]:
    """By the rating's key. What the predator type gave is as it should be."""
    who, amiss, held = choices.who, {}, merits_held(choices.who)
    for key, row in merits_held(who, section).items():
        if who.base(key) <= choices.granted[key]:
            continue
        if row["flaw"] != (section == "flaws"):
            amiss[key] = f"{row['name']} is {'a flaw' if row['flaw'] else 'an advantage'}"
        elif (ratings := ratings_of(row)) and who.base(key) not in ratings:
            amiss[key] = f"{row['name']} comes at {listed(map(str, ratings), 'or')}"
        elif reason := why_not_have(choices, row, held):
            amiss[key] = reason
    return amiss


def _next_ratings(choices: CreationChoices) -> Iterator[tuple[Field, int]]:
    who = choices.who
    own = set(map(key_of, choices.clan["disciplines"]))
    most_potency = min(choices.clan["most_potency"], choices.predator["most_potency"])
    for field in who.fields:
        is_open = not choices.is_closed(field.label) and (choices.clan["starting_dots"] or field.key in own)
        if field.section in ("attributes", "skills") or (field.section == "disciplines" and is_open):
            if who.base(field.key) < MOST_DOTS:
                yield field, who.base(field.key) + 1
        elif field.key == "blood_potency" and who.base(field.key) < most_potency:
            yield field, who.base(field.key) + 1
    held = merits_held(who, "advantages")
    new = {key_of(row["name"]): row for row in merits_open(choices, "advantages") if row not in held.values()}
    for key, row in (held | new).items():
        if higher := [rating for rating in ratings_of(row) if rating > who.base(key)]:
            yield (
                who.field(key) if key in held else open_field("advantages", key)._replace(label=row["name"]),
                higher[0],
            )


def purchases_open(system: System, choices: CreationChoices) -> list[Purchase]:
    """All that the unspent experience can pay for."""
    who, found = choices.who, []
    if unspent(who) <= 0:
        return []
    for field, rating in _next_ratings(choices):
        with suppress(Refusal):
            prices = [system.xp_cost(who, field, dot) for dot in range(who.base(field.key) + 1, rating + 1)]
            if None not in prices:
                found.append(Purchase(sum(filter(None, prices)), field, rating))
    for row in (row for discipline in _rated(who) for row in _rituals_to_learn(who, discipline["name"])):
        with suppress(Refusal):
            cost = system.xp_item_cost(who, RITUALS, row)
            if cost is not None:
                found.append(Purchase(cost, row=row))
    for field in (field for field in who.fields if field.section == "skills" and who.base(field.key)):
        with suppress(Refusal):
            cost = system.xp_item_cost(who, "specialties", {"name": field.label, "trait": field.key})
            if cost is not None:
                found.append(Purchase(cost, field, is_specialty=True))
    return [one for one in found if one.cost <= unspent(who)]
