"""Where faces come from: the operating system, a seed, or real dice on the table."""

from __future__ import annotations

import random
from collections.abc import Iterable
from typing import Protocol

from gloaming.engine.model.errors import MoreDice, Refusal
from gloaming.engine.model.text import counted


class Dice(Protocol):
    """Anything that gives faces."""

    def roll(self, number: int, sides: int) -> list[int]: ...


class RandomDice:
    """The operating system's randomness, or a repeatable run of faces if there is a seed."""

    def __init__(self, seed: int | None = None) -> None:
        self._random = random.SystemRandom() if seed is None else random.Random(seed)

    def roll(self, number: int, sides: int) -> list[int]:
        return [self._random.randint(1, sides) for _ in range(number)]


class EnteredDice:
    """Faces given in advance. When they run out it goes on with `then`, or else asks for more."""

    def __init__(self, faces: Iterable[int], then: Dice | None = None) -> None:
        self.left = list(faces)
        self.used = 0
        self._then = then

    def roll(self, number: int, sides: int) -> list[int]:
        taken = [10 if face == 0 and sides == 10 else face for face in self.left[:number]]
        for face in taken:
            if not 1 <= face <= sides:
                raise Refusal(f"A d{sides} cannot show {face}.")
        missing = number - len(taken)
        if missing and self._then is None:
            raise MoreDice(f"Enter {counted(missing, 'more face')} after dice (d{sides}).")
        del self.left[:number]
        self.used += len(taken)
        if missing and self._then:
            taken += self._then.roll(missing, sides)
        return taken

    def check_all_used(self) -> None:
        if self.left:
            given = self.used + len(self.left)
            raise Refusal(f"That rolls {counted(self.used, 'die', 'dice')}, but {given} were entered.")
