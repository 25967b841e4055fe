"""What a character is kept from, is granted, or ignores."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from gloaming.engine.effects.situation import Situation
from gloaming.engine.effects.sources import HeldEffect, effects_borne_by
from gloaming.engine.model.rolls import taken_tag
from gloaming.engine.model.text import fold
from gloaming.engine.sheet.character import Character


def _is_group_ignored(borne: HeldEffect, situation: Situation) -> bool:
    """Whoever rolls or strikes can ignore a whole `group`, such as every degree of concealment."""
    if not borne.effect.group or borne.effect.kind == "flag":
        return False
    if borne.effect.side == "target":
        if situation.other is None:
            return False
        situation = situation._replace(bearer=situation.other, other=situation.bearer)
    return fold(borne.effect.group) in ignored_in(situation)


def is_in_force(borne: HeldEffect, situation: Situation) -> bool:
    is_wanted = not borne.effect.offered or taken_tag(borne.label) in situation.tags
    return is_wanted and borne.holds(situation) and not _is_group_ignored(borne, situation)


def flags_in(situation: Situation, side: str = "own") -> Iterator[HeldEffect]:
    borne = effects_borne_by(situation.bearer).flags
    return (one for one in borne if one.effect.side == side and is_in_force(one, situation))


def ignored_in(situation: Situation) -> set[str]:
    """Folded: the names of conditions and other sources that do not count, groups of effects, and roles of terms."""
    if not (ignoring := effects_borne_by(situation.bearer).ignoring):
        return set()
    return {fold(word) for one in ignoring if is_in_force(one, situation) for word in one.effect.ignore}


def ignores(who: Character, what: str, tags: Iterable[str] = ()) -> bool:
    return fold(what) in ignored_in(Situation(who, tags=frozenset(tags)))


def granted(who: Character, other: Character | None = None, tags: Iterable[str] = ()) -> dict[str, HeldEffect]:
    """By folded name: weapons from the table, and whatever else the system lets an effect grant."""
    return _granted(effects_borne_by(who).granting, who, other, tags)


def _granted(
    flags: list[HeldEffect], who: Character, other: Character | None, tags: Iterable[str]
) -> dict[str, HeldEffect]:
    if not flags:
        return {}
    situation = Situation(who, other, frozenset(tags))
    giving = [one for one in flags if is_in_force(one, situation)]
    ignored = ignored_in(situation) if giving else ()
    return {fold(word): one for one in giving if not one.is_among(ignored) for word in one.effect.grants}


def grants(who: Character, what: str, other: Character | None = None, tags: Iterable[str] = ()) -> bool:
    flags = effects_borne_by(who).granters.get(fold(what))
    return bool(flags and _granted(flags, who, other, tags))


def _first_to_prevent(situation: Situation, side: str, doing: set[str], ignored: set[str]) -> HeldEffect | None:
    for one in flags_in(situation, side):
        ended_by = one.source.condition.ended_by if one.source.condition and side == "own" else ()
        is_stopped = not doing.isdisjoint(map(fold, one.effect.prevents)) and doing.isdisjoint(map(fold, ended_by))
        if is_stopped and not one.is_among(ignored):
            return one
    return None


def preventing(who: Character, actions: Iterable[str], target: Character | None = None) -> HeldEffect | None:
    """Whatever stops these commands, tags or kinds of action: on the character, or on the `target` of them.

    What ends a condition is never stopped by it.
    """
    tags = frozenset(actions)
    doing = set(map(fold, tags))
    if doing.isdisjoint(effects_borne_by(who).prevented) and (
        not target or doing.isdisjoint(effects_borne_by(target).prevented)
    ):
        return None
    situation = Situation(who, target, tags)
    ignored = ignored_in(situation)
    own = _first_to_prevent(situation, "own", doing, ignored)
    if own or not target:
        return own
    return _first_to_prevent(Situation(target, who, tags), "target", doing, ignored)
