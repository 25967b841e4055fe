"""What the acting combatant can do, and what their conditions do to them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from gloaming.tui.widgets.text import DOT, Line, Span, fit, flow, gap, joined, wrap

if TYPE_CHECKING:
    from gloaming.engine.table.views.cast import ConditionView
    from gloaming.engine.table.views.fight import ActionView

_APART = Span("  ")


def _move(action: ActionView) -> Line:
    """A blocked one differs by its sign too, for a terminal with no colour."""
    click, name = f"move:{action.name}", action.name.capitalize()
    if action.blocked:
        return [Span(f"{action.key} " if action.key else "", "dim", click), Span(f"×{name}", "dim", click)]
    return [Span(f"{action.key} " if action.key else "", "key bold", click), Span(name, "", click)]


def move_lines(actions: Sequence[ActionView], width: int, *, keyless: bool) -> list[Line]:
    """A row for each kind of action. Those with no key are named only if `keyless`."""
    groups: dict[str, list[ActionView]] = {}
    for action in sorted(actions, key=lambda action: not action.key):
        if action.key or keyless:
            groups.setdefault("" if action.cost == "free" else action.cost, []).append(action)
    kinds = sorted(groups, key=lambda cost: (not cost, not any(action.key == "a" for action in groups[cost])))
    margin = min(10, max([len(cost) for cost in kinds] + [4])) + 2
    lines: list[Line] = []
    for cost in kinds:
        first, *rest = flow(map(_move, groups[cost]), width - margin, _APART)
        lines.append([*fit([Span(cost.capitalize() or "Free", "heading")], margin - 1), gap(1), *first])
        lines += [[gap(margin), *line] for line in rest]
    reasons = dict.fromkeys(action.blocked for group in groups.values() for action in group if action.blocked)
    return lines + flow(([Span("× ", "mixed bold"), Span(reason, "mixed")] for reason in reasons), width, _APART)


def condition_lines(held: ConditionView, width: int, *, whole: bool) -> list[Line]:
    effects = {"prevents": held.prevents, "modifies": held.modifies, "ends": held.ends}
    parts = [[Span(f"{verb}: ", "dim"), Span(text)] for verb, text in effects.items() if text]
    about = [Span(held.about, "dim italic")] if held.about and (whole or not (held.prevents or held.modifies)) else []
    return wrap([Span(held.title, "mixed bold"), _APART, *joined([*parts, about], DOT)], width, 2)
