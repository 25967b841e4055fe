"""The odds chart: how a pool may fall, and what would change it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gloaming.engine.table.views.odds_chart import OddsChart
from gloaming.engine.table.views.offers import Offered
from gloaming.engine.table.views.preview import Preview
from gloaming.engine.table.views.wording import percent
from gloaming.tui.widgets.dialog import Dialog
from gloaming.tui.widgets.editor import Editor
from gloaming.tui.widgets.gauges import bar
from gloaming.tui.widgets.offers import CLICK, OfferTaker
from gloaming.tui.widgets.scrolling import Scroll
from gloaming.tui.widgets.side_log import example_roll
from gloaming.tui.widgets.text import (
    Line,
    Span,
    columns,
    fit,
    flow,
    gap,
    indented,
    paragraph,
    rule,
    spread,
    without_middle,
)

if TYPE_CHECKING:
    from gloaming.engine.model.rolls import Offer
    from gloaming.tui.contexts import LookupContext

_GUTTER = 3
_SIDE_BY_SIDE = 68
_BARS = {True: "good", False: "bad", None: "accent"}


def _exactly(chance: float) -> str:
    """Never rounds a possibility to nothing, or a doubt to a certainty."""
    if 1e-12 < chance < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= chance < 1 - 1e-12 else f"{chance:.1%}"


def _distribution(chart: OddsChart, width: int) -> list[Line]:
    opposed = any(row.rival for row in chart.rows)
    heads = "exactly  or more  rival" if opposed else "exactly  or more"
    label = max(2, *(len(row.label) for row in chart.rows))
    room, tallest = max(2, width - label - len(heads) - 1), max(max(row.chance, row.rival) for row in chart.rows)
    lines = [rule(width, chart.count_word.capitalize(), [Span(heads, "dim")])]
    for row in chart.rows:
        line = [Span(f"{row.label:>{label}} ", "bold"), *bar(row.chance / tallest, room, _BARS[row.wins])]
        line += [Span(f"{_exactly(row.chance):>7}"), Span(f"{_exactly(row.at_least):>9}", "dim")]
        lines.append([*line, Span(f"{_exactly(row.rival):>7}", "bad")] if opposed else line)
    return [*lines, [gap(label + 1), Span(f"{chart.mean:.2f} on average".replace("-", "−"), "dim")]]


def _outcomes(chart: OddsChart, width: int) -> list[Line]:
    label = min(width - 14, max((len(outcome.name) for outcome in chart.outcomes), default=0) + 1)
    return [
        [*fit([Span(name, tone)], label), *bar(chance, width - label - 7, tone), Span(f"{_exactly(chance):>7}")]
        for name, tone, chance in chart.outcomes
    ]


def _what_ifs(chart: OddsChart, width: int) -> list[Line]:
    lines = []
    for one in chart.what_ifs:
        points = round(100 * one.gain)
        gain = Span(f"{points:+}".replace("-", "−").rjust(4), "good" if points > 0 else "bad" if points else "dim")
        lines.append(spread([Span(one.name)], [Span(percent(one.win), "bold"), gain], width))
        details = [[Span(one.gives)] if one.gives else [], [Span(f"{one.mean:.2f} on average", "dim")]]
        details += [[Span(f"{percent(chance)} ", "dim"), Span(name, tone)] for name, tone, chance in one.notable]
        lines += indented(flow(details, width - 2, Span(" · ", "faint")), 2)
    return lines


def chart_lines(chart: OddsChart, width: int) -> list[Line]:
    is_wide = bool(chart.outcomes) and width >= _SIDE_BY_SIDE
    left = (width - _GUTTER) // 2 if is_wide else width
    right = width - _GUTTER - left if is_wide else width
    counts, rest = _distribution(chart, left), list[Line]()
    if chart.contests:
        rivals = [[[Span(pool, "dim")], [Span(percent(chance), "bold")]] for pool, chance in chart.contests.items()]
        each = max(map(len, chart.contests))
        rivals = rivals[: (left + 1) // (each + 1)]
        widths = [(left + 1) // max(1, len(rivals)) - 1] * len(rivals)
        counts += [[], rule(left, "To win a contest against"), *columns(rivals, widths)]
    if chart.outcomes:
        rest += [rule(right, "Outcomes, if unopposed" if chart.opposed else "Outcomes"), *_outcomes(chart, right)]
    if chart.what_ifs:
        blind = chart.opposed and not any(row.rival for row in chart.rows)
        rest += [
            [],
            rule(right, "What if, unopposed" if blind else "What if", [Span("to win    ", "dim")]),
            *_what_ifs(chart, right),
        ]
    return columns([counts, rest], [left, right], gap(_GUTTER)) if is_wide else counts + ([[], *rest] if rest else [])


class Odds(Dialog):
    """Charts the odds of a line.

    It has its own copy of the line, so that trying a pool out leaves the roll line alone.
    """

    context: LookupContext
    title = "Odds"
    size = (104, 32)
    hints = (("Type", "Try another pool"), ("↑↓", "Scroll"), ("Enter", "To the roll line"))

    def __init__(self, context: LookupContext, line: str) -> None:
        super().__init__(context)
        self._editor = Editor(line)
        self._offer_taker = OfferTaker(self._editor, context.keymap, self._with_offer)
        self._scroll = Scroll()
        self._charted: tuple[object, Preview, OddsChart | None] | None = None

    def _with_offer(self, line: str, offer: Offer) -> str:
        return self.context.view.taking(line, offer, self.context.selected)

    @property
    def _line(self) -> str:
        """An empty line stands for an example."""
        return self._editor.text.strip() or example_roll(self.context.view, self.context.selected)

    def _chart(self) -> tuple[Preview, OddsChart | None]:
        view = self.context.view
        if self._charted is None or self._charted[0] != (view, self._line):
            preview = view.preview(self._line, self.context.selected)
            self._charted = (view, self._line), preview, view.odds_chart(preview)
        return self._charted[1:]

    def draw(self, width: int, height: int) -> list[Line]:
        preview, chart = self._chart()
        actor = self.context.view.actor(self.context.selected)
        prompt = Span(f"{actor.handle[:16]} ❯ " if actor else "❯ ", "accent")
        typed = self._editor.draw(width - len(prompt.text), ghost="" if self._editor.text else f" {self._line}")
        text = preview.text if chart or preview.error else "That line rolls nothing whose odds can be known."
        role = "bad" if preview.error in ("wrong", "rule") else "dim"
        lines = [[prompt, *typed], *without_middle(paragraph(text, width, role), 2, width)]
        lines += paragraph(preview.chances, width, "bold") if preview.chances else []
        lines += self._offer_taker.lines(preview.offers, width)
        body = chart_lines(chart, width - 1) if chart else []
        lines += [[]] if len(lines) + len(body) < height else []
        # A steady height keeps the line from jumping about as it is typed.
        return lines + self._scroll.window(
            body, width, max(1, min(height, max(22, len(lines) + len(body))) - len(lines))
        )

    def press(self, key: str) -> bool:
        if key == "enter":
            self.context.offer(self._line)
            return True
        if key.startswith(CLICK) or key == "action:take" or (len(key) > 1 and key in self.context.keymap.keys("take")):
            self._offer_taker.take(Offered(self._line, self._chart()[0].offers), key.removeprefix(CLICK))
            return True
        return self._editor.press(key) or self._scroll.press(key)

    def paste(self, text: str) -> bool:
        self._editor.insert(text)
        return True
