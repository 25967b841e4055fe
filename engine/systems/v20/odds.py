"""Exact odds of a pool under any mix of options and house rules."""

from __future__ import annotations

from functools import lru_cache
from operator import mul

from gloaming.engine.dice.odds import NEGLIGIBLE, tally
from gloaming.engine.model.rolls import Odds, Pool
from gloaming.engine.systems.framework.fight_rules import INITIATIVE
from gloaming.engine.systems.v20.dice import (
    BOTCH,
    OUTCOMES,
    Counting,
    counting_of,
    degree,
    is_unknown,
    unrolled_successes,
    with_effects,
)

_FACE = 0.1


def _sum_of(faces: list[int], dice: int) -> list[float]:
    """The chance of each sum, given how many faces of a die are worth 0, 1, 2 and so on.

    Miller's recurrence for the power of a polynomial takes one pass, and whole numbers keep it exact.
    """
    least = next(worth for worth, count in enumerate(faces) if count)
    first, *rest = faces[least:]
    ways = [first**dice]
    for total in range(1, len(rest) * dice + 1):
        terms = (((dice + 1) * worth - total) * count * ways[-worth] for worth, count in enumerate(rest[:total], 1))
        ways.append(sum(terms) // (total * first))
    every = sum(faces) ** dice
    return [0.0] * (least * dice) + [count / every for count in ways]


def _with_exploded_tens(stops: list[float], dice: int, worth: int) -> list[float]:
    """Every die stops on a 1 to 9, and `stops` is the sum of those. The 10s on the way are independent of it."""
    tens = [(1 - _FACE) ** dice]
    while tens[-1] > NEGLIGIBLE or len(tens) < dice * _FACE:
        tens.append(tens[-1] * _FACE * (dice + len(tens) - 1) / len(tens))
    likely = [total for total, chance in enumerate(stops) if chance > NEGLIGIBLE]
    padded = stops[likely[0] : likely[-1] + 1] + [0.0] * (len(tens) * worth)
    return [0.0] * likely[0] + [sum(map(mul, tens, padded[total::-worth])) for total in range(len(padded))]


@lru_cache(maxsize=256)
def _net_successes(dice: int, rules: Counting) -> list[float]:
    """Each die is counted one too high, so that a cancelling 1 is worth 0."""
    ones = int(rules.ones_cancel)
    faces = [ones, rules.difficulty - 1 - ones, 10 - rules.difficulty, *[0] * (rules.worth_of_ten - 1)]
    if rules.explodes:
        shifted = _with_exploded_tens(_sum_of(faces[:3], dice), dice, rules.worth_of_ten)
    else:
        faces[1 + rules.worth_of_ten] += 1
        shifted = _sum_of(faces, dice)
    while rules.explodes and shifted[-1] < NEGLIGIBLE:
        shifted.pop()
    return [sum(shifted[: dice + 1]), *shifted[dice + 1 :]]


def odds(pool: Pool) -> Odds | None:
    if pool.kind == INITIATIVE or is_unknown(pool):
        return None
    if pool.total <= 0 or pool.option("auto"):
        certain = unrolled_successes(pool)
        return tally([(certain, degree(certain), certain > 0, 1.0)], OUTCOMES)
    rules, dice = counting_of(pool), pool.total
    # Willpower and botches change no die's worth, so they share one cached distribution.
    chances = list(_net_successes(dice, rules._replace(botches=False, willpower=0)))
    botch = 0.0
    if rules.botches and pool.added_successes <= 0:
        botch = ((rules.difficulty - 1) * _FACE) ** dice - ((rules.difficulty - 2) * _FACE) ** dice
    chances[0] = max(0.0, chances[0] - botch)
    totals = (with_effects(pool, rolled) + rules.willpower for rolled in range(len(chances)))
    rows = [(total, degree(total), total > 0, chance) for total, chance in zip(totals, chances, strict=True)]
    if botch:
        rows.append((0, BOTCH, False, botch))
    return tally(rows, OUTCOMES)


def what_ifs(pool: Pool) -> dict[str, Odds]:
    if pool.kind or pool.option("auto"):
        return {}
    rules = counting_of(pool)
    changed = {
        "Willpower": None if rules.willpower else pool.having(wp=1),
        "Specialty": None if rules.worth_of_ten > 1 else pool.having(spec=1),
        "One more die": pool.plus("", 1),
    }
    return {name: chances for name, other in changed.items() if other and (chances := odds(other))}
