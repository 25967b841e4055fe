"""Rolls, outcomes, luck and faces, counted from what one seat can read of the log.

An undone roll is left out. An amended roll counts once: its outcome is the one that stands, while its luck and
its faces are those of the first throw, so that paying for a re-roll does not look like fortune.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice
from math import sqrt
from typing import NamedTuple

from gloaming.engine.dice.odds import mean
from gloaming.engine.dice.plain import PLAIN
from gloaming.engine.model import limits
from gloaming.engine.model.entry import Entry
from gloaming.engine.model.rolls import Odds, Pool, Roll, Term, Tone
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.system import System
from gloaming.engine.table.views.log import EntryView
from gloaming.engine.table.views.sessions import as_seen, check_session, entries_of, length_of

_ENTRIES_A_STEP = 8


class Luck(NamedTuple):
    """The basic rolls of one character or of all: what came of them, beside what the exact odds expected."""

    name: str = ""
    rolls: int = 0
    wins: int = 0
    expected_wins: float = 0.0
    successes: int = 0
    expected: float = 0.0
    variance: float = 0.0

    @property
    def surplus(self) -> float:
        return self.successes - self.expected

    @property
    def deviations(self) -> float:
        """The surplus in standard deviations."""
        return self.surplus / sqrt(self.variance) if self.variance > 1e-9 else 0.0

    def plus(self, other: Luck) -> Luck:
        return Luck(
            name=self.name,
            rolls=self.rolls + other.rolls,
            wins=self.wins + other.wins,
            expected_wins=self.expected_wins + other.expected_wins,
            successes=self.successes + other.successes,
            expected=self.expected + other.expected,
            variance=self.variance + other.variance,
        )


class OutcomeCount(NamedTuple):
    """How often one outcome came, and how often the odds expected it."""

    name: str
    tone: Tone
    times: int
    expected: float


class Statistics(NamedTuple):
    """The rolls of a character or of the table, counted.

    `name` is empty for the whole table, and `session` None for the whole chronicle. `checks` counts the special rolls,
    which add only their faces. `faces` starts at 1. `done` is the share of the entries that are counted, from the
    latest back.
    """

    name: str
    session: int | None
    count_word: str
    total: Luck
    characters: tuple[Luck, ...]
    outcomes: tuple[OutcomeCount, ...]
    faces: tuple[int, ...]
    checks: int
    undone: int
    amended: int
    done: float

    @property
    def complete(self) -> bool:
        return self.done == 1


class _Thrown(NamedTuple):
    """A roll as it was first thrown, and as it stands after any amendments."""

    first: Roll
    final: Roll


class SampleDice:
    """A source of dice that only learns how many sides a throw asks for."""

    sides = 0

    def roll(self, number: int, sides: int) -> list[int]:
        self.sides = sides
        return [2] * number


def _sides(system: System) -> int:
    dice = SampleDice()
    system.throw(Pool((Term("", 1),)), dice)
    return dice.sides


def _identity(roll: Roll) -> tuple[str, str, str]:
    return roll.pool.who_id, roll.pool.kind, roll.pool.label


class RollCounter:
    """Counts rolls into `Statistics`, one entry at a time.

    It takes entries newest first, so an amendment waits here for the entry that it corrects.
    """

    def __init__(self, play: Play, character_id: str) -> None:
        self._play = play
        self._character_id = character_id
        self._waiting: dict[int, list[_Thrown]] = {}
        self._luck: dict[str, Luck] = {}
        self._outcomes = Counter[str]()
        self._expected = defaultdict[str, float](float)
        self._faces = Counter[int]()
        self._checks = self._undone = self._amended = 0

    def take(self, entry: Entry) -> None:
        if (entry.rolls or entry.link) and (seen := as_seen(self._play, entry)):
            self._add(seen)

    def _add(self, entry: EntryView) -> None:
        wanted = self._character_id
        rolls = [view.roll for view in entry.rolls if view.roll.pool.kind != PLAIN]
        rolls = [roll for roll in rolls if not wanted or roll.pool.who_id == wanted]
        amends = entry.link.entry if entry.link and entry.link.kind == "amend" else 0
        if entry.struck:
            if not amends:
                self._undone += len(rolls)
            return
        later, thrown = self._waiting.pop(entry.id, []), []
        for roll in rolls:
            place = next((n for n, other in enumerate(later) if _identity(other.first) == _identity(roll)), None)
            thrown.append(_Thrown(roll, roll if place is None else later.pop(place).final))
        if amends:
            self._waiting[amends] = thrown + later
        else:
            for one in thrown + later:
                self._count(*one)

    def _odds(self, pool: Pool) -> Odds | None:
        """Only the system's basic roll is held against its odds."""
        return None if pool.kind or pool.total > limits.POOL else self._play.system.odds(pool)

    def _count(self, first: Roll, final: Roll) -> None:
        self._faces.update(die.face for die in first.dice if not die.shown)
        if first is not final:
            self._amended += 1
        at_first = self._odds(first.pool)
        at_last = at_first if first is final else self._odds(final.pool)
        if not (at_first and at_last):
            self._checks += 1
            return
        self._outcomes[final.outcome] += 1
        for outcome, chance in at_last.outcomes.items():
            self._expected[outcome] += chance
        expected = mean(at_first.successes)
        variance = sum(chance * (number - expected) ** 2 for number, chance in at_first.successes.items())
        luck = Luck(
            name=first.name or "No character",
            rolls=1,
            wins=1 if final.won else 0,
            expected_wins=at_last.win,
            successes=first.successes,
            expected=expected,
            variance=variance,
        )
        self._luck[first.pool.who_id] = self._luck.get(first.pool.who_id, Luck(luck.name)).plus(luck)

    def result(self, session: int | None, done: float = 1.0) -> Statistics:
        system, who, total = self._play.system, self._play.find(self._character_id), Luck()
        for luck in self._luck.values():
            total = total.plus(luck)
        return Statistics(
            name=who.name if who else "",
            session=session,
            count_word=system.count_word,
            total=total,
            characters=tuple(sorted(self._luck.values(), key=lambda luck: (-luck.rolls, luck.name))),
            outcomes=tuple(
                OutcomeCount(name, system.outcomes.get(name, "plain"), self._outcomes[name], self._expected[name])
                for name in {**system.outcomes, **self._outcomes}
            ),
            faces=tuple(self._faces[face] for face in range(1, _sides(system) + 1)),
            checks=self._checks,
            undone=self._undone,
            amended=self._amended,
            done=done,
        )


def statistics_so_far(play: Play, character_id: str = "", session: int | None = None) -> Iterator[Statistics]:
    """The count as it grows, a few entries at a time, so that a screen can keep the table moving meanwhile."""
    if session is not None:
        check_session(play, session)
    counter, entries = RollCounter(play, character_id), entries_of(play, session)
    step, taken, length = list(islice(entries, _ENTRIES_A_STEP)), 0, length_of(play, session)
    while True:
        for entry in filter(None, step):
            taken += 1
            counter.take(entry)
        step = list(islice(entries, _ENTRIES_A_STEP))
        yield counter.result(session, taken / (max(taken, length) + 1) if step else 1.0)
        if not step:
            return


def statistics(play: Play, character_id: str = "", session: int | None = None) -> Statistics:
    return next(found for found in statistics_so_far(play, character_id, session) if found.complete)
