"""Coterie behind the rule-system interface."""

from __future__ import annotations

from collections.abc import Sequence

from gloaming.engine.dice.request import RollOption
from gloaming.engine.dice.source import Dice
from gloaming.engine.model.rolls import Odds, Pool, Roll
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.coterie import dice
from gloaming.engine.systems.coterie.sheet import SCHEMA
from gloaming.engine.systems.kit.fight_rules import FightRules
from gloaming.engine.systems.kit.play import Play
from gloaming.engine.systems.kit.system import HouseRule, System


class Alternating(FightRules):
    def initiative(self, play: Play, who: Character) -> int:
        pool = Pool((who.term("wits"),), who=who.id, label="Initiative", kind=dice.INITIATIVE)
        return play.throw(pool, dice.throw_initiative).successes if who.player else 0


class Coterie(System):
    key = "coterie"
    schema = SCHEMA
    outcomes = dice.OUTCOMES
    options = (RollOption("adv", "Advantage"), RollOption("dis", "Disadvantage"))
    own_house_rules = (HouseRule("hunger_penalties", False, "Hunger 3 gives −1, and 4 or 5 gives −2"),)
    fight = Alternating()
    count_word = "total"
    example_rolls = ("+2 adv", "+wits")

    def throw(self, pool: Pool, source: Dice) -> Roll:
        return dice.throw(pool, source)

    def counted(self, pool: Pool, successes: int, words: Sequence[str]) -> Roll:
        return dice.judged(pool, (), successes)

    def odds(self, pool: Pool) -> Odds | None:
        return dice.odds(pool)

    def describe_pool(self, pool: Pool) -> str:
        return dice.describe(pool)

    def describe_roll(self, roll: Roll) -> tuple[str, str]:
        return f"= {roll.successes}", roll.outcome
