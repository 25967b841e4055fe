"""A character's experience, line by line."""

from __future__ import annotations

from contextlib import suppress
from typing import NamedTuple

from gloaming.engine.model.documents import Doc
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import signed
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.schema import ListSpec, Section
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.table.commands import items
from gloaming.engine.table.views.cast import KnownCast
from gloaming.engine.table.views.sheet import quoted


class LedgerLine(NamedTuple):
    """One award or purchase.

    `session` is 0 if it is not known. `balance` is what was unspent after this line.
    """

    session: int
    amount: int
    reason: str
    balance: int


class Ledger(NamedTuple):
    """A character's experience, earned and spent, line by line."""

    name: str
    earned: int
    spent: int
    lines: tuple[LedgerLine, ...]

    @property
    def summary(self) -> str:
        return f"{self.earned - self.spent} unspent · {self.earned} earned · {self.spent} spent"

    @property
    def text(self) -> str:
        rows = (
            f"{f'Session {line.session}' if line.session else '':<11} {signed(line.amount):>4}  {line.reason}".rstrip()
            for line in self.lines
        )
        return "\n".join([f"{self.name}: {self.summary}", *rows])


class Price(NamedTuple):
    """What the next dot of a rating costs, and the line that buys it."""

    label: str
    rating: int
    cost: int
    line: str


class Purchase(NamedTuple):
    """Something new that experience buys. The `line` of one that `needs_name`, a specialty, is finished with that."""

    kind: str
    label: str
    about: str
    cost: int
    line: str
    needs_name: bool = False


def ledger_of(who: Character) -> Ledger:
    """The totals are the truth. What the lines do not account for, as after an import, opens the ledger."""
    earned, spent = (who.get("experience", key, default=0) for key in ("earned", "spent"))
    held = who.get("ledger", default=())
    balance = earned - spent - sum(line["amount"] for line in held)
    lines = [LedgerLine(0, balance, "Not itemised", balance)] if balance else []
    for line in held:
        balance += line["amount"]
        lines.append(LedgerLine(line.get("session", 0), line["amount"], line.get("reason", ""), balance))
    return Ledger(who.name, earned, spent, tuple(lines))


def ledger_view(view: KnownCast, character_id: str) -> Ledger | None:
    """Only those who control a character read its ledger."""
    who = view.character(character_id)
    return ledger_of(who) if who and view.play.controls(who) else None


def price_list(view: KnownCast, character_id: str) -> list[Price]:
    """Every rating of the seat's character that has a price and room to grow."""
    who, row, prices = view.character(character_id), view.row(character_id), []
    if not (who and row and row.mine):
        return []
    for field in who.fields:
        if field.style != "text" and who.base(field.key) < who.ceiling(field.key):
            rating = who.base(field.key) + 1
            with suppress(Refusal):
                if (cost := view.play.system.xp_cost(who.unaffected(), field, rating)) is not None:
                    prices.append(Price(field.label, rating, cost, f"raise {row.handle} {quoted(field.label)}"))
    return prices


def _cost_of_new(play: Play, who: Character, part: ListSpec | Section, row: Doc) -> int | None:
    """None for what the character has, and for a rating that is on the price list already."""
    if isinstance(part, ListSpec):
        return (
            None if who.item(part.key, row["name"]) else play.system.xp_item_cost(who, part.key, {**part.fields, **row})
        )
    field, _ = items.read_rating(who, part, quoted(row["name"]))
    return None if field in who.fields else play.system.xp_cost(who.unaffected(), field, 1)


def purchases(view: KnownCast, character_id: str) -> list[Purchase]:
    """Every power, merit and specialty that the seat's character lacks, and that the rules put a price on."""
    play, who, own, found = view.play, view.character(character_id), view.row(character_id), []
    if not (who and own and own.mine):
        return []
    for kind, part in items.holders(who).items():
        for row in play.tables[part.stock].rows if part.stock else ():
            with suppress(Refusal):
                if (cost := _cost_of_new(play, who, part, row)) is not None:
                    line = f"learn {own.handle} {kind} {quoted(row['name'])}"
                    found.append(Purchase(kind, row["name"], str(row.get("about", "")), cost, line))
    for field in who.fields:
        if field.rolls and field.section == "skills" and who.base(field.key):
            with suppress(Refusal):
                cost = play.system.xp_item_cost(who, "specialties", {"name": field.label, "trait": field.key})
                line = f"learn {own.handle} {items.SPECIALTY} {quoted(field.label)} "
                if cost is not None:
                    found.append(Purchase(items.SPECIALTY, field.label, "", cost, line, needs_name=True))
    return found
