"""The cast at a glance, beside the sheet."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gloaming.tui.widgets.gauges import gauge_line
from gloaming.tui.widgets.text import (
    DOT,
    SPACE,
    Line,
    Span,
    clip,
    filled,
    fit,
    flow,
    joined,
    rule,
    spread,
    styled,
    width_of,
)

if TYPE_CHECKING:
    from gloaming.engine.hosting.snapshot import Snapshot
    from gloaming.engine.table.views.cast import CastRow, Gauge
    from gloaming.engine.table.views.conditions import ConditionView

HIDDEN = Span("◎", "secret")
SWITCHED_ON = Span("◈", "special")
_ROOMY = 24
_MOST_POWERS = 3
_TALLEST_CARD = 5


def _track(gauge: Gauge) -> Line:
    return [Span(gauge.label[:1] + " ", "dim"), *gauge_line(gauge, 12)]


def _meter(gauge: Gauge, width: int) -> Line:
    is_drawn = width >= _ROOMY and gauge.length <= 5
    word = gauge.label.partition(" ")[0]
    longest = 6 if width >= _ROOMY else 5
    label = gauge.short or (word if len(word) <= longest else word[:3])
    value = gauge_line(gauge) if is_drawn else [Span(str(gauge.value), "special bold")]
    return [Span(f"{label} ", "dim"), *value]


def name_line(row: CastRow, role: str, width: int) -> Line:
    """However long the name, the sign of a hidden character stays."""
    name = [Span(row.name, role)]
    return [*clip(name, width - 2), SPACE, HIDDEN] if row.hidden else clip(name, width)


def title_of(held: ConditionView, weight: str = "") -> Line:
    """With the signs of a power that is switched on, and of what players cannot see."""
    title = [Span(held.title, f"{'special' if held.is_power else 'mixed'} {weight}".strip())]
    return [*([SWITCHED_ON, SPACE] if held.is_power else []), *title, *([SPACE, HIDDEN] if held.secret else [])]


def states_of(row: CastRow) -> list[Line]:
    return [[Span(state, "special")] for state in row.states]


def _in_force(conditions: tuple[ConditionView, ...], width: int) -> list[Line]:
    """A line for each power, with what ends it, and one for all the rest."""
    powers = [held for held in conditions if held.is_power][:_MOST_POWERS]
    lines = []
    for held in powers:
        title = title_of(held)
        lasts = clip([Span(held.lasts, "dim")], max(width // 2, width - width_of(title) - 1))
        lines.append(spread(title, lasts, width))
    if rest := [title_of(held) for held in sorted(conditions, key=lambda held: not held.is_power)[len(powers) :]]:
        lines.append(clip(joined(rest, Span(", ", "dim")), width))
    return lines


def _card(row: CastRow, width: int) -> list[Line]:
    if row.retired:
        return [spread([Span(row.name, "dim")], [Span("retired", "dim")], width)]
    tracks = [_track(gauge) for gauge in row.gauges if gauge.style == "track"]
    meters = [_meter(gauge, width) for gauge in row.gauges if gauge.style != "track"]
    head = name_line(row, "bold", width)
    if meters and width_of(head) + width_of(meters[0]) < width:
        head = spread(head, meters.pop(0), width)
    lines = [head, *flow(tracks + meters or [[Span(row.hurt, "dim")]], width)]
    if row.states:
        lines += flow(states_of(row), width, DOT)
    return lines + _in_force(row.conditions, width)


def _group(row: CastRow) -> str:
    return "Retired" if row.retired else "Players" if row.player else "Others"


class CastList:
    """Draws a card for each character, scrolled to the selected one.

    Only the characters in sight are ever looked at.
    """

    def __init__(self) -> None:
        self._top = 0
        self._cards: dict[str, tuple[CastRow, int, list[Line]]] = {}

    def draw(self, view: Snapshot, selected: str, width: int, height: int) -> list[Line]:
        cast = view.cast
        place = cast.index(selected) if selected in cast else 0
        self._top = max(0, min(self._top, place), place - height // 2)
        while True:
            lines, shown = self._from_top(view, selected, width, height)
            if shown > place or self._top >= place:
                break
            self._top += 1
        # The window may have grown, or the cast shrunk.
        while self._top and shown == len(cast) and height - len(lines) > _TALLEST_CARD:
            self._top -= 1
            lines, shown = self._from_top(view, selected, width, height)
            if shown < len(cast):
                self._top += 1
                lines, shown = self._from_top(view, selected, width, height)
                break
        if self._top or shown < len(cast):
            unseen = ("↑", self._top), ("↓", len(cast) - shown)
            more = [f"{arrow} {count}" for arrow, count in unseen if count]
            lines = [*filled(lines, width, height - 1), [Span(f" {'  '.join(more)} more", "dim", "action:find")]]
        return filled(lines, width, height)

    def _from_top(self, view: Snapshot, selected: str, width: int, height: int) -> tuple[list[Line], int]:
        """The lines, and the place of the first character that is not wholly among them."""
        lines: list[Line] = []
        group, cast = "", view.cast
        for place in range(self._top, len(cast)):
            if (row := view.row(cast[place])) is None:
                continue
            card = self._card(row, width)
            if row.id == selected:
                card = [styled([Span("▌", "accent"), *line[1:]], "selection", f"who:{row.id}") for line in card]
            heading = [[SPACE, *rule(width - 2, _group(row))]] if _group(row) != group else []
            if lines and len(lines) + len(heading) + len(card) >= height:
                return lines, place
            lines += heading + card
            if height >= 3.5 * len(cast):
                lines.append([])
            group = _group(row)
        return lines, len(cast)

    def _card(self, row: CastRow, width: int) -> list[Line]:
        kept = self._cards.get(row.id)
        if kept is None or kept[:2] != (row, width):
            lines = [styled(fit([SPACE, *line], width), "", f"who:{row.id}") for line in _card(row, width - 2)]
            kept = self._cards[row.id] = row, width, lines
        return kept[2]
