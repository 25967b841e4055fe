"""What a power, a merit or a piece of gear does, in words: on a sheet, and as a row of a table."""

from __future__ import annotations

import re
from copy import copy
from typing import NamedTuple

from gloaming.engine.effects.model import Activity, Effect, Step
from gloaming.engine.effects.predicates import reads_other
from gloaming.engine.effects.situation import Situation
from gloaming.engine.effects.sources import effects_of
from gloaming.engine.effects.values import value_from
from gloaming.engine.effects.ways import must_choose, typed_ways, ways_of
from gloaming.engine.effects.wording import NO_COST, OwnWords, effects_text, result_parts, use_parts
from gloaming.engine.model.documents import Doc, character_doc
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import fold, key_of, listed
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.schema import CONDITIONS, ListSpec, Section
from gloaming.engine.systems.framework.currencies import currencies_of
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.powers import Power, power_named

# No file can have this name, so no real character has this id.
_NOBODY = "/"


class Workings(NamedTuple):
    """How a power, a merit or a piece of gear is used and what it does, in words.

    One that `is_usable` takes the `power` command. One that `is_automatic` changes the table by itself. `ways` is what
    each way that changes it does.
    """

    use: tuple[str, ...] = ()
    does: str = ""
    is_usable: bool = False
    needs_target: bool = False
    is_automatic: bool = False
    ways: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        return " · ".join(filter(None, [*self.use, self.does]))

    def beside(self, details: str) -> str:
        """Its words, less those that an item's own details already have."""
        said = {fold(NO_COST), *map(fold, re.split("[·,;]", details))}
        return self._replace(use=tuple(part for part in self.use if fold(part.replace(" at ", " ")) not in said)).text


def _needs_target(activity: Activity) -> bool:
    values = (activity.difficulty, activity.level, activity.times, *activity.cost.values())
    return (
        bool(activity.against)
        or activity.rolled_by == "target"
        or any(value and reads_other(value) for value in values)
        or any(test.reads_other for test in activity.when)
        or any(step.to == "target" for steps in activity.on.values() for step in steps)
    )


def _has_own_number(play: Play, part: ListSpec | Section, item: Doc) -> bool:
    """Whether it has a number that only its system's rules read, such as extra passes in a fight."""
    of_any_power = ("level", "cost", "difficulty", *currencies_of(play))
    keys = part.fields if isinstance(part, ListSpec) else ()
    return any(type(item.get(key)) is int and item[key] for key in keys if key not in of_any_power)


def _is_usable(play: Play, part: ListSpec | Section, row: Doc) -> bool:
    if "use" in row:
        return True
    return part.key in play.system.power_rules().lists and ("on" in row or not effects_of(row))


def _is_for_its_own_roll(effect: Effect, name: str) -> bool:
    tests = (test for predicate in effect.when for test in predicate.tests)
    return effect.kind == "roll" and any(test.kind == "with" and fold(test.word) == fold(name) for test in tests)


def _changes_the_table(play: Play, step: Step) -> bool:
    """Not what only tells, pays or leads to another roll, and not a condition that is only a label."""
    if step.verb == "give":
        row = play.tables[CONDITIONS].find(step.word) or {}
        return bool(effects_of(row)) or any(map(row.get, ("helpless", "damage", "lends")))
    return step.verb not in ("say", "use", "end") and (step.verb, step.to) != ("spend", "self")


def _is_automatic(play: Play, row: Doc, uses: list[Power]) -> bool:
    effects = [*effects_of(row), *(effect for way in ways_of(row) for effect in effects_of(way))]
    steps = [step for power in uses for steps in power.activity.on.values() for step in steps]
    return (
        not all(_is_for_its_own_roll(effect, row["name"]) for effect in effects)
        or any(_changes_the_table(play, step) for step in steps)
        or any(step.verb in ("end", "use") and fold(step.word) != fold(row["name"]) for step in steps)
    )


def _way_text(power: Power, way: Doc, plain: list[str], words: OwnWords) -> str:
    """One that does not stand alone has only what differs."""
    parts = [*use_parts(power.activity), *result_parts(power.activity)]
    own = parts if way.get("alone") else [part for part in parts if part not in plain]
    text = ", ".join(filter(None, [*own, effects_text({"effects": way.get("effects")}, own=words)]))
    about = f" ({way['about']})" if way.get("about") else ""
    return f"{way['name']}{about}: {text}" if text or about else ""


def _as_shown(who: Character, power: Power) -> Power:
    """A limit that only the system's own numbers give means more as a figure."""
    most = power.activity.targets
    if most is None or not most.names <= who.schema.values.keys():
        return power
    return power._replace(activity=power.activity._replace(targets=value_from(most.of(Situation(who).read))))


def workings_of(play: Play, who: Character, part: ListSpec | Section, row: Doc, known: Situation | None) -> Workings:
    """Of something that the character holds in that part of the sheet."""
    does, rules = effects_text(row, known, own=who.schema.effect_words), play.system.power_rules()
    if not _is_usable(play, part, row):
        return Workings(does=does, is_automatic=bool(does))
    try:
        power = _as_shown(who, power_named(play, who, row["name"]))
        ways = [(_as_shown(who, power_named(play, who, row["name"], way["name"])), way) for way in ways_of(row)]
    except Refusal as refusal:
        return Workings((play.for_players(str(refusal)),), does)
    plain = [*use_parts(power.activity), *result_parts(power.activity)]
    activity = power.activity._replace(action=None) if power.activity.action == rules.action else power.activity
    lead = "as" if power.way or must_choose(row) else "or as"
    choices = [f"{lead} {listed(typed_ways(row), 'or', most=20)}"] if typed_ways(row) else []
    uses = [power, *(one for one, _ in ways)]
    return Workings(
        (*use_parts(activity), *choices),
        " · ".join(filter(None, [does, *result_parts(activity)])),
        is_usable=True,
        needs_target=_needs_target(activity),
        is_automatic=_is_automatic(play, row, uses) or _has_own_number(play, part, power.item),
        ways=tuple(filter(None, (_way_text(one, way, plain, who.schema.effect_words) for one, way in ways))),
    )


def power_in_brief(play: Play, who: Character, name: str, way: str = "") -> str:
    """What one use costs, and in a few words what it does: `Torque: 1 check, for the scene · 1 more Harm`."""
    power = power_named(play, who, name, way)
    activity = power.activity._replace(action=None)
    does = str(power.item.get("about", "")).removesuffix(".")
    if not does:
        by_the_rules = filter(
            None, [effects_text(power.item, Situation(who), own=who.schema.effect_words), *result_parts(activity)]
        )
        first, *rest = "; ".join(by_the_rules).split("; ")
        does = f"{first}, and more" if rest else first
    return " · ".join(filter(None, [f"{power.title}: {', '.join(use_parts(activity))}", does]))


def holder_of(play: Play, table: str) -> ListSpec | Section | None:
    """The part of a sheet that takes its rows from that table."""
    parts: list[ListSpec | Section] = [*play.schema.lists.values(), *play.schema.sections.values()]
    return min((part for part in parts if part.stock == table), key=lambda part: part.key != table, default=None)


def row_workings(play: Play, table: str, row: Doc) -> Workings:
    """As they would be for someone who had just learnt it, so that the words come from the code that will play it."""
    if (part := holder_of(play, table)) is None:
        return Workings(does=effects_text(row, own=play.schema.effect_words), is_automatic=bool(effects_of(row)))
    held = [{"name": row["name"]}] if isinstance(part, ListSpec) else {key_of(row["name"]): 1}
    trial = copy(play)
    trial.put(character_doc(_NOBODY), (), {"name": "Someone", "kind": next(iter(part.kinds), None), part.key: held})
    return workings_of(trial, trial.character(_NOBODY), part, row, None)
