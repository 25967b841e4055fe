"""Doing one command by choosing from lists. What it must have is asked first, and then all is shown with its odds."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from gloaming.engine.model.errors import Refusal
from gloaming.engine.table.views.drafts import Draft
from gloaming.engine.table.views.fight_menu import MenuItem
from gloaming.engine.table.views.preview import Preview
from gloaming.tui.screens.action_fields import YES, Field, argument_fields, roll_fields, who_field
from gloaming.tui.widgets.dialog import Choice, Dialog, Picker, Question
from gloaming.tui.widgets.gauges import chance_role, progress
from gloaming.tui.widgets.scrolling import Cursor
from gloaming.tui.widgets.text import Line, Span, at_most, cells, clip, filled, fit, paragraph, rule, without_middle

if TYPE_CHECKING:
    from gloaming.tui.contexts import PanelContext

_TURNS = {"left": -1, "right": 1, "space": 1}
_READING = 4
_FORCE = "force "


class ActionForm(Dialog):
    """A form that builds one command's line. The first row plays it. Each other row is one of its `fields`."""

    context: PanelContext
    size = (76, 30)
    escape_label = "Cancel"
    hints = (("↑↓", "Move"), ("Enter", "Choose"), ("←→", "Change"), ("Del", "Clear"), (":", "Type the rest"))
    has_letter_keys = True

    def __init__(self, context: PanelContext, item: MenuItem) -> None:
        super().__init__(context)
        self.title = item.name.capitalize()
        self._item = item
        self._selected = context.selected
        self._cursor = Cursor()
        actor, fight = context.view.actor(context.selected), context.view.fight
        # A command with no actor of its own, such as a declaration, knows whom it falls to.
        is_named = item.action.actor if item.action else item.has_actor
        is_named = is_named or (
            item.has_actor and actor is not None and fight is not None and actor.id != fight.current
        )
        self.draft = Draft(command=item.name, character=actor.id if actor and is_named else "")
        self._read: tuple[object, list[Field], Preview] = None, [], Preview()

    def _current(self) -> tuple[list[Field], Preview]:
        view, draft = self.context.view, self.draft
        if self._read[0] != (view, draft):
            controls = rolled = view.controls(draft)
            if controls.preview.error == "rule" and self.context.seat.is_storyteller:
                # The roll that it would make once the rule is overruled.
                line = view.line_of(Draft(command=draft.command, values=draft.values, character=draft.character))
                rolled = view.controls(draft._replace(line=_FORCE + line, command="", values={}))
            fields = [who_field(view, draft)] if self._item.has_actor else []
            fields += [*argument_fields(draft, view.blanks(draft)), *roll_fields(view, draft, rolled)]
            self._read = (view, draft), fields, controls.preview
        return self._read[1:]

    @property
    def fields(self) -> list[Field]:
        return self._current()[0]

    @property
    def _missing(self) -> Field | None:
        return next((field for field in self.fields if field.required and not field.held), None)

    @property
    def _needs_force(self) -> bool:
        return self._current()[1].error == "rule" and self.context.seat.is_storyteller

    def begin(self) -> None:
        self.context.open(self)
        self._rest_cursor()
        self._ask_what_is_missing()

    def _rest_cursor(self) -> None:
        """On the row that plays it, unless one Enter too many would then overrule a rule."""
        self._cursor.index = 1 if self._needs_force else 0

    def _ask_what_is_missing(self) -> None:
        if (field := self._missing) and (field.choices or field.is_open):
            self._ask(field)

    def _set(self, field: Field, held: tuple[str, ...]) -> None:
        draft = field.changed(held)
        # A draft that makes no line is refused here, and never kept.
        self.context.view.line_of(draft)
        self.draft = draft

    def _settle(self, field: Field, *held: str) -> None:
        self._set(field, tuple(filter(None, held)))
        self._rest_cursor()
        if held and held[0]:
            self._ask_what_is_missing()

    def _add(self, field: Field, value: str) -> None:
        is_taken_off = value in field.held and not field.repeats
        self._set(field, tuple(one for one in field.held if one != value) if is_taken_off else (*field.held, value))
        self._ask(next((one for one in self.fields if one.key == field.key), field))

    def _ask(self, field: Field) -> None:
        take = partial(self._add if field.many else self._settle, field)
        if not (field.choices or field.is_open):
            raise Refusal(f"There is nothing to choose for “{field.label}” just now.")
        if not field.choices:
            about = self._item.summary
            self.context.open(
                Question(self.context, field.label, about, partial(self._settle, field), "".join(field.held))
            )
            return
        choices = [
            Choice(label, partial(take, value), key="✓" * field.held.count(value)) for value, label in field.choices
        ]
        if field.held and field.many:
            choices.insert(0, Choice("Done", partial(self._settle, field, *field.held), field.shown))
        if field.held and not field.required:
            choices.append(Choice("None", partial(self._settle, field), dim=True))
        title = f"{self.title} · {field.label}"
        self.context.open(Picker(self.context, title, choices, other=take if field.is_open else None))

    def _turn(self, field: Field, step: int) -> None:
        """To the next choice, or through none."""
        ring = [value for value, _ in field.choices]
        if not field.required:
            ring.insert(0, "")
        if field.many or not field.choices:
            self._ask(field)
            return
        held = field.held[0] if field.held else ""
        value = ring[(ring.index(held) + step) % len(ring)] if held in ring else ring[0]
        self._set(field, (value,) if value else ())
        keys = [one.key for one in self.fields]
        self._cursor.index = keys.index(field.key) + 1 if field.key in keys else 0

    def _play(self) -> None:
        if field := self._missing:
            self._ask(field)
            return
        line = self.context.view.line_of(self.draft)
        if self.context.run(_FORCE + line if self._needs_force else line, self._selected):
            self.close()

    def press(self, key: str) -> bool:
        moved = self._cursor.press({"tab": "down", "shift+tab": "up"}.get(key, key), len(self.fields) + 1)
        field = self.fields[self._cursor.index - 1] if self._cursor.index else None
        if key == ":":
            self.context.offer(self.context.view.line_of(self.draft) + " ", self._selected)
        elif key == "enter" or key.startswith("row:"):
            if field is None:
                self._play()
            elif field.is_switch:
                self._settle(field, *(() if field.held else (YES,)))
            else:
                self._ask(field)
        elif field and key in _TURNS:
            self._turn(field, _TURNS[key])
        elif field and key in ("delete", "backspace"):
            self._set(field, ())
        else:
            return moved
        return True

    def _row(self, field: Field, margin: int) -> Line:
        label = fit([Span(f" {field.label}", "dim" if field.blocked else "heading" if field.held else "")], margin + 3)
        if field.is_switch:
            value = Span("[x]", "good bold") if field.held else Span("[ ]", "dim")
        elif field.held:
            value = Span(field.shown, "bold")
        else:
            value = Span("choose…", "mixed") if field.required else Span("—", "dim")
        some = ", ".join(label for _, label in field.choices[:6]) if not (field.held or field.is_switch) else ""
        aside = f"✗ {field.blocked}" if field.blocked else field.about or ("" if some[:1] in "+-0123456789" else some)
        return [*label, value, Span(f"  {aside}", "dim")]

    def _reading(self, width: int) -> list[Line]:
        """The line that it comes to, and what that would do."""
        preview, missing = self._current()[1], self._missing
        line = clip([Span("❯ ", "faint"), Span(self.context.view.line_of(self.draft), "dim")], width)
        if missing or not (preview.pool or preview.error or preview.told):
            return [line, *at_most(paragraph(self._item.summary, width, "dim"), _READING - 1, width)]
        text = paragraph(preview.text, width, {"": "", "rule": "mixed"}.get(preview.error, "bad"))
        if not preview.chances:
            return [line, *at_most(text, _READING - 1, width)]
        role = chance_role(preview.win)
        odds = [*progress(round(preview.win * 10), 10, role=role), Span(f" {preview.chances}", f"{role} bold")]
        return [line, *without_middle(text, _READING - 2, width), odds]

    def draw(self, width: int, height: int) -> list[Line]:
        fields = self.fields
        margin = min(width // 3, max((cells(field.label) for field in fields), default=0))
        verb = "Overrule the rule, and do it" if self._needs_force else "Do it"
        rows = [[Span(f" ▶ {verb}", "accent bold")], *(self._row(field, margin) for field in fields)]
        tall = max(1, min(len(rows), height - 1 - _READING))
        return [*self._cursor.window(rows, width, tall), rule(width), *filled(self._reading(width), width, _READING)]
