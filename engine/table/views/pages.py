"""The notebook as one seat may read it.

A player's pages are made from the shown ones alone: without their front matter, comments and folders, and with
every link that the player cannot follow reduced to its label, or to a gap.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.pages import (
    COMMENT,
    KINDS,
    LINK,
    THE_TABLE,
    Page,
    PageLink,
    Shelf,
    link_of,
    links_in,
    searchable,
)
from gloaming.engine.model.seat import Seat
from gloaming.engine.model.text import clean, fold, listed, words_of
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.table.views.page_links import CharacterIndex, TitleIndex, cast_names, distinctive_words
from gloaming.engine.table.views.prose import Block, Run, blocks_of, runs_of, stand_in, without_stand_ins

WITHHELD = Run("[…]", "withheld")
_ORDER = {kind: place for place, kind in enumerate((*KINDS, ""))}
_EXCERPT = 90
_SHORTEST_SURNAME = 3
# As text copied from a terminal has.
_COLOUR_CODE = re.compile("\x1b\\[[0-9;]*m")

_OF_PAGES_ALONE = ("_pages", "_names", "rows", "_folded_titles")


class PageRow(NamedTuple):
    """A page of the notebook, in a list.

    `name` is this seat's key for the page. `shown` is in words, and empty for a private one.
    """

    name: str
    title: str
    kind: str
    shown: str


class PageView(NamedTuple):
    """A page of the notebook, ready to draw for one seat.

    `character` is the id of the one whose name it has. `file` is only for a Storyteller.
    """

    name: str
    title: str
    kind: str
    shown: str
    blocks: tuple[Block, ...]
    backlinks: tuple[PageRow, ...]
    character: str = ""
    file: str = ""


def shown_to(page: Page) -> str:
    return "the table" if page.shown == (THE_TABLE,) else listed(page.shown)


def _surname(name: str) -> str:
    words: list[str] = re.findall(r"\w+", name)
    return words[-1] if words else name


class Notebook:
    """The pages that one seat may read: to list, find, search and draw.

    It lasts until a page changes, or a character comes, goes, is renamed or is hidden. It takes over from an `earlier`
    one of the same pages whatever no character has a part in.
    """

    def __init__(self, shelf: Shelf, seat: Seat, characters: CharacterIndex, earlier: Notebook | None = None) -> None:
        if earlier:
            vars(self).update({key: value for key, value in vars(earlier).items() if key in _OF_PAGES_ALONE})
        self.characters = characters
        self._seat = seat
        self._all = shelf.pages
        self.titles: TitleIndex = shelf.kept.setdefault("titles", TitleIndex(self._all))
        self._views: dict[str, PageView] = {}
        self._searched: tuple[str, list[PageRow]] = "", []
        self._plain_texts: dict[tuple[str, str], str] = {}
        self._about: dict[str, tuple[PageRow, ...]] = {}

    @cached_property
    def _pages(self) -> dict[str, Page]:
        """By this seat's key for each."""
        if self._seat.is_storyteller:
            return dict(self._all)
        shown = (page for page in self._all.values() if page.shown)
        mine = sorted(page for page in shown if page.shown == (THE_TABLE,) or self._seat.is_among(page.shown))
        pages, numbers = dict[str, Page](), dict[str, int]()
        for page in mine:
            name = page.title
            while name in pages:
                numbers[page.title] = numbers.get(page.title, 1) + 1
                name = f"{page.title} ({numbers[page.title]})"
            pages[name] = self._for_players(page)
        return pages

    def _for_players(self, page: Page) -> Page:
        body = COMMENT.sub("", page.body)
        targets = frozenset(fold(target) for link in links_in(body) for target in (link.stem, link.target))
        return page._replace(front="", body=body, keys=frozenset({fold(page.title)}), targets=targets, search_text="")

    @cached_property
    def _names(self) -> dict[str, str]:
        """This seat's key for each page that it reads, by the page's own name."""
        return {page.name: name for name, page in self._pages.items()}

    def _row(self, name: str) -> PageRow:
        page = self._pages[name]
        if not page.shown:
            return PageRow(name, page.title, page.kind, "")
        is_own = page.shown != (THE_TABLE,) and not self._seat.is_storyteller
        return PageRow(name, page.title, page.kind, f"shown to {'you' if is_own else shown_to(page)}")

    def row_of(self, page_name: str) -> PageRow | None:
        """By the page's own name, which only a Storyteller is ever given."""
        return self._row(self._names[page_name]) if page_name in self._names else None

    def _in_order(self, names: Iterator[str]) -> list[PageRow]:
        return sorted(map(self._row, names), key=lambda row: (_ORDER[row.kind], row.title.casefold(), row.name))

    @cached_property
    def rows(self) -> list[PageRow]:
        """By kind, and then by title."""
        return self._in_order(iter(self._pages))

    @cached_property
    def handouts(self) -> list[PageView]:
        return [self.view(row.name) for row in self._in_order(n for n, page in self._pages.items() if page.shown)]

    # Finding.

    def has(self, name: str) -> bool:
        return name in self._pages

    def named(self, words: str) -> list[str]:
        """The pages that have exactly this name or title."""
        if words in self._pages:
            return [words]
        if self._seat.is_storyteller:
            return [page.name for page in self.titles.called(words)]
        return [name for name, page in self._pages.items() if fold(words) in (fold(name), *page.keys)]

    def starting(self, words: str) -> list[str]:
        """The pages whose titles begin so, with or without a leading “The”."""
        starts = (fold(words), "the" + fold(words))
        return [name for name, key in self._folded_titles.items() if key.startswith(starts)]

    @cached_property
    def _folded_titles(self) -> dict[str, str]:
        return {name: fold(page.title) for name, page in self._pages.items()}

    def link_targets(self, start: str) -> list[str]:
        """Characters' names and files' stems, which Obsidian can follow too."""
        key = fold(start)
        names = [name for name in self.characters.names.values() if fold(name).startswith(key) or key in words_of(name)]
        stems = (name.rpartition("/")[2] for name in self.starting(start))
        return sorted({*names, *stems}, key=str.casefold)

    def title_of(self, name: str) -> str:
        return self._pages[name].title

    def find(self, words: str) -> str:
        """The one page that typed words mean."""
        found = self.named(words) or (self.starting(words) if fold(words) else [])
        if found[1:]:
            raise Refusal(f"“{words[:40]}” could be {listed(sorted(found), 'or', most=5)}.")
        if not found:
            raise Refusal(f"There is no page “{words[:40]}”. List them with: pages")
        return found[0]

    @cached_property
    def _search_texts(self) -> dict[str, str]:
        return {
            name: page.search_text or searchable(f"{page.title}\n{self._plain(page)}")
            for name, page in self._pages.items()
        }

    def search(self, words: str) -> list[PageRow]:
        """The pages that have every word, with those first whose titles do."""
        wanted, texts, (before, rows) = searchable(words), self._search_texts, self._searched
        # As one types, each search narrows the one before.
        if not (before and wanted.startswith(before)):
            before, rows = "", self.rows
        for word in set(wanted.split()) - set(before.split()):
            rows = [row for row in rows if word in texts[row.name]]
        self._searched = wanted, rows
        key, titles = fold(words), self._folded_titles
        return sorted(rows, key=lambda row: key not in titles[row.name])

    def excerpt(self, name: str, words: str) -> str:
        """The place where the first of the words is, if that is in the page's text."""
        word = next(iter(searchable(words).split()), "")
        for line in self._plain(self._pages[name]).split("\n"):
            if word and (place := searchable(line).find(word)) >= 0:
                start = line.rfind(" ", 0, max(0, place - 12)) + 1
                excerpt = line[start : start + _EXCERPT].strip("#>*- ")
                return f"…{excerpt}" if start else excerpt
        return ""

    def about(self, character_id: str) -> tuple[PageRow, ...]:
        """The pages that have the character's name, link to it, or say that they are about them."""
        if character_id not in self._about:
            keys = self.characters.keys_of(character_id)
            found = {
                name
                for name, page in self._pages.items()
                if not (keys.isdisjoint(page.targets) and keys.isdisjoint(page.keys))
            }
            is_listed = "rows" in vars(self)
            rows = [row for row in self.rows if row.name in found] if is_listed else self._in_order(iter(found))
            rows.sort(key=lambda row: fold(row.title) not in keys)
            self._about[character_id] = tuple(rows)
        return self._about[character_id]

    # Reading.

    def _character(self, words: str) -> str:
        who_id = self.characters.find(words)
        return who_id if self._seat.is_storyteller or who_id not in self.characters.hidden else ""

    def _gives_away(self, link: PageLink, page: Page | None) -> bool:
        """Whether the label only repeats what the link leads to, as Obsidian's own labels do."""
        said, names = set(words_of(link.label)), [link.stem, page.title if page else link.stem]
        who_id = self.characters.find(link.stem) or self.characters.find(names[1])
        if who_id and said & (distinctive_words(self.characters.names[who_id]) | distinctive_words(link.stem)):
            return True
        return any(fold(name) in fold(link.label) or said <= set(words_of(name)) for name in names)

    def _linked(self, link: PageLink, source: Page) -> Run:
        page, who_id = self.titles.target(link, source), self._character(link.stem)
        if page and page.name in self._names:
            called = link.stem if fold(link.stem) in self._pages[self._names[page.name]].keys else page.title
            text = " › ".join(filter(None, [called if link.target else "", link.heading]))
            return Run(link.label or text, page=self._names[page.name], heading=link.heading)
        if who_id:
            # The link may have a name that the players never learned.
            name = self.characters.names[who_id]
            is_known = self._seat.is_storyteller or set(words_of(link.stem)) <= set(words_of(name))
            label = link.label if is_known or not self._gives_away(link, None) else ""
            return Run(label or (link.stem if is_known else name), character=who_id)
        if self._seat.is_storyteller:
            return Run(link.label or link.stem, "missing", page=link.stem)
        return WITHHELD if self._gives_away(link, page) else Run(link.label)

    def _prepared(self, page: Page) -> tuple[str, list[Run]]:
        """Its text with a stand-in for each link and comment."""
        ready: list[Run] = []

        def held(run: Run) -> str:
            ready.append(run)
            return stand_in(len(ready) - 1)

        def comment(found: re.Match[str]) -> str:
            inner = found[0].removeprefix("%%").removesuffix("%%").removeprefix("<!--").removesuffix("-->")
            runs = runs_of(linked(inner.strip()), ready, "comment")
            return "".join(map(held, [Run("◎ ", "comment"), *runs]))

        def linked(text: str) -> str:
            return LINK.sub(lambda found: held(self._linked(link_of(found), page)), text)

        text = without_stand_ins(clean(_COLOUR_CODE.sub("", page.body).expandtabs(4), multiline=True))
        # Cleaning may have joined the two halves of a comment's mark.
        return linked(COMMENT.sub(comment if self._seat.is_storyteller else "", text)), ready

    def _plain(self, page: Page) -> str:
        """A player's is exactly what they read. A Storyteller's keeps its marks, which is far quicker."""
        key = page.name, page.body
        if key not in self._plain_texts:
            text, ready = self._prepared(page)
            if self._seat.is_storyteller:
                self._plain_texts[key] = "".join(run.text for run in runs_of(text, ready))
            else:
                self._plain_texts[key] = "\n".join(block.text for block in blocks_of(text, ready))
        return self._plain_texts[key]

    def hidden_named_in(self, page: Page) -> list[str]:
        """The hidden characters whose whole name or surname a player would read there. A brick is not Brick."""
        text = f"{page.title}\n{self._plain(self._for_players(page))}"
        words = set(re.findall(r"\w+", text))

        def is_named(name: str) -> bool:
            surname = _surname(name)
            if len(surname) < _SHORTEST_SURNAME or surname.islower():
                return name in text
            return surname in words or surname.upper() in words

        return sorted(filter(is_named, (self.characters.names[who_id] for who_id in self.characters.hidden)))

    def linking_to(self, page: Page) -> Iterator[str]:
        """The other pages that have a link to it."""
        keys = self._all[page.name].keys
        for name, other in self._pages.items():
            if other.name != page.name and not keys.isdisjoint(other.targets):
                found = (self.titles.target(link, other) for link in links_in(other.text))
                if any(target and target.name == page.name for target in found):
                    yield name

    def view(self, name: str) -> PageView:
        if name not in self._pages:
            raise Refusal("That page is not in the notebook any more.")
        if name not in self._views:
            page = self._pages[name]
            blocks = tuple(blocks_of(*self._prepared(page)))
            repeats_title = bool(blocks) and blocks[0].kind == "heading" and fold(blocks[0].text) == fold(page.title)
            self._views[name] = PageView(
                *self._row(name),
                blocks=blocks[1:] if repeats_title else blocks,
                backlinks=tuple(self._in_order(self.linking_to(page))),
                character=self._character(page.title),
                file=f"{name}.md" if self._seat.is_storyteller else "",
            )
        return self._views[name]


def notebook_of(play: Play, seat: Seat | None = None) -> Notebook:
    """As the play's own seat reads it, unless another is given."""
    shelf, seat = play.notebook(), (seat or play.seat)._replace(remote=False)
    # The first use reads the files, which empties what is kept.
    _, kept = shelf.pages, shelf.kept
    state, characters = kept.get("characters", (None, None))
    if state is not play.state:
        cast = cast_names(play.state)
        characters = characters if characters and characters.cast == cast else CharacterIndex(cast)
        kept["characters"] = play.state, characters
    notebook: Notebook | None = kept.get(seat)
    if notebook is None or notebook.characters is not characters:
        notebook = kept[seat] = Notebook(shelf, seat, characters, notebook)
    return notebook


def shown_pages_naming(play: Play, character_name: str) -> list[Page]:
    """The pages in which a player reads that hidden character's name in plain words."""
    surname, found = _surname(character_name).casefold(), []
    for page in play.notebook().pages.values():
        # Wording a page is slow, so only one that holds the surname somewhere is worded.
        if page.shown and surname in f"{page.title}\n{page.body}".casefold():
            reader = Seat(page.shown[0], "player")
            if character_name in notebook_of(play, reader).hidden_named_in(page):
                found.append(page)
    return sorted(found)


def page_text(page: PageView) -> str:
    """For a script, or a seat that has no screen."""
    lines = [" · ".join(filter(None, [page.title, page.kind, page.shown or "private"]))]
    for before, block in zip((None, *page.blocks), page.blocks, strict=False):
        runs_on = before and before.kind == block.kind and block.kind in ("item", "row")
        if not runs_on:
            lines.append("")
        lead = "  " * (block.level - 1) + f"{block.marker or ' '} " if block.kind == "item" else ""
        text = {"heading": f"{'#' * block.level} {block.text}", "rule": "---"}.get(block.kind, block.text)
        margin = "> " if block.quoted else ""
        lines += [margin + line for line in (lead + text).split("\n")]
    if page.backlinks:
        lines += ["", f"Linked from: {', '.join(row.title for row in page.backlinks)}"]
    return "\n".join(lines)
