"""Log entries as one seat reads them."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from gloaming.engine.dice.plain import PLAIN
from gloaming.engine.model.documents import State, character_doc, is_hidden
from gloaming.engine.model.entry import Entry, EntryKind, Link
from gloaming.engine.model.events import Note, Speech
from gloaming.engine.model.history import History
from gloaming.engine.model.mentions import worded
from gloaming.engine.model.rolls import VEILED, Die, Pool, Roll, Term, Tone
from gloaming.engine.model.seat import Seat
from gloaming.engine.systems.framework.system import System
from gloaming.engine.table.views.events import BOOKKEEPING_KINDS, EntryWording, Weight, weight_of
from gloaming.engine.table.views.wording import explanation

_OPPOSITION = "opposition"


def faces_text(dice: Iterable[Die]) -> str:
    return " ".join(("◆" if die.special else "") + (die.shown or str(die.face)) for die in dice)


class NoteView(NamedTuple):
    """An event in words. `secret` tells the reader that other players cannot read it.

    `facts` is its type, and those of its fields that the reader may know. `speaker` is who says it, if it is speech:
    a player's character, unless it is a whisper between seats.
    """

    text: str
    tone: Tone
    secret: bool
    facts: Mapping[str, Any]
    weight: Weight = "drama"
    speaker: str = ""


class RollView(NamedTuple):
    """One roll as a seat reads it.

    `title` is who rolled and why, `score` the count and `verdict` the outcome, coloured by `tone`.
    """

    roll: Roll
    title: str
    score: str
    verdict: str
    tone: Tone
    explanation: str
    secret: bool

    @property
    def faces(self) -> str:
        return faces_text(self.roll.dice)

    @property
    def text(self) -> str:
        entered = "entered" if self.roll.entered else ""
        parts = [self.title, self.faces, self.score, self.verdict, *self.roll.remarks, entered]
        return " · ".join(filter(None, parts))


class EntryView(NamedTuple):
    """One entry of the log as a seat reads it.

    A `struck` entry was undone. One that is `amended` has a later entry standing in its place.
    """

    id: int
    time: int
    session: int
    seat: str
    kind: EntryKind
    characters: tuple[str, ...]
    lines: tuple[RollView | NoteView, ...]
    note: str
    forced: bool
    struck: bool
    amended: bool
    link: Link | None

    @property
    def rolls(self) -> list[RollView]:
        return [line for line in self.lines if isinstance(line, RollView)]

    @property
    def secret(self) -> bool:
        return all(line.secret for line in self.lines)

    @property
    def is_bookkeeping(self) -> bool:
        """Whether it only keeps the sheets and the table in order, as an edit does and a wound does not."""
        is_routine = all(isinstance(line, NoteView) and line.weight != "drama" for line in self.lines)
        return is_routine and self.kind in BOOKKEEPING_KINDS and not self.link

    @property
    def marks(self) -> list[str]:
        """Short words on the entry's standing."""
        marks = {"secret": self.secret, "forced": self.forced, "undone": self.struck, "amended": self.amended}
        amends = [f"amends {self.link.entry}"] if self.link and self.link.kind == "amend" else []
        return [*amends, *(mark for mark, holds in marks.items() if holds)]

    @property
    def text(self) -> str:
        """All of it as plain lines, for a search, the clipboard or a script."""
        lines = []
        for line in self.lines:
            lines.append(line.text)
            if isinstance(line, RollView) and line.explanation:
                lines.append(f"  {line.explanation}")
        if self.note:
            lines[0] += f" # {self.note}"
        if self.marks:
            lines[0] += f" [{', '.join(self.marks)}]"
        return "\n".join(lines)


def _public_terms(terms: tuple[Term, ...]) -> tuple[Term, ...]:
    open_terms = tuple(term for term in terms if not term.secret)
    if len(open_terms) == len(terms):
        return terms
    closed = sum(term.value for term in terms if term.secret)
    if not open_terms:
        return (Term("", closed, trait=True),)
    is_base = terms[0].secret and terms[0].trait
    opposition = (Term(_OPPOSITION, closed, trait=is_base),) if closed or is_base else ()
    return opposition + open_terms if is_base else open_terms + opposition


def public_pool(roll: Roll) -> Pool:
    """The pool of a sealed roll as a player may know it: each term from an opponent's sheet is folded into one."""
    pool = roll.pool
    is_veiled = pool.option(VEILED) and any(term.secret for term in pool.difficulty)
    return Pool(
        terms=pool.terms if pool.kind == PLAIN else _public_terms(pool.terms),
        difficulty=() if is_veiled else _public_terms(pool.difficulty),
        successes=_public_terms(pool.successes),
        reasons=tuple(term for term in pool.reasons if not term.secret),
        options=pool.options,
        who_id=pool.who_id,
        label=roll.public_label or pool.label,
        kind=pool.kind,
    )


def roll_view(system: System, roll: Roll, secret: bool = False) -> RollView:
    score, verdict = (f"= {roll.successes}", "") if roll.pool.kind == PLAIN else system.describe_roll(roll)
    title = " · ".join(filter(None, [roll.name, roll.pool.label]))
    tone: Tone = "plain" if roll.pool.kind == PLAIN else system.tone(roll)
    return RollView(roll, title, score, verdict, tone, explanation(system, roll.pool), secret)


def _is_seen(state: State, character_id: str) -> bool:
    sheet = state.get(character_doc(character_id))
    return sheet is not None and not is_hidden(sheet)


def _public_roll(state: State, wording: EntryWording, roll: Roll) -> Roll:
    roll = roll.with_texts(lambda text: worded(text, wording.public_name))
    unseen = not _is_seen(state, roll.pool.who_id) if roll.hidden else wording.is_hidden_now(roll.pool.who_id)
    pool = public_pool(roll)._replace(who_id="" if unseen else roll.pool.who_id)
    if unseen:
        name = "Someone"
    elif roll.hidden:
        # One who was hidden may have been revealed under another name.
        name = state[character_doc(pool.who_id)]["name"]
    else:
        name = roll.name
    return Roll(
        pool=pool,
        dice=roll.dice,
        successes=roll.successes,
        outcome=roll.outcome,
        won=roll.won,
        margin=roll.margin,
        remarks=roll.remarks,
        name=name,
        entered=roll.entered,
    )


def _speaker(state: State, entry: Entry, speech: Speech, name: str) -> str:
    if speech.who_id:
        return name or "Someone"
    sheet = state.get(character_doc(entry.actor), {})
    is_own = not speech.to and sheet.get("player", "").casefold() == speech.seat.casefold()
    return str(sheet["name"]) if is_own else speech.seat


def singles_out_seats(entry: Entry) -> bool:
    """If not, `entry_view` gives the same to every seat but a Storyteller's."""
    return entry.audience is not None or any(isinstance(event, Note) and event.seats for event in entry.events)


def entry_view(system: System, history: History, state: State, seat: Seat, entry: Entry) -> EntryView | None:
    revealed = history.is_revealed(entry.id)
    closed = entry.audience is not None and not revealed
    if closed and not seat.is_storyteller and not seat.is_among(entry.audience or ()):
        return None
    lines: list[RollView | NoteView] = []
    wording = EntryWording(entry, state)
    for place, event in enumerate(entry.events):
        if not isinstance(event, Roll):
            note = wording.as_note(event)
            if text := wording.text(note, seat):
                facts, is_secret = wording.facts(event, seat), closed or not note.public
                speaker = _speaker(state, entry, event, facts["who"]) if isinstance(event, Speech) else ""
                lines.append(NoteView(text, note.tone, is_secret, facts, weight_of(entry, place), speaker))
        elif not event.kept:
            unseen = event.hidden and not revealed
            if seat.is_storyteller:
                lines.append(
                    roll_view(system, event.with_texts(lambda text: worded(text, wording.name)), closed or unseen)
                )
            elif not unseen:
                lines.append(roll_view(system, _public_roll(state, wording, event), closed))
    if not lines:
        return None
    # A note on a hidden character's doing stays with the Storyteller, like the doing.
    hides_a_roll = not revealed and any(roll.hidden for roll in entry.rolls)
    return EntryView(
        id=entry.id,
        time=entry.time,
        session=entry.session,
        seat=entry.seat,
        kind=entry.kind,
        characters=tuple(who_id for who_id in entry.characters if seat.is_storyteller or _is_seen(state, who_id)),
        lines=tuple(lines),
        note=entry.note if seat.is_storyteller or not hides_a_roll else "",
        forced=entry.forced,
        struck=history.is_undone(entry.id),
        amended=bool(history.amended_by(entry.id)),
        link=entry.link,
    )
