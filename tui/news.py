"""What one seat has yet to attend to. It rings the bell, and brings a player to a fight."""

from __future__ import annotations

from collections import deque
from typing import TYPE_CHECKING, NamedTuple

from gloaming.engine.model.errors import Problem
from gloaming.engine.model.seat import STORYTELLER
from gloaming.engine.table.views.fight import TurnView
from gloaming.engine.table.views.log import EntryView, NoteView, RollView
from gloaming.tui.widgets.feed import Feed, Folded

if TYPE_CHECKING:
    from gloaming.engine.table.views.pages import PageRow
    from gloaming.engine.table.views.pending import PromptView, RequestView
    from gloaming.engine.table.views.story import Story
    from gloaming.tui.shell import Shell

_NOTICES_KEPT = 50
_RESULTS_KEPT = 10
# How far back a seat that sits down looks for its last result, and for whispers.
_LOOK_BACK = 100
# A Storyteller's first screen is the start of the app, so it reads no more than it would show.
_HOSTS_LOOK_BACK = 10


class OwnResult(NamedTuple):
    entry: EntryView
    roll: RollView


class News:
    """`fresh` notices stay in sight until the seat has acted, and `whispers` until it has read them."""

    def __init__(self, shell: Shell) -> None:
        self.fresh: list[str] = []
        self.notices: list[str] = []
        self.prompts: list[PromptView] = []
        self.turn = TurnView()
        self.previously: Story | None = None
        self.shown_page: PageRow | None = None
        self.has_acted = False
        self._pages: list[PageRow] | None = None
        self.whispers: list[EntryView] = []
        self.is_unfolded = False
        self._folded = Folded(shell.feed)
        self._own: deque[int] = deque(maxlen=_RESULTS_KEPT)
        self._taken_in: int | None = None
        self._was_fighting = shell.view.is_fighting
        self._called_from = self._brought_from = ""
        self._was_paused = shell.view.is_paused
        self._shell = shell
        self._read_problems: set[Problem] = set()
        self._read_requests = {request.id for request in shell.view.requests if all(request.results.values())}

    def tell(self, notice: str) -> None:
        self.fresh = [*self.fresh, notice][-_NOTICES_KEPT:]
        self.notices = [*self.notices, notice][-_NOTICES_KEPT:]

    @property
    def problems(self) -> list[Problem]:
        """For a Storyteller. A warning goes from here once it is dismissed, and an error when it is mended."""
        return [problem for problem in self._shell.connection.problems if problem not in self._read_problems]

    @property
    def requests(self) -> list[RequestView]:
        return [request for request in self._shell.view.requests if request.id not in self._read_requests]

    @property
    def feed(self) -> Feed:
        return self._shell.feed if self.is_unfolded else self._folded

    def own_roll(self, entry: EntryView) -> RollView | None:
        """The main one of those that the seat made, or that a player's character made in answer to another's."""
        shell = self._shell
        rolls = entry.rolls
        if entry.seat == shell.seat.name and shell.seat.is_storyteller:
            own = rolls
        elif shell.seat.role == "player":
            rows = ((roll, shell.view.row(roll.roll.pool.who_id)) for roll in rolls)
            is_mine = entry.seat == shell.seat.name
            own = [roll for roll, row in rows if (row.mine if row else is_mine and not roll.roll.name)]
        else:
            return None
        # A whole fight's initiative is nobody's result.
        if entry.kind == "fight" and len(rolls) > 2 and all(roll.roll.pool.kind for roll in rolls):
            return None
        return min(own, key=lambda roll: bool(roll.roll.pool.kind), default=None)

    @property
    def own_result(self) -> OwnResult | None:
        """The last that still stands."""
        for entry in map(self._shell.log.entry, reversed(self._own)):
            if entry and not (entry.struck or entry.amended) and (roll := self.own_roll(entry)):
                return OwnResult(entry, roll)
        return None

    @property
    def heard(self) -> int:
        """The id of the entry up to which no whisper is unread."""
        return self.whispers[0].id - 1 if self.whispers else self._taken_in or 0

    def _is_whisper_to_me(self, entry: EntryView) -> bool:
        said, seat = entry.lines[0], self._shell.seat
        if not (isinstance(said, NoteView) and said.speaker and said.facts["to"]) or entry.seat == seat.name:
            return False
        return seat.is_among([said.facts["to"]]) or (seat.is_storyteller and said.facts["to"] == STORYTELLER.name)

    def _look_back(self) -> None:
        """A seat that has not sat here before has yet to read what was whispered since its last line."""
        log, seat, heard = self._shell.log, self._shell.seat, self._shell.connection.place.heard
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
        log, name, is_whispered = self._shell.log, self._shell.seat.name, False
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

    def _follow_the_fight(self) -> None:
        """A player who is typing, or has a dialog open, is moved when that is done. The end takes them back."""
        shell, is_fighting = self._shell, self._shell.view.is_fighting
        here = shell.screen.key
        if is_fighting and not self._was_fighting and not shell.seat.is_storyteller:
            self._called_from = here
        self._was_fighting = is_fighting
        if here != self._called_from or here == "combat" or not is_fighting:
            self._called_from = ""
        if here != "combat":
            self._brought_from = ""
        if shell.line.text or shell.dialogs:
            return
        if self._called_from or (self._brought_from and not is_fighting):
            shell.show("combat" if is_fighting else self._brought_from)
            self._called_from, self._brought_from = "", self._called_from
            # A letter that was meant for the last screen must not play one of this screen's actions.
            shell.typing = True

    @property
    def is_called_to_fight(self) -> bool:
        return bool(self._called_from)

    def move_on(self) -> None:
        """The seat is about to act, so it has seen what is finished."""
        self.fresh, self.previously, self.shown_page, self.has_acted = [], None, None, True
        self._read_requests = {request.id for request in self._shell.view.requests if all(request.results.values())}

    def dismiss(self) -> None:
        self.move_on()
        self._read_problems |= {problem for problem in self.problems if problem.warning}

    def _take_in_pages(self) -> None:
        """A player hears of a page that is newly shown, and a Storyteller once of a draft that was never saved."""
        shell, view = self._shell, self._shell.view
        if view.is_starting or view.rules.rolls_only or (shell.seat.is_storyteller and self._pages is not None):
            return
        if shell.seat.is_storyteller:
            self._pages = []
            for name in shell.connection.drafts[:1]:
                self.tell(f"{name}.md has a draft that was never saved. Open it with: pages")
        elif (pages := view.pages()) is not self._pages:
            known = {row.name for row in (pages if self._pages is None else self._pages)}
            still_shown = self.shown_page if self.shown_page in pages else None
            self.shown_page, self._pages = next((row for row in pages if row.name not in known), still_shown), pages

    def gather(self) -> None:
        self._take_in_pages()
        shell, view = self._shell, self._shell.view
        for notice in shell.connection.take_notices():
            self.tell(notice)
        is_asked = any(prompt not in self.prompts for prompt in view.prompts)
        is_new_turn = view.turn.mark not in ("", self.turn.mark) or view.turn.declaring not in ("", self.turn.declaring)
        self.prompts, self.turn = view.prompts, view.turn
        is_new_pause, self._was_paused = view.is_paused and not self._was_paused, view.is_paused
        is_whispered = self._take_in()
        self._follow_the_fight()
        if shell.config.bell and (
            is_new_pause or is_whispered or ((is_asked or is_new_turn) and not shell.seat.is_storyteller)
        ):
            shell.terminal.bell()
