"""Long work, done a step at a time so that the other seats can play in between."""

from __future__ import annotations

import sys
from collections.abc import Callable, Generator, Iterator
from typing import NamedTuple, TypeVar

Value = TypeVar("Value")

_PATIENCE_SECONDS = 0.001
# The table gives way to a busy thread at each read or write, and would by default wait 5 ms to go on.
_SWITCH_SECONDS = 0.0002


class Progress(NamedTuple):
    """What long work is doing, and the share of it that is `done`, where that is known."""

    doing: str
    done: float | None = None

    def __str__(self) -> str:
        return f"{self.doing}…" if self.done is None else f"{self.doing}… {min(0.99, self.done):.0%}"


# Each step takes a few milliseconds at most.
Work = Generator[Progress, None, Value]


def finished(work: Generator[object, None, Value]) -> Value:
    """All at once, for where nobody else is waiting."""
    while True:
        try:
            next(work)
        except StopIteration as end:
            value: Value = end.value
            return value


def counted_out(steps: Iterator[Value | None], doing: str, expected: int) -> Work[Value]:
    """For steps that are None until the last, of which about so many are expected."""
    taken = 0
    while (value := next(steps)) is None:
        taken += 1
        yield Progress(doing, taken / max(1, expected))
    return value


def aside(task: Callable[[], Value], progress: Progress) -> Work[Value]:
    """In another thread, so the task must touch nothing that play changes."""
    from concurrent.futures import ThreadPoolExecutor, wait

    sys.setswitchinterval(_SWITCH_SECONDS)
    executor = ThreadPoolExecutor(1, "gloaming-aside")
    future = executor.submit(task)
    executor.shutdown(wait=False)
    while not wait([future], _PATIENCE_SECONDS).done:
        yield progress
    return future.result()
