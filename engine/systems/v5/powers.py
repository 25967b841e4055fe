"""What V5 makes of a power: its costs, its tests, and how its target answers."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from types import MappingProxyType

from gloaming.engine.effects.model import Activity
from gloaming.engine.effects.sources import effects_of
from gloaming.engine.effects.values import value_from
from gloaming.engine.effects.ways import use_in, way_named
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.gametime import MINUTE
from gloaming.engine.model.rolls import Pool, Roll
from gloaming.engine.model.text import key_of
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.items import short_keys
from gloaming.engine.systems.framework.actions import FREE
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.powers import Power, PowerRules, Test, Use, misses_its_target
from gloaming.engine.systems.v5 import learning
from gloaming.engine.systems.v5.currencies import ROUSE, STAIN, WILLPOWER
from gloaming.engine.systems.v5.learning import RITUALS
from gloaming.engine.systems.v5.pools import DISCIPLINE, MIND
from gloaming.engine.systems.v5.sheet import STANDING_ANSWERS

_MINUTES_A_LEVEL = 5


def _is_usual_resistance(who: Character, pool: str) -> bool:
    """Whether the tables have that pool, so that it is not a player's own pick of the target's traits."""
    rows = ({**short_keys(row.get("use"), {"resist": ""}), **row} for row in who.tables["powers"].rows)
    usual = [row.get("resist", "") for row in rows]
    usual += [listed for row in who.tables["pressures"].rows for listed in row["pools"]]
    return set(map(key_of, pool.split("+"))) in (set(map(key_of, one.split("+"))) for one in usual)


def _as_ritual(who: Character, power: Power) -> Activity:
    """One with no `use` has the usual cost, time, pool and difficulty, less any that its short keys give."""
    activity, level = power.activity, learning.level_of(power.item)
    if "use" in power.item or effects_of(power.item):
        return activity
    pool = who.tables["disciplines"].row(learning.ritual_discipline(who, power.item))["ritual_pool"]
    return activity._replace(
        cost=activity.cost or {ROUSE.key: value_from(1)},
        takes=_MINUTES_A_LEVEL * level * MINUTE,
        pool=activity.pool or (pool,),
        difficulty=activity.difficulty or (None if activity.against else value_from(level + 1)),
    )


def _use_of(power: Power) -> Doc:
    use: Doc = use_in(power.item, way_named(power.item, power.way) or {})["use"]
    return use


def _touches_only_its_user(activity: Activity) -> bool:
    steps = (step for steps in activity.on.values() for step in steps)
    is_aimed = activity.rolled_by == "target" or any(map(misses_its_target, steps))
    is_pressed = not activity.lasts and (activity.against or MIND in activity.tags)
    return not (is_aimed or is_pressed or activity.takes)


class V5Powers(PowerRules):
    """The rules of Disciplines, rituals and formulae.

    The first screen lists powers and uses none, so the hooks that only a use calls import what they need.
    """

    action = "major"
    lists = ("powers", RITUALS)
    answers = STANDING_ANSWERS["pressure"]
    currencies = MappingProxyType({currency.key: currency for currency in (ROUSE, WILLPOWER, STAIN)})

    @cached_property
    def tests(self) -> Mapping[str, Test]:  # type: ignore[override]
        from gloaming.engine.systems.v5.banes import BANE_TESTS
        from gloaming.engine.systems.v5.compulsions import compulsion_test
        from gloaming.engine.systems.v5.frenzy import FRENZY_TESTS

        return {**FRENZY_TESTS, **BANE_TESTS, "compulsion": compulsion_test}

    def unlisted(self, who: Character) -> Iterator[Doc]:
        for name in learning.rated_disciplines(who):
            yield {"name": name, "discipline": name, "use": {"cost": {ROUSE.key: 1}, "tags": [MIND]}}

    def completed(self, who: Character, power: Power) -> Power:
        """The short key `resist` makes it a power over minds, unless its `use` is a contest already."""
        activity, use = power.activity, _use_of(power)
        if power.held_in == RITUALS or power.item.get("ritual"):
            activity = _as_ritual(who, power)
            activity = activity._replace(tags=(*activity.tags, "ritual"))
        if power.held_in in (*self.lists, "disciplines"):
            own = who.schema.key_for(key_of(str(power.item.get("discipline", ""))))
            activity = activity._replace(tags=(*activity.tags, DISCIPLINE, *filter(None, [own])))
        if activity.against and "against" not in use:
            activity = activity._replace(tags=(*activity.tags, MIND))
        if activity.action is None and who.house_rule("free_self_powers") and _touches_only_its_user(activity):
            activity = activity._replace(action=FREE)
        is_usual = (
            power.is_homemade and activity.against and all(_is_usual_resistance(who, pool) for pool in activity.against)
        )
        return power._replace(activity=activity, is_homemade=power.is_homemade and not is_usual)

    def aimed(self, play: Play, power: Power, target: Character) -> Power:
        from gloaming.engine.systems.v5.influence import as_influence

        return as_influence(play, power) if MIND in power.activity.tags else power

    def action_for(self, power: Power, targets: Sequence[Character]) -> str:
        """A power that the house rule frees is not free when it is pressed on someone."""
        is_freed = power.activity.action == FREE and "action" not in _use_of(power)
        return self.action if is_freed and targets else super().action_for(power, targets)

    def home_of(self, row: Doc) -> str:
        return learning.home_of(row)

    def why_not_learn(self, who: Character, held_in: str, item: Doc) -> str:
        if held_in in self.lists:
            return learning.why_not_take(who, held_in, item)
        return super().why_not_learn(who, held_in, item)

    def reminder(self, use: Use) -> str:
        """For a plain use that changes nothing on any sheet."""
        power = use.power
        is_applied = effects_of(power.item) or "success" in power.activity.on
        return "" if is_applied or power.way else str(power.item.get("note", ""))

    def contest(self, play: Play, use: Use, target: Character, mine: Pool) -> Roll | None:
        from gloaming.engine.systems.v5.influence import contest_power

        return contest_power(play, use, target, mine)

    def is_critical(self, play: Play, roll: Roll) -> bool:
        return roll.outcome.endswith("critical")
