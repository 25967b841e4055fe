"""The command `end`, which leaves a round that was never fought out of a fight's length."""

from __future__ import annotations

from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.shared_commands.time import end
from gloaming.engine.systems.v20.rounds import is_round_unfought


def _end(play: Play, period: str) -> None:
    """A round begins as soon as the last one ends, so the end of a fight often comes at the start of another."""
    fight = play.fight
    if period == "fight" and fight and fight.round > 1 and is_round_unfought(play, fight):
        fight.put(("round",), fight.round - 1)
    end(play, period)


END = end.command._replace(run=_end)
