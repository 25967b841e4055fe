"""Giving, enforcing and ending conditions."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from gloaming.engine.effects.flags import preventing
from gloaming.engine.effects.situation import Situation
from gloaming.engine.effects.sources import effects_of
from gloaming.engine.effects.wording import what_it_modifies, what_it_prevents
from gloaming.engine.fight.durations import Test, count_down, remove_conditions
from gloaming.engine.model.documents import Doc, named
from gloaming.engine.model.events import ConditionGained, ConditionLost
from gloaming.engine.model.text import fold, listed
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.conditions import Condition
from gloaming.engine.sheet.items import overlaid
from gloaming.engine.systems.framework.play import Play


def _costs_an_action(play: Play, who: Character, condition: Doc) -> bool:
    fight = play.fight
    if not fight or fight.current != who.id:
        return False
    prevented = {action for effect in effects_of(condition) for action in effect.prevents}
    return any(
        action in prevented and left > fight.spent(who.id, action)
        for action, left in play.system.fight.budget(play, who).items()
    )


def inflict(play: Play, who: Character, name: str, *, quiet: bool = False, **details: Any) -> None:
    """Give a condition, or renew it. `details` are fields of `Condition` that differ from its row in the table.

    One that lasts until the end of a turn outlasts the turn in which it is given, unless it costs an action there.
    """
    row = who.condition_row(name, details.get("power", ""))
    known, fight = overlaid(row, {key: value for key, value in details.items() if value is not None}), play.fight
    if group := fold(str(known.get("group", ""))):
        end_conditions(play, who, lambda held: fold(held.group) == group and fold(held.name) != fold(row["name"]))
    if (
        known.get("until") == "turn"
        and fight
        and fight.current == (known.get("of") or who.id)
        and not _costs_an_action(play, who, known)
    ):
        details["times"] = known.get("times", 1) + 1
    who.put(("conditions", named(row["name"])), {"name": row["name"], **details})
    if held := who.condition(row["name"]):
        title = "" if held.title == held.name else held.title
        gained = ConditionGained(who.id, held.name, title, quiet=quiet, secret=held.secret)
        if not quiet:
            situation = Situation(who) if who.player or held.secret else None
            gained = gained._replace(
                prevents=what_it_prevents(held),
                modifies=what_it_modifies(held, situation, bearer=who, own=who.schema.effect_words),
            )
        play.record(gained)
        play.reactions.condition_gained(play, who, held)


def lower(play: Play, who: Character, name: str, by: int) -> None:
    """Take so much from a condition's level, which ends it at 0."""
    if (held := who.condition(name)) and held.level > by:
        who.put(("conditions", named(held.name), "level"), held.level - by)
    elif held:
        end_conditions(play, who, held.is_same)


def power_mark(who: Character, power: str) -> str:
    """For a condition's `goes_with`."""
    return f"{who.id}:{fold(power)}"


def relieve(play: Play, who: Character, *names: str) -> bool:
    """End any of these conditions, and say whether there was one."""
    folded = set(map(fold, names))
    return end_conditions(play, who, lambda held: fold(held.name) in folded)


def end_conditions(play: Play, who: Character, test: Test) -> bool:
    return "conditions" in who.sheet and announce_ended(play, who, remove_conditions(who, test))


def use_up(play: Play, who: Character, *names: str) -> None:
    """End any of these conditions with no line in the log, as an attack does its aim."""
    folded = set(map(fold, names))
    announce_ended(play, who, remove_conditions(who, lambda held: fold(held.name) in folded), quiet=True)


def count_conditions(play: Play, who: Character, test: Test) -> None:
    """Take one from the duration of those that pass the test."""
    announce_ended(play, who, count_down(who, test))


def tick_conditions(play: Play, test_for: Callable[[Character], Test]) -> None:
    """Count down everyone's conditions that pass their bearer's test."""
    for who in play.cast(having="conditions"):
        count_conditions(play, who, test_for(who))


def expire(play: Play, moment: str, *, and_shorter: Iterable[str] = ()) -> None:
    """A period ends: what lasts that long counts down, and what is counted in shorter ones ends outright."""
    shorter = set(and_shorter)
    for who in play.cast(having="conditions"):
        end_conditions(play, who, lambda held: held.until in shorter or held.lapses in (moment, *shorter))
    tick_conditions(play, lambda who: lambda held: held.until == moment)


def _end_what_goes_with(play: Play, mark: str) -> None:
    for who in play.cast(having="conditions"):
        for held in [held for held in who.conditions if mark in held.goes_with]:
            if others := [other for other in held.goes_with if other != mark]:
                who.set_item("conditions", held.name, goes_with=others)
            else:
                end_conditions(play, who, held.is_same)


def announce_ended(play: Play, who: Character, ended: list[Condition], *, quiet: bool = False) -> bool:
    """Tell of conditions that have been taken off, and see to what follows from that."""
    for held in ended:
        play.record(ConditionLost(who.id, held.name, quiet, held.secret))
        if held.power:
            _end_what_goes_with(play, power_mark(who, held.name))
        play.reactions.condition_ended(play, who, held)
    return bool(ended)


def check_free_to(play: Play, who: Character, *actions: str, target: Character | None = None) -> None:
    """Forbid these commands, tags or kinds of action, if an effect on the character or on the target stops them."""
    if (borne := preventing(who, actions, target)) is None:
        return
    held, barred = borne.source.condition, listed(word.replace("_", " ") for word in borne.effect.prevents)
    if target and borne.effect.side == "target":
        is_known = borne.source.is_seen or target.player or play.seat.is_storyteller
        play.forbid(
            f"{target} has {borne.label}: no {barred} against them."
            if is_known
            else f"That cannot be done to {target}."
        )
    elif held and not held.power:
        ending = f" It ends with {held.what_ends_it}." if held.what_ends_it else ""
        play.forbid(f"{who} is {held.name}: no {barred}.{ending}")
    else:
        play.forbid(f"{who} has {borne.label}: no {barred}.")


def ends_something(action: str) -> Callable[[Play, Character], bool]:
    """Whether a character has a condition that this command ends. It suits the command's `relevant`."""
    return lambda play, who: any(action in held.ended_by for held in who.conditions)


def bind(play: Play, one: Character, mine: str, other: Character, theirs: str) -> None:
    """Give two characters a pair of conditions, as in a grapple. Each names the other as its source."""
    inflict(play, one, mine, quiet=True, source=other.id)
    inflict(play, other, theirs, quiet=True, source=one.id)


def partner(play: Play, who: Character, mine: str, theirs: str) -> Character | None:
    """The other one of such a pair, as long as both halves stand."""
    held = who.condition(mine)
    other = play.find(held.source) if held else None
    answering = other.condition(theirs) if other else None
    return other if answering and answering.source == who.id else None
