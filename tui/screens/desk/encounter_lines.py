"""The lines that the screens for encounters play."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import fold

if TYPE_CHECKING:
    from gloaming.tui.contexts import EncounterContext

WHO = "Our side first. Name characters, the party, or so many of a template: party vs 3 thug"


def quoted(name: str) -> str:
    """Names are compared without their punctuation, so a quotation mark in one can go."""
    return '"' + "".join(sign for sign in name if sign not in '"“”') + '"'


def check_is_new(context: EncounterContext, name: str) -> None:
    if not fold(name):
        raise Refusal("An encounter needs a name.")
    if any(fold(one.encounter.name) == fold(name) for one in context.view.encounters()):
        raise Refusal(f"There is an encounter named {name} already.")


def change(context: EncounterContext, name: str, keyword: str, text: str) -> None:
    """A refusal is raised, so that the question stays open with its text."""
    context.run_or_refuse(f"encounter {quoted(name)} {keyword} {text}")


def begin(context: EncounterContext, name: str) -> None:
    if context.run(f"begin {quoted(name)}"):
        context.show("combat")
