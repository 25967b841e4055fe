"""One seat's app, apart from its terminal: keys go in, lines are played, and rows of text come out."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from gloaming.engine.hosting.connection import Connection, Place
from gloaming.engine.hosting.faults import FAULT, log_fault
from gloaming.engine.model.errors import Incomplete, MoreDice, Refusal, RuleRefusal
from gloaming.engine.table.table import Result
from gloaming.engine.table.views.preview import Preview
from gloaming.tui import shortcuts
from gloaming.tui.action import AT_TABLE, Action
from gloaming.tui.actions import ACTIONS
from gloaming.tui.config import Config
from gloaming.tui.frame import Frame, is_too_small
from gloaming.tui.key_parser import NOT_ESCAPE
from gloaming.tui.keymap import Keymap, works_while_typing
from gloaming.tui.news import News
from gloaming.tui.screens.base import Screen, make_screen
from gloaming.tui.screens.desk import show_instead
from gloaming.tui.widgets import editor, offers
from gloaming.tui.widgets.feed import Feed
from gloaming.tui.widgets.roll_line import RollLine
from gloaming.tui.widgets.text import DRAG, Line, Span, filled, paragraph

if TYPE_CHECKING:
    from gloaming.engine.hosting.snapshot import Snapshot
    from gloaming.tui.app_words import AppWord
    from gloaming.tui.appearance_settings import AppearanceSettings
    from gloaming.tui.tour import Tour
    from gloaming.tui.widgets.aim import Aim
    from gloaming.tui.widgets.dialog import Dialog

_SLICE_SECONDS = 0.004
_SHORT_REPLY = 76
_BESIDE_UNSAVED_WORK = ("help", "notices", "quit")
_SHARED_WITH_THE_LINE = {"ctrl+f": "force", "ctrl+y": "answer", "ctrl+z": "undo", "ctrl+d": "details"}


class Terminal(Protocol):
    """What a shell needs of the app around it. One that `owns_room` may open other chronicles."""

    owns_room: bool
    appearance: AppearanceSettings

    def bell(self) -> None: ...

    def copy_to_clipboard(self, text: str) -> None: ...

    def exit(self) -> None: ...

    def open_chronicle(self, path: Path | None) -> None: ...

    def open_tour(self, system: str) -> None: ...

    def roll_dice_of(self, system: str) -> None: ...


class Shell:
    """While `typing`, characters go to the roll line; otherwise they are actions.

    `message` stands under the roll line until the next key, with a `suggestion` that Tab takes.
    `forceable` and `last_roll` are a line and its actor.
    """

    def __init__(self, connection: Connection, terminal: Terminal, config: Config) -> None:
        self.connection = connection
        self.seat = seat = connection.seat
        self.log = connection.log
        self.terminal: Terminal = terminal
        self.config = config
        place = connection.place
        self.keymap = Keymap(ACTIONS, {} if seat.remote else config.keys, lambda action: action.when(self))
        self.line = RollLine(lambda: self.preview.completions, lambda: connection.identity)
        self.taking = offers.Taking(self, self.line)
        self.feed = Feed(connection, self.work)
        self.news = News(self)
        self.is_stale = False
        self.size = 80, 24
        self.typing = True
        self.dialogs: list[Dialog] = []
        self.aim: Aim | None = None
        self.message: Span | None = None
        self.suggestion = ""
        self.last_reply = ""
        self.tour: Tour | None = None
        self.forceable: tuple[str, str] | None = None
        self.last_roll: tuple[str, str] | None = None
        self.last_action = self.last_key = ""
        self.jobs: list[Iterator[object]] = []
        # While a line has yet to be played, the keys and pastes that came after it.
        self.held: list[Callable[[], None]] | None = None
        self._shown_character = place.selected
        self._writing_as: str | None = None
        self._offered = False
        self._before_escape: Callable[[], None] | None = None
        self._previewed: tuple[object, Preview] = None, Preview()
        self._frame = Frame(self)
        self._screens: dict[str, Screen] = {}
        usual = "combat" if self.view.is_fighting else "sheet"
        self.show("start" if self.view.rules.rolls_only else place.screen if place.screen in AT_TABLE else usual)
        self.refresh()

    @property
    def view(self) -> Snapshot:
        return self.connection.view

    @property
    def place(self) -> Place:
        return Place(self.screen.key, self._shown_character, self.news.heard)

    @property
    def shown_character(self) -> str:
        """The id of the character on the Sheet screen."""
        if not self.view.row(self._shown_character):
            self._shown_character = next(iter(self.view.cast), "")
        return self._shown_character

    @property
    def selected(self) -> str:
        """Who lines act as. It holds still while one is typed, even if the turn passes."""
        return self._writing_as if self.line.text and self._writing_as is not None else self.screen.selected

    @property
    def preview(self) -> Preview:
        key = self.line.text, self.selected, self.view, self.log.last_id
        if self._previewed[0] != key:
            self._previewed = key, Preview(FAULT, "wrong")
            try:
                self._previewed = key, self.view.preview(key[0], key[1])
            except Exception as error:
                log_fault(error, f"the preview of {key[0]}")
        return self._previewed[1]

    @property
    def is_line_open(self) -> bool:
        """Whether a character would go to the roll line."""
        return self.typing and all(dialog.is_for_reading for dialog in self.dialogs)

    @property
    def app_word(self) -> AppWord | None:
        if not self.preview.error:
            return None
        from gloaming.tui.app_words import app_word

        return app_word(self)

    def select(self, character_id: str) -> None:
        self._shown_character = character_id
        self._writing_as = None

    def show(self, key: str) -> None:
        if key not in self._screens:
            self._screens[key] = make_screen(key, self)
        self.screen = self._screens[key]
        self.dialogs.clear()
        self.aim = None

    def open(self, dialog: Dialog) -> None:
        self.dialogs = [*(other for other in self.dialogs if type(other) is not type(dialog)), dialog]

    def say(self, text: str, role: str = "") -> None:
        self.message, self.forceable, self.suggestion = Span(text, role), None, ""

    def copy(self, text: str) -> None:
        self.terminal.copy_to_clipboard(text)
        self.say("Copied, if this terminal lets programs use the clipboard.", "good")

    def work(self, job: Iterator[object]) -> None:
        """Advance the job between keys until it ends."""
        self.jobs.append(job)

    def start_typing(self) -> None:
        self.dialogs.clear()
        self.typing = True

    def give_way(self, typed: str) -> bool:
        """Close the dialogs so that a line can be typed, unless one holds work or hides the roll line."""
        if any(dialog.is_unsaved or dialog.fills_screen for dialog in self.dialogs):
            self.say(f"{typed} does nothing here. To type a line, press Esc first.", "dim")
            return False
        self.start_typing()
        return True

    def offer(self, line: str, actor: str | None = None) -> None:
        """Put a line in the roll line to be finished. Enter or Esc goes back to the mode that was on."""
        if self.line.text.strip() and not self._offered:
            self.line.history.add(self.line.text)
        self._offered = self._offered or not self.typing
        self._writing_as = self.screen.selected if actor is None else actor
        self.aim = None
        self.line.set(line)
        self.start_typing()

    def run(self, line: str, actor: str | None = None) -> Result | None:
        """Play a line, or say why not."""
        actor = self.screen.selected if actor is None else actor
        self.news.move_on()
        try:
            result = self.connection.begin(line, actor)
        except Refusal as refusal:
            self.say(str(refusal), "mixed" if isinstance(refusal, RuleRefusal | Incomplete) else "bad")
            self.suggestion = "" if self.dialogs else refusal.suggestion
            if isinstance(refusal, RuleRefusal) and self.seat.is_storyteller:
                self.forceable = line, actor
            elif isinstance(refusal, MoreDice) and line == self.line.text:
                self.line.set(line.rstrip() + " ")
            return None
        self.message = self.forceable = None
        if result.entry and result.entry.rolls and not result.entry.link and result.is_repeatable:
            self.last_roll = line, actor
        if result.work and not result.opens[0]:
            from gloaming.tui.waiting import holding_keys, see_through

            job = see_through(self, result.work, partial(self._show_result, line, is_late=result.is_played))
            self.work(job if result.is_played else holding_keys(self, job))
        else:
            self._show_result(line, result)
        return result

    def _show_result(self, line: str, result: Result, *, is_late: bool = False) -> None:
        if self.tour:
            self.tour.notice(result)
        replies = "\n".join(result.replies)
        if result.command == "host" and (self.connection.hosting or line.strip().lower() == "host"):
            shortcuts.show_hosting(self)
        elif result.opens[0]:
            show_instead(self, *result.opens)
        elif result.command in ("simulate", "encounters"):
            from gloaming.tui.screens.desk.encounters import open_for

            open_for(self, result)
        elif "\n" in replies or len(replies) > _SHORT_REPLY:
            self.last_reply = replies
            # A panel that opened now would take the Enter that was meant for something else.
            if is_late and (self.dialogs or self.line.text):
                self.say("That is ready. To read it, choose Last reply in the palette.")
            else:
                shortcuts.show_reply(self)
        elif replies:
            self.say(replies)

    def submit(self, prefix: str = "") -> None:
        text, before, was_fighting = self.line.text, self.view.cast, self.view.is_fighting
        self.aim = None
        if word := self.app_word:
            self._clear_line()
            word.run(self)
        elif text.strip() and (result := self.run(prefix + text, self.selected)):
            self.line.history.add(text.strip())
            self._clear_line()
            if self.screen.key == "sheet" and not was_fighting and self.view.is_fighting:
                # Or the next line would act as the sheet's character, and not as the first combatant.
                self.show("combat")
            elif result.entry and self.screen.key == "sheet" and len(self.view.cast) > len(before):
                made = (who_id for who_id in result.entry.characters if who_id not in before)
                self.select(next(made, self.shown_character))
        elif not text.strip() and self._offered:
            self._clear_line()

    def _clear_line(self) -> None:
        self.line.set("")
        self.typing = self.typing and not self._offered
        self._offered, self._writing_as, self.aim = False, None, None

    def refresh(self) -> None:
        """Take in whatever has changed at the table."""
        self.is_stale = False
        self._frame.forget()
        with self.guarded("an update"):
            self.news.gather()

    @contextmanager
    def guarded(self, doing: str) -> Iterator[None]:
        """No refusal and no fault of ours ends the app."""
        try:
            yield
        except Refusal as refusal:
            self.say(str(refusal), "bad")
        except Exception as error:
            logged = log_fault(error, doing)
            self.say(FAULT if self.seat.remote else logged, "dire")

    def press(self, key: str) -> None:
        """Take a character, a key's name, a turn of the wheel or a span's `click`."""
        if self.held is not None:
            self.held.append(partial(self.press, key))
            return
        if key.startswith("escape+"):
            from gloaming.tui.chords import press_after_escape

            press_after_escape(self, key.removeprefix("escape+"))
            return
        key = key if key.isascii() else self._in_latin(key)
        action = self._action_for(key)
        if is_too_small(*self.size) and not (action and action.id == "quit"):
            # Nothing can be seen, so nothing is played.
            return
        suggestion, self.suggestion = self.suggestion if self.message else "", ""
        if not (action and action.id == "force"):
            self.message = self.forceable = None
        only_typed = False
        with self.guarded(f"{key} on {self.screen.key}, with the line {self.line.text}"):
            if suggestion and key == "tab":
                self._take_suggestion(suggestion)
            else:
                only_typed = self._dispatch("escape" if key == "action:escape" else key, action)
        self.last_action, self.last_key = action.id if action else "", key
        if not only_typed:
            self.line.deed = ""
            self.refresh()

    def paste(self, text: str) -> None:
        """Pasted text is never played, and never taken for keys."""
        if self.held is not None:
            self.held.append(partial(self.paste, text))
            return
        if is_too_small(*self.size):
            return
        self.message = self.forceable = self.aim = None
        if self.dialogs:
            self.dialogs[-1].paste(text)
        else:
            self._writing_as, self.typing = self.selected, True
            self.line.insert(text.strip("\r\n"))
        self.refresh()

    def _take_suggestion(self, line: str) -> None:
        if self.typing and self.line.text:
            self.line.rewrite(line)
        else:
            self.offer(line)

    def _in_latin(self, key: str) -> str:
        """Unless it is text, a click, or a key that the user gave to an action."""
        from gloaming.tui.layouts import latin_key

        is_key = not (self.typing or self.dialogs) if len(key) == 1 else works_while_typing(key)
        return latin_key(key) if is_key and not self.keymap.action_for(self.screen.key, key) else key

    def _action_for(self, key: str) -> Action | None:
        if key.startswith("action:"):
            return self.keymap.actions.get(key.removeprefix("action:"))
        if (self.typing or self.dialogs) and not works_while_typing(key):
            return None
        action = self.keymap.action_for(self.screen.key, key)
        if action and action.id == _SHARED_WITH_THE_LINE.get(key) and self.typing and not self.dialogs:
            from gloaming.tui.chords import edits_the_line

            return None if edits_the_line(self, key) else action
        return action

    def _dispatch(self, key: str, action: Action | None) -> bool:
        """True if nothing but the roll line changed."""
        if len(key) > 1 and self._take_aside(key):
            return False
        if self.dialogs and self._press_in_dialog(key):
            return False
        if action and action.id not in _BESIDE_UNSAVED_WORK and any(dialog.is_unsaved for dialog in self.dialogs):
            self.say("The form is not saved. Save it or close it first.", "mixed")
        elif action:
            self.do(action)
        elif key.startswith(offers.CLICK):
            shortcuts.take_offer(self, key.removeprefix(offers.CLICK))
        elif key in ("escape", "ctrl+c"):
            self._back_out(key)
        elif key.startswith("alt+"):
            from gloaming.tui.chords import press_with_alt

            return press_with_alt(self, key)
        elif self.dialogs or (self.aim and self.aim.press(key)):
            pass
        elif self.typing or key.startswith(editor.CLICK):
            self.typing = True
            return self._type(key)
        elif not self.screen.press(key) and len(key) == 1:
            self.say(f"“{key}” does nothing here. To type a line, press {self.keymap.shown('line')}", "dim")
        return False

    def _take_aside(self, key: str) -> bool:
        """Take what is for no dialog, screen or line."""
        name = key.removeprefix(DRAG)
        if name.startswith("bar:"):
            from gloaming.tui.widgets.scrolling import pull_bar

            pull_bar(key)
        elif key == NOT_ESCAPE:
            if self.last_key == "escape" and self._before_escape:
                self._before_escape()
        elif self.tour and not self.dialogs and (key.startswith("tour:") or not (self.line.text or self.aim)):
            return (self.typing or key == "ctrl+c" or key.startswith("tour:")) and self.tour.press(key)
        else:
            return False
        return True

    def _press_in_dialog(self, key: str) -> bool:
        """False passes the key on, and the dialogs may have made way for it."""
        dialog, is_character = self.dialogs[-1], len(key) == 1
        if is_character and self.is_line_open:
            return not self.give_way(f"“{key}”")
        if dialog.press(key):
            return True
        if is_character:
            from gloaming.tui.layouts import latin_key

            if (latin := latin_key(key)) != key and dialog.press(latin):
                return True
            return not self.give_way(f"“{key}”") or key in self.keymap.keys("line")
        if key == "enter" and dialog.is_for_reading:
            dialog.close()
            return True
        return False

    def do(self, action: Action) -> None:
        run: Callable[[], object] = partial(action.run, self) if action.run else getattr(self.screen, f"do_{action.id}")
        run()

    def _type(self, key: str) -> bool:
        was_aiming, self.aim = self.aim, None
        if not self.line.text and self.screen.press_on_empty_line(key):
            return False
        self._writing_as = self.selected
        if key == "enter":
            self.submit()
        elif key == "ctrl+z" and not self.line.can_undo:
            self.say("The line has no edit to take back. For the table's, type: undo", "dim")
            return not was_aiming
        elif self.line.press(key):
            return not was_aiming
        else:
            self.screen.press(key)
        return False

    def _back_out(self, key: str) -> None:
        self._before_escape = partial(self._go_back_to, self.typing, self._offered, self.line.text, [*self.dialogs])
        if self.dialogs:
            self.dialogs[-1].close()
        elif key == "ctrl+c" and self.line.selection:
            self.copy(self.line.selection)
        elif self._offered or (key == "ctrl+c" and self.line.text):
            self._clear_line()
        elif key == "ctrl+c":
            shortcuts.say_how_to_quit(self)
        elif self.typing:
            self.typing, self.aim = False, None
        elif not self.screen.back_out():
            self.news.dismiss()

    def _go_back_to(self, typing: bool, offered: bool, text: str, dialogs: list[Dialog]) -> None:
        self.typing, self._offered, self.dialogs = typing, offered, dialogs
        if text != self.line.text:
            self.line.set(text)

    def advance(self) -> None:
        """Give the jobs one short slice of time."""
        end = time.perf_counter() + _SLICE_SECONDS
        job = self.jobs.pop(0)
        with self.guarded("a long job"):
            for _ in job:
                if time.perf_counter() > end:
                    self.jobs.append(job)
                    break
        self._frame.forget()

    def rows(self, width: int, height: int) -> list[Line]:
        """The whole screen. A dialog that fails to draw is closed, and a screen that fails gives way to the log."""
        self.size = width, height
        # A frame may fall due before the news has been taken in.
        if self.is_stale:
            self.refresh()
        for _ in range(3):
            with self.guarded(f"drawing {self.screen.key}"):
                return self._frame.rows(width, height)
            self.show(self.screen.key if self.dialogs or self.view.rules.rolls_only else "log")
        return filled(paragraph(FAULT, width, "dire"), width, height)
