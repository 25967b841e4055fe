"""A character's experience: its two totals, and a line for each change to them."""

from __future__ import annotations

from collections import Counter

from gloaming.engine.model.documents import Doc
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.play import Play


def earned(who: Character) -> int:
    return int(who.get("experience", "earned", default=0))


def unspent(who: Character) -> int:
    return earned(who) - int(who.get("experience", "spent", default=0))


def enter(play: Play, who: Character, total: str, amount: int, reason: str, **bought: str | int) -> None:
    """Add to the `earned` or the `spent` total. The ledger has what is spent as a negative amount.

    What is `bought` is `dots` of a `trait`, an `item` of a `list`, or an `item` that is a specialty of a `trait`.
    """
    who.put(("experience", total), who.get("experience", total, default=0) + amount)
    line_id = max((line["id"] for line in who.get("ledger", default=())), default=0) + 1
    amount = -amount if total == "spent" else amount
    line = {"id": line_id, "amount": amount, "reason": reason or None, "session": play.session, **bought}
    who.put(("ledger", f"#{line_id}"), line)


def purchases(who: Character) -> list[Doc]:
    """The lines that say what they bought."""
    return [line for line in who.get("ledger", default=()) if "trait" in line or "list" in line]


def dots_bought(who: Character) -> Counter[str]:
    bought = Counter[str]()
    for line in purchases(who):
        field = who.field(line.get("trait", ""))
        bought[field.key] += line.get("dots", 0) if field.style != "text" else 0
    return +bought


def items_bought(who: Character, key: str) -> list[str]:
    """The names, of the list `key` or of `specialties`."""
    return [line["item"] for line in purchases(who) if "item" in line and line.get("list", "specialties") == key]
