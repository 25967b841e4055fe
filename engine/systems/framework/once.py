"""What may be done only once in a while."""

from __future__ import annotations

from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.play import Play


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
