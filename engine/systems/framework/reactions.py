"""What changes set off: where conditions, triggers, steps and powers are joined to one another."""

from __future__ import annotations

from gloaming.engine.effects.cause import Cause
from gloaming.engine.effects.model import ENDING, GAINED
from gloaming.engine.effects.situation import Situation
from gloaming.engine.effects.sources import HeldEffect, effects_of_condition, source_of
from gloaming.engine.model.rolls import Pool
from gloaming.engine.model.text import fold, key_of
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.conditions import Condition
from gloaming.engine.systems.framework.activities import follow_up
from gloaming.engine.systems.framework.condition_ways import ask_for_a_way, forget_question
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.steps import take_steps
from gloaming.engine.systems.framework.triggers import react, set_off
from gloaming.engine.systems.framework.wearing_out import wear_out


def _tags_of_last_roll(play: Play, roller_id: str) -> frozenset[str]:
    """Those of that character's latest basic roll in this command, with its outcome."""
    for roll in reversed(play.report.rolls):
        if roller_id and roll.pool.who_id == roller_id and not roll.pool.kind:
            return frozenset([*roll.pool.tags, key_of(roll.outcome)])
    return frozenset()


class EffectReactions:
    """Answers each of a `Play`'s `Reactions` by the effects that are in force."""

    def condition_gained(self, play: Play, who: Character, held: Condition) -> None:
        if held.choose:
            ask_for_a_way(play, who, held)
        tags = _tags_of_last_roll(play, held.source)
        react(play, Situation(who, play.find(held.source), tags, frozenset([fold(held.name)])), GAINED)

    def condition_ended(self, play: Play, who: Character, held: Condition) -> None:
        if held.choose:
            forget_question(play, who, held)
        for effect in effects_of_condition(held):
            if effect.at == ENDING:
                situation, trigger = Situation(who, play.find(held.source)), HeldEffect(effect, source_of(held), who.id)
                if trigger.holds(situation):
                    set_off(play, situation, trigger)

    def pool_rolled(self, play: Play, pool: Pool) -> None:
        wear_out(play, ((borne, 1) for borne in pool.applied or ()))

    def trigger_fired(self, play: Play, situation: Situation, trigger: HeldEffect) -> None:
        cause = Cause(trigger.label, trigger.within(situation), is_seen=trigger.source.is_seen)
        take_steps(play, cause, trigger.effect.do)

    def power_called(self, play: Play, who: Character, name: str, *, way: str, target: Character | None) -> None:
        follow_up(play, who, name, way, target)
