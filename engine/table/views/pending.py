"""What is open at the table: prompts, called-for rolls and running tasks."""

from typing import NamedTuple

from gloaming.engine.model.documents import TABLE
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.tasks import is_open_to_all, progress_text, visible_tasks
from gloaming.engine.table.commands.asking import answerable_prompts


class PromptView(NamedTuple):
    """A question that this seat may answer.

    `character_name` is that of whoever is asked, if any. Answer with `line_for`.
    """

    id: int
    topic: str
    character_name: str
    text: str
    choices: tuple[str, ...]
    default: str

    def line_for(self, choice: str) -> str:
        return f'answer {self.id} "{choice}"'


class RequestView(NamedTuple):
    """A roll that the Storyteller called for. `results` is by name, and empty for those yet to roll."""

    id: int
    text: str
    results: dict[str, str]


class TaskView(NamedTuple):
    """A running task or a clock, as one seat sees it.

    `line` makes its next roll or tick, if the seat may. `summary` has its progress, rolls and time. `goal` is 0 where
    the seat may not know it.
    """

    id: int
    name: str
    character_name: str
    goal: int
    progress: int
    rival_goal: int
    rival_progress: int
    summary: str
    result: str
    hidden: bool
    line: str


def prompt_views(play: Play) -> list[PromptView]:
    return [
        PromptView(
            id=prompt.id,
            topic=prompt.topic,
            character_name=who.name if (who := play.find(prompt.who_id)) else "",
            text=play.worded(prompt.text if play.seat.is_storyteller else prompt.public),
            choices=tuple(prompt.choices),
            default=prompt.default,
        )
        for prompt in answerable_prompts(play)
    ]


def request_views(play: Play) -> list[RequestView]:
    views = []
    for request in play.get(TABLE, "requests", default=()):
        results = {}
        for who in filter(None, map(play.find, request.get("asked", ()))):
            is_secret = request.get("secret") or who.id in request.get("kept_secret", ())
            if play.controls(who) or (who.player and not is_secret):
                results[who.name] = request.get("results", {}).get(who.id, "")
        if results:
            views.append(RequestView(request["id"], request["text"], results))
    return views


def task_views(play: Play) -> list[TaskView]:
    views = []
    for task in visible_tasks(play):
        who = play.find(task.who_id)
        knows_goal = play.seat.is_storyteller or not task.secret_goal
        may_advance = not task.result and (play.controls(who) if who else play.has_authority)
        character_name = ""
        if who:
            character_name = "Someone" if who.hidden and not play.seat.is_storyteller else who.name
        verb = "work" if who else "tick"
        views.append(
            TaskView(
                id=task.id,
                name=task.name,
                character_name=character_name,
                goal=task.goal if knows_goal else 0,
                progress=task.progress,
                rival_goal=task.rival_goal if knows_goal else 0,
                rival_progress=task.rival_progress,
                summary=progress_text(task, for_players=not play.seat.is_storyteller),
                result=task.result,
                hidden=not is_open_to_all(play, task),
                line=f'{verb} "{task.name}"' if may_advance else "",
            )
        )
    return views
