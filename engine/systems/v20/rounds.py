"""A round of combat: initiative rolled anew, actions declared slowest first and resolved fastest first."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping

from gloaming.engine.fight.order import Fight
from gloaming.engine.model.rolls import Pool
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.conditions import relieve
from gloaming.engine.systems.framework.fight_rules import FightRules
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.turns import the_fight
from gloaming.engine.systems.v20 import extra_actions, grips, sheet_extras, split_pools, turn_state
from gloaming.engine.systems.v20.health import BEFORE_THE_BLOW, is_down, wound_penalty
from gloaming.engine.systems.v20.pools import HASTE, initiative_pool, is_reflexive
from gloaming.engine.systems.v20.turn_state import DECLARED, DECLARED_WORDS, GUARD, INTENT, actions_taken, has_declared

# The label of those who act at the same instant.
_TIED = "tied"


def _has_acted(fight: Fight, who: Character) -> bool:
    """A defence is no sign that the declaring is over, since taking one up is a declaration."""
    return who.id == fight.current and actions_taken(fight, who) > 0


def _is_under_way(play: Play, fight: Fight) -> bool:
    """Whether anyone has acted in this round, or ended a turn. Those who are down pass their turns by themselves."""
    able = (who for who in play.combatants() if not is_down(who))
    return fight.pass_number > 1 or any(who.id in fight.done or _has_acted(fight, who) for who in able)


def note_simultaneous(play: Play, attacker: Character, target: Character) -> None:
    """One who acts at the same instant as the attacker still gets the turn, as they were before the blow."""
    fight = play.fight_of(attacker)
    if not fight or target.id not in fight.waiting or is_down(target):
        return
    if len({(fight.score(who.id), play.system.fight.tiebreak(who)) for who in (attacker, target)}) == 1:
        target.remember(BEFORE_THE_BLOW, wound_penalty(target))


class V20Fight(FightRules):
    """The order of V20's turns, and what each round clears away. Extra actions come in further passes."""

    rolls_each_round = True
    declared_with = "intend"
    passes_are_turns = False
    steps = ("Declare, slowest first", "Act, fastest first", "A defence takes the action")

    def is_round_unfought(self, play: Play, fight: Fight) -> bool:
        """One who acted and then went down has still acted."""
        return not (_is_under_way(play, fight) or any(_has_acted(fight, who) for who in play.combatants()))

    def budget(self, play: Play, who: Character) -> Mapping[str, int]:
        return {"action": max(1, len(split_pools.planned(play, who))) + turn_state.spent_this_turn(play, who, HASTE)}

    def check_action(self, play: Play, who: Character) -> None:
        extra_actions.check_place(play, who)

    def acts(self, play: Play, who: Character) -> None:
        if extra_actions.is_early(play, who):
            play.tell(f"{who} takes an extra action early, by the Storyteller's leave")

    def states(self, who: Character, *, is_open: bool) -> list[str]:
        return sheet_extras.states(who, is_open=is_open)

    def initiative(self, play: Play, who: Character) -> int:
        roll = play.throw(initiative_pool(who))
        extra_actions.note_initiative(the_fight(play), who, roll)
        return roll.successes

    def tiebreak(self, who: Character) -> int:
        return who.rating("dexterity") + who.rating("wits")

    def is_out(self, who: Character) -> bool:
        return is_down(who)

    def may_roll_when_down(self, who: Character, pool: Pool) -> bool:
        return is_reflexive(pool) and not who.is_helpless

    def lets_go(self, play: Play, who: Character) -> None:
        relieve(play, who, "Aiming")
        grips.go_limp(play, who)

    def extra_pass(self, play: Play, number: int) -> list[Character]:
        return [who for who in play.combatants() if extra_actions.has_turn_in(play, who, number)]

    def order_changes(self, play: Play) -> None:
        fight = the_fight(play)
        standings = {who: (fight.score(who.id), self.tiebreak(who)) for who in play.combatants()}
        seen = Counter(standing for who, standing in standings.items() if not who.hidden)
        for who, standing in standings.items():
            fight.set_label(who.id, _TIED, "simultaneous" if seen[standing] > 1 else "")

    def round_begins(self, play: Play) -> None:
        fight = the_fight(play)
        for who in play.combatants():
            who.remember(BEFORE_THE_BLOW, None)
            split_pools.plan(play, who, [])
            fight.set_label(who.id, DECLARED, "")
            fight.keep(who.id, (INTENT,), None)
            fight.keep(who.id, (DECLARED_WORDS,), None)
            fight.set_label(who.id, GUARD, "")
        self.order_changes(play)
        if slowest := next((who for who in self.yet_to_declare(play) if not who.hidden), None):
            play.tell(f"{slowest} declares first")

    def yet_to_declare(self, play: Play) -> list[Character]:
        """Slowest first. A table may skip declaring, so nobody is awaited once someone has acted."""
        fight = play.fight
        if fight is None or _is_under_way(play, fight):
            return []
        return [who for who in reversed(play.combatants()) if not (is_down(who) or has_declared(fight, who))]

    def turn_begins(self, play: Play, who: Character) -> None:
        extra_actions.note_turn(the_fight(play), who)

    def turn_ends(self, play: Play, who: Character) -> None:
        self.leaves(play, who)

    def leaves(self, play: Play, who: Character) -> None:
        # Imported here and below, since the first screen ends no turn and no fight.
        from gloaming.engine.systems.v20 import defence

        defence.lapse_unaffordable(play, who)
        who.remember(BEFORE_THE_BLOW, None)

    def fight_ends(self, play: Play) -> None:
        from gloaming.engine.systems.v20 import aftermath

        for who in play.combatants():
            self.leaves(play, who)
        aftermath.summarise(play)
