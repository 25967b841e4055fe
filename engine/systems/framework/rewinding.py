"""Playing an action on the table as it stood then, and bringing what comes of it to the table as it stands now.

The situation of the action is the old one: the weapon in hand, the cover, the wounds that cost dice. What it
writes lands on the present. Where it writes to a part that has changed since, such as a track that has taken more
damage, it is played again with that part brought up to date, and with the same dice.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import islice, takewhile

from gloaming.engine.model.changes import Change, applied, first_conflict, reversed_changes, state_differences
from gloaming.engine.model.documents import CHARACTERS, TABLE, Path, State, value_at
from gloaming.engine.model.errors import Refusal
from gloaming.engine.systems.framework.play import Authority, Play

_MOST_ENTRIES = 2000
_MOST_PLAYINGS = 8

# A document and a path in it. Its fields hang together, as the marks on one track do.
Part = tuple[str, Path]


class MovedOn(Refusal):
    """What the action changed has changed again, in a way that cannot be untangled."""


def earlier_table(play: Play, entry_id: int, authority: Authority) -> Play:
    """A `Play` on the state before that entry, which shares this one's dice."""
    since = takewhile(lambda entry: entry.id >= entry_id, islice(play.history.backwards(), _MOST_ENTRIES))
    state = applied(play.start, [change for entry in since for change in reversed_changes(entry.changes)])
    history = play.history.before(entry_id)
    then = Play(state, play.system, play.tables, play.commands, history, authority.seat, play.dice)
    then.authority = authority
    return then


def _part(change: Change) -> Part:
    path = change.path
    if change.doc == TABLE and path[:1] == ("fight",):
        return change.doc, path
    is_one_of_many = len(path) > 1 and (path[1].startswith("#") or path[0] == "memory")
    return change.doc, path[: 2 if is_one_of_many else 1]


def _value(state: State, part: Part) -> object:
    return value_at(state.get(part[0]), part[1])


def _is_prompt_on(topic: str, change: Change) -> bool:
    prompt = change.after or change.before
    is_prompt = change.doc == TABLE and change.path[:1] == ("prompts",) and isinstance(prompt, dict)
    return is_prompt and prompt.get("topic") == topic


def _by_part(changes: Iterable[Change], spared_topic: str) -> dict[Part, list[Change]]:
    parts: dict[Part, list[Change]] = {}
    for change in changes:
        if not _is_prompt_on(spared_topic, change):
            parts.setdefault(_part(change), []).append(change)
    return parts


def _is_bygone(part: Part, then: Play, now: Play) -> bool:
    """Whether it is the bookkeeping of a fight or a round that is over."""
    doc, path = part
    if doc != TABLE or path[:1] != ("fight",) or len(path) == 1:
        return False
    if path[1] == "combatants":
        return then.turn != now.turn
    return bool(then.get(TABLE, "fight", "id") != now.get(TABLE, "fight", "id"))


def _is_used_up(part: Part, then: State, now: State) -> bool:
    """Whether it is a condition that the action wore down or ended, and that has been dealt with since."""
    return part[1][:1] == ("conditions",) and _value(then, part) in (None, _value(now, part))


def _fresh_trial(then: Play, state: State, report_of: Play) -> Play:
    trial = Play(then.start, then.system, then.tables, then.commands, then.history, then.seat, then.dice)
    trial.state, trial.authority, trial.entry_id = state, then.authority, then.entry_id
    trial.report.audience = report_of.report.audience
    return trial


def play_as_it_stood(
    play: Play,
    then: Play,
    act: Callable[[Play], None],
    *,
    spared_topic: str,
    instead_of: Iterable[Change] = (),
    actor_id: str = "",
) -> tuple[Change, ...]:
    """Run `act` on the table `then`, and put its outcome on this one `instead_of` an earlier outcome.

    Returns the changes of the new outcome. `actor_id` is someone whose costs were settled when they acted. Prompts on
    the `spared_topic` are no part of the action, so whatever has become of them does not stand in the way.
    """
    old, stood, options = _by_part(instead_of, spared_topic), then.state, dict(play.dice.answer_options)
    for _ in range(_MOST_PLAYINGS):
        trial = _fresh_trial(then, stood, play)
        act(trial)
        outcome = state_differences(stood, trial.state)
        new = _by_part(outcome, spared_topic)
        parts = [part for part in old | new if old.get(part) != new.get(part) and not _is_bygone(part, trial, play)]
        undoing = reversed_changes(change for part in parts for change in old.get(part, ()))
        is_gone = any(doc.startswith(CHARACTERS) and path and doc not in play.state for doc, path in parts)
        if is_gone or first_conflict(play.state, undoing):
            break
        present = applied(play.state, undoing)
        moved = [part for part in parts if part in new and _value(present, part) != _value(stood, part)]
        stale = [part for part in moved if not _is_used_up(part, trial.state, present)]
        if not stale:
            landing = (change for part in parts if part not in moved for change in new.get(part, ()))
            play.state = applied(present, landing)
            play.report.events += trial.report.events
            play.report.unseen += trial.report.unseen
            play.report.audience = trial.report.audience
            return outcome
        stood = applied(stood, (Change(*part, None, _value(present, part)) for part in stale))
        then.authority = then.authority._replace(excused=actor_id)
        play.dice.recorded = [*trial.report.rolls, *trial.report.unseen, *play.dice.recorded]
        play.dice.answer_options = dict(options)
    raise MovedOn("what it changed has changed again")
