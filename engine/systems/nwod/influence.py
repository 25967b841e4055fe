"""Influence projects: tasks that other people work on while game time passes."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from math import ceil
from typing import Any

from gloaming.engine.dice.request import Request
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.gametime import DAY, clock_text
from gloaming.engine.model.rolls import Pool
from gloaming.engine.model.task import Task
from gloaming.engine.model.text import counted, listed
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework import tasks
from gloaming.engine.systems.framework.actions import check_other
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.timers import Timer, at
from gloaming.engine.systems.nwod import extended, pools, spheres
from gloaming.engine.systems.nwod.dice import diceless_successes
from gloaming.engine.systems.nwod.health import is_dead, is_down
from gloaming.engine.systems.nwod.pools import PROJECT
from gloaming.engine.systems.shared_commands import tasks as task_commands

WATCH = "spying"
PROJECTS = (PROJECT, WATCH)
_SETTINGS = {"group": "Influence", "actor": True}
_SPHERE = arg.choice(lambda play: play.tables["spheres"].names)
_PERSONALLY = arg.flag()
_FUNDED = arg.flag()
_FIRST_RUNG = 5
_NO_OWNER = "nobody is left to run it"
# A month of rolls. A project that they have not advanced stops, so that a century of downtime stays quick.
_MOST_IDLE_ROLLS = 90


def _number_in_details(task: Task, key: str) -> int:
    value = task.details.get(key)
    return value if isinstance(value, int) else 0


def _with_details(task: Task, **details: Any) -> Task:
    noted = {**task.details, **details}
    return task._replace(details={key: value for key, value in noted.items() if value is not None})


def _pool(play: Play, task: Task, who: Character, side: str, mods: Request | None = None) -> Pool:
    """`side` is empty for the task's owner, and `rival_` for the other. `mods` that name a pool stand in for theirs."""
    request = play.request(who, task.rival_pool if side else task.pool)
    if is_down(who):
        request = spheres.less_personal_effort(who, request)
    if mods:
        request = mods if mods.names_a_pool else request.merged(mods)
    label, other = (f"against {task.name}", task.who_id) if side else (task.name, task.rival)
    pool = play.pool(who, request, label=label, tags=[PROJECT], role=f"project {task.id}", at=play.find(other))
    funds = (
        _number_in_details(task, f"{side}funds") if play.clock <= _number_in_details(task, f"{side}funded_until") else 0
    )
    return pool.plus("Resources spent", funds, who.id)


def _check_options(mods: Request) -> None:
    pools.check_no_difficulty(mods)
    if mods.options.get("wp"):
        raise Refusal("Willpower cannot help with work that other people do.")


def _pool_text(play: Play, sphere: Doc, mods: Request, *, information: bool, personally: bool) -> str:
    _check_options(mods)
    text = spheres.sphere_pool(play, play.who, sphere, information=information, personally=personally)
    return f"{text} {pools.lasting_words(mods)}".strip()


def _funding(play: Play, funded: bool, side: str = "") -> dict[str, int]:
    if not funded:
        return {}
    return {f"{side}funds": spheres.commit_resources(play, play.who), f"{side}funded_until": play.clock + DAY}


def _launch(play: Play, task: Task, sphere: Doc, funded: bool) -> None:
    who = play.who
    if not who.player:
        play.keep_secret()
    task = _with_details(
        task, sphere=sphere["name"], began=play.clock, due=spheres.next_roll_at(play.clock), **_funding(play, funded)
    )
    task = tasks.start_task(play, task._replace(name=extended.free_name(play, task.name), who_id=who.id))
    pool = _pool(play, task, who, "")
    size, pace = play.system.describe_pool(pool), diceless_successes(pool.total)
    rolls = f"about {counted(ceil(task.goal / pace), 'roll')}" if pace else "little hope"
    news = f"{size} for {task.goal} successes, {rolls}; the first at {clock_text(_number_in_details(task, 'due'))}"
    tasks.tell_of(play, task, f"{who} starts {task.name}: {news}")


@command(
    "influence",
    "Set a network to work toward so many successes; it rolls as game time passes",
    example='influence finance 10 for "Buy the lease"',
    **_SETTINGS,
)
def influence(
    play: Play,
    sphere: str = _SPHERE,
    goal: int = arg.number(low=1, high=100),
    name: str = arg.name(default="", keyword="for"),
    information: bool = arg.flag(),
    personally: bool = _PERSONALLY,
    funded: bool = _FUNDED,
    mods: Request = arg.mods(),
) -> None:
    row = play.tables["spheres"].row(sphere)
    pool = _pool_text(play, row, mods, information=information, personally=personally)
    _launch(play, Task(0, name or f"{sphere} Influence", goal, pool=pool, kind=PROJECT), row, funded)


@command(
    "spy", "Watch what someone is doing in a sphere, as an extended contest", example="spy NAME finance", **_SETTINGS
)
def spy(
    play: Play,
    subject: Character = arg.character(),
    sphere: str = _SPHERE,
    personally: bool = _PERSONALLY,
    funded: bool = _FUNDED,
    mods: Request = arg.mods(),
) -> None:
    check_other(play.who, subject)
    row = play.tables["spheres"].row(sphere)
    task = Task(0, f"{sphere} Watch", _FIRST_RUNG, rival=subject.id, kind=WATCH)
    pool = _pool_text(play, row, mods, information=True, personally=personally)
    _launch(play, task._replace(pool=pool, rival_pool=spheres.resisting_pool(subject, row)), row, funded)


def _projects(play: Play, owner: str, sphere: object) -> list[Task]:
    running = (task for task in tasks.all_tasks(play) if task.kind == PROJECT and not task.result)
    return [task for task in running if task.who_id == owner and task.details.get("sphere") == sphere]


def _finders(task: Task) -> list[str]:
    found = task.details.get("found_by")
    return list(found) if isinstance(found, list) else []


@command(
    "oppose",
    "Work against a project that you have detected; the first side to its goal wins",
    example="oppose NAME underworld",
    **_SETTINGS,
)
def oppose(
    play: Play,
    subject: Character = arg.character(),
    sphere: str = _SPHERE,
    personally: bool = _PERSONALLY,
    funded: bool = _FUNDED,
    mods: Request = arg.mods(),
    forced: bool = arg.forced(),
) -> None:
    who = play.who
    unopposed = [task for task in _projects(play, subject.id, sphere) if not task.rival and subject != who]
    task = next((task for task in unopposed if who.id in _finders(task) or forced), None)
    if task is None:
        refusal = f"{who} has detected no unopposed {sphere} project of {subject}'s. Look for one with: spy"
        play.forbid(refusal)
        raise Refusal(refusal)
    pool = _pool_text(play, play.tables["spheres"].row(sphere), mods, information=False, personally=personally)
    task = task._replace(rival=who.id, rival_pool=pool, rival_goal=task.goal, hidden=task.hidden and not who.player)
    # The project's owner may be hidden, now or later, and whoever races it must still see the race.
    onlooker = {"seat": who.player} if who.player else {}
    task = _with_details(task, **onlooker, **_funding(play, funded, "rival_"))
    tasks.save_task(play, task)
    tasks.tell_of(play, task, f"{who} opposes {task.name}")


def _tell_the_watcher(play: Play, watch: Task) -> None:
    """Tell a watcher who has won what there is to find."""
    watcher, subject = play.find(watch.who_id), play.find(watch.rival)
    if not (watcher and subject):
        return
    found = _projects(play, subject.id, watch.details.get("sphere"))
    for task in found:
        tasks.save_task(play, _with_details(task, found_by=sorted({*map(str, _finders(task)), watcher.id})))
    news = listed(f"{task.name} ({task.progress}/{task.goal})" for task in found) or "nothing there"
    whose = "The subject" if subject.hidden else str(subject)
    play.aside(f"{watch.name}: {whose} is working on {news}", *filter(None, [watcher.player]))


def _successes(play: Play, task: Task, pool: Pool, *, by_hand: bool) -> int:
    """A secret project's dice stay out of sight in the entry in which time passes, since everyone reads that."""
    if tasks.is_open_to_all(play, task) or by_hand:
        return play.throw(pool).successes
    roll = play.throw_unseen(pool)
    faces = " ".join(die.shown or str(die.face) for die in roll.dice)
    tasks.tell_of(play, task, " · ".join(filter(None, [pool.label, faces, play.system.describe_roll(roll)[0]])))
    return roll.successes


def _roll(play: Play, task: Task, who: Character, mods: Request | None = None) -> Task:
    """One roll for each side. Only a roll that is made by hand has `mods`."""
    rival, by_hand = play.find(task.rival), mods is not None
    gained = _successes(play, task, _pool(play, task, who, "", mods), by_hand=by_hand)
    opposed = 0
    if rival and not is_dead(rival):
        opposed = _successes(play, task, _pool(play, task, rival, "rival_"), by_hand=by_hand)
    # Two sides that are level past the goal get no nearer to an end.
    advances = gained + opposed > 0 and task.progress < task.goal
    task = _with_details(task, idle=None if advances else _number_in_details(task, "idle") + 1)
    task = task._replace(progress=task.progress + gained, rival_progress=task.rival_progress + opposed)
    task = tasks.settled(task._replace(rolls=task.rolls + 1))
    tasks.tell_progress(play, task)
    return task


def _reason_to_abandon(play: Play, task: Task, who: Character) -> str:
    """A project whose merit has been taken off the sheet must not stop the clock."""
    if is_dead(who):
        return _NO_OWNER
    try:
        for one, text in ((who, task.pool), (play.find(task.rival), task.rival_pool)):
            if one:
                play.request(one, text)
    except Refusal:
        return "a network that it relied on is gone"
    return ""


def _roll_when_due(play: Play, task: Task) -> None:
    who = play.find(task.who_id)
    reason = _reason_to_abandon(play, task, who) if who else _NO_OWNER
    if reason or not who:
        tasks.tell_of(play, task, f"{task.name} is abandoned: {reason}")
        tasks.save_task(play, task._replace(result="abandoned"))
        return
    task = _roll(play, task._replace(seconds=max(0, play.clock - _number_in_details(task, "began"))), who)
    has_stalled = _number_in_details(task, "idle") >= _MOST_IDLE_ROLLS and not task.result
    if has_stalled:
        news = f"{task.name} has got nowhere in {_MOST_IDLE_ROLLS} rolls, and stops rolling"
        tasks.tell_of(play, task, f"{news}. The Storyteller can start it again with: work {task.name.lower()}")
    tasks.save_task(play, _with_details(task, due=None if has_stalled else spheres.next_roll_at(play.clock)))
    _conclude(play, task)


def _roll_by_hand(play: Play, task: Task, who: Character, mods: Request) -> None:
    """The Storyteller's roll ahead of time. It also starts a project again that has stopped."""
    due = _number_in_details(task, "due")
    if not play.has_authority:
        when = f"Its next roll is at {clock_text(due)}." if due else "It has stopped, so ask the Storyteller."
        raise Refusal(f"{task.name} takes game time. {when}")
    _check_options(mods)
    if not tasks.is_open_to_all(play, task):
        play.keep_secret(task.details.get("seat", ""))
    if not due:
        task = _with_details(task, idle=None, due=spheres.next_roll_at(play.clock))
    task = _roll(play, task, who, mods)
    tasks.save_task(play, task)
    _conclude(play, task)


@command("work", task_commands.work.command.summary, example="work door", group=task_commands.TASKS)
def work(
    play: Play, task: str = arg.choice(tasks.task_names), pool: Request | None = arg.pool(default=None, of="task")
) -> None:
    running = tasks.task_named(play, task)
    who = play.find(running.who_id)
    if who and running.kind in PROJECTS and not running.result:
        _roll_by_hand(play, running, who, pool or Request())
    else:
        task_commands.work(play, task, pool)


def timers(play: Play) -> Iterator[Timer]:
    for task in tasks.all_tasks(play):
        if task.kind in PROJECTS and not task.result and _number_in_details(task, "due") > 0:
            yield at(f"project {task.id}", _number_in_details(task, "due"), partial(_roll_when_due, play, task))


def _conclude(play: Play, task: Task) -> None:
    """Say what a project or a watch has achieved, if it is done."""
    if task.result == "done" and task.kind == WATCH:
        _tell_the_watcher(play, task)
    elif task.result == "done" and (rung := play.tables["ladders"].find(f"{task.details.get('sphere')} {task.goal}")):
        tasks.tell_of(play, task, f"Within reach now: {rung.get('buys', rung['name'])}")
