"""Turns, scenes, game sessions, stories and downtime."""

from __future__ import annotations

from gloaming.engine.model import limits
from gloaming.engine.model.documents import TABLE
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.gametime import DAY, HOUR, MINUTE, Period, clock_text, duration_text
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework import turns
from gloaming.engine.systems.framework.clock import pass_time
from gloaming.engine.systems.framework.conditions import end_conditions, expire
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.prompts import finish_waiting_actions
from gloaming.engine.systems.framework.triggers import moment_comes
from gloaming.engine.systems.framework.wearing_out import renew_uses

_SETTINGS = {"group": "Time", "kind": "time", "access": "storyteller"}
_WITHIN_A_FIGHT = ("turn", "next turn", "round", "fight")


def _close_period(play: Play, period: Period) -> None:
    for who in play.cast():
        moment_comes(play, who, f"{period}_end")
    renew_uses(play, period)


def _end_turn(play: Play) -> None:
    if play.fight:
        turns.end_turn(play, play.fight)
        return
    play.tell("A turn passes")
    pass_time(play, play.system.fight.round_seconds)
    play.system.period_ends(play, "turn")


def _end_round(play: Play) -> None:
    """Whoever has yet to act passes."""
    ending = turns.the_fight(play).round
    for _ in range(limits.TIMED_EVENTS):
        if not play.fight or play.fight.round != ending:
            return
        turns.end_turn(play, play.fight)
    raise Refusal("That round cannot end, since nobody's turn passes.")


def end_scene(play: Play) -> None:
    finish_waiting_actions(play)
    if play.fight:
        turns.end_fight(play, play.fight)
    name = play.get(TABLE, "scene")
    play.tell(f"The scene ends: {name}" if name else "The scene ends", "mixed")
    play.put(TABLE, ("scene",), None)
    play.put(TABLE, ("requests",), None)
    _close_period(play, "scene")
    play.put(TABLE, ("conditions",), None)
    expire(play, "scene", and_shorter=_WITHIN_A_FIGHT)
    play.system.period_ends(play, "scene")


def _end_longer(play: Play, period: Period, text: str) -> None:
    play.tell(text, "mixed")
    _close_period(play, period)
    expire(play, period)
    play.system.period_ends(play, period)


@command(
    "end", "End a period and the shorter ones in it; a chapter is a game session", example="end scene", **_SETTINGS
)
def end(
    play: Play, period: str = arg.choice(("turn", "round", "fight", "scene", "session", "chapter", "story"))
) -> None:
    if period == "turn":
        _end_turn(play)
    elif period == "round":
        _end_round(play)
    elif period == "fight":
        turns.end_fight(play, turns.the_fight(play))
    else:
        end_scene(play)
    if period in ("session", "chapter", "story"):
        _end_longer(play, "session", f"Session {play.session} ends")
        play.put(TABLE, ("session",), play.session + 1)
    if period == "story":
        _end_longer(play, "story", "The story ends")


@command("scene", "Begin a scene, ending the one before", example="scene The roof", **_SETTINGS)
def scene(play: Play, name: str = arg.text()) -> None:
    if play.get(TABLE, "scene"):
        end_scene(play)
    play.put(TABLE, ("scene",), name)
    play.tell(f"Scene: {name}", "mixed")


@command("pass", "Move the game clock on within the scene", example="pass 10 minutes", **_SETTINGS)
def let_pass(play: Play, time: int = arg.duration()) -> None:
    play.tell(f"{duration_text(time).capitalize()} later: {clock_text(play.clock + time)}")
    pass_time(play, time)


@command("downtime", "End the scene and skip ahead", example="downtime 3 days", **_SETTINGS)
def downtime(play: Play, time: int = arg.duration()) -> None:
    end_scene(play)
    # Any number of scenes would fit into it.
    for who in play.cast(having="conditions"):
        end_conditions(play, who, lambda held: held.until == "scene")
    play.tell(f"Downtime, {duration_text(time)}: {clock_text(play.clock + time)}", "mixed")
    pass_time(play, time, resting=True)
    play.system.period_ends(play, "downtime")


@command("time", "Move the game clock on to a time of day", example="time 23:30", **_SETTINGS)
def set_time(play: Play, hour: str = arg.text()) -> None:
    hours, _, minutes = hour.partition(":")
    parts = [int(part) for part in (hours, minutes or "0") if part.isdecimal() and len(part) <= 2]
    if len(parts) != 2 or parts[0] > 23 or parts[1] > 59:
        raise Refusal("Give a time of day such as 23:30.")
    let_pass(play, (parts[0] * HOUR + parts[1] * MINUTE - play.clock) % DAY)
