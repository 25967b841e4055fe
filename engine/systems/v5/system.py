"""V5 behind the rule-system interface."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from importlib import import_module
from itertools import product
from types import MappingProxyType
from typing import TYPE_CHECKING

from gloaming.engine.dice.odds import contest_chance
from gloaming.engine.dice.request import Request
from gloaming.engine.model.command import Command
from gloaming.engine.model.documents import TABLE
from gloaming.engine.model.gametime import Period, duration_text
from gloaming.engine.model.rolls import Odds, Pool, Roll, Term, Tone
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.tables import Tables
from gloaming.engine.sheet.tracks import Track
from gloaming.engine.systems.framework.declaration import declared_in
from gloaming.engine.systems.framework.fight_rules import FightRules
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.system import CreationStep, HouseRule, System, Tie
from gloaming.engine.systems.v5 import dice as throws
from gloaming.engine.systems.v5 import odds as chances
from gloaming.engine.systems.v5 import pools
from gloaming.engine.systems.v5.health import is_spent, is_torpid
from gloaming.engine.systems.v5.sheet import ARMOUR_MODES, BONDS, COTERIE, DUSK, RISES_AT, SCHEMA, STANDING_ANSWERS

if TYPE_CHECKING:
    from gloaming.engine.effects.harm import Hit
    from gloaming.engine.model.prompt import Question
    from gloaming.engine.sheet.reading import Shape
    from gloaming.engine.systems.framework.group_sheet import GroupSheet
    from gloaming.engine.systems.framework.powers import PowerRules
    from gloaming.engine.systems.framework.timers import Timer

_HOUSE_RULES = (
    HouseRule(
        "initiative",
        "rolled",
        "Roll Dexterity + Wits, use a fixed Composure + Awareness, or keep the order as named",
        ("rolled", "fixed", "manual"),
    ),
    HouseRule("halve_superficial", False, "Halve a hit's Superficial damage, rounding up", published=True),
    HouseRule("armour_mode", "reduce", "What armour does unless the piece or the attack says otherwise", ARMOUR_MODES),
    HouseRule("outnumbered", False, "Each further attacker in a round costs the defender a die"),
    HouseRule("opponents_take_half", False, "Opponents defend and resist with half their pool, unrolled"),
    HouseRule("limb_shots_harder", False, "A shot at a limb is at +1 difficulty, not −1"),
    HouseRule("cover_costs_a_die", False, "Partial cover costs the attacker a die, not +1 difficulty"),
    HouseRule("dark_stops_shots", False, "Pitch dark stops ranged attacks by anyone without Night Sight"),
    HouseRule("willpower_frenzy", False, "Resist frenzy with Willpower + Humanity / 3", published=True),
    HouseRule("free_self_powers", False, "A power used on oneself takes no action", published=True),
    HouseRule("first_printing_surge", False, "A Blood Surge adds one die fewer, as in first printings"),
    HouseRule("offer_consequences", True, "Ask the Storyteller what any messy critical or bestial failure costs"),
)
# The modules that declare commands, in the order in which those are listed.
_COMMAND_MODULES = (
    "attacks",
    "actions",
    "influence",
    "feeding",
    "social",
    "grapples",
    "weapons",
    "hits",
    "conflict_setup",
    "aftermath",
    "willpower",
    "healing",
    "blood",
    "hunting",
    "resonance",
    "bonds",
    "frenzy",
    "compulsions",
    "consequences",
    "banes",
    "hazards",
    "torpor",
    "morality",
    "coterie_commands",
    "creating_command",
)
# The commands that their target's powers may stop.
_OPPOSING = ("attack", "stake", "rapid", "disarm", "grapple", "feed", "sway", "influence")


def _coterie_shape() -> Shape:
    from gloaming.engine.systems.v5.coterie_file import coterie_shape

    return coterie_shape()


class V5(System):
    """The rules of Vampire 5th edition.

    A quick roll needs only the dice and the sheet, so each other hook imports its rules when it is first called.
    """

    key = "v5"
    roll_words = MappingProxyType(
        {
            "": "die dice Hunger successes against margin ties go to the attacker acting side if it wins bestial fails",
            "rouse": "passed failed Hunger rises holds",
            "remorse": "passed failed Humanity slips holds",
            "tens": "tens",
        }
    )
    notations = MappingProxyType(
        {
            r"^(?:rouses?(?: the blood)?|(?:uses?|spends?) blood) to (?:heal|mend)\b": "mend",
            r"^rouses? the blood": "rouse",
            r"\b(?:with|using) (?:a )?blood surge\b": "surge",
            r"^(?:use|spend)s? (?:a |1 )?(?:willpower|wp)(?: point)? (?:to|for|on) (?:a )?re-?roll": "reroll",
            r"^re-?rolls? (?:with|using) (?:willpower|wp)": "reroll",
            # A saved roll may have taken the word `hunt`, and only the command takes a ground.
            r"^(?:go(?:es)? )?hunt(?:s|ing)? (?=in |at |through |around )": "prowl ",
            r"(?<=[a-z]),? (?:with|using) (?:(?:my|his|her|their|the) )?([a-z]+) speciali?ty\b": r".\1",
        }
    )
    schema = SCHEMA
    outcomes = MappingProxyType(throws.OUTCOMES)
    notable = throws.BEASTLY
    turning_points = (*throws.BEASTLY, "Frenzied", "stains")
    unopposed_answers = MappingProxyType({"soak": "rolls to cut damage", "passive": "no roll, full damage"})
    options = pools.OPTIONS
    lone_numbers = ("hunger", "diff")
    own_house_rules = _HOUSE_RULES
    dusk = DUSK
    table_keys = MappingProxyType({"light": "dark", "footing": "difficult", COTERIE: _coterie_shape})
    standing_answers = MappingProxyType(STANDING_ANSWERS)
    example_rolls = ("7 hunger 2 diff 3", "dexterity + athletics diff 3")
    finish_pool = staticmethod(pools.finish_pool)
    throw = staticmethod(throws.throw)
    counted = staticmethod(throws.from_count)
    revised = staticmethod(throws.revised)
    odds = staticmethod(chances.odds)
    describe_pool = staticmethod(throws.describe_pool)
    describe_roll = staticmethod(throws.describe_roll)

    def tone(self, roll: Roll) -> Tone:
        return "mixed" if roll.outcome == "success" and throws.may_turn_bestial(roll) else super().tone(roll)

    @cached_property
    def fight(self) -> FightRules:  # type: ignore[override]
        from gloaming.engine.systems.v5.rounds import Rounds

        return Rounds()

    def commands(self, tables: Tables) -> Iterable[Command]:
        from gloaming.engine.systems.framework.triggers import opposing
        from gloaming.engine.systems.v5.power_commands import POWER_COMMANDS

        modules = (import_module(f"{__package__}.{name}") for name in _COMMAND_MODULES)
        return [*POWER_COMMANDS, *(opposing(one) if one.name in _OPPOSING else one for one in declared_in(*modules))]

    def power_rules(self) -> PowerRules:
        from gloaming.engine.systems.v5.powers import V5Powers

        return V5Powers()

    def tags_of(self, play: Play, who: Character, pool: Pool, request: Request) -> Iterable[str]:
        from gloaming.engine.systems.v5.grips import are_locked

        if (target := play.find(pool.at)) and are_locked(play, who, target):
            yield "grappled"
        yield from pools.tags_of(who, pool, request)

    def roll(self, play: Play, pool: Pool, rival: Pool | None) -> Roll:
        """A Surge's Hunger arrives after the roll that it paid for."""
        if pool.option("auto") or pool.option(throws.SURE_WIN):
            pools.check_automatic(pool, rival)
        roll = play.throw(pool)
        if pool.option("surge"):
            from gloaming.engine.systems.v5 import blood

            blood.rouse_blood(play, play.find(pool.who_id))
        return roll

    def line_played(self, play: Play, rolls: Sequence[Roll], amends: int) -> None:
        for roll in (roll for roll in rolls if roll.pool.who_id and not roll.pool.kind):
            if (roll.outcome in throws.BEASTLY or amends) and play.house_rule("offer_consequences"):
                from gloaming.engine.systems.v5.consequences import suggest

                suggest(play, roll, amends)

    def named_difficulties(self, tables: Tables) -> dict[str, int]:
        """Those of tasks and those of attacks. What follows a comma is a remark."""
        rows = [row for row in tables["difficulties"].rows if row["name"].rstrip("+").isdecimal()]
        return {
            row[column].partition(",")[0]: int(row["name"].rstrip("+"))
            for column in ("task", "attack")
            for row in rows
            if row[column]
        }

    def what_ifs(self, pool: Pool, who: Character | None) -> dict[str, Odds]:
        found = super().what_ifs(pool, who)
        if pool.kind or throws.unrolled_successes(pool) is not None or pools.TRACKER in pool.tags:
            return found
        size, hunger = throws.size(pool), throws.hunger_dice(pool)
        if size > hunger:
            found["Willpower re-roll"] = chances.reroll_odds(size, hunger, throws.needed(pool), pool.added_successes)
        if pools.can_surge(who, pool):
            surge = pools.surge_dice(who.tables if who else self.tables(), who, pool)
            found["Blood Surge"] = self.odds(pool.plus("Blood Surge", surge))
        return found

    def beats(self, mine: int, theirs: int) -> bool:
        return mine >= max(1, theirs)

    def contest_odds(self, pool: Pool, mine: Odds, theirs: Odds) -> float:
        added = sum(term.value for term in pool.additions)
        return contest_chance(mine.successes, theirs.successes, lambda own, other: self.beats(own, other + added))

    def contest(self, play: Play, mine: Pool, theirs: Pool) -> tuple[Roll, Roll]:
        from gloaming.engine.systems.v5 import opposed

        first, second = opposed.roll_opposed(play, mine, theirs)
        # The winner is told by successes, so the answer counts with what effects add to the difficulty.
        return first, second._replace(successes=max(0, first.pool.target or 0))

    def teamwork(self, play: Play, team: list[Character], request: Request) -> None:
        """The one who asked rolls, with a die from each helper who has the Skill."""
        from gloaming.engine.systems.framework.conditions import check_free_to

        leader, *helpers = team
        pool = play.pool(leader, request)
        skills = [trait for trait in request.traits if leader.field(trait).section == "skills"]
        for helper in helpers:
            check_free_to(play, helper, "teamwork")
            if all(map(helper.rating, skills)):
                pool = pool.plus(f"from {helper}", 1)
            else:
                play.confide(helper, f"{helper} lacks the Skill to help")
        play.roll(pool)

    def protection(self, play: Play, hit: Hit, amount: int, kind: str) -> Sequence[Term]:
        """Soaking is an answer to an attack, so any other harm meets only armour."""
        from gloaming.engine.systems.v5 import gear, hits

        return hits.armour_terms(play, hit, kind, gear.armour_of(play, hit.target))

    def harmed(self, play: Play, who: Character, track: str, before: Track, kind: str, amount: int) -> None:
        if track == "health" and is_spent(who.track()) and not is_spent(before):
            fate = "falls into torpor" if who.is_vampire else "is dead or in a coma"
            play.confide(who, f"{who} {fate}", tone="dire")

    def settled(self, play: Play, who: Character) -> None:
        if is_torpid(who) != bool(who.recall(RISES_AT, 0)):
            from gloaming.engine.systems.v5 import torpor

            torpor.keep_count(play, who)

    def timers(self, play: Play, who: Character) -> Iterable[Timer]:
        if not (who.get("memory", BONDS) or who.get("memory", RISES_AT)):
            return ()
        from gloaming.engine.systems.v5 import bonds, torpor

        return (*bonds.timers(play, who), *torpor.timers(play, who))

    def ties(self, play: Play) -> Iterable[Tie]:
        from gloaming.engine.systems.v5.ties import ties

        return ties(play)

    def sheet_extras(self, play: Play, who: Character) -> dict[str, str]:
        from gloaming.engine.systems.v5 import gear

        extras = {"In hand": gear.in_hand(who).name}
        if who.is_vampire:
            surge = who.value("surge") - 1 if play.house_rule("first_printing_surge") else who.value("surge")
            extras["Surge and mend"] = f"+{max(1, surge)}, {who.value('mend')}"
            extras["Bane severity"] = str(who.value("bane_severity"))
        if is_torpid(who):
            from gloaming.engine.systems.v5.torpor import time_left

            left = time_left(play, who)
            extras["Can rise"] = f"in {duration_text(left)}" if left else "now"
        if who.get("memory", BONDS):
            from gloaming.engine.systems.v5.bonds import bonds_text

            if text := bonds_text(play, who):
                extras["Blood Bond"] = text
        if who.player and play.get(TABLE, COTERIE):
            from gloaming.engine.systems.v5.coterie_sheet import on_a_members_sheet

            extras |= on_a_members_sheet(play)
        if pools.is_degenerating(who):
            extras["Degeneration"] = "−2 dice"
        return extras

    def group_sheet(self, play: Play) -> GroupSheet:
        from gloaming.engine.systems.v5.coterie_sheet import coterie_sheet

        return coterie_sheet(play)

    def spreads(self, who: Character) -> list[CreationStep]:
        from gloaming.engine.systems.v5 import growth

        return growth.spreads(self, who)

    def recipes(self, tables: Tables) -> dict[str, str]:
        """A clan, an age or both, in either order, and perhaps after `random`."""
        found = {"random": "/", "random vampire": "/"}
        for clan, age in product(("", *tables["clans"].names), ("", *tables["ages"].names)):
            for words in filter(None, (f"{clan} {age}".strip(), f"{age} {clan}".strip())):
                found |= dict.fromkeys((words, f"random {words}"), f"{clan}/{age}")
        return found

    def made_at_random(self, play: Play, recipe: str) -> Character:
        from gloaming.engine.systems.v5.creating_at_random import random_vampire

        clan, _, age = recipe.rpartition("/")
        return random_vampire(play, clan, age)

    def period_ends(self, play: Play, period: Period) -> None:
        from gloaming.engine.systems.v5 import nights

        if period == "scene":
            nights.scene_ends(play)
        elif period == "session":
            nights.session_ends(play)

    def waking(self, who: Character, nights: int) -> Question | None:
        from gloaming.engine.systems.v5.nights import waking

        return waking(who, nights) if who.is_vampire and not self.fight.is_out(who) else None
