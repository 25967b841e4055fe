"""Extended actions: what a roll adds to one, races, and helping with someone else's."""

from __future__ import annotations

from gloaming.engine.dice.request import Request
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.rolls import Roll
from gloaming.engine.model.task import Task
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework import tasks
from gloaming.engine.systems.framework.actions import check_other
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.shared_commands import tasks as task_commands
from gloaming.engine.systems.shared_commands.rolling import has_consent, rival_request
from gloaming.engine.systems.v20.dice import BOTCH

_RACE = "race"


def _progress_after(play: Play, task: Task, progress: int, roll: Roll) -> int:
    if roll.outcome != BOTCH or not play.house_rule("botch_resets_tasks"):
        return progress + roll.successes
    tasks.tell_of(play, task, f"{task.name}: {play.character(roll.pool.who_id)} botches, and starts again from nothing")
    return 0


def task_rolled(play: Play, task: Task, roll: Roll, rival: Roll | None) -> Task:
    if rival is None or task.kind == _RACE:
        progress = _progress_after(play, task, task.progress, roll)
        theirs = _progress_after(play, task, task.rival_progress, rival) if rival else task.rival_progress
        return task._replace(progress=progress, rival_progress=theirs)
    lead = roll.successes - rival.successes
    return task._replace(progress=task.progress + max(0, lead), rival_progress=task.rival_progress + max(0, -lead))


@command(
    "race",
    "Start a chase: each side keeps all its successes, and the first to the goal wins",
    example="race Getaway 10 POOL vs NAME POOL",
    aliases=("chase",),
    group=task_commands.TASKS,
    actor=True,
)
def race(
    play: Play,
    name: str = arg.name(),
    goal: int = arg.number(low=1),
    pool: Request = arg.pool(),
    rival: Character = arg.character(keyword="vs"),
    theirs: Request | None = arg.pool(default=None, of="rival"),
    interval: int = arg.duration(default=0, keyword="every"),
    limit: int = arg.number(default=0, keyword="limit"),
) -> None:
    check_other(play.who, rival)
    play.pool(play.who, pool)
    theirs = rival_request(play, rival, theirs, pool)
    again = race.by(play.who, name, goal, pool, rival=rival, theirs=theirs, interval=interval, limit=limit)
    if not has_consent(play, rival, again):
        return
    task_commands.start(play, name, goal, pool, rival=rival, theirs=theirs, interval=interval, limit=limit)
    newest = max(tasks.all_tasks(play), key=lambda task: task.id)
    tasks.save_task(play, newest._replace(kind=_RACE))


@command(
    "assist",
    "Add your successes to someone else's extended action",
    example="assist door POOL",
    group=task_commands.TASKS,
    actor=True,
)
def assist(play: Play, task: str = arg.choice(tasks.task_names), pool: Request = arg.pool(default=Request())) -> None:
    running = tasks.task_named(play, task)
    if running.result:
        raise Refusal(f"“{task}” is over: {running.result}.")
    if not running.who_id:
        raise Refusal(f"“{task}” is a clock, which nobody rolls for.")
    if running.who_id == play.who.id:
        raise Refusal(f"That is {play.who}'s own task. Go on with: work {task.lower()}")
    if not tasks.is_open_to_all(play, running):
        play.keep_secret(running.details.get("seat", ""))
    if not pool.names_a_pool:
        if not (owner := play.find(running.who_id)) or not (owner.player or play.has_authority):
            raise Refusal("Name the pool that you help with.")
        asked = play.request(None, running.pool)
        picks = tuple(pick._replace(specialty="") for pick in asked.picks)
        difficulty = asked.numbers[0] if asked.numbers else asked.difficulty
        pool = Request(picks, asked.dice, difficulty=None if pool.numbers else difficulty).merged(pool)
    roll = play.roll(play.pool(play.who, pool, label=f"helps with {task}", tags=["extended", "teamwork"]))
    running = tasks.settled(running._replace(progress=running.progress + roll.successes))
    tasks.save_task(play, running)
    tasks.tell_progress(play, running)
    if roll.outcome == BOTCH:
        tasks.tell_of(play, running, f"{play.who} botched: the Storyteller says whether that ruins it for all")
