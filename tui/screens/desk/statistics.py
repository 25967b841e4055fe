"""Statistics of the rolls, for the table or a character, in a session or the whole chronicle."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from gloaming.engine.table.views.statistics import Statistics
from gloaming.engine.table.views.statistics_words import luck_word, scope_text, summary_lines, surplus_text
from gloaming.tui.widgets.dialog import Page
from gloaming.tui.widgets.gauges import bar
from gloaming.tui.widgets.text import NARROW, Line, Span, columns, fit, gap, paragraph, rule, spread

if TYPE_CHECKING:
    from gloaming.tui.contexts import StatisticsContext

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_GUTTER = 3
_SIDE_BY_SIDE = 68


def _histogram(faces: tuple[int, ...], width: int, height: int) -> list[Line]:
    """A dashed line marks the height that fair dice tend to."""
    step, most, thrown = max(2, width // max(1, len(faces))), max(1, *faces), sum(faces)
    eighths = [max(min(1, times), round(8 * height * times / most)) for times in faces]
    even = min(height - 1, int(height * thrown / len(faces) / most))
    lines = [rule(width, "Faces", [Span(f"{thrown} dice · ╌ {thrown / len(faces):.1f} each", "dim")])]
    for level in reversed(range(height)):
        line, air = [], "╌" if level == even else " "
        for tall in eighths:
            block = _EIGHTHS[max(0, min(8, tall - 8 * level))].strip() * (step - 1)
            line += [Span(air * (step - len(block)), "faint"), Span(block, "accent")]
        lines.append(line)
    lines.append([Span(" " + str(face).center(step - 1), "bold") for face in range(1, len(faces) + 1)])
    counts = [str(times) if times < 1000 else f"{times // 1000}k" for times in faces]
    fits = all(len(count) < step for count in counts)
    return [*lines, [Span(" " + count.center(step - 1), "dim") for count in counts]] if fits else lines


def _outcomes(stats: Statistics, width: int) -> list[Line]:
    label = min(width - 16, max(len(one.name) for one in stats.outcomes) + 1)
    most = max(1, *(one.times for one in stats.outcomes))
    rows = [
        [
            *fit([Span(one.name, one.tone)], label),
            *bar(one.times / most, width - label - 12, one.tone),
            Span(f"{one.times:>5}", "bold"),
            Span(f"{one.expected:>7.1f}", "dim"),
        ]
        for one in stats.outcomes
    ]
    return [rule(width, "Outcomes", [Span("times   odds", "dim")]), *rows]


def _characters(stats: Statistics, width: int) -> list[Line]:
    word_width = 14 if width >= NARROW else 0
    lines = [rule(width, "Characters", [Span("rolls   won    luck" + " " * word_width, "dim")])]
    for luck in stats.characters:
        role = "dim" if abs(luck.deviations) < 1 else "good" if luck.surplus > 0 else "bad"
        figures = [
            Span(f"{luck.rolls:>5} {luck.wins:>5} "),
            Span(f"{surplus_text(luck):>7}" + (f"  {luck_word(luck):<12}" if word_width else ""), role),
        ]
        lines.append(spread([Span(luck.name)], figures, width))
    return lines


def statistics_lines(stats: Statistics, width: int) -> list[Line]:
    lines = [line for text in summary_lines(stats) for line in paragraph(text, width)]
    is_wide = width >= _SIDE_BY_SIDE
    left = (width - _GUTTER) // 2 if is_wide else width
    right = width - _GUTTER - left if is_wide else width
    outcomes = _outcomes(stats, left) if stats.total.rolls else []
    faces = _histogram(stats.faces, right, 8 if width > 90 else 5) if any(stats.faces) else []
    if outcomes or faces:
        lines += [[], *(columns([outcomes, faces], [left, right], gap(_GUTTER)) if is_wide else outcomes + faces)]
    return [*lines, [], *_characters(stats, width)] if stats.characters and not stats.name else lines


class StatisticsPage(Page):
    """Shows the statistics of the rolls. A long log is counted between keys, and the page fills in as it goes."""

    context: StatisticsContext
    title = "Statistics"
    size = (100, 36)
    hints = (("←→", "Session"), ("c", "Whole chronicle"), ("Tab", "Character"), ("↑↓", "Scroll"))
    has_letter_keys = True

    def __init__(self, context: StatisticsContext) -> None:
        super().__init__(context)
        self._session: int | None = context.view.session
        self._who_id = ""
        self._asked: object = None
        self._stats: Statistics | None = None

    def _count(self) -> Statistics:
        view = self.context.view
        self._session = min(self._session, view.session) if self._session else None
        self._who_id = self._who_id if view.row(self._who_id) else ""
        asked = (self._who_id, self._session, self.context.connection.log.last_id)
        if asked != self._asked or self._stats is None:
            counting = view.statistics(self._who_id, self._session)
            self._asked, self._stats = asked, next(counting)
            if not self._stats.complete:
                self.context.work(self._go_on(counting, asked))
        return self._stats

    def _go_on(self, counting: Iterator[Statistics], asked: object) -> Iterator[None]:
        for stats in counting:
            if self._asked is not asked or self not in self.context.dialogs:
                return
            self._stats = stats
            yield

    def lines(self, width: int) -> list[Line]:
        stats = self._count()
        heading = spread(
            [Span(scope_text(stats), "accent bold")],
            [] if stats.complete else [Span(f"counting… {stats.done:.0%}", "dim")],
            width,
        )
        return [heading, *statistics_lines(stats, width)]

    def press(self, key: str) -> bool:
        view = self.context.view
        if key in ("left", "right"):
            sessions = [*range(1, view.session + 1), None]
            place = sessions.index(self._session) if self._session in sessions else 0
            self._session = sessions[(place + (1 if key == "right" else -1)) % len(sessions)]
        elif key == "c":
            self._session = None if self._session else view.session
        elif key in ("tab", "shift+tab"):
            cast = ["", *view.cast]
            place = cast.index(self._who_id) if self._who_id in cast else 0
            self._who_id = cast[(place + (1 if key == "tab" else -1)) % len(cast)]
        else:
            return super().press(key)
        return True
