"""The 2d6 roll in its five tiers, the one-die checks, and the odds of both."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import product

from gloaming.engine.dice.odds import tally
from gloaming.engine.dice.source import Dice
from gloaming.engine.model.rolls import Die, Mark, Odds, Pool, Roll, Tone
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

_WINS = ("mixed success", "success", "critical success")
_REMINDERS: Mapping[str, tuple[str, ...]] = {
    "critical failure": ("the Storyteller makes a Move, perhaps without warning",),
    "failure": ("the Storyteller makes a Move",),
}


def advantage_sign(pool: Pool) -> int:
    """1 with Advantage, -1 with Disadvantage, and 0 with neither or both."""
    has_advantage, has_disadvantage = bool(pool.option("adv")), bool(pool.option("dis"))
    if has_advantage == has_disadvantage:
        return 0
    return 1 if has_advantage else -1


def bonus(pool: Pool) -> int:
    """What is added to the faces. A check's first term is its one die."""
    return pool.total + pool.added_successes - (1 if pool.kind in CHECKS and pool.terms else 0)


def _tier(pool: Pool, total: int) -> str:
    is_critical_failure = total - bonus(pool) == 2 if pool.option("double_ones") else total <= 2
    if is_critical_failure:
        return "critical failure"
    if total < LEAST_SUCCESS:
        return "failure"
    if total < 10:
        return "mixed success"
    return "success" if total < 12 else "critical success"


def _kept_dice(faces: Sequence[int], advantage: int) -> tuple[Die, ...]:
    dropped = None
    if advantage:
        dropped = faces.index(min(faces) if advantage > 0 else max(faces))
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
        won = margin >= 0
        mark: Mark = "hit" if won else "miss"
        marked = tuple(die if die.mark == "dropped" else die._replace(mark=mark) for die in dice)
        return Roll(pool, marked, total, "success" if won else "failure", won=won, margin=margin)
    outcome = _tier(pool, total)
    remarks = _REMINDERS.get(outcome, ())
    if pool.difficulty:
        pool, remarks = pool._replace(difficulty=()), (*remarks, "a difficulty changes no tier: use a modifier")
    return Roll(pool, dice, total, outcome, won=outcome in _WINS, margin=total - LEAST_SUCCESS, remarks=remarks)


def throw(pool: Pool, dice: Dice) -> Roll:
    drawn = _kept_dice(dice.roll(_dice_kept(pool) + abs(advantage_sign(pool)), 6), advantage_sign(pool))
    return judged(pool, drawn, _sum(drawn) + bonus(pool))


@cache
def _sums(kept: int, advantage: int) -> Mapping[int, float]:
    throws = list(product(range(1, 7), repeat=kept + abs(advantage)))
    counts = Counter(_sum(_kept_dice(faces, advantage)) for faces in throws)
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
    if pool.option("adv"):
        return f"{size} with Advantage"
    return f"{size} with Disadvantage" if pool.option("dis") else size
