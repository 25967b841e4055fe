"""A log entry: what happened, who may read it, and the changes that it made."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Literal, NamedTuple

from gloaming.engine.model.changes import Change
from gloaming.engine.model.events import Event
from gloaming.engine.model.invocation import Invocation
from gloaming.engine.model.rolls import Roll

EntryKind = Literal["roll", "change", "fight", "talk", "time", "undo", "edit"]
LinkKind = Literal["undo", "redo", "amend", "reveal"]


class Named(NamedTuple):
    """A character as they stood toward the players when an entry was made."""

    name: str
    opponent: bool = False
    hidden: bool = False


class Link(NamedTuple):
    """What an entry does to an earlier one."""

    kind: LinkKind
    entry: int


class Replay(NamedTuple):
    """The changes that an amended command now stands for. The entry's own changes are only the correction."""

    changes: tuple[Change, ...]


class Entry(NamedTuple):
    """One record in the log, of a command that was played or of an edit by hand.

    Ids count up from 1 with no gaps. `time` is in Unix seconds.
    `audience` is None for an open entry, or else the seats that may read it beside the Storytellers.
    `characters` are the ids of those whom it names or changes, and `note` is what followed `#` in the line.
    `cast` has those whom its events name. An entry with rolls keeps its `invocations`, for an amendment to play again,
    and the `unseen` rolls that no view shows, so that they keep their faces.
    """

    id: int
    time: int
    session: int
    seat: str
    kind: EntryKind
    line: str = ""
    actor: str = ""
    characters: tuple[str, ...] = ()
    events: tuple[Event, ...] = ()
    changes: tuple[Change, ...] = ()
    note: str = ""
    audience: tuple[str, ...] | None = None
    forced: bool = False
    link: Link | None = None
    replay: Replay | None = None
    cast: Mapping[str, Named] = MappingProxyType({})
    invocations: tuple[Invocation, ...] = ()
    unseen: tuple[Roll, ...] = ()

    @property
    def rolls(self) -> list[Roll]:
        return [event for event in self.events if isinstance(event, Roll)]
