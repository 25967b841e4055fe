"""The dice of one command: rolled, entered, already counted, or carried over from the entry being amended."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from gloaming.engine.dice.source import Dice, EnteredDice
from gloaming.engine.model import limits
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.rolls import Pool, Roll

if TYPE_CHECKING:
    from gloaming.engine.systems.kit.play import Play

Judge = Callable[[Pool, Dice], Roll]


class Rehearsed(Exception):
    """A rehearsal has come to its first dice."""

    def __init__(self, pool: Pool | None, rival: Pool | None = None) -> None:
        self.pool = pool
        self.rival = rival


def check_size(pool: Pool) -> None:
    if pool.total > limits.POOL:
        raise Refusal(f"A pool holds at most {limits.POOL} dice, not {pool.total}.")


class Cup:
    def __init__(self, source: Dice) -> None:
        self.entered: EnteredDice | None = None
        self.counted: list[tuple[int, list[str]]] = []
        self.recorded: list[Roll] = []
        self.replaying = False
        self.rival: Pool | None = None
        self.source = source
        self._thrown = 0
        self.carried_faces = 0
        self._carried_counts = 0

    def enter(self, faces: list[int], *, carried: bool = False) -> None:
        """Faces `carried` over from a prompt go first, and the rest is rolled unless the answer has faces too."""
        if carried:
            self.carried_faces = len(faces)
            self.entered = EnteredDice(faces + self.entered.left) if self.entered else EnteredDice(faces, self.source)
        else:
            self.entered = EnteredDice([*(self.entered.left if self.entered else ()), *faces])

    def enter_counted(self, results: list[tuple[int, list[str]]], *, carried: bool = False) -> None:
        self.counted[:0] = results
        self._carried_counts = len(results) if carried else 0

    def unused(self) -> str:
        """Take out what was entered and is not used yet, as the words that would enter it again."""
        words = [f"got {number} {' '.join(marks)}" for number, marks in self.counted]
        if self.entered and self.entered.left:
            words.append(f"dice {' '.join(map(str, self.entered.left))}")
        self.counted, self.entered = [], None
        return " ".join(words)

    def roll(self, number: int, sides: int) -> list[int]:
        self._thrown += number
        if self._thrown > limits.DICE_PER_COMMAND:
            raise Refusal(f"One command rolls at most {limits.DICE_PER_COMMAND} dice.")
        return (self.entered or self.source).roll(number, sides)

    def throw(self, play: Play, pool: Pool, judge: Judge | None) -> Roll:
        if not pool.kind:
            check_size(pool)
        if play.rehearsing:
            raise Rehearsed(pool, self.rival)
        for roll in self.recorded:
            if (roll.pool.who, roll.pool.kind, roll.pool.label) == (pool.who, pool.kind, pool.label):
                self.recorded.remove(roll)
                return roll
        # What a player enters is for their own characters' rolls, never for a rival's.
        who = play.find(pool.who)
        is_theirs = play.seat.is_storyteller or who is None or play.seat.is_among([who.player])
        entered, used = self.entered, self.entered.used if self.entered else 0
        is_carried = used < self.carried_faces
        if self.counted and judge is None and (self._carried_counts > 0 or (is_theirs and not is_carried)):
            self._carried_counts -= 1
            return play.system.counted(pool, *self.counted.pop(0))._replace(entered=True)
        if not (is_theirs or is_carried):
            self.entered = None
        roll = (judge or play.system.throw)(pool, self)
        self.entered = entered
        return roll._replace(entered=bool(entered and entered.used > used))

    def check_all_used(self) -> None:
        if self.counted:
            raise Refusal("That makes no roll that “got” could stand for.")
        if self.entered:
            self.entered.check_all_used()


class NoDice:
    """A rehearsal's source: it ends the rehearsal, so that typing can never peek at the next faces."""

    def roll(self, number: int, sides: int) -> list[int]:
        raise Rehearsed(None)
