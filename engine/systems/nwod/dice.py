"""Turning a pool into a result: with dice, with playing cards, or with neither."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from gloaming.engine.dice.source import Dice, EnteredDice
from gloaming.engine.model.rolls import Die, Mark, Pool, Roll, Tone

OUTCOMES: dict[str, Tone] = {
    "dramatic failure": "dire",
    "failure": "bad",
    "success": "good",
    "exceptional success": "triumph",
}
EXCEPTIONAL = 5
_KING = 13
_COURT = {1: "A", 11: "J", 12: "Q", 13: "K"}

Draw = Callable[[int], list[int]]


def is_chance(pool: Pool) -> bool:
    return pool.total <= pool.option("chance_at")


def first_dice(pool: Pool) -> int:
    return 1 if is_chance(pool) else pool.total


def hitting_faces(pool: Pool) -> int:
    """How many of the top faces succeed: 8 to 10, or Jack to King."""
    return 1 if is_chance(pool) else 3


def again_faces(pool: Pool) -> int:
    """How many of the top faces earn another die."""
    if is_chance(pool):
        return 1
    if pool.option("8-again"):
        return 3
    return 2 if pool.option("9-again") else 1


def diceless_successes(dice: int) -> int:
    return round(3 * max(0, dice) / 10)


def needed(pool: Pool) -> int:
    return max(1, pool.target or 1)


def with_added(pool: Pool, successes: int) -> int:
    return max(0, successes + pool.added_successes)


def outcome_of(pool: Pool, successes: int) -> str:
    if successes < needed(pool):
        return "failure"
    return "exceptional success" if successes >= EXCEPTIONAL else "success"


def judged(pool: Pool, successes: int, dice: Iterable[Die] = (), *, dramatic: bool = False) -> Roll:
    outcome = "dramatic failure" if dramatic else outcome_of(pool, successes)
    return Roll(pool, tuple(dice), successes, outcome, successes >= needed(pool), successes - needed(pool))


class _Deck:
    """Deals cards in place of dice, from a fresh pack with no jokers. `dealt` are ranks that come up first."""

    def __init__(self, dice: Dice, dealt: Iterable[int] = ()) -> None:
        self._dice = dice
        self._dealt = list(dealt)
        self._left = dict.fromkeys(range(1, _KING + 1), 4)

    def draw(self, number: int) -> list[int]:
        return [self._draw_one() for _ in range(min(number, sum(self._left.values())))]

    def _draw_one(self) -> int:
        rank = self._dealt.pop(0) if self._dealt else self._pick()
        self._left[rank] -= 1
        return rank

    def _pick(self) -> int:
        # One card of each rank leads the pack, so that an entered 1 to 13 names that rank.
        spares = [rank for rank, left in self._left.items() for _ in range(left - 1)]
        leaders = [rank if left else spares.pop() for rank, left in self._left.items() if left or spares]
        pack = leaders + spares
        return pack[self._dice.roll(1, len(pack))[0] - 1]


def _resolve(pool: Pool, draw: Draw, top: int) -> Roll:
    hit, again = top + 1 - hitting_faces(pool), top + 1 - again_faces(pool)
    faces = draw(first_dice(pool))
    dramatic = is_chance(pool) and faces == [1]
    retried = len(faces) if pool.option("rote") and not dramatic else 0
    faces += draw(sum(face < hit for face in faces[:retried]))
    latest = faces
    while latest := draw(sum(face >= again for face in latest)):
        faces += latest

    def die(place: int, face: int) -> Die:
        mark: Mark = "miss"
        if face >= again:
            mark = "critical"
        elif face >= hit:
            mark = "hit"
        elif place < retried:
            mark = "dropped"
        return Die(face, "bane" if dramatic else mark, shown=_COURT.get(face, "") if top == _KING else "")

    successes = with_added(pool, sum(face >= hit for face in faces))
    marked = [die(place, face) for place, face in enumerate(faces)]
    return judged(pool, successes, marked, dramatic=dramatic and not successes)


def throw(pool: Pool, dice: Dice) -> Roll:
    if pool.option("diceless"):
        return judged(pool, with_added(pool, diceless_successes(pool.total)))
    if pool.option("cards"):
        return _resolve(pool, _Deck(dice).draw, _KING)
    return _resolve(pool, lambda number: dice.roll(number, 10), 10)


def rethrow(roll: Roll, pool: Pool, dice: Dice) -> Roll:
    """The same faces for a changed pool. Added dice go among the first, ahead of re-rolls and dice earned."""
    if pool.option("diceless"):
        return throw(pool, dice)
    if not roll.dice:
        return judged(pool, roll.successes, dramatic=roll.outcome == "dramatic failure")
    if pool.option("cards"):
        return _resolve(pool, _Deck(dice, roll.faces).draw, _KING)
    had, faces = first_dice(roll.pool), roll.faces
    added = dice.roll(max(0, first_dice(pool) - had), 10)
    return throw(pool, EnteredDice([*faces[:had], *added, *faces[had:]], then=dice))
