"""Taking an offered effect: the line that does it."""

from __future__ import annotations

from typing import NamedTuple, Protocol

from gloaming.engine.dice.tokens import tokens_of
from gloaming.engine.effects.rolls import offered_to
from gloaming.engine.model.rolls import Offer
from gloaming.engine.systems.framework.prompts import open_prompts
from gloaming.engine.table.views.cast import KnownCast
from gloaming.engine.table.views.pending import PromptView
from gloaming.engine.table.views.preview import Preview
from gloaming.engine.table.views.sheet import quoted


class Previewer(KnownCast, Protocol):
    """One seat's way to try a line without playing it."""

    def preview(self, line: str, selected: str = "") -> Preview: ...


class Offered(NamedTuple):
    """A line, with the offers that it could take."""

    line: str = ""
    offers: tuple[Offer, ...] = ()


def with_words(line: str, words: str) -> str:
    """Before any note, where it would be only text."""
    note = next((token.start for token in tokens_of(line) if (token.kind, token.text) == ("symbol", "#")), len(line))
    return f"{line[:note].rstrip()} {words} {line[note:]}" if words else line


def taking(view: Previewer, line: str, offer: Offer, selected: str = "") -> tuple[str, Preview]:
    """The line with the offer's name in it, and its preview. The name is in quotes if it would be read otherwise."""
    for word in (offer.name.lower(), quoted(offer.name)):
        taken = with_words(line, word)
        preview = view.preview(taken, selected)
        if preview.pool and not preview.error and all(left.name != offer.name for left in preview.offers):
            break
    return taken, preview


def answer_offers(view: Previewer, asked: PromptView) -> Offered:
    """For the default answer to a prompt, such as a called roll."""
    prompt = next(prompt for prompt in open_prompts(view.play) if prompt.id == asked.id)
    who, row = view.character(prompt.who_id), view.row(prompt.who_id)
    # An answer that resumes another's action starts with that one's roll, which is not the answerer's to change.
    if not (who and row and offered_to(who)) or prompt.asked_in:
        return Offered()
    line = f"{row.handle}: {asked.line_for(asked.default)}"
    return Offered(line, view.preview(line).offers)
