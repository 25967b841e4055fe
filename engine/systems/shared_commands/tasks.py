"""Extended tasks and clocks."""

from __future__ import annotations

from gloaming.engine.dice.request import Request
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.task import Task
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework import tasks
from gloaming.engine.systems.framework.actions import check_up
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.shared_commands.rolling import has_consent, rival_request

TASKS = "Tasks and clocks"
_TASK = arg.choice(tasks.task_names)


@command(
    "task",
    "Start an extended task that needs so many successes",
    example="task Door 15 POOL every 1 turn",
    aliases=("extended",),
    group=TASKS,
    actor=True,
)
def start(
    play: Play,
    name: str = arg.name(),
    goal: int = arg.number(low=1),
    pool: Request = arg.pool(),
    rival: Character | None = arg.character(default=None, keyword="vs"),
    theirs: Request | None = arg.pool(default=None, of="rival"),
    interval: int = arg.duration(default=0, keyword="every"),
    limit: int = arg.number(default=0, keyword="limit"),
) -> None:
    play.pool(play.who, pool)
    task = Task(0, name, goal, limit=limit, interval=interval, who_id=play.who.id, pool=pool.text)
    if rival:
        theirs = rival_request(play, rival, theirs, pool)
        task = task._replace(rival=rival.id, rival_pool=theirs.text)
        wanted = start.by(play.who, name, goal, pool, rival=rival, theirs=theirs, interval=interval, limit=limit)
        if not has_consent(play, rival, wanted):
            return
    task = tasks.start_task(play, task)
    against = f" against {rival}" if rival else ""
    tasks.tell_progress(play, task, f"{play.who} starts {name}{against}")


def _own_task(play: Play, name: str) -> Task:
    task = tasks.task_named(play, name)
    who = play.find(task.who_id)
    if who is None:
        play.require_authority("change that")
    else:
        play.require_control(who)
    return task


@command(
    "work", "Make a task's next roll, with more options or another pool if given", example="work door", group=TASKS
)
def work(play: Play, task: str = _TASK, pool: Request | None = arg.pool(default=None, of="task")) -> None:
    running = _own_task(play, task)
    if not running.who_id and not (pool and pool.names_a_pool):
        raise Refusal(f"“{task}” is a clock. Advance it with tick, or name a pool.")
    check_up(play, play.find(running.who_id) or play.who)
    tasks.roll_task(play, running, pool)


@command(
    "clock",
    "Start a clock of so many segments; add secret to keep it from the players",
    example="clock Alarm 4",
    group=TASKS,
    access="storyteller",
)
def clock(play: Play, name: str = arg.name(), segments: int = arg.number(default=6, low=1, high=100)) -> None:
    task = tasks.start_task(play, Task(0, name, segments, kind="clock"))
    tasks.tell_of(play, task, f"Clock {name}: 0/{segments}")


@command(
    "tick",
    "Advance a clock or a task by hand, or wind it back",
    example="tick alarm 2",
    group=TASKS,
    access="storyteller",
)
def tick(play: Play, task: str = _TASK, by: int = arg.number(default=1, low=-1000)) -> None:
    running = tasks.task_named(play, task)
    progress = max(0, running.progress + by)
    running = running._replace(progress=progress if running.who_id else min(progress, running.goal), result="")
    running = tasks.settled(running)
    tasks.save_task(play, running)
    tasks.tell_progress(play, running)


@command("close", "Take a task or a clock off the table", aliases=("abandon",), group=TASKS)
def close(play: Play, task: str = _TASK) -> None:
    running = _own_task(play, task)
    tasks.drop_task(play, running)
    tasks.tell_progress(play, running, f"{running.name} is closed")
