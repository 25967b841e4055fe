"""Extended tests, which take game time and can be tried again."""

from __future__ import annotations

from itertools import count

from gloaming.engine.dice.request import Request
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.rolls import STATED, Pool, Roll
from gloaming.engine.model.task import Task
from gloaming.engine.model.text import fold
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework import tasks
from gloaming.engine.systems.framework.actions import check_up
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.shared_commands.roll import ROLLING
from gloaming.engine.systems.sundown import teamwork
from gloaming.engine.systems.sundown.pools import on_the_ladder
from gloaming.engine.systems.sundown.time_chart import chart_times, time_taken, timing_text


def _threshold_in(asked: Request) -> int | None:
    return next(iter(asked.numbers), asked.difficulty)


def _pool_text(asked: Request, threshold: int) -> str:
    """What `work` rolls for a retry. Edge is spent only when the line for that try says so."""
    terms = [] if asked.dice is None else [str(asked.dice)]
    for pick in asked.picks:
        sign = "+" if pick.sign > 0 else "-"
        terms.append(sign + pick.trait + (f".{pick.specialty}" if pick.specialty else ""))
    terms += [f"{amount:+}" for amount in asked.modifiers]
    return "".join(terms).removeprefix("+") + f" diff {threshold}"


def _at_new_threshold(play: Play, task: Task, roll: Roll) -> Task:
    """A threshold that came with this try, or after it, stands for the tries to come."""
    usual = play.request(play.find(task.who_id), task.pool)
    given = next((term.value for term in roll.pool.difficulty if term.role == STATED), None)
    if given is None or given == _threshold_in(usual):
        return task
    if given < 1:
        raise Refusal("An extended test's threshold is at least 1.")
    return task._replace(goal=given, pool=_pool_text(usual, given))


def task_begins(play: Play, task: Task) -> Task:
    """A task's goal is its threshold, and its interval its usual time."""
    if not task.pool:
        return task
    given = _threshold_in(play.request(play.find(task.who_id), task.pool))
    if given not in (None, task.goal):
        raise Refusal(f"That gives two thresholds: {task.goal} and {given}.")
    return task if given is not None else task._replace(pool=f"{task.pool} diff {task.goal}")


def task_rolled(play: Play, task: Task, roll: Roll, rival: Roll | None) -> Task:
    """Hits never carry over from one try to the next, except on a clock."""
    if task.kind == "clock":
        return task._replace(progress=min(task.goal, task.progress + roll.successes))
    task = _at_new_threshold(play, task, roll)
    roll = on_the_ladder(play, play.rejudge(roll, roll.pool.against(task.goal, role=STATED)))
    if task.interval:
        tasks.tell_of(play, task, timing_text(play, task.interval, roll))
    taken = time_taken(play, task.interval, roll.margin)[0]
    return task._replace(
        progress=task.goal + roll.margin if roll.won else 0,
        rival_progress=rival.successes if rival and rival.successes >= task.rival_goal else 0,
        seconds=task.seconds - task.interval + taken,
    )


def _owned_name(who: Character, test: str) -> str:
    return f"{who.name.split()[0]}'s {test}"


def _task_for(play: Play, name: str, team: list[Character]) -> Task | None:
    """The team's unfinished test of that name. Format 1 put an opponent's name before it too."""
    wanted = {fold(name), fold(_owned_name(play.who, name))}
    for task in tasks.visible_tasks(play):
        names = {fold(task.name), fold(str(task.details.get("test", "")))}
        if not task.result and play.find(task.who_id) in team and not wanted.isdisjoint(names):
            return task
    return None


def _new_task(play: Play, name: str, *, is_chosen: bool) -> Task:
    """A name that nobody chose gets a number if another's test has it."""
    taken = {fold(task.name) for task in tasks.visible_tasks(play) if not task.result}
    if is_chosen or fold(name) not in taken:
        return Task(0, name, 0)
    numbered = next(f"{name} {number}" for number in count(2) if fold(f"{name} {number}") not in taken)
    return Task(0, numbered, 0, details={"test": name})


def _usual_name(who: Character, pool: Pool) -> str:
    """A task's name is read by all, so it has no opponent's in it: they may be hidden, now or later."""
    return _owned_name(who, pool.label or "test") if who.player else pool.label or "Test"


@command(
    "extended",
    "An extended test: pool, threshold and usual time; net hits shorten it, and a failure is kept for a retry",
    example="extended POOL, 1, 2 days",
    group=ROLLING,
    bracketed=True,
)
def extended(
    play: Play,
    pool: Request = arg.pool(),
    threshold: int = arg.difficulty(low=1, high=100),
    time: int = arg.duration(aliases=chart_times),
    name: str = arg.name(default="", keyword="for"),
    helpers: list[Character] | None = arg.characters(default=None, keyword="with"),
    side_pool: arg.Pools | None = teamwork.SIDE_POOLS,
    leader: Character | None = teamwork.LEADER,
    options: Request = arg.pool(default=Request()),
) -> None:
    if options.names_a_pool:
        raise Refusal("The pool comes first, as in: extended strength+artisan, 1, 2 days")
    team = teamwork.Team(helpers or [], side_pool or [], leader)
    asked = teamwork.with_threshold_given(pool.merged(options), team)
    if (other := _threshold_in(asked)) not in (None, threshold):
        raise Refusal(f"That gives two thresholds: {threshold} and {other}.")
    asked = asked._replace(difficulty=threshold, numbers=())
    built, is_teamwork = play.pool(play.actor, asked), bool(helpers or side_pool or leader)
    if play.actor is None and not is_teamwork:
        play.tell(timing_text(play, time, play.roll(built)))
        return
    who, title = play.who, name or _usual_name(play.who, built)
    check_up(play, who)
    task = _task_for(play, title, [who, *team.helpers]) or _new_task(play, title, is_chosen=bool(name))
    if is_teamwork:
        who, asked = teamwork.roll_helpers(play, asked, team)
    task = task._replace(goal=threshold, interval=time, who_id=who.id, pool=_pool_text(asked, threshold))
    task = tasks.roll_task(play, task if task.id else tasks.start_task(play, task), asked)
    if task.result and task.rolls == 1:
        tasks.drop_task(play, task)
