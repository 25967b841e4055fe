"""Markdown as blocks of styled text, which any screen can draw without reading markup."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Literal, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

BlockKind = Literal["heading", "paragraph", "item", "code", "rule", "row"]
# In the text that is parsed, a run that is ready stands as its number between these two private characters.
_START, _END = "\ue000", "\ue001"
_READY = re.compile(f"{_START}([0-9]+){_END}")
_STYLES = {"strong": "bold", "em": "italic", "s": "strike"}
_CALLOUT = re.compile(r"^(>[ >]*)\[!(\w+)\][+-]? *(.*)", re.MULTILINE)
_BOXES = {"[ ] ": "□", "[x] ": "■", "[X] ": "■"}
GAP = "gap"


class Run(NamedTuple):
    """A stretch of a page's text in one style.

    `style` is words: bold, italic, strike, code, url, comment, missing or withheld. A link has the name of a `page`,
    perhaps with a `heading`, or the id of a `character`. One that is `missing` has as its `page` the title that nobody
    has written yet.
    """

    text: str
    style: str = ""
    page: str = ""
    heading: str = ""
    character: str = ""


class Block(NamedTuple):
    """One heading, paragraph, list item, piece of code, rule or table row of a page.

    `level` is a heading's, or how deep in lists it stands, or 1 for a table's head. A `GAP` parts a row's cells.
    """

    kind: BlockKind
    runs: tuple[Run, ...] = ()
    level: int = 0
    marker: str = ""
    quoted: bool = False

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs)


def stand_in(number: int) -> str:
    return f"{_START}{number}{_END}"


def without_stand_ins(text: str) -> str:
    return text.replace(_START, "").replace(_END, "")


@cache
def _parser() -> MarkdownIt:
    # An entity could spell a control character or a stand-in.
    return MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"]).disable("entity")


def runs_of(text: str, ready: Sequence[Run], style: str = "") -> Iterator[Run]:
    for place, part in enumerate(_READY.split(text)):
        run = ready[int(part)] if place % 2 else Run(part)
        if run.text:
            yield run._replace(style=f"{style} {run.style}".strip())


def _inline(tokens: Sequence[Token], ready: Sequence[Run]) -> Iterator[Run]:
    styles, address = list[str](), ""
    for token in tokens:
        if token.tag in _STYLES:
            styles = [*styles, _STYLES[token.tag]] if token.nesting > 0 else styles[:-1]
        elif token.type in ("softbreak", "hardbreak"):
            yield Run("\n")
        elif token.type == "link_open":
            address = "" if token.markup == "autolink" else str(token.attrs["href"])
        elif token.type == "link_close":
            if address.startswith(("http:", "https:", "mailto:")):
                yield Run(f" ({address})", "url")
        else:
            own = [*styles, "code"] if token.type == "code_inline" else styles
            yield from runs_of(token.content, ready, " ".join(own))


def _item(block: Block) -> Block:
    """A task's box takes the place of its bullet."""
    if block.runs and (box := _BOXES.get(block.runs[0].text[:4])):
        return block._replace(marker=box, runs=(block.runs[0]._replace(text=block.runs[0].text[4:]), *block.runs[1:]))
    return block


def blocks_of(text: str, ready: Sequence[Run]) -> Iterator[Block]:
    text = _CALLOUT.sub(lambda found: f"{found[1]}**{found[3].strip() or found[2].capitalize()}**", text)
    quotes, depth, heading, marker, is_head = 0, 0, 0, "", False
    cells: list[Run] | None = None
    for token in _parser().parse(text):
        what = token.type.rpartition("_")[0] if token.nesting else token.type
        is_opening = token.nesting > 0
        if what == "blockquote":
            quotes += token.nesting
        elif what == "list_item":
            depth += token.nesting
            bullet = f"{token.info}." if token.info else "•"
            marker = bullet if is_opening else ""
        elif what == "heading":
            heading = int(token.tag[1]) if is_opening else 0
        elif what == "thead":
            is_head = is_opening
        elif what == "tr":
            if not is_opening:
                # A gap stands before every cell, and the first needs none.
                yield Block("row", tuple(cells or ())[1:], level=1 if is_head else 0, quoted=bool(quotes))
            cells = [] if is_opening else None
        elif what == "hr":
            yield Block("rule")
        elif what in ("fence", "code_block"):
            yield Block("code", tuple(runs_of(token.content.rstrip("\n"), ready, "code")), depth, quoted=bool(quotes))
        elif what == "inline":
            runs = tuple(_inline(token.children or (), ready))
            if cells is not None:
                cells += [Run(" │ ", GAP), *runs]
            elif heading:
                yield Block("heading", runs, heading, quoted=bool(quotes))
            elif depth:
                yield _item(Block("item", runs, depth, marker, quoted=bool(quotes)))
                marker = ""
            else:
                yield Block("paragraph", runs, quoted=bool(quotes))
