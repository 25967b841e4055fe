"""The last entries in a few lines. The seat's own result is never what gives way."""

from __future__ import annotations

from itertools import islice
from typing import TYPE_CHECKING

from gloaming.engine.table.views.log import EntryView, NoteView, RollView
from gloaming.tui.widgets.entries import (
    Part,
    bookkeeping_line,
    edge_of,
    finished,
    is_aside,
    parts_of,
    roll_line,
    roll_lines,
    sentence,
)
from gloaming.tui.widgets.text import DOT, Line, Span, at_most, clip, flow, width_of

if TYPE_CHECKING:
    from gloaming.tui.news import News, OwnResult

_USUAL_HEIGHT = 2
_GRAVE = ("bad", "dire", "triumph")


def own_line(own: OwnResult, width: int) -> Line:
    lead = [Span("Yours ", "heading"), edge_of(*own)]
    return [*lead, *roll_line(*own, width - width_of(lead))]


def _lines(entry: EntryView, parts: list[Part], width: int, *, unfolded: bool, tight: bool) -> list[Line]:
    lines: list[Line] = []
    notes: list[Line] = []
    for part in parts:
        if isinstance(part, NoteView):
            notes.append(sentence(part))
            continue
        own = roll_lines(entry, part, width - 1, unfolded=unfolded)
        own = [roll_line(entry, part, width - 1)] if tight and own[1:] else own
        lines += flow(notes, width, DOT) + [[edge_of(entry, part), *line] for line in own]
        notes = []
    return finished(entry, lines + flow(notes, width, DOT), width)


def _importance(entry: EntryView, part: Part, own: RollView | None) -> int:
    if isinstance(part, RollView):
        if part is own:
            return 5
        return 1 if is_aside(entry, part) else 3
    if part.weight != "drama":
        return 0
    return 4 if part.tone in _GRAVE else 2


def _brief(news: News, entry: EntryView, width: int, height: int) -> list[Line]:
    """One that is too long has its rolls set on a line each, and then loses its least parts, the earliest first."""
    is_unfolded = news.is_unfolded
    if entry.is_bookkeeping and not is_unfolded:
        return [bookkeeping_line(entry, width, news.feed.folded_into(entry.id))]
    parts = parts_of(entry, unfolded=is_unfolded)
    # No line holds more parts than this, so the rest need not be laid out to be dropped.
    most = 3 * height
    if len(parts) <= most and len(lines := _lines(entry, parts, width, unfolded=is_unfolded, tight=False)) <= height:
        return lines
    own = news.own_roll(entry)
    order = sorted(range(len(parts)), key=lambda place: _importance(entry, parts[place], own))[-most:]
    while True:
        lines = _lines(entry, [parts[place] for place in sorted(order)], width, unfolded=False, tight=True)
        if len(lines) <= height or not order[1:]:
            break
        del order[0]
    if len(order) < len(parts) and len(lines) <= height:
        lines[-1] = clip([*lines[-1], Span(" …", "dim")], width)
    return at_most(lines, height, width)


def newest_lines(news: News, width: int, height: int) -> list[Line]:
    """The last entry, the one before it if that leaves room, and above them the seat's own result if it is neither."""
    last, *before = filter(None, map(news.log.entry, islice(news.feed.older(), 2)))
    own = news.own_result
    pinned = [own_line(own, width)] if own and own.entry.id != last.id else []
    if len(pinned) >= height:
        return pinned
    lines = _brief(news, last, width, height - len(pinned))
    # Unfolded, the roll before a mere change of turn is what there is to see.
    wants_more = news.is_unfolded and not last.rolls
    spare = (height if wants_more else min(height, _USUAL_HEIGHT + 1)) - len(lines)
    if before and spare > 0 and (len(lines) < _USUAL_HEIGHT or wants_more):
        pinned = [] if own and own.entry.id == before[0].id else pinned
        lines[:0] = _brief(news, before[0], width, spare - len(pinned)) if spare > len(pinned) else []
    return pinned + lines
