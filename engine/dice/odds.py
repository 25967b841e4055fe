"""Exact distributions that every system's odds are built from."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import accumulate
from math import comb

from gloaming.engine.model.rolls import Odds

# Dice that earn more dice have no last term. A tail this small is below what a float's sum can hold.
NEGLIGIBLE = 1e-18


def binomial(dice: int, chance: float) -> list[float]:
    """The chance of each number of hits, from none up."""
    return [comb(dice, hits) * chance**hits * (1 - chance) ** (dice - hits) for hits in range(dice + 1)]


def convolve(first: Sequence[float], second: Sequence[float]) -> list[float]:
    """The distribution of a sum."""
    total = [0.0] * (len(first) + len(second) - 1)
    for offset, weight in enumerate(first):
        if weight > NEGLIGIBLE:
            for place, other in enumerate(second, offset):
                total[place] += weight * other
    while len(total) > 1 and total[-1] < NEGLIGIBLE:
        total.pop()
    return total


def tally(results: Iterable[tuple[int, str, bool, float]], outcomes: Iterable[str]) -> Odds:
    """Add up `(successes, outcome, won, chance)` rows. Every name in `outcomes` is listed, even at no chance."""
    by_outcome = dict.fromkeys(outcomes, 0.0)
    by_successes: defaultdict[int, float] = defaultdict(float)
    win = 0.0
    for successes, outcome, won, chance in results:
        by_outcome[outcome] += chance
        by_successes[successes] += chance
        win += chance if won else 0.0
    return Odds(min(win, 1.0), by_outcome, dict(sorted(by_successes.items())))


def contest_chance(mine: Mapping[int, float], theirs: Mapping[int, float], wins: Callable[[int, int], bool]) -> float:
    """The chance that `wins(my successes, their successes)`, where what beats a number beats any lower one."""
    counts = sorted(theirs)
    up_to = [0.0, *accumulate(theirs[count] for count in counts)]
    return sum(
        chance * up_to[bisect_left(counts, True, key=lambda other: not wins(own, other))]
        for own, chance in mine.items()
        if chance > NEGLIGIBLE
    )


def mean(successes: Mapping[int, float]) -> float:
    return sum(number * chance for number, chance in successes.items())
