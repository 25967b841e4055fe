"""Wording an entry's events for one reader, from what that reader may see."""

from __future__ import annotations

from typing import Literal

from gloaming.engine.model.documents import Doc, State, character_doc, is_hidden
from gloaming.engine.model.entry import Entry, Named
from gloaming.engine.model.events import (
    FACT_NAMES,
    ConditionGained,
    ConditionLost,
    Fact,
    Harm,
    Healing,
    Note,
    Regaining,
    Speech,
    Spending,
    Turn,
)
from gloaming.engine.model.mentions import mention, mentioned, worded
from gloaming.engine.model.records import whole_doc
from gloaming.engine.model.rolls import Roll, Tone
from gloaming.engine.model.seat import Seat

# How much an event matters: it is the story, it keeps the books, or it says again what other events show.
Weight = Literal["drama", "routine", "detail"]
# The kinds of entry whose plain narration is routine.
BOOKKEEPING_KINDS = ("change", "edit", "undo")

_UNKNOWN = Named("", opponent=True, hidden=True)


def _because(cause: str) -> str:
    return f" ({cause})" if cause else ""


def _track(event: Harm | Healing) -> str:
    return f"{event.track} {event.left}/{event.boxes}" + (f", {event.state.lower()}" if event.state else "")


def _sentences(event: Fact) -> tuple[str, str | None, Tone]:
    """All of it; what players learn if it is about an opponent, or None if that is all of it too; and its tone."""
    subject = mention(event.who_id)
    match event:
        case Harm():
            seen = f"{subject} is {event.looks}{_because(event.cause)}" if event.looks else ""
            return f"{subject} takes {event.amount} {event.kind}{_because(event.cause)} · {_track(event)}", seen, "bad"
        case Healing():
            boxes = " and ".join(f"{number} {kind}" for kind, number in event.cleared.items())
            seen = f"{subject} is {event.looks}" if event.looks else ""
            return f"{subject} heals {boxes}{_because(event.cause)} · {_track(event)}", seen, "good"
        case Spending():
            spends = f"{subject} spends {event.amount} {event.points} {event.purpose}".strip()
            left = f"{event.left}/{event.most} left" + (f", {event.state.lower()}" if event.state else "")
            return f"{spends} · {left}", spends if event.seen else "", "plain"
        case Regaining():
            regains = f"{subject} regains {event.amount} {event.points}{_because(event.cause)}"
            return f"{regains} · {event.left}/{event.most}", "", "good"
        case ConditionGained():
            prevents = f"no {event.prevents}" if event.prevents else ""
            parts = [f"{subject}: {event.title or event.name}", prevents, event.modifies]
            text = "" if event.quiet else " · ".join(filter(None, parts))
            return text, "" if event.secret else None, "mixed"
        case ConditionLost():
            text = "" if event.quiet else f"{subject}: {event.name} ends"
            return text, "" if event.secret else None, "plain"
        case Turn():
            return f"{subject}'s turn", None, "plain"
        case Speech():
            speaker = subject if event.who_id else event.seat
            return f"{speaker}{f' whispers to {event.to}' if event.to else ''}: {event.text}", None, "plain"


def full_sentence(event: Note | Fact) -> str:
    return event.text if isinstance(event, Note) else _sentences(event)[0]


def _only_announces(note: Note, roll: Roll) -> bool:
    """Whether the roll's own title names all who are in it."""
    aimed_at = mentioned(roll.pool.label)
    return bool(aimed_at) and not roll.kept and {*mentioned(note.text)} == {roll.pool.who_id, *aimed_at}


def weight_of(entry: Entry, place: int) -> Weight:
    """Of the entry's event at that place. It goes by types and tones, and never by the words."""
    event = entry.events[place]
    if isinstance(event, Healing) and any(isinstance(other, Spending) for other in entry.events):
        # Healing that is paid for is a deed, and no mere correction of a sheet.
        return "drama"
    if not isinstance(event, Note):
        return "routine" if isinstance(event, Healing | Spending | Regaining | ConditionLost) else "drama"
    if event.is_sum:
        return "detail"
    if event.tone != "plain":
        return "drama"
    following = entry.events[place + 1] if place + 1 < len(entry.events) else None
    if isinstance(following, Roll) and not following.hidden and _only_announces(event, following):
        return "detail"
    is_revelation = entry.link is not None and entry.link.kind == "reveal"
    return "routine" if entry.kind in BOOKKEEPING_KINDS and not is_revelation else "drama"


class EntryWording:
    """Words one entry. Players read a name only if its bearer was in sight then, and is not hidden now."""

    def __init__(self, entry: Entry, state: State) -> None:
        self._cast = entry.cast
        self._state = state

    def _then(self, character_id: str) -> Named:
        return self._cast.get(character_id, _UNKNOWN)

    def is_hidden_now(self, character_id: str) -> bool:
        sheet = self._state.get(character_doc(character_id))
        return sheet is not None and is_hidden(sheet)

    def name(self, character_id: str) -> str:
        return self._then(character_id).name

    def public_name(self, character_id: str) -> str:
        then = self._then(character_id)
        return "" if then.hidden or self.is_hidden_now(character_id) else then.name

    def as_note(self, event: Note | Fact) -> Note:
        """With its mentions still in it. Its `public` is empty if players read none of it."""
        if isinstance(event, Note):
            note = event
        else:
            text, seen, tone = _sentences(event)
            note = Note(text, text if seen is None or not self._then(event.who_id).opponent else seen, tone=tone)
        named = mentioned(note.public)
        # A hidden speaker is heard all the same.
        is_unseen = named and all(self._then(who_id).hidden for who_id in named) and not isinstance(event, Speech)
        return note._replace(public="") if is_unseen or not all(map(self.public_name, note.about)) else note

    def text(self, note: Note, seat: Seat) -> str:
        if seat.is_storyteller:
            return worded(note.text, self.name)
        return worded(note.text if seat.is_among(note.seats) else note.public, self.public_name)

    def facts(self, event: Note | Fact, seat: Seat) -> Doc:
        """The event's type and fields, as far as the seat may know them."""
        if isinstance(event, Note):
            return {"type": "note"}
        name_of = self.name if seat.is_storyteller else self.public_name
        fields = whole_doc(event)
        if not seat.is_storyteller and self._then(event.who_id).opponent and _sentences(event)[1] is not None:
            fields = {"looks": fields["looks"]} if "looks" in fields else {}
        known = {key: worded(value, name_of) if isinstance(value, str) else value for key, value in fields.items()}
        known = {key: value for key, value in known.items() if key not in ("quiet", "secret")}
        return {"type": FACT_NAMES[type(event)], **known, "who": name_of(event.who_id) or None}
