"""Who has which power by their dots, and who may learn a Gift."""

from __future__ import annotations

from collections.abc import Iterator

from gloaming.engine.model.documents import Doc
from gloaming.engine.model.text import fold, key_of
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.conditions import texts_in
from gloaming.engine.systems.v20.sheet import BLOODED, DISCIPLINE_KEYS, WEREWOLF

POWERS, GIFTS = "powers", "gifts"
_ORIGINS = ("breed", "auspice", "tribe")


def level_of(item: Doc) -> int:
    return max(1, item["level"]) if type(item.get("level")) is int else 1


def discipline_of(item: Doc) -> str:
    """The key of the Discipline that is its source, or nothing."""
    key = key_of(str(item.get("source", "")))
    return key if key in DISCIPLINE_KEYS else ""


def _dots_for(who: Character, item: Doc) -> int:
    """A path that the sheet rates stands in for its Discipline."""
    source, paths = key_of(str(item.get("source", ""))), who.get("paths", default={})
    path = key_of(str(item.get("path", ""))) or source
    rated = next((key for key in (path, f"the_{path}") if key in paths), "")
    return int(paths[rated] if rated else who.get("disciplines", source, default=0)) if source else 0


def powers_by_dots(who: Character) -> Iterator[Doc]:
    """Each Discipline's powers up to its dots, less those that the sheet lists under any of their names."""
    if not who.has_part(BLOODED) or not (who.get("disciplines") or who.get("paths")):
        return
    table = who.tables[POWERS]
    listed = {row["name"] for item in who.get(POWERS, default=()) if (row := table.find(item["name"]))}
    for row in table.rows:
        if row["name"] not in listed and _dots_for(who, row) >= level_of(row):
            yield row


def home_of(row: Doc) -> str:
    """Nothing for a row that is both a Gift and a Discipline's power, or neither."""
    is_gift, is_of_the_blood = bool(row.get("taught_to")), bool(discipline_of(row))
    if is_gift == is_of_the_blood:
        return ""
    return GIFTS if is_gift else POWERS


def _source_of(gift: Doc) -> str:
    return "" if discipline_of(gift) else str(gift.get("source", ""))


def _teachers(gift: Doc) -> set[str]:
    return set(map(fold, [source] if (source := _source_of(gift)) else texts_in(gift.get("taught_to", ()))))


def teaches(who: Character, origin: str, gift: Doc) -> bool:
    """Whether the werewolf's `breed`, `auspice` or `tribe` has that Gift."""
    row = who.tables[who.field(origin).stock].find(who.text(origin)) or {}
    return not _teachers(gift).isdisjoint(map(fold, (who.text(origin), row.get("name", ""), *row.get("aliases", ()))))


def is_own_gift(who: Character, gift: Doc) -> bool:
    """Whether its source is the werewolf's breed, auspice or tribe. Where nothing says otherwise, it is."""
    origins = list(filter(who.text, _ORIGINS))
    is_taught = any(teaches(who, origin, gift) for origin in origins)
    return is_taught or not _teachers(gift) or not (origins or _source_of(gift))


def why_not_take(who: Character, held_in: str, item: Doc) -> str:
    """A sentence, or nothing. A sheet that gives no Rank is held to Rank 1 only for the table's own levels."""
    name, level = item["name"], level_of(item)
    if held_in == GIFTS:
        rank, row = max(1, who.base("rank")), who.tables[POWERS].find(name)
        is_checked = who.get(*who.field("rank").path) is not None or (row and level == level_of(row))
        return f"{name} needs Rank {level}, and {who} has {rank}." if is_checked and level > rank else ""
    if home_of(item) == GIFTS and not who.has_part(WEREWOLF):
        return f"{name} is a Gift, which only a werewolf can learn."
    if (discipline := discipline_of(item)) and level > (dots := _dots_for(who, item)):
        return f"{name} needs {who.label(discipline)} {level}, and {who} has {dots}."
    return ""
