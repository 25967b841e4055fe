"""Steps that a moment sets off."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from gloaming.engine.effects.flags import ignored_in
from gloaming.engine.effects.model import OPPOSED
from gloaming.engine.effects.situation import Situation
from gloaming.engine.effects.sources import HeldEffect, effects_borne_by
from gloaming.engine.model import limits
from gloaming.engine.model.command import Command
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.rolls import Roll
from gloaming.engine.model.text import key_of
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.conditions import end_conditions
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.wearing_out import wear_out


class Stopped(Refusal):
    """Ends a deed at a `stop` step. `goes_ahead` catches it; anywhere else there is nothing to stop but the line."""


@contextmanager
def linked(play: Play, name: str) -> Iterator[None]:
    """Around what an effect sets off, so that no chain of them goes on for ever."""
    report = play.report
    report.set_off = report.set_off + 1 if report.chain else 1
    if len(report.chain) >= limits.TRIGGER_CHAIN or report.set_off > limits.TRIGGERS_SET_OFF:
        names = f" ({' → '.join([*report.chain, name])})" if play.seat.is_storyteller else ""
        raise Refusal(f"Those effects keep setting each other off{names}. The Storyteller must end or change one.")
    report.chain.append(name)
    try:
        yield
    finally:
        report.chain.pop()


def waiting_for(situation: Situation, moment: str) -> list[HeldEffect]:
    """The bearer's triggers that this moment would set off. One with `every` has no moment."""
    found = [one for one in effects_borne_by(situation.bearer).moments.get(moment, ()) if one.holds(situation)]
    ignored = ignored_in(situation) if found else ()
    return [one for one in found if not one.is_among(ignored)]


def set_off(play: Play, situation: Situation, trigger: HeldEffect) -> None:
    with linked(play, trigger.label):
        play.reactions.trigger_fired(play, situation, trigger)
    wear_out(play, [(trigger, 1)])


def _may_react(who: Character, moment: str) -> bool:
    return bool(who.conditions) or moment in effects_borne_by(who).moments


def react(play: Play, situation: Situation, moment: str) -> None:
    """A moment has come for the situation's bearer: take its steps, and end the conditions that it ends."""
    who = situation.bearer
    ending = [held.name for held in who.conditions if moment in map(key_of, held.ended_by)]
    for trigger in waiting_for(situation, moment):
        set_off(play, situation, trigger)
    if ending:
        end_conditions(play, who, lambda held: held.name in ending)


def moment_comes(
    play: Play,
    who: Character,
    moment: str,
    other: Character | None = None,
    *,
    tags: Iterable[str] = (),
    amount: int = 0,
) -> None:
    """For a system's own moments, such as `waking` and `feeding`. Its lexicon lists them."""
    if _may_react(who, moment):
        react(play, Situation(who, other, frozenset(tags), numbers={"amount": amount}), moment)


def goes_ahead(play: Play, who: Character, target: Character, tags: Iterable[str]) -> bool:
    """The moment `opposed`: whether the target's triggers, such as a test of nerve, let the deed go on."""
    doing = frozenset(tags)
    situation = Situation(target, who, doing)
    triggers = waiting_for(situation, OPPOSED) if who != target else []
    ignored = ignored_in(Situation(who, target, doing)) if triggers else ()
    for trigger in (one for one in triggers if not one.is_among(ignored)):
        try:
            set_off(play, situation, trigger)
        except Stopped as reason:
            wear_out(play, [(trigger, 1)])
            play.tell(str(reason), "bad")
            return False
    return True


def opposing(command: Command) -> Command:
    """The same command, which its `target` can stop at the moment `opposed`. Its action is spent either way."""

    def run(play: Play, **args: Any) -> None:
        is_resumed = args.get("waited")
        if is_resumed or goes_ahead(play, play.who, args["target"], (command.name, *command.tags)):
            command.run(play, **args)

    return command._replace(run=run)


def react_to_roll(play: Play, roll: Roll) -> None:
    moment = "success" if roll.won else "failure"
    if (who := play.find(roll.pool.who_id)) and not roll.pool.kind and _may_react(who, moment):
        tags = roll.pool.tags | {key_of(roll.outcome)}
        numbers = {"margin": roll.margin, "successes": roll.successes}
        situation = Situation(who, play.find(roll.pool.at), tags, numbers=numbers)
        react(play, situation, moment)
