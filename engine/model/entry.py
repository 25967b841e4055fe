"""A log entry: what happened, who may read it, and the changes that it made."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Literal, NamedTuple

from gloaming.engine.model.changes import Change
from gloaming.engine.model.rolls import Roll, Tone

EntryKind = Literal["roll", "change", "fight", "talk", "time", "undo", "edit"]
LinkKind = Literal["undo", "redo", "amend", "reveal"]


class Note(NamedTuple):
    """A sentence in the log. Storytellers and `seats` read `text`; others read `public`, if there is one."""

    text: str
    public: str = ""
    seats: tuple[str, ...] = ()
    tone: Tone = "plain"


class Link(NamedTuple):
    kind: LinkKind
    entry: int


class Replay(NamedTuple):
    """How to play an amended command again: its line, the changes that its latest playing made, and what has been
    chosen since, such as another use of the margin."""

    line: str
    actor: str
    changes: tuple[Change, ...]
    choices: Mapping[str, str] = MappingProxyType({})


class Entry(NamedTuple):
    """Ids count up from 1 with no gaps. `time` is in Unix seconds.

    `audience` is None for an open entry, or else the seats that may read it beside the Storytellers.
    `characters` are the ids of those whom it names or changes, and `note` is what followed `#` in the line.
    """

    id: int
    time: int
    session: int
    seat: str
    kind: EntryKind
    line: str = ""
    actor: str = ""
    characters: tuple[str, ...] = ()
    events: tuple[Note | Roll, ...] = ()
    changes: tuple[Change, ...] = ()
    note: str = ""
    audience: tuple[str, ...] | None = None
    forced: bool = False
    link: Link | None = None
    replay: Replay | None = None

    @property
    def rolls(self) -> list[Roll]:
        return [event for event in self.events if isinstance(event, Roll)]
