"""Coterie behind the rule-system interface."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from importlib import import_module
from types import MappingProxyType
from typing import TYPE_CHECKING

from gloaming.engine.dice.request import Request
from gloaming.engine.dice.source import Dice
from gloaming.engine.model.command import Command
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.gametime import Period
from gloaming.engine.model.rolls import Odds, Pool, Roll, Term, Tone
from gloaming.engine.model.task import Task
from gloaming.engine.model.text import listed
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.schema import Field
from gloaming.engine.sheet.tables import Tables
from gloaming.engine.sheet.tracks import Track
from gloaming.engine.systems.coterie import dice as two_dice
from gloaming.engine.systems.coterie import pools
from gloaming.engine.systems.coterie.sheet import GROUP_STATS, SCHEMA, STATS, flat_stat
from gloaming.engine.systems.framework.declaration import declared_in
from gloaming.engine.systems.framework.fight_rules import INITIATIVE, FightRules
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.system import CreationStep, HouseRule, System

if TYPE_CHECKING:
    from gloaming.engine.effects.harm import Hit
    from gloaming.engine.model.prompt import Question
    from gloaming.engine.systems.framework.powers import PowerRules
    from gloaming.engine.systems.framework.timers import Timer

_MOST_UNSPENT_XP = 10
_CLOCK_SIZES = (4, 6, 8)
_SEGMENTS = {"mixed success": 1, "success": 2, "critical success": 3}
# The modules that declare commands, in the order of the help.
_COMMAND_MODULES = (
    "choice_commands",
    "modifier_commands",
    "blood",
    "morality",
    "blood_surge",
    "healing",
    "nights",
    "turn_commands",
    "attacks",
    "ranges",
    "group_stats",
)
# A chronicle may have had a Move of its own under one of these words since before it was a command.
_GIVE_WAY_TO_MOVES = ("frenzy", "regain", "spend")


class Coterie(System):
    """Gives the table Coterie's rules. Its methods import late, so that a quick roll loads only dice and sheet."""

    key = "coterie"
    roll_words = MappingProxyType({"": "die needs total with Advantage and Disadvantage cancel"})
    schema = SCHEMA
    outcomes = two_dice.OUTCOMES
    notable = ("mixed success", "critical success", "critical failure")
    turning_points = ("Frenzy", "Compulsion", "stains")
    options = pools.OPTIONS
    own_house_rules = (
        HouseRule("hunger_penalties", False, "Hunger 3 gives −1, and 4 or 5 gives −2, except to hunt, feed or fight"),
        HouseRule("double_ones", False, "A critical failure is two kept 1s, whatever the total"),
        HouseRule("frenzy_roll", False, "At Hunger 5, Stay Chill each turn to hold off frenzy"),
        HouseRule("higher_stat", False, "Discern Vibes and Catch the Scent use the higher of their two stats"),
    )
    price_table = "experience"
    specialty_dice = 0
    needs_terms = False
    count_word = "total"
    check_tones: Mapping[str, Tone] = MappingProxyType({INITIATIVE: "plain"})
    standing_answers = MappingProxyType({"mend": ("yes", "no"), "frenzy": ("resist", "yield")})
    table_keys = MappingProxyType({"coterie": dict.fromkeys(GROUP_STATS, 0)})
    after_amount = ("forward", "ongoing")
    timed_keys = System.timed_keys | {"hunger"}
    example_rolls = ("+2 adv", "+wits")

    @cached_property
    def fight(self) -> FightRules:  # type: ignore[override]
        from gloaming.engine.systems.coterie.rounds import AlternatingTurns

        return AlternatingTurns()

    @cached_property
    def notations(self) -> Mapping[str, str]:  # type: ignore[override]
        from gloaming.engine.systems.coterie.notations import NOTATIONS

        return NOTATIONS

    def tables(self, *layers: Doc) -> Tables:
        if not any(layers):
            return super().tables(*layers)
        from gloaming.engine.systems.coterie.row_upgrades import up_to_date

        return super().tables(*map(up_to_date, layers))

    def power_rules(self) -> PowerRules:
        from gloaming.engine.systems.coterie.powers import Powers

        return Powers()

    def commands(self, tables: Tables) -> Iterable[Command]:
        from gloaming.engine.systems.coterie import (
            attacks,
            choice_commands,
            modifier_commands,
            move_commands,
            power_commands,
        )
        from gloaming.engine.systems.shared_commands import rolling

        teamwork = rolling.teamwork.command._replace(summary="Roll once for a group, with the Coterie's Cohesion")
        moves = list(move_commands.move_commands(tables, self.tables({})))
        own = declared_in(*(import_module(f"{__package__}.{name}") for name in _COMMAND_MODULES))
        taken = {alias for move in moves for alias in move.aliases}.intersection(_GIVE_WAY_TO_MOVES)
        kept = (command for command in (*moves, *own) if command.name not in taken)
        return [choice_commands.EXTRA, teamwork, *kept, modifier_commands.WAIT, attacks.DRAW, power_commands.POWER]

    def tags_of(self, play: Play, who: Character, pool: Pool, request: Request) -> Iterable[str]:
        return pools.tags_of(pool)

    def finish_pool(self, play: Play, who: Character | None, pool: Pool, request: Request) -> Pool:
        return pools.finish(play, who, pool)

    def throw(self, pool: Pool, dice: Dice) -> Roll:
        return two_dice.throw(pool, dice)

    def counted(self, pool: Pool, successes: int, words: Sequence[str]) -> Roll:
        return two_dice.judged(pool, (), successes)

    def revised(self, roll: Roll, pool: Pool, dice: Dice) -> Roll:
        return two_dice.judged(pool, roll.dice, roll.successes - two_dice.bonus(roll.pool) + two_dice.bonus(pool))

    def odds(self, pool: Pool) -> Odds | None:
        return two_dice.odds(pool)

    def what_ifs(self, pool: Pool, who: Character | None) -> dict[str, Odds]:
        changed = {} if pool.kind else {"+1": pool.plus("", 1), "−1": pool.plus("", -1)}
        if not pool.option("adv"):
            is_banked = who is not None and not pool.kind and who.has(pools.SURGE)
            changed["Blood Surge" if is_banked else "Advantage"] = pool.having(adv=1)
        if not pool.option("dis"):
            changed["Disadvantage"] = pool.having(dis=1)
        return {name: odds for name, other in changed.items() if (odds := self.odds(other))}

    def roll(self, play: Play, pool: Pool, rival: Pool | None) -> Roll:
        if who := play.find(pool.who_id):
            from gloaming.engine.systems.coterie.modifiers import check_can_roll

            check_can_roll(play, who, pool)
        return play.throw(pool)

    def describe_pool(self, pool: Pool) -> str:
        return two_dice.describe(pool)

    def describe_roll(self, roll: Roll) -> tuple[str, str]:
        if roll.pool.kind in two_dice.CHECKS:
            return "" if roll.pool.target is None else f"needs {roll.pool.target}", roll.outcome
        return f"total {roll.successes}", "" if roll.pool.kind else roll.outcome

    def teamwork(self, play: Play, team: list[Character], request: Request) -> None:
        """One roll, by the one who asked, with Cohesion."""
        play.tell(f"{listed(map(str, team))} act together")
        play.roll(play.pool(team[0], request, Request(options={"cohesion": 1})))

    def task_begins(self, play: Play, task: Task) -> Task:
        if task.kind == "clock" and task.goal not in _CLOCK_SIZES:
            play.reply("Coterie's clocks usually have 4, 6 or 8 segments.")
        return task

    def task_rolled(self, play: Play, task: Task, roll: Roll, rival: Roll | None) -> Task:
        return task._replace(
            progress=task.progress + _SEGMENTS.get(roll.outcome, 0),
            rival_progress=task.rival_progress + (_SEGMENTS.get(rival.outcome, 0) if rival else 0),
        )

    def protection(self, play: Play, hit: Hit, amount: int, kind: str) -> Sequence[Term]:
        from gloaming.engine.effects.harm import ARMOUR

        # What lessens Armor goes first, since a hit stops at nothing.
        terms = sorted(hit.target.terms("armor"), key=lambda term: term.value) if kind == "superficial" else []
        return [Term(term.label, -term.value, term.owner, role=ARMOUR) for term in terms]

    def harmed(self, play: Play, who: Character, track: str, before: Track, kind: str, amount: int) -> None:
        from gloaming.engine.systems.framework.triggers import moment_comes

        if amount > 0:
            moment_comes(play, who, "taking_harm", tags=[kind], amount=amount)

    def rating_set(self, play: Play, who: Character, field: Field) -> None:
        from gloaming.engine.systems.coterie import blood, morality

        if field.key == "hunger":
            blood.hunger_changed(play, who)
        elif field.key == "stains":
            morality.settle_stains(play, who, who.base("stains"))

    def opponent(self, pool: int) -> Doc:
        return {"kind": "mortal", "pool": pool, "attributes": dict.fromkeys(STATS, flat_stat(pool))}

    def sheet_extras(self, play: Play, who: Character) -> Mapping[str, str]:
        return pools.group_stats(play) if who.player else {}

    def spreads(self, who: Character) -> list[CreationStep]:
        from gloaming.engine.systems.coterie import growth

        return growth.spreads(who)

    def xp_item_cost(self, who: Character, kind: str, item: Doc) -> int | None:
        from gloaming.engine.systems.coterie import growth

        return growth.item_cost(who, self.price_table, kind, item)

    def xp_limit(self) -> int:
        return _MOST_UNSPENT_XP

    def period_ends(self, play: Play, period: Period) -> None:
        from gloaming.engine.systems.coterie import choices, healing

        healing.period_ends(play, period)
        if period == "scene":
            choices.scene_ends(play)

    def timers(self, play: Play, who: Character) -> Iterable[Timer]:
        from gloaming.engine.systems.coterie import frenzy, healing, nights

        return [*frenzy.timers(play, who), *nights.timers(play, who), *healing.timers(play, who)]

    def waking(self, who: Character, nights: int) -> Question | None:
        from gloaming.engine.systems.coterie.nights import waking

        return waking(who, nights)
