"""The file that a title gets, and joining what two people wrote in one page at once."""

from __future__ import annotations

import re
from collections.abc import Iterable
from difflib import SequenceMatcher
from itertools import pairwise

from gloaming.engine.model import front_matter, limits
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.pages import page_of
from gloaming.engine.model.text import fold

# What some file system forbids, or an Obsidian link cannot hold.
_UNFIT = re.compile(r'[\\/:*?"<>|#^\[\]\s]+|conflict(?=ed copy|-\d)', re.IGNORECASE)
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)
_LONGEST_STEM_BYTES = 150

# The lines from a start to an end, and what takes their place.
_Edit = tuple[int, int, list[str]]


def checked_title(title: str) -> str:
    title = " ".join(title.split())
    if not fold(title) or len(title) > limits.TITLE:
        raise Refusal(f"A title has a letter or a digit, and at most {limits.TITLE} characters.")
    return title


def name_for(title: str, folder: str, taken: Iterable[str]) -> str:
    """A name in that folder which no other page has in any case. Nothing in the title can lead out of the folder."""
    stem = _UNFIT.sub(" ", title).encode()[:_LONGEST_STEM_BYTES].decode(errors="ignore").strip(" .~") or "Page"
    stem = f"Page {stem}" if _DEVICE.fullmatch(stem) else stem
    used = {name.casefold() for name in taken}
    plain = f"{folder}/{stem}".lstrip("/")
    name, number = plain, 1
    while name.casefold() in used:
        number += 1
        name = f"{plain} {number}"
    return name


def titled(text: str, name: str, title: str) -> str:
    """With the title in its front matter, where the page would otherwise have another."""
    front, body = front_matter.split(text)
    return text if page_of(name, text).title == title else front_matter.with_value(front, "title", title) + body


def _edits(base: list[str], changed: list[str]) -> list[_Edit]:
    opcodes = SequenceMatcher(None, base, changed).get_opcodes()
    return [(start, end, changed[first:last]) for tag, start, end, first, last in opcodes if tag != "equal"]


def merged(base: str, mine: str, theirs: str) -> str | None:
    """Both sets of changes, or None if they meet."""
    lines = base.split("\n")
    edits = _edits(lines, mine.split("\n"))
    edits += [edit for edit in _edits(lines, theirs.split("\n")) if edit not in edits]
    edits.sort(reverse=True)
    for (later, later_end, _), (start, end, _) in pairwise(edits):
        if end > later or start == later == later_end:
            return None
    for start, end, new in edits:
        lines[start:end] = new
    return "\n".join(lines)
