"""Holding off a frenzy: an extended roll, which one failure loses."""

from __future__ import annotations

from gloaming.engine.dice.request import Request
from gloaming.engine.effects.cause import Cause
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.rolls import Roll
from gloaming.engine.model.task import Task
from gloaming.engine.model.text import counted, key_of
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework import tasks
from gloaming.engine.systems.framework.conditions import inflict, relieve
from gloaming.engine.systems.framework.performing import perform
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.prompts import ask_afresh, withdraw
from gloaming.engine.systems.framework.triggers import moment_comes
from gloaming.engine.systems.nwod import extended, morality
from gloaming.engine.systems.nwod.command_groups import vampire_command
from gloaming.engine.systems.nwod.health import is_down
from gloaming.engine.systems.nwod.pools import FRENZY
from gloaming.engine.systems.nwod.table_reading import row_name

_FRENZIED = "Frenzy"
_MOST_SUCCESSES = 30


def _struggle_of(play: Play, who: Character) -> Task | None:
    running = (task for task in tasks.all_tasks(play) if task.kind == FRENZY and not task.result)
    return next((task for task in running if task.who_id == who.id), None)


def _stop_struggling(play: Play, who: Character) -> None:
    withdraw(play, FRENZY, who)
    if task := _struggle_of(play, who):
        tasks.drop_task(play, task)


def end_frenzy(play: Play, who: Character) -> None:
    """End both a frenzy and the struggle against one, for someone who is down."""
    _stop_struggling(play, who)
    relieve(play, who, _FRENZIED)


def scene_ends(play: Play) -> None:
    for task in tasks.all_tasks(play):
        if task.kind == FRENZY:
            tasks.drop_task(play, task)
    withdraw(play, FRENZY)


def _give_in(play: Play, who: Character) -> None:
    inflict(play, who, _FRENZIED)
    moment_comes(play, who, "frenzied")


def frenzy_rolled(play: Play, task: Task, roll: Roll) -> Task:
    who = play.character(task.who_id)
    withdraw(play, FRENZY, who)
    if not roll.successes:
        _give_in(play, who)
        if roll.outcome == "dramatic failure":
            morality.gain_derangement(play, who)
        return task._replace(result="lost")
    if task.progress >= task.goal:
        play.tell(f"{who} masters the Beast", "good")
    else:
        text = f"{who} holds the Beast back for {counted(roll.successes, 'turn')}, and must then roll again or yield"
        ask_afresh(play, who, FRENZY, text, {"roll": frenzy.by(who), "yield": frenzy.by(who, yields=True)})
    return task


@vampire_command(
    "frenzy",
    "Resist a frenzy with Resolve + Composure, until its successes are reached or a roll fails; or yield to it",
    example="frenzy fear 3",
    aliases=("resist frenzy",),
)
def frenzy(
    play: Play,
    provocation: str = row_name("provocations", default=""),
    successes: int = arg.number(default=0, low=1, high=_MOST_SUCCESSES),
    yields: bool = arg.flag("yield"),
    mods: Request = arg.mods(),
) -> None:
    who, running = play.who, _struggle_of(play, play.who)
    if who.has(_FRENZIED):
        raise Refusal(f"{who} is in a frenzy already.")
    if yields:
        if successes or mods != Request():
            raise Refusal("Yielding to a frenzy takes no roll.")
        _stop_struggling(play, who)
        _give_in(play, who)
        return
    row = play.tables["provocations"].row(provocation or "Anger")
    stated, mods = successes or mods.difficulty, mods._replace(difficulty=None)
    goal, tag = max(1, stated or row["successes"]), f"{key_of(row['kind'])}_{FRENZY}"
    task = Task(0, "Frenzy", goal, who_id=who.id, pool="resolve+composure", kind=FRENZY, details={"tag": tag})
    if running and (stated or provocation) and goal < running.goal:
        play.require_authority("lower the successes that a frenzy takes")
    restated = []
    if stated or provocation:
        restated.append("goal")
    if provocation:
        restated.append("details")
    extended.begin_or_continue(play, task, mods, restated)


def provoke(play: Play, who: Character, difficulty: int | None, cause: Cause) -> None:
    """For the step `test = "frenzy"`, whose difficulty is the successes needed."""
    if who.is_vampire and not (is_down(who) or who.has(_FRENZIED)):
        perform(play, frenzy.by(who, successes=max(0, min(_MOST_SUCCESSES, difficulty or 0))))
