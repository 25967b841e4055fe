"""The pieces of work that a simulation is cut into. Each gives the same answer in any process."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from gloaming.engine.dice.source import RandomDice
from gloaming.engine.model.documents import CHARACTERS, TABLE, State, character_doc
from gloaming.engine.model.seat import STORYTELLER
from gloaming.engine.simulator import fighting
from gloaming.engine.simulator.arena import Arena, Rules
from gloaming.engine.simulator.estimate import Blow, BlowKind, Outcome
from gloaming.engine.simulator.omissions import EVERYWHERE, omissions_for
from gloaming.engine.simulator.planning import Plan, plan_for
from gloaming.engine.simulator.setup import Setup, Sides
from gloaming.engine.systems.framework.fight_rules import INITIATIVE
from gloaming.engine.table.views.log import NoteView, RollView, entry_view

Plans = dict[str, Plan]

_ROUND = re.compile(r"Round \d+(, pass \d+)?")
_STATED = (
    "Each weapon and power is tried beforehand. A combatant attacks with what did the most harm, and switches on the "
    "powers that added to it or took from the foe's.",
    "A combatant picks a foe at random, and stays on them until one is down.",
    "The Storyteller's mortals spend no Willpower or Edge on their attacks.",
)


class Assumptions(NamedTuple):
    """How everyone fights, and what is left out."""

    tactics: tuple[str, ...]
    unmodelled: tuple[str, ...]


def _is_initiative(line: RollView | NoteView) -> bool:
    """The order that follows has every score."""
    return isinstance(line, RollView) and INITIATIVE in (line.roll.pool.kind, line.roll.pool.role)


def _kind_of(line: RollView | NoteView) -> BlowKind:
    if isinstance(line, RollView):
        return "roll"
    if line.facts["type"] == "turn":
        return "turn"
    return "round" if _ROUND.fullmatch(line.text) else "note"


class Jobs:
    """Does each kind of job for one setup, in a worker process.

    `what_if` is the key of one of the setup's, or empty for the fight as it was asked.
    """

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._rules = Rules(setup)
        self._armed: dict[str, State] = {}

    def _sides(self, what_if: str) -> Sides:
        return self._setup.what_ifs[what_if] if what_if else self._setup.sides

    def _arena(self, what_if: str) -> Arena:
        sides = self._sides(what_if)
        sheets = {character_doc(one.id) for one in sides.everyone}
        state = {
            name: doc for name, doc in self._setup.state.items() if name in sheets or not name.startswith(CHARACTERS)
        }
        return Arena(self._rules, state, sides, RandomDice(0))

    def plan(self, what_if: str, fighter: str) -> Plan:
        arena = self._arena(what_if)
        fighting.start(arena, self._setup.terrain)
        return plan_for(self._rules, arena.play.state, arena.sides, fighter)

    def assumptions(self, plans: Plans) -> Assumptions:
        play, tactics = self._arena("").play, self._rules.tactics
        models = [one for one in self._setup.sides.everyone if one.id == one.model]
        own = [line for one in models for line in omissions_for(play, play.character(one.id), plans[one.id])]
        return Assumptions(
            (*(f"{one.name} {plans[one.id].text}." for one in models), *_STATED, *tactics.stated),
            (*own, *self._idle_terrain(), *tactics.left_out, EVERYWHERE),
        )

    def _idle_terrain(self) -> Iterator[str]:
        def surroundings(terrain: str) -> object:
            fighting.start(arena := self._arena(""), terrain)
            return {**arena.play.state[TABLE], "fight": None}

        if self._setup.terrain and surroundings(self._setup.terrain) == surroundings(""):
            yield f"The terrain, which is only words to the rules: {self._setup.terrain}"

    def _fight(self, what_if: str, plans: Plans, seed: int, number: int) -> fighting.SimulatedFight:
        sides = self._sides(what_if)
        if what_if not in self._armed:
            self._armed[what_if] = fighting.armed(self._rules, self._arena(what_if).play.state, sides, plans)
        return fighting.SimulatedFight(self._rules, self._armed[what_if], sides, plans, f"{seed} {number}")

    def fights(self, what_if: str, plans: Plans, seed: int, numbers: range) -> list[Outcome]:
        outcomes = []
        for number in numbers:
            one = self._fight(what_if, plans, seed, number)
            outcomes.append(one.fight(self._setup.terrain))
            one.arena.log.clear()
        return outcomes

    def story(self, plans: Plans, seed: int, number: int) -> list[Blow]:
        """That fight again, as the Storyteller's log would have it."""
        again = self._fight("", plans, seed, number)
        again.fight(self._setup.terrain)
        arena, blows = again.arena, list[Blow]()
        for entry in arena.log.forwards():
            view = entry_view(self._rules.system, arena.history, arena.play.state, STORYTELLER, entry)
            if view is None:
                continue
            # What followed from a roll that was amended is told again, as it then came to be.
            for line in view.rolls if view.amended else view.lines:
                if not _is_initiative(line):
                    blows.append(Blow(line.text, line.tone, _kind_of(line)))
        return blows
