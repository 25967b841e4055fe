"""The simulator: how a fight would go, filling in while other processes play it."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING

from gloaming.engine.hosting.faults import FAULT, log_fault
from gloaming.engine.model.errors import Refusal
from gloaming.engine.simulator.estimate import Estimate
from gloaming.tui.screens.desk import encounter_lines as lines_for
from gloaming.tui.widgets.dialog import Dialog, Question
from gloaming.tui.widgets.estimate import bullet_lines, progress_line, result_lines, story_lines
from gloaming.tui.widgets.scrolling import Scroll
from gloaming.tui.widgets.text import Line, Span, clip, flow, gap, paragraph

if TYPE_CHECKING:
    from gloaming.tui.contexts import EncounterContext

_SECONDS_BETWEEN_LOOKS = 0.15
_TABS = ("Result", "Typical fight", "Worst fight", "Tactics", "Not modelled")
_STEPS = {"tab": 1, "right": 1, "shift+tab": -1, "left": -1}


class Simulator(Dialog):
    """Runs a simulation of a fight, and shows its results as they come.

    `fight` is two sides, or an encounter's name. Closing it in any way ends the run. `then` gets a whole result.
    """

    context: EncounterContext
    title = "Simulator"
    size = (112, 32)
    has_letter_keys = True

    def __init__(self, context: EncounterContext, fight: str, then: Callable[[Estimate], object] | None = None) -> None:
        super().__init__(context)
        self._then = then
        self._tab = 0
        self._scroll = Scroll()
        self._fight = fight
        self._loop = asyncio.get_running_loop()
        self.run = context.view.simulate(fight)
        self._seen: object = None
        self._look_soon()

    @property
    def hints(self) -> list[tuple[str, str]]:  # type: ignore[override]
        again = ("x", "Stop") if self.run.is_running else ("r", "Again")
        keep = ("b", "Begin") if self.run.estimate.title else ("s", "Save")
        return [("Tab", "Next page"), ("↑↓", "Scroll"), again, ("e", "Change"), keep]

    def _look_soon(self) -> None:
        self._loop.call_later(_SECONDS_BETWEEN_LOOKS, self._look, self.run)

    def _look(self, run: object) -> None:
        if run is not self.run:
            return
        if self not in self.context.dialogs or not self.context.connection.is_open:
            self.run.cancel()
            return
        is_running, estimate, error = self.run.is_running, self.run.estimate, self.run.error
        if is_running:
            self._look_soon()
        elif estimate.is_done and self._then:
            self._then(estimate)
        elif error and not isinstance(error, Refusal):
            log_fault(error, f"simulating {estimate.lineup}")
        if estimate is not self._seen or not is_running:
            self._seen = estimate
            self.context.connection.nudge()

    def _start(self, fight: str) -> None:
        run = self.context.view.simulate(fight)
        self.run.cancel()
        self._then = self._then if fight == self._fight else None
        self.run, self._fight, self._scroll = run, fight, Scroll()
        self._look_soon()

    @property
    def _state(self) -> str:
        if self.run.estimate.is_done:
            return f"The chance of a win is known to ±{100 * self.run.estimate.tally.margin:.0f} points."
        return "" if self.run.is_running else "Stopped early."

    def _page(self, estimate: Estimate, width: int, height: int) -> list[Line]:
        if error := self.run.error:
            return paragraph(str(error) if isinstance(error, Refusal) else FAULT, width, "bad")
        if not estimate.tally.runs:
            return paragraph("Trying out weapons and powers…" if self.run.is_running else "", width, "dim")
        if self._tab == 0:
            return result_lines(estimate, width, height)
        if self._tab > 2:
            return list(bullet_lines(estimate.tactics if self._tab == 3 else estimate.unmodelled, width))
        if story := estimate.stories.get("typical" if self._tab == 1 else "worst"):
            return story_lines(story, width)
        return paragraph("It is picked once all the fights have been played.", width, "dim")

    def draw(self, width: int, height: int) -> list[Line]:
        estimate = self.run.estimate
        name = [Span(estimate.title, "accent bold"), Span(" · ", "faint")] if estimate.title else []
        labels = [*_TABS[:-1], f"{_TABS[-1]} {len(estimate.unmodelled) or ''}".strip()]
        tabs = (
            [Span(f" {label} ", "selection bold" if place == self._tab else "dim", f"page:{place}")]
            for place, label in enumerate(labels)
        )
        head = [clip([*name, Span(estimate.lineup, "bold")], width), *flow(tabs, width, gap(1))]
        head += [[]] if height > 20 else []
        room = max(1, height - len(head) - 1)
        body = self._scroll.window(self._page(estimate, width - 1, room), width, room)
        return [*head, *body, progress_line(estimate, width - 1, self._state)]

    def press(self, key: str) -> bool:
        estimate, context = self.run.estimate, self.context
        if key in _STEPS or key.startswith("page:"):
            self._tab = (self._tab + _STEPS[key]) % len(_TABS) if key in _STEPS else int(key.removeprefix("page:"))
            self._scroll = Scroll()
        elif key == "x":
            self.run.cancel()
        elif key == "r":
            self._start(self._fight)
        elif key == "e":
            context.open(Question(context, "Simulate", lines_for.WHO, self._start, estimate.lineup))
        elif key == "s" and not estimate.title:
            context.open(Question(context, "Save as an encounter", "Its name, which only you will see.", self._save))
        elif key == "b" and estimate.title:
            lines_for.begin(context, estimate.title)
        else:
            return self._scroll.press(key)
        return True

    def _save(self, name: str) -> None:
        lines_for.check_is_new(self.context, name)
        lines_for.change(self.context, name, "with", self.run.estimate.lineup)
        self.context.say(f"Saved as the encounter {name}.", "good")

    def close(self) -> None:
        self.run.cancel()
        super().close()


def open_simulator(context: EncounterContext, fight: str, then: Callable[[Estimate], object] | None = None) -> None:
    context.open(Simulator(context, fight, then))


def ask_for_a_fight(context: EncounterContext) -> None:
    context.open(
        Question(context, "Simulate", lines_for.WHO, lambda fight: open_simulator(context, fight), "party vs ")
    )
