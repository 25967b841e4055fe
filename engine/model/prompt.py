"""A prompt is a saved question. It blocks nothing, and a command answers it."""

from collections.abc import Mapping
from typing import NamedTuple

from gloaming.engine.model.changes import Change
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.invocation import NO_DICE, Entered, Invocation
from gloaming.engine.model.mentions import restored, stored
from gloaming.engine.model.records import from_doc, to_doc

# What an answer plays. An empty text plays nothing, and any other is a line, as format 1 stored it.
Choice = Invocation | str


# Each answer, with what it plays. The first is the default.
Answers = Mapping[str, Invocation | None]


class Question(NamedTuple):
    """What a prompt asks, before it is put to anyone."""

    topic: str
    text: str
    answers: Answers


class Prompt(NamedTuple):
    """A question that waits at the table, with what each answer plays.

    Whoever plays the character `who_id` answers; if that is empty, the Storyteller.
    A standing answer is kept by `topic`. `public` is the question as a player reads it. `request` is the id of the
    called-for roll that it belongs to, and `nights` is how many it asks about. `entered` is real dice that came
    with the line that asked. `asker` is the seat that waits for the Storyteller's leave.

    If it holds up an action, the answer is played as the table stood then: before the entry `asked_in`, and after
    the changes `lead_up`.
    """

    id: int
    topic: str
    text: str
    choices: Mapping[str, Choice]
    default: str
    who_id: str = ""
    public: str = ""
    request: int = 0
    secret: bool = False
    forced: bool = False
    nights: int = 0
    entered: Entered = NO_DICE
    asked_in: int = 0
    lead_up: tuple[Change, ...] = ()
    asker: str = ""


# The prompts of format 1 that held up an action. Such a prompt's id is that of the entry that asked it.
_FORMAT_1_ACTIONS = ("defence", "pressure")


def prompt_doc(prompt: Prompt) -> Doc:
    """The prompt as `table.toml` holds it."""
    doc = to_doc(prompt._replace(text=stored(prompt.text), public=stored(prompt.public), entered=NO_DICE))
    return doc | {
        "choices": {key: one if isinstance(one, str) else to_doc(one) for key, one in prompt.choices.items()},
        "dice": prompt.entered.faces,
        "got": [{"count": count, "words": words} for count, words in prompt.entered.counted],
        "lead_up": [change._replace(before=None)._asdict() for change in prompt.lead_up],
    }


def prompt_from(doc: Doc) -> Prompt:
    prompt = from_doc(Prompt, doc)
    choices = {key: one if isinstance(one, str) else from_doc(Invocation, one) for key, one in doc["choices"].items()}
    is_old_action = prompt.topic in _FORMAT_1_ACTIONS and not prompt.asked_in
    return prompt._replace(
        text=restored(prompt.text),
        public=restored(prompt.public),
        choices=choices,
        entered=Entered(
            tuple(doc.get("dice", ())), tuple((got["count"], tuple(got.get("words", ()))) for got in doc.get("got", ()))
        ),
        asked_in=prompt.id + 1 if is_old_action else prompt.asked_in,
        lead_up=tuple(
            Change(one["doc"], tuple(one.get("path", ())), None, one.get("after"), one.get("position"))
            for one in doc.get("lead_up", ())
        ),
    )
