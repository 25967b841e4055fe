"""Recaps and sheets as Markdown and as self-contained HTML pages."""

from __future__ import annotations

from functools import partial

from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.seat import STORYTELLER, Seat
from gloaming.engine.model.work import Progress, Work, aside
from gloaming.engine.table.exports import markdown, pages
from gloaming.engine.table.exports.recap import Recap, recap_in_steps, recap_of
from gloaming.engine.table.exports.sources import Exportable, ExportSource
from gloaming.engine.table.views.ledger import ledger_view
from gloaming.engine.table.views.sessions import session_last_played
from gloaming.engine.table.views.story import reading_session

# No real seat can have this name, so nothing that was meant for one seat reaches it.
ONLOOKER = Seat("\0", "spectator")


def recap_text(table: ExportSource, session: int | None, *, storyteller: bool, html: bool) -> str:
    """With no `session`, the one last played. The players' edition is what a spectator could read."""
    recap = recap_of(table.view(STORYTELLER if storyteller else ONLOOKER), session)
    return _written_recap(recap, html=html)


def gathering_recap(table: ExportSource, session: int | None, *, storyteller: bool) -> Work[Recap]:
    view = table.view(STORYTELLER if storyteller else ONLOOKER)
    session = session_last_played(view.play) if session is None else session
    return (yield from reading_session(view.play, session, recap_in_steps(view, session)))


def writing_recap(recap: Recap, *, html: bool) -> Work[str]:
    return aside(partial(_written_recap, recap, html=html), Progress("Writing the recap"))


def _written_recap(recap: Recap, *, html: bool) -> str:
    """It reads nothing of the table, so another thread may do it."""
    return pages.recap_page(recap) if html else markdown.recap_markdown(recap)


def sheet_text(view: Exportable, character_id: str, *, html: bool) -> str:
    """The sheet as this seat sees it."""
    sheet = view.sheet(character_id)
    if sheet is None:
        raise Refusal("There is no such character.")
    write = pages.sheet_page if html else markdown.sheet_markdown
    return write(sheet, ledger_view(view, character_id), view.title)
