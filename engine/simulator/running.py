"""A whole simulation: the plans, the fights, one foe more or fewer, and two fights to read.

Fight number N has the same dice wherever it is played, and outcomes are counted in order. So one seed gives one
answer, however many processes there are.
"""

from __future__ import annotations

import secrets
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future
from itertools import chain, count, islice, pairwise
from typing import Any

from gloaming.engine.model.text import counted, listed
from gloaming.engine.simulator.estimate import MOST_ROUNDS, Estimate, OutcomeTotals, Story, Tally
from gloaming.engine.simulator.setup import Setup, Sides
from gloaming.engine.simulator.worker_pool import WorkerPool

MARGIN = 0.05
_LEAST_RUNS = 100
# The first is small, so that there is soon something to show.
_FIRST_BATCH, _BATCH = 2, 5
# Each what-if has a fight for every so many of the main ones, within these bounds.
_WHAT_IF_SHARE, _WHAT_IF_RUNS = 10, (40, 1000)
_ENDINGS = {"win": "Won in", "loss": "Lost in", "undecided": "Undecided after"}


def new_seed() -> int:
    return secrets.randbelow(1_000_000)


def _totals_for(sides: Sides) -> OutcomeTotals:
    return OutcomeTotals([one.name for one in sides.ours], [one.name for one in sides.theirs])


def _runs_needed(tally: Tally) -> int:
    """A forecast, for the progress bar."""
    return max(_LEAST_RUNS, round(tally.runs * (tally.margin / MARGIN) ** 2))


def _what_if_runs(runs: int) -> int:
    least, most = _WHAT_IF_RUNS
    return min(runs, most, max(least, runs // _WHAT_IF_SHARE))


class Simulation:
    """Hands out a setup's fights to the worker processes, and turns their outcomes into estimates.

    With no `runs`, it goes on until the chance of a win is known to within `MARGIN`.
    """

    def __init__(self, setup: Setup, workers: WorkerPool, seed: int, runs: int | None = None) -> None:
        self._setup, self._workers, self._seed, self._runs = setup, workers, seed, runs
        self._plans: dict[str, object] = {}
        self._estimate = Estimate(setup.title, setup.lineup, seed, what_ifs=dict.fromkeys(setup.what_ifs, Tally()))

    def _submit(self, job: str, *args: object) -> Future[Any]:
        return self._workers.submit(self._setup, job, *args)

    def _make_plans(self, what_if: str, sides: Sides) -> None:
        wanted = dict.fromkeys(one.model for one in sides.everyone if one.model not in self._plans)
        making = {model: self._submit("plan", what_if, model) for model in wanted}
        self._plans = self._plans | {model: plan.result() for model, plan in making.items()}

    def _fights(self, what_if: str, runs: int | None) -> Iterator[Future[Any]]:
        for first, end in pairwise(chain([0, _FIRST_BATCH], count(_BATCH, _BATCH))):
            if runs is not None and first >= runs:
                return
            yield self._submit("fights", what_if, self._plans, self._seed, range(first, min(end, runs or end)))

    def _advance(self, done: int, runs: int, **changes: Any) -> Estimate:
        whole = runs + _what_if_runs(runs) * len(self._setup.what_ifs) + _BATCH
        self._estimate = self._estimate._replace(progress=max(self._estimate.progress, done / whole), **changes)
        return self._estimate

    def _main(self, tally: OutcomeTotals) -> Iterator[Estimate]:
        batches = self._fights("", self._runs)
        assumptions = self._submit("assumptions", self._plans)
        waiting = deque(islice(batches, 2 * self._workers.size))
        while waiting:
            tally.add(waiting.popleft().result())
            self._estimate, so_far = tally.onto(self._estimate), tally.tally
            yield self._advance(so_far.runs, self._runs or _runs_needed(so_far), **assumptions.result()._asdict())
            if self._runs is None and so_far.runs >= _LEAST_RUNS and so_far.margin <= MARGIN:
                break
            waiting += islice(batches, 1)
        for batch in waiting:
            batch.cancel()

    def _what_ifs(self, runs: int) -> Iterator[Estimate]:
        for name, sides in self._setup.what_ifs.items():
            self._make_plans(name, sides)
        batches = {name: list(self._fights(name, _what_if_runs(runs))) for name in self._setup.what_ifs}
        done = runs
        for name, sides in self._setup.what_ifs.items():
            tally = _totals_for(sides)
            for batch in batches[name]:
                tally.add(batch.result())
                done += len(batch.result())
                yield self._advance(done, runs, what_ifs={**self._estimate.what_ifs, name: tally.tally})

    def _summary(self, tally: OutcomeTotals, number: int) -> str:
        outcome = tally.outcomes[number]
        fallen = [one.name for one, is_down in zip(self._setup.sides.ours, outcome.down, strict=False) if is_down]
        ending = f"{_ENDINGS[outcome.verdict]} {counted(outcome.rounds, 'round')}"
        return f"{ending}, with {listed(fallen) or 'none of ours'} down"

    def _remarks(self, tally: OutcomeTotals) -> Iterator[str]:
        if tally.unanswered:
            yield f"Questions that came up and went unanswered: {listed(sorted(tally.unanswered))}"
        if any(one.verdict == "undecided" and one.rounds >= MOST_ROUNDS for one in tally.outcomes):
            yield f"Whatever comes after round {MOST_ROUNDS}, where a fight is stopped as undecided"

    def estimates(self) -> Iterator[Estimate]:
        """Each is better than the last, and the last `is_done`."""
        tally = _totals_for(self._setup.sides)
        self._make_plans("", self._setup.sides)
        yield from self._main(tally)
        chosen = {"typical": tally.typical(), "worst": tally.worst()}
        telling = {name: self._submit("story", self._plans, self._seed, number) for name, number in chosen.items()}
        yield from self._what_ifs(len(tally.outcomes))
        yield self._estimate._replace(
            progress=1.0,
            is_done=True,
            stories={name: Story(self._summary(tally, chosen[name]), told.result()) for name, told in telling.items()},
            unmodelled=(*self._estimate.unmodelled, *self._remarks(tally)),
        )
