"""The powers that a character can use, and the part of a rule system's interface that shapes their use."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING, NamedTuple

from gloaming.engine.dice.request import Request
from gloaming.engine.effects.model import Activity, Step
from gloaming.engine.effects.needs import unmet_needs
from gloaming.engine.effects.predicates import AIMED
from gloaming.engine.effects.reading import RowReader
from gloaming.engine.effects.sources import lent_powers
from gloaming.engine.effects.values import Value, value_from
from gloaming.engine.effects.ways import use_in, usual_way, way_named
from gloaming.engine.model.documents import Doc, named
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.invocation import Invocation
from gloaming.engine.model.rolls import Pool, Roll
from gloaming.engine.model.text import fold, key_of, listed
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.items import filled_in, short_keys
from gloaming.engine.systems.framework.contests import hold_contest
from gloaming.engine.systems.framework.currencies import Currency, currencies_of
from gloaming.engine.systems.framework.play import Play

if TYPE_CHECKING:
    from gloaming.engine.effects.cause import Cause

_MOST_POINTS = 1000

# Makes a character take one of the system's tests, at a difficulty if the step gives one.
Test = Callable[[Play, Character, int | None, "Cause"], None]


class Power(NamedTuple):
    """A power as one character is about to use it: an item of the sheet's list `held_in`.

    `is_homemade` tells that the sheet itself says how it is resisted. The `activity` is that of its `way`, if it
    is used in one. `amount` and `targets` are how many the line gave.
    """

    name: str
    item: Doc
    activity: Activity
    held_in: str = "powers"
    is_homemade: bool = False
    way: str = ""
    amount: int = 1
    targets: int = 1

    @property
    def title(self) -> str:
        return f"{self.name} ({self.way})" if self.way else self.name


class Use(NamedTuple):
    """One use of a power on at most one target. `against` gives the same use with the target's answer named.

    `details` are what a system's own command says of the use, for that system's rules to read. `place` counts
    the line's `targets` from 1.
    """

    power: Power
    target: Character | None
    mods: Request
    answer: str
    against: Callable[[str], Invocation]
    details: Mapping[str, str] = MappingProxyType({})
    place: int = 1
    targets: tuple[Character, ...] = ()


def _read_pool(play: Play, who: Character, pool: str) -> Request:
    """A trait that this kind of character lacks, as a mortal does a Discipline, counts as 0."""
    try:
        return play.request(who, pool)
    except Refusal:
        return play.request(None, pool)


def largest_pool(play: Play, who: Character, *pools: str) -> Request:
    return max((_read_pool(play, who, pool) for pool in pools), key=lambda pool: sum(map(who.rating, pool.traits)))


def resisting_tags(power: Power) -> list[str]:
    return ["resist", *(f"resist_{tag}" for tag in ("power", *power.activity.tags))]


def misses_its_target(step: Step) -> bool:
    """One that asks whether there is a target does without."""
    asks = any(test.word == AIMED for predicate in step.when for test in predicate.tests)
    return step.to == "target" and not asks


class PowerRules:
    """How a system pays for, rolls and resists its powers.

    `action` is what a power takes in a fight unless it says otherwise, and `tags` what its pool is tagged.

    `lists` are the sheet's lists that hold powers. `answers` are the ways in which a target may meet a contest.
    """

    action = "action"
    tags: tuple[str, ...] = ("power",)
    lists: tuple[str, ...] = ("powers",)
    answers: tuple[str, ...] = ()
    currencies: Mapping[str, Currency] = MappingProxyType({})
    tests: Mapping[str, Test] = MappingProxyType({})

    def unlisted(self, who: Character) -> Iterable[Doc]:
        """Rows for what the character can use without having it in a list, such as a bare Discipline."""
        return ()

    def completed(self, who: Character, power: Power) -> Power:
        """With what the system gives every power of its sort, such as a ritual's pool."""
        return power

    def aimed(self, play: Play, power: Power, target: Character) -> Power:
        """As it is used on that target, where the system makes more of that than the row says."""
        return power

    def action_for(self, power: Power, targets: Sequence[Character]) -> str:
        return power.activity.action or self.action

    def check(self, play: Play, who: Character, power: Power) -> None:
        """Refuse what the system does not allow, such as a level beyond the character."""

    def can_be_stopped(self, power: Power) -> bool:
        """Whether using it on someone brings them the moment `opposed`."""
        return bool(power.activity.against) or "attack" in power.activity.tags

    def home_of(self, row: Doc) -> str:
        """The list that a row belongs in, where several take their rows from one table."""
        return ""

    def why_not_learn(self, who: Character, held_in: str, item: Doc) -> str:
        """A sentence, or nothing if the character may take that item or rating into that part of the sheet."""
        unmet = unmet_needs(who, item)
        return f"{item['name']} needs {listed(unmet)}." if unmet else ""

    def pool(self, play: Play, use: Use, traits: Request | str) -> Pool:
        who, name = play.who, use.power.name
        label = (name if who.player else "A power") + (f" on {use.target}" if use.target else "")
        tags = [*self.tags, *use.power.activity.tags]
        return play.pool(who, traits, use.mods, label=label, tags=tags, at=use.target, item=name)

    def roll(self, play: Play, use: Use, pool: Pool) -> Roll | None:
        """The user's own roll. None if it now waits for the target's answer."""
        if use.power.activity.against and use.target:
            return self.contest(play, use, use.target, pool)
        if use.answer:
            raise Refusal(f"{use.power.name} is no contest here, so nobody answers “{use.answer}”.")
        return play.roll(pool)

    def rolled(self, play: Play, use: Use, roll: Roll | None) -> Use:
        """The use as its results are to be taken, once any roll is made."""
        return use

    def reminder(self, use: Use) -> str:
        """What to tell of a use that succeeds, for the Storyteller to narrate."""
        return ""

    def contest(self, play: Play, use: Use, target: Character, mine: Pool) -> Roll | None:
        """As `oppose`, but before the target has a pool, for a system in which they may roll none."""
        traits = largest_pool(play, target, *use.power.activity.against)
        theirs = play.pool(target, traits, label="Resist", tags=resisting_tags(use.power), at=play.who)
        return self.oppose(play, use, mine, theirs)

    def oppose(self, play: Play, use: Use, mine: Pool, theirs: Pool) -> Roll | None:
        """The user's roll, judged against the target's. None if it now waits for the target's answer."""
        contest = hold_contest(play, mine, theirs, quiet=True)
        won = contest.winner == play.who
        play.tell(f"{play.who} beats {use.target} by {contest.margin}" if won else f"{use.target} holds out", "mixed")
        return contest.mine._replace(won=won, margin=contest.margin if won else 0)

    def is_critical(self, play: Play, roll: Roll) -> bool:
        return roll.won and play.system.tone(roll) == "triumph"


def _cost_in_words(play: Play, name: str, words: str) -> dict[str, Value]:
    """`1 blood, 2 willpower`. A cost may stand amid other words."""
    currencies = currencies_of(play)
    found = re.findall(rf"(?:([0-9]{{1,3}})_?)?({'|'.join(map(re.escape, currencies))})(?=_|$)", key_of(words))
    if not (currencies and found):
        usual = next(iter(currencies), "willpower")
        raise Refusal(f"The cost of {name} names no {listed(currencies, 'or') or 'points'}. Write it as: 1 {usual}")
    return {currency: value_from(int(number or 1)) for number, currency in found}


def _with_short_keys(play: Play, name: str, activity: Activity, short: Doc) -> Activity:
    """`cost`, a currency's own name, `pool`, `resist`, `difficulty` and `condition` are short for parts of `use`."""
    currencies, cost = currencies_of(play), dict(activity.cost)
    if "cost" in short:
        written = int(short["cost"]) if str(short["cost"]).isdecimal() else short["cost"]
        if type(written) is int:
            cost = {key: value_from(min(written, _MOST_POINTS)) for key in list(currencies)[:1] if written > 0}
        else:
            cost = _cost_in_words(play, name, str(written)) if written else {}
    for key in short.keys() & currencies.keys():
        if type(short[key]) is int:
            cost[key] = value_from(max(0, min(short[key], _MOST_POINTS)))
    activity = activity._replace(cost=cost)
    if "pool" in short:
        activity = activity._replace(pool=(str(short["pool"]),) if short["pool"] else ())
    if "resist" in short:
        activity = activity._replace(against=(str(short["resist"]),) if short["resist"] else ())
    if type(short.get("difficulty")) is int:
        difficulty = min(short["difficulty"], _MOST_POINTS)
        activity = activity._replace(difficulty=value_from(difficulty) if difficulty > 0 else None)
    return _with_condition(activity, str(short["condition"])) if "condition" in short else activity


def _with_condition(activity: Activity, name: str) -> Activity:
    """It takes the place of any that a success gives. With no name, a success gives none."""
    steps = [step for step in activity.on.get("success", ()) if step.verb != "give"]
    if name:
        steps.append(Step("give", name, to="target" if activity.against else "self"))
    on = {outcome: held for outcome, held in activity.on.items() if outcome != "success"}
    return activity._replace(on={**on, "success": tuple(steps)} if steps else on)


def _rows(play: Play, who: Character) -> dict[str, tuple[str, Doc]]:
    return who.cached("usable rows", lambda: _usable_rows(play, who))


def _usable_rows(play: Play, who: Character) -> dict[str, tuple[str, Doc]]:
    rules, specs = play.system.power_rules(), who.schema.lists
    rows = {row["name"]: ("powers", row) for row in rules.unlisted(who)}
    held = {row["name"]: (key, row) for key in rules.lists if who.has_part(specs[key].kinds) for row in who.items(key)}
    for lent, _ in lent_powers(who):
        rows[lent["name"]] = "powers", filled_in(specs["powers"].fields, lent, {"name": lent["name"]})
    # Gear and merits can be used like powers, if their rows say how.
    for key, spec in specs.items():
        if key not in rules.lists and key in who.sheet and who.has_part(spec.kinds):
            held |= {row["name"]: (key, row) for row in who.items(key) if "use" in row and row["name"] not in held}
    for section in who.schema.sections.values():
        for rated, dots in who.ratings_in(section).items() if section.stock else ():
            if dots and (row := who.tables[section.stock].find_rated(rated)) and "use" in row:
                rows[row["name"]] = section.key, {**row, "level": dots}
    return held | {name: found for name, found in rows.items() if name not in held}


def power_names(play: Play, who: Character) -> list[str]:
    return list(_rows(play, who))


def power_row(play: Play, who: Character, name: str) -> Doc:
    """Empty if the character has no such power."""
    return _rows(play, who).get(name, ("", {}))[1]


def _says_condition(who: Character, key: str, item: Doc) -> bool:
    """A blank one counts only where it is written out, and is not just the default of the list or the table."""
    if item.get("condition") or "condition" in who.get(key, named(item["name"]), default={}):
        return True
    table = who.tables["powers"]
    return "condition" in (table.find(item["name"]) or {}) and "condition" not in table.defaults


def _activity_of(name: str, row: Doc) -> Activity | None:
    if (activity := RowReader(row).activity()) is None and "use" in row:
        raise Refusal(f"{name} cannot be used as it is written. The Storyteller can see why with: gloaming check")
    return activity


def _held_or_stocked(play: Play, who: Character, name: str) -> tuple[str, Doc] | None:
    rows = _rows(play, who)
    held = next((found for known, found in rows.items() if fold(known) == fold(name)), None)
    if held or (row := who.tables["powers"].find(name)) is None:
        return held
    return "powers", filled_in(who.schema.lists["powers"].fields, row, {"name": row["name"]})


def power_named(play: Play, who: Character, name: str, way: str = "", *, anyones: bool = False) -> Power:
    """In that way, or else its usual one. With `anyones` it may be a row of the table that the character lacks."""
    found = _held_or_stocked(play, who, name) if anyones else _rows(play, who).get(name)
    if found is None:
        raise Refusal(f"{who} has no power “{name}”.")
    key, item = found
    name, chosen = item["name"], way_named(item, way or usual_way(item)) or {}
    if way and not chosen:
        raise Refusal(f"{name} has no way “{way}”.")
    if chosen.keys().isdisjoint(("use", "on", "alone")):
        activity = _plain_activity(play, who, key, item)
    else:
        activity = _activity_of(name, use_in(item, chosen)) or Activity()
    is_homemade = not who.get(key, named(name), default={}).keys().isdisjoint(("resist", "use"))
    power = Power(name, item, activity, held_in=key, is_homemade=is_homemade, way=chosen.get("name", ""))
    return play.system.power_rules().completed(who, power)


def _plain_activity(play: Play, who: Character, key: str, item: Doc) -> Activity:
    activity = _activity_of(item["name"], item)
    implied = short_keys(item["use"], item) if activity and "use" in item else {}
    short = {part: value for part, value in item.items() if part not in implied or implied[part] != value}
    if not _says_condition(who, key, item):
        short.pop("condition", None)
    return _with_short_keys(play, item["name"], activity or Activity(), short)
