"""What the acting combatant can do, and what their conditions do to them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from gloaming.tui.widgets.text import DOT, Line, Span, at_most, fit, flow, gap, indented, joined, width_of, wrap

if TYPE_CHECKING:
    from gloaming.engine.table.views.cast import ConditionView
    from gloaming.engine.table.views.sheet import SheetView

_APART = Span("  ")
_FREE = "Free"
_WIDEST_MOVE = 14
_KIT_MARGIN = 14
_SHORT_DETAIL = 32


class Move(NamedTuple):
    """What is drawn of an action. It is the same for most combatants, so its layout is kept."""

    key: str
    name: str
    cost: str
    blocked: str


def _move(action: Move) -> Line:
    """A blocked one differs by its sign too, for a terminal with no colour."""
    click, name = f"move:{action.name}", action.name.capitalize()
    if action.blocked:
        return [Span(f"{action.key or ' '}×{name}", "dim", click)]
    return [Span(f"{action.key or ' '} ", "key bold", click), Span(name, "", click)]


def _by_cost(actions: Sequence[Move]) -> dict[str, list[Line]]:
    """The kind with the most actions comes first, and the free ones last."""
    groups: dict[str, list[Line]] = {}
    for action in sorted(actions, key=lambda action: not action.key):
        groups.setdefault(action.cost.capitalize() or _FREE, []).append(_move(action))
    return dict(sorted(groups.items(), key=lambda group: (group[0] == _FREE, -len(group[1]))))


def _in_rows(groups: dict[str, list[Line]], width: int, *, aligned: bool) -> list[Line]:
    margin = min(12, max(map(len, groups))) + 2
    step = min(_WIDEST_MOVE, 1 + max(width_of(move) for moves in groups.values() for move in moves)) + 1
    lines: list[Line] = []
    for cost, moves in groups.items():
        padded = [fit(move, -(-(width_of(move) + 1) // step) * step - 1) for move in moves]
        first, *rest = flow(padded, width - margin) if aligned else flow(moves, width - margin, _APART)
        lines += [[*fit([Span(cost, "heading")], margin - 1), gap(1), *first], *indented(rest, margin)]
    return lines


def _layouts(actions: Sequence[Move], width: int) -> Iterator[list[Line]]:
    yield _in_rows(_by_cost(actions), width, aligned=True)
    if keyed := _by_cost([action for action in actions if action.key]):
        yield _in_rows(keyed, width, aligned=True)
        yield _in_rows(keyed, width, aligned=False)
        run_on = (
            [Span(f"{cost} ", "heading"), *move] if not place else move
            for cost, moves in keyed.items()
            for place, move in enumerate(moves)
        )
        yield flow(run_on, width, _APART)


@lru_cache(maxsize=64)
def move_lines(actions: tuple[Move, ...], width: int, height: int) -> list[Line]:
    """In the roomiest layout that fits, and then why any are blocked."""
    reasons = dict.fromkeys(action.blocked for action in actions if action.blocked)
    why = flow(([Span("× ", "mixed bold"), Span(reason, "mixed")] for reason in reasons), width, _APART)
    why = at_most(why, max(1, height // 4), width)
    for lines in _layouts(actions, width):
        if len(lines) + len(why) <= height:
            break
    return at_most(lines, height - len(why), width) + why


def condition_lines(held: ConditionView, width: int, *, whole: bool) -> list[Line]:
    effects = {"prevents": held.prevents, "modifies": held.modifies, "ends": held.ends}
    parts = [[Span(f"{verb}: ", "dim"), Span(text)] for verb, text in effects.items() if text]
    about = [Span(held.about, "dim italic")] if held.about and (whole or not (held.prevents or held.modifies)) else []
    return wrap([Span(held.title, "mixed bold"), _APART, *joined([*parts, about], DOT)], width, 2)


def kit_lines(sheet: SheetView, width: int) -> list[Line]:
    """The sheet's lists, such as weapons and powers, a block to a paragraph."""
    lines: list[Line] = []
    for block in (block for band in sheet.bands for block in band):
        items = [row for row in block.rows if row.edit.startswith("add ")]
        words = ([Span(row.label), Span(f" {row.text}" * (0 < len(row.text) <= _SHORT_DETAIL), "dim")] for row in items)
        if items:
            first, *rest = at_most(flow(words, width - _KIT_MARGIN, DOT), 2, width - _KIT_MARGIN)
            lines += [
                [*fit([Span(block.title, "heading")], _KIT_MARGIN - 1), gap(1), *first],
                *indented(rest, _KIT_MARGIN),
            ]
    return lines
