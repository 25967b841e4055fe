"""The notebook's commands. What they need is imported when one is typed."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play

if TYPE_CHECKING:
    from gloaming.engine.model.work import Work
    from gloaming.engine.table.page_editing import PageEditor
    from gloaming.engine.table.views.pages import Notebook

NOTEBOOK = "The notebook"
_MOST_LISTED = 200
_MOST_OFFERED = 60


def _notebook(play: Play) -> Notebook:
    from gloaming.engine.table.views.pages import notebook_of

    return notebook_of(play)


def _editor(play: Play) -> PageEditor:
    from gloaming.engine.table.page_editing import PageEditor

    return PageEditor(play)


def _titles(play: Play) -> list[str]:
    """Only those that the line has begun: completion would take long over thousands."""
    typed = re.split(r"(?i)\b(?:page|write|show|withhold|retitle|discard)\b", play.report.line, maxsplit=1)[-1]
    notebook = _notebook(play)
    return sorted(map(notebook.title_of, notebook.starting(typed)))[:_MOST_OFFERED]


_TITLE = arg.text(offers=_titles)


@command(
    "pages",
    "List the pages that you can read, or those that have some words",
    aliases=("notebook", "handouts"),
    example="pages van",
    group=NOTEBOOK,
    access="anyone",
    previewed=False,
)
def list_pages(play: Play, words: str = arg.text(default="")) -> None:
    play.report.opens, play.report.work = ("pages", words), _listing(play, words)


def _listing(play: Play, words: str) -> Work[None]:
    from gloaming.engine.model.work import Progress

    notebook = _notebook(play)
    rows, lines = notebook.search(words), list[str]()
    for row in rows[:_MOST_LISTED]:
        yield Progress("Reading the pages", len(lines) / min(len(rows), _MOST_LISTED))
        excerpt = notebook.excerpt(row.name, words) if words else ""
        lines.append(" · ".join(filter(None, [row.title, row.kind, row.shown, excerpt])))
    if len(rows) > _MOST_LISTED:
        lines.append(f"…and {len(rows) - _MOST_LISTED} more. Narrow them with: pages WORDS")
    nothing = "The notebook is empty. Start a page: write TITLE" if play.has_authority else "No page has been shown."
    play.reply("\n".join(lines) or ("No page has those words." if words else nothing))


@command("page", "Read a page of the notebook", group=NOTEBOOK, access="anyone", previewed=False)
def read(play: Play, title: str = _TITLE) -> None:
    from gloaming.engine.table.views.pages import page_text

    notebook = _notebook(play)
    name = notebook.find(title if notebook.has(title) else title.strip('"“”'))
    play.reply(page_text(notebook.view(name)))
    play.report.opens = "page", name


@command(
    "write",
    "Start a page or open it in the editor; text after a colon is added to its end",
    example="write The Cold Store as place: Keep the door shut.",
    group=NOTEBOOK,
    access="storyteller",
)
def write(play: Play, title: str = _TITLE) -> None:
    if writing := play.report.writing:
        _editor(play).save(writing)
    else:
        _editor(play).write(title)


@command(
    "show",
    "Show a page to the table; add “to SEAT” for one seat alone",
    group=NOTEBOOK,
    access="storyteller",
)
def show(play: Play, title: str = _TITLE) -> None:
    _editor(play).show(title)


@command(
    "withhold", "Make a page private again; add “from SEAT” for one seat alone", group=NOTEBOOK, access="storyteller"
)
def withhold(play: Play, title: str = _TITLE) -> None:
    _editor(play).withhold(title)


@command(
    "retitle",
    "Give a page another title with “to TITLE”, and mend the links to it",
    group=NOTEBOOK,
    access="storyteller",
    previewed=False,
)
def retitle(play: Play, title: str = _TITLE) -> None:
    _editor(play).retitle(title)


@command("discard", "Move a page to the notebook's trash", group=NOTEBOOK, access="storyteller")
def discard(play: Play, title: str = _TITLE) -> None:
    _editor(play).discard(title)
