"""Extended actions."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable

from gloaming.engine.dice.request import Request
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.gametime import duration_text
from gloaming.engine.model.task import Task
from gloaming.engine.model.text import fold
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework import tasks
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.nwod import pools
from gloaming.engine.systems.nwod.table_reading import seconds_in
from gloaming.engine.systems.shared_commands import tasks as task_commands

_SUCCESSES = re.compile(r"([1-9][0-9]{0,3}) success", re.IGNORECASE)


def _rows_by_word(play: Play) -> dict[str, Doc]:
    return {word.strip(): row for row in play.tables["extended"].rows for word in row["name"].lower().split(",")}


def challenges(play: Play) -> dict[str, int]:
    """The successes needed, by each word for them. The table's other rows are paces."""
    return {
        word: int(found[1]) for word, row in _rows_by_word(play).items() if (found := _SUCCESSES.match(row["means"]))
    }


def _paces(play: Play) -> list[str]:
    return [word for word, row in _rows_by_word(play).items() if not _SUCCESSES.match(row["means"])]


def roll_limit(play: Play, who: Character, pool: str) -> int:
    """Attribute plus Skill, or the number of dice where no traits are named."""
    request = play.request(who, pool)
    if request.dice is not None:
        return request.dice
    return sum(who.rating(pick.trait) for pick in request.picks if pick.sign > 0) or who.flat_pool


def free_name(play: Play, name: str) -> str:
    """The name, or the first numbered form of it that no running task has."""
    taken = {fold(task.name) for task in tasks.visible_tasks(play) if not task.result}
    free, number = name, 1
    while fold(free) in taken:
        number += 1
        free = f"{name} {number}"
    return free


def _roll_again(play: Play, running: Task, bare_pool: str, mods: Request) -> None:
    """The task's pool has the modifiers that it was started with, so repeating the line does not add them twice."""
    kept, bare = play.request(play.who, running.pool), play.request(play.who, bare_pool)
    modifiers = Counter(mods.modifiers) - (Counter(kept.modifiers) - Counter(bare.modifiers))
    picks = tuple(pick for pick in mods.picks if pick._replace(specialty="") not in kept.picks)
    tasks.roll_task(play, running, kept.merged(mods._replace(picks=picks, modifiers=tuple(modifiers.elements()))))


def begin_or_continue(play: Play, task: Task, mods: Request, restated: Iterable[str] = ()) -> None:
    """Make the next roll of the like task that is running, or start this one and make its first.

    `restated` are the fields of `task` that the line gave outright. A running task takes them over.
    """
    pools.check_no_difficulty(mods)
    bare_pool, pool = task.pool, f"{task.pool} {pools.lasting_words(mods)}".strip()
    task = task._replace(pool=pool, details={**task.details, "action": task.name})

    def identity(one: Task) -> tuple[object, ...]:
        return one.who_id, one.rival, one.details.get("action"), one.details.get("subject")

    for running in tasks.visible_tasks(play):
        if not running.result and identity(running) == identity(task):
            _roll_again(play, running._replace(**{key: getattr(task, key) for key in restated}), bare_pool, mods)
            return
    task = task._replace(name=free_name(play, task.name))
    task = tasks.start_task(play, task)
    rival = play.find(task.rival)
    pace = f", {duration_text(task.interval)} a roll" if task.interval else ""
    against = f" against {rival}" if rival else ""
    tasks.tell_of(play, task, f"{play.who} starts {task.name}{against}{pace}")
    tasks.roll_task(play, task, Request(options={"wp": 1}) if mods.options.get("wp") else None)


@command(
    "undertake",
    "Start an extended task by its challenge (simple to intricate) and its pace (quick to exhausting)",
    example="undertake Cipher involved lengthy with POOL",
    group=task_commands.TASKS,
    actor=True,
)
def undertake(
    play: Play,
    name: str = arg.name(),
    challenge: str = arg.choice(challenges, whole=True),
    pace: str = arg.choice(_paces, default="", whole=True),
    pool: Request = arg.pool(keyword="with"),
    rival: Character | None = arg.character(default=None, keyword="vs"),
    theirs: Request | None = arg.pool(default=None, of="rival"),
) -> None:
    interval = seconds_in(_rows_by_word(play)[pace], "means") if pace else 0
    task_commands.start(play, name, challenges(play)[challenge], pool, rival, theirs, interval=interval)
