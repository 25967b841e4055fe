"""What the acting combatant can do, and what their conditions do to them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from gloaming.tui.widgets.cast_list import title_of
from gloaming.tui.widgets.text import DOT, Line, Span, at_most, cells, fit, flow, gap, indented, joined, width_of, wrap

if TYPE_CHECKING:
    from gloaming.engine.table.views.conditions import ConditionView
    from gloaming.engine.table.views.sheet import SheetRow, SheetView

_APART = Span("  ")
_FREE = "Also"
_WIDEST_MOVE = 14
_SHORT_DETAIL = 32


class Move(NamedTuple):
    """What is drawn of an action. It is the same for most combatants, so its layout is kept."""

    key: str
    name: str
    cost: str
    blocked: str


def _move(action: Move) -> Line:
    """A blocked one has a sign in place of its key, for a terminal with no colour."""
    click, name = f"move:{action.name}", action.name.capitalize()
    if action.blocked:
        return [Span(f"✗ {name}", "dim", click)]
    return [Span(f"{action.key or '·'} ", "key bold" if action.key else "dim", click), Span(name, "", click)]


def _by_cost(actions: Sequence[Move]) -> dict[str, list[Line]]:
    """The kind with the most actions comes first, and those that cost nothing last."""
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
    """Roomiest first. The last leaves out what is blocked: the reason stays, and Enter still lists it all."""
    yield _in_rows(_by_cost(actions), width, aligned=True)
    if keyed := _by_cost([action for action in actions if action.key]):
        yield _in_rows(keyed, width, aligned=True)
        yield _in_rows(keyed, width, aligned=False)
    if usable := _usable(actions):
        yield _in_rows(usable, width, aligned=False)


def _usable(actions: Sequence[Move]) -> dict[str, list[Line]]:
    return _by_cost([action for action in actions if action.key and not action.blocked])


def _run_on(groups: dict[str, list[Line]], width: int) -> list[Line]:
    parts = (
        move if place else [Span(f"{cost}: ", "heading"), *move]
        for cost, moves in groups.items()
        for place, move in enumerate(moves)
    )
    return flow(parts, width, _APART)


@lru_cache(maxsize=64)
def move_lines(actions: tuple[Move, ...], width: int, height: int, spare: int) -> list[Line]:
    """The actions, and then why any are blocked. Lines beyond `spare` push combatants out of sight."""
    reasons = dict.fromkeys(action.blocked for action in actions if action.blocked)
    why = flow(([Span("✗ ", "mixed bold"), Span(reason, "mixed")] for reason in reasons), width, _APART)
    why = at_most(why, max(1, height // 4), width)
    lines = min(_layouts(actions, width), key=lambda lines: max(len(lines) + len(why), min(height, spare)))
    if len(lines) + len(why) > height:
        lines = _run_on(_usable(actions), width)
    return at_most(lines, height - len(why), width) + why


@lru_cache(maxsize=512)
def condition_lines(held: ConditionView, width: int, *, whole: bool) -> list[Line]:
    effects = {"prevents": held.prevents, "modifies": held.modifies, "ends": held.ends}
    parts = [[Span(f"{verb}: ", "dim"), Span(text)] for verb, text in effects.items() if text]
    about = [Span(held.about, "dim italic")] if held.about and (whole or not (held.prevents or held.modifies)) else []
    return wrap([*title_of(held, "bold"), _APART, *joined([*parts, about], DOT)], width, 2)


def _item(row: SheetRow) -> Line:
    short = next((text for text in (row.text, row.details) if 0 < len(text) <= _SHORT_DETAIL), "")
    return [Span(row.label), Span(f" {short}".rstrip(), "dim")]


def kit_lines(sheet: SheetView, width: int) -> list[Line]:
    """The sheet's lists, such as weapons and powers, a block to a paragraph."""
    lists = {
        block.title: items
        for band in sheet.bands
        for block in band
        if (items := [row for row in block.rows if row.is_item and (row.edit or row.use)])
    }
    margin = min(width // 3, max(map(cells, lists), default=0) + 2)
    lines: list[Line] = []
    for title, items in lists.items():
        first, *rest = at_most(flow(map(_item, items), width - margin, DOT), 2, width - margin)
        lines += [[*fit([Span(title, "heading")], margin - 1), gap(1), *first], *indented(rest, margin)]
    return lines
