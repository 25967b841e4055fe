"""What one seat has yet to attend to: notices, prompts, whispers, its own last result and a fight that calls."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from gloaming.engine.model.errors import Problem
from gloaming.engine.model.seat import STORYTELLER
from gloaming.engine.table.views.fight import TurnView
from gloaming.engine.table.views.log import EntryView, NoteView, RollView
from gloaming.tui.widgets.feed import Feed, FoldedFeed
from gloaming.tui.widgets.last_drawn import LastDrawn

if TYPE_CHECKING:
    from gloaming.engine.hosting.connection import Connection
    from gloaming.engine.hosting.snapshot import Snapshot
    from gloaming.engine.table.views.pages import PageRow
    from gloaming.engine.table.views.pending import PromptView, RequestView
    from gloaming.engine.table.views.story import Story
    from gloaming.tui.answer_keys import AnswerKeys

_NOTICES_KEPT = 50
_RESULTS_KEPT = 10
# How far back a seat that sits down looks for its last result, and for whispers.
_LOOK_BACK = 100
# A Storyteller's first screen is the start of the app, so it reads no more than it would show.
_HOSTS_LOOK_BACK = 10


class OwnResult(NamedTuple):
    """A seat's own last roll, and the entry that it is in."""

    entry: EntryView
    roll: RollView


class News:
    """Keeps track of what has happened at the table that this seat should be shown.

    `fresh` notices stay in sight until the seat has acted, and `whispers` until it has read them.
    """

    def __init__(self, connection: Connection, whole_feed: Feed) -> None:
        self.seat = connection.seat
        self.log = connection.log
        self.whole_feed = whole_feed
        self._connection = connection
        self.fresh: list[str] = []
        self.notices: list[str] = []
        self.prompts: list[PromptView] = []
        self.drawn_prompts = LastDrawn()
        self.turn = TurnView()
        self.previously: Story | None = None
        self.shown_page: PageRow | None = None
        self.has_acted = False
        self._pages: list[PageRow] | None = None
        self.whispers: list[EntryView] = []
        self.is_unfolded = False
        self._folded = FoldedFeed(self.whole_feed)
        self._own: deque[int] = deque(maxlen=_RESULTS_KEPT)
        self._taken_in: int | None = None
        self._was_fighting = self.view.is_fighting
        self._called_from = self._brought_from = ""
        self._was_paused = self.view.is_paused
        self._read_problems: set[Problem] = set()
        self._read_requests = {request.id for request in self.view.requests if all(request.results.values())}

    @property
    def view(self) -> Snapshot:
        return self._connection.view

    @cached_property
    def answer_keys(self) -> AnswerKeys:
        from gloaming.tui.answer_keys import AnswerKeys

        return AnswerKeys()

    def tell(self, notice: str) -> None:
        self.fresh = [*self.fresh, notice][-_NOTICES_KEPT:]
        self.notices = [*self.notices, notice][-_NOTICES_KEPT:]

    @property
    def all_problems(self) -> Sequence[Problem]:
        return self._connection.problems

    @property
    def problems(self) -> list[Problem]:
        """For a Storyteller. A warning goes from here once it is dismissed, and an error when it is mended."""
        return [problem for problem in self.all_problems if problem not in self._read_problems]

    @property
    def requests(self) -> list[RequestView]:
        return [request for request in self.view.requests if request.id not in self._read_requests]

    @property
    def feed(self) -> Feed:
        return self.whole_feed if self.is_unfolded else self._folded

    def own_roll(self, entry: EntryView) -> RollView | None:
        """The main one of those that the seat made, or that a player's character made in answer to another's."""
        rolls = entry.rolls
        if entry.seat == self.seat.name and self.seat.is_storyteller:
            own = rolls
        elif self.seat.role == "player":
            rows = ((roll, self.view.row(roll.roll.pool.who_id)) for roll in rolls)
            is_mine = entry.seat == self.seat.name
            own = [roll for roll, row in rows if (row.mine if row else is_mine and not roll.roll.name)]
        else:
            return None
        # A whole fight's initiative is nobody's result.
        if entry.kind == "fight" and len(rolls) > 2 and all(roll.roll.pool.kind for roll in rolls):
            return None
        return min(own, key=lambda roll: bool(roll.roll.pool.kind), default=None)

    @property
    def own_result(self) -> OwnResult | None:
        """The last that still stands. An amendment that changed the dice has them as a later result of its own."""
        for entry in map(self.log.entry, reversed(self._own)):
            if entry and not entry.struck and (roll := self.own_roll(entry)):
                # A player's change to a roll that the Storyteller made is not among the Storyteller's results.
                if entry.amended and self.seat.is_storyteller:
                    return None
                return OwnResult(entry._replace(amended=False), roll)
        return None

    @property
    def heard(self) -> int:
        """The id of the entry up to which no whisper is unread."""
        return self.whispers[0].id - 1 if self.whispers else self._taken_in or 0

    def _is_whisper_to_me(self, entry: EntryView) -> bool:
        said, seat = entry.lines[0], self.seat
        if not (isinstance(said, NoteView) and said.speaker and said.facts["to"]) or entry.seat == seat.name:
            return False
        return seat.is_among([said.facts["to"]]) or (seat.is_storyteller and said.facts["to"] == STORYTELLER.name)

    def _look_back(self) -> None:
        """A seat that has not sat here before has yet to read what was whispered since its last line."""
        log, seat, heard = self.log, self.seat, self._connection.place.heard
        for entry_id in range(log.last_id, max(0, log.last_id - _LOOK_BACK), -1):
            if entry := log.entry(entry_id):
                heard = entry_id if heard is None and entry.seat == seat.name else heard
                if entry_id > (heard or 0) and self._is_whisper_to_me(entry):
                    self.whispers.insert(0, entry)
                if not self._own and self.own_roll(entry):
                    self._own.append(entry_id)
            is_far_enough = seat.role != "player" and log.last_id - entry_id >= _HOSTS_LOOK_BACK
            if heard is not None and entry_id <= heard and (self._own or is_far_enough):
                return

    def _take_in(self) -> bool:
        """Whether the new entries hold a whisper. To whisper back is to have read what that seat said."""
        log, name, is_whispered = self.log, self.seat.name, False
        if self._taken_in is None:
            self._look_back()
        first = log.last_id if self._taken_in is None else self._taken_in
        for entry in filter(None, map(log.entry, range(first + 1, log.last_id + 1))):
            said = entry.lines[0]
            if self._is_whisper_to_me(entry):
                self.whispers, is_whispered = [*self.whispers, entry][-_NOTICES_KEPT:], True
            elif isinstance(said, NoteView) and said.speaker and entry.seat == name:
                self.whispers = [one for one in self.whispers if one.seat.casefold() != said.facts["to"].casefold()]
            elif self.own_roll(entry):
                self._own.append(entry.id)
        self._taken_in = log.last_id
        return is_whispered

    def follow_the_fight(self, screen_key: str, *, is_busy: bool) -> str:
        """The screen that a player is to be moved to now, if any: to a fight, and back at its end.

        One who `is_busy`, with a line or a dialog, is moved when that is done.
        """
        is_fighting = self.view.is_fighting
        if is_fighting and not self._was_fighting and not self.seat.is_storyteller:
            self._called_from = screen_key
        self._was_fighting = is_fighting
        if screen_key != self._called_from or screen_key == "combat" or not is_fighting:
            self._called_from = ""
        if screen_key != "combat":
            self._brought_from = ""
        if is_busy or not (self._called_from or (self._brought_from and not is_fighting)):
            return ""
        destination = "combat" if is_fighting else self._brought_from
        self._called_from, self._brought_from = "", self._called_from
        return destination

    @property
    def is_called_to_fight(self) -> bool:
        return bool(self._called_from)

    def move_on(self) -> None:
        """The seat is about to act, so it has seen what is finished."""
        self.fresh, self.previously, self.shown_page, self.has_acted = [], None, None, True
        self._read_requests = {request.id for request in self.view.requests if all(request.results.values())}

    def dismiss(self) -> None:
        self.move_on()
        self._read_problems |= {problem for problem in self.problems if problem.warning}

    def _take_in_pages(self) -> None:
        """A player hears of a page that is newly shown, and a Storyteller once of a draft that was never saved."""
        view = self.view
        if view.is_starting or view.rules.rolls_only or (self.seat.is_storyteller and self._pages is not None):
            return
        if self.seat.is_storyteller:
            self._pages = []
            for name in self._connection.drafts[:1]:
                self.tell(f"{name}.md has a draft that was never saved. Open it with: pages")
        elif (pages := view.pages()) is not self._pages:
            known = {row.name for row in (pages if self._pages is None else self._pages)}
            still_shown = self.shown_page if self.shown_page in pages else None
            self.shown_page, self._pages = next((row for row in pages if row.name not in known), still_shown), pages

    def gather(self) -> bool:
        """Take in what has changed at the table. True if that calls for the bell."""
        self._take_in_pages()
        view = self.view
        for notice in self._connection.take_notices():
            self.tell(notice)
        is_asked = any(prompt not in self.prompts for prompt in view.prompts)
        is_new_turn = view.turn.mark not in ("", self.turn.mark) or view.turn.declaring not in ("", self.turn.declaring)
        self.prompts, self.turn = view.prompts, view.turn
        is_new_pause, self._was_paused = view.is_paused and not self._was_paused, view.is_paused
        is_whispered = self._take_in()
        return is_new_pause or is_whispered or ((is_asked or is_new_turn) and not self.seat.is_storyteller)
