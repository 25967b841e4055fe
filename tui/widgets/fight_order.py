"""The order of a fight as a table: a row for each combatant."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from gloaming.tui.widgets.cast_list import name_line, states_of, title_of
from gloaming.tui.widgets.gauges import gauge_line
from gloaming.tui.widgets.text import DOT, Line, Span, at_most, fit, flow, gap, joined, styled, width_of

if TYPE_CHECKING:
    from gloaming.engine.table.views.cast import CastRow, Gauge
    from gloaming.engine.table.views.conditions import ConditionView
    from gloaming.engine.table.views.fight import Budget, CombatantRow

_APART = Span("  ")
_MARGIN = 3
# Roomiest first: the most boxes in a gauge, the longest heading, and the cells kept for words beside them.
_LAYOUTS = ((20, 9, 12), (10, 9, 12), (6, 9, 12), (6, 7, 10), (3, 7, 10), (6, 7, 0), (3, 7, 0), (3, 4, 0))
_LONGEST_WORD = 14
_MOST_LINES_OF_WORDS = 3
_ROWS_KEPT = 256

# A number for each column, by its label.
_Sizes = tuple[tuple[str, int], ...]


class _Columns(NamedTuple):
    """The widths of the score, the name and each gauge, of which `used` is the sum, and the most boxes in each.

    The gauges that are `below` have no column. Each comes with its heading, among the words.
    """

    score: int
    name: int
    widths: _Sizes
    limits: _Sizes
    health: str
    used: int
    width: int
    below: tuple[tuple[str, str], ...]


def _pips(budget: Budget) -> Line:
    if budget.total > 5:
        return [Span(f"{budget.left}/{budget.total}", "good")]
    return [Span("●" * budget.left, "good"), Span("○" * (budget.total - budget.left), "faint")]


def _name(row: CombatantRow, width: int) -> Line:
    if row.out:
        role = "dim strike"
    elif row.current:
        role = "accent bold"
    else:
        role = "dim" if row.done else "bold"
    return name_line(row.cast_row, role, width)


def _limits(gauges: Sequence[Gauge], most: int, health: str) -> dict[str, int]:
    """The most boxes in each column. A pool that is in figures for one combatant is so for all."""
    limits = {gauge.label: most + 4 if gauge.label == health else most for gauge in gauges}
    return limits | {gauge.label: 0 for gauge in gauges if gauge.style != "track" and gauge.length > most}


@lru_cache(maxsize=_ROWS_KEPT)
def _cells(row: CombatantRow, limits: _Sizes, health: str) -> dict[str, Line]:
    most = dict(limits)
    cells = {gauge.label: gauge_line(gauge, most[gauge.label]) for gauge in row.cast_row.gauges}
    return (cells or {health: [Span(row.cast_row.hurt, "dim italic")]}) | {
        one.action.capitalize(): _pips(one) for one in row.budget
    }


def _is_told(cast_row: CastRow, held: ConditionView) -> bool:
    """Whether the condition is the state of a track, which stands in the row already."""
    said = [gauge.note for gauge in cast_row.gauges] or [cast_row.hurt]
    return any(f"{words} ".casefold().startswith(f"{held.title} ".casefold()) for words in said)


def _words(row: CombatantRow) -> list[Line]:
    standing = [word for word, applies in (("down", row.out), ("holding", row.holding)) if applies]
    return [
        *([Span(word, "bad")] for word in standing if word != row.cast_row.hurt or row.cast_row.gauges),
        *([Span(gauge.note, "bad")] for gauge in row.cast_row.gauges if gauge.note),
        *states_of(row.cast_row),
        *([*title_of(held), Span(f" ({held.lasts})", "dim")] for held in row.cast_row.conditions if held.is_power),
        *(title_of(held) for held in row.cast_row.conditions if not (held.is_power or _is_told(row.cast_row, held))),
        *([Span(label, "dim")] for label in row.labels),
    ]


@lru_cache(maxsize=_ROWS_KEPT)
def _longest_word(row: CombatantRow) -> int:
    return max(map(width_of, _words(row)), default=0)


def _heading(label: str, short: str, width: int) -> str:
    return next((one for one in (label, label.partition(" ")[0], short) if 0 < len(one) <= width), label[:4])


@lru_cache(maxsize=_ROWS_KEPT)
def _lines(row: CombatantRow, columns: _Columns) -> list[Line]:
    """An action leaves most combatants as they were."""
    score, name, widths, limits, health, used, width, below = columns
    cells = _cells(row, limits, health)
    lead = [gap(_MARGIN), Span(f"{row.score if row.is_scored else '':>{score}} ", "dim"), *fit(_name(row, name), name)]
    first = joined([lead, *(fit(cells.get(label, ()), size) for label, size in widths)], _APART)
    words = [[Span(f"{heading} ", "dim"), *cells[label]] for label, heading in below if label in cells] + _words(row)
    indent = _MARGIN + score + (1 if below else 3)
    beside = flow(words, width - used, DOT) if not below and _longest_word(row) <= width - used else None
    if beside is not None and len(beside) <= 2:
        lines = [
            [*first, _APART, *(beside[0] if beside else ())],
            *([gap(_MARGIN), gap(used - _MARGIN), *line] for line in beside[1:]),
        ]
    else:
        under = at_most(flow(words, width - indent, _APART if below else DOT), _MOST_LINES_OF_WORDS, width - indent)
        lines = [first, *([gap(_MARGIN), gap(indent - _MARGIN), *line] for line in under)]
    return [styled(fit(line, width), "", f"who:{row.cast_row.id}") for line in lines]


def order_table(rows: Sequence[CombatantRow], width: int) -> tuple[Line, list[list[Line]]]:
    """The headings, and each combatant's lines. The first three cells of each are left for a mark."""
    health = next((row.cast_row.gauges[0].label for row in rows if row.cast_row.gauges), "Health")
    score = max([len(str(row.score)) for row in rows if row.is_scored], default=1)
    name = min(max([width_of(_name(row, width)) for row in rows], default=0), max(14, width // 5 + 2))
    actions = dict.fromkeys(one.action.capitalize() for row in rows for one in row.budget)
    gauges = [gauge for row in rows for gauge in row.cast_row.gauges]
    shorts = {gauge.label: gauge.short for gauge in gauges}
    longest_word = min(_LONGEST_WORD, max(map(_longest_word, rows), default=0))
    below: tuple[tuple[str, str], ...] = ()
    for most, least, spare in _LAYOUTS:
        limits = tuple(_limits(gauges, most, health).items())
        table = [_cells(row, limits, health) for row in rows]
        labels = sorted({label: None for cells in table for label in cells}, key=lambda label: label in actions)
        widths = {
            label: max(
                len(_heading(label, shorts.get(label, ""), least)), *(width_of(cells.get(label, ())) for cells in table)
            )
            for label in labels
        }
        used = _MARGIN + score + 1 + name + sum(widths.values()) + 2 * len(widths) + 2
        if used + (max(spare, longest_word) if spare else -2) <= width:
            break
    else:
        # Too narrow for a table, so only Health keeps its column.
        briefly = {
            label: label[0] if label in actions else _heading(label, shorts.get(label, ""), 5) for label in labels
        }
        below = tuple(pair for pair in briefly.items() if pair[0] != health)
        widths = {label: size for label, size in widths.items() if label == health}
        used = _MARGIN + score + 1 + name + sum(widths.values()) + 4
    columns = _Columns(score, name, tuple(widths.items()), limits, health, used, width, below)
    drawn = [_lines(row, columns) for row in rows]
    headings = (
        fit([Span(_heading(label, shorts.get(label, ""), size), "dim")], size) for label, size in widths.items()
    )
    return joined([[gap(_MARGIN + score + 1 + name)], *headings], _APART), drawn
