"""V5 behind the rule-system interface."""

from __future__ import annotations

from collections.abc import Sequence
from types import MappingProxyType

from gloaming.engine.dice.request import Request
from gloaming.engine.dice.source import Dice
from gloaming.engine.model.rolls import Odds, Pool, Roll
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.kit.fight_rules import FightRules
from gloaming.engine.systems.kit.play import Play
from gloaming.engine.systems.kit.system import System
from gloaming.engine.systems.v5 import dice, odds, pools
from gloaming.engine.systems.v5.house_rules import HOUSE_RULES
from gloaming.engine.systems.v5.schema import SCHEMA


class Rounds(FightRules):
    rolls_off = True

    def budget(self, play: Play, who: Character) -> dict[str, int]:
        return {"major": 1, "quick": 1}

    def initiative(self, play: Play, who: Character) -> int:
        pool = play.pool(who, "dexterity + wits", label="Initiative", tags=[pools.HUNGERLESS])
        return play.throw(pool._replace(kind=dice.INITIATIVE)).successes

    def tiebreak(self, who: Character) -> int:
        return who.rating("dexterity")


class V5(System):
    key = "v5"
    schema = SCHEMA
    outcomes = MappingProxyType(dice.OUTCOMES)
    notable = dice.BEASTLY
    options = pools.OPTIONS
    lone_numbers = ("hunger", "diff")
    own_house_rules = HOUSE_RULES
    fight = Rounds()
    example_rolls = ("7 hunger 2 diff 3", "dexterity + athletics diff 3")

    def finish_pool(self, play: Play, who: Character | None, pool: Pool, request: Request) -> Pool:
        return pools.finish_pool(play, who, pool, request)

    def throw(self, pool: Pool, source: Dice) -> Roll:
        return dice.throw(pool, source)

    def counted(self, pool: Pool, successes: int, words: Sequence[str]) -> Roll:
        return dice.from_count(pool, successes, words)

    def revised(self, roll: Roll, pool: Pool, source: Dice) -> Roll:
        return dice.revised(roll, pool, source)

    def odds(self, pool: Pool) -> Odds:
        return odds.odds(pool)

    def describe_pool(self, pool: Pool) -> str:
        return dice.describe_pool(pool)

    def describe_roll(self, roll: Roll) -> tuple[str, str]:
        return dice.describe_roll(roll)
