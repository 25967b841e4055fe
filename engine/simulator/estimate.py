"""What a run of fights comes to. It is plain data, for a Storyteller's screen or a script."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from math import sqrt
from typing import Literal, NamedTuple

from gloaming.engine.model.rolls import Tone

Verdict = Literal["win", "loss", "undecided"]
BlowKind = Literal["round", "turn", "roll", "note"]

VERDICTS: tuple[Verdict, ...] = ("win", "loss", "undecided")
MOST_ROUNDS = 30
_Z = 1.96
# By the least chance of a win. Where that is near certain, what tells them apart is whether anyone falls.
_DIFFICULTIES: tuple[tuple[float, str, Tone], ...] = (
    (0.9, "easy", "good"),
    (0.7, "fair", "good"),
    (0.4, "hard", "mixed"),
    (0.1, "deadly", "bad"),
    (0.0, "hopeless", "dire"),
)
_TRIVIAL_WIN, _TRIVIAL_FALLS = 0.98, 0.05


class Outcome(NamedTuple):
    """One fight. `down` is of everyone, ours first. `spent`, by label, and the new `wounds` are of each of ours."""

    verdict: Verdict
    rounds: int
    down: tuple[bool, ...]
    spent: tuple[dict[str, int], ...]
    wounds: tuple[int, ...]
    unanswered: frozenset[str]


class Tally(NamedTuple):
    """How some fights ended, as shares of the `runs`. In `falls` of them, some of ours went down."""

    runs: int = 0
    win: float = 0.0
    loss: float = 0.0
    undecided: float = 0.0
    falls: float = 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, at 95%, for the chance of a win."""
        if not self.runs:
            return 0.0, 1.0
        weight = _Z**2 / self.runs
        centre = (self.win + weight / 2) / (1 + weight)
        reach = sqrt(weight * self.win * (1 - self.win) + weight**2 / 4) / (1 + weight)
        return min(self.win, max(0.0, centre - reach)), max(self.win, min(1.0, centre + reach))

    @property
    def margin(self) -> float:
        low, high = self.interval
        return (high - low) / 2

    @property
    def difficulty(self) -> tuple[str, Tone]:
        if self.undecided > 0.5:
            return "stalemate", "mixed"
        if self.win >= _TRIVIAL_WIN and self.falls <= _TRIVIAL_FALLS:
            return "trivial", "triumph"
        return next((word, tone) for least, word, tone in _DIFFICULTIES if self.win >= least)


class Member(NamedTuple):
    """A combatant's chance of going `down`. For one of ours, also the mean boxes marked and points `spent`."""

    name: str
    down: float
    wounds: float = 0.0
    spent: Mapping[str, float] = {}


class Blow(NamedTuple):
    """A line of a fight's log."""

    text: str
    tone: Tone
    kind: BlowKind


class Story(NamedTuple):
    """One fight's whole log, to be read as an example."""

    summary: str
    blows: Sequence[Blow]


class Estimate(NamedTuple):
    """All that a simulation has found so far.

    `progress` runs from 0 to 1. The `what_ifs` and the `stories` come last, and are whole once it `is_done`.
    """

    title: str
    lineup: str
    seed: int
    progress: float = 0.0
    is_done: bool = False
    tally: Tally = Tally()
    rounds: float = 0.0
    by_rounds: Mapping[int, Mapping[Verdict, int]] = {}
    ours: Sequence[Member] = ()
    theirs: Sequence[Member] = ()
    what_ifs: Mapping[str, Tally] = {}
    stories: Mapping[str, Story] = {}
    tactics: Sequence[str] = ()
    unmodelled: Sequence[str] = ()

    @property
    def cost(self) -> dict[str, float]:
        """What our side spends in all, on average."""
        labels = dict.fromkeys(label for one in self.ours for label in one.spent)
        return {label: sum(one.spent.get(label, 0.0) for one in self.ours) for label in labels}


class OutcomeTotals:
    """Outcomes added up as they come, so that a long run costs no more at its end than at its start."""

    def __init__(self, ours: Sequence[str], theirs: Sequence[str]) -> None:
        self.outcomes: list[Outcome] = []
        self.unanswered: set[str] = set()
        self._names, self._ours = [*ours, *theirs], len(ours)
        self._ends: Counter[tuple[int, Verdict]] = Counter()
        self._down, self._wounds = Counter[int](), Counter[int]()
        self._spent = [Counter[str]() for _ in ours]
        self._falls = 0

    def add(self, outcomes: Sequence[Outcome]) -> None:
        self.outcomes += outcomes
        for one in outcomes:
            self._ends[one.rounds, one.verdict] += 1
            self._down.update(place for place, is_down in enumerate(one.down) if is_down)
            self._wounds.update(dict(enumerate(one.wounds)))
            if any(one.down[: self._ours]):
                self._falls += 1
            self.unanswered |= one.unanswered
            for total, spent in zip(self._spent, one.spent, strict=True):
                total.update(spent)

    @property
    def tally(self) -> Tally:
        if not (runs := len(self.outcomes)):
            return Tally()
        verdicts = Counter[Verdict]()
        for (_, verdict), times in self._ends.items():
            verdicts[verdict] += times
        return Tally(
            runs,
            win=verdicts["win"] / runs,
            loss=verdicts["loss"] / runs,
            undecided=verdicts["undecided"] / runs,
            falls=self._falls / runs,
        )

    def onto(self, estimate: Estimate) -> Estimate:
        runs, by_rounds = len(self.outcomes), dict[int, dict[Verdict, int]]()
        for (rounds, verdict), times in sorted(self._ends.items()):
            by_rounds.setdefault(rounds, {})[verdict] = times
        members = [Member(name, self._down[place] / runs) for place, name in enumerate(self._names)]
        used = {label for spent in self._spent for label, total in spent.items() if total}
        ours = [
            members[place]._replace(
                wounds=self._wounds[place] / runs,
                spent={label: total / runs for label, total in spent.items() if label in used},
            )
            for place, spent in enumerate(self._spent)
        ]
        return estimate._replace(
            tally=self.tally,
            rounds=sum(rounds * times for (rounds, _), times in self._ends.items()) / runs,
            by_rounds=by_rounds,
            ours=ours,
            theirs=members[self._ours :],
        )

    def typical(self) -> int:
        """The number of the fight nearest to the mean, among those with the most common verdict."""
        verdict = Counter(one.verdict for one in self.outcomes).most_common(1)[0][0]
        alike = {
            number: (one.rounds, sum(one.down), sum(one.wounds) / self._ours)
            for number, one in enumerate(self.outcomes)
            if one.verdict == verdict
        }
        means = [sum(column) / len(alike) for column in zip(*alike.values(), strict=True)]
        return min(alike, key=lambda n: sum(abs(own - mean) for own, mean in zip(alike[n], means, strict=True)))

    def worst(self) -> int:
        def badness(one: Outcome) -> tuple[int, ...]:
            ours, theirs = sum(one.down[: self._ours]), sum(one.down[self._ours :])
            return one.verdict == "loss", ours, -theirs, sum(one.wounds), -one.rounds

        return max(range(len(self.outcomes)), key=lambda number: badness(self.outcomes[number]))
