"""Making a character, and what experience buys."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from gloaming.engine.model.documents import Doc
from gloaming.engine.model.text import counted, fold
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.schema import Field
from gloaming.engine.systems.kit.system import Spread

_PER_LEVEL = {"attributes": 5, "skills": 3}
_IN_CLAN, _CAITIFF, _OUT_OF_CLAN, _POTENCY = 5, 6, 7, 10
_ADVANTAGE_DOT = _SPECIALTY = _RITUAL_LEVEL = 3

# How many traits have each rating.
_ATTRIBUTES = {4: 1, 3: 3, 2: 4, 1: 1}
_SKILLS = ({3: 1, 2: 8, 1: 10}, {3: 3, 2: 5, 1: 7}, {4: 1, 3: 3, 2: 3, 1: 3})
_DISCIPLINES = {"vampire": {2: 1, 1: 1}, "ghoul": {1: 1}}
_ADVANTAGE_DOTS, _FLAW_DOTS = 7, 2


def _discipline_rate(who: Character, field: Field) -> int:
    clan = who.tables["clans"].find(who.text("clan")) if who.is_vampire else None
    if clan and fold(field.label) in map(fold, clan["disciplines"]):
        return _IN_CLAN
    return _CAITIFF if fold(who.text("clan")) == "caitiff" else _OUT_OF_CLAN


def dot_cost(who: Character, field: Field, rating: int) -> int | None:
    if field.section == "advantages":
        return _ADVANTAGE_DOT
    if field.section == "disciplines":
        return rating * _discipline_rate(who, field)
    rate = _POTENCY if field.key == "blood_potency" else _PER_LEVEL.get(field.section)
    return rate and rating * rate


def item_cost(who: Character, kind: str, item: Doc) -> int | None:
    """A power comes with its Discipline's dot."""
    if kind == "rituals":
        return _RITUAL_LEVEL * max(1, int(item.get("level", 1)))
    return {"specialties": _SPECIALTY, "powers": 0}.get(kind)


def _pattern(counts: dict[int, int]) -> str:
    return ", ".join(f"{number} at {rating}" for rating, number in sorted(counts.items(), reverse=True)) or "none"


def _keys(who: Character, section: str) -> tuple[str, ...]:
    return tuple(field.key for field in who.fields if field.section == section)


def _rated(who: Character, section: str, usual: Iterable[dict[int, int]]) -> Spread:
    keys, patterns = _keys(who, section), list(usual)
    counts = dict(Counter(filter(None, map(who.rating, keys))))
    return Spread(section.title(), keys, _pattern(counts), "; or ".join(map(_pattern, patterns)), counts in patterns)


def _dots(who: Character, section: str, usual: int) -> Spread:
    dots = sum(map(who.rating, _keys(who, section)))
    return Spread(section.title(), (section,), counted(dots, "dot"), counted(usual, "dot"), dots == usual)


def spreads(who: Character) -> list[Spread]:
    steps = [_rated(who, "attributes", [_ATTRIBUTES]), _rated(who, "skills", _SKILLS)]
    if who.is_vampire:
        chosen = [text for key in ("clan", "predator_type") if (text := who.text(key))]
        spent = ", ".join(chosen) or "none"
        steps.insert(
            0, Spread("Clan", ("clan", "predator_type"), spent, "a clan and a predator type", len(chosen) == 2)
        )
    if who.kind in _DISCIPLINES:
        steps.append(_rated(who, "disciplines", [_DISCIPLINES[who.kind]]))
        dots, powers = sum(map(who.rating, _keys(who, "disciplines"))), len(who.items("powers"))
        steps.append(Spread("Powers", ("powers",), str(powers), f"one for each dot: {dots}", 0 < powers == dots))
    steps += [_dots(who, "advantages", _ADVANTAGE_DOTS), _dots(who, "flaws", _FLAW_DOTS)]
    convictions, touchstones = len(who.items("convictions")), len(who.items("touchstones"))
    spent = f"{counted(convictions, 'Conviction')}, {counted(touchstones, 'Touchstone')}"
    fits = 1 <= convictions == touchstones <= 3
    return [
        *steps,
        Spread("Convictions", ("convictions", "touchstones"), spent, "1 to 3, each with a Touchstone", fits),
    ]
