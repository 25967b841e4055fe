"""The table: every change goes through `run`, and every screen is drawn from `view`."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, NamedTuple

from gloaming.engine.dice.reader import Reader
from gloaming.engine.dice.source import Dice, RandomDice
from gloaming.engine.model.changes import Change, applied
from gloaming.engine.model.command import Command
from gloaming.engine.model.documents import CHARACTERS, NOTEBOOK, SEATS, TABLE, Doc, State, rule_layers
from gloaming.engine.model.entry import Entry
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.events import Note
from gloaming.engine.model.history import History
from gloaming.engine.model.seat import STORYTELLER, Seat
from gloaming.engine.model.store import Log, MemoryStore, Store
from gloaming.engine.model.text import clean, listed
from gloaming.engine.sheet.tables import Tables
from gloaming.engine.systems.framework.command_dice import CommandDice, RehearsalDice
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.report import Unprepared
from gloaming.engine.systems.framework.system import System
from gloaming.engine.systems.shared_commands.roll import roll
from gloaming.engine.table.catalogue import Catalogue
from gloaming.engine.table.interpreter import checked_line, default_actor, play_line
from gloaming.engine.table.sealing import seal
from gloaming.engine.table.understanding import Understanding
from gloaming.engine.table.views.log import EntryView, entry_view

if TYPE_CHECKING:
    from gloaming.engine.model.pages import Writing
    from gloaming.engine.model.work import Work
    from gloaming.engine.table.views.seat import SeatView

Listener = Callable[[Entry], None]


class Result(NamedTuple):
    """What a line came to, as its seat sees it. A line that only asks for something has `replies` and no entry.

    `command` is the name of the one that was played. One that `is_repeatable` is a roll or something that a character
    does, which initiative and an answer are not. `opens` is what a screen may show in place of the replies,
    and its name. One that has `work` is not finished: that gives the real result. Unless it `is_played`, the work
    ends by playing the line, and the seat's later lines must wait for it.
    """

    entry: EntryView | None
    replies: tuple[str, ...] = ()
    command: str = ""
    is_repeatable: bool = False
    opens: tuple[str, str] = ("", "")
    work: Work[Result] | None = None
    is_played: bool = True


class _Rules(NamedTuple):
    """The tables and commands that come of the packs and the chronicle's own rules, which are the `layers`."""

    layers: tuple[Doc, ...]
    tables: Tables
    catalogue: Catalogue


def _replying(play: Play, work: Work[None], command: str) -> Work[Result]:
    yield from work
    return Result(None, tuple(map(play.worded, play.report.replies)), command, opens=play.report.opens)


class Table:
    """Plays each seat's commands against one chronicle.

    `now` gives the time of day for entries. A table that is `rolls_only` has no chronicle behind it.
    """

    def __init__(self, store: Store, system: System, dice: Dice | None = None, *, rolls_only: bool = False) -> None:
        self.store = store
        self.system = system
        self.dice = dice or RandomDice()
        self.now: Callable[[], float] = time.time
        self.history = History(store.log)
        self.rolls_only = rolls_only
        self._added: list[Command] = []
        self._listeners: list[Listener] = []
        self._views: dict[Seat, SeatView] = {}
        self._rules: _Rules | None = None
        self._rules_state: State | None = None

    @property
    def state(self) -> State:
        return self.store.state

    @property
    def state_for_play(self) -> State:
        return self.state

    @property
    def is_starting(self) -> bool:
        """Whether the first screen must not wait for the notebook."""
        return False

    @property
    def log(self) -> Log:
        return self.store.log

    @property
    def catalogue(self) -> Catalogue:
        return self._current_rules().catalogue

    @property
    def tables(self) -> Tables:
        """The system's tables as the chronicle and its packs now have them."""
        return self._current_rules().tables

    def _current_rules(self) -> _Rules:
        if self._rules is None or self._rules_state is not self.state:
            self._rules_state, layers = self.state, rule_layers(self.state)
            if self._rules is None or self._rules.layers != layers:
                tables = self.system.tables(*layers)
                catalogue = Catalogue(
                    self.system, tables, self._added, rolls_only=self.rolls_only, line_reader=Understanding
                )
                self._rules = _Rules(layers, tables, catalogue)
        return self._rules

    def add_commands(self, commands: Iterable[Command]) -> None:
        """Take commands from a layer above the engine, such as those for seats."""
        self._added += commands
        self._rules = None
        self._views.clear()

    def seat(self, name: str, *, remote: bool = False) -> Seat:
        """The seat of that name: one in `seats.toml`, or a player whom a sheet names."""
        sheets = (sheet for doc, sheet in self.state.items() if doc.startswith(CHARACTERS))
        named = [Seat(sheet["player"], "player") for sheet in sheets if sheet.get("player")]
        listed_seats = self.state.get(SEATS, {}).get("seats", ())
        invited = [Seat(seat["name"], seat.get("role", "player")) for seat in listed_seats]
        seats = {seat.name.casefold(): seat for seat in (*named, STORYTELLER, *invited)}
        if name.casefold() not in seats:
            raise Refusal(f"There is no seat “{clean(name)}”. There is {listed(seat.name for seat in seats.values())}.")
        return seats[name.casefold()]._replace(remote=remote)

    def draft(self, seat: Seat, selected: str = "", *, rehearsal: bool = False) -> Play:
        """A `Play` on the present state. Only `run` ever keeps one, and a `rehearsal` gets no dice."""
        _, tables, catalogue = self._current_rules()
        command_dice = RehearsalDice(seat) if rehearsal else CommandDice(self.dice, seat)
        play = Play(self.state_for_play, self.system, tables, catalogue, self.history, seat, command_dice)
        play.notebook = lambda: self.store.shelf
        play.actor = default_actor(play, selected)
        return play

    def run(self, seat: Seat, line: str, selected: str = "", writing: Writing | None = None) -> Result:
        """Play a line, or raise `Refusal` and change nothing. `selected` is the id of the character on screen."""
        result = self._play(seat, line, selected, writing)
        if result.work is None:
            return result
        from gloaming.engine.model.work import finished

        return finished(result.work)

    def begin(self, seat: Seat, line: str, selected: str = "", writing: Writing | None = None) -> Result:
        """As `run`, but what would keep other seats waiting is left as the result's `work`."""
        try:
            return self._play(seat, line, selected, writing, gives_way=True)
        except Unprepared as need:
            return Result(None, work=self._play_when_ready(need, seat, line, selected), is_played=False)

    def _play_when_ready(self, need: Unprepared, seat: Seat, line: str, selected: str) -> Work[Result]:
        from gloaming.engine.model.work import Progress, aside

        value = yield from aside(need.task, Progress(need.doing))
        # So that a seat which has been dismissed meanwhile gets no further.
        yield Progress(need.doing)
        return self._play(seat, line, selected, None, ready=(value,))

    def _play(
        self,
        seat: Seat,
        line: str,
        selected: str,
        writing: Writing | None,
        *,
        gives_way: bool = False,
        ready: tuple[object, ...] = (),
    ) -> Result:
        play = self.draft(seat, selected)
        play.report.gives_way, play.report.ready = gives_way, ready
        play.report.line, play.report.writing = checked_line(line).strip(), writing
        actor, session = play.actor.id if play.actor else "", play.session
        parser = Understanding(self.catalogue, play)
        try:
            parsed = parser.parse(Reader(play.report.line))
            play_line(play, parsed)
            assert parser.command is not None
            if play.state is not play.start:
                # A quick roll changes no sheet, and need not load this.
                from gloaming.engine.table.soundness import keep_sound

                keep_sound(play, parser.command)
        except Refusal as refusal:
            worded = type(refusal)(play.worded(str(refusal)))
            worded.suggestion = self._nearest_line(seat, play.report.line, selected)
            raise worded from None
        entry = seal(play, parser.command, parsed, actor, int(self.now()), session)
        replies = tuple(map(play.worded, play.report.replies))
        name, opens = parser.command.name, play.report.opens
        if work := play.report.work:
            assert entry is None, "long work must change nothing"
            return Result(None, (), name, opens=opens, work=_replying(play, work, name))
        if entry is None:
            return Result(None, replies or ("Nothing changed.",), name, opens=opens)
        self._commit(entry, play.state)
        is_repeatable = parser.command.actor or name == roll.command.name
        return Result(self.entry_view(seat, entry), replies, name, is_repeatable=is_repeatable, opens=opens)

    def _nearest_line(self, seat: Seat, line: str, selected: str) -> str:
        from gloaming.engine.table.natural.suggesting import Suggester

        return Suggester(self.catalogue, lambda: self.draft(seat, selected, rehearsal=True)).nearest_line(line)

    def record(self, changes: Iterable[Change], notes: Iterable[str]) -> Entry:
        """Enter changes that were made outside play, with notes for the Storyteller."""
        changes = tuple(changes)
        edited = (change.doc.removeprefix(CHARACTERS) for change in changes if change.doc.startswith(CHARACTERS))
        entry = Entry(
            id=self.log.last_id + 1,
            time=int(self.now()),
            session=self.state.get(TABLE, {}).get("session", 1),
            seat=STORYTELLER.name,
            kind="edit",
            characters=tuple(dict.fromkeys(edited)),
            events=tuple(Note(clean(note)) for note in notes),
            changes=changes,
        )
        self._commit(entry, applied(self.state, changes))
        return entry

    def _commit(self, entry: Entry, state: State) -> None:
        if any(change.doc.startswith(NOTEBOOK) for change in entry.changes):
            from gloaming.engine.table.page_borrowing import write_back

            write_back(self.store.shelf, entry.changes, state, lambda rest: self.store.commit(entry, rest))
        else:
            self.store.commit(entry, state)
        for listener in list(self._listeners):
            listener(entry)

    def listen(self, listener: Listener) -> Callable[[], None]:
        """Be told of each entry once it is durable. It is the whole entry: show a seat only its `entry_view`.

        Returns the function that stops it.
        """
        self._listeners.append(listener)

        def stop() -> None:
            if listener in self._listeners:
                self._listeners.remove(listener)

        return stop

    def entry_view(self, seat: Seat, entry: Entry) -> EntryView | None:
        """The entry as this seat may read it, or None if it may read none of it."""
        return entry_view(self.system, self.history, self.state, seat, entry)

    def view(self, seat: Seat) -> SeatView:
        """All that the seat may see of the present state. Ask again after any change."""
        view = self._views.get(seat)
        if view is None or view.state is not self.store.state:
            from gloaming.engine.table.views.seat import SeatView

            view = self._views[seat] = SeatView(self, seat)
        return view

    def flush(self) -> None:
        self.store.flush()

    def close(self) -> None:
        self.store.close()


def dice_table(system: System, dice: Dice | None = None) -> Table:
    """A table for rolls that belong to no chronicle."""
    return Table(MemoryStore({}), system, dice, rolls_only=True)
