"""The rule system as the table sees it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from gloaming.engine.dice.request import Request
from gloaming.engine.dice.source import Dice
from gloaming.engine.model.command import Command, declared_in
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.rolls import Odds, Pool, Roll
from gloaming.engine.model.text import counted, signed
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.data import Tables
from gloaming.engine.systems.kit.play import Play
from gloaming.engine.systems.kit.system import HouseRule, System
from gloaming.engine.systems.nwod import dice as rolling
from gloaming.engine.systems.nwod import pools, willpower
from gloaming.engine.systems.nwod.fight import INITIATIVE, Fighting
from gloaming.engine.systems.nwod.odds import odds_of
from gloaming.engine.systems.nwod.sheet import SCHEMA

_SHOWN_OPTIONS = ("8-again", "9-again", "rote", "diceless")


class WorldOfDarkness(System):
    key = "nwod"
    schema = SCHEMA
    outcomes = rolling.OUTCOMES
    notable = ("exceptional success", "dramatic failure")
    options = pools.OPTIONS
    fight = Fighting()
    check_tones = {INITIATIVE: "plain"}  # noqa: RUF012
    example_rolls = ("5 9again", "wits+composure")
    own_house_rules = (
        HouseRule("chance_die_at_one", False, "A pool of one die is a chance die too"),
        HouseRule("defense_against_guns", False, "Defense counts against firearms at any range"),
        HouseRule(
            "wound_penalties",
            "early",
            "Penalties start with three boxes left, or by the book with two",
            ("early", "book"),
        ),
        HouseRule("lethal_head_shots", True, "A bullet to the head is lethal to a vampire"),
        HouseRule("diceless_opponents", False, "Opponents act on each other without dice"),
        HouseRule("playing_cards", False, "Every pool draws playing cards"),
    )

    def commands(self, tables: Tables) -> Iterable[Command]:
        return declared_in(willpower)

    def finish_pool(self, play: Play, who: Character | None, pool: Pool, request: Request) -> Pool:
        return pools.finish_pool(play, who, pool, request)

    def throw(self, pool: Pool, dice: Dice) -> Roll:
        return rolling.throw(pool, dice)

    def counted(self, pool: Pool, successes: int, words: Sequence[str]) -> Roll:
        if unknown := [word for word in words if word != "dramatic"]:
            raise Refusal(f"A count cannot be “{unknown[0]}”. Write got 3, or got 0 dramatic.")
        if words and (successes or not rolling.is_chance(pool)):
            raise Refusal("Only a chance die with no success can be a dramatic failure.")
        return rolling.judged(pool, successes, dramatic=bool(words))

    def revised(self, roll: Roll, pool: Pool, dice: Dice) -> Roll:
        return rolling.rethrow(roll, pool, dice)

    def odds(self, pool: Pool) -> Odds | None:
        return None if pool.kind == INITIATIVE else odds_of(pool)

    def what_ifs(self, pool: Pool, who: Character | None) -> dict[str, Odds]:
        changed = super().what_ifs(pool, who)
        if changed and not pool.option("wp") and (who is None or who.rating("willpower")):
            changed["Willpower"] = odds_of(pool.plus("", pools.HEROIC_DICE))
        return changed

    def roll(self, play: Play, pool: Pool) -> Roll:
        if rival := play.cup.rival:
            pool = pools.between(play, pool, play.find(rival.who))
        if pool.option("wp") and (who := play.find(pool.who)):
            willpower.spend_willpower(play, who)
        return play.throw(pool)

    def contest(self, play: Play, mine: Pool, theirs: Pool) -> tuple[Roll, Roll]:
        return play.roll(mine, rival=theirs), play.roll(theirs, rival=mine)

    def describe_pool(self, pool: Pool) -> str:
        if pool.kind == INITIATIVE:
            return f"a die {signed(pool.total)}"
        one, many = ("card", "cards") if pool.option("cards") else ("die", "dice")
        is_chance = rolling.is_chance(pool) and not pool.option("diceless")
        size = f"a chance {one}" if is_chance else counted(max(0, pool.total), one, many)
        return ", ".join([size, *filter(pool.option, _SHOWN_OPTIONS)])

    def describe_roll(self, roll: Roll) -> tuple[str, str]:
        return (str(roll.successes), "") if roll.pool.kind == INITIATIVE else super().describe_roll(roll)
