"""The interface of a rule system. A package fills in `System` and `FightRules`, and names the result `SYSTEM`."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from math import ceil
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, NamedTuple

from gloaming.engine.dice.request import Request
from gloaming.engine.model.command import Command
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.gametime import FIRST_EVENING, Period
from gloaming.engine.model.rolls import Pool, Roll, Term
from gloaming.engine.model.task import Task
from gloaming.engine.model.text import fold, key_of
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.schema import Field, Schema
from gloaming.engine.sheet.tables import Changes, Tables
from gloaming.engine.sheet.tracks import Track
from gloaming.engine.systems.framework.dice_rules import DiceRules
from gloaming.engine.systems.framework.fight_rules import FightRules

if TYPE_CHECKING:
    from gloaming.engine.effects.harm import Hit
    from gloaming.engine.model.prompt import Question
    from gloaming.engine.systems.framework.group_sheet import GroupSheet
    from gloaming.engine.systems.framework.guidance import Pick
    from gloaming.engine.systems.framework.play import Play
    from gloaming.engine.systems.framework.powers import PowerRules
    from gloaming.engine.systems.framework.timers import Timer


class HouseRule(NamedTuple):
    """An option that a chronicle may set, as a key of `[house_rules]`.

    Its default sets its type; a text is one of `choices`. `published` is its value in the published game, where
    the rulebook that the system follows departs from that.
    """

    key: str
    default: bool | int | str
    about: str
    choices: tuple[str, ...] = ()
    low: int = 0
    high: int = 100
    published: bool | int | str | None = None


COMMON_HOUSE_RULES = (
    HouseRule("entered_dice", True, "Players may enter the faces of real dice"),
    HouseRule("approve_edits", False, "A player's edits to ratings, tracks and given conditions wait for approval"),
    HouseRule("hide_wounds", False, "Players learn that an opponent is hit or down, but not how hurt"),
)


class CreationStep(NamedTuple):
    """One step in making a character: the fields or lists that it covers, what is spent on them, and the usual.

    `about` says what the step is for, and `todo` what is left to do in it. `picks` come before the rows of `keys`.
    By key: `only` names all that may be taken, `given` is the dots that came from outside this step, and `notes`
    is a remark on a rating or, by its name, on an item.
    """

    title: str
    keys: tuple[str, ...]
    spent: str
    usual: str
    fits: bool
    about: str = ""
    todo: str = ""
    picks: tuple[Pick, ...] = ()
    only: Mapping[str, Sequence[str]] = MappingProxyType({})
    given: Mapping[str, int] = MappingProxyType({})
    notes: Mapping[str, str] = MappingProxyType({})


TIE_KINDS = ("sire", "ally", "rival", "bond", "boon")


class Tie(NamedTuple):
    """A relationship between two people, each of whom is a character's id or else a name.

    `who_id` has the other as sire, ally or rival, is bound to them, or owes them a boon.
    """

    kind: str
    who_id: str = ""
    other: str = ""
    who_name: str = ""
    other_name: str = ""
    reason: str = ""


@cache
def _stat_effects() -> Changes:
    # A quick roll has no character, and need not load the effects.
    from gloaming.engine.effects.stats import changes_to

    return changes_to


def _changes_to(who: Character, stat: str, base: int) -> list[Term] | None:
    return _stat_effects()(who, stat, base)


class System(DiceRules):
    """A rule system: its sheet, its commands, and the hooks that the table calls as play goes on.

    Only the `schema` and the abstract methods of `DiceRules` must be filled in. Every hook has a default that
    suits a pool of dice.
    """

    key: str
    schema: Schema
    # The outcomes, conditions and rising ratings that a recap tells of, beside triumphs, disasters and going down.
    turning_points: tuple[str, ...] = ()
    # In a few words, what each answer does that sets no roll against the other's.
    unopposed_answers: Mapping[str, str] = MappingProxyType({})
    own_house_rules: tuple[HouseRule, ...] = ()
    fight: FightRules = FightRules()
    # Commands that the rulebook writes after their amount, as in `+1 forward`.
    after_amount: tuple[str, ...] = ()
    # The answers that a player may fix in advance, by the topic of the prompt.
    standing_answers: Mapping[str, tuple[str, ...]] = MappingProxyType({})
    # What the system keeps in table.toml, by example: a hand edit must be of the same types.
    # In place of an example there may be a function that makes the key's shape.
    table_keys: Mapping[str, Any] = MappingProxyType({})
    # The rulebook's own ways to write a roll, as patterns and what each stands for on the roll line.
    notations: Mapping[str, str] = MappingProxyType({})
    # The table of what experience buys. See `effects/prices.py`.
    price_table = "prices"
    # When a night begins, in seconds after midnight.
    dusk = FIRST_EVENING
    # Only a sheet that has one of these keys is asked for its timers.
    timed_keys = frozenset({"health", "conditions", "memory"})

    @property
    def house_rules(self) -> tuple[HouseRule, ...]:
        return (*self.own_house_rules, *COMMON_HOUSE_RULES)

    @property
    def package(self) -> Path:
        """The system's folder, with its `tables` and its `lexicon.toml`."""
        return Path(sys.modules[f"{__name__.rsplit('.', 2)[0]}.{self.key}"].__path__[0])

    def tables(self, *layers: Doc) -> Tables:
        """The stock tables, with the rows that a chronicle's packs and then the chronicle itself add."""
        defaults = {rule.key: rule.default for rule in self.house_rules}
        flags = (option for option in self.options if not option.high)
        options = {fold(word): option.word for option in flags for word in (option.word, *option.aliases)}
        schema = self.schema
        if any("kinds" in layer for layer in layers):
            from gloaming.engine.effects.kinds import kinds_in, price_rows, with_kinds

            kinds = kinds_in(self.schema, layers)
            schema = with_kinds(self.schema, kinds)
            layers = ({self.price_table: price_rows(self.schema, kinds)}, *layers)
        return Tables(self.package / "tables", layers, schema, _changes_to, defaults, options)

    def power_rules(self) -> PowerRules:
        from gloaming.engine.systems.framework.powers import PowerRules

        return PowerRules()

    def commands(self, tables: Tables) -> Iterable[Command]:
        """The system's commands. One with the name of a common command, other than `roll`, takes its place.

        Import their modules in here, and likewise in each rare hook: a roll with no chronicle must start quickly.
        """
        return ()

    # A roll at the table.

    def tags_of(self, play: Play, who: Character, pool: Pool, request: Request) -> Iterable[str]:
        """More tags for a basic pool, from the sheet and the scene, before its effects are asked."""
        return ()

    def finish_pool(self, play: Play, who: Character | None, pool: Pool, request: Request) -> Pool:
        """Add what the sheet and the house rules bring to every basic roll, and refuse what is not allowed.

        The pool already has its traits, specialties, modifiers, conditions, options and any difficulty.
        """
        return pool

    def roll(self, play: Play, pool: Pool, rival: Pool | None) -> Roll:
        """Make a basic roll at the table: pay for its options, `play.throw` it, and apply what always follows."""
        return play.throw(pool)

    def line_played(self, play: Play, rolls: Sequence[Roll], amends: int) -> None:
        """A typed line has made or changed these rolls. `amends` is the entry that it amends, or 0.

        No amendment plays this again, so it suits only a prompt's `SUGGESTION`.
        """

    # Several rolls together.

    def contest(self, play: Play, mine: Pool, theirs: Pool) -> tuple[Roll, Roll]:
        """Roll both sides of a contest, the acting one first."""
        return play.roll(mine, rival=theirs), play.roll(theirs)

    def teamwork(self, play: Play, team: list[Character], request: Request) -> None:
        """Roll for a team, whose first member asked. By default each helper's successes are dice for the best."""
        pools = sorted((play.pool(who, request) for who in team), key=lambda pool: -pool.total)
        lead = pools[0]
        for helper in pools[1:]:
            lead = lead.plus(f"from {play.character(helper.who_id)}", play.roll(helper._replace(role="help")).successes)
        play.roll(lead)

    def task_begins(self, play: Play, task: Task) -> Task:
        """Fill in a new task's defaults, such as its limit on rolls."""
        return task

    def task_rolled(self, play: Play, task: Task, roll: Roll, rival: Roll | None) -> Task:
        """The task after one more roll. Its count of rolls and its time have been advanced already."""
        rival_gain = rival.successes if rival else 0
        return task._replace(progress=task.progress + roll.successes, rival_progress=task.rival_progress + rival_gain)

    # The sheet.

    def marked(self, who: Character, track: str, kind: str, amount: int) -> Track:
        """The track with so much more damage on it."""
        return who.schema.tracks[track].mark(who.track(track), kind, amount)

    def protection(self, play: Play, hit: Hit, amount: int, kind: str) -> Sequence[Term]:
        """What armour and soak take off a hit that has come to so much of that type. See `effects/harm.py`."""
        return ()

    def wound(self, play: Play, hit: Hit, amount: int, kind: str) -> None:
        """Mark on Health what is left of a hit."""
        from gloaming.engine.systems.framework.harm import harm

        harm(play, hit.target, amount, kind, cause=hit.cause)

    def can_worsen(self, who: Character, kind: str) -> bool:
        """Whether more damage of that type would change anything. Damage that comes each turn stops when not."""
        return self.marked(who, who.schema.health.key, kind, 1) != who.track()

    def harmed(self, play: Play, who: Character, track: str, before: Track, kind: str, amount: int) -> None:
        """Damage has been marked, or healed if `amount` is negative."""

    def settled(self, play: Play, who: Character) -> None:
        """The character has changed, and any condition that waited for that has ended."""

    def rating_set(self, play: Play, who: Character, field: Field) -> None:
        """Someone has set or bought a rating."""

    def hurt_word(self, who: Character) -> str:
        """All that a player learns of an opponent's Health."""
        track = who.track()
        if self.fight.is_out(who):
            return "down"
        if track.is_full:
            return "barely standing"
        thirds_marked = ceil(3 * track.filled / track.boxes)
        return ("unhurt", "scratched", "hurt", "badly hurt")[thirds_marked]

    def opponent(self, pool: int) -> Doc:
        """The sheet, less its name, for `npc NAME POOL`."""
        return {"pool": pool, **({"kind": "mortal"} if "mortal" in self.schema.kinds else {})}

    def sheet_extras(self, play: Play, who: Character) -> Mapping[str, str]:
        """Worked-out lines for the sheet that are not plain numbers, by label."""
        return {}

    def ties(self, play: Play) -> Iterable[Tie]:
        """Those that the rules keep, such as blood bonds.

        A player knows of one between two characters if they may read the sheet of `who_id`, and of any other.
        """
        return ()

    def group_sheet(self, play: Play) -> GroupSheet | None:
        """The sheet that the players' characters have together, if the game has one."""
        return None

    def spreads(self, who: Character) -> list[CreationStep]:
        """The steps of making a character, with this one's progress. See `framework/growth.py`."""
        return []

    def recipes(self, tables: Tables) -> Mapping[str, str]:
        """The words after `spawn` that make a character at random, each with the recipe that they stand for."""
        return {}

    def made_at_random(self, play: Play, recipe: str) -> Character:
        """A new character in the cast, by one of the `recipes`."""
        raise NotImplementedError

    def xp_cost(self, who: Character, field: Field, rating: int) -> int | None:
        """The experience for raising a field by one dot, to `rating`. None if the rules put no price on it."""
        from gloaming.engine.effects.prices import IN_CLAN, price_of
        from gloaming.engine.systems.framework.clans import is_in_clan

        tags = frozenset([IN_CLAN] if is_in_clan(who, field) else [])
        return price_of(who, self.price_table, (field.section, field.group, field.key), rating, tags)

    def xp_item_cost(self, who: Character, kind: str, item: Doc) -> int | None:
        """Likewise for a new item of the list `kind`, or for a specialty if that is `specialties`."""
        from gloaming.engine.effects.prices import price_of

        level = item["level"] if type(item.get("level")) is int else 1
        return price_of(who, self.price_table, (kind, key_of(item["name"])), max(1, level), frozenset())

    def xp_limit(self) -> int:
        """The most unspent experience that a character can hold, or 0 for no limit."""
        return 0

    # Time.

    def period_ends(self, play: Play, period: Period) -> None:
        """Restore, or offer by a prompt, what the end of this period brings. Its conditions have expired already."""

    def timers(self, play: Play, who: Character) -> Iterable[Timer]:
        """All that is running on the clock for this character, as things stand. It must change nothing."""
        return ()

    def table_timers(self, play: Play) -> Iterable[Timer]:
        """Likewise for what belongs to no sheet. Each is for one given time."""
        return ()

    def waking(self, who: Character, nights: int) -> Question | None:
        """What to ask a player's character for whom so many nights have begun, if they cost anything."""
        return None
