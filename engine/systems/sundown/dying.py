"""Dying: the deadline, death, and being saved from it."""

from __future__ import annotations

from collections.abc import Iterator

from gloaming.engine.model.gametime import HOUR, clock_text, duration_text
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.conditions import inflict, relieve, use_up
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.timers import Timer, alarm, repeating
from gloaming.engine.systems.sundown.health import DEAD, DYING, keep_layers, layers_of

_TIME_TO_ESCAPE = HOUR


def start_dying(play: Play, who: Character, seconds: int) -> str:
    """What to tell, or nothing if death was as near already."""
    deadline = play.clock + seconds
    if who.has(DEAD) or (who.has(DYING) and 0 < who.recall("dies_at", 0) <= deadline):
        return ""
    who.remember("dies_at", deadline)
    inflict(play, who, DYING, quiet=True, note=f"Until {clock_text(deadline)}.")
    return f"{who} is dying, and has {duration_text(seconds)}"


def die(play: Play, who: Character) -> None:
    use_up(play, who, DYING)
    who.remember("dies_at", None)
    if not who.has(DEAD):
        who.remember("died_at", play.clock)
        inflict(play, who, DEAD, quiet=True)


def check_alive(play: Play, who: Character) -> None:
    """For what the incapacitated may still do."""
    if who.has(DEAD):
        play.forbid(f"{who} is down (Dead), and cannot act.")


def escape_death(play: Play, who: Character) -> None:
    if who.has(DEAD) and play.clock > who.recall("died_at", play.clock) + _TIME_TO_ESCAPE:
        play.forbid(f"{who} has been dead for too long to escape it.")
    relieve(play, who, DEAD)
    stabilise(play, who)


def stabilise(play: Play, who: Character) -> None:
    who.remember("dies_at", None)
    if not who.has(DEAD):
        who.remember("died_at", None)
    relieve(play, who, DYING)


def track_changed(play: Play, who: Character, amount: int) -> None:
    track = who.track()
    layers = layers_of(who, track)
    keep_layers(who, layers)
    if amount > 0 and layers.lethal >= track.boxes:
        if news := start_dying(play, who, HOUR):
            play.tell(news, "dire")
    elif amount < 0 and not track.is_full:
        stabilise(play, who)


def timers(play: Play, who: Character) -> Iterator[Timer]:
    def run_out() -> None:
        if who.has(DYING) and not who.has(DEAD):
            die(play, who)
            play.tell(f"{who} dies", "dire")

    if who.recall("dies_at", 0) > 0:
        yield from alarm(who, "dies_at", run_out)
    elif who.has(DYING) and not who.has(DEAD):
        # The condition was given by hand, with no deadline.
        yield repeating("dying", HOUR, run_out)
