"""Judging ten-sided dice against a difficulty. All that matters, house rules included, is in the pool's options."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from gloaming.engine.dice.source import Dice
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.rolls import VEILED, Die, Mark, Pool, Roll, Tone
from gloaming.engine.model.text import counted
from gloaming.engine.systems.framework.command_dice import check_size
from gloaming.engine.systems.framework.fight_rules import INITIATIVE, d10_initiative

EASIEST, STANDARD, HARDEST = 2, 6, 10
BOTCH = "botch"
DEGREES = ("failure", "marginal", "moderate", "complete", "exceptional", "phenomenal")
OUTCOMES: dict[str, Tone] = {
    BOTCH: "dire",
    "failure": "bad",
    "marginal": "mixed",
    "moderate": "good",
    "complete": "good",
    "exceptional": "triumph",
    "phenomenal": "triumph",
}
DAMAGE, SOAK = "damage", "soak"
_LIMIT = "limit"
_WARNINGS = {
    "many_traits": "a pool usually has two traits at most",
    "ten_point": "a 10-point trait usually rolls alone",
}


class Counting(NamedTuple):
    """How the faces of one pool count."""

    difficulty: int
    worth_of_ten: int
    explodes: bool
    ones_cancel: bool
    botches: bool
    willpower: int


def counting_of(pool: Pool) -> Counting:
    return Counting(
        difficulty=max(EASIEST, min(HARDEST, STANDARD if pool.target is None else pool.target)),
        worth_of_ten=2 if pool.option("spec") or pool.option("tens_count_twice") else 1,
        explodes=bool(pool.option("tens_explode")),
        ones_cancel=not pool.option("ones_stand"),
        botches=not (pool.option("no_botch") or pool.option("wp")),
        willpower=pool.option("wp"),
    )


def unbounded(pool: Pool) -> Pool:
    return pool._replace(difficulty=tuple(term for term in pool.difficulty if term.trait or term.role != _LIMIT))


def bounded(pool: Pool) -> Pool:
    """With a term that brings the difficulty back within 2 to 10. A number given outside them is refused."""
    pool = unbounded(pool if pool.has_base_difficulty else pool.against(STANDARD))
    base = pool.difficulty[0]
    # An opponent's trait is whatever it is, and may be 1.
    if not (base.owner or EASIEST <= base.value <= HARDEST):
        raise Refusal(f"A difficulty runs from {EASIEST} to {HARDEST}, not {base.value}.")
    return pool.harder("limit", counting_of(pool).difficulty - (pool.target or 0), role=_LIMIT)


def degree(successes: int) -> str:
    return DEGREES[max(0, min(successes, len(DEGREES) - 1))]


def warnings(pool: Pool) -> list[str]:
    return [warning for option, warning in _WARNINGS.items() if pool.option(option)]


def with_effects(pool: Pool, rolled: int) -> int:
    """With the successes that effects add or take. No 1 cancels those."""
    return max(0, rolled + pool.added_successes)


def unrolled_successes(pool: Pool) -> int:
    """Of a pool that is not rolled: an automatic success is one, and a pool of no dice has none."""
    return with_effects(pool, 1 if pool.total > 0 else 0)


def can_succeed(pool: Pool) -> bool:
    return pool.total > 0 or pool.added_successes > 0


def _hits_and_cancelled(faces: Sequence[int], rules: Counting) -> tuple[int, int]:
    hits = sum(rules.worth_of_ten if face == 10 else 1 for face in faces if face >= rules.difficulty)
    return hits, min(hits, faces.count(1)) if rules.ones_cancel else 0


def _remarks(pool: Pool, faces: Sequence[int], *, was_counted: bool) -> tuple[str, ...]:
    if was_counted:
        remarks = []
    elif not faces:
        remarks = ["automatic" if pool.total > 0 else "no dice to roll"]
    else:
        _, cancelled = _hits_and_cancelled(faces, counting_of(pool))
        remarks = [f"{cancelled} cancelled" if cancelled else "", "+1 Willpower" if pool.option("wp") else ""]
    return (*filter(None, remarks), *warnings(pool))


def _result(
    pool: Pool, dice: Sequence[Die], successes: int, *, botched: bool = False, was_counted: bool = False
) -> Roll:
    outcome = BOTCH if botched else degree(successes)
    remarks = _remarks(pool, [die.face for die in dice], was_counted=was_counted)
    return Roll(pool, tuple(dice), successes, outcome, successes > 0, successes, remarks)


def _mark(face: int, rules: Counting) -> Mark:
    if face == 10 and (rules.worth_of_ten > 1 or rules.explodes):
        return "critical"
    if face >= rules.difficulty:
        return "hit"
    return "bane" if face == 1 and (rules.ones_cancel or rules.botches) else "miss"


def throw(pool: Pool, dice: Dice) -> Roll:
    if pool.kind == INITIATIVE:
        roll = d10_initiative(pool, dice)
        return roll._replace(successes=roll.faces[0] + pool.total + pool.added_successes)
    pool = bounded(pool)
    rules = counting_of(pool)
    check_size(pool)
    if pool.total <= 0 or pool.option("auto"):
        return _result(pool, (), unrolled_successes(pool))
    faces = latest = dice.roll(pool.total, 10)
    while rules.explodes and 10 in latest:
        latest = dice.roll(latest.count(10), 10)
        faces = faces + latest
    hits, cancelled = _hits_and_cancelled(faces, rules)
    botched = rules.botches and pool.added_successes <= 0 and not hits and 1 in faces
    marked = [Die(face, _mark(face, rules)) for face in faces]
    return _result(pool, marked, with_effects(pool, hits - cancelled) + rules.willpower, botched=botched)


def already_counted(pool: Pool, successes: int, words: Sequence[str]) -> Roll:
    """The number is the final one, with any Willpower success in it."""
    if pool.kind == INITIATIVE:
        return Roll(pool, (), successes, INITIATIVE, won=True)
    if not 0 <= successes <= 1000:
        raise Refusal("Give the successes left after the 1s, from 0 to 1000. For a botch: got 0 botch")
    if wrong := [word for word in words if word not in (BOTCH, "failure")]:
        raise Refusal(f"This system has no “{wrong[0]}” result.")
    if words and successes:
        raise Refusal(f"A {words[0]} has no successes: got 0 {words[0]}")
    rules = counting_of(pool := bounded(pool))
    return _result(
        pool, (), max(successes, rules.willpower), botched=BOTCH in words and rules.botches, was_counted=True
    )


def resisted(roll: Roll, against: int) -> Roll:
    """The roll judged by what an opponent's successes leave of it. `successes` stays, and `margin` is what is left."""
    left = max(0, roll.successes - against)
    remarks = _remarks(roll.pool, roll.faces, was_counted=roll.entered and not roll.dice)
    if against and roll.successes:
        remarks += (f"{against} resisted, {left} left",)
    outcome = BOTCH if roll.outcome == BOTCH else degree(left)
    return roll._replace(outcome=outcome, won=left > 0, margin=left, remarks=remarks)


def is_unknown(pool: Pool) -> bool:
    """Whether it is a player's view of a pool whose difficulty is a secret."""
    return bool(pool.option(VEILED)) and not pool.difficulty


def describe_pool(pool: Pool) -> str:
    if pool.kind == INITIATIVE:
        return f"{pool.total} + d10"
    marks = {"wp": "Willpower", "spec": "specialty", "auto": "automatic", "reflexive": "reflexive"}
    size = ", ".join([counted(max(0, pool.total), "die", "dice"), *(marks[key] for key in marks if pool.option(key))])
    size += "".join(f" ({warning})" for warning in warnings(pool))
    return f"{size} · secret difficulty" if is_unknown(pool) else size


def describe_roll(roll: Roll) -> tuple[str, str]:
    if roll.pool.kind == INITIATIVE:
        return f"= {roll.successes}", ""
    if roll.pool.kind == DAMAGE:
        return counted(roll.successes, "level"), ""
    if roll.pool.kind == SOAK:
        return f"{roll.successes} soaked", ""
    successes = counted(roll.successes, "success", "successes")
    return successes if is_unknown(roll.pool) else f"{successes} at {roll.pool.target}", roll.outcome
