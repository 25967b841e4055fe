"""Exact odds, from whole-number counts of the ways that dice can fall.

Count a 10 as two successes and the total is right, but for one too many when the number of 10s is odd. So a die is
the polynomial `misses + hits·x + tens·x²`, and the same product with the sign of `tens` turned tells odd from even.
"""

from __future__ import annotations

from collections import Counter
from functools import lru_cache
from itertools import zip_longest
from math import comb, prod

from gloaming.engine.model.rolls import Odds, Pool
from gloaming.engine.systems.v5 import dice

# How many faces miss, hit and show 10.
Faces = tuple[int, int, int]
# Groups of like dice, each with how many there are.
Hand = tuple[tuple[Faces, int], ...]

_ANY: Faces = (5, 4, 1)
_NO_ONE: Faces = (4, 4, 1)
_NO_TEN: Faces = (5, 4, 0)
_NO_MISS: Faces = (0, 4, 1)
REROLLED = 3
# So many dice show fewer than three misses less often than a float can tell.
_ALWAYS_THREE_MISSES = 80


@lru_cache(maxsize=64)
def _power(a: int, b: int, c: int, n: int) -> list[int]:
    """The coefficients of (a + bx + cx²)ⁿ, each from the two before it."""
    if not a:
        return [0] * n + _power(b, c, 0, n)
    ways, before = [a**n], 0
    for k in range(2 * n if c else n):
        ways.append(((n - k) * b * ways[k] + (2 * n - k + 1) * c * before) // ((k + 1) * a))
        before = ways[k]
    return ways


def _product(hand: Hand, ten_sign: int) -> list[int]:
    total, *others = (_power(a, b, c * ten_sign, n) for (a, b, c), n in hand)
    for factor in others:
        product = [0] * (len(total) + len(factor) - 1)
        for shift, weight in enumerate(factor):
            end = shift + len(total)
            product[shift:end] = [held + weight * ways for held, ways in zip(product[shift:end], total, strict=True)]
        total = product
    return total


def _merged(hand: Hand) -> Hand:
    counts: dict[Faces, int] = {}
    for faces, number in hand:
        counts[faces] = counts.get(faces, 0) + number
    return tuple(sorted(counts.items(), key=lambda group: -group[1]))


def _ways(hand: Hand) -> list[int]:
    """The ways to get each number of successes."""
    hand = _merged(hand)
    pairs = list(zip(_product(hand, 1), _product(hand, -1), strict=True))
    odd = [plus - minus for plus, minus in pairs[1:]]
    return [(plus + minus + shifted) // 2 for (plus, minus), shifted in zip(pairs, [*odd, 0], strict=True)]


def _tail(hand: Hand, ten_sign: int, power: int) -> int:
    """The sum of the product's coefficients from this power up, without multiplying out its long factor."""
    largest, *others = _merged(hand)
    long, short = _product((largest,), ten_sign), _product(tuple(others), ten_sign) if others else [1]
    tail, total = sum(long[power:]), 0
    for shift, weight in enumerate(short):
        total += weight * tail
        tail += long[power - shift - 1] if 0 < power - shift <= len(long) else 0
    return total


def _wins(hand: Hand, needed: int) -> int:
    even = _tail(hand, 1, needed) + _tail(hand, -1, needed)
    odd = _tail(hand, 1, needed + 1) - _tail(hand, -1, needed + 1)
    return (even + odd) // 2


def _unpaired_wins(hand: Hand, needed: int) -> int:
    """The ways to win with no 10, or with just one."""

    def without_tens(short_group: int | None = None) -> Hand:
        """The same dice with no 10 on them, and one die fewer in that group."""
        groups = []
        for place, ((misses, hits, _), number) in enumerate(hand):
            groups.append(((misses, hits, 0), number - 1 if place == short_group else number))
        return tuple(groups)

    rest = max(0, needed - 1)
    one_ten = (n * _tail(without_tens(place), 0, rest) for place, (faces, n) in enumerate(hand) if n and faces[2])
    return _tail(without_tens(), 0, needed) + sum(one_ten)


def _count(regular: Hand, hunger: int, needed: int, added: int) -> tuple[list[int], list[int]]:
    """The ways to each of `OUTCOMES`, and to each number of successes before those that are `added`."""
    whole, no_ten, no_one = ((*regular, (faces, hunger)) for faces in (_ANY, _NO_TEN, _NO_ONE))
    ways, needed = _ways(whole), max(0, needed - added)
    plain = _unpaired_wins(whole, needed)
    paired = sum(ways[needed:]) - plain
    clean = _wins(no_ten, needed) - _unpaired_wins(no_ten, needed)
    tame = prod(sum(faces) ** n for faces, n in no_one)
    calm, blank = (tame - _wins(no_one, fewest) for fewest in (needed, max(0, 1 - added)))
    return [clean, paired - clean, plain, calm - blank, blank, sum(ways[:needed]) - calm], ways


def _as_odds(outcomes: list[int], ways: list[int], added: int) -> Odds:
    total, counts = sum(outcomes), Counter[int]()
    for successes, count in enumerate(ways):
        counts[max(0, successes + added)] += count
    return Odds(
        sum(outcomes[:3]) / total,
        {name: count / total for name, count in zip(dice.OUTCOMES, outcomes, strict=True)},
        {successes: count / total for successes, count in counts.items() if count},
    )


@lru_cache(maxsize=512)
def roll_odds(size: int, hunger: int, needed: int, added: int = 0) -> Odds:
    return _as_odds(*_count(((_ANY, size - hunger),), hunger, needed, added), added)


@lru_cache(maxsize=64)
def reroll_odds(size: int, hunger: int, needed: int, added: int = 0) -> Odds:
    """With up to three regular dice that missed rolled again.

    That is three more dice, put right for the rolls that have fewer than three misses.
    """
    regular = size - hunger
    hands: list[tuple[int, Hand]] = [(1, ((_ANY, regular + REROLLED),))]
    for misses in range(min(REROLLED, regular + 1) if regular < _ALWAYS_THREE_MISSES else 0):
        weight, hits = comb(regular, misses) * 5**misses, (_NO_MISS, regular - misses)
        hands += [(weight * 10 ** (REROLLED - misses), (hits, (_ANY, misses))), (-weight, (hits, (_ANY, REROLLED)))]
    totals: list[list[int]] = [[], []]
    for weight, hand in hands:
        for total, counts in zip(totals, _count(hand, hunger, needed, added), strict=True):
            total[:] = [held + weight * count for held, count in zip_longest(total, counts, fillvalue=0)]
    return _as_odds(totals[0], totals[1], added)


def _check_odds(pool: Pool) -> Odds:
    size = dice.size(pool)
    misses = sum(comb(size, hits) for hits in range(min(size + 1, dice.needed_for_check(pool))))
    fails = (misses / 2**size) ** (1 + pool.option("second_try"))
    return Odds(1 - fails, {"success": 1 - fails, "failure": fails}, {0: fails, 1: 1 - fails})


def odds(pool: Pool) -> Odds:
    if pool.kind in (dice.ROUSE, dice.REMORSE):
        return _check_odds(pool)
    if (successes := dice.unrolled_successes(pool)) is not None:
        roll = dice.from_count(pool, successes, ())
        outcomes = {**dict.fromkeys(dice.OUTCOMES, 0.0), roll.outcome: 1.0}
        return Odds(1.0 if roll.won else 0.0, outcomes, {successes: 1.0})
    found = roll_odds(dice.size(pool), dice.hunger_dice(pool), dice.needed(pool), pool.added_successes)
    if not pool.option(dice.CALM_BEAST):
        return found
    critical = found.outcomes["critical"] + found.outcomes["messy critical"]
    return found._replace(outcomes={**found.outcomes, "critical": critical, "messy critical": 0.0})
