"""The Storyteller's form for a power, a condition, a merit or a piece of gear."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from gloaming.engine.effects.reading import Where
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import counted, fold, sentence_case, with_article
from gloaming.engine.table.commands.defining import TABLES
from gloaming.engine.table.definitions import Definition
from gloaming.engine.table.views.form import Item
from gloaming.engine.table.views.form_choices import form_words
from gloaming.engine.table.views.reference import ReferenceTable
from gloaming.engine.table.views.sheet import quoted
from gloaming.tui.widgets.dialog import Choice, Dialog, Picker, Question
from gloaming.tui.widgets.scrolling import Scroll, step_of
from gloaming.tui.widgets.text import Line, Span, at_most, cells, filled, fit, paragraph, rule, styled, wrap

if TYPE_CHECKING:
    from gloaming.tui.contexts import RuleFormContext

_WIDEST_LABEL = 22
_ROOMY = 24


class RuleForm(Dialog):
    """A form that makes or changes one rule of the chronicle.

    Nothing changes at the table until it is saved, which plays one `define` line.
    """

    context: RuleFormContext
    size = (100, 44)

    def __init__(self, context: RuleFormContext, what: str, name: str) -> None:
        super().__init__(context)
        self._form = context.view.rule_form(what, name)
        # The pages that are open, outermost first, each with its cursor.
        self._pages: list[tuple[Where, int]] = [((), 0)]
        self._scroll = Scroll()
        self._is_leaving = False
        self._tried: tuple[object, Definition] | None = None

    @property
    def title(self) -> str:  # type: ignore[override]
        inner = [self._form.title(page) for page, _ in self._pages[1:]]
        return " › ".join([f"{self._form.what.capitalize()}: {self._form.name}", *inner])

    @property
    def hints(self) -> Sequence[tuple[str, str]]:  # type: ignore[override]
        undefine = [("D", "Undefine")] if self._is_the_chronicles else []
        return [("Enter", "Change"), ("s", "Save"), ("x", "Clear"), ("e", "Type"), ("↑↓", "Move"), *undefine]

    @property
    def escape_label(self) -> str:  # type: ignore[override]
        return "Back" if self._pages[1:] else "Close"

    @property
    def is_unsaved(self) -> bool:
        return self._form.is_changed

    @property
    def _is_the_chronicles(self) -> bool:
        return self.context.view.is_chronicles_rule(TABLES[self._form.what], self._form.name)

    def _items(self) -> tuple[list[Item], int]:
        """Those of the page in sight, and the place of the cursor."""
        page, index = self._pages[-1]
        items = self._form.items(page)
        return items, max(0, min(len(items) - 1, index))

    def _outcome(self) -> Definition:
        view = self.context.view
        items = self._form.items(())
        if self._tried is None or self._tried[0] != (view, self._form.line, items):
            self._tried = (view, self._form.line, items), view.rule_outcome(self._form)
        return self._tried[1]

    def _rows(self, items: list[Item], index: int, width: int, height: int) -> list[Line]:
        slips, lines, heading = self._outcome().slips, list[Line](), ""
        margin = min(_WIDEST_LABEL, max(cells(item.label) for item in items)) + 2
        for place, item in enumerate(items):
            if item.heading != heading:
                heading = item.heading
                lines.append(rule(width - 1, heading))
            is_wrong = item.sort != "add" and any(slip.path[: len(item.path)] == item.path for slip in slips)
            label = Span(item.label, "key" if item.sort == "add" else "" if item.text else "dim")
            line = [Span("! " if is_wrong else "  ", "dire bold"), *fit([label], margin), Span(item.text, "bold")]
            if place == index:
                self._scroll.reveal(len(lines) - 1, len(lines), height)
            lines.append(styled(fit(line, width - 1), "selection" if place == index else "", f"row:{place}"))
        return self._scroll.window(lines, width, height)

    def _verdict(self, width: int, height: int) -> list[Line]:
        """The words, and the slip that is nearest to the page in sight."""
        made, page = self._outcome(), self._pages[-1][0]
        slip = min(made.slips, key=lambda slip: slip.path[: len(page)] != page, default=None)
        wrong = at_most(wrap([Span("! ", "dire bold"), Span(slip.message, "bad")], width, 2), 2, width) if slip else []
        words = at_most(paragraph(made.words, width, "good"), height - len(wrong), width)
        note = [Span(counted(len(made.slips), "slip"), "bad")] if slip else []
        return [rule(width, "In words", note), *filled([*words, *wrong], width, height)]

    def draw(self, width: int, height: int) -> list[Line]:
        items, index = self._items()
        tall = 2 if height >= _ROOMY else 1
        about = filled(at_most(paragraph(items[index].about, width, "dim italic"), tall, width), width, tall)
        verdict = self._verdict(width, 6 if height >= _ROOMY else 4 if height > 12 else 3)
        return [*self._rows(items, index, width, max(1, height - tall - len(verdict))), *about, *verdict]

    def press(self, key: str) -> bool:
        (items, index), page = self._items(), self._pages[-1][0]
        was_leaving, self._is_leaving = self._is_leaving, False
        step = step_of(key, self._scroll.height) or {"tab": 1, "shift+tab": -1}.get(key, 0)
        if key in ("escape", "action:escape", "ctrl+c"):
            self._back_out(is_sure=was_leaving)
        elif key.startswith("row:"):
            self._pages[-1] = page, int(key.removeprefix("row:"))
            self._change(items[self._items()[1]])
        elif step:
            self._pages[-1] = page, max(0, min(len(items) - 1, index + step))
        elif key in ("enter", "space"):
            self._change(items[index])
        elif key == "e" and items[index].sort not in ("page", "add", "flag"):
            self._type(items[index])
        elif key in ("x", "delete", "backspace"):
            self._form.clear(items[index])
        elif key == "s":
            self._save()
        elif key == "D":
            self._undefine()
        elif len(key) == 1 and key.isascii():
            self.context.say(f"“{key}” does nothing here. Enter changes the line under the cursor.", "dim")
        else:
            return False
        return True

    def _back_out(self, *, is_sure: bool) -> None:
        if self._pages[1:]:
            self._pages.pop()
        elif is_sure or not self.is_unsaved:
            self.close()
        else:
            self._is_leaving = True
            self.context.say("It is not saved. Press s to save it, or Esc again to drop the changes.", "mixed")

    def _change(self, item: Item) -> None:
        form = self._form
        if item.sort == "page":
            self._pages.append((item.path, 0))
        elif item.sort == "flag":
            form.toggle(item)
        elif item.part == "outcomes":
            self._pick("After which outcome?", form.choices(item).items(), partial(self._add_result, item.path))
        elif item.sort == "add":
            self._pick(item.about, form.choices(item).items(), partial(self._add, item.path))
        elif words := form.choices(item):
            held, choose = form.chosen(item), partial(form.choose, item)
            choices = [
                Choice(word, partial(choose, word), words.get(word, ""), "✓" if word in held else "", item.about)
                for word in dict.fromkeys([*words, *held])
            ]
            self.context.open(Picker(self.context, item.label, choices, other=choose))
        else:
            self._type(item)

    def _pick(self, title: str, words: Iterable[tuple[str, str]], then: partial[None]) -> None:
        choices = [Choice(word.replace("_", " "), partial(then, word), about) for word, about in words]
        self.context.open(Picker(self.context, title, choices))

    def _add_result(self, path: Where, outcome: str) -> None:
        self._pick("What happens?", form_words()["verbs"].items(), partial(self._add, (*path, outcome)))

    def _add(self, path: Where, word: str) -> None:
        """Its first question is asked at once, unless there are several that could come first."""
        page = self._form.add(path, word)
        above, _ = self._pages[-1]
        place = next(place for place, item in enumerate(self._form.items(above)) if item.path == page)
        self._pages[-1:] = (above, place), (page, 0)
        if word != "flag":
            self._change(self._form.items(page)[0])

    def _type(self, item: Item) -> None:
        about = item.about + (". Put ; between them" if item.sort == "several" else "")
        self.context.open(Question(self.context, item.label, about, partial(self._form.write, item), item.text))

    def _play(self, line: str) -> None:
        self.context.run_or_refuse(line)
        self.context.line.history.add(line)
        self.close()

    def _save(self) -> None:
        if slips := self._outcome().slips:
            raise Refusal(f"It is not saved. {slips[0].message}")
        self._play(self._form.line)
        self.context.say(f"{self._outcome().name} is saved in chronicle.toml.", "good")

    def _undefine(self) -> None:
        if not self._is_the_chronicles:
            raise Refusal(f"chronicle.toml has no row for {self._form.name}.")
        self._play(f"undefine {self._form.what} {quoted(self._form.name)}")


def _ask_for_name(context: RuleFormContext, what: str) -> None:
    def begin(name: str) -> None:
        if not fold(name):
            raise Refusal(f"{sentence_case(with_article(what))} needs a name.")
        context.view.rule_outcome(context.view.rule_form(what, name))
        context.open(RuleForm(context, what, name))

    context.open(Question(context, f"A new {what}" if what != "gear" else "New gear", "What is it called?", begin))


def _choose(context: RuleFormContext, rows: Iterable[tuple[str, str]], *, rows_first: bool = False) -> None:
    """`rows` are what each is, and its name."""

    def change(what: str, name: str) -> None:
        context.open(RuleForm(context, what, name))

    new = [Choice(f"New {what}…", partial(_ask_for_name, context, what)) for what in TABLES]
    held = [Choice(name, partial(change, what, name), what) for what, name in rows]
    context.open(Picker(context, "Make or change", [*held, *new] if rows_first else [*new, *held]))


def choose_rule(context: RuleFormContext) -> None:
    _choose(context, ((what, name) for what, table in TABLES.items() for name in context.view.rule_names(table)))


def choose_row(context: RuleFormContext, tables: Sequence[ReferenceTable], *, is_search: bool) -> None:
    """Among the rows that the Reference has in sight. What was searched for comes first."""
    whats = {table: what for what, table in TABLES.items()}
    rows = ((whats[table.key], row[0]) for table in tables if table.key in whats for row in table.rows)
    _choose(context, rows, rows_first=is_search)
