"""V20 behind the rule-system interface."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from types import MappingProxyType
from typing import TYPE_CHECKING

from gloaming.engine.dice.request import Request
from gloaming.engine.dice.source import Dice
from gloaming.engine.model.command import Command
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.gametime import Period
from gloaming.engine.model.rolls import Odds, Pool, Roll, Term, Tone
from gloaming.engine.model.task import Task
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.data import Tables
from gloaming.engine.sheet.tracks import Track
from gloaming.engine.systems.framework.declaration import declared_in
from gloaming.engine.systems.framework.once import forget
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.system import Spread, System, Tie
from gloaming.engine.systems.v20 import dice as judging
from gloaming.engine.systems.v20 import health
from gloaming.engine.systems.v20.odds import odds as pool_odds
from gloaming.engine.systems.v20.odds import what_ifs
from gloaming.engine.systems.v20.options import HOUSE_RULES, OPTIONS, automatic_shortfall, finish_pool
from gloaming.engine.systems.v20.schema import PRICES, SCHEMA
from gloaming.engine.systems.v20.weapons import DEFENCES

if TYPE_CHECKING:
    from gloaming.engine.systems.framework.fight_rules import FightRules
    from gloaming.engine.systems.framework.hits import Hit
    from gloaming.engine.systems.framework.powers import PowerRules
    from gloaming.engine.systems.framework.prompts import Question
    from gloaming.engine.systems.framework.timers import Timer

_SPENDING_BLOOD = r"^(?:spend|use)s? (?:(\d+) |an? )?(?:blood|vitae)(?: points?)? (?:on|to|for)"


class V20(System):
    key = "v20"
    roll_words = MappingProxyType(
        {
            "": "die dice successes at secret difficulty",
            "damage": "levels",
            "soak": "soaked",
            "wp": "Willpower",
            "spec": "specialty",
            "auto": "automatic",
            "reflexive": "reflexive",
            "many_traits": "a pool usually has two traits at most",
            "ten_point": "a point trait usually rolls alone",
        }
    )
    notations = MappingProxyType(
        {
            rf"{_SPENDING_BLOOD} (?:raise |boost )?(str\w*|dex\w*|sta\w*)": r"boost \2 \1",
            rf"{_SPENDING_BLOOD} (?:heal|mend)(?:ing)?": r"mend \1",
            r"^heals? (.*?) ?(?:with|using) (?:\w+ )?(?:blood|vitae)$": r"mend \1",
            rf"{_SPENDING_BLOOD} (celerity|potence)": r"power \2 \1",
            r"^spend (?:(\d+) )?rage (?:on|for|to get) (?:an? )?(?:extra )?actions?": r"hasten \1",
        }
    )
    schema = SCHEMA
    outcomes = judging.OUTCOMES
    notable = (judging.BOTCH,)
    turning_points = ("Frenzy", "Red Fear", "Thrall of the Wyrm")
    options = OPTIONS
    own_house_rules = HOUSE_RULES
    price_table = PRICES
    specialty_dice = 0
    standing_answers = MappingProxyType({"defence": (*DEFENCES, "none"), "waking": ("pay", "skip")})
    table_keys = MappingProxyType({"moon": ""})
    timed_keys = System.timed_keys | {"standing"}
    example_rolls = ("7 diff 6", "dex+brawl diff 7")

    throw = staticmethod(judging.throw)
    counted = staticmethod(judging.already_counted)
    odds = staticmethod(pool_odds)
    describe_pool = staticmethod(judging.describe_pool)
    describe_roll = staticmethod(judging.describe_roll)
    can_worsen = staticmethod(health.can_worsen)

    @cached_property
    def fight(self) -> FightRules:  # type: ignore[override]
        from gloaming.engine.systems.v20 import fight

        return fight.V20Fight()

    def tables(self, *layers: Doc) -> Tables:
        if any(PRICES in layer for layer in layers):
            from gloaming.engine.systems.v20 import growth

            stock = super().tables()[PRICES]
            layers = tuple({**layer, PRICES: list(growth.priced(stock, layer.get(PRICES, [])))} for layer in layers)
        return super().tables(*layers)

    def power_rules(self) -> PowerRules:
        from gloaming.engine.systems.v20 import powers

        return powers.V20Powers()

    def commands(self, tables: Tables) -> Iterable[Command]:
        from gloaming.engine.systems.v20 import (
            attack,
            beast,
            blood,
            bonds,
            clans,
            damage,
            declaring,
            defence,
            garou,
            grips,
            guns,
            haste,
            points,
            power_commands,
            rolling,
            tactics,
            together,
            torpor,
        )

        return [
            *declared_in(rolling, together, attack),
            *tactics.COMMANDS,
            *declared_in(grips, guns, defence, declaring, damage, points),
            power_commands.POWER,
            power_commands.resist.command,
            *declared_in(haste, blood, bonds, torpor, beast, clans, garou),
        ]

    def tags_of(self, play: Play, who: Character, pool: Pool, request: Request) -> Iterable[str]:
        from gloaming.engine.systems.v20 import pools

        return pools.tags_of(who, pool, request)

    def finish_pool(self, play: Play, who: Character | None, pool: Pool, request: Request) -> Pool:
        pool = pool.harder("trying again", pool.option("failed"), role="retry")
        if who:
            from gloaming.engine.systems.v20 import pools

            pool = pools.from_sheet(play, who, pool, request)
        return finish_pool(play, who, pool)

    def what_ifs(self, pool: Pool, who: Character | None) -> dict[str, Odds]:
        return what_ifs(pool)

    def revised(self, roll: Roll, pool: Pool, dice: Dice) -> Roll:
        if shortfall := automatic_shortfall(pool):
            raise Refusal(shortfall)
        if not roll.dice and roll.entered and roll.outcome == judging.BOTCH:
            return self.counted(pool, 0, [judging.BOTCH])
        return super().revised(roll, pool, dice)

    def roll(self, play: Play, pool: Pool, rival: Pool | None) -> Roll:
        if (who := play.find(pool.who_id)) is None:
            return play.throw(pool)
        from gloaming.engine.systems.v20 import beast, pools

        if pools.PAID not in pool.tags:
            pools.pay_for(play, who, pool)
        roll = play.throw(pool)
        # A player who calls for another's Rage in a contest must not be able to start their frenzy.
        if play.controls(who) and pools.RAGE_ROLL in pool.tags:
            beast.rage_rolled(play, who, roll)
        return roll

    def tone(self, roll: Roll) -> Tone:
        return "plain" if roll.pool.kind else super().tone(roll)

    def contest(self, play: Play, mine: Pool, theirs: Pool) -> tuple[Roll, Roll]:
        from gloaming.engine.systems.v20 import together

        return together.contest(play, mine, theirs)

    def teamwork(self, play: Play, team: list[Character], request: Request) -> None:
        from gloaming.engine.systems.v20 import together

        together.teamwork(play, team, request)

    def task_rolled(self, play: Play, task: Task, roll: Roll, rival: Roll | None) -> Task:
        from gloaming.engine.systems.v20 import together

        return together.task_rolled(play, task, roll, rival)

    def protection(self, play: Play, hit: Hit, amount: int, kind: str) -> Sequence[Term]:
        from gloaming.engine.systems.v20 import damage

        return damage.soaked(play, hit, amount, kind)

    def harmed(self, play: Play, who: Character, track: str, before: Track, kind: str, amount: int) -> None:
        from gloaming.engine.systems.v20 import damage

        if track == health.HEALTH.key:
            damage.meet_fate(play, who, before, kind, amount)

    def ties(self, play: Play) -> Iterable[Tie]:
        from gloaming.engine.systems.v20 import bonds

        return bonds.ties(play)

    def sheet_extras(self, play: Play, who: Character) -> Mapping[str, str]:
        from gloaming.engine.systems.v20 import glance

        return glance.sheet_extras(play, who)

    def spreads(self, who: Character) -> list[Spread]:
        from gloaming.engine.systems.v20 import growth

        return growth.spreads(who.unaffected())

    def xp_item_cost(self, who: Character, kind: str, item: Doc) -> int | None:
        from gloaming.engine.systems.v20 import growth

        return growth.gift_cost(who, item) if kind == "gifts" else super().xp_item_cost(who, kind, item)

    def period_ends(self, play: Play, period: Period) -> None:
        from gloaming.engine.systems.v20 import beast, blood, guns

        if period == "scene":
            blood.end_boosts(play)
            forget(play, *beast.STRUGGLES, health.BEFORE_THE_BLOW, guns.FIRED, guns.RELOADING)

    def timers(self, play: Play, who: Character) -> Iterable[Timer]:
        from gloaming.engine.systems.v20 import blood, healing, torpor

        return (*healing.timers(play, who), *blood.timers(play, who), *torpor.timers(play, who))

    def waking(self, who: Character, nights: int) -> Question | None:
        from gloaming.engine.systems.v20 import blood

        return blood.waking(who, nights)
