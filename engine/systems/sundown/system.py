"""After Sundown behind the rule-system interface."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from importlib import import_module
from types import MappingProxyType
from typing import TYPE_CHECKING

from gloaming.engine.dice.request import Request
from gloaming.engine.dice.source import Dice, EnteredDice
from gloaming.engine.model.command import Command
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.gametime import Period
from gloaming.engine.model.rolls import Odds, Pool, Roll, Term, Tone
from gloaming.engine.model.task import Task
from gloaming.engine.model.text import counted
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.tables import Tables
from gloaming.engine.sheet.tracks import Track
from gloaming.engine.systems.framework.declaration import declared_in
from gloaming.engine.systems.framework.fight_rules import FightRules
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.system import CreationStep, System
from gloaming.engine.systems.sundown import dice as six_sided
from gloaming.engine.systems.sundown import pools
from gloaming.engine.systems.sundown.health import DEAD, keep_layers, layers_of, marks_text
from gloaming.engine.systems.sundown.sheet import MONSTERS, SCHEMA

if TYPE_CHECKING:
    from gloaming.engine.effects.harm import Hit
    from gloaming.engine.systems.framework.powers import PowerRules
    from gloaming.engine.systems.framework.timers import Timer

# The modules that declare commands, in the order of the help.
_COMMAND_MODULES = (
    "extended",
    "resistance",
    "teamwork",
    "attacks",
    "manoeuvres",
    "hits",
    "healing",
    "edge",
    "power_points",
    "feeding",
    "schedules",
    "frenzy",
    "power_commands",
)


class AfterSundown(System):
    """Gives the table After Sundown's rules. Its methods import late, so that a quick roll loads little."""

    key = "sundown"
    roll_words = MappingProxyType(
        {"": "die dice hits against net sure less", "buy": "bought buying", "reroll": "misses re-rolled"}
    )
    schema = SCHEMA
    outcomes = six_sided.OUTCOMES
    turning_points = ("Frenzy",)
    options = pools.OPTIONS
    specialty_dice = 2
    difficulty_word = "threshold"
    standing_answers = MappingProxyType({"armour": ("roll", "trade")})
    timed_keys = System.timed_keys | {"power"}
    example_rolls = ("6 3", "agility+stealth 2")

    @cached_property
    def fight(self) -> FightRules:  # type: ignore[override]
        from gloaming.engine.systems.sundown.rounds import RoundsWithPasses

        return RoundsWithPasses()

    @cached_property
    def notations(self) -> Mapping[str, str]:  # type: ignore[override]
        from gloaming.engine.systems.sundown.notations import NOTATIONS

        return NOTATIONS

    def power_rules(self) -> PowerRules:
        from gloaming.engine.systems.sundown.powers import Powers

        return Powers()

    def commands(self, tables: Tables) -> Iterable[Command]:
        from gloaming.engine.systems.shared_commands import rolling
        from gloaming.engine.systems.sundown import attacks, power_commands

        late = rolling.late_difficulty.command
        threshold = late._replace(
            summary="Give the last roll its threshold afterwards", aliases=(*late.aliases, "threshold")
        )
        own = declared_in(*(import_module(f"{__package__}.{name}") for name in _COMMAND_MODULES))
        return [threshold, *own, attacks.ATTACK, attacks.DRAW, power_commands.POWER]

    def named_difficulties(self, tables: Tables) -> Mapping[str, int]:
        rungs = (row for row in tables["ladder"].rows if "hits" in row)
        return {name: row["hits"] for row in rungs for name in (row["name"], *row.get("aliases", ()))}

    def tags_of(self, play: Play, who: Character, pool: Pool, request: Request) -> Iterable[str]:
        of_resisting = ["resistance", pools.PASSIVE] if "resist_power" in pool.tags else []
        return [*of_resisting, *pools.skill_tags(who, request)]

    def finish_pool(self, play: Play, who: Character | None, pool: Pool, request: Request) -> Pool:
        return pools.finish(play, who, pool, request)

    def throw(self, pool: Pool, dice: Dice) -> Roll:
        return six_sided.throw(pool, dice)

    def counted(self, pool: Pool, successes: int, words: Sequence[str]) -> Roll:
        if successes < 0:
            raise Refusal("A roll cannot have fewer than 0 hits.")
        return six_sided.judged(pool, (), successes)

    def revised(self, roll: Roll, pool: Pool, dice: Dice) -> Roll:
        """Added dice go in before the faces of a re-roll."""
        if not roll.pool.option("reroll"):
            return super().revised(roll, pool, dice)
        first = six_sided.size(roll.pool)
        added = dice.roll(max(0, six_sided.size(pool) - first), 6)
        return self.throw(pool, EnteredDice([*roll.faces[:first], *added, *roll.faces[first:]], then=dice))

    def odds(self, pool: Pool) -> Odds | None:
        return None if pool.kind else six_sided.odds(pool)

    def what_ifs(self, pool: Pool, who: Character | None) -> dict[str, Odds]:
        if pool.kind:
            return {}
        if pool.option("buy"):
            return {"Rolling instead": six_sided.odds(pool.having(buy=0))}
        changed = {"One more die": pool.plus("", 1)}
        if who is None or who.rating("charges"):
            if not pool.option("edge"):
                changed["Edge dice"] = pools.with_edge_dice(pool, who)
            changed["Edge re-roll"] = pool.having(reroll=1)
        if pools.THREATS.isdisjoint(pool.tags):
            changed["Buying hits"] = pool.having(buy=1)
        return {name: six_sided.odds(other) for name, other in changed.items()}

    def roll(self, play: Play, pool: Pool, rival: Pool | None) -> Roll:
        return pools.roll(play, pool)

    def describe_pool(self, pool: Pool) -> str:
        return six_sided.describe(pool)

    def describe_roll(self, roll: Roll) -> tuple[str, str]:
        count = counted(roll.successes, "hit") + (" bought" if roll.pool.option("buy") else "")
        if roll.pool.option("tally"):
            return count, ""
        if roll.pool.target is None:
            return count, roll.outcome
        net = f", {roll.margin} net" if roll.margin > 0 else ""
        return f"{count} against {six_sided.threshold(roll.pool)}{net}", roll.outcome

    def tone(self, roll: Roll) -> Tone:
        if roll.pool.option("tally"):
            return "plain"
        return "triumph" if roll.won and roll.successes >= len(six_sided.LADDER) - 1 else super().tone(roll)

    def task_begins(self, play: Play, task: Task) -> Task:
        from gloaming.engine.systems.sundown import extended

        return extended.task_begins(play, task)

    def task_rolled(self, play: Play, task: Task, roll: Roll, rival: Roll | None) -> Task:
        from gloaming.engine.systems.sundown import extended

        return extended.task_rolled(play, task, roll, rival)

    def marked(self, who: Character, track: str, kind: str, amount: int) -> Track:
        held = who.track(track)
        return keep_layers(who, layers_of(who, held).wounded(kind, amount, held.boxes))

    def protection(self, play: Play, hit: Hit, amount: int, kind: str) -> Sequence[Term]:
        from gloaming.engine.systems.sundown import hits

        return hits.soak(play, hit, amount, kind, against=hits.armour_against(hit))

    def wound(self, play: Play, hit: Hit, amount: int, kind: str) -> None:
        from gloaming.engine.systems.sundown import hits

        hits.take_wound(play, hit, amount, kind)

    def can_worsen(self, who: Character, kind: str) -> bool:
        layers = layers_of(who, who.track())
        return not who.has(DEAD) and layers.wounded(kind, 1, who.track().boxes) != layers

    def harmed(self, play: Play, who: Character, track: str, before: Track, kind: str, amount: int) -> None:
        from gloaming.engine.systems.sundown import dying, rounds

        dying.track_changed(play, who, amount)
        if amount > 0:
            rounds.note_simultaneous_wound(play, who, before)

    def hurt_word(self, who: Character) -> str:
        return "dead" if who.has(DEAD) else super().hurt_word(who)

    def sheet_extras(self, play: Play, who: Character) -> Mapping[str, str]:
        extras = {"Role": "Luminary" if who.rating("edge") else "Extra"}
        if who.kind in MONSTERS:
            extras["Most power"] = str(who.ceiling("power"))
        if who.track().filled:
            extras["Marks"] = marks_text(who)
        return extras

    def spreads(self, who: Character) -> list[CreationStep]:
        from gloaming.engine.systems.sundown import growth

        return growth.spreads(who)

    def period_ends(self, play: Play, period: Period) -> None:
        from gloaming.engine.systems.sundown import edge

        if period == "story":
            edge.story_ends(play)

    def timers(self, play: Play, who: Character) -> Iterable[Timer]:
        from gloaming.engine.systems.sundown import dying, healing, schedules

        return [*dying.timers(play, who), *healing.timers(play, who), *schedules.timers(play, who)]
