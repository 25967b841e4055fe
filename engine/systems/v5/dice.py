"""Throwing a pool of regular and Hunger dice, and judging it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from gloaming.engine.dice.source import Dice
from gloaming.engine.model import limits
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.rolls import Die, Mark, Pool, Roll, Tone
from gloaming.engine.model.text import counted

OUTCOMES: dict[str, Tone] = {
    "critical": "triumph",
    "messy critical": "mixed",
    "success": "good",
    "failure": "bad",
    "total failure": "bad",
    "bestial failure": "dire",
}
BEASTLY = ("messy critical", "bestial failure")
ROUSE, REMORSE, TENS = "rouse", "remorse", "tens"
HIT = 6
# The most Rouse checks that one cost or one line calls for.
MOST_CHECKS = 10
# An option of the pool that answers another.
LOSES_TIES = "loses_ties"
# Options that only an effect gives.
SURE_WIN, CALM_BEAST = "sure_win", "calm_beast"

_UNROLLED = frozenset({SURE_WIN, "auto", "half"})
_CHECK_VERDICTS = {ROUSE: ("Hunger rises", "Hunger holds"), REMORSE: ("Humanity slips", "Humanity holds")}
_COUNTED_WORDS = {"critical": ("pair",), "crit": ("pair",), "messy": ("pair", "messy"), "bestial": ("bestial",)}


def size(pool: Pool) -> int:
    """A Rouse check's own die is no term of its pool."""
    return max(1, pool.total + 1 if pool.kind == ROUSE else pool.total)


def hunger_dice(pool: Pool) -> int:
    return min(pool.option("hunger"), size(pool))


def needed(pool: Pool) -> int:
    """A win takes at least one success, whatever the difficulty."""
    return max(1, (pool.target or 0) + pool.option(LOSES_TIES))


def count_successes(faces: Sequence[int]) -> int:
    return len([face for face in faces if face >= HIT]) + faces.count(10) // 2 * 2


def unrolled_successes(pool: Pool) -> int | None:
    """What a pool counts as when it takes half or wins automatically."""
    if _UNROLLED.isdisjoint(pool.options):
        return None
    if pool.option(SURE_WIN):
        return needed(pool)
    if pool.option("auto"):
        return max(0, needed(pool) + pool.added_successes) if size(pool) >= 2 * needed(pool) else 0
    return max(0, size(pool) // 2 + pool.added_successes) if pool.option("half") else None


def _verdict(pool: Pool, dice: tuple[Die, ...], successes: int, *, pair: bool, messy: bool, bestial: bool) -> Roll:
    won = successes >= needed(pool)
    margin = successes - (1 if pool.target is None else max(0, pool.target))
    remarks = ["Willpower re-roll"] if pool.option("rerolled") else []
    if won and pair:
        outcome = "messy critical" if messy and not pool.option(CALM_BEAST) else "critical"
    elif won:
        outcome = "success"
    elif bestial:
        outcome = "bestial failure"
    elif successes and pool.option("bargain"):
        won, margin, outcome = True, 0, "success"
        remarks.append("at a cost")
    else:
        outcome = "failure" if successes else "total failure"
    return Roll(pool, dice, successes=successes, outcome=outcome, won=won, margin=margin, remarks=tuple(remarks))


def _mark(face: int, is_hunger: bool) -> Mark:
    if face >= HIT:
        return "critical" if face == 10 else "hit"
    return "bane" if is_hunger and face == 1 else "miss"


@cache
def _die(is_hunger: bool, face: int) -> Die:
    return Die(face, _mark(face, is_hunger), is_hunger)


def judge(pool: Pool, regular: Sequence[int], hunger: Sequence[int]) -> Roll:
    dice = tuple([_die(False, face) for face in regular] + [_die(True, face) for face in hunger])
    faces = [*regular, *hunger]
    successes = max(0, count_successes(faces) + pool.added_successes)
    return _verdict(pool, dice, successes, pair=faces.count(10) > 1, messy=10 in hunger, bestial=1 in hunger)


def faces_of(roll: Roll) -> tuple[list[int], list[int]]:
    """The regular faces, and the Hunger faces."""
    return [die.face for die in roll.dice if not die.special], [die.face for die in roll.dice if die.special]


def throw(pool: Pool, dice: Dice) -> Roll:
    if (successes := unrolled_successes(pool)) is not None:
        roll = _verdict(pool, (), successes, pair=False, messy=False, bestial=False)
        remark = "automatic" if pool.option("auto") or pool.option(SURE_WIN) else "takes half"
        return roll._replace(remarks=(*roll.remarks, remark))
    faces = dice.roll(size(pool), 10)
    split = len(faces) - hunger_dice(pool)
    return judge(pool, faces[:split], faces[split:])


def _as_counted(pool: Pool, successes: int) -> Roll:
    pair, messy, bestial = (bool(pool.option(f"got_{mark}")) for mark in ("pair", "messy", "bestial"))
    return _verdict(pool, (), successes, pair=pair, messy=messy, bestial=bestial)


def from_count(pool: Pool, successes: int, words: Sequence[str]) -> Roll:
    """The pool keeps what was said of the dice, so that a later difficulty can still make it messy or bestial."""
    if not 0 <= successes <= 2 * limits.POOL:
        raise Refusal(f"A roll has from 0 to {2 * limits.POOL} successes.")
    if unknown := [word for word in words if word not in (*_COUNTED_WORDS, "failure")]:
        raise Refusal(f"A V5 result may be critical, messy or bestial, but not “{unknown[0]}”.")
    marks = {f"got_{mark}": 1 for word in words for mark in _COUNTED_WORDS.get(word, ())}
    if "got_pair" in marks and successes < 4:
        raise Refusal("A critical has at least 4 successes.")
    options = {name: value for name, value in pool.options.items() if not name.startswith("got_")}
    return _as_counted(pool._replace(options=options | marks), successes)


def revised(roll: Roll, pool: Pool, dice: Dice) -> Roll:
    """Hunger dice stay Hunger dice when the pool grows."""
    if not roll.dice:
        return _as_counted(pool, roll.successes) if roll.entered else throw(pool, dice)
    kept = []
    for faces, wanted in zip(faces_of(roll), (size(pool) - hunger_dice(pool), hunger_dice(pool)), strict=True):
        if wanted > len(faces):
            faces += dice.roll(wanted - len(faces), 10)
        kept.append(faces[:wanted])
    return judge(pool, *kept)


def needed_for_check(pool: Pool) -> int:
    """How many of its dice must show 6 or more: one, unless effects say otherwise."""
    return max(1, 1 + (pool.target or 0)) - pool.added_successes


def throw_check(pool: Pool, dice: Dice) -> Roll:
    """A `second_try` is rolled only after a failure."""
    shown: list[Die] = []
    for _ in range(1 + pool.option("second_try")):
        faces = dice.roll(size(pool), 10)
        shown = [die._replace(mark="dropped") for die in shown]
        shown += [Die(face, "hit" if face >= HIT else "miss") for face in faces]
        hits = sum(face >= HIT for face in faces)
        won = hits >= needed_for_check(pool)
        if won:
            break
    return Roll(pool, tuple(shown), max(0, hits + pool.added_successes), "success" if won else "failure", won)


def describe_pool(pool: Pool) -> str:
    hunger = f"{hunger_dice(pool)} Hunger" if hunger_dice(pool) and unrolled_successes(pool) is None else ""
    return ", ".join(filter(None, [counted(size(pool), "die", "dice"), hunger]))


def may_turn_bestial(roll: Roll) -> bool:
    """Whether a roll with no difficulty yet would be a bestial failure if it fell short."""
    pool = roll.pool
    return pool.target is None and not pool.kind and bool(1 in faces_of(roll)[1] or pool.option("got_bestial"))


def _lost_tie(roll: Roll) -> str:
    """Why a roll that matched the other side's still failed, or nothing."""
    if roll.won or not 0 < roll.successes == roll.pool.target:
        return ""
    return " · ties go to the attacker" if "defence" in roll.pool.tags else " · ties go to the acting side"


def describe_roll(roll: Roll) -> tuple[str, str]:
    pool, count = roll.pool, counted(roll.successes, "success", "successes")
    if pool.kind in _CHECK_VERDICTS:
        if_failed, if_passed = _CHECK_VERDICTS[pool.kind]
        return ("passed", if_passed) if roll.won else ("failed", if_failed)
    if pool.kind:
        return counted(roll.successes, "ten") if pool.kind == TENS else count, ""
    if pool.target is not None:
        margin = f" · margin {roll.margin}" if roll.won and roll.margin else ""
        return f"{roll.successes} against {max(0, pool.target)}", roll.outcome + margin + _lost_tie(roll)
    if not roll.won:
        return count, roll.outcome
    critical = f"{roll.outcome} if it wins" if roll.outcome != "success" else ""
    bestial = "bestial if it fails" if may_turn_bestial(roll) else ""
    return count, ", ".join(filter(None, [critical, bestial]))
