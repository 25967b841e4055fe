"""After Sundown behind the rule-system interface."""

from __future__ import annotations

from collections.abc import Sequence

from gloaming.engine.dice.request import RollOption
from gloaming.engine.dice.source import Dice
from gloaming.engine.model.rolls import Odds, Pool, Roll
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.kit.fight_rules import FightRules
from gloaming.engine.systems.kit.play import Play
from gloaming.engine.systems.kit.system import System
from gloaming.engine.systems.sundown import dice
from gloaming.engine.systems.sundown.sheet import SCHEMA


class Passes(FightRules):
    def initiative(self, play: Play, who: Character) -> int:
        return play.roll(play.pool(who, "intuition + agility", label="Initiative")).successes


class AfterSundown(System):
    key = "sundown"
    schema = SCHEMA
    outcomes = dice.OUTCOMES
    options = (RollOption("buy", "Buy hits"), RollOption("edge", "Add Edge dice"))
    fight = Passes()
    example_rolls = ("6 3", "agility+stealth 2")

    def throw(self, pool: Pool, source: Dice) -> Roll:
        return dice.throw(pool, source)

    def counted(self, pool: Pool, successes: int, words: Sequence[str]) -> Roll:
        return dice.judged(pool, (), successes)

    def odds(self, pool: Pool) -> Odds | None:
        return dice.odds(pool)

    def describe_pool(self, pool: Pool) -> str:
        return dice.describe(pool)
