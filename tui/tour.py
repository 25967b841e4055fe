"""A sample's tour: a strip above the roll line that gives one step at a time, and notices when it is done."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gloaming.sample_chronicles import samples
from gloaming.sample_chronicles.tours import Step, tour_of
from gloaming.tui.widgets.text import NARROW, Line, Span, at_most, fit, flow, key_hint, paragraph, styled

if TYPE_CHECKING:
    from gloaming.engine.hosting.snapshot import Snapshot
    from gloaming.engine.model.seat import Seat
    from gloaming.engine.table.table import Result
    from gloaming.tui.contexts import TourContext

_APART = Span("  ")


def steps_here(view: Snapshot, seat: Seat) -> tuple[Step, ...]:
    """Only a sample has the tour's characters, and only its Storyteller may play them all."""
    is_sample = any((one.system, one.title) == (view.rules.system, view.title) for one in samples())
    return tour_of(view.rules.system) if is_sample and seat.is_storyteller else ()


class Tour:
    """Leads through a sample's steps.

    It takes only keys that would do nothing in an empty line, and plays nothing itself.
    """

    def __init__(self, context: TourContext, steps: tuple[Step, ...]) -> None:
        self._context = context
        self._steps = steps
        self._place = 0
        self._go(0)

    @property
    def step(self) -> Step:
        return self._steps[self._place]

    def notice(self, result: Result) -> None:
        """However the line was worded, and whichever key issued it."""
        if result.entry and result.command in self.step.done_by:
            self._go(1, was_done=True)
        elif result.entry and not self.step.line:
            self._context.end_tour()

    def _go(self, by: int, *, was_done: bool = False) -> None:
        self._place, self._was_done = max(0, min(len(self._steps) - 1, self._place + by)), was_done
        self._show_actor()

    def _show_actor(self) -> None:
        """The sheet of whoever the step's line names."""
        view, handle = self._context.view, self.step.line.partition(":")[0]
        for who_id in view.cast:
            if (row := view.row(who_id)) and row.handle == handle:
                self._context.select(who_id)

    def press(self, key: str) -> bool:
        name = key.removeprefix("tour:")
        if name == "ctrl+c" or (name == "enter" and not self.step.line):
            self._context.end_tour()
        elif name == "enter":
            self._context.offer(self.step.line)
        elif name in ("left", "right"):
            self._go(1 if name == "right" else -1)
        else:
            return False
        return True

    def draw(self, width: int) -> list[Line]:
        step, inner, context = self.step, width - 3, self._context
        count = f"Tour {self._place + 1}/{len(self._steps) - 1}" if step.line else "Tour"
        title = [Span("✓ " if self._was_done else "", "good bold"), Span(f"{count} · {step.title}", "heading bold")]
        keys = [key_hint("→", "Skip", "tour:right")] if step.line and width >= NARROW else []
        lines = flow([title, *keys, key_hint("^c", "Leave", "tour:ctrl+c")], inner, _APART)
        lines += at_most(paragraph(step.text, inner), 2 if width >= NARROW else 4, inner)
        if step.line:
            is_written = context.line.text.strip() == step.line
            ask = ""
            if is_written:
                ask = "plays it"
            elif context.typing and not context.line.text:
                ask = "writes it for you"
            typed = [Span("Type ", "dim"), Span(step.line, "key bold", "tour:enter")]
            lines += flow([typed, key_hint("Enter", ask, "enter") if ask else []], inner, _APART)
        return [styled(fit([Span("▌ ", "accent"), *line], width), "surface") for line in lines]
