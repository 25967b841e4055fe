"""What is still running for a character, and settling that after their sheet has changed."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from gloaming.engine.effects.cause import Cause
from gloaming.engine.effects.predicates import predicate_from
from gloaming.engine.effects.situation import Situation
from gloaming.engine.effects.slips import Unreadable
from gloaming.engine.effects.sources import HeldEffect, effects_borne_by
from gloaming.engine.model.documents import State
from gloaming.engine.model.text import fold
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.conditions import Condition
from gloaming.engine.systems.framework.conditions import end_conditions
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.steps import has_work
from gloaming.engine.systems.framework.timers import TIMERS, Timer, repeating
from gloaming.engine.systems.framework.triggers import set_off, waiting_for


def busy_triggers(play: Play, who: Character, moment: str) -> Iterator[HeldEffect]:
    """Those of that moment that would change something."""
    if not (triggers := effects_borne_by(who).moments.get(moment)):
        return
    situation = Situation(who)
    # Whether one has had its use this turn depends on the fight, which is no part of what is kept.
    is_of_the_sheet = (
        not any(one.effect.once or one.suspended_by for one in triggers) and not effects_borne_by(who).ignoring
    )
    waiting = partial(waiting_for, situation, moment)
    ready = who.cached(("waiting", moment), waiting) if is_of_the_sheet else waiting()
    for trigger in ready:
        cause = Cause(trigger.label, trigger.within(situation))
        if any(has_work(play, cause, step) for step in trigger.effect.do):
            yield trigger


def timers_of(play: Play, who: Character) -> Iterator[Timer]:
    """The system's, and those of triggers with `every`."""
    yield from play.system.timers(play, who)
    if not effects_borne_by(who).triggers:
        return
    for trigger in busy_triggers(play, who, ""):
        key = f"{fold(trigger.label)} {trigger.effect.every}"
        yield repeating(key, trigger.effect.every, partial(set_off, play, Situation(who), trigger))


def _has_run_its_course(who: Character, held: Condition) -> bool:
    situation = Situation(who, who.fellow(held.source), level=held.level, source=held.source)
    with suppress(Unreadable):
        return any(predicate_from(test).holds(situation) for test in held.ends_when)
    return False


def settle(play: Play, before: State) -> None:
    """After any change: conditions end that waited for it, whoever is down lets go, and idle timers are forgotten."""
    for who in play.changed_since(before):
        end_conditions(play, who, partial(_has_run_its_course, who))
        play.system.settled(play, who)
        if play.system.fight.is_out(who):
            play.system.fight.lets_go(play, who)
        if who.get("memory", TIMERS) and (kept := who.recall_counts(TIMERS)):
            running = {timer.key for timer in timers_of(play, who)}
            if not running.issuperset(kept):
                who.remember(TIMERS, {key: due for key, due in kept.items() if key in running})
