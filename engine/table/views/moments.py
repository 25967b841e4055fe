"""What is worth telling in one log entry, judged by its typed events and its changes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import NamedTuple

from gloaming.engine.model.changes import Change
from gloaming.engine.model.documents import CHARACTERS, NOTEBOOK, TABLE
from gloaming.engine.model.entry import Entry
from gloaming.engine.model.events import ConditionGained, Event, Harm, Healing, Note, Speech, characters_of
from gloaming.engine.model.rolls import Die, Roll, Tone
from gloaming.engine.model.seat import STORYTELLER
from gloaming.engine.model.text import counted, fold, label_of, listed
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.table.views.events import EntryWording
from gloaming.engine.table.views.log import NoteView, RollView
from gloaming.engine.table.views.pages import notebook_of
from gloaming.engine.table.views.sessions import as_seen, is_remorse_roll

# How players see someone who is out of it, as `System.hurt_word` has it.
_FALLEN = ("down", "dead")
_UNHARMED = ("", "unhurt", "standing", "hit")
# The weights of turning points.
_NOTABLE, _WEIGHTY, _GRAVE = 1, 2, 3


class Moment(NamedTuple):
    """One thing worth telling in a session's story.

    `label` says what kind of thing happened, or who speaks. A moment with a `weight` is a turning point. `secret` tells
    the reader that the table does not know of it.
    """

    label: str
    text: str
    tone: Tone = "plain"
    secret: bool = False
    weight: int = 0
    dice: tuple[Die, ...] = ()
    is_talk: bool = False
    time: int = 0

    @property
    def is_turning(self) -> bool:
        return self.weight > 0


def _outcome_of(roll: Roll, later: Iterable[Event]) -> tuple[Event, ...]:
    """The events straight after a roll that are about whoever made it. A passing day brings many others."""
    return tuple(takewhile(lambda one: not isinstance(one, Roll) and roll.pool.who_id in characters_of(one), later))


class MomentFinder:
    """Finds the moments worth telling in each entry of a session.

    It takes entries oldest first, since a fall is told once and a fight's end tells who was hurt in it.
    """

    def __init__(self, play: Play) -> None:
        self._play = play
        self._turning = set(map(fold, play.system.turning_points))
        self._helpless = {fold(row["name"]) for row in play.tables["conditions"].rows if row.get("helpless")}
        self._fallen: set[str] = set()
        self._wounds: dict[str, str] = {}

    def _name(self, entry: Entry, who_id: str) -> str:
        """Empty for someone whom the reader may not know of."""
        if self._play.seat.is_storyteller:
            return entry.cast[who_id].name if who_id in entry.cast else self._play.name_of(who_id)
        name_of = (
            EntryWording(entry, self._play.state).public_name if who_id in entry.cast else self._play.public_name_of
        )
        return name_of(who_id)

    def _seen(self, entry: Entry, event: Event) -> RollView | NoteView | None:
        """One event as the reader may read it. An amendment stands for the rolls that it kept, too."""
        event = event._replace(kept=False) if isinstance(event, Roll) else event
        event = event._replace(quiet=False) if isinstance(event, ConditionGained) else event
        view = as_seen(self._play, entry._replace(events=(event,)))
        return view.lines[0] if view else None

    def _narration(self, entry: Entry) -> list[NoteView]:
        """The sentences that say how something came out."""
        told = (self._seen(entry, one) for one in entry.events if isinstance(one, Note) and one.tone != "plain")
        return [line for line in told if isinstance(line, NoteView)]

    def moments(self, entry: Entry) -> list[Moment]:
        found = [*self._openings(entry), *self._of_events(entry), *self._of_changes(entry)]
        return [moment._replace(time=entry.time) for moment in found]

    def _of_events(self, entry: Entry) -> Iterator[Moment]:
        # A saved roll has its name as its note, which tells nothing.
        remark = entry.note if "#" in entry.line or (entry.link and entry.note) else ""
        if any(map(is_remorse_roll, entry.rolls)):
            yield from self._remorse(entry)
            return
        has_roll = False
        for event in entry.events:
            if isinstance(event, Roll):
                is_remarked = bool(remark) and not has_roll and not event.pool.kind
                if (is_remarked or self._is_striking(event)) and isinstance(line := self._seen(entry, event), RollView):
                    has_roll = True
                    may_read = self._play.seat.is_storyteller or not any(roll.hidden for roll in entry.rolls)
                    yield self._roll(line, remark if is_remarked and may_read else "")
            elif isinstance(event, Speech) and isinstance(line := self._seen(entry, event), NoteView):
                speaker = line.speaker.replace(STORYTELLER.name, "Storyteller")
                label = f"{speaker} to {event.to}" if event.to else speaker
                yield Moment(label, event.text, secret=line.secret, is_talk=True)
            elif isinstance(event, Harm | Healing):
                yield from self._harm(entry, event)
            elif isinstance(event, ConditionGained):
                yield from self._condition(entry, event)
            elif isinstance(event, Note) and event.tone == "dire":
                yield from self._calamity(entry, event)

    def _calamity(self, entry: Entry, event: Note) -> Iterator[Moment]:
        """A condition that is told has such sentences as its own."""
        told = {one.who_id for one in entry.events if isinstance(one, ConditionGained) and self._is_told(one)}
        if told.isdisjoint(characters_of(event)) and (line := self._seen(entry, event)):
            yield Moment("Calamity", line.text, "dire", secret=line.secret, weight=_GRAVE)

    def _is_striking(self, roll: Roll) -> bool:
        is_extreme = not roll.pool.kind and self._play.system.tone(roll) in ("triumph", "dire")
        return is_extreme or fold(roll.outcome) in self._turning

    def _roll(self, line: RollView, remark: str) -> Moment:
        roll = line.roll
        traits = " + ".join(term.label for term in roll.pool.terms if term.trait and term.label)
        text = " · ".join(filter(None, [roll.name, roll.pool.label or traits, line.score]))
        if remark:
            text += f" — {remark}"
        weight = 0
        if self._is_striking(roll):
            weight = _NOTABLE if line.tone == "triumph" else _WEIGHTY
        label = roll.outcome.capitalize() if weight else line.verdict.capitalize() or "Roll"
        return Moment(label, text, line.tone, secret=line.secret, weight=weight, dice=roll.dice)

    def _remorse(self, entry: Entry) -> Iterator[Moment]:
        """Each such roll, with the sentences that say what came of it."""
        for place, event in enumerate(entry.events):
            if not (isinstance(event, Roll) and is_remorse_roll(event)):
                continue
            if isinstance(line := self._seen(entry, event), RollView):
                told = self._narration(entry._replace(events=_outcome_of(event, entry.events[place + 1 :])))
                text = "; ".join(one.text for one in told) or f"{line.roll.name}: {line.verdict or line.score}"
                is_secret = line.secret or any(one.secret for one in told)
                label = label_of(line.roll.pool.label or "Remorse")
                moment = Moment(label, text, "dire", secret=is_secret, weight=_GRAVE, dice=line.roll.dice)
                yield moment._replace(tone="good", weight=_NOTABLE) if line.roll.won else moment

    def _harm(self, entry: Entry, event: Harm | Healing) -> Iterator[Moment]:
        if not event.looks:
            return
        if event.looks not in _FALLEN:
            self._fallen.discard(event.who_id)
        if (name := self._name(entry, event.who_id)) and (line := self._seen(entry, event)):
            if not line.secret:
                self._wounds[name] = event.looks
            if event.looks in _FALLEN and isinstance(event, Harm) and event.who_id not in self._fallen:
                self._fallen.add(event.who_id)
                if not any(
                    isinstance(one, ConditionGained) and self._puts_down(one, event.who_id) for one in entry.events
                ):
                    text = f"{name} goes down{self._cause(entry, event.who_id)}"
                    yield Moment("Down", text, "dire", secret=line.secret, weight=_GRAVE)

    def _cause(self, entry: Entry, victim_id: str) -> str:
        attackers = (
            roll.pool.who_id for roll in entry.rolls if roll.pool.at == victim_id and "attack" in roll.pool.tags
        )
        for who_id in attackers:
            if name := self._name(entry, who_id):
                return f", felled by {name}"
        return ""

    def _puts_down(self, event: ConditionGained, who_id: str) -> bool:
        return event.who_id == who_id and fold(event.name) in self._helpless and not event.secret

    def _is_told(self, event: ConditionGained) -> bool:
        return fold(event.name) in self._turning or fold(event.name) in self._helpless

    def _condition(self, entry: Entry, event: ConditionGained) -> Iterator[Moment]:
        if self._is_told(event) and (name := self._name(entry, event.who_id)) and (line := self._seen(entry, event)):
            sentences = [one for one in self._narration(entry) if one.tone == "dire" and name in one.text]
            if fold(event.name) in self._helpless:
                self._fallen.add(event.who_id)
                if not line.secret:
                    self._wounds[name] = "down"
                text = f"{name} goes down{self._cause(entry, event.who_id)}"
            else:
                text = name
            is_secret = line.secret or any(one.secret for one in sentences)
            text = "; ".join(one.text for one in sentences) or text
            yield Moment(event.name, text, "dire", secret=is_secret, weight=_GRAVE)

    def _is_closed(self, entry: Entry) -> bool:
        return entry.audience is not None and not self._play.history.is_revealed(entry.id)

    def _openings(self, entry: Entry) -> Iterator[Moment]:
        """Who appears, and a fight that begins."""
        fight = next((c.after for c in entry.changes if c.path == ("fight",) and c.doc == TABLE and c.after), None)
        shown = [c.doc.removeprefix(CHARACTERS) for c in entry.changes if c.path == ("hidden",) and c.after is False]
        if not (fight or shown) or not as_seen(self._play, entry):
            return
        if fight:
            self._wounds = {}
            text = self._sides(entry, fight.get("order", ())) or "A fight begins"
            yield Moment("Fight", text, "mixed", secret=self._is_closed(entry), weight=_NOTABLE)
        elif names := list(filter(None, (self._name(entry, who_id) for who_id in shown))):
            verb = "appears" if len(names) == 1 else "appear"
            yield Moment("Arrival", f"{listed(names)} {verb}", "mixed", secret=self._is_closed(entry))

    def _sides(self, entry: Entry, combatant_ids: Iterable[str]) -> str:
        """`Mara against Rook`, of those whom the reader may know of."""
        ours, theirs = [], []
        for who_id in combatant_ids:
            then, name = entry.cast.get(who_id), self._name(entry, who_id)
            if not (then and name):
                continue
            if not then.opponent:
                ours.append(name)
            elif not then.hidden:
                theirs.append(name)
        return " against ".join(listed(side) for side in (ours, theirs) if side)

    def _of_changes(self, entry: Entry) -> Iterator[Moment]:
        for change in entry.changes:
            moment, who_id = None, change.doc.removeprefix(CHARACTERS)
            if change.doc == TABLE and change.path == ("fight",) and not change.after:
                moment = self._fight_ends(change.before.get("round", 1))
            elif change.doc == TABLE and change.path[::2] == ("tasks", "result") and change.after:
                yield from self._task_ends(entry, change.path[1])
            elif change.doc.startswith(NOTEBOOK) and change.path == ("front",):
                yield from self._page(entry, change.doc.removeprefix(NOTEBOOK))
            elif who_id != change.doc and len(change.path) == 1 and fold(change.path[0]) in self._turning:
                moment = self._rise(entry, who_id, change)
            if moment and as_seen(self._play, entry):
                yield moment._replace(secret=moment.secret or self._is_closed(entry))

    def _of_a_sheet(self, entry: Entry, who_id: str) -> tuple[str, bool]:
        """The name, if the reader may know what is on that sheet, and whether the whole table may."""
        is_open = who_id in entry.cast and not entry.cast[who_id].opponent
        return self._name(entry, who_id) if is_open or self._play.seat.is_storyteller else "", is_open

    def _rise(self, entry: Entry, who_id: str, change: Change) -> Moment | None:
        (name, is_open), label = self._of_a_sheet(entry, who_id), label_of(change.path[0])
        if not (name and isinstance(change.after, int)):
            return None
        rise = change.after - (change.before or 0)
        if rise <= 0:
            return None
        text = f"{name} takes {counted(rise, label.removesuffix('s'), label)}"
        return Moment(label, text, "bad", secret=not is_open, weight=_NOTABLE)

    def awards(self, entry: Entry) -> Iterator[Moment]:
        """One for all who were given the same."""
        alike: dict[tuple[int, str, bool], list[str]] = {}
        for change in entry.changes if as_seen(self._play, entry) else ():
            if change.path[:1] == ("ledger",) and isinstance(line := change.after, dict):
                name, is_open = self._of_a_sheet(entry, change.doc.removeprefix(CHARACTERS))
                if name:
                    alike.setdefault((line.get("amount", 0), line.get("reason", ""), is_open), []).append(name)
        for (amount, reason, is_open), names in alike.items():
            verb = "earn" if amount > 0 else "lose"
            if len(names) == 1:
                verb += "s"
            text = f"{listed(sorted(names))} {verb} {abs(amount)}"
            if reason:
                text += f" for {reason}"
            yield Moment("Experience", text, "good", self._is_closed(entry) or not is_open, time=entry.time)

    def _fight_ends(self, last_round: int) -> Moment:
        hurt = [f"{name} is {looks}" for name, looks in self._wounds.items() if looks not in _UNHARMED]
        when = f"In round {last_round}"
        return Moment("Fight ends", f"{when}, {listed(hurt)}" if hurt else when, "mixed")

    def _task_ends(self, entry: Entry, step: str) -> Iterator[Moment]:
        """The rules tell of a task only to those who may know of it. One that is closed by now was told of last."""
        name = self._play.get(TABLE, "tasks", step, "name", default="")
        told = next((one for one in reversed(entry.events) if isinstance(one, Note) and name in one.text), None)
        if told and (line := self._seen(entry, told)):
            is_clock = self._play.get(TABLE, "tasks", step, "kind") == "clock" or not entry.rolls
            yield Moment("Clock" if is_clock else "Task", line.text, "mixed", secret=line.secret, weight=_NOTABLE)

    def _page(self, entry: Entry, name: str) -> Iterator[Moment]:
        """Only while the reader can still read it."""
        is_showing = any(isinstance(event, Note) and event.public for event in entry.events)
        row = notebook_of(self._play).row_of(name) if is_showing and as_seen(self._play, entry) else None
        if row and row.shown:
            yield Moment("Shown", row.title, "mixed", self._is_closed(entry))
