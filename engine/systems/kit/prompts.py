"""Asking a question that must wait, and playing its answer."""

from __future__ import annotations

from collections.abc import Mapping

from gloaming.engine.model.documents import TABLE
from gloaming.engine.model.prompt import Prompt
from gloaming.engine.model.records import from_doc, to_doc
from gloaming.engine.model.text import fold, key_of
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.kit.masking import masked
from gloaming.engine.systems.kit.play import Play


def open_prompts(play: Play) -> list[Prompt]:
    return [from_doc(Prompt, doc) for doc in play.get(TABLE, "prompts", default=())]


def next_id(play: Play, key: str) -> int:
    """An id for a new item of one of the table's lists. It follows the log, so that an old id is not used again."""
    return max([play.entry_id, *(item["id"] + 1 for item in play.get(TABLE, key, default=()))])


def standing_answer(who: Character, topic: str, choices: Mapping[str, str]) -> str | None:
    standing = fold(who.get("standing", key_of(topic), default=""))
    return next((choice for choice in choices if standing and fold(choice) == standing), None)


def ask(
    play: Play,
    who: Character | None,
    topic: str,
    text: str,
    choices: Mapping[str, str],
    *,
    default: str = "",
    request: int = 0,
    carry_dice: bool = False,
) -> None:
    """Put a question to whoever plays `who`, or to the Storyteller. A standing answer is played at once.

    Each choice's line is played as by `play.run`; an empty one does nothing. The first choice is the default unless
    another is named. With `carry_dice`, faces entered with this command are kept for the answer's rolls.
    """
    if who and (standing := standing_answer(who, topic, choices)):
        if choices[standing]:
            play.run(choices[standing])
        return
    carried = play.cup.unused() if carry_dice else ""
    prompt = Prompt(
        id=next_id(play, "prompts"),
        topic=topic,
        text=text,
        choices={choice: f"{line} {carried}".strip() if line else "" for choice, line in choices.items()},
        default=default or next(iter(choices)),
        who=who.id if who else "",
        public=masked(play, text).text if who and who.player else "",
        request=request,
        secret=play.audience is not None,
        forced=play.forced,
    )
    play.put(TABLE, ("prompts", f"#{prompt.id}"), to_doc(prompt))


def drop_prompt(play: Play, prompt: Prompt) -> None:
    play.put(TABLE, ("prompts", f"#{prompt.id}"), None)


def waiting(play: Play, topic: str, who: Character | None = None) -> list[Prompt]:
    """The open prompts on a topic: those put to `who`, or else all."""
    return [prompt for prompt in open_prompts(play) if prompt.topic == topic and (not who or prompt.who == who.id)]


def withdraw(play: Play, topic: str, who: Character | None = None) -> int:
    """Take those prompts off the table unanswered, and return how many there were."""
    prompts = waiting(play, topic, who)
    for prompt in prompts:
        drop_prompt(play, prompt)
    return len(prompts)


def ask_afresh(play: Play, who: Character | None, topic: str, text: str, choices: Mapping[str, str]) -> None:
    """Ask in place of the same question, if that was never answered."""
    withdraw(play, topic, who)
    ask(play, who, topic, text, choices)
