"""Counting hits, buying them, re-rolling misses, and the odds."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache

from gloaming.engine.dice.odds import binomial, tally
from gloaming.engine.dice.source import Dice
from gloaming.engine.model.rolls import Die, Mark, Odds, Pool, Roll, Tone
from gloaming.engine.model.text import counted

OUTCOMES: Mapping[str, Tone] = {"failure": "bad", "success": "good"}
LADDER = ("Not Awesome", "Completely Pedestrian", "Professional", "Hard", "Extreme", "Crazy Extreme", "Super Human")
LEAST_HIT = 5
DICE_PER_BOUGHT_HIT = 4


def size(pool: Pool) -> int:
    return max(0, pool.total)


def threshold(pool: Pool) -> int:
    return 1 if pool.target is None else max(0, pool.target)


def _sure_hits(pool: Pool) -> int:
    """Those that need no dice: traded for armour, or from effects, which may also take some away."""
    return pool.option("sure") + pool.added_successes


def judged(pool: Pool, dice: tuple[Die, ...], hits: int) -> Roll:
    """The margin is the net hits. A roll that only counts hits, such as soak, earns no rung of the ladder."""
    remarks: tuple[str, ...] = () if pool.option("tally") else (LADDER[min(hits, len(LADDER) - 1)],)
    if pool.option("tally") and pool.difficulty:
        pool, remarks = pool._replace(difficulty=()), ("only its hits count, so a threshold changes nothing",)
    won = hits >= threshold(pool)
    return Roll(
        pool, dice, hits, "success" if won else "failure", won=won, margin=hits - threshold(pool), remarks=remarks
    )


def _marked(faces: Sequence[int], *, miss: Mark = "miss") -> list[Die]:
    return [Die(face, "hit" if face >= LEAST_HIT else miss) for face in faces]


def throw(pool: Pool, dice: Dice) -> Roll:
    """With the option `reroll`, the second faces follow all of the first."""
    if pool.option("buy"):
        return judged(pool, (), max(0, size(pool) // DICE_PER_BOUGHT_HIT + _sure_hits(pool)))
    drawn = _marked(dice.roll(size(pool), 6), miss="dropped" if pool.option("reroll") else "miss")
    drawn += _marked(dice.roll(sum(die.mark == "dropped" for die in drawn), 6))
    return judged(pool, tuple(drawn), max(0, sum(die.mark == "hit" for die in drawn) + _sure_hits(pool)))


def odds(pool: Pool) -> Odds:
    if pool.option("buy"):
        bought = size(pool) // DICE_PER_BOUGHT_HIT
        return _odds(0, reroll=False, sure=bought + _sure_hits(pool), needed=threshold(pool))
    return _odds(size(pool), reroll=bool(pool.option("reroll")), sure=_sure_hits(pool), needed=threshold(pool))


@lru_cache(maxsize=256)
def _odds(dice: int, *, reroll: bool, sure: int, needed: int) -> Odds:
    chances = ((max(0, hits), chance) for hits, chance in enumerate(binomial(dice, 5 / 9 if reroll else 1 / 3), sure))
    rows = ((hits, "success" if hits >= needed else "failure", hits >= needed, chance) for hits, chance in chances)
    return tally(rows, OUTCOMES)


def describe(pool: Pool) -> str:
    parts = [counted(size(pool), "die", "dice")]
    if pool.option("buy"):
        parts.append(f"buying {counted(size(pool) // DICE_PER_BOUGHT_HIT, 'hit')}")
    if sure := _sure_hits(pool):
        parts.append(counted(sure, "sure hit") if sure > 0 else f"less {counted(-sure, 'hit')}")
    if pool.option("reroll"):
        parts.append("misses re-rolled")
    return ", ".join(parts)
