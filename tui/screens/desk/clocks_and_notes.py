"""One panel for clocks, running tasks and notes."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from gloaming.engine.table.views.notes import TableNote
from gloaming.engine.table.views.pending import TaskView
from gloaming.engine.table.views.sheet import quoted
from gloaming.tui.widgets.dialog import Dialog, KeyAction, Question
from gloaming.tui.widgets.gauges import progress
from gloaming.tui.widgets.scrolling import Scroll, step_of
from gloaming.tui.widgets.text import NARROW, SPACE, Line, Span, fit, gap, joined, rule, styled, wrap

if TYPE_CHECKING:
    from gloaming.tui.contexts import PanelContext

Item = TaskView | TableNote

_SEGMENTS = 20
_NAME = 22
_PARTS = (
    (TaskView, "Clocks and tasks", "Countdowns and extended rolls appear here."),
    (TableNote, "Notes", "A note is private until it is shared."),
)


def _task_lines(task: TaskView, width: int) -> list[Line]:
    role = {"": "accent", "done": "good"}.get(task.result, "bad")
    name, segments = min(_NAME, width // (2 if width < NARROW else 3)), min(_SEGMENTS, width // 4)
    facts = [
        [Span(task.summary)],
        [Span(task.character_name, "dim")] if task.character_name else [],
        [Span("secret", "secret")] if task.hidden else [],
    ]
    start = [
        *fit([Span(task.name, "bold")], name),
        SPACE,
        *fit(progress(task.progress, task.goal, segments, role), segments),
    ]
    if width < NARROW:
        lines = [start, *wrap([gap(2), *joined(facts)], width, 2)]
    else:
        lines = wrap(joined(facts), width - name - segments - 2)
        lines = [[*start, SPACE, *lines[0]], *([gap(name + segments + 2), *line] for line in lines[1:])]
    if task.rival_goal:
        rival = progress(task.rival_progress, task.rival_goal, segments, "bad")
        lines.append([*fit([Span("  the rival", "dim")], name), SPACE, *rival])
    return lines


def _note_lines(note: TableNote, width: int) -> list[Line]:
    facts = [
        [Span(note.subject, "accent bold")] if note.subject else [],
        [Span(note.author, "dim")],
        [Span(f"session {note.session}", "dim")] if note.session else [],
        [Span(note.standing, "good" if note.open else "secret")],
    ]
    return [joined(facts), *wrap([gap(2), Span(note.text)], width, 2)]


class ClocksAndNotes(Dialog):
    """Lists the clocks, tasks and notes, with keys to change them.

    The cursor stays on its item while other seats add and remove theirs.
    """

    context: PanelContext
    title = "Clocks and notes"
    size = (96, 34)
    has_letter_keys = True

    def __init__(self, context: PanelContext) -> None:
        super().__init__(context)
        self._scroll = Scroll()
        self._index = 0
        self._chosen: tuple[type, int] | None = None
        self._read: tuple[object, list[Item]] = (None, [])
        self._drawn: dict[tuple[Item, int], list[Line]] = {}

    @property
    def _items(self) -> list[Item]:
        view = self.context.view
        if self._read[0] is not view:
            self._read = view, [*view.tasks, *reversed(view.notes())]
            known = [(type(item), item.id) for item in self._read[1]]
            self._move_to(known.index(self._chosen) if self._chosen in known else self._index)
        return self._read[1]

    def _move_to(self, index: int) -> None:
        items = self._read[1]
        self._index = max(0, min(len(items) - 1, index))
        self._chosen = (type(items[self._index]), items[self._index].id) if items else None

    def _key_actions(self) -> dict[str, KeyAction]:
        """What this seat can do now, by key."""
        context, items, key_actions = self.context, self._items, dict[str, KeyAction]()
        item = items[self._index] if items else None

        def line(key: str, label: str, text: str) -> None:
            key_actions[key] = KeyAction(label, partial(context.run, text))

        if isinstance(item, TaskView):
            if item.line:
                line("enter", "Roll" if item.character_name else "Tick", item.line)
            if context.seat.is_storyteller:
                line("+", "", f"tick {quoted(item.name)}")
                line("-", "Back", f"tick {quoted(item.name)} -1")
                line(
                    "s",
                    "Show" if item.hidden else "Hide",
                    f"{'reveal' if item.hidden else 'hide'} task {quoted(item.name)}",
                )
            if item.line or context.seat.is_storyteller:
                line("x", "Close", f"close {quoted(item.name)}")
        elif item and item.mine:
            key_actions["e"] = KeyAction("Edit", partial(self._ask_to_rewrite, item))
            if not item.shared:
                line("s", "Share", f"share {item.id}")
            line("x", "Erase", f"erase {item.id}")
        if context.seat.role != "spectator":
            key_actions["n"] = KeyAction("Note", partial(self._ask, "A note on the scene", "note"))
            if row := context.view.row(context.selected) or context.view.actor():
                key_actions["a"] = KeyAction(
                    "Note on…",
                    partial(self._ask, f"A note on {row.name}", f"note about {row.handle}"),
                )
        if context.seat.is_storyteller:
            key_actions["c"] = KeyAction("Clock", self._ask_for_clock)
        return key_actions

    @property
    def hints(self) -> Sequence[tuple[str, str]]:  # type: ignore[override]
        return [("Enter" if key == "enter" else key, label) for key, (label, _) in self._key_actions().items() if label]

    def _ask(self, title: str, start: str) -> None:
        about = "Only you and the Storyteller read it, until you share it."
        self.context.open(Question(self.context, title, about, partial(self._add, f"{start} :")))

    def _ask_to_rewrite(self, note: TableNote) -> None:
        start, _, text = note.rewrite.partition(" : ")

        def rewrite(words: str) -> None:
            self.context.run_or_refuse(f"{start} : {words}")

        self.context.open(Question(self.context, f"Note {note.id}", "The log keeps its old words.", rewrite, text))

    def _ask_for_clock(self) -> None:
        about = "Its name and segments, such as: Alarm 4. Add “secret” to keep it from the players."
        self.context.open(Question(self.context, "A new clock", about, partial(self._add, "clock")))

    def _add(self, start: str, text: str) -> None:
        before = set(self._items)
        if text:
            self.context.run_or_refuse(f"{start} {text}")
        self._move_to(next((place for place, item in enumerate(self._items) if item not in before), self._index))

    def _lines_of(self, item: Item, width: int) -> list[Line]:
        if (item, width) not in self._drawn:
            self._drawn[item, width] = (
                _task_lines(item, width) if isinstance(item, TaskView) else _note_lines(item, width)
            )
        return self._drawn[item, width]

    def draw(self, width: int, height: int) -> list[Line]:
        items, lines, inner = self._items, list[Line](), width - 1
        for kind, title, purpose in _PARTS:
            places = [place for place, item in enumerate(items) if isinstance(item, kind)]
            lines += [*([[]] if lines else []), rule(inner, title)]
            lines += [] if places else wrap([Span(f"  None yet. {purpose}", "dim")], inner, 2)
            for place in places:
                drawn, is_chosen = self._lines_of(items[place], inner - 2), place == self._index
                if is_chosen:
                    self._scroll.reveal(len(lines) - 1 if place else 0, len(lines) + len(drawn) - 1, height)
                for number, line in enumerate(drawn):
                    row = [Span("▶ " if is_chosen and not number else "  ", "accent"), *line]
                    lines.append(
                        styled(fit(row, inner), "selection", "") if is_chosen else styled(row, "", f"row:{place}")
                    )
        return self._scroll.window(lines, width, min(height, len(lines)))

    def press(self, key: str) -> bool:
        if action := self._key_actions().get(key):
            action.run()
        elif key.startswith("row:"):
            self._move_to(int(key.removeprefix("row:")))
        elif step := step_of(key, self._scroll.height // 2):
            self._move_to(self._index + step)
        else:
            return False
        return True
