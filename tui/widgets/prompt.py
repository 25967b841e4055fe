"""The first waiting prompt: its question, what is at stake, and the odds of each answer."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from gloaming.engine.model.text import counted
from gloaming.engine.table.views.wording import percent
from gloaming.tui.actions import ANSWER_KEYS
from gloaming.tui.widgets.gauges import chance_role
from gloaming.tui.widgets.offers import offers_line
from gloaming.tui.widgets.text import DOT, SPACE, Line, Span, at_most, clip, fit, flow, joined, key_hint, width_of, wrap

if TYPE_CHECKING:
    from gloaming.engine.table.views.pending import PromptView
    from gloaming.engine.table.views.stakes import Prospect, Stakes
    from gloaming.tui.keymap import Keymap
    from gloaming.tui.news import News

_APART = Span("  ")
_BETWEEN_ANSWERS = Span("    ")
# From this many lines of room, what each answer does is spelled out unasked.
_ROOMY = 10


def _question(prompt: PromptView) -> Line:
    named = (
        [Span(f"{prompt.character_name}: ", "bold")]
        if prompt.character_name and prompt.character_name not in prompt.text
        else []
    )
    return [*named, Span(prompt.text, "bold")]


def _answer(keymap: Keymap, prompt: PromptView, number: int, prospect: Prospect) -> Line:
    click = f"action:answer_{number}"
    role = "dim strike" if prospect.blocked else "bold underline" if prospect.choice == prompt.default else ""
    return [Span(f"{keymap.shown(f'answer_{number}')} ", "key bold", click), Span(prospect.choice, role, click)]


def _chances(prospect: Prospect) -> Line:
    figures = ([Span(percent(chance), f"{chance_role(chance)} bold")] for chance in prospect.chances)
    return joined(figures, Span("/", "dim"))


def _outlook(prospect: Prospect) -> Line:
    if prospect.blocked:
        return [Span(f"✗ {prospect.blocked}", "mixed")]
    said = prospect.pool or prospect.result
    return joined([[Span(said, "dim")] if said else [], _chances(prospect)], _APART)


def _legend(stakes: Stakes) -> Line:
    if not any(prospect.chances for prospect in stakes.prospects):
        return []
    text = "odds to hold" if stakes.defends else "odds to win"
    if stakes.rivals:
        sizes = [rival.partition(" ")[0] for rival in stakes.rivals[:-1]]
        text += f" against {'/'.join([*sizes, stakes.rivals[-1]])}"
    return [Span(text, "dim italic")]


def _table(answers: list[Line], outlooks: list[Line], width: int) -> list[Line]:
    """In as few lines as will do, of even length."""
    margin = min(max(map(width_of, answers)), width * 2 // 3)
    rows = [[*fit(answer, margin), _APART, *outlook] for answer, outlook in zip(answers, outlooks, strict=True)]
    each = min(width, max(map(width_of, rows)))
    step = width_of([_BETWEEN_ANSWERS])
    tall = -(-len(rows) // ((width + step) // (each + step)))
    across = -(-len(rows) // tall)
    return flow((fit(row, each) for row in rows), across * (each + step) - step, _BETWEEN_ANSWERS)


def _layouts(
    news: News, keymap: Keymap, prompt: PromptView, more: Line, width: int, height: int
) -> Iterator[list[Line]]:
    """The fullest first."""
    stakes = news.view.stakes(prompt, ANSWER_KEYS)
    numbers = {choice: number for number, choice in news.answer_keys.of(prompt).items()}
    stakes = stakes._replace(prospects=tuple(sorted(stakes.prospects, key=lambda one: numbers[one.choice])))
    answers = [_answer(keymap, prompt, numbers[one.choice], one) for one in stakes.prospects]
    question = at_most(wrap(_question(prompt), width), 3, width)
    facts, legend = joined([Span(fact, "mixed")] for fact in stakes.facts), _legend(stakes)
    head = [*question[:-1], *flow([question[-1], facts, legend, more], width, _APART)]
    outlooks = list(map(_outlook, stakes.prospects))
    if legend or (any(outlooks) and (height >= _ROOMY or news.is_unfolded)):
        yield head + _table(answers, outlooks, width)
    if legend:
        brief = [joined([answer, _chances(one)], SPACE) for answer, one in zip(answers, stakes.prospects, strict=True)]
        yield head + flow(brief, width, _APART)
        yield [clip(_question(prompt), width), clip(joined([legend, facts], DOT), width), *flow(brief, width, _APART)]
    usual = next((one.result for one in stakes.prospects if one.choice == prompt.default), "")
    bare = [*question[:-1], *flow([question[-1], facts, *flow([*answers, more], width, _APART)], width, _APART)]
    if usual:
        yield [*bare, clip([Span(f"{prompt.default}: {usual}", "dim")], width)]
    yield bare
    yield [clip(_question(prompt), width), *flow([*answers, more], width, _APART)]


def prompt_lines(news: News, keymap: Keymap, width: int, height: int, *, is_writing: bool) -> list[Line]:
    first, *waiting = news.prompts
    others = [counted(len(first.choices) - ANSWER_KEYS, "more answer")] if len(first.choices) > ANSWER_KEYS else []
    others += [f"{len(waiting)} more waiting"] if waiting else []
    more = key_hint(keymap.shown("prompts"), ", ".join(others), "action:prompts") if others else []
    offers = () if is_writing else news.view.offered_with(first).offers
    offered = [offers_line(keymap, offers, width)] if offers else []
    for lines in _layouts(news, keymap, first, more, width, height):
        if len(lines) + len(offered) <= height:
            break
    return lines + offered
