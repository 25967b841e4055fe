"""Boxes that open over a screen and take the keys until Esc closes them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, Protocol

from gloaming.engine.model.text import fold, words_of
from gloaming.tui.widgets.editor import Editor
from gloaming.tui.widgets.scrolling import Cursor, Scroll
from gloaming.tui.widgets.text import Line, Span, at_most, cells, clip, filled, fit, paragraph, rule, spread, width_of

# Among so many choices, the few long labels are not worth a wide column.
_LONG_LIST = 30


class DialogContext(Protocol):
    """What any dialog may use of the workspace that it is open in. `contexts.py` has the wider ones."""

    dialogs: list[Dialog]

    @property
    def screen_key(self) -> str: ...

    @property
    def is_line_open(self) -> bool: ...

    def open(self, dialog: Dialog) -> None: ...

    def offer(self, line: str, actor: str | None = None) -> None: ...

    def say(self, text: str, role: str = "") -> None: ...


class Dialog:
    """A box over the screen, opened with `context.open`. It is drawn again after every key and change at the table.

    `size` is the most room that it wants inside its frame; the frame shrinks to the lines that `draw` returns.
    `hints` are keys and their labels, for the footer, and `escape_label` is that of Esc. One that `fills_screen` leaves
    nothing else in sight but the footer.

    While the seat is typing, some leave the roll line open, so that a character closes them and goes to the line: one
    that `is_for_reading` always, and one that `has_letter_keys` until the seat has moved into it. Any other gives way
    only to a character that it has no use for.
    """

    title = ""
    size = (76, 40)
    hints: Sequence[tuple[str, str]] = ()
    escape_label = "Close"
    fills_screen = False
    is_for_reading = False
    has_letter_keys = False
    is_moved_into = False

    def __init__(self, context: DialogContext) -> None:
        self.context = context

    @property
    def awaits_moving_in(self) -> bool:
        """Whether its letters are still text for the roll line."""
        return self.has_letter_keys and self.context.is_line_open

    def keys_for(self, letter: str) -> str:
        """What to press just now for one of its letter keys."""
        return f"Tab and then {letter}" if self.awaits_moving_in else letter

    @property
    def leaves_line_open(self) -> bool:
        return self.is_for_reading or (self.has_letter_keys and not self.is_moved_into)

    @property
    def is_unsaved(self) -> bool:
        """Whether it holds work that a key which closed it would lose."""
        return False

    def draw(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def press(self, key: str) -> bool:
        """Take a character, a key's name, `wheel_up`, `wheel_down`, or a clicked span's `click`. False passes it on."""
        return False

    def paste(self, text: str) -> bool:
        """False if it has nowhere to put the text, which then goes to the roll line."""
        return False

    def close(self) -> None:
        if self in self.context.dialogs:
            self.context.dialogs.remove(self)

    def framed(self, width: int, height: int) -> list[Line]:
        inner, tall = min(self.size[0], width - 4), min(self.size[1], height - 2)
        lines = self.draw(inner, tall)[:tall]
        title = clip([Span(f" {self.title} ", "heading bold")], inner) if self.title else []
        left, right = Span("│ ", "accent"), Span(" │", "accent")
        return [
            [Span("╭─", "accent"), *title, Span("─" * (inner + 1 - width_of(title)) + "╮", "accent")],
            *([left, *fit(line, inner), right] for line in lines),
            [Span("╰" + "─" * (inner + 2) + "╯", "accent")],
        ]


class Page(Dialog):
    """Lines to scroll through."""

    hints: Sequence[tuple[str, str]] = (("↑↓", "Scroll"),)

    def __init__(self, context: DialogContext) -> None:
        super().__init__(context)
        self.scroll = Scroll()

    def lines(self, width: int) -> list[Line]:
        raise NotImplementedError

    def draw(self, width: int, height: int) -> list[Line]:
        lines = self.lines(width - 1)
        return self.scroll.window(lines, width, min(height, len(lines)))

    def press(self, key: str) -> bool:
        return self.scroll.press(key)


class KeyAction(NamedTuple):
    """What one of a panel's keys does just now. With no `label`, the footer leaves it out."""

    label: str
    run: Callable[[], object]


class Choice(NamedTuple):
    """One row of a `Picker`.

    `note` follows the label, `key` stands at the right, and `about` is shown below while it is picked.
    """

    label: str
    run: Callable[[], object]
    note: str = ""
    key: str = ""
    about: str = ""
    dim: bool = False


class Picker(Dialog):
    """A list that narrows as one types. Enter closes it and runs the choice.

    With `other`, the typed text itself is a choice too, and that is called with it.
    """

    size = (76, 22)
    hints = (("↑↓", "Move"), ("Enter", "Choose"))

    def __init__(
        self,
        context: DialogContext,
        title: str,
        choices: Sequence[Choice],
        *,
        other: Callable[[str], object] | None = None,
    ) -> None:
        super().__init__(context)
        self._other = other
        self.title = title
        self._choices = choices
        self._found = list(choices)
        self._editor = Editor()
        self._cursor = Cursor()
        self._label_width = max((cells(choice.label) for choice in choices), default=0)
        self._about_height = 3 if any(choice.about for choice in choices) else 0

    def press(self, key: str) -> bool:
        if key == "enter" or key.startswith("row:"):
            self._cursor.press(key, len(self._found))
            if self._found:
                self.close()
                self._found[self._cursor.index].run()
            elif self._is_alone:
                self.context.offer(self._editor.text)
        elif self._editor.press(key):
            self._narrow()
        else:
            return self._cursor.press({"tab": "down", "shift+tab": "up"}.get(key, key), len(self._found))
        return True

    @property
    def _is_alone(self) -> bool:
        """On the Start screen a list is one step of several, which a slip of the fingers must not end."""
        return self.context.dialogs == [self] and self.context.screen_key != "start"

    def paste(self, text: str) -> bool:
        self._editor.insert(text)
        self._narrow()
        return True

    def _narrow(self) -> None:
        words, typed = words_of(self._editor.text), fold(self._editor.text)
        found = [one for one in self._choices if all(word in fold(f"{one.label} {one.note}") for word in words)]
        self._found = sorted(
            found,
            key=lambda one: (
                fold(one.label) != typed,
                not fold(one.label).startswith(typed),
                typed not in fold(one.label),
            ),
        )
        if self._other and (text := self._editor.text.strip()):
            own = Choice(f"“{text}”", partial(self._other, text), "as typed")
            # Narrowing passes over signs, so it would take -2 for +2.
            is_wordy = all(character.isalpha() or character in " _." for character in text)
            self._found.insert(len(self._found) if is_wordy else 0, own)
        self._cursor.index = 0

    def draw(self, width: int, height: int) -> list[Line]:
        tall = max(1, min(len(self._choices), height - 2 - self._about_height))
        count = len(self._found)
        shown = [self._row(self._found[row], width - 1) for row in self._cursor.visible(count, tall)]
        if shown:
            rows = self._cursor.draw(shown, count, width, tall)
        else:
            way_on = " Enter moves it to the roll line." if self._is_alone else ""
            rows = filled([[Span(f" Nothing fits.{way_on}", "dim")]], width, tall)
        lines = [
            [Span("❯ ", "accent"), *self._editor.draw(width - 2, ghost="" if self._editor.text else " Type to narrow")],
            rule(width),
            *rows,
        ]
        if self._about_height:
            about = paragraph(self._found[self._cursor.index].about if shown else "", width, "dim")
            lines += [rule(width), *filled(at_most(about, 2, width), width, 2)]
        return lines

    def _row(self, choice: Choice, width: int) -> Line:
        label = [Span(f" {choice.label}", "dim" if choice.dim else "bold")]
        column = min(self._label_width, width // (4 if len(self._found) > _LONG_LIST else 3))
        left = label
        if choice.note:
            left = [*fit(label, max(column, cells(choice.label)) + 1), Span(f"  {choice.note}", "dim")]
        return spread(left, [Span(f"{choice.key} ", "key")] if choice.key else [], width)


class Question(Dialog):
    """Asks for a line of text. If `then` raises a `Refusal`, the question stays open with the text."""

    size = (64, 6)
    hints: Sequence[tuple[str, str]] = (("Enter", "Done"),)

    def __init__(
        self, context: DialogContext, title: str, about: str, then: Callable[[str], object], text: str = ""
    ) -> None:
        super().__init__(context)
        self.title = title
        self._about = about
        self._then = then
        self._editor = Editor(text)

    def draw(self, width: int, height: int) -> list[Line]:
        return [
            *paragraph(self._about, width, "dim")[: height - 1],
            [Span("❯ ", "accent"), *self._editor.draw(width - 2)],
        ]

    def press(self, key: str) -> bool:
        if key != "enter":
            return self._editor.press(key)
        self._then(self._editor.text.strip())
        self.close()
        return True

    def paste(self, text: str) -> bool:
        self._editor.insert(text)
        return True
