"""One seat's side of the app: the screen, the dialogs and the roll line that it has open, and playing its lines."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from gloaming.engine.hosting.connection import Connection, Place
from gloaming.engine.hosting.faults import FAULT, log_fault
from gloaming.engine.model.errors import Incomplete, MoreDice, Refusal, RuleRefusal
from gloaming.engine.table.table import Result
from gloaming.engine.table.views.preview import Preview
from gloaming.tui.actions import ACTIONS, AT_TABLE
from gloaming.tui.config import Config
from gloaming.tui.keymap import Keymap
from gloaming.tui.news import News
from gloaming.tui.widgets.feed import Feed
from gloaming.tui.widgets.offers import OfferTaker
from gloaming.tui.widgets.roll_line import RollLine
from gloaming.tui.widgets.text import Span

if TYPE_CHECKING:
    from gloaming.engine.hosting.snapshot import Snapshot
    from gloaming.engine.model.rolls import Offer
    from gloaming.engine.model.work import Work
    from gloaming.tui.app_words import AppWord
    from gloaming.tui.appearance_settings import AppearanceSettings
    from gloaming.tui.contexts import ChronicleOpener, Terminal
    from gloaming.tui.screens.base import Screen
    from gloaming.tui.tour import Tour
    from gloaming.tui.widgets.aim import Aim
    from gloaming.tui.widgets.dialog import Dialog

_SLICE_SECONDS = 0.004
_SHORT_REPLY = 76


class _Refused(NamedTuple):
    """A refusal under the roll line, and the last entry at which it was true. That of a key has no `line`."""

    message: Span
    entry_id: int
    line: str
    actor: str


class Workspace:
    """Holds what one seat has open, and plays its lines. It knows nothing of keys, or of how it is drawn.

    While `typing`, characters go to the roll line; otherwise they are actions.
    `message` stands under the roll line until the next key, with a `suggestion` that Tab takes.
    `refused_by_rule` and `last_roll` are a line and its actor. `revision` rises whenever more than the roll line may
    have changed.
    """

    def __init__(self, connection: Connection, terminal: Terminal, config: Config) -> None:
        self.connection = connection
        self.seat = seat = connection.seat
        self.terminal: Terminal = terminal
        self._rings_bell = config.bell
        place = connection.place
        self.keymap = Keymap(ACTIONS, {} if seat.remote else config.keys, lambda action: action.when(self))
        self.line = RollLine(lambda: self.preview.completions, lambda: connection.identity)
        self.offer_taker = OfferTaker(self.line, self.keymap, self._with_offer)
        self.news = News(connection, Feed(connection, self.work))
        self.revision = 0
        self.is_stale = False
        self.size = 80, 24
        self.typing = True
        self.dialogs: list[Dialog] = []
        self.aim: Aim | None = None
        self.message: Span | None = None
        self._refused: _Refused | None = None
        self.suggestion = ""
        self.last_reply = ""
        self.tour: Tour | None = None
        self.refused_by_rule: tuple[str, str] | None = None
        self.last_roll: tuple[str, str] | None = None
        self.last_action = self.last_key = ""
        self.jobs: list[Iterator[object]] = []
        # While a line has yet to be played, the keys and pastes that came after it.
        self.held_input: list[Callable[[], None]] | None = None
        self._shown_character = place.selected
        self._line_actor: str | None = None
        # Whether the line was offered in keys mode, which is back once the line is done.
        self.is_line_offered = False
        self._previewed: tuple[object, Preview] = None, Preview()
        self._screens: dict[str, Screen] = {}
        self.show(self._first_screen(place))
        self.refresh()

    def _first_screen(self, place: Place) -> str:
        if self.view.rules.rolls_only:
            return "start"
        if place.screen in AT_TABLE:
            return place.screen
        return "combat" if self.view.is_fighting else "sheet"

    @property
    def screen_key(self) -> str:
        return self.screen.key

    @property
    def appearance(self) -> AppearanceSettings:
        return self.terminal.appearance

    @property
    def opener(self) -> ChronicleOpener:
        return self.terminal

    @property
    def can_close_chronicle(self) -> bool:
        return self.terminal.owns_room

    @property
    def is_touring(self) -> bool:
        return self.tour is not None

    def end_tour(self) -> None:
        self.tour = None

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
        return self._line_actor if self.line.text and self._line_actor is not None else self.screen.selected

    @property
    def preview(self) -> Preview:
        key = self.line.text, self.selected, self.view, self.connection.log.last_id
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
        return self.typing and all(dialog.leaves_line_open for dialog in self.dialogs)

    @property
    def app_word(self) -> AppWord | None:
        if not self.preview.error:
            return None
        from gloaming.tui.app_words import app_word

        return app_word(self, self.line.text)

    def _with_offer(self, line: str, offer: Offer) -> str:
        return self.view.taking(line, offer, self.selected)

    def hold_actor(self) -> None:
        """The line that is being typed goes on acting as whoever is selected now."""
        self._line_actor = self.selected

    def select(self, character_id: str) -> None:
        self._shown_character = character_id
        self._line_actor = None

    def _make_screen(self, screen_key: str) -> Screen:
        """A screen's module is imported when it is first shown."""
        if screen_key == "sheet":
            from gloaming.tui.screens.sheet import SheetScreen

            return SheetScreen(self)
        if screen_key == "combat":
            from gloaming.tui.screens.combat import CombatScreen

            return CombatScreen(self)
        if screen_key == "log":
            from gloaming.tui.screens.log import LogScreen

            return LogScreen(self)
        from gloaming.tui.screens.start import StartScreen

        return StartScreen(self)

    def show(self, screen_key: str) -> None:
        if screen_key not in self._screens:
            self._screens[screen_key] = self._make_screen(screen_key)
        self.screen = self._screens[screen_key]
        self.dialogs.clear()
        self.aim = None

    def open(self, dialog: Dialog) -> None:
        self.dialogs = [*(other for other in self.dialogs if type(other) is not type(dialog)), dialog]

    def open_notebook(self, what: str, name: str) -> None:
        from gloaming.tui.screens.desk.notebook import open_notebook

        self.news.shown_page = None
        open_notebook(self, what, name)

    def open_story(self, session: int = 0) -> None:
        from gloaming.tui.screens.desk.story import StoryReader

        self.news.previously = None
        self.dialogs = [StoryReader(self, session or self.view.last_played_session(), self.size[0])]

    def open_hosting(self) -> None:
        from gloaming.tui.screens.hosting import open_hosting

        open_hosting(self)

    def open_last_reply(self) -> None:
        from gloaming.tui.screens.messages import Replies

        if not self.last_reply:
            raise Refusal("There has been no long reply yet.")
        self.open(Replies(self, self.last_reply))

    def say(self, text: str, role: str = "") -> None:
        self.message, self.refused_by_rule, self.suggestion = Span(text, role), None, ""

    def _refuse(self, refusal: Refusal, role: str, line: str = "", actor: str = "") -> None:
        self.say(str(refusal), role)
        if self.message:
            self._refused = _Refused(self.message, self.connection.log.last_id, line, actor)

    def _drop_outdated_refusal(self) -> None:
        """Once the table has moved on, a refusal stays only if its line would still get it."""
        refused, last_id = self._refused, self.connection.log.last_id
        if refused is None or refused.message is not self.message or refused.entry_id == last_id:
            return
        if refused.line and self.view.preview(refused.line, refused.actor).text == refused.message.text:
            self._refused = refused._replace(entry_id=last_id)
        else:
            self.message = self.refused_by_rule = self._refused = None

    def copy(self, text: str) -> None:
        self.terminal.copy_to_clipboard(text)
        self.say("Copied, if this terminal lets programs use the clipboard.", "good")

    def work(self, job: Iterator[object]) -> None:
        """Advance the job between keys until it ends."""
        self.jobs.append(job)

    def start_typing(self) -> None:
        self.dialogs.clear()
        self.typing = True

    def offer(self, line: str, actor: str | None = None) -> None:
        """Put a line in the roll line to be finished. Enter or Esc goes back to the mode that was on."""
        if self.line.text.strip() and not self.is_line_offered:
            self.line.history.add(self.line.text)
        self.is_line_offered = self.is_line_offered or not self.typing
        self._line_actor = self.screen.selected if actor is None else actor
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
            self._refuse(refusal, "mixed" if isinstance(refusal, RuleRefusal | Incomplete) else "bad", line, actor)
            self.suggestion = "" if self.dialogs else refusal.suggestion
            if isinstance(refusal, RuleRefusal) and self.seat.is_storyteller:
                self.refused_by_rule = line, actor
            elif isinstance(refusal, MoreDice) and line == self.line.text:
                self.line.set(line.rstrip() + " ")
            return None
        self.message = self.refused_by_rule = None
        if result.entry and result.entry.rolls and not result.entry.link and result.is_repeatable:
            self.last_roll = line, actor
        if result.work and not result.opens[0]:
            job = self._with_progress(result.work, partial(self._show_result, line, is_late=result.is_played))
            self.work(job if result.is_played else self._holding_input(job))
        else:
            self._show_result(line, result)
        return result

    def run_or_refuse(self, line: str) -> None:
        """A refusal is raised again, so that a `Question` stays open with what was typed."""
        if self.run(line) is None:
            raise Refusal(self.message.text if self.message else "That was refused.")

    def _with_progress(self, work: Work[Result], show: Callable[[Result], None]) -> Iterator[None]:
        """A job for a slow line. Its progress, under the roll line, never replaces what was said since."""
        told = None
        try:
            while True:
                try:
                    progress = next(work)
                except StopIteration as end:
                    result: Result = end.value
                    break
                if self.message is None or self.message is told:
                    self.message = told = Span(str(progress), "dim")
                yield
        finally:
            if self.message is told:
                self.message = None
        show(result)
        self.refresh()

    def _holding_input(self, job: Iterator[None]) -> Iterator[None]:
        """What is typed meanwhile may rest on the line, as `assign` does on `invite`, so it is taken afterwards."""
        held = self.held_input = list[Callable[[], None]]()

        def then_release() -> Iterator[None]:
            with self.guarded("a line that had to wait"):
                yield from job
            self.held_input = None
            for take in held:
                take()

        return then_release()

    def _show_result(self, line: str, result: Result, *, is_late: bool = False) -> None:
        if self.tour:
            self.tour.notice(result)
        replies = "\n".join(result.replies)
        if result.command == "host" and (self.connection.hosting or line.strip().lower() == "host"):
            self.open_hosting()
        elif result.opens[0] == "story":
            self.open_story(int(result.opens[1]))
        elif result.opens[0]:
            self.open_notebook(*result.opens)
        elif result.command in ("simulate", "encounters"):
            from gloaming.tui.screens.desk.encounters import open_for

            open_for(self, result)
        elif "\n" in replies or len(replies) > _SHORT_REPLY:
            self.last_reply = replies
            # A panel that opened now would take the Enter that was meant for something else.
            if is_late and (self.dialogs or self.line.text):
                self.say("That is ready. To read it, choose Last reply in the palette.")
            else:
                self.open_last_reply()
        elif replies:
            self.say(replies)

    def submit(self, prefix: str = "") -> None:
        """Play the roll line. A line that is refused stays there, to be mended."""
        text, before, was_fighting = self.line.text, self.view.cast, self.view.is_fighting
        self.aim = None
        if text.strip() and (result := self.run(prefix + text, self.selected)):
            self.line.history.add(text.strip())
            self.clear_line()
            if self.screen.key == "sheet" and not was_fighting and self.view.is_fighting:
                # Or the next line would act as the sheet's character, and not as the first combatant.
                self.show("combat")
            elif result.entry and self.screen.key == "sheet" and len(self.view.cast) > len(before):
                made = (who_id for who_id in result.entry.characters if who_id not in before)
                self.select(next(made, self.shown_character))
        elif not text.strip() and self.is_line_offered:
            self.clear_line()

    def clear_line(self) -> None:
        self.line.set("")
        self.typing = self.typing and not self.is_line_offered
        self.is_line_offered, self._line_actor, self.aim = False, None, None

    def refresh(self) -> None:
        """Take in whatever has changed at the table."""
        self.is_stale = False
        self.revision += 1
        with self.guarded("an update"):
            calls_for_bell = self.news.gather()
            self._drop_outdated_refusal()
            if screen_key := self.news.follow_the_fight(self.screen.key, is_busy=bool(self.line.text or self.dialogs)):
                self.show(screen_key)
                # A letter that was meant for the last screen must not play one of this screen's actions.
                self.typing = True
            if calls_for_bell and self._rings_bell:
                self.terminal.bell()

    @contextmanager
    def guarded(self, doing: str) -> Iterator[None]:
        """No refusal and no fault of ours ends the app."""
        try:
            yield
        except Refusal as refusal:
            self._refuse(refusal, "bad")
        except Exception as error:
            logged = log_fault(error, doing)
            self.say(FAULT if self.seat.remote else logged, "dire")

    def advance(self) -> None:
        """Give the jobs one short slice of time."""
        end = time.perf_counter() + _SLICE_SECONDS
        job = self.jobs.pop(0)
        with self.guarded("a long job"):
            for _ in job:
                if time.perf_counter() > end:
                    self.jobs.append(job)
                    break
        self.revision += 1
