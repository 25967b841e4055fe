"""Resolve at once, amend after: an earlier command is played again, as the table stood, with a changed roll."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from gloaming.engine.model.documents import SEATS, TABLE, named
from gloaming.engine.model.entry import Entry, Link, Replay
from gloaming.engine.model.errors import MoreDice, Refusal
from gloaming.engine.model.rolls import Roll
from gloaming.engine.model.seat import STORYTELLER, Seat
from gloaming.engine.systems.framework.performing import play_typed
from gloaming.engine.systems.framework.play import Authority, Play

_ENTRIES_TO_SEARCH = 100


class PastRoll(NamedTuple):
    """A roll, and the entry that holds it as it now stands."""

    entry: Entry
    roll: Roll


def _is_basic(roll: Roll) -> bool:
    return not roll.pool.kind


def _may_change(play: Play, roll: Roll) -> bool:
    if not roll.pool.who_id:
        return True
    roller = play.find(roll.pool.who_id)
    return roller is not None and play.controls(roller)


def last_roll(play: Play, test: Callable[[Roll], bool] = _is_basic) -> PastRoll:
    """The acting character's latest roll that passes the test; with no actor, the seat's own."""
    history, actor = play.history, play.actor
    for entry in history.recent(_ENTRIES_TO_SEARCH):
        if not play.seat.is_storyteller and entry.audience is not None and not play.seat.is_among(entry.audience):
            continue
        for roll in entry.rolls:
            is_ours = roll.pool.who_id == actor.id if actor else entry.seat == play.seat.name
            if is_ours and _may_change(play, roll) and test(roll) and history.stands(entry.id):
                return PastRoll(entry, roll)
    raise Refusal(f"{actor} has no recent roll to change." if actor else "There is no recent roll to change.")


def roll_in(play: Play, entry_id: int) -> PastRoll:
    """The acting character's basic roll in that entry, or in the amendment that has taken its place."""
    while later := play.history.amended_by(entry_id):
        entry_id = later
    entry = play.history.log.get(entry_id)
    actor_id = play.actor.id if play.actor else ""
    if entry and not play.history.is_undone(entry_id):
        for roll in entry.rolls:
            if _is_basic(roll) and roll.pool.who_id == actor_id:
                return PastRoll(entry, roll)
    raise Refusal(f"The roll in entry {entry_id} no longer stands.")


def first_entry(play: Play, entry: Entry) -> Entry:
    """The entry that made the rolls, before any amendment."""
    while entry.link and entry.link.kind == "amend":
        if (earlier := play.history.log.get(entry.link.entry)) is None:
            raise Refusal(f"Entry {entry.link.entry}, which made that roll, is no longer in the log.")
        entry = earlier
    return entry


def _seat_of(play: Play, entry: Entry) -> Seat:
    role = play.get(SEATS, "seats", named(entry.seat), "role")
    return Seat(entry.seat, "storyteller" if STORYTELLER.name in (entry.seat, role) else "player")


def was_called(play: Play, past: PastRoll) -> bool:
    """Whether the Storyteller made the roll, or asked for it."""
    first = first_entry(play, past.entry)
    answered = (change.before for change in first.changes if (change.doc, change.path[:1]) == (TABLE, ("prompts",)))
    was_requested = any(isinstance(prompt, dict) and "request" in prompt for prompt in answered)
    return _seat_of(play, first).is_storyteller or was_requested


def amend(play: Play, past: PastRoll, revised: Roll | None = None, **choices: str) -> None:
    """Play the entry's command again with `revised` in place of the roll, so that all that followed is corrected.

    Its other rolls keep their faces. The handler finds `choices` on the roll. Pay for the amendment after calling
    this, so that a further amendment does not refund it.
    """
    # Few lines amend, and a quick roll need not load these.
    from gloaming.engine.systems.framework.prompts import SUGGESTION
    from gloaming.engine.systems.framework.rewinding import MovedOn, earlier_table, play_as_it_stood

    play.foresee(None)
    entry, first = past.entry, first_entry(play, past.entry)
    entered = past.roll.entered or (revised is not None and play.dice.has_entered_faces)
    chosen = {key: value for key, value in {**past.roll.choices, **choices}.items() if value}
    changed = (revised or past.roll)._replace(kept=revised is None, entered=entered, choices=chosen)
    rolls = [changed if roll is past.roll else roll._replace(kept=True) for roll in entry.rolls]
    play.report.audience = None if play.history.is_revealed(entry.id) else entry.audience
    then = earlier_table(play, first.id, Authority(_seat_of(play, first), first.forced or play.authority.forced))
    try:
        earlier = entry.replay.changes if entry.replay else entry.changes
        with play.dice.replaying([*rolls, *entry.unseen]):
            outcome = play_as_it_stood(
                play, then, lambda trial: _play_again(trial, first), spared_topic=SUGGESTION, instead_of=earlier
            )
            if any(roll is changed for roll in play.dice.recorded):
                raise MovedOn("it would no longer make that roll")
    except MovedOn as reason:
        raise Refusal(f"Play has moved on from entry {entry.id}: {reason}.") from None
    except Refusal as refusal:
        if play.seat.is_storyteller or isinstance(refusal, MoreDice):
            raise
        # The line may be the Storyteller's, and its refusal is not worded for a player.
        raise Refusal(f"Play has moved on from entry {entry.id}, so ask the Storyteller.") from None
    play.report.audience = None if play.history.is_revealed(entry.id) else entry.audience
    play.report.note = play.report.note or entry.note
    play.report.link, play.report.replay = Link("amend", entry.id), Replay(outcome)


def _play_again(then: Play, entry: Entry) -> None:
    then.actor, then.report.line = then.find(entry.actor), entry.line
    if not entry.invocations:
        # Format 1 kept only the line, and its rules may have allowed what today's do not.
        then.authority = then.authority._replace(excused="")
    for invocation in entry.invocations or then.commands.parse(then, entry.line).invocations:
        play_typed(then, invocation)
