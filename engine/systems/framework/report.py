"""The makings of a log entry, gathered while a command is played."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from gloaming.engine.model.entry import Link, Replay
from gloaming.engine.model.events import Event
from gloaming.engine.model.rolls import Roll

if TYPE_CHECKING:
    from gloaming.engine.model.pages import Writing
    from gloaming.engine.model.work import Work

Value = TypeVar("Value")


class Unprepared(Exception):
    """A line needs something slow before it can be played."""

    def __init__(self, task: Callable[[], object], doing: str) -> None:
        self.task = task
        self.doing = doing


class Report:
    """Gathers what a command has to tell, until the table seals it into a log entry.

    `audience` is None for an open entry. `replies` are shown once to the seat that asked, and never stored.
    """

    def __init__(self) -> None:
        self.line = ""
        # A page from the editor, which no line could hold.
        self.writing: Writing | None = None
        self.note = ""
        self.events: list[Event] = []
        self.unseen: list[Roll] = []
        self.replies: list[str] = []
        # What a screen may open in place of the replies, and its name.
        self.opens = ("", "")
        # The rest of a command that changes nothing and may take long. It adds to the replies.
        self.work: Work[None] | None = None
        # Whether other seats may be waiting, and what was then worked out for this line before it was played.
        self.gives_way = False
        self.ready: tuple[Any, ...] = ()
        self.audience: tuple[str, ...] | None = None
        self.link: Link | None = None
        self.replay: Replay | None = None
        # The rolls that have yet to set off their triggers, the triggers in progress, and how many those have set off.
        self.fresh_rolls: list[Roll] = []
        self.chain: list[str] = []
        self.set_off = 0

    def prepared(self, task: Callable[[], Value], doing: str) -> Value:
        """What a slow task comes to. It may be done in another thread, and the line be played again afterwards."""
        if self.ready:
            value: Value = self.ready[0]
            return value
        if self.gives_way:
            raise Unprepared(task, doing)
        return task()

    @property
    def rolls(self) -> list[Roll]:
        return [event for event in self.events if isinstance(event, Roll)]
