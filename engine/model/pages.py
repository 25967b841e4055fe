"""A page of the notebook, and a shelf that keeps them in memory.

Pages are no part of the table's state, so that no number of them slows play. A command borrows the ones that it
changes, as documents, and so their changes are logged and undone like any other.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Hashable, Iterator, Mapping
from typing import Any, NamedTuple
from urllib.parse import unquote

from gloaming.engine.model import front_matter, limits
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.text import clean, fold

# Each kind of page, with its folder.
KINDS = {"place": "Places", "faction": "Factions", "person": "People", "scene": "Scenes", "handout": "Handouts"}
_KIND_WORDS = {word: kind for kind, folder in KINDS.items() for word in (kind, folder.lower())}
_KIND_WORDS |= {"location": "place", "locations": "place", "npc": "person", "npcs": "person"}
THE_TABLE = "table"
_TABLE_WORDS = (THE_TABLE, "the table", "everyone", "true", "yes")
_NOBODY_WORDS = ("false", "no", "null", "~")

LINK = re.compile(
    r"!?\[\[(?P<wiki>(?:(?!\[\[).){1,600}?)\]\]"
    r"|!?\[(?P<label>[^\[\]\n]{0,300})\]\((?!<?(?:https?|mailto):)(?P<path>(?:[^()\n]|\([^()\n]{0,99}\)){1,400})\)",
    re.DOTALL,
)
COMMENT = re.compile(r"%%.*?(?:%%|\Z)|<!--.*?(?:-->|\Z)", re.DOTALL)
_ACCENTS = re.compile("[\u0300-\u036f]")


class PageLink(NamedTuple):
    """A link in a page's text.

    `target` is empty in a link to a heading of the same page.
    """

    target: str
    heading: str
    label: str

    @property
    def stem(self) -> str:
        return self.target.rpartition("/")[2]


def link_of(found: re.Match[str]) -> PageLink:
    if found["wiki"] is None:
        place, label = unquote(found["path"].partition(' "')[0].strip("<> ")), found["label"]
    else:
        place, _, label = found["wiki"].replace("\\|", "|").partition("|")
    target, _, heading = clean(place).partition("#")
    return PageLink(target.strip().removesuffix(".md"), heading.strip(), clean(label).strip())


def links_in(text: str) -> Iterator[PageLink]:
    return map(link_of, LINK.finditer(text))


def searchable(text: str) -> str:
    """Without case or Latin accents."""
    return text.lower() if text.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold()


def means_the_table(word: str) -> bool:
    return word.casefold() in _TABLE_WORDS


class Page(NamedTuple):
    """One page of the notebook, with what has been read from its text.

    `name` is its file's path in the notebook, less `.md`. `front` and `body` are its text, exactly.
    `shown` has seats, or only `THE_TABLE`. `keys` are the folded names that it goes by, and `targets` the folded names
    of all that it links to or says that it is about.
    """

    name: str
    front: str
    body: str
    title: str
    kind: str
    shown: tuple[str, ...]
    keys: frozenset[str]
    targets: frozenset[str]
    search_text: str

    @property
    def text(self) -> str:
        return self.front + self.body

    @property
    def doc(self) -> Doc:
        return {"front": self.front, "body": self.body}


def page_of(name: str, text: str) -> Page:
    front, body = front_matter.split(text)
    values = front_matter.values(front)
    *folders, stem = clean(name).split("/")
    title = clean(", ".join(values.get("title", ()))).strip()[: limits.TITLE]
    title = title if fold(title) else stem
    kind_words = map(fold, (*values.get("kind", ()), *values.get("type", ()), *reversed(folders)))
    kind = next((_KIND_WORDS[word] for word in kind_words if word in _KIND_WORDS), "")
    seats = (clean(seat).strip() for value in values.get("shown", ()) for seat in value.split(","))
    shown = tuple(seat for seat in seats if seat and seat.casefold() not in _NOBODY_WORDS)
    linked = (target for link in links_in(text) for target in (link.stem, link.target))
    return Page(
        name,
        front,
        body,
        title,
        kind,
        shown=(THE_TABLE,) if any(map(means_the_table, shown)) else shown,
        keys=frozenset(filter(None, map(fold, (title, stem, *values.get("aliases", ()), *values.get("alias", ()))))),
        targets=frozenset(map(fold, {*linked, *values.get("about", ())})),
        search_text=searchable(f"{name}\n{text}"),
    )


class Writing(NamedTuple):
    """A page as someone has it in the editor. `base` is its text when they began."""

    name: str
    base: str
    text: str


class Shelf:
    """Holds the notebook's pages and their unsaved drafts, in memory.

    `kept` is for what views have made of the pages. It is emptied when any changes.
    """

    def __init__(self) -> None:
        self.kept: dict[Hashable, Any] = {}
        self._pages: dict[str, Page] = {}
        self._drafts: dict[str, Writing] = {}

    @property
    def pages(self) -> Mapping[str, Page]:
        return self._pages

    @property
    def drafts(self) -> Mapping[str, Writing]:
        """What was typed and never saved, by page."""
        return self._drafts

    def current(self, name: str) -> Page | None:
        """As it is this very moment."""
        return self._pages.get(name)

    def put(self, name: str, text: str | None) -> None:
        """Write a page or remove it, or raise `StorageError` and change nothing."""
        self._hold(name, None if text is None else page_of(name, text))

    def keep_draft(self, writing: Writing) -> None:
        """One that is no different from its base is dropped."""
        if writing.text == writing.base:
            self._drafts.pop(writing.name, None)
        else:
            self._drafts[writing.name] = writing

    def _hold(self, name: str, page: Page | None) -> None:
        if page:
            self._pages[name] = page
        else:
            self._pages.pop(name, None)
        self.kept.clear()
