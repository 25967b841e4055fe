"""A prompt is a saved question. It blocks nothing, and a command answers it."""

from collections.abc import Mapping
from typing import NamedTuple


class Prompt(NamedTuple):
    """Whoever plays the character `who` answers; if that is empty, the Storyteller.

    `choices` maps each answer to the line that it plays, which may be empty. A standing answer is kept by `topic`.
    `public` is the question as a player reads it. `request` is the id of the called-for roll that it belongs to.
    """

    id: int
    topic: str
    text: str
    choices: Mapping[str, str]
    default: str
    who: str = ""
    public: str = ""
    request: int = 0
    secret: bool = False
    forced: bool = False
