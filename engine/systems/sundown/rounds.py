"""Initiative, rounds and their extra passes."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType

from gloaming.engine.effects.flags import grants
from gloaming.engine.model.errors import Refusal
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.tracks import Track
from gloaming.engine.systems.framework.conditions import inflict, relieve, use_up
from gloaming.engine.systems.framework.fight_rules import FightRules
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.turns import fight_with, the_fight
from gloaming.engine.systems.sundown.health import is_incapacitated
from gloaming.engine.systems.sundown.pools import without_threshold

AIMING = "Aiming"

DODGING = "Dodging"
_FIRST_MOVE = "first_move"
_LAST_ACT = "Last Act"
_MOST_PASSES = 4
PACES = {"careful": "", "walk": "Walking", "jog": "Jogging", "run": "Running", "sprint": "Sprinting"}
MOVING = tuple(filter(None, PACES.values()))


def passes(play: Play, who: Character) -> int:
    bought: int = the_fight(play).about(who.id, "passes_bought", default=0)
    return min(_MOST_PASSES, max(1, who.value("passes")) + bought)


def buy_pass(play: Play, who: Character) -> None:
    """The pass is one that is still to come, however late in the round it is bought."""
    fight = fight_with(play, who)
    wanted = max(passes(play, who), fight.pass_number) + 1
    if wanted > _MOST_PASSES:
        raise Refusal(f"A round has at most {_MOST_PASSES} passes.")
    fight.keep(who.id, ("passes_bought",), None)
    fight.keep(who.id, ("passes_bought",), wanted - passes(play, who))


class RoundsWithPasses(FightRules):
    """Runs a fight in which initiative is rolled every round, and the quick take extra passes after everyone's turn."""

    round_seconds = 12
    rolls_each_round = True
    prices = MappingProxyType({"complex": {"simple": 2}})
    steps = ("Choose a pace", "One Complex action or two Simple", "Extra passes follow the first")

    def budget(self, play: Play, who: Character) -> Mapping[str, int]:
        return {"simple": 2}

    def initiative(self, play: Play, who: Character) -> int:
        if self.is_out(who):
            return 0
        pool = play.pool(who, "intuition + agility", label="Initiative", tags=["initiative"])
        return play.roll(without_threshold(pool)).successes

    def arranged(self, play: Play, ranked: list[Character]) -> list[Character]:
        return sorted(ranked, key=lambda who: not grants(who, _FIRST_MOVE))

    def is_out(self, who: Character) -> bool:
        return (is_incapacitated(who, who.track()) or who.is_helpless) and not who.has(_LAST_ACT)

    def lets_go(self, play: Play, who: Character) -> None:
        use_up(play, who, AIMING, DODGING, *MOVING)

    def leaves(self, play: Play, who: Character) -> None:
        relieve(play, who, AIMING, DODGING, *MOVING)

    def extra_pass(self, play: Play, number: int) -> list[Character]:
        return [who for who in play.combatants() if passes(play, who) >= number and not self.is_out(who)]

    def round_begins(self, play: Play) -> None:
        for who_id in the_fight(play).order:
            the_fight(play).keep(who_id, ("passes_bought",), None)

    def turn_ends(self, play: Play, who: Character) -> None:
        the_fight(play).keep(who.id, ("penalty_before",), None)


def note_simultaneous_wound(play: Play, who: Character, before: Track) -> None:
    """Equal scores act at once, so one who is hurt by an equal still takes their turn as they were."""
    fight = play.fight_of(who)
    if not fight or fight.current in ("", who.id) or who.id not in fight.waiting or who.id in fight.holding:
        return
    if fight.score(who.id) != fight.score(fight.current) or before.is_full:
        return
    if grants(who, _FIRST_MOVE) != grants(play.character(fight.current), _FIRST_MOVE):
        return
    if fight.about(who.id, "penalty_before") is None:
        penalty = who.changed("health.penalty", who.schema.health.penalty(who, before))
        fight.keep(who.id, ("penalty_before",), min(0, penalty))
    if is_incapacitated(who, who.track()):
        inflict(play, who, _LAST_ACT)
