"""Lending pages to a command as documents, and writing back what it made of them."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress

from gloaming.engine.model.changes import Change, first_conflict
from gloaming.engine.model.documents import NOTEBOOK, State
from gloaming.engine.model.errors import StorageError
from gloaming.engine.model.pages import Page, Shelf, page_of
from gloaming.engine.systems.framework.play import Play


def borrow(play: Play, name: str) -> Page | None:
    """The page as its file has it now. From here on the play may change it."""
    page = play.notebook().current(name)
    if page and NOTEBOOK + name not in play.start:
        lent = {NOTEBOOK + name: page.doc}
        play.start, play.state = {**play.start, **lent}, {**play.state, **lent}
    return page


def put_page(play: Play, name: str, text: str | None) -> None:
    """Exactly this text, which `Play.put` would tidy. With none, the page is removed."""
    borrow(play, name)
    state = {doc: held for doc, held in play.state.items() if doc != NOTEBOOK + name}
    play.state = state if text is None else {**state, NOTEBOOK + name: page_of(name, text).doc}


def pages_changed(changes: Iterable[Change]) -> list[str]:
    return list(dict.fromkeys(c.doc.removeprefix(NOTEBOOK) for c in changes if c.doc.startswith(NOTEBOOK)))


def write_back(shelf: Shelf, changes: tuple[Change, ...], state: State, commit: Callable[[State], None]) -> None:
    """The files go first, so that a crash leaves no more than a hand edit would. If anything fails, they go back."""
    before = {name: shelf.current(name) for name in pages_changed(changes)}
    held = {NOTEBOOK + name: page.doc for name, page in before.items() if page}
    if first_conflict(held, [change for change in changes if change.doc.startswith(NOTEBOOK)]):
        raise StorageError("Nothing was done, because another program has just changed that page. Try again.")
    written = []
    try:
        # Removals come first: where case is not told apart, a page may be giving way to its own new spelling.
        for name in sorted(before, key=lambda name: NOTEBOOK + name in state):
            doc = state.get(NOTEBOOK + name)
            shelf.put(name, None if doc is None else f"{doc.get('front', '')}{doc.get('body', '')}")
            written.append(name)
        commit({name: doc for name, doc in state.items() if not name.startswith(NOTEBOOK)})
    except StorageError:
        for name in reversed(written):
            with suppress(StorageError):
                page = before[name]
                shelf.put(name, page.text if page else None)
        raise
