"""Reading a chronicle's rows that have the shorter keys of format 1."""

from gloaming.engine.model.documents import Doc
from gloaming.engine.model.text import fold

_HAZARDS = ("burning", "weaksun", "sunlight", "fullsun")


def _condition(row: Doc) -> Doc:
    """A hazard's `damage` takes the place of the stock row's harm, and does not add to it."""
    is_hazard = "damage" in row and fold(row["name"]) in _HAZARDS
    return {"effects": [], "damage_type": "aggravated", **row} if is_hazard else row


def _price(row: Doc) -> Doc:
    return {"price": str(row["cost"]).replace("its level", "level"), **row} if row.get("cost") else row


def up_to_date(layer: Doc) -> Doc:
    """A chronicle's or a pack's tables, with those rows in today's keys."""
    readers = {"conditions": _condition, "experience": _price}
    return layer | {table: list(map(read, layer[table])) for table, read in readers.items() if table in layer}
