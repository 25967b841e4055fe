"""The 2d6 roll in its five tiers, the one-die checks, and the odds of both."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import product

from gloaming.engine.dice.odds import tally
from gloaming.engine.dice.source import Dice
from gloaming.engine.model.rolls import Die, Odds, Pool, Roll, Tone
from gloaming.engine.model.text import signed
from gloaming.engine.systems.framework.fight_rules import INITIATIVE

OUTCOMES: Mapping[str, Tone] = {
    "critical failure": "dire",
    "failure": "bad",
    "mixed success": "mixed",
    "success": "good",
    "critical success": "triumph",
}
CHECKS = ("hunger", "remorse")
LEAST_SUCCESS = 7

_REMINDERS: Mapping[str, tuple[str, ...]] = {
    "critical failure": ("the Storyteller makes a Move, perhaps without warning",),
    "failure": ("the Storyteller makes a Move",),
}


def advantage_sign(pool: Pool) -> int:
    """1 with Advantage, -1 with Disadvantage, and 0 with neither or both."""
    return bool(pool.option("adv")) - bool(pool.option("dis"))


def bonus(pool: Pool) -> int:
    """What is added to the faces. A check's first term is its one die."""
    return pool.total + pool.added_successes - (1 if pool.kind in CHECKS and pool.terms else 0)


def _tier(pool: Pool, total: int) -> str:
    if total - bonus(pool) == 2 if pool.option("double_ones") else total <= 2:
        return "critical failure"
    if total < LEAST_SUCCESS:
        return "failure"
    return "mixed success" if total < 10 else "success" if total < 12 else "critical success"


def _kept_dice(faces: Sequence[int], leaning: int) -> tuple[Die, ...]:
    dropped = faces.index(min(faces) if leaning > 0 else max(faces)) if leaning else None
    return tuple(Die(face, "dropped" if place == dropped else "plain") for place, face in enumerate(faces))


def _sum(dice: Sequence[Die]) -> int:
    return sum(die.face for die in dice if die.mark != "dropped")


def _dice_kept(pool: Pool) -> int:
    return 1 if pool.kind in CHECKS else 2


def judged(pool: Pool, dice: tuple[Die, ...], total: int) -> Roll:
    """A check must reach the pool's difficulty. No other roll has one."""
    if pool.kind == INITIATIVE:
        return Roll(pool, dice, total, INITIATIVE, won=True)
    if pool.kind in CHECKS:
        margin = total - (pool.target or 0)
        marked = tuple(d if d.mark == "dropped" else d._replace(mark="hit" if margin >= 0 else "miss") for d in dice)
        return Roll(pool, marked, total, "success" if margin >= 0 else "failure", margin >= 0, margin)
    outcome = _tier(pool, total)
    remarks = _REMINDERS.get(outcome, ())
    if pool.difficulty:
        pool, remarks = pool._replace(difficulty=()), (*remarks, "a difficulty changes no tier: use a modifier")
    return Roll(pool, dice, total, outcome, outcome.endswith("success"), total - LEAST_SUCCESS, remarks)


def throw(pool: Pool, dice: Dice) -> Roll:
    drawn = _kept_dice(dice.roll(_dice_kept(pool) + abs(advantage_sign(pool)), 6), advantage_sign(pool))
    return judged(pool, drawn, _sum(drawn) + bonus(pool))


@cache
def _sums(kept: int, leaning: int) -> Mapping[int, float]:
    throws = list(product(range(1, 7), repeat=kept + abs(leaning)))
    counts = Counter(_sum(_kept_dice(faces, leaning)) for faces in throws)
    return {total: count / len(throws) for total, count in counts.items()}


def odds(pool: Pool) -> Odds | None:
    if pool.kind and pool.kind not in CHECKS:
        return None
    sums = _sums(_dice_kept(pool), advantage_sign(pool)).items()
    rolls = ((judged(pool, (), natural + bonus(pool)), chance) for natural, chance in sums)
    rows = ((roll.successes, roll.outcome, roll.won, chance) for roll, chance in rolls)
    return tally(rows, ("failure", "success") if pool.kind else OUTCOMES)


def describe(pool: Pool) -> str:
    size = f"2d6{signed(bonus(pool))}"
    if pool.kind in CHECKS:
        size = f"1d6{signed(bonus(pool))}" if bonus(pool) else "1 die"
    if pool.option("adv") and pool.option("dis"):
        return f"{size}, Advantage and Disadvantage cancel"
    return size + ("", " with Advantage", " with Disadvantage")[advantage_sign(pool)]
