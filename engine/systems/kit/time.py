"""The game clock, what falls due on it, and what may be done only once in a while."""

from __future__ import annotations

from gloaming.engine.model.documents import TABLE
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.kit.conditions import end_conditions
from gloaming.engine.systems.kit.play import Play


def pass_time(play: Play, seconds: int) -> None:
    if seconds <= 0:
        return
    play.put(TABLE, ("clock",), play.clock + seconds)
    for who in play.cast(having="conditions"):
        end_conditions(play, who, lambda held: 0 < held.ends_at <= play.clock)
    play.system.time_passes(play, seconds)


def fallen_due(play: Play, key: str) -> list[Character]:
    """Those who remember a time under `key` that the clock has now reached. They forget it."""
    due = [who for who in play.cast(having="memory") if 0 < who.recall(key, 0) <= play.clock]
    for who in due:
        who.remember(key, None)
    return due


def once(play: Play, who: Character, key: str, refusal: str, period: str | int = True) -> None:
    """Forbid a second time in the `period`, such as a night's number. With none, it lasts until it is forgotten."""
    if who.get("memory", key) == period:
        play.forbid(refusal)
    who.remember(key, period)


def once_a_turn(play: Play, who: Character, key: str, refusal: str) -> None:
    """Turns are counted only in a fight."""
    if play.fight_of(who):
        once(play, who, key, refusal, play.turn)


def forget(play: Play, *keys: str) -> None:
    """Everyone forgets these, as when the scene that they counted in ends."""
    for who in play.cast(having="memory"):
        for key in keys:
            who.remember(key, None)
