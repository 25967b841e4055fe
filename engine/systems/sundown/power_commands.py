"""The commands `power` and `celerity`."""

from __future__ import annotations

from typing import Any

from gloaming.engine.dice.request import Request
from gloaming.engine.effects.model import Activity
from gloaming.engine.effects.reading import RowReader
from gloaming.engine.effects.sources import effects_of
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.rolls import Pool
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import activities, pools
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.actions import check_other, check_up
from gloaming.engine.systems.framework.conditions import check_free_to, inflict, relieve, use_up
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.powers import Power, Use, largest_pool, power_named, power_names, power_row
from gloaming.engine.systems.shared_commands import powers as shared_powers
from gloaming.engine.systems.sundown import attacks, disciplines
from gloaming.engine.systems.sundown.command_groups import EDGE_AND_POWER
from gloaming.engine.systems.sundown.pools import MAGIC
from gloaming.engine.systems.sundown.powers import ATTACK, CELERITY
from gloaming.engine.systems.sundown.rounds import AIMING
from gloaming.engine.systems.sundown.sheet import MONSTERS

QUICKENED = "Quickened"

_HOLDING_BACK = "Holding Back"
_OF_AN_ATTACK = [param for param in attacks.ATTACK.arguments if param.name in ("distance", "cover", "fast", "unaware")]


def _activate_celerity(play: Play) -> None:
    """From the Discipline's own row, which the MC can force on someone who lacks it."""
    row = play.tables["disciplines"].row(CELERITY)
    power = Power(CELERITY, row, RowReader(row).activity() or Activity(), "disciplines")
    check_free_to(play, play.who, MAGIC)
    activities.check_can_use(play, power, None)
    against = activities.answered(play, power, None, None, Request(), owing=False)
    use = Use(power, target=None, mods=Request(), answer="", against=against)
    activities.carry_out(play, use, None, pays_first=True, pays_after=True)


@command(
    "celerity",
    "Pay 3 power points for a scene of Celerity: initiative dice and extra passes; a number holds it to that tier",
    cost="free",
    aliases=("quicken",),
    key="C",
    relevant=lambda play, who: who.value("celerity_tier") > 0 and not who.has(QUICKENED),
    group=EDGE_AND_POWER,
    actor=True,
    kinds=MONSTERS,
)
def celerity(play: Play, tier: int | None = arg.number(default=None, low=1, high=len(disciplines.TIERS))) -> None:
    who, best = play.who, disciplines.celerity_tier(play.who)
    if (tier or 1) > best:
        play.forbid(f"{who}'s Celerity is only of tier {best}." if best else f"{who} has no Celerity.")
    if not who.has(QUICKENED):
        _activate_celerity(play)
    elif tier is None or min(tier, best) == who.value("celerity_tier"):
        raise Refusal(f"{who}'s Celerity is active already.")
    if tier and tier < best:
        # An opponent's tier is a secret.
        inflict(play, who, _HOLDING_BACK, level=tier, secret=True)
    else:
        relieve(play, who, _HOLDING_BACK)


def _is_celerity(play: Play, who: Character, name: str) -> bool:
    """Its powers all come on together, so to use any of them is to use it."""
    is_of_it = disciplines.disciplines_of(who, disciplines.row_of(who, name)) == [CELERITY]
    return is_of_it or name == CELERITY or bool(power_row(play, who, name).get("passes"))


def _use_celerity(play: Play, mods: Request, args: dict[str, Any]) -> None:
    has_more = mods._replace(numbers=mods.numbers[1:], text="") != Request() or mods.numbers[:1] == (0,)
    if has_more or args["targets"] or args["pool"]:
        raise Refusal("Celerity has no target and no roll. It takes only a tier, as in: power celerity 1")
    if not args["off"]:
        celerity(play, next(iter(mods.numbers), None))
    elif not relieve(play, play.who, QUICKENED):
        raise Refusal("Celerity is not active.")


def _best_pool(play: Play, activity: Activity) -> Request:
    """By its dice, since a skill that is untrained, or that a Discipline helps, is worth other than its rating."""
    purpose = Pool(tags=frozenset({"power", *activity.tags}))
    requests = (largest_pool(play, play.who, pool) for pool in activity.pool)
    return max(requests, key=lambda request: pools.build(play, play.who, request, purpose).total)


def _power(play: Play, *, distance: str, cover: int, fast: bool, unaware: bool, mods: Request, **args: Any) -> None:
    who, name = play.who, args["power"]
    if not disciplines.row_of(who, name).get("even_down"):
        check_up(play, who)
    activity = power_named(play, who, name, args["way"]).activity
    is_attack = ATTACK in activity.tags and not args["off"]
    if (distance or cover or fast or unaware) and not (is_attack and activity.difficulty is None):
        raise Refusal(f"Range, cover and the like change nothing for {name}.")
    if _is_celerity(play, who, name):
        _use_celerity(play, mods, args)
        return
    if is_attack and (mods.difficulty is not None or mods.numbers) and not activity.amount:
        play.require_authority("set an attack's threshold")
    if is_attack:
        for target in args["targets"]:
            check_other(who, target)
    if not args["pool"] and len(activity.pool) > 1 and activity.rolled_by == "self":
        args["pool"] = _best_pool(play, activity)
    mods = attacks.with_shot(play, mods, distance, cover=cover, fast=fast, unaware=unaware)
    shared_powers.use_power(play, mods=mods, **args)
    if is_attack:
        use_up(play, who, AIMING)


def _has_a_power_to_use(play: Play, who: Character) -> bool:
    rows = (power_row(play, who, name) for name in power_names(play, who) if not _is_celerity(play, who, name))
    return any("use" in row or row.get("pool") or not effects_of(row) for row in rows)


POWER = shared_powers.use_power.command._replace(
    run=_power,
    arguments=(*shared_powers.use_power.command.arguments, *_OF_AN_ATTACK),
    example="power vigor",
    usual_cost="complex",
    even_down=True,
    relevant=_has_a_power_to_use,
)
