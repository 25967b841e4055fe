"""What a rule system puts on the game clock. `clock.py` runs it all, in order of time.

A system lists the timers that apply to the table as it stands, and is asked again after every change. So a timer
is never cancelled: it stops by no longer being listed, and must stop once it has nothing left to do.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from gloaming.engine.sheet.character import Character

# Where a sheet's memory has the time at which each repeating timer next falls due.
TIMERS = "timers"


class Timer(NamedTuple):
    """Something that the game clock will fire. Make one with the functions below.

    `key` tells it from its owner's other timers.
    """

    key: str
    fire: Callable[[], object]
    due: int = 0
    every: int = 0
    first: int = 0
    each_turn: bool = False
    at_rest: bool = False


def at(key: str, time: int, fire: Callable[[], object]) -> Timer:
    """Once, when the clock reads `time`. Firing must take it off the list, or move it later."""
    return Timer(key, fire, due=time)


def alarm(who: Character, key: str, fire: Callable[[], object]) -> Iterator[Timer]:
    """Once, at the time that the character remembers under `key`, if any. It is then forgotten."""

    def ring() -> None:
        who.remember(key, None)
        fire()

    if (time := who.recall(key, 0)) > 0:
        yield at(key, time, ring)


def repeating(key: str, every: int, fire: Callable[[], object], *, first: int = 0, at_rest: bool = False) -> Timer:
    """Every so many seconds, counted from when it was first listed. The sheet keeps how far along it is.

    `first` is the wait for the first time, if that differs. One `at_rest` runs only in downtime, and starts over
    once other time has passed.
    """
    return Timer(key, fire, every=max(1, every), first=first, at_rest=at_rest)


def each_turn(key: str, fire: Callable[[], object]) -> Timer:
    """As the character's turn begins in a fight, and otherwise for each turn's worth of seconds that passes."""
    return Timer(key, fire, each_turn=True)


def restart(who: Character, key: str) -> None:
    """Count a repeating timer from now."""
    who.put(("memory", TIMERS, key), None)
