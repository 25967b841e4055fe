"""Which numbered key gives which answer of a prompt."""

from __future__ import annotations

from gloaming.engine.systems.framework.prompts import MENU, SUGGESTION
from gloaming.engine.table.views.pending import PromptView
from gloaming.tui.actions import ANSWER_KEYS


class AnswerKeys:
    """Keeps an answer on the key that it first had at this seat, for every later prompt on the same topic.

    A prompt lists its default first, so by place alone the key for a dodge would come to mean no defence.
    """

    def __init__(self) -> None:
        self._by_topic: dict[str, dict[int, str]] = {}

    def of(self, prompt: PromptView) -> dict[int, str]:
        """Its first answers, by the numbers of their keys, in order. The key of an answer that it lacks is left out."""
        answers = prompt.choices[:ANSWER_KEYS]
        if prompt.topic in (MENU, SUGGESTION):
            return dict(enumerate(answers, 1))
        held = self._by_topic.setdefault(prompt.topic, {})
        if set(answers).isdisjoint(held.values()):
            held.clear()
        for answer in answers:
            if answer not in held.values():
                free = [number for number in range(1, ANSWER_KEYS + 1) if held.get(number) not in answers]
                never_used = [number for number in free if number not in held]
                held[(never_used or free)[0]] = answer
        return {number: answer for number, answer in sorted(held.items()) if answer in answers}
