"""Resolve at once, amend after: an earlier command is taken back and played again with a changed roll."""

from collections.abc import Callable
from typing import NamedTuple

from gloaming.engine.model.changes import applied, first_conflict, reversed_changes, state_differences
from gloaming.engine.model.documents import SEATS, named
from gloaming.engine.model.entry import Entry, Link, Replay
from gloaming.engine.model.errors import MoreDice, Refusal
from gloaming.engine.model.rolls import Roll
from gloaming.engine.model.seat import STORYTELLER
from gloaming.engine.systems.kit.cup import Rehearsed
from gloaming.engine.systems.kit.play import Play

_ENTRIES_TO_SEARCH = 100


class PastRoll(NamedTuple):
    entry: Entry
    roll: Roll


def last_roll(play: Play, test: Callable[[Roll], bool] = lambda roll: not roll.pool.kind) -> PastRoll:
    """The acting character's latest roll that passes the test; with no actor, the seat's own."""
    history, actor = play.history, play.actor
    for entry in history.recent(_ENTRIES_TO_SEARCH):
        if not play.seat.is_storyteller and entry.audience is not None and not play.seat.is_among(entry.audience):
            continue
        for roll in entry.rolls:
            is_ours = roll.pool.who == actor.id if actor else entry.seat == play.seat.name
            may_touch = not roll.pool.who or ((who := play.find(roll.pool.who)) and play.controls(who))
            if (
                is_ours
                and may_touch
                and test(roll)
                and not (history.is_undone(entry.id) or history.amended_by(entry.id))
            ):
                return PastRoll(entry, roll)
    raise Refusal(f"{actor} has no recent roll to change." if actor else "There is no recent roll to change.")


def amend(play: Play, past: PastRoll, revised: Roll | None = None, **choices: str) -> None:
    """Play the entry's command again with `revised` in place of the roll, so that all that followed is corrected.

    Its other rolls keep their faces. The handler finds `choices` in `play.choices`. Pay for the amendment after
    calling this, so that a further amendment does not refund it.
    """
    entry = past.entry
    replay = entry.replay or Replay(entry.line, entry.actor, entry.changes)
    undoing = reversed_changes(replay.changes)
    if first_conflict(play.state, undoing):
        raise Refusal(f"Play has moved on from entry {entry.id}: what it changed has changed again.")
    if play.rehearsing:
        raise Rehearsed(None)
    if revised is not None:
        revised = revised._replace(kept=False, entered=past.roll.entered or bool(play.cup.entered))
    play.state = before = applied(play.state, undoing)
    play.cup.recorded = [revised if revised and roll is past.roll else roll._replace(kept=True) for roll in entry.rolls]
    play.choices = {**replay.choices, **choices}
    play.audience = None if play.history.is_revealed(entry.id) else entry.audience
    _play_again(play, entry, replay)
    if revised is not None and any(roll is revised for roll in play.cup.recorded):
        raise Refusal(f"Play has moved on from entry {entry.id}: it would no longer make that roll.")
    play.note = play.note or entry.note
    play.link = Link("amend", entry.id)
    play.replay = Replay(replay.line, replay.actor, state_differences(before, play.state), play.choices)


def _was_typed_by_a_storyteller(play: Play, entry: Entry) -> bool:
    while entry.link and entry.link.kind == "amend" and (earlier := play.history.log.get(entry.link.entry)):
        entry = earlier
    return entry.seat == STORYTELLER.name or play.get(SEATS, "seats", named(entry.seat), "role") == STORYTELLER.role


def _play_again(play: Play, entry: Entry, replay: Replay) -> None:
    before = play.line, play.forced, play.sees_hidden
    # The rules allowed it the first time, though the turn may have passed since.
    play.cup.replaying = play.forced = True
    play.sees_hidden = _was_typed_by_a_storyteller(play, entry)
    try:
        with play.acting(play.find(replay.actor)):
            play.run(replay.line, charged=True)
    except Refusal as refusal:
        if play.seat.is_storyteller or isinstance(refusal, MoreDice):
            raise
        # The line may be the Storyteller's, and its refusal is not worded for a player.
        raise Refusal(f"Play has moved on from entry {entry.id}, so ask the Storyteller.") from None
    play.cup.replaying = False
    play.line, play.forced, play.sees_hidden = before
