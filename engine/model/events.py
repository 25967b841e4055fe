"""What a command came to. An event names characters by id, and is worded for each seat when it is read."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import NamedTuple

from gloaming.engine.model.mentions import mentioned
from gloaming.engine.model.rolls import Roll, Tone


class Note(NamedTuple):
    """Narration that has no type of its own. Storytellers and `seats` read `text`; others read `public`, if any.

    Players read it only while they can see everyone whom it is `about`. One that `is_sum` only shows the arithmetic
    behind the events that follow it.
    """

    text: str
    public: str = ""
    seats: tuple[str, ...] = ()
    tone: Tone = "plain"
    about: tuple[str, ...] = ()
    is_sum: bool = False


class Harm(NamedTuple):
    """Boxes marked on a track, which has `left` of its `boxes` empty. `looks` is what players learn of an opponent."""

    who_id: str = ""
    amount: int = 0
    kind: str = ""
    track: str = ""
    left: int = 0
    boxes: int = 0
    state: str = ""
    looks: str = ""
    cause: str = ""


class Healing(NamedTuple):
    """Boxes `cleared` from a track, by type of damage. The other fields are as for `Harm`."""

    who_id: str = ""
    cleared: Mapping[str, int] = MappingProxyType({})
    track: str = ""
    left: int = 0
    boxes: int = 0
    state: str = ""
    looks: str = ""
    cause: str = ""


class Spending(NamedTuple):
    """Points spent, with `left` of the `most` that can be held. Players learn of an opponent's only if `seen`."""

    who_id: str = ""
    amount: int = 0
    points: str = ""
    left: int = 0
    most: int = 0
    purpose: str = ""
    state: str = ""
    seen: bool = False


class Regaining(NamedTuple):
    """Points regained, with `left` of the `most` that can be held."""

    who_id: str = ""
    amount: int = 0
    points: str = ""
    left: int = 0
    most: int = 0
    cause: str = ""


class ConditionGained(NamedTuple):
    """Someone has been given a condition.

    `title` has the level too. A `quiet` one gets no line in the log, since the narration covers it.
    Players do not learn of an opponent's `secret` one.
    """

    who_id: str = ""
    name: str = ""
    title: str = ""
    prevents: str = ""
    modifies: str = ""
    quiet: bool = False
    secret: bool = False


class ConditionLost(NamedTuple):
    """Someone's condition has ended. The fields are as for `ConditionGained`."""

    who_id: str = ""
    name: str = ""
    quiet: bool = False
    secret: bool = False


class Turn(NamedTuple):
    """A combatant's turn begins."""

    who_id: str = ""
    round: int = 0


class Speech(NamedTuple):
    """What a `seat` says, as itself or as the character `who_id`. A whisper is `to` another seat."""

    seat: str = ""
    text: str = ""
    who_id: str = ""
    to: str = ""


Fact = Harm | Healing | Spending | Regaining | ConditionGained | ConditionLost | Turn | Speech
Event = Note | Roll | Fact

# As the log file and the JSON of an entry call them.
FACT_NAMES: dict[type[Fact], str] = {
    Harm: "harm",
    Healing: "healing",
    Spending: "spending",
    Regaining: "regaining",
    ConditionGained: "condition gained",
    ConditionLost: "condition lost",
    Turn: "turn",
    Speech: "speech",
}


# The fields that may mention characters.
_TEXTS = ("text", "public", "cause", "purpose")


def with_texts(event: Event, change: Callable[[str], str]) -> Event:
    """The event with each of its texts that may hold a mention changed."""
    if isinstance(event, Roll):
        return event.with_texts(change)
    texts = {key: change(getattr(event, key)) for key in event._fields if key in _TEXTS}
    return event._replace(**texts)  # type: ignore[arg-type]


def characters_of(event: Event) -> list[str]:
    """The ids of those whom it is about or mentions."""
    if isinstance(event, Roll):
        texts, subjects = event.texts, [event.pool.who_id]
    else:
        texts = [getattr(event, key) for key in event._fields if key in _TEXTS]
        subjects = list(event.about) if isinstance(event, Note) else [event.who_id]
    return [*filter(None, subjects), *(who_id for text in texts for who_id in mentioned(text))]
