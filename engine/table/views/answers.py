"""Each answer to a prompt, with the roll that it would make."""

from __future__ import annotations

from typing import NamedTuple

from gloaming.engine.table.views.odds_chart import contests
from gloaming.engine.table.views.pending import PromptView
from gloaming.engine.table.views.seat import SeatView


class AnswerView(NamedTuple):
    """One answer that a prompt could be given.

    `pool` spells out its roll, if it makes one that the seat may know, and `chances` is the odds in words. An
    opponent's pool is secret until it is rolled. Against one there is no `win`, and `contests` is the chance against
    plain pools of a few sizes.
    """

    choice: str
    line: str
    is_default: bool
    blocked: str = ""
    pool: str = ""
    chances: str = ""
    win: float | None = None
    contests: tuple[tuple[str, float], ...] = ()


def _answer(view: SeatView, prompt: PromptView, choice: str) -> AnswerView:
    answer = AnswerView(choice, prompt.line_for(choice), choice == prompt.default)
    preview = view.preview(answer.line)
    if preview.error:
        return answer._replace(blocked=preview.text)
    if preview.chances:
        return answer._replace(pool=preview.text, chances=preview.chances, win=preview.win)
    against = tuple(contests(view.play, preview).items())
    return answer._replace(pool=preview.text if preview.pool or preview.defends else "", contests=against)


def answer_views(view: SeatView, prompt: PromptView) -> tuple[AnswerView, ...]:
    return tuple(_answer(view, prompt, choice) for choice in prompt.choices)
