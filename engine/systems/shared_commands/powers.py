"""Using a power."""

from __future__ import annotations

from collections.abc import Sequence

from gloaming.engine.dice.request import Request
from gloaming.engine.effects.sources import effects_of
from gloaming.engine.effects.ways import must_choose, typed_ways
from gloaming.engine.model.errors import Incomplete, Refusal
from gloaming.engine.model.text import listed
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import activities
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.actions import FREE, check_other, check_within_reach, use_action
from gloaming.engine.systems.framework.conditions import check_free_to, relieve
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.powers import Power, Use, power_named, power_names, power_row
from gloaming.engine.systems.framework.prompts import ask_leave
from gloaming.engine.systems.framework.triggers import goes_ahead

POWERS = "Powers"


def _own_powers(play: Play) -> list[str]:
    if not (names := power_names(play, play.who)):
        raise Refusal(f"{play.who} has no power to use.")
    return names


def _ways(play: Play) -> list[str]:
    """Of the power that the line has named."""
    name = play.args.get("power", "")
    return typed_ways(power_row(play, play.who, name)) if play.actor and name else []


def _with_amount(power: Power, mods: Request) -> tuple[Power, Request]:
    """For a power that takes an amount, the line's lone number is that and no difficulty."""
    if not (power.activity.amount and mods.numbers):
        return power, mods
    if mods.numbers[0] < 1:
        raise Refusal(f"The amount of {power.name} is at least 1.")
    rest = mods._replace(numbers=mods.numbers[1:])
    return power._replace(amount=mods.numbers[0]), Request() if rest._replace(text="") == Request() else rest


def _is_always_on(power: Power) -> bool:
    has_use = "use" in power.item or power.activity.pool or power.activity.on
    return bool(effects_of(power.item)) and not has_use


def _declare(play: Play, power: Power, targets: Sequence[Character]) -> None:
    who, action = play.who, play.system.power_rules().action_for(power, targets)
    for target in targets:
        if power.activity.against or power.activity.rolled_by == "target":
            check_other(who, target)
    for aimed_at in (None, *targets):
        check_free_to(play, who, *power.activity.tags, target=aimed_at)
    if action not in (FREE, "none"):
        check_within_reach(play, who, list(targets))
        use_action(play, who, action)


@command(
    "power",
    "Use a power: pay for it, roll it, and apply what it does; off ends one that is switched on",
    example="power POWER",
    group=POWERS,
    actor=True,
    key="p",
    relevant=lambda play, who: bool(power_names(play, who)),
)
def use_power(
    play: Play,
    power: str = arg.choice(_own_powers),
    way: str = arg.choice(_ways, default="", after=("as",)),
    targets: Sequence[Character] = arg.characters(default=(), keyword="on"),
    pool: Request | None = arg.pool(default=None, keyword="using"),
    answer: str = arg.choice(lambda play: play.system.power_rules().answers, default="", whole=True),
    off: bool = arg.flag(),
    mods: Request = arg.mods(),
    declared: bool = arg.given(False),
    paid: bool = arg.given(False),
    owing: bool = arg.given(False),
    amount: int = arg.given(0),
    among: int = arg.given(0),
) -> None:
    who, known = play.who, power_named(play, play.who, power, way, anyones=paid)
    if off:
        if not relieve(play, who, known.name):
            raise Refusal(f"{known.name} is not switched on.")
        return
    if _is_always_on(known) and not pool:
        play.confide(who, f"{who}'s {known.name} is always at work, and costs nothing")
        return
    if not known.way and must_choose(known.item):
        raise Incomplete(f"{known.name} needs a choice: {listed(typed_ways(known.item), 'or', most=20)}.")
    if amount:
        known = known._replace(amount=amount)
    else:
        known, mods = _with_amount(known, mods)
    known = known._replace(targets=among or max(1, len(targets)))
    if not paid:
        activities.check_can_use(play, known, targets[0] if targets else None)
    if not declared:
        _declare(play, known, targets)
    if activities.needs_leave(play, known, targets):
        wanted = use_power.by(
            who,
            power,
            way=way,
            targets=targets,
            pool=pool,
            answer=answer,
            mods=mods,
            declared=True,
            amount=known.amount,
        )
        ask_leave(play, "contest", wanted, "uses a power")
        return
    if play.system.power_rules().can_be_stopped(known) and targets and not paid:
        targets = [one for one in targets if goes_ahead(play, who, one, ("power", *known.activity.tags))]
        if not targets:
            return
    is_one_roll = known.activity.area and not known.activity.against and known.activity.rolled_by == "self"
    each, also = (targets[:1], targets[1:]) if is_one_roll else (targets, ())
    # What is paid after the roll goes with the last target's, so that it touches none of them.
    for place, target in enumerate(each or [None], start=1):
        owes = (owing or not paid) and place >= len(each)
        against = activities.answered(play, known, target, pool, mods, owing=owes)
        use = Use(known, target, mods, answer, against, place=place, targets=tuple(targets))
        activities.carry_out(play, use, pool, pays_first=not paid and place == 1, pays_after=owes, also=also)
