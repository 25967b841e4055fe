"""World of Darkness behind the rule-system interface."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, partial
from importlib import import_module
from types import MappingProxyType
from typing import TYPE_CHECKING

from gloaming.engine.dice.request import Request
from gloaming.engine.dice.source import Dice
from gloaming.engine.model.command import Command
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.gametime import Period
from gloaming.engine.model.rolls import Odds, Pool, Roll, Term
from gloaming.engine.model.task import Task
from gloaming.engine.model.text import counted, signed
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.schema import Field
from gloaming.engine.sheet.tables import Tables
from gloaming.engine.sheet.tracks import Track
from gloaming.engine.systems.framework.declaration import declared_in
from gloaming.engine.systems.framework.fight_rules import INITIATIVE, FightRules
from gloaming.engine.systems.framework.once import forget
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.system import CreationStep, HouseRule, System
from gloaming.engine.systems.nwod import dice as rolling
from gloaming.engine.systems.nwod import pools
from gloaming.engine.systems.nwod.health import is_dead, is_down
from gloaming.engine.systems.nwod.odds import odds_of
from gloaming.engine.systems.nwod.sheet import SCHEMA, with_changes_to_points

if TYPE_CHECKING:
    from gloaming.engine.effects.harm import Hit
    from gloaming.engine.model.prompt import Question
    from gloaming.engine.systems.framework.powers import PowerRules
    from gloaming.engine.systems.framework.timers import Timer

_DICE_FROM_A_DRAMATIC_FAILURE = -4
_SHOWN_OPTIONS = ("8-again", "9-again", "rote", "diceless")
# The modules that declare commands, in the order of the help.
_IN_A_FIGHT = ("attacks", "grapples", "weapons", "defence")
_BLOOD = ("nights", "blood", "feeding", "power_commands", "frenzy")
_HARM = ("healing", "medicine", "hazards", "poison", "explosives")
_OTHERS = (
    "willpower",
    "morality",
    "influence",
    "retrying",
    "rules_of_thumb",
    "opponents",
    "buying",
    "vehicles",
    "extended",
)
# A chronicle may have had an action of its own under one of these words since before it was a command.
_GIVE_WAY_TO_ACTIONS = ("afford", "buy", "frenzy", "regain", "spend")


class WorldOfDarkness(System):
    """Gives the table the 2004 rules. Its methods import late, so that a quick roll loads only dice and sheet."""

    key = "nwod"
    roll_words = MappingProxyType(
        {"": "a chance die dice successes against", "cards": "cards", "rote": "rote", "diceless": "diceless"}
    )
    schema = SCHEMA
    outcomes = rolling.OUTCOMES
    notable = ("exceptional success", "dramatic failure")
    turning_points = ("Frenzy",)
    options = pools.OPTIONS
    timed_keys = System.timed_keys | {"willpower"}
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

    @cached_property
    def fight(self) -> FightRules:  # type: ignore[override]
        from gloaming.engine.systems.nwod.rounds import Rounds

        return Rounds()

    @cached_property
    def notations(self) -> Mapping[str, str]:  # type: ignore[override]
        from gloaming.engine.systems.nwod.notations import NOTATIONS

        return NOTATIONS

    def tables(self, *layers: Doc) -> Tables:
        tables = super().tables(*layers)
        tables.changes_to = partial(with_changes_to_points, tables.changes_to)
        return tables

    def commands(self, tables: Tables) -> Iterable[Command]:
        from gloaming.engine.systems.nwod import named_actions, power_commands

        names = (*_IN_A_FIGHT, *_BLOOD, *_HARM, *_OTHERS)
        own = declared_in(*(import_module(f"{__package__}.{name}") for name in names))
        named = named_actions.action_commands(tables)
        taken = {command.name for command in named}.intersection(_GIVE_WAY_TO_ACTIONS)
        kept = [command for command in own if command.name not in taken]
        return [*named, *kept, power_commands.POWER]

    def power_rules(self) -> PowerRules:
        from gloaming.engine.systems.nwod import powers

        return powers.Powers()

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

    def roll(self, play: Play, pool: Pool, rival: Pool | None) -> Roll:
        who = play.find(pool.who_id)
        is_answer = bool(pool.at) and not pool.tags.isdisjoint(("resist", "rival"))
        if is_answer and who and is_down(who):
            play.tell(f"{who} is down, and does not resist")
            return play.throw(pool, lambda unrolled, dice: rolling.judged(unrolled, 0))
        if rival or is_answer:
            pool = pools.used_on(play, pool, play.find(rival.who_id if rival else pool.at), "opposed")
        if pool.option("wp") and who:
            from gloaming.engine.systems.nwod import willpower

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

    def teamwork(self, play: Play, team: list[Character], request: Request) -> None:
        """The one who asked leads, and alone spends Willpower."""
        lead = play.pool(team[0], request)
        for helper in team[1:]:
            roll = play.roll(play.pool(helper, pools.as_a_helper(helper, request), tags=["help"], at=team[0]))
            lead = lead.plus(
                f"from {helper}",
                _DICE_FROM_A_DRAMATIC_FAILURE if roll.outcome == "dramatic failure" else roll.successes,
            )
        play.roll(lead)

    def task_begins(self, play: Play, task: Task) -> Task:
        from gloaming.engine.systems.nwod import extended, influence

        who = play.find(task.who_id)
        if task.limit or not (who and task.pool) or task.kind in (*influence.PROJECTS, pools.FRENZY):
            return task
        return task._replace(limit=extended.roll_limit(play, who, task.pool))

    def task_rolled(self, play: Play, task: Task, roll: Roll, rival: Roll | None) -> Task:
        from gloaming.engine.systems.nwod import frenzy, medicine

        task = super().task_rolled(play, task, roll, rival)
        if task.kind == pools.FRENZY:
            return frenzy.frenzy_rolled(play, task, roll)
        return medicine.treatment_rolled(play, task, roll) if task.kind == medicine.TREATMENT else task

    def protection(self, play: Play, hit: Hit, amount: int, kind: str) -> Sequence[Term]:
        """There is no soak. An attack's armour has come off its dice, so this is for what is not rolled."""
        from gloaming.engine.effects.harm import ARMOUR
        from gloaming.engine.systems.nwod import defence

        rating = sum(term.value for term in defence.armour_terms(hit.target, hit.tags))
        return [Term("armour", -max(0, rating), hit.target.id, role=ARMOUR)]

    def harmed(self, play: Play, who: Character, track: str, before: Track, kind: str, amount: int) -> None:
        from gloaming.engine.systems.nwod import healing

        healing.after_harm(play, who, before, amount)

    def settled(self, play: Play, who: Character) -> None:
        from gloaming.engine.systems.nwod import blood, healing, medicine

        healing.lose_boxes(play, who)
        blood.lose_surplus(play, who)
        medicine.end_needless_treatment(play, who)

    def rating_set(self, play: Play, who: Character, field: Field) -> None:
        from gloaming.engine.systems.nwod import willpower

        if field.key in ("willpower_dots", "lost_willpower"):
            willpower.count_lost_dots(who)

    def spreads(self, who: Character) -> list[CreationStep]:
        from gloaming.engine.systems.nwod import growth

        return growth.spreads(who.unaffected())

    def period_ends(self, play: Play, period: Period) -> None:
        from gloaming.engine.systems.nwod import frenzy, willpower

        if period == "scene":
            frenzy.scene_ends(play)
            forget(play, "indulged", "rested", "turned_weapon", "seized_while_down")
        elif period == "story":
            for who in play.cast(having="willpower"):
                if not is_dead(who):
                    willpower.regain_willpower(play, who, "the story's end")

    def timers(self, play: Play, who: Character) -> Iterable[Timer]:
        from gloaming.engine.systems.nwod import blood, hazards, healing, poison, spheres, willpower

        modules = (healing, poison, blood, spheres, willpower, hazards)
        return [timer for module in modules for timer in module.timers(play, who)]

    def waking(self, who: Character, nights: int) -> Question | None:
        from gloaming.engine.systems.nwod.nights import waking

        return waking(who, nights) if who.is_vampire and not is_down(who) else None

    def table_timers(self, play: Play) -> Iterable[Timer]:
        from gloaming.engine.systems.nwod import influence

        return influence.timers(play)
