"""The Log screen: all that has happened, with search and filters. Only the entries in sight are ever read."""

from __future__ import annotations

from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import counted
from gloaming.tui.screens.base import Screen
from gloaming.tui.widgets.dialog import Choice, Picker, Question
from gloaming.tui.widgets.entries import clock_of, drawn_entry
from gloaming.tui.widgets.feed import Feed, SearchFeed
from gloaming.tui.widgets.gauges import progress
from gloaming.tui.widgets.scrolling import step_of
from gloaming.tui.widgets.side_log import details_hint, first_hints, hint_lines
from gloaming.tui.widgets.text import SPACE, Line, Span, filled, gap, indented, joined, key_hint, rule, styled

if TYPE_CHECKING:
    from gloaming.engine.table.views.log import EntryView
    from gloaming.tui.contexts import LogContext

_KINDS = {"": "", "roll": "Rolls", "fight": "Fights", "talk": "Talk", "change": "Changes", "time": "Scenes and time"}
_WIDEST = 140


class LogScreen(Screen):
    """Shows the whole log, with a search and filters.

    It follows the newest entry until one is picked. It then holds still, with `_top` as its first line.
    """

    context: LogContext
    key = "log"
    footer = ("search", "details", "filter_character", "filter_kind", "copy", "undo_entry", "repeat", "line")

    def __init__(self, context: LogContext) -> None:
        super().__init__(context)
        self._search: SearchFeed | None = None
        self._query = self._character = self._kind = ""
        self._picked = 0
        self._top = 0, 0
        self._shown: list[tuple[int, int]] = []
        self._width, self._height = 78, 10

    @property
    def _feed(self) -> Feed:
        """While an entry is picked, each of a folded run can be reached."""
        return self._search or (self.context.news.whole_feed if self._picked else self.context.news.feed)

    @property
    def selected(self) -> str:
        return "" if self.context.view.is_fighting else super().selected

    def picked_entry(self) -> EntryView | None:
        return self.context.connection.log.entry(self._picked or next(self._feed.older(), 0))

    def _lines(self, entry_id: int) -> list[Line]:
        """What is searched for may be in the arithmetic."""
        is_unfolded = self.context.news.is_unfolded or bool(self._query)
        entry, earlier = self.context.connection.log.entry(entry_id), self._feed.folded_into(entry_id)
        return drawn_entry(entry, self._width, earlier, unfolded=is_unfolded)

    def _ending_at(self, last: int | None) -> list[tuple[int, int]]:
        """A screenful of lines, each as an entry's id and a line of it."""
        shown: list[tuple[int, int]] = []
        for entry_id in self._feed.older(last):
            shown[:0] = [(entry_id, row) for row in range(len(self._lines(entry_id)))]
            if len(shown) >= self._height:
                break
        return shown[-self._height :]

    def _starting_at(self, first: int, skip: int) -> list[tuple[int, int]]:
        shown: list[tuple[int, int]] = []
        for entry_id in self._feed.newer(first - 1):
            shown += [(entry_id, row) for row in range(skip if entry_id == first else 0, len(self._lines(entry_id)))]
            if len(shown) >= self._height:
                return shown[: self._height]
        return self._ending_at(None)

    def draw(self, width: int, height: int) -> list[Line]:
        self._width, self._height = min(_WIDEST, width - 2), height - 1
        self._shown = self._starting_at(*self._top) if self._picked else self._ending_at(None)
        lines = []
        for entry_id, row in self._shown:
            role = "selection" if entry_id == self._picked else ""
            lines.append([SPACE, *styled(self._lines(entry_id)[row], role, f"entry:{entry_id}")])
        if not lines and self._search:
            lines = [[], [gap(3), Span("Nothing fits." if self._search.progress == 1 else "Nothing yet.", "dim")]]
        elif not lines and self._feed.is_looking:
            lines = [[], [gap(3), Span("Reading the log…", "dim")]]
        elif not lines:
            hints = first_hints(self.context.view, self.context.seat, self.context.selected)
            lines = indented([[], [Span("Nothing has happened yet.", "dim")], [], *hint_lines(hints, width - 6)], 3)
        return filled([[SPACE, *self._heading()], *lines], width, height)

    def _heading(self) -> Line:
        feed, cast_row = self._feed, self.context.view.row(self._character)
        parts = [
            "Log",
            f"“{self._query}”" if self._query else "",
            cast_row.name if cast_row else "",
            _KINDS[self._kind],
        ]
        title = " · ".join(filter(None, parts))
        notes = []
        if isinstance(feed, SearchFeed):
            searching = [*progress(int(feed.progress * 10), 10), Span(f" searching, {feed.progress:.0%}", "mixed")]
            if feed.progress < 1:
                notes.append(searching)
            notes.append([Span(counted(len(feed.found), "entry", "entries"), "dim")])
        elif self._picked and (entry := self.picked_entry()):
            notes.append([Span(f"Session {entry.session}, {clock_of(entry, '%d %b %Y')}", "dim")])
        if self._picked:
            newer = len(list(islice(feed.newer(self._shown[-1][0]), 10))) if self._shown else 0
            count = "10+" if newer == 10 else str(newer)
            notes.append(key_hint("End", f"{count} newer" if newer else "follow", "end"))
        if self._shown and not notes:
            notes.append(details_hint(self.context.news, self.context.keymap))
        return rule(self._width, title, joined(notes))

    def press(self, key: str) -> bool:
        step = step_of(key, 2)
        if key.startswith("entry:"):
            self._pick(int(key.removeprefix("entry:")))
        elif key in ("end", "G"):
            self._picked = 0
        elif key in ("home", "g"):
            self._pick(next(self._feed.newer(0), 0))
        elif key in ("pageup", "pagedown"):
            self._page(step)
        elif step:
            self._step(1 if step > 0 else -1)
        else:
            return False
        return True

    def _step(self, by: int) -> None:
        if by > 0:
            self._pick(next(self._feed.newer(self._picked), 0) if self._picked else 0)
        else:
            self._pick(next(self._feed.older(self._picked - 1 if self._picked else None), self._picked))

    def _page(self, by: int) -> None:
        """By lines, so that an entry taller than the screen can be read too."""
        if not self._shown or (by > 0 and not self._picked):
            return
        self._picked = self._picked or self._shown[-1][0]
        if by > 0:
            shown = self._starting_at(*self._shown[-1])
            self._picked = 0 if shown == self._shown else shown[-1][0]
        else:
            first, row = self._shown[0]
            above = [*self._ending_at(first - 1), *((first, line) for line in range(row))][-self._height :]
            shown = self._starting_at(*(above or self._shown)[0])
            self._picked = shown[0][0]
        self._shown, self._top = shown, shown[0]

    def _pick(self, entry_id: int) -> None:
        was_following, self._picked = not self._picked, entry_id
        if not entry_id:
            return
        # The runs have opened, or the entries have been folded or unfolded, since these lines were drawn.
        self._shown = self._ending_at(None) if was_following else self._starting_at(*self._top)
        if not self._shown or (entry_id, 0) < self._shown[0]:
            self._shown = self._starting_at(entry_id, 0)
        elif (entry_id, len(self._lines(entry_id)) - 1) > self._shown[-1]:
            self._shown = self._starting_at(*min([*self._ending_at(entry_id)[:1], (entry_id, 0)]))
        self._top = self._shown[0] if self._shown else (entry_id, 0)

    def press_on_empty_line(self, key: str) -> bool:
        return key in ("home", "end") and self.press(key)

    def empty_line_hints(self) -> list[Line]:
        return [key_hint("PgUp", "Scroll", "pageup")]

    def back_out(self) -> bool:
        if self._picked:
            self._picked = 0
        elif self._search:
            self._narrow(query="", character="", kind="")
        else:
            return False
        return True

    def _narrow(self, query: str | None = None, character: str | None = None, kind: str | None = None) -> None:
        self._query = self._query if query is None else query
        self._character = self._character if character is None else character
        self._kind = self._kind if kind is None else kind
        if self._search:
            self._search.stopped = True
        self._search, self._picked = None, 0
        if self._query or self._character or self._kind:
            from gloaming.engine.table.views.search import Query, words_to_find

            self._search = SearchFeed(
                self.context.news.whole_feed, Query(words_to_find(self._query), self._character, self._kind)
            )
            self.context.work(self._search.scan())

    def do_search(self) -> None:
        about = "Entries that hold all of these words, in the whole log."
        self.context.open(Question(self.context, "Search", about, lambda text: self._narrow(query=text), self._query))

    def do_filter_character(self) -> None:
        known = self.context.view.members()
        choices = [Choice(member.name, partial(self._narrow, character=member.id), member.player) for member in known]
        self.context.open(
            Picker(self.context, "Whose entries", [Choice("Everyone", partial(self._narrow, character="")), *choices])
        )

    def do_filter_kind(self) -> None:
        kinds = list(_KINDS)
        self._narrow(kind=kinds[(kinds.index(self._kind) + 1) % len(kinds)])

    def do_undo_entry(self) -> None:
        if not self._picked:
            raise Refusal("Pick an entry first, with the arrow keys.")
        self.context.run(f"undo {self._picked}")
