"""What After Sundown makes of a power: its tags, its one roll for all targets, resistance, and net hits as time."""

from __future__ import annotations

from collections.abc import Iterable
from math import ceil, log2
from types import MappingProxyType
from typing import TypeVar

from gloaming.engine.dice.request import Request
from gloaming.engine.effects.cause import Cause
from gloaming.engine.effects.flags import grants
from gloaming.engine.effects.model import Activity, Lasts, Step
from gloaming.engine.effects.sources import effects_of
from gloaming.engine.effects.ways import way_named
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.gametime import MINUTE, duration_text
from gloaming.engine.model.rolls import Pool, Roll
from gloaming.engine.model.text import counted
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.conditions import texts_in
from gloaming.engine.systems.framework.actions import FREE
from gloaming.engine.systems.framework.conditions import inflict
from gloaming.engine.systems.framework.currencies import Currency
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.powers import Power, PowerRules, Use
from gloaming.engine.systems.framework.triggers import moment_comes
from gloaming.engine.systems.sundown import attacks, disciplines, resistance, time_chart
from gloaming.engine.systems.sundown.frenzy import FRENZY
from gloaming.engine.systems.sundown.pools import MAGIC, without_threshold
from gloaming.engine.systems.sundown.sheet import MONSTERS

CELERITY = "Celerity"
ATTACK = "attack"

_ENVENOMED = "Envenomed"
_VENOM_TIME = 2 * MINUTE

Lasting = TypeVar("Lasting", Activity, Step)


def _resist_venom(play: Play, who: Character, delay: int | None, cause: Cause) -> None:
    """The hits do not lessen the damage, but add to the delay between its boxes."""
    hits = play.roll(resistance.resistance_pool(play, who, "physical")).successes
    inflict(play, who, _ENVENOMED, level=(delay or 0) + hits, ends_at=play.clock + _VENOM_TIME)


def _tags(who: Character, power: Power, row: Doc) -> tuple[str, ...]:
    activity, table = power.activity, who.tables["disciplines"]
    of_disciplines = (table.find(name) or {} for name in disciplines.disciplines_of(who, row))
    inherited = [texts_in(discipline.get("tags", ())) for discipline in of_disciplines]
    is_magic = "power" in activity.cost or (power.held_in == "powers" and activity.action not in (FREE, "none"))
    tags = list(activity.tags)
    # A Devotion is no part of either of its Disciplines.
    if len(inherited) == 1:
        tags += inherited[0]
    if is_magic:
        tags.append(MAGIC)
    return tuple(tags)


def _judged_again(play: Play, first: Roll, pool: Pool) -> Roll:
    """The same dice, against what a further target brings."""
    changed = first.pool._replace(difficulty=pool.difficulty, successes=pool.successes, tags=pool.tags, at=pool.at)
    return play.system.revised(first, changed, play.dice)


def _own_roll(play: Play, use: Use, pool: Pool, rival: Pool | None = None) -> Roll:
    """One roll serves for all of a line's targets."""
    if use.place > 1 and (first := play.roll_like(pool)):
        return _judged_again(play, first, play.affected(pool))
    return play.roll(pool, rival=rival)


def _lengthened(play: Play, use: Use, net_hits: int) -> Use:
    times: set[int] = set()

    def longer(part: Lasting) -> Lasting:
        if not (part.lasts and part.lasts.seconds):
            return part
        seconds = time_chart.time_lengthened(play, part.lasts.seconds, net_hits)
        times.add(seconds)
        return part._replace(lasts=Lasts(seconds=seconds))

    activity = longer(use.power.activity)
    activity = activity._replace(on={outcome: tuple(map(longer, steps)) for outcome, steps in activity.on.items()})
    for seconds in sorted(times):
        play.confide(play.who, f"{use.power.name} lasts {duration_text(seconds)}")
    return use._replace(power=use.power._replace(activity=activity))


class Powers(PowerRules):
    """Tells the framework how a power is paid for, rolled and resisted, and what its net hits do."""

    action = "complex"
    currencies = MappingProxyType({"power": Currency("power", "Power", MONSTERS), "edge": Currency("charges", "Edge")})
    tests = MappingProxyType({"venom": _resist_venom})

    def unlisted(self, who: Character) -> Iterable[Doc]:
        """A power of a chronicle's own that gives passes is enough for Celerity."""
        return [who.tables["disciplines"].row(CELERITY)] if disciplines.celerity_tier(who) else []

    def completed(self, who: Character, power: Power) -> Power:
        row = disciplines.row_of(who, power.name) if power.held_in == "powers" else {}
        activity = power.activity._replace(tags=_tags(who, power, row))
        if row.get("in_frenzy") and who.has(FRENZY):
            activity = activity._replace(action=str(row["in_frenzy"]), cost={})
        return power._replace(activity=activity)

    def check(self, play: Play, who: Character, power: Power) -> None:
        """A Discipline's power takes one target, unless something says more."""
        activity, row = power.activity, disciplines.row_of(who, power.name)
        if power.targets == 1 or not row.get("discipline") or row.get("many_targets"):
            return
        if not (activity.area or activity.targets or grants(who, "crowds", tags=activity.tags)):
            play.forbid(f"{power.name} takes one target.")

    def why_not_learn(self, who: Character, held_in: str, item: Doc) -> str:
        row = disciplines.row_of(who, item["name"]) if held_in == "powers" else {}
        return super().why_not_learn(who, held_in, item) or disciplines.why_not_learn(who, row)

    def pool(self, play: Play, use: Use, traits: Request | str) -> Pool:
        who, activity, is_crowd = play.who, use.power.activity, len(use.targets) > 1
        reach = str(disciplines.row_of(who, use.power.name).get("reach", ""))
        shot, mods = attacks.shot_in(play, use.mods, reach)
        tags = attacks.tags_of(play, shot, use.target) if ATTACK in activity.tags else []
        aimed = use._replace(power=use.power._replace(activity=activity._replace(tags=(*activity.tags, *tags))))
        pool = super().pool(play, aimed._replace(mods=mods), traits)
        if is_crowd and grants(who, "crowds", tags=activity.tags):
            doublings = ceil(log2(len(use.targets)))
            pool = pool.plus(counted(len(use.targets), "target"), -doublings, who.id)
        if ATTACK in activity.tags and activity.difficulty is None:
            return attacks.with_attack_threshold(play, pool, use.target, shot, accurate=attacks.band_of(play, reach))
        return pool

    def roll(self, play: Play, use: Use, pool: Pool) -> Roll | None:
        if use.power.activity.against and use.target:
            return self.contest(play, use, use.target, pool)
        return _own_roll(play, use, pool)

    def oppose(self, play: Play, use: Use, mine: Pool, theirs: Pool) -> Roll:
        """The target's hits come off the user's, and a tie leaves none."""
        roll = _own_roll(play, use, without_threshold(mine), rival=without_threshold(theirs))
        net = roll.successes - play.roll(without_threshold(theirs)).successes
        play.tell(f"{play.who} beats {use.target} by {net}" if net > 0 else f"{use.target} holds out", "mixed")
        return roll._replace(won=net > 0, margin=max(0, net), outcome="success" if net > 0 else "failure")

    def rolled(self, play: Play, use: Use, roll: Roll | None) -> Use:
        activity, row = use.power.activity, disciplines.row_of(play.who, use.power.name)
        if roll is None:
            return use
        if ATTACK in activity.tags and use.target:
            if not roll.won and "always" not in activity.on:
                play.tell(f"{play.who} misses {use.target}")
            moment_comes(play, use.target, "attacked", play.who, tags=roll.pool.tags)
        # In a contest the first net hit only wins it.
        net_hits = roll.margin - 1 if activity.against and use.target else roll.margin
        if row.get("hits_save_time") and (roll.won or use.place == 1):
            play.confide(play.who, time_chart.timing_text(play, activity.takes, roll._replace(margin=net_hits)))
        return _lengthened(play, use, net_hits) if row.get("hits_add_time") and roll.won else use

    def reminder(self, use: Use) -> str:
        """For a use that changes no number and gives nobody a condition."""
        power = use.power
        way = way_named(power.item, power.way) or {}
        if effects_of(power.item) or effects_of(way) or (use.target and any(power.activity.on.values())):
            return ""
        is_told_by_its_steps = any(step.to == "self" for steps in power.activity.on.values() for step in steps)
        return "" if is_told_by_its_steps else str(way.get("about") or power.item.get("about", ""))
