"""A Discipline's tier, which follows from the best power that a sheet has in it."""

from __future__ import annotations

from gloaming.engine.model.documents import Doc
from gloaming.engine.model.text import fold, key_of
from gloaming.engine.sheet.character import Character

TIERS = ("Basic", "Advanced", "Elder")


def row_of(who: Character, power: str) -> Doc:
    """The keys that only After Sundown has are read from the table, since a sheet may use them for its own remarks."""
    return who.tables["powers"].find(power) or {}


def tier_of(row: Doc) -> int:
    """From 1, and 0 if it has none."""
    for number, name in enumerate(TIERS, 1):
        if fold(str(row.get("tier"))) == fold(name):
            return number
    return 0


def disciplines_of(who: Character, row: Doc) -> list[str]:
    """One for most powers, and two for a Devotion."""
    written, table = str(row.get("discipline", "")), who.tables["disciplines"]
    names = [written] if table.find(written) else filter(None, written.split(" and "))
    return [found["name"] if (found := table.find(name)) else name for name in names]


def tiers_of_powers(who: Character) -> dict[str, int]:
    """A Devotion raises neither of its Disciplines."""
    tiers: dict[str, int] = {}
    for row in (row_of(who, item["name"]) for item in who.sheet.get("powers", ())):
        if tier_of(row) and len(names := disciplines_of(who, row)) == 1:
            key = _key_on_sheet(who, names[0])
            tiers[key] = max(tiers.get(key, 0), tier_of(row))
    return tiers


def _key_on_sheet(who: Character, discipline: str) -> str:
    """A sheet may rate it under another of its names, and must not have it twice."""
    table = who.tables["disciplines"]
    row = table.find(discipline)
    written = (key for key in who.sheet.get("disciplines", ()) if row and table.find_rated(key) is row)
    return next(written, key_of(discipline))


def why_not_learn(who: Character, row: Doc) -> str:
    names, needed = disciplines_of(who, row), tier_of(row) - 1
    lacking = [name for name in names if who.base(_key_on_sheet(who, name)) < needed]
    return f"{row['name']} needs {TIERS[needed - 1]} {' and '.join(lacking)}." if lacking else ""


def celerity_passes(who: Character) -> int:
    return sum(max(0, power["passes"]) for power in who.items("powers"))


def celerity_tier(who: Character) -> int:
    return max(0, min(len(TIERS), who.rating("celerity") or celerity_passes(who)))
