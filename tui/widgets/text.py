"""Lines of styled text, measured in terminal cells. Text is only ever text: nothing here reads markup."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import zip_longest
from operator import itemgetter
from typing import NamedTuple

from rich.cells import cell_len


class Span(NamedTuple):
    """A run of text in one style.

    `role` is words that a `Look` turns into colour. `click` is what a click on it is reported as.
    """

    text: str
    role: str = ""
    click: str = ""


Line = list[Span]

# Below this many cells, what would stand side by side is set in one column.
NARROW = 50
DOT = Span(" · ", "faint")
SPACE = Span(" ")
DRAG = "drag:"
_text_of = itemgetter(0)
_JOINER = "\u200d"
_WORDS = re.compile(r"\n| +|[^ \n]+")


@lru_cache(maxsize=8192)
def cells(text: str) -> int:
    """Rich gives no cell to a spacing mark, such as a Devanagari vowel sign, and terminals give it one."""
    if text.isascii():
        return len(text)
    marks = (one for one in set(text) if one >= "\u0900" and unicodedata.category(one) == "Mc")
    return cell_len(text) + sum(text.count(mark) for mark in marks if not cell_len(mark))


def _letters(text: str) -> list[str]:
    """Each with its marks, and a joined emoji as one."""
    letters: list[str] = []
    for one in text:
        if letters and (not cell_len(one) or letters[-1].endswith(_JOINER)):
            letters[-1] += one
        else:
            letters.append(one)
    return letters


def _head(text: str, width: int) -> str:
    """As much of its start as fits, without parting a letter from its marks."""
    if text.isascii() or all(cells(one) == 1 == cell_len(one) for one in set(text)):
        return text[: max(0, width)]
    head = ""
    for letter in _letters(text):
        if (width := width - cells(letter)) < 0:
            break
        head += letter
    return head


def width_of(line: Iterable[Span]) -> int:
    return sum(map(cells, map(_text_of, line)))


def plain(line: Iterable[Span]) -> str:
    return "".join(span.text for span in line)


@lru_cache(maxsize=512)
def gap(width: int) -> Span:
    return Span(" " * width)


def crop(line: Sequence[Span], start: int, end: int) -> Line:
    """The cells from `start` up to `end`. Half of a wide character becomes a space."""
    kept, at = [], 0
    for span in line:
        size = cells(span.text)
        if at >= end:
            break
        if at >= start and at + size <= end:
            kept.append(span)
        elif at + size > start:
            text = _head(span.text, end - at) if at + size > end else span.text
            text += " " * (min(size, end - at) - cells(text))
            kept.append(span._replace(text=_without_first(text, start - at) if at < start else text))
        at += size
    return kept


def _without_first(text: str, width: int) -> str:
    head = _head(text, width)
    rest = text[len(head) :]
    if cells(head) < width and rest:
        halved = _letters(rest)[0]
        return " " * (cells(head) + cells(halved) - width) + rest[len(halved) :]
    return rest


def clip(line: Sequence[Span], width: int) -> Line:
    """No wider than `width`, with an ellipsis if anything was cut."""
    if width_of(line) <= width:
        return list(line)
    kept = crop(line, 0, width - 1)
    return [*kept, (kept or line)[-1]._replace(text="…")] if width > 0 else []


def fit(line: Sequence[Span], width: int) -> Line:
    """Exactly `width` cells wide."""
    spare = width - width_of(line)
    if spare < 0:
        return clip(line, width)
    return [*line, gap(spare)] if spare else list(line)


def spread(left: Sequence[Span], right: Sequence[Span], width: int) -> Line:
    """One part against each edge. The left gives way."""
    room = width - width_of(right)
    return [*fit(left, room - 1), SPACE, *right] if right and room > 1 else fit(left, width)


def centred(line: Sequence[Span], width: int) -> Line:
    return fit([gap(max(0, (width - width_of(line)) // 2)), *line], width)


def styled(line: Iterable[Span], role: str = "", click: str = "") -> Line:
    """With more role words on every span, such as a ground, and a click for those that have none."""
    return [Span(text, f"{old} {role}" if role else old, own or click) for text, old, own in line]


def joined(parts: Iterable[Sequence[Span]], between: Span = DOT) -> Line:
    line: Line = []
    for part in filter(None, parts):
        line += [between, *part] if line else part
    return line


def wrap(line: Sequence[Span], width: int, indent: int = 0) -> list[Line]:
    """Broken at spaces and newlines, and within a word that is too long. Later lines start `indent` cells in."""
    if width_of(line) <= width and not any("\n" in span[0] for span in line):
        return [list(line)]
    width = max(2, width)
    indent = min(indent, width - 2)
    lines: list[Line] = [[]]
    used = 0
    for span in line:
        run = ""
        for word in _WORDS.findall(span.text):
            size = cells(word)
            if word != "\n" and used + size <= width:
                run, used = run + word, used + size
                continue
            if word.isspace():
                word, size = "", 0
            while True:
                head = _head(word, width - used) if size > width - indent else ""
                # A letter whose marks make it wider than a whole line is parted from them.
                head = word[:1] if size > width - indent and used == indent and not head else head
                lines[-1].append(span._replace(text=(run + head).rstrip(" ")))
                lines.append([gap(indent)])
                word = word[len(head) :]
                run, used, size = "", indent, cells(word)
                if used + size <= width:
                    break
            run, used = word, used + size
        lines[-1].append(span._replace(text=run))
    return lines if len(lines) == 1 or plain(lines[-1]).strip() else lines[:-1]


def paragraph(text: str, width: int, role: str = "", indent: int = 0) -> list[Line]:
    return wrap([Span(text, role)], width, indent)


def flow(parts: Iterable[Sequence[Span]], width: int, between: Span = SPACE) -> list[Line]:
    """Parts side by side, on as many lines as they need. Only one that is wider than a line is split."""
    lines: list[Line] = []
    used, step = 0, cells(between.text)
    for part in filter(None, parts):
        size = width_of(part)
        if lines and used + step + size <= width:
            lines[-1] += [between, *part]
            used += step + size
        else:
            lines += wrap(part, width)
            used = width_of(lines[-1])
    return lines


def indented(lines: Iterable[Sequence[Span]], by: int = 1) -> list[Line]:
    return [[gap(by), *line] for line in lines]


def at_most(lines: list[Line], height: int, width: int) -> list[Line]:
    """The first lines, ending in an ellipsis if there were more."""
    if len(lines) <= height or height < 1:
        return lines[: max(0, height)]
    return [*lines[: height - 1], clip([*lines[height - 1], Span(" …", "dim")], width)]


def without_middle(lines: list[Line], height: int, width: int) -> list[Line]:
    """The first lines of a paragraph, and then an ellipsis and as many of its last words as fit."""
    if len(lines) <= height:
        return lines
    words = " ".join(plain(line).strip() for line in lines[height - 1 :][-2:]).split(" ")
    while words[1:] and cells(" ".join(words)) > width - 2:
        del words[0]
    return [*lines[: height - 1], clip([Span("… ", "dim"), lines[-1][-1]._replace(text=" ".join(words))], width)]


def filled(lines: Sequence[Sequence[Span]], width: int, height: int) -> list[Line]:
    """Exactly `width` by `height`."""
    return [fit(line, width) for line in lines[: max(0, height)]] + [[gap(width)]] * (height - len(lines))


def columns(blocks: Sequence[Sequence[Line]], widths: Sequence[int], between: Span = SPACE) -> list[Line]:
    """Blocks of lines side by side."""
    return [
        joined((fit(line or (), width) for line, width in zip(row, widths, strict=False)), between)
        for row in zip_longest(*blocks)
    ]


def rule(width: int, title: str = "", note: Sequence[Span] = (), role: str = "heading") -> Line:
    """A heading with a line to the right edge, and perhaps a note at its end."""
    right = [SPACE, *note] if note and width_of(note) + 4 < width else []
    left = clip([Span(title, f"{role} bold"), SPACE] if title else [], width - width_of(right))
    return [*left, Span("─" * (width - width_of(left) - width_of(right)), "faint"), *right]


def key_hint(key: str, label: str, click: str = "") -> Line:
    return [Span(key, "key bold", click), Span(f" {label}", "dim", click)]


def place_of(key: str) -> tuple[str, int, int]:
    """A click that ends in `@` is reported with the cells across and down from the start of its spans: `text@4,0`.

    While the button is held, each move is reported in the same way, after `DRAG`.
    """
    name, _, place = key.removeprefix(DRAG).rpartition("@")
    across, _, down = place.partition(",")
    return name, int(across or 0), int(down or 0)
