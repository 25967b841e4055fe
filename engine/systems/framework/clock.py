"""The game clock. All that is timed runs from here in order of time, however a stretch is cut into steps."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from gloaming.engine.effects.situation import Situation
from gloaming.engine.effects.sources import effects_borne_by
from gloaming.engine.model import limits
from gloaming.engine.model.documents import CHARACTERS, TABLE
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.events import Event, Harm, Healing, Note, Regaining
from gloaming.engine.model.gametime import DAY
from gloaming.engine.model.rolls import Roll
from gloaming.engine.model.text import key_of
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.conditions import Condition
from gloaming.engine.systems.framework.conditions import count_conditions, end_conditions
from gloaming.engine.systems.framework.nights import owe_nights
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.settling import busy_triggers, settle, timers_of
from gloaming.engine.systems.framework.timers import TIMERS, Timer, at, each_turn
from gloaming.engine.systems.framework.triggers import moment_comes, set_off, waiting_for

_TURN_MOMENTS = ("next turn", "turn", "round")


def end_of_turn(play: Play, who: Character) -> None:
    """Damage each turn stops once it can do no more, even in a fight."""
    if not (who.conditions or "turn_end" in effects_borne_by(who).moments):
        return
    situation, busy = Situation(who), list(busy_triggers(play, who, "turn_end"))
    for trigger in waiting_for(situation, "turn_end"):
        if trigger in busy or any(step.verb != "harm" for step in trigger.effect.do):
            set_off(play, situation, trigger)
    end_conditions(play, who, lambda held: "turn_end" in map(key_of, held.ended_by))


def look_ahead(play: Play, who: Character) -> None:
    """Work out what the clock asks of a character. It is kept until their sheet changes."""
    list(timers_of(play, who))
    for moment in "turn_start", "turn_end":
        list(busy_triggers(play, who, moment))


def begin_turn(play: Play, who: Character) -> None:
    """Run a combatant's timers of each turn."""
    for key in [timer.key for timer in play.system.timers(play, who) if timer.each_turn]:
        for timer in [timer for timer in play.system.timers(play, who) if timer.key == key]:
            timer.fire()
    moment_comes(play, who, "turn_start")


class _Due(NamedTuple):
    """A timer with the time at which it next fires. Those due together run by their owner's id, then as listed."""

    time: int
    owner_id: str
    place: int
    timer: Timer


def _combined(earlier: Event, later: Event) -> Event | None:
    if isinstance(earlier, Harm) and isinstance(later, Harm):
        is_same = (earlier.kind, earlier.track, earlier.cause) == (later.kind, later.track, later.cause)
        return later._replace(amount=earlier.amount + later.amount) if is_same else None
    if isinstance(earlier, Healing) and isinstance(later, Healing):
        kinds = {**earlier.cleared, **later.cleared}
        cleared = {kind: earlier.cleared.get(kind, 0) + later.cleared.get(kind, 0) for kind in kinds}
        is_same = (earlier.track, earlier.cause) == (later.track, later.cause)
        return later._replace(cleared=cleared, looks=later.looks or earlier.looks) if is_same else None
    if isinstance(earlier, Regaining) and isinstance(later, Regaining):
        is_same = (earlier.points, earlier.cause) == (later.points, later.cause)
        return later._replace(amount=earlier.amount + later.amount) if is_same else None
    return None


def _subject_id(event: Event) -> str:
    if isinstance(event, Note):
        return ""
    return event.pool.who_id if isinstance(event, Roll) else event.who_id


def _gathered(events: list[Event]) -> list[Event]:
    """A character's run of like wounds, healing or regaining as one event."""
    kept: list[Event] = []
    latest: dict[str, int] = {}
    for event in events:
        who_id = _subject_id(event)
        if who_id in latest and (both := _combined(kept[latest[who_id]], event)):
            kept[latest[who_id]] = both
        else:
            latest[who_id] = len(kept)
            kept.append(event)
    return kept


class _Stretch:
    """Runs the clock through one stretch of time, firing each timer as it falls due.

    In a `round` of a fight, the fight itself has counted its combatants' turns.
    """

    def __init__(self, play: Play, *, resting: bool, round: bool) -> None:
        self._play = play
        self._resting = resting
        self._round = round
        self._fighting = set(play.fight.order) if round and play.fight else set()
        self._agenda: dict[str, list[_Due]] = {}

    def run(self, end: int) -> None:
        play, keys = self._play, self._play.system.timed_keys
        for doc, sheet in [item for item in play.state.items() if item[0].startswith(CHARACTERS)]:
            who = play.character(doc.removeprefix(CHARACTERS))
            if not keys.isdisjoint(sheet) or effects_borne_by(who).triggers:
                self._plan(who)
        self._plan_table()
        fired = 0
        while (due := self._earliest()) and due.time <= end:
            fired += 1
            if fired > limits.TIMED_EVENTS:
                whose = f"{play.character(due.owner_id)}'s {due.timer.key}" if due.owner_id else due.timer.key
                raise Refusal(f"That is too long for {whose}, which never comes to an end. End it, or pass less time.")
            self._move_to(due.time)
            self._fire(due)
        self._move_to(end)

    def _earliest(self) -> _Due | None:
        return min(map(min, self._agenda.values()), default=None)

    def _move_to(self, time: int) -> None:
        play, dusk = self._play, self._play.system.dusk
        nights = (time - dusk) // DAY - (play.clock - dusk) // DAY
        if time != play.clock:
            play.put(TABLE, ("clock",), time)
        for who in play.party() if nights else ():
            owe_nights(play, who, nights)

    def _fire(self, due: _Due) -> None:
        play, before = self._play, self._play.state
        self._agenda[due.owner_id].remove(due)
        if due.timer.every:
            play.character(due.owner_id).put(("memory", TIMERS, due.timer.key), due.time + due.timer.every)
        due.timer.fire()
        settle(play, before)
        for who in dict.fromkeys([*play.changed_since(before), *filter(None, [play.find(due.owner_id)])]):
            self._plan(who)
        self._plan_table()

    def _plan_table(self) -> None:
        timers = enumerate(self._play.system.table_timers(self._play))
        self._set_agenda("", [_Due(max(timer.due, self._play.clock), "", place, timer) for place, timer in timers])

    def _set_agenda(self, owner_id: str, dues: list[_Due]) -> None:
        self._agenda[owner_id] = dues
        if not dues:
            del self._agenda[owner_id]

    def _plan(self, who: Character) -> None:
        play, now, turn = self._play, self._play.clock, self._play.system.fight.round_seconds
        planned = {due.timer.key: due.time for due in self._agenda.get(who.id, ())}
        kept, repeats, dues = who.recall_counts(TIMERS), {}, []
        for place, timer in enumerate(() if who.retired else (*timers_of(play, who), *self._condition_timers(who))):
            if (timer.at_rest and not self._resting) or (timer.each_turn and who.id in self._fighting):
                continue
            if timer.each_turn:
                time = planned.get(timer.key, now - now % turn + turn)
            elif timer.every:
                time = repeats[timer.key] = kept.get(timer.key) or now + (timer.first or timer.every)
            else:
                time = timer.due
            dues.append(_Due(max(time, now), who.id, place, timer))
        if repeats != dict(kept):
            who.remember(TIMERS, repeats)
        self._set_agenda(who.id, dues)

    def _is_counted(self, held: Condition) -> bool:
        """Whether it runs down with this stretch, and the fight has not counted it already."""
        is_counted_by_fight = self._round and (held.until == "round" or held.of in self._fighting)
        return held.until in _TURN_MOMENTS and not is_counted_by_fight

    def _condition_timers(self, who: Character) -> Iterator[Timer]:
        play, conditions = self._play, who.conditions

        def a_turn_passes() -> None:
            moment_comes(play, who, "turn_start")
            end_of_turn(play, who)
            count_conditions(play, who, self._is_counted)

        moments = effects_borne_by(who).moments
        is_busy = any(any(busy_triggers(play, who, one)) for one in ("turn_start", "turn_end") if one in moments)
        if is_busy or any(map(self._is_counted, conditions)):
            yield each_turn("conditions", a_turn_passes)
        if ends := [held.ends_at for held in conditions if held.ends_at > 0]:
            yield at("ending", min(ends), lambda: end_conditions(play, who, lambda one: 0 < one.ends_at <= play.clock))


def pass_time(play: Play, seconds: int, *, resting: bool = False, round: bool = False) -> None:
    """Move the clock on. `resting` is for downtime, and `round` for the seconds that a round of the fight took."""
    if seconds > 0:
        told = len(play.report.events)
        _Stretch(play, resting=resting, round=round).run(play.clock + seconds)
        play.report.events[told:] = _gathered(play.report.events[told:])
