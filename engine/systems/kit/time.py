"""The game clock."""

from __future__ import annotations

from gloaming.engine.model.documents import TABLE
from gloaming.engine.systems.kit.conditions import end_conditions
from gloaming.engine.systems.kit.play import Play


def pass_time(play: Play, seconds: int) -> None:
    if seconds <= 0:
        return
    play.put(TABLE, ("clock",), play.clock + seconds)
    for who in play.cast(having="conditions"):
        end_conditions(play, who, lambda held: 0 < held.ends_at <= play.clock)
    play.system.time_passes(play, seconds)
