"""Running tasks: starting one, rolling for it, and seeing it end."""

from __future__ import annotations

from gloaming.engine.dice.request import Request
from gloaming.engine.model.documents import TABLE
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.events import Note
from gloaming.engine.model.gametime import duration_text
from gloaming.engine.model.records import from_doc, to_doc
from gloaming.engine.model.task import Task
from gloaming.engine.model.text import counted, fold
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.prompts import next_id


def all_tasks(play: Play) -> list[Task]:
    return [from_doc(Task, doc) for doc in play.get(TABLE, "tasks", default=())]


def is_open_to_all(play: Play, task: Task) -> bool:
    who = play.find(task.who_id)
    return not task.hidden and not (who and who.hidden)


def visible_tasks(play: Play) -> list[Task]:
    """Those that the seat may know of: open ones, and hidden ones that a player has started for themselves."""
    return [
        task
        for task in all_tasks(play)
        if play.has_authority or is_open_to_all(play, task) or task.details.get("seat") == play.seat.name
    ]


def task_names(play: Play) -> list[str]:
    """For a command's `choice`; `task_named` then finds the task."""
    return [task.name for task in visible_tasks(play)]


def task_named(play: Play, name: str) -> Task:
    return {task.name: task for task in visible_tasks(play)}[name]


def save_task(play: Play, task: Task) -> None:
    play.put(TABLE, ("tasks", f"#{task.id}"), to_doc(task))


def drop_task(play: Play, task: Task) -> None:
    play.put(TABLE, ("tasks", f"#{task.id}"), None)


def tell_of(play: Play, task: Task, text: str) -> None:
    if is_open_to_all(play, task):
        play.tell(text, "good" if task.result == "done" else "plain")
    else:
        play.aside(text, *filter(None, [task.details.get("seat")]))


def tell_progress(play: Play, task: Task, heading: str = "") -> None:
    text = f"{heading or task.name}: {progress_text(task, for_players=False)}"
    public = f"{heading or task.name}: {progress_text(task, for_players=True)}"
    if is_open_to_all(play, task):
        play.record(Note(text, public, tone="good" if task.result == "done" else "plain"))
    else:
        tell_of(play, task, public if task.details.get("seat") else text)


def progress_text(task: Task, *, for_players: bool) -> str:
    goal, rival_goal = ("?", "?") if for_players and task.secret_goal else (task.goal, task.rival_goal)
    parts = [f"{task.progress}/{goal}"]
    if task.rival and task.rival_goal:
        parts.append(f"against {task.rival_progress}/{rival_goal}")
    if task.rolls:
        parts.append(f"roll {task.rolls} of {task.limit}" if task.limit else counted(task.rolls, "roll"))
    if task.seconds:
        parts.append(duration_text(task.seconds))
    if task.result:
        parts.append(task.result)
    return " · ".join(parts)


def start_task(play: Play, task: Task) -> Task:
    """Give it an id and save it. It replaces a finished task of its name. A `secret` line makes it hidden."""
    for other in visible_tasks(play):
        if fold(other.name) == fold(task.name):
            if not other.result:
                raise Refusal(f"“{other.name}” is running already. Go on with: work {other.name.lower()}")
            drop_task(play, other)
    task = task._replace(id=next_id(play, "tasks"), rival_goal=task.rival_goal or (task.goal if task.rival else 0))
    if play.is_secret:
        owner = {} if play.seat.is_storyteller else {"seat": play.seat.name}
        task = task._replace(hidden=True, details={**task.details, **owner})
    task = play.system.task_begins(play, task)
    save_task(play, task)
    return task


def settled(task: Task) -> Task:
    """With its result, if a side has reached its goal. When both have, the one further past it wins."""
    lead = task.progress - task.goal
    rival_lead = task.rival_progress - task.rival_goal if task.rival_goal else -1
    if task.result or max(lead, rival_lead) < 0 or lead == rival_lead:
        return task
    return task._replace(result="done" if lead > rival_lead else "lost")


def roll_task(play: Play, task: Task, mods: Request | None = None) -> Task:
    """Make the task's next roll, and its rival's. `mods` that name a pool stand in for the task's own."""
    if task.result:
        raise Refusal(f"“{task.name}” is over: {task.result}.")
    who, rival = play.find(task.who_id) or play.who, play.find(task.rival)
    if not is_open_to_all(play, task):
        play.keep_secret(task.details.get("seat", ""))
    tags = ["extended"]
    # A system may give a task a `tag` for its rolls.
    if "tag" in task.details:
        tags.append(str(task.details["tag"]))
    if mods and mods.names_a_pool:
        mine = play.pool(who, mods, label=task.name, tags=tags, at=rival)
    else:
        mine = play.pool(who, task.pool, mods, label=task.name, tags=tags, at=rival)
    theirs = None
    if rival:
        theirs = play.pool(rival, task.rival_pool, label=f"against {task.name}", tags=["extended", "rival"], at=who)
    roll = play.roll(mine, rival=theirs)
    rival_roll = play.roll(theirs) if theirs else None
    task = task._replace(rolls=task.rolls + 1, seconds=task.seconds + task.interval)
    task = settled(play.system.task_rolled(play, task, roll, rival_roll))
    save_task(play, task)
    tell_progress(play, task)
    if task.limit and task.rolls >= task.limit and not task.result:
        tell_of(play, task, f"{task.name} has had its rolls; the Storyteller may let it go on")
    return task
