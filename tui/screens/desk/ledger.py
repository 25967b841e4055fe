"""The experience ledger, with awarding and spending."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import signed
from gloaming.engine.table.views.cast import CastRow
from gloaming.engine.table.views.ledger import Ledger
from gloaming.tui.widgets.dialog import Choice, Page, Picker, Question
from gloaming.tui.widgets.text import NARROW, Line, Span, columns, paragraph, rule, spread, wrap

if TYPE_CHECKING:
    from gloaming.tui.contexts import PanelContext


def ledger_lines(ledger: Ledger, width: int) -> list[Line]:
    """Newest first."""
    lines = [rule(width, "Ledger", [Span("session  amount  unspent", "dim")])]
    for line in reversed(ledger.lines):
        figures = [
            Span(f"{line.session or '':>7}", "dim"),
            Span(f"{signed(line.amount):>8}", "good bold" if line.amount > 0 else "bad bold"),
            Span(f"{line.balance:>9}"),
        ]
        lines += columns([paragraph(line.reason or "Award", width - 25), [figures]], [width - 25, 24])
    return lines if ledger.lines else [*lines, [Span("Nothing is earned or spent yet.", "dim")]]


class LedgerPage(Page):
    """Shows a character's experience, with keys to award and spend it."""

    context: PanelContext
    title = "Experience"
    size = (76, 30)
    has_letter_keys = True

    def __init__(self, context: PanelContext) -> None:
        super().__init__(context)
        actor = context.view.actor(context.selected)
        self._who_id = actor.id if actor else ""
        awarding = (("a", "Award"), ("p", "Award the party")) if context.seat.is_storyteller else ()
        self.hints = (("Tab", "Next"), ("r", "Raise"), ("l", "Learn"), *awarding)

    def _own(self) -> list[str]:
        return [member.id for member in self.context.view.members() if member.mine]

    def _chosen(self) -> tuple[CastRow, Ledger] | None:
        view = self.context.view
        row = view.row(self._who_id)
        row = row if row and row.mine else view.row(next(iter(self._own()), ""))
        ledger = view.ledger(row.id) if row else None
        return (row, ledger) if row and ledger else None

    def lines(self, width: int) -> list[Line]:
        if (chosen := self._chosen()) is None:
            return paragraph("You have no character yet.", width, "dim")
        ledger = chosen[1]
        name, summary = [Span(ledger.name, "accent bold")], [Span(ledger.summary)]
        heading = [name, *wrap(summary, width)] if width < NARROW else [spread(name, summary, width)]
        return [*heading, [], *ledger_lines(ledger, width)]

    def press(self, key: str) -> bool:
        if (chosen := self._chosen()) is None:
            return False
        row, ledger = chosen
        if key in ("tab", "right", "shift+tab", "left"):
            own = self._own()
            self._who_id = own[(own.index(row.id) + (1 if key in ("tab", "right") else -1)) % len(own)]
        elif key == "r":
            self._choose_rating(row, ledger.earned - ledger.spent)
        elif key == "l":
            self.context.offer(f"learn {row.handle} ")
        elif key in ("a", "p") and self.context.seat.is_storyteller:
            name, handle = (row.name, row.handle) if key == "a" else ("the party", "party")
            about = "How much, and what for, such as: 3 for the night at the docks"
            award = partial(self._award, handle)
            self.context.open(Question(self.context, f"Award experience to {name}", about, award))
        else:
            return super().press(key)
        return True

    def _award(self, handle: str, words: str) -> None:
        if words:
            self.context.run_or_refuse(f"award {handle} {words}")

    def _choose_rating(self, row: CastRow, unspent: int) -> None:
        choices = [
            Choice(label, partial(self.context.run, line), f"{rating - 1} → {rating}", f"{cost} xp", dim=cost > unspent)
            for label, rating, cost, line in self.context.view.prices(row.id)
        ]
        if not choices:
            raise Refusal(f"This system prices no rating. Name a cost: raise {row.handle} TRAIT cost N")
        self.context.open(Picker(self.context, f"Raise · {row.name} has {unspent} unspent", choices))
