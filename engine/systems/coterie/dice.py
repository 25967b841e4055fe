"""The 2d6 roll in its five tiers, the one-die checks, and the odds of both."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import product

from gloaming.engine.dice.odds import tally
from gloaming.engine.dice.source import Dice
from gloaming.engine.model.rolls import Die, Odds, Pool, Roll, Tone
from gloaming.engine.model.text import counted, signed
from gloaming.engine.systems.kit.fight_rules import INITIATIVE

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


def lean(pool: Pool) -> int:
    """1 with Advantage, -1 with Disadvantage, and 0 with neither or both."""
    return bool(pool.option("adv")) - bool(pool.option("dis"))


def tier(pool: Pool, total: int, natural: int | None) -> str:
    """`natural` is the sum of the kept dice, where that is known."""
    if natural == 2 if pool.option("double_ones") else total <= 2:
        return "critical failure"
    if total < LEAST_SUCCESS:
        return "failure"
    return "mixed success" if total < 10 else "success" if total < 12 else "critical success"


def _is_win(outcome: str) -> bool:
    return outcome.endswith("success")


def _kept_dice(faces: Sequence[int], leaning: int) -> tuple[Die, ...]:
    dropped = faces.index(min(faces) if leaning > 0 else max(faces)) if leaning else None
    return tuple(Die(face, "dropped" if place == dropped else "plain") for place, face in enumerate(faces))


def _sum(dice: Sequence[Die]) -> int:
    return sum(die.face for die in dice if die.mark != "dropped")


def _draw(pool: Pool, dice: Dice, kept: int) -> tuple[Die, ...]:
    return _kept_dice(dice.roll(kept + abs(lean(pool)), 6), lean(pool))


def judged(pool: Pool, dice: tuple[Die, ...], total: int) -> Roll:
    outcome = tier(pool, total, total - pool.total)
    remarks = _REMINDERS.get(outcome, ())
    if pool.difficulty:
        pool, remarks = pool._replace(difficulty=()), (*remarks, "a difficulty changes no tier: use a modifier")
    return Roll(pool, dice, total, outcome, _is_win(outcome), total - LEAST_SUCCESS, remarks)


def throw(pool: Pool, dice: Dice) -> Roll:
    drawn = _draw(pool, dice, 2)
    return judged(pool, drawn, _sum(drawn) + pool.total)


def throw_initiative(pool: Pool, dice: Dice) -> Roll:
    drawn = _draw(pool, dice, 2)
    return Roll(pool, drawn, _sum(drawn) + pool.total, INITIATIVE, won=True)


def throw_check(pool: Pool, dice: Dice) -> Roll:
    """One die, which must reach the pool's difficulty."""
    drawn = _draw(pool, dice, 1)
    margin = _sum(drawn) - (pool.target or 0)
    marked = tuple(d if d.mark == "dropped" else d._replace(mark="hit" if margin >= 0 else "miss") for d in drawn)
    return Roll(pool, marked, _sum(drawn), "success" if margin >= 0 else "failure", margin >= 0, margin)


@cache
def _sums(kept: int, leaning: int) -> Mapping[int, float]:
    throws = list(product(range(1, 7), repeat=kept + abs(leaning)))
    counts = Counter(_sum(_kept_dice(faces, leaning)) for faces in throws)
    return {total: count / len(throws) for total, count in counts.items()}


def odds(pool: Pool) -> Odds | None:
    if pool.kind in CHECKS:
        faces = ((face, face >= (pool.target or 0), chance) for face, chance in _sums(1, lean(pool)).items())
        rows = ((face, "success" if safe else "failure", safe, chance) for face, safe, chance in faces)
        return tally(rows, ("failure", "success"))
    if pool.kind:
        return None
    sums = ((natural + pool.total, natural, chance) for natural, chance in _sums(2, lean(pool)).items())
    tiers = ((total, tier(pool, total, natural), chance) for total, natural, chance in sums)
    return tally(((total, outcome, _is_win(outcome), chance) for total, outcome, chance in tiers), OUTCOMES)


def describe(pool: Pool) -> str:
    size = counted(pool.total, "die", "dice") if pool.kind in CHECKS else f"2d6{signed(pool.total)}"
    if pool.option("adv") and pool.option("dis"):
        return f"{size}, Advantage and Disadvantage cancel"
    return size + ("", " with Advantage", " with Disadvantage")[lean(pool)]
