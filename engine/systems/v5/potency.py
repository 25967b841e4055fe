"""What Blood Potency gives."""

from __future__ import annotations

from gloaming.engine.model.documents import Doc
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.data import Tables

USUAL_POTENCY = 1


def potency_row(tables: Tables, potency: int) -> Doc:
    return tables["blood_potency"].row(str(max(0, min(10, potency))))


def by_potency(who: Character, column: str) -> int:
    return int(potency_row(who.tables, who.rating("blood_potency"))[column])
