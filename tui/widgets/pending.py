"""What waits on the table, above the roll line: the scene's conditions, tasks, notices, turns and prompts."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gloaming.engine.model.text import counted
from gloaming.tui.widgets.gauges import progress
from gloaming.tui.widgets.text import DOT, SPACE, Line, Span, at_most, clip, fit, flow, key_hint, styled, wrap

if TYPE_CHECKING:
    from gloaming.engine.hosting.snapshot import Snapshot
    from gloaming.engine.table.views.pending import RequestView, TaskView
    from gloaming.tui.keymap import Keymap
    from gloaming.tui.news import News

_APART = Span("  ")


def _marked(mark: str, role: str, lines: list[Line], width: int) -> list[Line]:
    marks = [Span(f" {mark} ", f"{role} bold"), *[Span("   ")] * len(lines)]
    return [fit([first, *line], width) for first, line in zip(marks, lines, strict=False)]


def _prompts(news: News, keymap: Keymap, width: int, height: int, *, is_writing: bool) -> list[Line]:
    if not news.prompts:
        return []
    from gloaming.tui.widgets.prompt import prompt_lines

    def draw() -> list[Line]:
        lines = prompt_lines(news, keymap, width - 4, height, is_writing=is_writing)
        return [styled(line, "surface") for line in _marked("?", "accent", lines, width)]

    return news.drawn_prompts.lines((news.view, news.prompts, width, height, is_writing, news.is_unfolded), draw)


def _whispers(news: News, keymap: Keymap, width: int) -> list[Line]:
    if not (whispers := news.whispers):
        return []
    from gloaming.tui.screens.whispers import unread_lines

    return _marked("✉", "secret", unread_lines(keymap, whispers, width - 4), width)


def _request(request: RequestView, width: int) -> list[Line]:
    results = (
        [Span(f"{name} ", "bold" if result else "dim"), Span(result or "…", "" if result else "dim")]
        for name, result in request.results.items()
    )
    lines = flow([[Span(request.text, "heading")], *results], width - 4, DOT)
    return _marked("»", "heading", at_most(lines, 3, width - 4), width)


def _task(task: TaskView) -> Line:
    line = [Span(task.name, "secret" if task.hidden else ""), SPACE, *progress(task.progress, task.goal, 8)]
    line.append(Span(f" {task.progress}/{task.goal}" if task.goal else f"{task.progress} so far", "dim"))
    if task.rival_goal:
        line += [Span(" against ", "dim"), *progress(task.rival_progress, task.rival_goal, 8, "mixed")]
    return line


def _everywhere(view: Snapshot, width: int, height: int) -> list[Line]:
    """The scene's conditions, by name alone if their effects would not fit."""
    if not (conditions := view.scene_conditions):
        return []
    heading = [Span("Everywhere", "heading")]
    names = [[Span(held.title, "secret bold" if held.secret else "mixed bold")] for held in conditions]
    whole = ([*name, Span(f" {held.effects}".rstrip(), "dim")] for name, held in zip(names, conditions, strict=True))
    lines = flow([heading, *whole], width - 4, DOT)
    if len(lines) > height and names[1:]:
        lines = flow([heading, *names], width - 4, DOT)
    return _marked("≈", "mixed", at_most(lines, height, width - 4), width)


def _problem(news: News, keymap: Keymap, width: int) -> list[Line]:
    if not (problems := news.problems):
        return []
    more = key_hint(keymap.shown("notices"), counted(len(problems), "problem"), "action:notices")
    lines = flow([clip([Span(str(problems[0]), "bad")], width - 20), more], width - 4, _APART)
    return _marked("!", "dire", lines, width)


def _banner(words: str, character_name: str) -> Line:
    return [Span(f" ▶ {words} ", "accent bold reverse"), Span(f" {character_name}", "bold")]


def _turn(news: News, keymap: Keymap, screen_key: str, width: int) -> list[Line]:
    turn = news.view.turn
    if turn.declaring:
        line = _banner("YOU DECLARE", turn.declaring)
    elif turn.acting and (fight := news.view.fight) and fight.declaring:
        line = [Span(f" {turn.acting} acts first, once the others have declared.", "dim")]
    elif turn.acting:
        line = _banner("YOUR TURN", turn.acting)
    elif news.is_called_to_fight:
        line = _banner("A FIGHT BEGINS", "")
    else:
        return []
    if screen_key != "combat":
        line += [_APART, *key_hint(keymap.shown("combat"), "Combat", "action:combat")]
    return [fit(line, width)]


def _pause(news: News, width: int) -> list[Line]:
    if not news.view.is_paused:
        return []
    line = [Span(" PAUSE ", "mixed bold reverse"), Span(" Someone has asked for a moment.", "mixed")]
    if news.seat.is_storyteller:
        line += [_APART, *key_hint("resume", "goes on", "action:pause")]
    return [fit(line, width)]


def pending_lines(
    news: News, keymap: Keymap, width: int, height: int, *, screen_key: str, typing: bool, is_writing: bool
) -> list[Line]:
    """The most pressing is last, nearest the roll line, and the least is the first to give way.

    `typing` is the mode, and `is_writing` whether the roll line has words in it.
    """
    lines = _everywhere(news.view, width, 1 + height // 10)
    if tasks := [_task(task) for task in news.view.tasks if not task.result]:
        lines += _marked(
            "◇", "heading", at_most(flow(tasks, width - 4, Span("   ")), 1 + height // 8, width - 4), width
        )
    lines += _problem(news, keymap, width)
    if page := news.shown_page:
        way_in = key_hint(keymap.shown("notebook", typing=typing), "reads it", "action:notebook")
        told = [[Span(f"A page is {page.shown}:", "mixed")], [Span(page.title, "bold", "action:notebook")], way_in]
        lines += _marked("»", "mixed", at_most(flow(told, width - 4, _APART), 2, width - 4), width)
    for notice in news.fresh[-2:]:
        lines += _marked("•", "mixed", at_most(wrap([Span(notice, "mixed")], width - 4), 2, width - 4), width)
    for request in news.requests[-2:]:
        lines += _request(request, width)
    pressing, pause = _whispers(news, keymap, width) + _turn(news, keymap, screen_key, width), _pause(news, width)
    lines += (
        pressing + _prompts(news, keymap, width, height - len(pressing) - len(pause), is_writing=is_writing) + pause
    )
    if (story := news.previously) and (room := min(height - len(lines), height * 2 // 3 + 1)) > 0:
        from gloaming.tui.screens.desk.story import previously_lines

        lines = previously_lines(story, keymap, width, room, typing=typing) + lines
    return lines[-height:] if height > 0 else []
