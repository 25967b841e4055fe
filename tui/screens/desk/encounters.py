"""The Storyteller's prepared encounters: one key simulates one, and one key begins it."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from gloaming.engine.model.text import fold
from gloaming.engine.simulator.estimate import Estimate, Tally
from gloaming.engine.simulator.wording import share
from gloaming.engine.table.table import Result
from gloaming.engine.table.views.encounters import EncounterView
from gloaming.tui.screens.desk import encounter_lines as lines_for
from gloaming.tui.screens.desk.simulator import ask_for_a_fight, open_simulator
from gloaming.tui.widgets.dialog import Dialog, Question
from gloaming.tui.widgets.scrolling import Cursor
from gloaming.tui.widgets.text import Line, Span, cells, filled, fit, paragraph, rule, spread, wrap

if TYPE_CHECKING:
    from gloaming.tui.contexts import EncounterContext

_MOST_ROWS = 8
_LABEL = 13
_NONE_YET = "No encounter is prepared. Press {} to prepare one, or f to simulate a fight without saving it."


class Encounters(Dialog):
    """Lists the prepared encounters, to change, simulate or begin."""

    context: EncounterContext
    title = "Encounters"
    size = (84, 22)
    has_letter_keys = True

    def __init__(self, context: EncounterContext) -> None:
        super().__init__(context)
        self._cursor = Cursor()
        # Each holds only for the table as it stood when it was simulated.
        self._tallies: dict[tuple[str, object], Tally] = {}

    @property
    def hints(self) -> list[tuple[str, str]]:  # type: ignore[override]
        if not self.context.view.encounters():
            return [("n", "New"), ("f", "Any fight"), ("u", "Undo")]
        return [("s", "Simulate"), ("b", "Begin"), ("n", "New"), ("f", "Any fight"), ("x", "Scrap"), ("u", "Undo")]

    def _row(self, one: EncounterView, names: int, width: int) -> Line:
        verdict = [Span("cannot be played ", "bad")] if one.fault else []
        if tally := self._tallies.get((one.encounter.name, self.context.view)):
            word, tone = tally.difficulty
            verdict = [Span(word, f"{tone} bold"), Span(f" {share(tally.win)} win ", "dim")]
        name = fit([Span(f" {one.encounter.name}", "bold")], names)
        return spread([*name, Span(f"  {one.encounter.sides}", "dim")], verdict, width)

    def _details(self, one: EncounterView, width: int) -> list[Line]:
        encounter = one.encounter
        rows = (
            ("w", "Who", one.ours or encounter.ours),
            ("", "against", one.theirs or encounter.theirs),
            ("d", "Sides", f"{encounter.our_side} vs {encounter.their_side}"),
            ("t", "Terrain", encounter.terrain),
            ("a", "At stake", encounter.stakes),
        )
        lines = paragraph(one.fault, width, "bad") if one.fault else []
        for key, label, text in rows:
            click = f"field:{key}" if key else ""
            head = [Span(f" {key or ' '} ", "key bold", click), Span(label.ljust(_LABEL - 3), "dim", click)]
            lines += wrap([*head, Span(text) if text else Span("none", "faint")], width, _LABEL)
        return lines

    def draw(self, width: int, height: int) -> list[Line]:
        if not (prepared := self.context.view.encounters()):
            return paragraph(_NONE_YET.format(self.keys_for("n")), width, "dim")
        names = min(width // 3, max(cells(one.encounter.name) for one in prepared) + 1)
        rows = [self._row(one, names, width - 1) for one in prepared]
        listing = self._cursor.window(rows, width, max(1, min(len(rows), _MOST_ROWS, height // 3)))
        picked = prepared[self._cursor.index]
        details = self._details(picked, width)
        return [*listing, [], rule(width, picked.encounter.name), *filled(details, width, max(6, len(details)))]

    def press(self, key: str) -> bool:
        context, prepared = self.context, self.context.view.encounters()
        if key == "n":
            context.open(_NameQuestion(context, "A new encounter", "Its name, which only you will see.", self._ask_who))
        elif key == "f":
            ask_for_a_fight(context)
        elif key == "u":
            context.run("undo")
        elif self._cursor.press(key, len(prepared)):
            pass
        else:
            return bool(prepared) and self._act(key.removeprefix("field:"), prepared[self._cursor.index])
        return True

    def _act(self, key: str, picked: EncounterView) -> bool:
        context, one = self.context, picked.encounter
        questions = {
            "w": ("with", "Who fights", lines_for.WHO, one.sides),
            "d": ("sides", "Sides", "What the table calls them.", f"{one.our_side} vs {one.their_side}"),
            "t": ("terrain", "Terrain", "What the surroundings offer. Everyone will see it.", one.terrain),
            "a": ("stakes", "At stake", "What the fight is for. Everyone will see it.", one.stakes),
        }
        if key in ("s", "enter"):
            open_simulator(context, one.name, partial(self._note, context.view))
        elif key == "b":
            lines_for.begin(context, one.name)
        elif key in ("x", "delete"):
            context.run(f"scrap {lines_for.quoted(one.name)}")
        elif key in questions:
            keyword, title, about, text = questions[key]
            context.open(Question(context, title, about, partial(self._change, one.name, keyword), text))
        else:
            return False
        return True

    def _note(self, view: object, estimate: Estimate) -> None:
        self._tallies[estimate.title, view] = estimate.tally

    def _change(self, name: str, keyword: str, text: str) -> None:
        lines_for.change(self.context, name, keyword, text or ("none" if keyword in ("terrain", "stakes") else ""))
        names = [fold(one.encounter.name) for one in self.context.view.encounters()]
        self._cursor.index = names.index(fold(name))

    def _ask_who(self, name: str) -> None:
        lines_for.check_is_new(self.context, name)
        self.context.open(Question(self.context, name, lines_for.WHO, partial(self._change, name, "with"), "party vs "))


class _NameQuestion(Question):
    """Asks for a new encounter's name.

    A kind of its own, since the question that follows it would otherwise take its place.
    """


def open_for(context: EncounterContext, result: Result) -> None:
    """The screen that a typed `simulate` or `encounters` asks for."""
    if result.command == "simulate":
        open_simulator(context, result.replies[0])
    else:
        context.open(Encounters(context))
