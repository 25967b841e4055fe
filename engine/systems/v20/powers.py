"""What a power, a Gift or a rite costs and rolls."""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress
from types import MappingProxyType

from gloaming.engine.dice.request import Request
from gloaming.engine.effects.cause import Cause
from gloaming.engine.effects.flags import grants
from gloaming.engine.effects.model import Lasts
from gloaming.engine.effects.predicates import reads_other
from gloaming.engine.effects.reading import RowReader
from gloaming.engine.effects.situation import OF_THE_MOMENT, Situation
from gloaming.engine.effects.slips import Unreadable
from gloaming.engine.effects.sources import effects_of
from gloaming.engine.effects.values import Value, value_from
from gloaming.engine.effects.ways import way_named
from gloaming.engine.model.documents import Doc, named
from gloaming.engine.model.rolls import STATED, Pool, Roll
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.conditions import texts_in
from gloaming.engine.systems.framework.actions import FREE
from gloaming.engine.systems.framework.activities import situation_of
from gloaming.engine.systems.framework.currencies import Currency
from gloaming.engine.systems.framework.declaration import Declared
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.powers import Power, PowerRules, Test, Use
from gloaming.engine.systems.v20 import extra_actions, frenzy, learning, morality, spending, split_pools, werewolves
from gloaming.engine.systems.v20.dice import EASIEST, HARDEST, STANDARD
from gloaming.engine.systems.v20.pools import veiled
from gloaming.engine.systems.v20.sheet import BLOODED

_HOSTILE = "hostile"
# For a difficulty that reads a trait which the target's kind lacks. Each still reads the target, and so stays secret.
_STAND_INS = {
    **dict.fromkeys(("conscience", "self_control", "courage"), "half_up(target.willpower)"),
    "humanity": "target.willpower",
    "rage": f"({STANDARD} + target.rage)",
}


def _extra_actions(power: Doc) -> int:
    """How many each point of its blood buys."""
    actions = power.get("extra_actions")
    return max(0, min(10, actions)) if type(actions) is int else 0


class _Blood(Currency):
    """Blood as the cost of a power. It may buy extra actions, or flow over several turns."""

    def pay(self, play: Play, who: Character, amount: int, power: Doc) -> None:
        if not who.has_part(self.kinds):
            return
        if actions := _extra_actions(power):
            extra_actions.buy(play, who, actions * amount, "blood", amount)
        else:
            spending.pay(play, who, "blood", amount, over_turns=power.get("paid_over_turns") is True)


def _as_a_step(roll: Declared[[Request]], given_in: str = "") -> Test:
    """A step cannot be refused, so it passes over whoever could not make that roll."""

    def test(play: Play, who: Character, difficulty: int | None, cause: Cause) -> None:
        if who.has_part(roll.command.kinds) and not who.is_helpless and not who.has(given_in):
            asked = Request(difficulty=None if difficulty is None else max(EASIEST, min(HARDEST, difficulty)))
            with play.acting(who, for_the_rules=True):
                roll(play, asked)

    return test


def _is_of_own_sheet(value: Value) -> bool:
    return bool(value.names) and not reads_other(value) and value.names.isdisjoint((*OF_THE_MOMENT, "level", "dots"))


def _costs_for(who: Character, power: Power) -> dict[str, Value]:
    """With each worked out that can be, so that the sheet shows a number."""
    read = Situation(who, way=power.way).read
    return {
        key: value_from(cost.of(read)) if _is_of_own_sheet(cost) else cost for key, cost in power.activity.cost.items()
    }


def _lacks(who: Character, trait: str) -> bool:
    return trait in _STAND_INS and not who.has_part(who.field(trait).kinds)


def _difficulty_against(power: Power, target: Character) -> Value | None:
    """A number that a sheet gives such a power is for when no target is named."""
    stocked = None if power.way else RowReader(power.item).activity()
    difficulty = power.activity.difficulty
    if stocked and stocked.difficulty and reads_other(stocked.difficulty):
        difficulty = stocked.difficulty
    if difficulty is None:
        return None
    text = re.sub(
        r"target\.(\w+)", lambda found: _STAND_INS[found[1]] if _lacks(target, found[1]) else found[0], difficulty.text
    )
    with suppress(Unreadable):
        return value_from(text)
    return difficulty


def _spared(power: Power) -> Power:
    """With none of the steps that are for its target."""
    on = {outcome: tuple(step for step in steps if step.to != "target") for outcome, steps in power.activity.on.items()}
    return power._replace(activity=power.activity._replace(on=on))


def _result_of(power: Power, roll: Roll) -> str:
    """The row's `results` are what 1, 2 and more successes come to."""
    results = texts_in(power.item.get("results", ()))
    if not (results and roll.won) or (way_named(power.item, power.way) or {}).get("alone"):
        return ""
    return results[min(roll.margin, len(results)) - 1]


def _is_out_of_reach(use: Use, roll: Roll) -> bool:
    """The row's `reaches` are how many targets 1, 2 and more successes affect. Past its end, that is all of them."""
    reaches = use.power.item.get("reaches")
    most = reaches[roll.margin - 1] if isinstance(reaches, list) and 0 < roll.margin <= len(reaches) else None
    return type(most) is int and use.place > most


class V20Powers(PowerRules):
    """How V20's powers, Gifts and rites differ from the shared way of using a power."""

    lists = (learning.POWERS, learning.GIFTS, "rites")
    currencies = MappingProxyType({**spending.RESERVES, "blood": _Blood("blood", "blood", BLOODED)})
    tests = MappingProxyType(
        {
            "frenzy": _as_a_step(frenzy.frenzy, "Frenzy"),
            "fear": _as_a_step(frenzy.fear, "Red Fear"),
            "degeneration": _as_a_step(morality.degeneration),
            "regeneration": werewolves.regenerate,
        }
    )

    def unlisted(self, who: Character) -> Iterable[Doc]:
        return learning.powers_by_dots(who)

    def home_of(self, row: Doc) -> str:
        return learning.home_of(row)

    def why_not_learn(self, who: Character, held_in: str, item: Doc) -> str:
        reason = learning.why_not_take(who, held_in, item) if held_in in self.lists else ""
        return reason or super().why_not_learn(who, held_in, item)

    def check(self, play: Play, who: Character, power: Power) -> None:
        if actions := _extra_actions(power.item):
            extra_actions.check_can_buy(play, who, actions * power.amount)
        has_source = learning.discipline_of(power.item) or power.item.get("taught_to")
        if has_source and power.targets > 1 and not (power.activity.area or power.activity.targets):
            play.forbid(f"{power.name} takes one target.")

    def can_be_stopped(self, power: Power) -> bool:
        return _HOSTILE in power.activity.tags or super().can_be_stopped(power)

    def completed(self, who: Character, power: Power) -> Power:
        """Unless it says otherwise, only a power that is rolled takes the action."""
        action = power.activity.action or (self.action if power.activity.pool else FREE)
        sort = "gift" if power.held_in == learning.GIFTS else learning.discipline_of(power.item)
        tags = (*power.activity.tags, *filter(None, [sort]))
        activity = power.activity._replace(action=action, tags=tags, cost=_costs_for(who, power))
        # Where nobody counts rounds, one that lasts a round would never end.
        if activity.lasts and power.item.get("one_roll_outside_fights") is True and not who.is_fighting:
            activity = activity._replace(lasts=Lasts("roll"))
        # After a pool of the sheet's own, a lone number is the difficulty, as it is after any pool.
        written = who.get(power.held_in, named(power.name), default={})
        if written.get("pool") and "use" not in written and not power.way:
            activity = activity._replace(amount=None)
        return power._replace(activity=activity)

    def aimed(self, play: Play, power: Power, target: Character) -> Power:
        """A werewolf has no Virtues, and rolls Willpower in their place."""
        activity = power.activity._replace(difficulty=_difficulty_against(power, target))
        if activity.rolled_by == "target":
            activity = activity._replace(
                pool=tuple("willpower" if _lacks(target, one) else one for one in activity.pool)
            )
        return power._replace(activity=activity)

    def pool(self, play: Play, use: Use, traits: Request | str) -> Pool:
        """One that takes the action takes its share of a split turn."""
        activity, mods = use.power.activity, use.mods
        if activity.action == self.action:
            activity = activity._replace(tags=(*activity.tags, split_pools.ACTION))
        difficulty = activity.difficulty
        if difficulty and _is_of_own_sheet(difficulty) and mods.difficulty == difficulty.of(Situation(play.who).read):
            mods = mods._replace(difficulty_from=("", play.who.id))
        return super().pool(play, use._replace(power=use.power._replace(activity=activity), mods=mods), traits)

    def oppose(self, play: Play, use: Use, mine: Pool, theirs: Pool) -> Roll | None:
        """The row's `resisted_at` is the difficulty of the target's roll."""
        with suppress(Unreadable):
            difficulty = value_from(use.power.item.get("resisted_at"))
            amount = difficulty.of(situation_of(play.who, use.power, use.target).read)
            owner = play.who.id if difficulty.names else ""
            theirs = veiled(play, theirs.against(max(EASIEST, min(HARDEST, amount)), "", owner, role=STATED))
        return super().oppose(play, use, mine, theirs)

    def rolled(self, play: Play, use: Use, roll: Roll | None) -> Use:
        """A target's immunity shows only now, since a refusal would give it away for nothing."""
        who, power, target = play.who, use.power, use.target
        has_worked = roll is None or roll.won == (power.activity.rolled_by == "self")
        is_immune = target is not None and grants(target, "immunity", who, power.activity.tags)
        if roll and use.place == 1 and (power.activity.area or not is_immune) and (result := _result_of(power, roll)):
            play.confide(who, f"{power.name}: {result}", tone="mixed")
        if roll and _is_out_of_reach(use, roll):
            return use._replace(power=_spared(power))
        if not (target and is_immune):
            return use
        if has_worked:
            play.confide(target, f"{target} is immune to that", f"{target} is unmoved", "bad")
        return use._replace(power=_spared(power))

    def reminder(self, use: Use) -> str:
        """For a power that changes nothing on any sheet, and has no `results`."""
        power, item = use.power, use.power.item
        is_applied = effects_of(item) or _extra_actions(item) or power.activity.on.keys() - {"always"}
        return "" if is_applied or power.way or item.get("results") else str(item.get("about", ""))
