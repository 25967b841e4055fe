"""A step's rows with a cursor. A long run of ratings is set in columns."""

from __future__ import annotations

from itertools import groupby

from gloaming.engine.table.views.creation_rows import StepRow
from gloaming.tui.widgets.gauges import ADDED, gauge_line
from gloaming.tui.widgets.scrolling import Scroll, step_of
from gloaming.tui.widgets.text import Line, Span, cells, columns, fit, gap, spread, styled

_ACROSS = {"h": -1, "l": 1}
_MOST_COLUMNS = 3
_NARROWEST_COLUMN = 16
_WIDEST_RATING = 36
_LONGEST_COLUMN = 8

# The places of the rows, column by column.
Band = list[list[int]]


def _band(rows: list[StepRow], places: list[int], width: int) -> Band:
    """By the traits' own groups where there are a few, and otherwise evenly."""
    most = min(_MOST_COLUMNS, max(1, width // _NARROWEST_COLUMN))
    groups = [list(group) for _, group in groupby(places, key=lambda place: rows[place].group)]
    if 1 < len(groups) <= most and all(rows[place].group for place in places):
        return groups
    most = min(most, max(1, width // (max(cells(rows[place].label) for place in places) + 4)))
    tall = -(-len(places) // min(most, -(-len(places) // _LONGEST_COLUMN)))
    return [places[first : first + tall] for first in range(0, len(places), tall)]


def _bands(rows: list[StepRow], width: int) -> list[Band]:
    runs = groupby(range(len(rows)), key=lambda place: rows[place].gauge is not None)
    return [_band(rows, list(places), width) if is_rated else [list(places)] for is_rated, places in runs]


def _rating_line(row: StepRow, width: int, *, in_figures: bool) -> Line:
    assert row.gauge is not None
    value, label = row.gauge.value, Span(row.label)
    if in_figures:
        # After the name, a figure would seem to belong to the next column.
        figure = Span(str(value), "accent bold") if value else Span("·", "dim")
        return [figure, Span(ADDED, "good") if row.gauge.change else gap(1), label]
    return spread([label], gauge_line(row.gauge, 10), width)


def _is_a_number(row: StepRow) -> bool:
    return bool(row.gauge and row.gauge.style == "number")


def _text_line(row: StepRow, label_width: int) -> Line:
    if row.adds:
        return [Span(row.label, "key")]
    if not (row.text or row.offers or row.ask):
        return [Span(row.label, "bold")]
    is_changeable = row.offers or row.ask
    text = Span(row.text, "" if is_changeable else "dim") if row.text else Span("…", "mixed" if row.is_due else "dim")
    return [*fit([Span(row.label, "bold")], label_width), gap(2), text]


class Grid:
    """Lays out the rows of a step of the guide, and moves a cursor over them."""

    def __init__(self) -> None:
        self.index = 0
        self._bands: list[Band] = []
        self._scroll = Scroll()

    @property
    def has_columns(self) -> bool:
        return any(len(band) > 1 for band in self._bands)

    def press(self, key: str) -> bool:
        if key in _ACROSS:
            for band in self._bands:
                for column, places in enumerate(band):
                    if self.index in places:
                        beside = band[(column + _ACROSS[key]) % len(band)]
                        self.index = beside[min(places.index(self.index), len(beside) - 1)]
                        return True
        step = step_of(key, self._scroll.height)
        self.index += step
        return bool(step)

    @staticmethod
    def height(rows: list[StepRow], width: int) -> int:
        return sum(max(map(len, band)) for band in _bands(rows, width - 1))

    def draw(self, rows: list[StepRow], width: int, height: int) -> list[Line]:
        self._bands, lines = _bands(rows, width - 1), list[Line]()
        labels = (
            cells(row.label) for row in rows if not (row.gauge or row.adds) and (row.text or row.offers or row.ask)
        )
        label_width = min(width * 3 // 5, max(labels, default=0))
        for band in self._bands:
            each, blocks = (width - 1) // len(band), []
            rated = [rows[place] for places in band for place in places if rows[place].gauge]
            needed = max((cells(row.label) + 1 + row.gauge.length for row in rated if row.gauge), default=0)
            in_figures = len(band) > 1 and (needed + 2 > each or all(_is_a_number(row) for row in rated))
            inner = each - 1 if in_figures else min(each - 2, max(needed + 1, min(_WIDEST_RATING, each - 3)))
            for places in band:
                block = []
                for line, place in enumerate(places, len(lines)):
                    row, is_chosen = rows[place], place == self.index
                    if is_chosen:
                        self._scroll.reveal(line, line, height)
                    drawn = (
                        _rating_line(row, inner, in_figures=in_figures) if row.gauge else _text_line(row, label_width)
                    )
                    drawn = fit([Span("▶" if is_chosen else " ", "accent"), *drawn], each)
                    block.append(styled(drawn, "selection" if is_chosen else "", f"row:{place}"))
                blocks.append(block)
            lines += columns(blocks, [each] * len(blocks), gap(0))
        return self._scroll.window(lines, width, height)
