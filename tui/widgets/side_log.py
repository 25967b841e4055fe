"""The newest of the log, beside or below the other screens. What draws entries is loaded with the first of them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from gloaming.tui.widgets.text import SPACE, Line, Span, at_most, filled, flow, gap, indented, key_hint, rule, styled

if TYPE_CHECKING:
    from gloaming.engine.hosting.snapshot import Snapshot
    from gloaming.engine.model.seat import Seat
    from gloaming.tui.keymap import Keymap
    from gloaming.tui.news import News

_LATEST_HEIGHT = 2


def first_hints(view: Snapshot, seat: Seat, selected: str) -> Sequence[str]:
    """What comes before the first entry: the chronicle's hints, or a roll to try."""
    if view.hints:
        return view.hints
    if seat.role == "spectator":
        return ["Rolls and talk appear here."]
    return [f"Type a roll and press Enter: {example_roll(view, selected)}"]


def example_roll(view: Snapshot, selected: str) -> str:
    bare, with_traits = view.rules.example_rolls
    return with_traits if view.actor(selected) else bare


def hint_lines(hints: Sequence[str], width: int, *, spaced: bool = True) -> list[Line]:
    lines: list[Line] = []
    for hint in hints:
        # What follows the first colon is a line to try.
        about, colon, line = hint.partition(": ")
        first, *rest = flow([[Span(about + colon.strip())], [Span(line, "key")] if line else []], width - 2)
        lines += [[Span("▸ ", "accent"), *first], *indented(rest, 2)]
        if spaced:
            lines.append([])
    return lines


def details_hint(news: News, keymap: Keymap) -> Line:
    key = keymap.shown("details")
    return key_hint(key, "Fold" if news.is_unfolded else "Details", "action:details") if key else []


def side_log(news: News, keymap: Keymap, hints: Sequence[str], width: int, height: int) -> list[Line]:
    """Under a heading, and under the seat's own last result once that has scrolled away."""
    lines: list[Line] = []
    own, is_own_in_sight = news.own_result, False
    for entry_id in news.feed.older():
        from gloaming.tui.widgets.entries import drawn_entry

        entry, earlier = news.log.entry(entry_id), news.feed.folded_into(entry_id)
        lines[:0] = [
            [SPACE, *line, SPACE] for line in drawn_entry(entry, width - 2, earlier, unfolded=news.is_unfolded)
        ]
        is_own_in_sight = is_own_in_sight or (own is not None and own.entry.id == entry_id and len(lines) <= height)
        if len(lines) >= height - 1:
            break
    head = [rule(width - 2, "Latest", details_hint(news, keymap))] if lines else []
    if own and not is_own_in_sight:
        from gloaming.tui.widgets.brief_entries import own_line

        head += [own_line(own, width - 2), rule(width - 2)]
    lines = lines[len(head) - height :]
    has_room = len(head) + len(lines) < height
    steps = indented([[], rule(width - 2, "To begin"), *hint_lines(hints, width - 2)]) if hints and has_room else []
    if len(head) + len(steps) + len(lines) > height:
        steps = [] if lines else at_most(steps, height, width)
    return filled(steps + indented(head), width, height - len(lines)) + lines


def latest_lines(news: News, keymap: Keymap, hints: Sequence[str], width: int, most: int) -> list[Line]:
    """For a screen too narrow for the log. Unfolded, it takes twice the room if it needs to."""
    inner = width - 2
    if any(news.feed.older()):
        from gloaming.tui.widgets.brief_entries import newest_lines

        head = rule(inner, "Latest", details_hint(news, keymap))
        lines = newest_lines(news, inner, max(1, 2 * most - 4 if news.is_unfolded else most - 1))
    elif not hints:
        return []
    else:
        head, lines = rule(inner, "To begin"), at_most(hint_lines(hints, inner, spaced=False), most - 1, inner)
    rows = [[gap(1), *styled(line, "", "action:log")] for line in (head, *lines)]
    return filled(rows, width, 1 + max(min(_LATEST_HEIGHT, most - 1), len(lines)))
