"""One fight, from initiative until a side is down or the rounds run out."""

from __future__ import annotations

import random
from collections.abc import Mapping

from gloaming.engine.dice.source import RandomDice
from gloaming.engine.model.documents import TABLE, State
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.invocation import Invocation
from gloaming.engine.sheet.character import Character
from gloaming.engine.simulator.arena import Arena, Rules
from gloaming.engine.simulator.estimate import MOST_ROUNDS, Outcome, Verdict
from gloaming.engine.simulator.planning import Plan, Use
from gloaming.engine.simulator.setup import Sides
from gloaming.engine.systems.framework import turns
from gloaming.engine.systems.framework.actions import is_down
from gloaming.engine.systems.framework.currencies import currencies_of
from gloaming.engine.systems.framework.tactics import is_half_hurt
from gloaming.engine.table.lineup import open_fight

# A pack could make an attack that uses up no action.
_MOST_ATTACKS_A_TURN = 10
_NEXT = Invocation("next")


class _QuickDice:
    """Dice from a seeded generator, without `randint`, which takes four times as long."""

    def __init__(self, chance: random.Random) -> None:
        self._random = chance.random

    def roll(self, number: int, sides: int) -> list[int]:
        return [int(self._random() * sides) + 1 for _ in range(number)]


def start(arena: Arena, terrain: str) -> None:
    if not arena.apply(
        lambda play: open_fight(play, [play.character(one.id) for one in arena.sides.everyone], terrain)
    ):
        raise Refusal(f"That fight cannot begin. {arena.refusal}")


def armed(rules: Rules, state: State, sides: Sides, plans: Mapping[str, Plan]) -> State:
    """Everyone comes to the fight with the best weapon that they have at hand."""
    arena = Arena(rules, state, sides, RandomDice(0))
    for fighter in sides.everyone:
        who = arena.play.character(fighter.id)
        at_hand = rules.tactics.weapons(who)
        arena.do(who, "draw", weapon=next((one for one in plans[fighter.model].weapons if one in at_hand), at_hand[0]))
    return arena.play.state


def _verdict(*, lost: bool, won: bool) -> Verdict:
    if won == lost:
        return "undecided"
    return "win" if won else "loss"


class SimulatedFight:
    """Plays one fight to its end. `seed` decides every die and every choice."""

    def __init__(self, rules: Rules, state: State, sides: Sides, plans: Mapping[str, Plan], seed: str) -> None:
        self._chance = random.Random(seed)
        self.arena = Arena(rules, state, sides, _QuickDice(self._chance))
        self._tactics = rules.tactics
        self._plans = {fighter.id: plans[fighter.model] for fighter in sides.everyone}
        self._targets: dict[str, Character] = {}
        self._has_begun: set[str] = set()

    def fight(self, terrain: str) -> Outcome:
        arena, play = self.arena, self.arena.play
        points = [self._points_held(who) for who in arena.ours]
        marks = [who.track().filled for who in arena.ours]
        start(arena, terrain)
        rounds = 1
        while self._goes_on() and (fight := play.fight) and fight.round <= MOST_ROUNDS:
            rounds = fight.round
            self._take_turn(play.character(fight.current))
            if self._goes_on() and not arena.attempt(_NEXT):
                raise Refusal(f"A simulated fight could not go on. {arena.refusal}")
        down = self._down()
        # Someone who fell at the same instant as their foe is down only once their turn is over.
        if self._goes_on() or not arena.apply(lambda play: turns.end_fight(play, turns.the_fight(play))):
            after = down
        else:
            after = self._down()
        down = tuple(before or now for before, now in zip(down, after, strict=True))
        spent = []
        for who, before in zip(arena.ours, points, strict=True):
            now = self._points_held(who)
            spent.append({label: held - now.get(label, held) for label, held in before.items()})
        return Outcome(
            verdict=_verdict(lost=all(down[: len(arena.ours)]), won=all(down[len(arena.ours) :])),
            rounds=rounds,
            down=down,
            spent=tuple(spent),
            wounds=tuple(max(0, who.track().filled - before) for who, before in zip(arena.ours, marks, strict=True)),
            unanswered=frozenset(arena.unanswered),
        )

    def _goes_on(self) -> bool:
        play = self.arena.play
        return all(any(not is_down(play, who) for who in side) for side in (self.arena.ours, self.arena.theirs))

    def _down(self) -> tuple[bool, ...]:
        return tuple(is_down(self.arena.play, who) for who in (*self.arena.ours, *self.arena.theirs))

    def _points_held(self, who: Character) -> dict[str, int]:
        words = self._tactics.cost_words
        held = ((key, one) for key, one in currencies_of(self.arena.play).items() if who.has_part(one.kinds))
        return {words.get(key) or one.word[:1].upper() + one.word[1:]: one.held(who) for key, one in held}

    def _use(self, who: Character, use: Use, foe: Character | None = None) -> bool:
        play, currencies = self.arena.play, currencies_of(self.arena.play)
        for key, amount in use.cost.items():
            # Whether someone who lacks the currency can do without is for the rules to say.
            is_held = key in currencies and who.has_part(currencies[key].kinds)
            if is_held and not self._tactics.can_spare(play, who, key, amount):
                return False
        return self.arena.attempt(use.by(who, foe))

    def _take_turn(self, who: Character) -> None:
        arena, tactics, plan = self.arena, self._tactics, self._plans[who.id]
        is_first = who.id not in self._has_begun
        self._has_begun.add(who.id)
        tactics.take_stance(arena, who)
        for remedy in [word for held in who.conditions for word in held.ended_by if word in tactics.remedies]:
            arena.do(who, remedy)
        for cure in plan.cures:
            if is_half_hurt(who):
                self._use(who, cure)
        tactics.recover(arena, who)
        boosts = () if tactics.power_behind(arena.play, who, plan.weapons[0]) else plan.boosts
        for boost in boosts:
            if (is_first or not boost.takes_action) and not who.has(boost.mark):
                self._use(who, boost)
        if self._attack(who, plan) and tactics.gain_actions(arena, who):
            self._attack(who, plan)

    def _attack(self, who: Character, plan: Plan) -> bool:
        """With every action that is left. Says whether the fight and the turn are still there."""
        arena, tactics = self.arena, self._tactics
        for _ in range(_MOST_ATTACKS_A_TURN):
            if is_down(arena.play, who) or arena.play.get(TABLE, "fight", "current") != who.id:
                return False
            if (foe := self._target(who)) is None:
                return False
            if not tactics.can_act(arena.play, who):
                break
            at_hand = who.cached("at hand to simulate", lambda: tactics.weapons(who))
            if not (
                any(self._use(who, use, foe) for use in plan.attacks)
                or any(tactics.attack(arena, who, foe, weapon) for weapon in plan.weapons if weapon in at_hand)
            ):
                return False
        return True

    def _target(self, who: Character) -> Character | None:
        if (foe := self._targets.get(who.id)) is None or is_down(self.arena.play, foe):
            if not (foes := self.arena.foes(who)):
                return None
            foe = self._targets[who.id] = self._chance.choice(foes)
        return foe
