"""Help: the first steps, and then the keys, the roll line and the commands, all from their declarations."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING

from gloaming.engine.model.rolls import Die
from gloaming.tui.actions import AT_TABLE, Action
from gloaming.tui.keymap import key_name
from gloaming.tui.widgets.cast_list import HIDDEN, SWITCHED_ON
from gloaming.tui.widgets.dialog import Page
from gloaming.tui.widgets.gauges import ADDED, MARKS, TAKEN, die_span
from gloaming.tui.widgets.text import (
    NARROW,
    Line,
    Span,
    cells,
    fit,
    gap,
    indented,
    paragraph,
    rule,
    styled,
    width_of,
    wrap,
)

if TYPE_CHECKING:
    from gloaming.tui.contexts import LookupContext

MODES = (
    "In LINE mode every character is text. Esc goes to KEYS mode, where letters and digits are actions. "
    "Function keys and ctrl keys (^) work in both."
)
# These are the same in every terminal program, and cannot be remapped.
FIXED_KEYS = (
    ("Esc", "Leave the roll line, close a dialog, or back out of a pick or a search"),
    ("↑ ↓ ← → j k", "Move; in the roll line, ↑ and ↓ walk its history"),
    ("PgUp PgDn", "Scroll the screen, in either mode"),
    ("Tab", "Complete a word, or take a suggested line; in an empty line, go to the next character"),
    ("^a ^e", "Go to the start or the end of the line"),
    ("Alt+b Alt+f", "Go back or on by a word, as ^← and ^→ do"),
    ("^w Alt+d", "Cut the word before the cursor, or the one after it"),
    ("^u ^k", "Cut to the start or the end of the line"),
    ("^y Alt+y", "Put back what was cut; swap that for an earlier cut"),
    ("^z", "In a line with text, take back the last edit"),
    ("Shift+← →", "Select, as dragging does; with ctrl, by words"),
    ("^c", "Copy the selection, or else clear the line"),
)
_TABS = ("First steps", "Keys", "Roll line", "Commands")
_SIDEWAYS = {"tab": 1, "right": 1, "l": 1, "shift+tab": -1, "left": -1, "h": -1}


def _table(title: str, rows: Iterable[tuple[str | Line, str]], width: int, margin: int = 14) -> list[Line]:
    lines: list[Line] = []
    for key, text in rows:
        first, *rest = paragraph(text, width - margin)
        head = [Span(key, "key bold")] if isinstance(key, str) else key
        if width_of(head) >= margin:
            lines, head = lines + wrap(head, width), []
        lines.append([*fit(head, margin - 1), gap(1), *first])
        lines += indented(rest, margin)
    return [[], rule(width, title), *lines] if lines else []


class Help(Page):
    """The pages of help. `begin_tour` is given where there is a tour to begin."""

    context: LookupContext
    title = "Help"
    size = (96, 60)
    is_for_reading = True
    hints = (("Tab", "Next page"), ("↑↓", "Scroll"))

    def __init__(self, context: LookupContext, begin_tour: Callable[[], None] | None) -> None:
        super().__init__(context)
        self._tab = 0
        self._begin_tour = begin_tour
        self._pages: dict[tuple[int, int], list[Line]] = {}

    def draw(self, width: int, height: int) -> list[Line]:
        tabs = [
            Span(
                f" {name} " if width >= NARROW else f"{name} ",
                "accent bold reverse" if tab == self._tab else "dim",
                f"tab:{tab}",
            )
            for tab, name in enumerate(_TABS)
        ]
        return [tabs, *self.scroll.window(self.lines(width - 1), width, height - 1)]

    def lines(self, width: int) -> list[Line]:
        if (self._tab, width) not in self._pages:
            pages = self._first_steps, self._keys, self._roll_line, self._commands
            self._pages[self._tab, width] = pages[self._tab](width)
        return self._pages[self._tab, width]

    def press(self, key: str) -> bool:
        if key in _SIDEWAYS or key.startswith("tab:"):
            self._tab = (self._tab + _SIDEWAYS[key]) % len(_TABS) if key in _SIDEWAYS else int(key[-1])
            self.scroll.top = 0
        elif key == "enter" and self._tab == 0 and self._begin_tour:
            self._begin_tour()
        elif key in ("q", *self.context.keymap.keys("help")):
            self.close()
        else:
            return super().press(key)
        return True

    def _first_steps(self, width: int) -> list[Line]:
        context, view = self.context, self.context.view
        shown = partial(context.keymap.shown, typing=True)
        bare, with_traits = view.rules.example_rolls
        if context.seat.role == "spectator":
            typed = [("say Well played", "Talk to the table. You are watching, so you play no character")]
        elif view.rules.rolls_only:
            typed = [(bare, "Roll with no sheet. The odds show as you type"), ("2d6+1", "Roll plain dice")]
        else:
            typed = self._lines_to_try(with_traits if view.actor(context.selected) else bare)
        if view.rules.rolls_only:
            keys = [("↑↓ Enter", "Open a sample, or make a chronicle"), ("Tab", "Roll another system's dice")]
        else:
            keys = [(" ".join(map(shown, AT_TABLE)), "The sheet, the fight and the log")]
            keys += [(shown("details"), "Unfold a roll's arithmetic")]
            if shown("guide"):
                keys.append((shown("guide"), "Make a character, step by step"))
        keys += [
            (shown("palette"), "Find any action or command"),
            ("Esc", f"Single letters become shortcuts, until you press {context.keymap.shown('line')}"),
            (shown("quit"), "Quit. Every change is saved already"),
        ]
        offer = [Span("Enter", "key bold"), Span(" starts a five-minute tour: a roll, a power, a fight and an undo.")]
        tour = [[], *wrap(styled(offer, "", "enter"), width)] if self._begin_tour else []
        margin = min(width // 2, 3 + max(cells(line) for line, _ in typed))
        return [
            *tour,
            *_table("Type a line and press Enter", typed, width, margin),
            *_table("Find your way", keys, width, margin),
        ]

    def _lines_to_try(self, roll: str) -> list[tuple[str, str]]:
        view = self.context.view
        lines = [(roll, "Roll. The odds show as you type")]
        if not view.cast:
            lines.append(("create Ada Quill", "Make a character"))
        lines.append(("power NAME", "Use a power from the sheet"))
        if self.context.seat.is_storyteller:
            lines.append(("fight party NAME", "Start a fight"))
        if view.has_command("attack"):
            lines.append(("attack NAME", "Strike. In a fight, Enter alone lists all"))
        return [*lines, ("undo", "Take back your last change"), ("help WORD", "Have a command explained")]

    def _key_rows(self, actions: list[Action]) -> list[tuple[str, str]]:
        """A numbered run of actions, such as the saved rolls, takes one row."""
        keymap, runs = self.context.keymap, dict[str, list[Action]]()
        for action in actions:
            runs.setdefault(action.id.rstrip("0123456789"), []).append(action)
        rows = []
        for first, *rest in runs.values():
            keys = (
                f"{keymap.shown(first.id)}–{keymap.shown(rest[-1].id)}"
                if rest
                else " ".join(map(key_name, keymap.keys(first.id)))
            )
            rows.append((keys or keymap.shown("palette"), first.help if keys else f"{first.label}: {first.help}"))
        return rows

    def _keys(self, width: int) -> list[Line]:
        context, here = self.context, self.context.screen_key
        actions = [action for action in context.keymap.actions.values() if here in action.screens]
        own = self._key_rows([action for action in actions if len(action.screens) == 1])
        if here == "combat":
            keyed = ((context.keymap.command_key(one.name, one.key), one) for one in context.view.commands)
            own += [(key, f"{one.name}: {one.summary}") for key, one in keyed if key]
        return [
            [],
            *paragraph(MODES, width, "dim"),
            *_table(f"On the {here.title()} screen", own, width),
            *_table("Everywhere", self._key_rows([action for action in actions if len(action.screens) > 1]), width),
            *_table("Moving and typing", FIXED_KEYS, width),
        ]

    def _roll_line(self, width: int) -> list[Line]:
        rules = self.context.view.rules
        bare, with_traits = rules.example_rolls
        rolls = [
            (bare, "A roll with no sheet"),
            (with_traits, "Traits from the sheet; a few letters of each will do"),
            ("NAME: …", "Roll or act as another character"),
            ("2d6+1", "Plain dice"),
        ]
        options = [(f"{option.word} N" if option.high else option.word, option.about) for option in rules.options]
        options += [
            ("diff 3, @3", "The difficulty"),
            ("+2, -1", "A modifier"),
            ("An effect's name", "Takes an effect that is offered under the line"),
            ("secret", "Only you and the Storyteller see it"),
            ("dice 3 8 10", "The faces of real dice, in place of rolling"),
            ("got 4", "A result that was counted at the table"),
            ("# a note", "Why, for the log"),
        ]
        dice = {
            Die(7, "hit"): "A success",
            Die(10, "critical"): "A critical face",
            Die(1, "bane"): "A face that does harm",
            Die(4, "dropped"): "A die that does not count",
            Die(5, "miss", True): "A special die, such as a Hunger die",
        }
        types = rules.damage_types
        marks = dict(zip([1, *[2] * (len(types) - 2), 3], types, strict=False))
        signs = [([die_span(die)], text) for die, text in dice.items()]
        signs += [([Span(*MARKS[mark])], f"A box of {name} damage") for mark, name in marks.items()]
        signs += [
            ([Span(ADDED, "good bold"), Span(TAKEN, "bad bold")], "A dot that an effect adds, and one that it takes"),
            ([SWITCHED_ON], "A power that is switched on"),
        ]
        return [
            *_table("[NAME:] POOL [options] [dice FACES] [# note]", rolls, width, 24),
            *_table("Options", options, width, 24),
            *_table("Signs", [*signs, ([HIDDEN], "Hidden from the players")], width, 24),
            *_table("In this chronicle", (("", hint) for hint in self.context.view.hints), width, 1),
        ]

    def _commands(self, width: int) -> list[Line]:
        groups: dict[str, list[Line]] = {}
        for command in self.context.view.commands:
            usage = [Span(command.name, "key bold"), Span(command.usage.removeprefix(command.name), "dim")]
            groups.setdefault(command.group, []).extend(
                [*wrap(usage, width, 4), *indented(paragraph(command.summary, width - 2), 2)]
            )
        return [line for title, lines in groups.items() for line in ([], rule(width, title), *lines)]
