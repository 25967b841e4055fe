"""Playing a line on a copy of the table, to learn what it would do."""

from __future__ import annotations

from typing import NamedTuple

from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.invocation import ParsedLine
from gloaming.engine.model.rolls import Pool
from gloaming.engine.systems.framework.command_dice import RehearsalDice, Rehearsed
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.table.interpreter import play_line


class Trial(NamedTuple):
    """The table after a line, or as far as its first dice, whose `pools` it has. It may have met a `refusal`."""

    play: Play
    pools: tuple[Pool, ...] = ()
    refusal: Refusal | None = None


def try_out(play: Play, line: ParsedLine) -> Trial:
    copy = Play(play.state, play.system, play.tables, play.commands, play.history, play.seat, RehearsalDice(play.seat))
    copy.actor, copy.notebook = play.actor, play.notebook
    if play.actor:
        copy.actor = copy.character(play.actor.id)
    try:
        play_line(copy, line)
    except Rehearsed as stop:
        return Trial(copy, tuple(pool for pool in (stop.pool, stop.rival) if pool))
    except Refusal as refusal:
        return Trial(copy, refusal=refusal)
    return Trial(copy)
