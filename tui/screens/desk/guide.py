"""Making a character step by step, with the sheet in sight. It shows the usual spread, and holds nobody to it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from gloaming.engine.model.errors import Refusal
from gloaming.engine.systems.framework.guidance import Ask, Option
from gloaming.engine.table.views.creation import Step
from gloaming.engine.table.views.creation_rows import StepRow
from gloaming.engine.table.views.sheet import quoted
from gloaming.tui.screens.desk import guide_drawing as drawing
from gloaming.tui.screens.desk.guide_chooser import Chooser
from gloaming.tui.screens.desk.guide_grid import Grid
from gloaming.tui.screens.desk.guide_sheet import GrowingSheet
from gloaming.tui.widgets.dialog import Choice, Dialog, Picker, Question
from gloaming.tui.widgets.scrolling import Scroll
from gloaming.tui.widgets.text import Line, Span, at_most, columns, filled, rule

if TYPE_CHECKING:
    from gloaming.tui.contexts import GuideContext

_CHANGES = {"right": 1, "+": 1, "=": 1, "left": -1, "-": -1}
_DIGITS = tuple("0123456789")
_DIVIDER = Span(" │ ", "faint")
_NARROWEST_WITH_SHEET = 74
_WIDEST_WORK = 104
# The least room for the explanation of a row, with its rule.
_UNDER_THE_ROWS = 3


def begin_character(context: GuideContext) -> None:
    """Each answer is tried out at once, so that a name that is taken is refused while it can still be retyped."""

    def check(line: str) -> None:
        if (preview := context.view.preview(line)).error:
            raise Refusal(preview.text)

    def create(line: str) -> None:
        before = set(context.view.cast)
        context.run_or_refuse(line)
        for made in set(context.view.cast) - before:
            context.select(made)
            context.open(Guide(context, made))

    def ask_for_player(line: str) -> None:
        if not context.seat.is_storyteller:
            return create(line)
        about = "The name of the seat that plays them. Leave it empty for one of the Storyteller's."
        return context.open(
            Question(
                context,
                "Whose character?",
                about,
                lambda seat: create(f"{line} player {quoted(seat)}" if seat else line),
            )
        )

    def ask_for_kind(name: str) -> None:
        if not name:
            raise Refusal("A character needs a name.")
        line, kinds = f"create {quoted(name)}", context.view.rules.kinds
        check(line)
        choices = [Choice(kind.capitalize(), partial(ask_for_player, f"{line} {kind}")) for kind in kinds]
        if len(choices) == 1:
            choices[0].run()
        else:
            context.open(Picker(context, f"What is {name}?", choices))

    if not context.seat.is_storyteller and context.view.actor(context.selected):
        # A player makes one character, so theirs is the one that they mean.
        return resume_character(context)
    return context.open(Question(context, "A new character", "What is their name?", ask_for_kind))


def resume_character(context: GuideContext) -> None:
    if (actor := context.view.actor(context.selected)) is None:
        raise Refusal("Select a character of yours first.")
    context.open(Guide(context, actor.id))


def _next_rating(row: StepRow, value: int, by: int) -> int:
    """It passes over the ratings that a merit does not come in."""
    if not row.ratings:
        return max(row.low, value + by)
    further = [one for one in (row.low, *row.ratings) if (one - value) * by > 0 and one >= row.low]
    return min(further, key=lambda one: abs(one - value), default=value)


class Guide(Dialog):
    """Leads through making a character, a step at a time.

    After the last step comes a review of them all. A choice that is due opens by itself.
    """

    context: GuideContext
    size = (999, 999)
    fills_screen = True

    def __init__(self, context: GuideContext, character_id: str) -> None:
        super().__init__(context)
        self._who_id = character_id
        self._step = 0
        self._grid = Grid()
        self._chooser: Chooser | None = None
        self._review = Scroll()
        self._sheet = GrowingSheet()
        self._read: tuple[object, list[Step]] = (None, [])
        self.title = f"Making {row.name}" if (row := context.view.row(character_id)) else ""

    @property
    def _steps(self) -> list[Step]:
        view, before = self._read
        if view is not self.context.view:
            steps = self.context.view.creation_steps(self._who_id)
            self._read = self.context.view, steps
            self._sheet.update(self.context.view.sheet_so_far(self._who_id))
            # Steps come and go, as Rituals does with its Discipline.
            title = before[self._step].title if self._step < len(before) else ""
            same = (place for place, step in enumerate(steps) if step.title == title)
            self._step = next(same, min(self._step, len(steps)) if title or not before else len(steps))
        return self._read[1]

    @property
    def _rows(self) -> list[StepRow]:
        steps = self._steps
        rows = steps[self._step].rows if self._step < len(steps) else []
        self._grid.index = max(0, min(self._grid.index, len(rows) - 1))
        return rows

    @property
    def escape_label(self) -> str:  # type: ignore[override]
        return "Back" if self._chooser else "Close"

    @property
    def hints(self) -> Sequence[tuple[str, str]]:  # type: ignore[override]
        onward = ("Tab", "Next step")
        if self._chooser:
            return [("↑↓", "Move"), ("Enter", "Choose"), onward]
        if not (rows := self._rows):
            return [("Shift+Tab", "Back"), ("Enter", "Go on")]
        row, own = rows[self._grid.index], []
        if row.gauge:
            own.append(("←→ 0-9", "Dots"))
        elif row.offers or row.ask:
            own.append(("Enter", "Add" if row.adds else "Choose" if row.offers else "Edit"))
        if row.remove:
            own.append(("x", "Remove"))
        if self._grid.has_columns:
            own.append(("h l", "Column"))
        return [("↑↓", "Move"), *own, onward]

    def draw(self, width: int, height: int) -> list[Line]:
        if not (steps := self._steps):
            return filled([[Span("That character is not yours to make any more.", "dim")]], width, height)
        head = drawing.tabs(steps, self._step, width)
        tall = height - len(head)
        if width < _NARROWEST_WITH_SHEET:
            return head + filled(self._work(width, tall), width, tall)
        side = 23 if width < 90 else min(48, width // 3)
        left = min(_WIDEST_WORK, width - side - len(_DIVIDER.text))
        blocks = [filled(self._work(left, tall), left, tall), self._sheet.draw(side, tall)]
        return head + columns(blocks, [left, side], _DIVIDER)

    def _work(self, width: int, height: int) -> list[Line]:
        steps = self._steps
        if self._step == len(steps):
            return [rule(width, "Review"), *self._review.window(drawing.review(steps, width - 1), width, height - 1)]
        step, rows = steps[self._step], self._rows
        if self._chooser:
            is_brief = height < 24
            head = drawing.heading(step, width, is_brief=is_brief, is_choosing=True)
            return head + self._chooser.draw(width, height - len(head), step.about if is_brief else "")
        head, wanted = drawing.heading(step, width, is_brief=height < 14), self._grid.height(rows, width)
        if len(head) + wanted + _UNDER_THE_ROWS > height:
            head = drawing.heading(step._replace(about=""), width, is_brief=height < 14)
        facts = drawing.explanation(rows[self._grid.index].facts, width) if rows else []
        room = height - len(head)
        tall = max(1, min(wanted, room - _UNDER_THE_ROWS))
        below = [rule(width), *at_most(facts, room - tall - 1, width)] if facts else []
        lines, left = [*head, *self._grid.draw(rows, width, tall), *below], drawing.left_to_do(steps, step, width)
        # By the longest explanation, so that the list does not come and go with the cursor.
        longest = max((len(drawing.explanation(row.facts, width)) for row in rows), default=0)
        return [*filled(lines, width, height - len(left)), *left] if tall + longest + len(left) + 2 < room else lines

    def paste(self, text: str) -> bool:
        if self._chooser:
            self._chooser.paste(text)
        return self._chooser is not None

    def press(self, key: str) -> bool:
        rows = self._rows
        if key in ("tab", "shift+tab"):
            self._go_to(self._step + (1 if key == "tab" else -1))
        elif key.startswith("step:"):
            self._go_to(int(key.removeprefix("step:")))
        elif self._chooser and key in ("escape", "action:escape"):
            self._chooser = None
        elif self._chooser:
            return self._chooser.press(key)
        elif key == "enter" and self._step == len(self._steps):
            self.close()
            self.context.show("sheet")
        elif not rows:
            return self._review.press(key) or (key == "enter" and self.press("tab"))
        elif key.startswith("row:"):
            self._grid.index = int(key.removeprefix("row:"))
            self._open(self._rows[self._grid.index])
        else:
            return self._grid.press(key) or self._change(rows[self._grid.index], key)
        return True

    def _go_to(self, step: int) -> None:
        self._step = max(0, min(len(self._steps), step))
        self._grid, self._chooser, self._review.top = Grid(), None, 0
        rows = self._rows
        has_unrated = any(row.gauge and not row.gauge.value for row in rows)
        adding = [place for place, row in enumerate(rows) if row.adds]
        if adding and not (has_unrated or self._is_done()):
            self._grid.index = adding[0]
        if rows and rows[0].is_due:
            self._open_what_is_due()

    def _is_done(self) -> bool:
        step = self._steps[self._step]
        return bool(step.usual) and step.fits

    def _open_what_is_due(self) -> bool:
        due = next((place for place, row in enumerate(self._rows) if row.is_due), None)
        if due is not None:
            self._grid.index = due
            self._open(self._rows[due])
        return due is not None

    def _change(self, row: StepRow, key: str) -> bool:
        if row.gauge and (key in _CHANGES or key in _DIGITS):
            now = row.gauge.value
            value = _next_rating(row, now, _CHANGES[key]) if key in _CHANGES else int(key) + row.gauge.change
            is_set = max(row.low, value) == now or self.context.run(f"{row.line}{max(row.low, value)}")
            # Typing a column of numbers fills in a column of traits.
            if is_set and key in _DIGITS:
                self._grid.index += 1
        elif key in ("x", "delete", "backspace") and row.remove:
            self.context.run(row.remove)
        elif key == "enter" and (row.offers or row.ask):
            self._open(row)
        elif key == "enter":
            self._grid.index += 1
        else:
            return False
        return True

    def _open(self, row: StepRow) -> None:
        if row.offers:
            self._chooser = Chooser(row, self.context.view.offer_facts, partial(self._take, row))
        elif row.ask:
            self._ask(row, row.label.strip(" +"), row.ask, row.text)

    def _take(self, row: StepRow, offer: Option) -> None:
        before = self._rows
        if offer.ask:
            self._ask(row, offer.name, offer.ask)
        elif self.context.run(offer.line):
            self._go_on_from(row, before)

    def _ask(self, row: StepRow, title: str, ask: Ask, text: str = "") -> None:
        before = self._rows

        def answer(typed: str) -> None:
            if typed != text or ask.if_empty:
                self.context.run_or_refuse(ask.line(typed))
                question.close()
                self._go_on_from(row, before)

        self.context.open(question := Question(self.context, title, ask.prompt, answer, text))

    def _go_on_from(self, row: StepRow, before: list[StepRow]) -> None:
        """To what is due next, to a new rating so that its dots can be set, or to the row that adds another."""
        self._chooser = None
        rows, grid, old = self._rows, self._grid, {one.label for one in before}
        if self._open_what_is_due():
            return
        if row.adds:
            new = [place for place, one in enumerate(rows) if one.gauge and one.label not in old]
            same = [place for place, one in enumerate(rows) if one.adds and one.label == row.label]
            grid.index = (new or same or [grid.index])[0]
        elif not row.offers or any(one.gauge for one in rows[grid.index + 1 :][:1]):
            # After a choice the cursor stays, as its explanation is worth reading.
            grid.index += 1
