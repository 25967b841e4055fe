"""Using a power, the same way in every system: an action, a cost, a roll or a contest, and results by outcome."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from gloaming.engine.dice.request import Request
from gloaming.engine.effects.cause import Cause
from gloaming.engine.effects.model import Step
from gloaming.engine.effects.predicates import reads_other
from gloaming.engine.effects.situation import Situation
from gloaming.engine.effects.sources import is_used, mark_used
from gloaming.engine.effects.values import Value
from gloaming.engine.effects.ways import typed_ways
from gloaming.engine.model.errors import Incomplete, Refusal, RuleRefusal
from gloaming.engine.model.gametime import duration_text
from gloaming.engine.model.invocation import Invocation
from gloaming.engine.model.rolls import Pool, Roll
from gloaming.engine.model.text import counted, key_of, label_of, listed
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.conditions import inflict
from gloaming.engine.systems.framework.contests import hold_contest
from gloaming.engine.systems.framework.currencies import Currency, currencies_of
from gloaming.engine.systems.framework.invocations import invocation_of
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.powers import (
    Power,
    Use,
    largest_pool,
    misses_its_target,
    power_named,
    resisting_tags,
)
from gloaming.engine.systems.framework.steps import duration_details, take_steps
from gloaming.engine.systems.framework.triggers import linked


def situation_of(who: Character, power: Power, target: Character | None, roll: Roll | None = None) -> Situation:
    level, on = power.item.get("level"), who.condition(power.name)
    numbers = {"amount": power.amount, "targets": power.targets, "charge": on.level if on else 0}
    return Situation(
        who,
        target,
        tags=roll.pool.tags | {key_of(roll.outcome)} if roll else frozenset(power.activity.tags),
        item=who.names_of(power.name),
        numbers=numbers | ({"margin": max(0, roll.margin), "successes": roll.successes} if roll else {}),
        level=level if type(level) is int else 1,
        way=power.way,
    )


def needs_leave(play: Play, power: Power, targets: Sequence[Character]) -> bool:
    """A player who chose what an opponent rolls could read that sheet by counting dice."""
    activity = power.activity
    if activity.leave and not play.has_authority:
        return True
    is_contest = activity.against or activity.rolled_by == "target"
    reads_sheet = is_contest or (activity.difficulty and reads_other(activity.difficulty))
    on_opponent = not all(target.player for target in targets)
    return bool(power.is_homemade and reads_sheet and on_opponent and not play.has_authority)


def _costs(play: Play, power: Power, target: Character | None) -> list[tuple[Currency, int]]:
    currencies, situation = currencies_of(play), situation_of(play.who, power, target)
    if unknown := power.activity.cost.keys() - currencies.keys():
        raise Refusal(f"{power.name} costs “{min(unknown)}”, where there is {listed(currencies, 'or') or 'nothing'}.")
    costs = ((currencies[key], value.of(situation.read)) for key, value in power.activity.cost.items())
    return [(currency, amount) for currency, amount in costs if amount > 0]


def _why_no_more(who: Character, power_name: str, limit: Value, most: int) -> str:
    if limit.names and all(name.startswith("health.") for name in limit.names):
        if most <= 0:
            return f"{who} has no wound of the kind that {power_name} heals."
        return f"The amount of {power_name} is at most {most}, which is enough for those wounds."
    cause = f", which is {who}'s {label_of(limit.text)}" if limit.text.isidentifier() else ""
    return f"The amount of {power_name} is at most {most}{cause}."


def _check_limits(play: Play, power: Power, target: Character | None) -> None:
    activity, situation = power.activity, situation_of(play.who, power, target)
    if activity.amount and power.amount > (most := activity.amount.of(situation.read)):
        play.forbid(_why_no_more(play.who, power.name, activity.amount, most))
    if activity.targets and target and power.targets > (most := activity.targets.of(situation.read)):
        allowed = f"at most {counted(most, 'target')}" if most else "no target"
        ways = "" if most or power.way else listed(typed_ways(power.item), "or")
        play.forbid(f"{power.title} takes {allowed}" + (f", unless it is used as: {ways}" if ways else "."))
    if activity.stacks and activity.lasts:
        added = activity.level.of(situation.read) if activity.level else power.amount
        if situation.read("charge") + added > (most := activity.stacks.of(situation.read)):
            play.forbid(f"{power.name} stacks up to {most}, and is at {situation.read('charge')}.")
    if activity.takes > play.system.fight.round_seconds and play.fight_of(play.who):
        play.forbid(f"{power.name} takes {duration_text(activity.takes)}, which is too long for a fight.")


def check_can_use(play: Play, power: Power, target: Character | None) -> None:
    who, activity = play.who, power.activity
    play.system.power_rules().check(play, who, power)
    _check_limits(play, power, target)
    for test in activity.when:
        if not (target is None and test.reads_other) and not test.holds(situation_of(who, power, target)):
            play.forbid(f"{power.name} works only if: {test.text}.")
    if activity.once and is_used(who, power.name, activity.once):
        play.forbid(f"{who} can use {power.name} only once a {activity.once}.")
    for currency, amount in _costs(play, power, target):
        currency.check(play, who, amount)


def pay_for(play: Play, power: Power, target: Character | None, *, after_roll: bool) -> None:
    if power.activity.once and not after_roll:
        mark_used(play.who, power.name, power.activity.once)
    for currency, amount in _costs(play, power, target):
        if currency.after_roll == after_roll:
            currency.pay(play, play.who, amount, power.item)


def _at_its_difficulty(play: Play, use: Use) -> Use:
    """The line's own difficulty stands, if the Storyteller gives it or the power takes none from the target."""
    difficulty, mods, target = use.power.activity.difficulty, use.mods, use.target
    if difficulty is None:
        return use
    from_target = reads_other(difficulty)
    if mods.difficulty is not None or mods.numbers:
        if from_target and target:
            play.require_authority("set a difficulty that comes from the target's sheet")
        return use
    if from_target and target is None:
        raise Incomplete(f"{use.power.name} takes its difficulty from its target. Add: on NAME, or diff N")
    amount = max(0, difficulty.of(situation_of(play.who, use.power, target).read))
    origin = ("the target", target.id) if from_target and target else ("", "")
    return use._replace(mods=mods._replace(difficulty=amount, difficulty_from=origin))


def _targets_pool(play: Play, use: Use, traits: Request | None) -> Pool:
    power, target = use.power, use.target
    if target is None:
        raise Incomplete(f"{power.name} is rolled by its target. Add: on NAME")
    if use.answer:
        raise Refusal(f"{target} rolls {power.name} at once, so nobody answers “{use.answer}”.")
    if traits or use.mods != Request():
        play.require_authority("change what the target rolls")
    wanted = traits or largest_pool(play, target, *power.activity.pool)
    mods = _at_its_difficulty(play, use).mods
    return play.pool(target, wanted, mods, label="Resist", tags=resisting_tags(power), at=play.who)


def _pool_for(play: Play, use: Use, traits: Request | None) -> Pool | None:
    """None for a power that needs no roll. One that is only resisted is rolled only against a target."""
    activity = use.power.activity
    if activity.rolled_by == "target" and activity.pool:
        return _targets_pool(play, use, traits)
    if not traits and (not activity.pool or (activity.lasts and activity.against and not use.target)):
        if use.mods != Request():
            raise Refusal(f"{use.power.name} has no roll. Give it one with: using POOL")
        return None
    wanted = traits or largest_pool(play, play.who, *activity.pool)
    return play.system.power_rules().pool(play, _at_its_difficulty(play, use), wanted)


def _roll_for(play: Play, use: Use, pool: Pool) -> Roll | None:
    """None if it now waits for the target's answer."""
    activity, rules = use.power.activity, play.system.power_rules()
    if activity.rolled_by == "self" or not activity.pool:
        return rules.roll(play, use, pool)
    if not activity.against:
        return play.roll(pool)
    answer = rules.pool(play, use._replace(mods=Request()), largest_pool(play, play.who, *activity.against))
    contest = hold_contest(play, pool, answer)
    won = contest.winner == use.target
    return contest.mine._replace(won=won, margin=contest.margin if won else 0)


def steps_for(play: Play, power: Power, roll: Roll | None) -> tuple[Step, ...]:
    """Those of the most exact outcome that has any, and then those that always follow."""
    on = power.activity.on
    outcomes = ["success"] if roll is None else _outcomes_of(play, roll)
    steps = next((on[outcome] for outcome in outcomes if outcome in on), ())
    return (*steps, *on.get("always", ()))


def _outcomes_of(play: Play, roll: Roll) -> list[str]:
    """What a power's row may call the roll's result, the most exact first."""
    outcomes = []
    # A contest can be lost by a roll that the system calls a success.
    if roll.won or play.system.tone(roll) in ("bad", "dire"):
        outcomes.append(key_of(roll.outcome))
    if play.system.power_rules().is_critical(play, roll):
        outcomes.append("critical")
    outcomes.append("success" if roll.won else "failure")
    return outcomes


def _switch_on(play: Play, power: Power, cause: Cause) -> None:
    activity, target = power.activity, cause.situation.other
    assert activity.lasts is not None
    details = duration_details(play, activity.lasts, cause.amount(activity.times, 1))
    level = cause.amount(activity.level, power.amount if activity.stacks else 1)
    if level > 0:
        if activity.stacks:
            level += cause.situation.read("charge")
            # Only dice can take it past the cap without the Storyteller's word.
            level = min(level, cause.amount(activity.stacks)) if cause.roll else level
        details |= {"level": level if level != 1 else None, "source": target.id if target else None}
        details["way"] = power.way or None
        inflict(play, play.who, power.name, power=power.held_in, **details)


def _apply_results(play: Play, use: Use, roll: Roll | None) -> None:
    rules = play.system.power_rules()
    use = rules.rolled(play, use, roll)
    power, situation = use.power, situation_of(play.who, use.power, use.target, roll)
    is_critical = roll is not None and rules.is_critical(play, roll)
    numbers = {**situation.numbers, "place": use.place, "critical": 1 if is_critical else 0}
    is_own_roll = roll is not None and roll.pool.who_id in ("", play.who.id)
    cause = Cause(power.name, situation._replace(numbers=numbers), roll if is_own_roll else None, is_power=True)
    # A power that its target rolls against works when that roll fails.
    has_worked = roll is None or roll.won == is_own_roll
    if power.activity.lasts and has_worked and (use.place == 1 or not play.who.has(power.name)):
        _switch_on(play, power, cause)
    if has_worked and use.place == 1 and (reminder := rules.reminder(use)):
        play.confide(play.who, f"{power.title}: {reminder}", tone="mixed")
    steps = steps_for(play, power, roll)
    take_steps(play, cause, steps)
    if use.target is None and any(map(misses_its_target, steps)):
        play.confide(play.who, f"No target was named, so {power.name} changed nobody's sheet. Next time add: on NAME")


def _announce(play: Play, power: Power, targets: Sequence[Character]) -> None:
    who, on = play.who, f" on {listed(map(str, targets))}" if targets else ""
    time = f" · {duration_text(power.activity.takes)}" if power.activity.takes else ""
    play.confide(who, f"{who} uses {power.title}{on}{time}", f"{who} uses a power{on}")


def carry_out(
    play: Play, use: Use, traits: Request | None, *, pays_first: bool, pays_after: bool, also: Sequence[Character] = ()
) -> None:
    """The whole of a use that has been allowed. It may pay the costs before the roll, and those after it.

    If it waits for an answer, the use that the answer plays must pay what comes after. Its one roll is
    `also` for those further targets.
    """
    target = use.target
    if target:
        use = use._replace(power=play.system.power_rules().aimed(play, use.power, target))
    pool = _pool_for(play, use, traits)
    if use.answer and pool is None:
        raise Refusal(f"{use.power.name} has no roll, so nobody answers “{use.answer}”.")
    _announce(play, use.power, [target, *also] if target else [])
    if pays_first:
        pay_for(play, use.power, target, after_roll=False)
    roll = _roll_for(play, use, pool) if pool else None
    if pool and roll is None:
        return
    _apply_results(play, use, roll)
    for place, other in enumerate(also, start=2):
        _apply_results(play, use._replace(target=other, place=place), roll)
    if pays_after:
        pay_for(play, use.power, target, after_roll=True)


def answered(
    play: Play, power: Power, target: Character | None, pool: Request | None, mods: Request, *, owing: bool
) -> Callable[[str], Invocation]:
    """For a `Use`: the `power` command that goes on with it once its target has answered."""
    who, command = play.who, play.commands.named("power")
    args: dict[str, object] = {
        "power": power.name,
        "way": power.way,
        "targets": [target] if target else (),
        "pool": pool,
        "mods": mods,
    }
    args |= {"declared": True, "paid": True, "owing": owing, "amount": power.amount, "among": power.targets}
    return lambda chosen: invocation_of(command, who, {**args, "answer": chosen}, named=True)


def follow_up(play: Play, who: Character, name: str, way: str, target: Character | None) -> None:
    """A `use` step. It takes no action, and since a step cannot be refused, passes over what cannot be used."""
    with play.acting(who, for_the_rules=True), linked(play, name):
        try:
            power = power_named(play, who, name, way, anyones=True)
        except Refusal as reason:
            play.aside(f"A step uses {name}, and does nothing. {reason}")
            return
        try:
            check_can_use(play, power, target)
        except RuleRefusal as reason:
            play.confide(who, str(reason))
            return
        use = Use(power, target, Request(), "", answered(play, power, target, None, Request(), owing=True))
        carry_out(play, use, None, pays_first=True, pays_after=True)
