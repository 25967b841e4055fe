"""Resisted actions: each side's successes take away from the other's."""

from __future__ import annotations

from gloaming.engine.model.rolls import Pool, Roll
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.v20.dice import resisted


def contest(play: Play, mine: Pool, theirs: Pool) -> tuple[Roll, Roll]:
    first, second = play.roll(mine, rival=theirs), play.roll(theirs)
    return (
        play.restate(first, resisted(first, second.successes)),
        play.restate(second, resisted(second, first.successes)),
    )
