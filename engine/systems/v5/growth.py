"""Making a character, and what experience buys."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from gloaming.engine.model.documents import Doc
from gloaming.engine.model.text import counted, fold
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.schema import Field
from gloaming.engine.systems.kit.growth import chosen, dots_in, is_in_clan, keys_in, naming_the_clans, total
from gloaming.engine.systems.kit.system import Spread

_PER_LEVEL = {"attributes": 5, "skills": 3}
_IN_CLAN, _CAITIFF, _OUT_OF_CLAN, _POTENCY = 5, 6, 7, 10
_ADVANTAGE_DOT = _SPECIALTY = _RITUAL_LEVEL = 3

# How many traits have each rating.
_ATTRIBUTES = {4: 1, 3: 3, 2: 4, 1: 1}
_SKILLS = ({3: 1, 2: 8, 1: 10}, {3: 3, 2: 5, 1: 7}, {4: 1, 3: 3, 2: 3, 1: 3})
_DISCIPLINES = {"vampire": {2: 1, 1: 1}, "ghoul": {1: 1}}
_DOTS = {"advantages": 7, "flaws": 2}


def _discipline_rate(who: Character, field: Field) -> int:
    if is_in_clan(who, field):
        return _IN_CLAN
    return _CAITIFF if fold(who.text("clan")) == "caitiff" else _OUT_OF_CLAN


def dot_cost(who: Character, field: Field, rating: int) -> int | None:
    if field.section == "advantages":
        return _ADVANTAGE_DOT
    if field.section == "disciplines":
        return rating * _discipline_rate(who, field)
    rate = _POTENCY if field.key == "blood_potency" else _PER_LEVEL.get(field.section)
    return rate and rating * rate


def item_cost(kind: str, item: Doc) -> int | None:
    """A power comes with its Discipline's dot."""
    if kind == "rituals":
        return _RITUAL_LEVEL * max(1, int(item.get("level", 1)))
    return {"specialties": _SPECIALTY, "powers": 0}.get(kind)


def _pattern(counts: dict[int, int]) -> str:
    return ", ".join(f"{number} at {rating}" for rating, number in sorted(counts.items(), reverse=True)) or "none"


def _rated(who: Character, section: str, usual: Iterable[dict[int, int]]) -> Spread:
    keys, patterns = keys_in(who, section), list(usual)
    counts = dict(Counter(filter(None, map(who.rating, keys))))
    return Spread(section.title(), keys, _pattern(counts), "; or ".join(map(_pattern, patterns)), counts in patterns)


def spreads(who: Character) -> list[Spread]:
    steps = [_rated(who, "attributes", [_ATTRIBUTES]), _rated(who, "skills", _SKILLS)]
    if who.is_vampire:
        steps.insert(0, chosen(who, "Clan", ("clan", "predator_type")))
    if who.kind in _DISCIPLINES:
        steps.append(naming_the_clans(who, _rated(who, "disciplines", [_DISCIPLINES[who.kind]])))
        dots, powers = dots_in(who, "disciplines"), len(who.items("powers"))
        steps.append(Spread("Powers", ("powers",), str(powers), f"one for each dot: {dots}", 0 < powers == dots))
    steps += [total(key.title(), (key,), dots_in(who, key), usual) for key, usual in _DOTS.items()]
    convictions, touchstones = len(who.items("convictions")), len(who.items("touchstones"))
    spent = f"{counted(convictions, 'Conviction')}, {counted(touchstones, 'Touchstone')}"
    fits = 1 <= convictions == touchstones <= 3
    return [
        *steps,
        Spread("Convictions", ("convictions", "touchstones"), spent, "1 to 3, each with a Touchstone", fits),
    ]
