"""The Start screen: recent chronicles, the samples, a new one, and dice that need none."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import clean
from gloaming.engine.systems import SYSTEMS, load_system
from gloaming.engine.table.opening import create_chronicle
from gloaming.sample_chronicles import Sample, copy_sample, folder_for, free_folder, samples
from gloaming.tui.config import user_folder
from gloaming.tui.remembered import recent_chronicles
from gloaming.tui.screens.base import Screen
from gloaming.tui.widgets.dialog import Choice, Picker, Question
from gloaming.tui.widgets.scrolling import Scroll, step_of
from gloaming.tui.widgets.text import (
    Line,
    Span,
    at_most,
    centred,
    clip,
    filled,
    fit,
    gap,
    key_hint,
    paragraph,
    rule,
    styled,
)

if TYPE_CHECKING:
    from gloaming.tui.contexts import StartContext

_NAME = (
    "▄▀▀▀ █   ▄▀▀▄ ▄▀▀▄ █▄ ▄█ █ █▄  █ ▄▀▀▀",
    "█ ▀█ █   █  █ █▄▄█ █ ▀ █ █ █ ▀▄█ █ ▀█",
    " ▀▀▀ ▀▀▀  ▀▀  ▀  ▀ ▀   ▀ ▀ ▀   ▀  ▀▀▀",
)
_MOTTO = "A table for live games in the World of Darkness"
_WIDEST = 72
_SIDE_BY_SIDE = 62


class MenuRow(NamedTuple):
    """One row of the Start screen's list."""

    group: str
    label: str
    note: str
    about: str
    run: Callable[[], object]


def _chronicles() -> Path:
    return user_folder("data") / "chronicles"


class StartScreen(Screen):
    """Lists the chronicles to open or make, while the roll line throws plain dice."""

    context: StartContext
    key = "start"
    footer = ("next_system", "repeat", "copy", "line")

    def __init__(self, context: StartContext) -> None:
        super().__init__(context)
        self._place = 0
        self._scroll = Scroll()
        open_chronicle = context.opener.open_chronicle
        self._items = [
            *(
                MenuRow(
                    "Recent", one.title, SYSTEMS.get(one.system, ""), one.path, partial(open_chronicle, Path(one.path))
                )
                for one in recent_chronicles()
            ),
            *(
                MenuRow("Samples", one.title, SYSTEMS[one.system], one.about, partial(self._open_sample, one))
                for one in samples()
            ),
            MenuRow("Your own", "New chronicle…", "", f"It is kept in {_chronicles()}", self._ask_system),
            MenuRow("Your own", "Open a folder…", "", "Any folder that holds a chronicle.toml.", self._ask_folder),
        ]

    @property
    def wants_log(self) -> bool:
        return self.context.connection.log.last_id > 0

    @property
    def speaker(self) -> str:
        return self.context.view.rules.system

    def draw(self, width: int, height: int) -> list[Line]:
        inner = min(_WIDEST, width - 4)
        spacer: list[Line] = [[]] if height >= 30 else []
        lines: list[Line] = []
        picked, label_width = 0, inner - 39 if inner >= _SIDE_BY_SIDE else inner
        for place, item in enumerate(self._items):
            if not place or item.group != self._items[place - 1].group:
                lines += [*spacer, rule(inner, item.group)]
            is_picked = place == self._place
            picked = len(lines) if is_picked else picked
            label = fit([Span(" ▸ " if is_picked else "   ", "accent"), Span(item.label, "bold")], label_width)
            note = [Span(f" {item.note}", "dim")] if label_width < inner else []
            lines.append(styled(fit([*label, *note], inner), "selection" if is_picked else "", f"item:{place}"))
        chosen = self._items[self._place]
        text = chosen.about if label_width < inner else " · ".join(filter(None, [chosen.note, chosen.about]))
        about = filled(at_most(paragraph(clean(text), inner, "dim italic"), 2, inner), inner, 2)
        is_plain = self.context.appearance.look.ascii or height < len(lines) + 9 or inner < len(_NAME[0])
        name = [[Span(row, "accent bold")] for row in (["G L O A M I N G"] if is_plain else _NAME)]
        top = [centred(line, inner) for line in (*name, *paragraph(_MOTTO, inner, "dim"), [])]
        tall = max(1, min(len(lines), height - len(top) - 3))
        self._scroll.reveal(picked - 1, picked, tall)
        block = [*top, *self._scroll.window(lines, inner + 1, tall), [], *about]
        margin = gap((width - inner) // 2)
        return filled([[]] * ((height - len(block) + 1) // 2) + [[margin, *line] for line in block], width, height)

    def press(self, key: str) -> bool:
        if key.startswith("item:"):
            self._place = int(key.removeprefix("item:"))
        if key == "enter" or key.startswith("item:"):
            self._items[self._place].run()
        elif step := step_of(key, len(self._items)):
            self._place = max(0, min(len(self._items) - 1, self._place + step))
        else:
            return False
        return True

    def press_on_empty_line(self, key: str) -> bool:
        if key == "tab":
            self.do_next_system()
        return key == "tab" or (len(key) > 1 and self.press(key))

    def hints(self) -> list[Line]:
        if self.context.typing and self.context.line.text:
            return super().hints()
        own = [key_hint("↑↓", "Choose"), key_hint("Enter", "Open", "enter")]
        return own + ([key_hint("Tab", "Other dice", "action:next_system")] if self.context.typing else super().hints())

    def advice(self, width: int) -> list[Line]:
        rules = self.context.view.rules
        words = [
            Span(f"Or just roll {SYSTEMS.get(rules.system, rules.system)} dice: ", "dim"),
            Span(rules.example_rolls[0]),
        ]
        tour = [
            Span("New here? Type ", "dim"),
            Span("tour", "key bold", "action:tour"),
            Span(" and press Enter.", "dim"),
        ]
        return [clip(words, width), clip(tour, width)]

    def do_next_system(self) -> None:
        keys = list(SYSTEMS)
        self.context.opener.roll_dice_of(keys[(keys.index(self.context.view.rules.system) + 1) % len(keys)])

    def _open_sample(self, sample: Sample) -> None:
        open_chronicle, usual = self.context.opener.open_chronicle, folder_for(_chronicles(), sample.title)

        def begin() -> None:
            open_chronicle(copy_sample(sample.system, free_folder(_chronicles(), sample.title)))

        if not (usual / "chronicle.toml").is_file():
            begin()
            return
        choices = [
            Choice("Carry on", partial(open_chronicle, usual), "with your copy"),
            Choice("Start afresh", begin, "in a new copy"),
        ]
        self.context.open(Picker(self.context, sample.title, choices))

    def _ask_system(self) -> None:
        choices = [Choice(key, partial(self._ask_rules, key), name) for key, name in SYSTEMS.items()]
        self.context.open(Picker(self.context, "Which rules?", choices))

    def _ask_rules(self, system: str) -> None:
        changes = [rule.about for rule in load_system(system).house_rules if rule.published is not None]
        if not changes:
            self._ask_approval(system)
            return
        later = "Either way the app does the sums, and House rules can change this later."
        choices = [
            Choice(
                "Detailed",
                partial(self._ask_approval, system),
                "fuller, harsher combat rules: the usual choice here",
                about=later,
            ),
            Choice(
                "Published",
                partial(self._ask_approval, system, published=True),
                "gentler, and closer to the game's core book",
                about=". ".join([*changes, "Turns and actions stay as they are"]) + ".",
            ),
        ]
        self.context.open(Picker(self.context, "Which way to play?", choices))

    def _ask_approval(self, system: str, *, published: bool = False) -> None:
        then = partial(self._ask_title, system, published=published)
        choices = [
            Choice(
                "Trust them",
                partial(then, approve_edits=False),
                "edits count at once",
                about="The log shows every edit, and you can undo any. House rules can change this later.",
            ),
            Choice(
                "Ask me first",
                partial(then, approve_edits=True),
                "one key approves",
                about="Ratings, tracks and the conditions that you gave wait for you. Making a character does not.",
            ),
        ]
        self.context.open(Picker(self.context, "When players edit their sheets", choices))

    def _ask_title(self, system: str, *, published: bool, approve_edits: bool) -> None:
        def make(title: str) -> None:
            if not title:
                raise Refusal("Give the chronicle a title.")
            folder = free_folder(_chronicles(), title)
            create_chronicle(folder, system, title, published=published, approve_edits=approve_edits)
            self.context.opener.open_chronicle(folder)

        self.context.open(Question(self.context, "New chronicle", "What is it called?", make))

    def _ask_folder(self) -> None:
        from gloaming.engine.table.commands.files import typed_path
        from gloaming.tui.widgets.path_question import PathQuestion

        def take(folder: str) -> None:
            self.context.opener.open_chronicle(typed_path(folder))

        self.context.open(PathQuestion(self.context, "Open a folder", "Where is the chronicle?", take))
