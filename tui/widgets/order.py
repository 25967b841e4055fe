"""The order of a fight as a table: a row for each combatant."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from gloaming.tui.widgets.cast_list import name_line
from gloaming.tui.widgets.gauges import gauge_line
from gloaming.tui.widgets.text import DOT, Line, Span, fit, flow, gap, joined, width_of

if TYPE_CHECKING:
    from gloaming.engine.table.views.fight import Budget, CombatantRow

_APART = Span("  ")
_MARGIN = 3
_ROOM_FOR_WORDS = 12


def _pips(budget: Budget) -> Line:
    if budget.total > 5:
        return [Span(f"{budget.left}/{budget.total}", "good")]
    return [Span("●" * budget.left, "good"), Span("○" * (budget.total - budget.left), "faint")]


def _name(row: CombatantRow, width: int) -> Line:
    role = "dim strike" if row.out else "accent bold" if row.current else "dim" if row.done else "bold"
    return name_line(row.who, role, width)


def _cells(row: CombatantRow, most: int, health: str) -> dict[str, Line]:
    cells = {gauge.label: gauge_line(gauge, most + 4 * (gauge.label == health)) for gauge in row.who.gauges}
    return (cells or {health: [Span(row.who.hurt, "dim italic")]}) | {
        one.action.capitalize(): _pips(one) for one in row.budget
    }


def _words(row: CombatantRow) -> list[Line]:
    standing = ["down"] * row.out + ["holding"] * row.holding
    return [
        *([Span(word, "bad")] for word in standing),
        *([Span(gauge.note, "bad")] for gauge in row.who.gauges if gauge.note),
        *([Span(held.title, "mixed")] for held in row.who.conditions),
        *([Span(label, "dim")] for label in row.labels),
    ]


def _heading(label: str, width: int) -> Span:
    return Span(
        next(short for short in (label, label.partition(" ")[0], label[:4]) if len(short) <= max(4, width)), "dim"
    )


def order_table(rows: Sequence[CombatantRow], width: int) -> tuple[Line, list[list[Line]]]:
    """The headings, and each combatant's lines. The first three cells of each are left for a mark."""
    health = next((row.who.gauges[0].label for row in rows if row.who.gauges), "Health")
    score = max([len(str(row.score)) for row in rows], default=1)
    name = min(max([width_of(_name(row, width)) for row in rows], default=0), max(14, width // 5 + 2))
    actions = dict.fromkeys(one.action.capitalize() for row in rows for one in row.budget)
    for most, least in ((20, 9), (10, 9), (10, 6), (6, 9), (6, 6), (3, 4)):
        table = [_cells(row, most, health) for row in rows]
        labels = sorted({label: None for cells in table for label in cells}, key=lambda label: label in actions)
        widths = {
            label: max(min(len(label.partition(" ")[0]), least), *(width_of(cells.get(label, ())) for cells in table))
            for label in labels
        }
        used = _MARGIN + score + 1 + name + sum(widths.values()) + 2 * len(widths) + 2
        if used + _ROOM_FOR_WORDS <= width:
            break
    drawn = []
    for row, cells in zip(rows, table, strict=True):
        lead = [gap(_MARGIN), Span(f"{row.score:>{score}} ", "dim"), *fit(_name(row, name), name)]
        first = joined([lead, *(fit(cells.get(label, ()), size) for label, size in widths.items())], _APART)
        words, indent = _words(row), _MARGIN + score + 3
        beside = flow(words, width - used, DOT) if max(map(width_of, words), default=0) <= width - used else None
        if beside is not None and len(beside) <= 2:
            lines = [
                [*first, _APART, *(beside[0] if beside else ())],
                *([gap(_MARGIN), gap(used - _MARGIN), *line] for line in beside[1:]),
            ]
        else:
            lines = [
                first,
                *([gap(_MARGIN), gap(indent - _MARGIN), *line] for line in flow(words, width - indent, DOT)),
            ]
        drawn.append([fit(line, width) for line in lines])
    headings = (fit([_heading(label, size)], size) for label, size in widths.items())
    return joined([[gap(_MARGIN + score + 1 + name)], *headings], _APART), drawn
