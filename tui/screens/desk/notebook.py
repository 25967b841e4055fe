"""The notebook: its pages by kind, a search, and the page that is being read."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.pages import KINDS
from gloaming.engine.model.text import counted
from gloaming.tui.screens.desk.page_editor import PageEditor
from gloaming.tui.screens.desk.page_reader import PageReader
from gloaming.tui.widgets.dialog import Choice, Dialog, KeyAction, Picker, Question
from gloaming.tui.widgets.editor import Editor
from gloaming.tui.widgets.prose import LINK
from gloaming.tui.widgets.scrolling import Scroll, step_of
from gloaming.tui.widgets.text import SPACE, Line, Span, filled, fit, indented, paragraph, rule, spread, styled

if TYPE_CHECKING:
    from gloaming.engine.table.views.pages import PageRow, PageView
    from gloaming.engine.table.views.prose import Run
    from gloaming.tui.contexts import NotebookContext

_BOTH_PANES = 70
_WIDEST_PAGE = 88
_DIVIDER = Span("│", "faint")
_EMPTY = (
    "The notebook is empty. Press {} to start a page: a place, a faction, a person, a scene or a handout.\n\n"
    "Pages are Markdown files in the chronicle's notebook folder, which also opens as an Obsidian vault."
)
_NOTHING_SHOWN = "Nothing has been shown to you yet. When the Storyteller shows a page, it appears here."


class Notebook(Dialog):
    """Lists the notebook's pages beside the one that is being read.

    The keys move in the list until Enter takes them into the page, where Esc gives them back.
    """

    context: NotebookContext
    title = "Notebook"
    fills_screen = True
    has_letter_keys = True

    def __init__(self, context: NotebookContext, name: str = "", words: str = "") -> None:
        super().__init__(context)
        self._name = name
        self._is_reading = self._came_to_read = bool(name)
        self._query = Editor(words)
        self._is_searching = False
        self._page_to_discard = ""
        self._reader = PageReader()
        self._trail: list[tuple[str, PageReader]] = []
        self._scroll = Scroll()
        self._opened_after = context.connection.log.last_id
        self._found: tuple[object, str] = None, ""
        self._rows: list[PageRow] = []
        self._places: dict[str, int] = {}
        # The list's lines: each a heading, or a row's place.
        self._lines: list[str | int] = []

    # What is there.

    def _current(self) -> PageView | None:
        """The cursor stays on its page while others come and go."""
        view, words = self.context.view, self._query.text.strip()
        if view.is_starting:
            return None
        if (everything := view.pages()) is not self._found[0] or words != self._found[1]:
            place = self._places.get(self._name, 0) if words == self._found[1] else 0
            is_new_search = words != self._found[1] and bool(words)
            self._found, self._rows = (everything, words), view.pages(words)
            self._places = {row.name: place for place, row in enumerate(self._rows)}
            self._lines = []
            for index, row in enumerate(self._rows):
                if not words and (not index or row.kind != self._rows[index - 1].kind):
                    heading = KINDS.get(row.kind, "Pages")
                    self._lines += ["", heading] if index else [heading]
                self._lines.append(index)
            if is_new_search or self._name not in self._places:
                self._is_reading = False
                self._turn_to(self._rows[min(place, len(self._rows) - 1)].name if self._rows else "")
        return view.page(self._name) if self._name in self._places else None

    def _turn_to(self, name: str, heading: str = "") -> None:
        self._name, self._reader = name, PageReader(heading)

    def read(self, name: str, heading: str = "") -> None:
        if name not in self._places:
            self._query.set("")
        self._turn_to(name, heading)
        self._is_reading, self._is_searching = True, False

    # Drawing.

    def _row(self, row: PageRow, width: int) -> Line:
        is_chosen = row.name == self._name
        mark = [Span("◆ ", "good")] if row.shown and self.context.seat.is_storyteller else []
        title = Span(row.title, "accent bold" if is_chosen else "")
        line = spread([Span("▶ " if is_chosen else "  ", "accent"), title], mark, width)
        return styled(line, "selection" if is_chosen and not self._is_reading else "", f"page:{row.name}")

    def _list(self, width: int, height: int) -> list[Line]:
        words, scroll, head = self._query.text.strip(), self._scroll, list[Line]()
        if self._is_searching or words:
            head = [[Span(" / ", "accent bold"), *self._query.draw(width - 4, active=self._is_searching)], rule(width)]
        tall = max(1, (height - len(head)) // (2 if words else 1))
        if self._name in self._places:
            place = self._lines.index(self._places[self._name])
            scroll.reveal(place - 1 if place == 1 else place, place, tall)
        scroll.top = max(0, min(scroll.top, len(self._lines) - tall))
        shown: list[Line] = []
        for item in self._lines[scroll.top : scroll.top + tall]:
            if isinstance(item, str):
                shown.append([SPACE, *rule(width - 2, item)] if item else [])
                continue
            shown.append(self._row(row := self._rows[item], width - 1))
            if words:
                excerpt = self.context.view.page_excerpt(row.name, words) or row.kind
                shown.append([Span(f"    {excerpt}", "dim", f"page:{row.name}")])
        body = shown if words else scroll.with_bar(shown, len(self._lines), width, tall)
        return filled([*head, *body], width, height)

    def _why_no_page(self) -> str:
        if self.context.view.is_starting:
            return "Reading the notebook…"
        if self._query.text:
            return "No page has those words."
        return _EMPTY.format(self.keys_for("n")) if self.context.seat.is_storyteller else _NOTHING_SHOWN

    def _page(self, page: PageView | None, width: int, height: int) -> list[Line]:
        inner = min(_WIDEST_PAGE, width - 2)
        top: list[Line] = [[]] if height > 26 else []
        edit_keys = self.keys_for("e") if self.context.seat.is_storyteller else ""
        if page:
            lines = self._reader.draw(page, inner, height - len(top), edit_keys)
        else:
            lines = paragraph(self._why_no_page(), inner - 1, "dim")
        return filled([*top, *indented(lines, 2)], width, height)

    def framed(self, width: int, height: int) -> list[Line]:
        page, tall = self._current(), height - 1
        count = counted(len(self._rows), "page")
        if self._query.text.strip():
            count += " found"
        title = [Span(" NOTEBOOK ", "accent bold reverse"), Span(f" {self.context.view.title}", "bold")]
        head = styled(spread(title, [Span(f"{count} ", "dim")], width), "surface")
        if not (self._rows or self._query.text or self._is_searching) or (width < _BOTH_PANES and self._is_reading):
            return [head, *self._page(page, width, tall)]
        if width < _BOTH_PANES:
            return [head, *self._list(width, tall)]
        side = min(38, max(25, width // 4 + 2))
        panes = zip(self._list(side, tall), self._page(page, width - side - 1, tall), strict=True)
        return [head, *(fit([*left, _DIVIDER, *right], width) for left, right in panes)]

    # Keys.

    def _key_actions(self) -> dict[str, KeyAction]:
        """What this seat can do now, by key."""
        page, key_actions = self._current(), dict[str, KeyAction]()
        if self._is_reading and (link := self._reader.link()):
            key_actions["enter"] = KeyAction("Follow", partial(self._follow, link))
        elif page and not self._is_reading:
            key_actions["enter"] = KeyAction("Read", partial(self.read, page.name))
        if page and self._reader.has_links:
            key_actions["tab"] = KeyAction("Links", partial(self._pick, 1))
            key_actions["shift+tab"] = KeyAction("", partial(self._pick, -1))
        key_actions["/"] = KeyAction("Search", self._search)
        if self.context.seat.is_storyteller and not self.context.view.is_starting:
            if page:
                key_actions["e"] = KeyAction("Edit", partial(self.edit, page.name))
                key_actions["s"] = KeyAction("Show", partial(self._choose_readers, page))
            key_actions["n"] = KeyAction("New", self._choose_kind)
            if page:
                key_actions["r"] = KeyAction("Retitle", partial(self._ask_to_retitle, page))
                key_actions["x"] = KeyAction("Discard", partial(self._discard, page))
            if self._last_change():
                key_actions["u"] = KeyAction("Undo", partial(self._play, f"undo {self._last_change()}"))
        return key_actions

    @property
    def hints(self) -> Sequence[tuple[str, str]]:  # type: ignore[override]
        if self._is_searching:
            return ("↑↓", "Move"), ("Enter", "Read")
        return [
            (key if len(key) == 1 else key.title(), label) for key, (label, _) in self._key_actions().items() if label
        ]

    @property
    def escape_label(self) -> str:  # type: ignore[override]
        is_inside = self._trail or self._is_searching or self._query.text
        return "Back" if is_inside or (self._is_reading and not self._came_to_read) else "Close"

    def _back(self) -> bool:
        if self._trail:
            self._name, self._reader = self._trail.pop()
            self._found = None, self._found[1]
        elif self._is_reading:
            self._is_reading = self._came_to_read = False
        elif self._is_searching or self._query.text:
            self._is_searching = False
            self._query.set("")
        else:
            return False
        return True

    def press(self, key: str) -> bool:
        self._current()
        if key == "escape":
            return self.escape_label == "Back" and self._back()
        if key.startswith("page:"):
            self._trail = []
            self.read(key.removeprefix("page:"))
        elif key.startswith(LINK):
            self._follow(self._reader.link(key))
        elif self._is_searching and self._query.press(key):
            pass
        elif action := self._key_actions().get("enter" if key in ("right", "l") and not self._is_reading else key):
            action.run()
        elif key in ("left", "h", "backspace"):
            self._back()
        elif self._is_reading or key in ("pageup", "pagedown", "space") or key.startswith("wheel"):
            return self._reader.scroll.press("pagedown" if key == "space" else key)
        elif (step := step_of(key, 2)) and self._rows:
            self._turn_to(self._rows[max(0, min(len(self._rows) - 1, self._places[self._name] + step))].name)
        else:
            return False
        return True

    def paste(self, text: str) -> bool:
        self._search()
        self._query.insert(text)
        return True

    def _search(self) -> None:
        self._is_searching, self._is_reading, self._came_to_read, self._trail = True, False, False, []

    def _pick(self, step: int) -> None:
        self._is_reading, self._is_searching = True, False
        self._reader.pick(step)

    def _follow(self, link: Run | None) -> None:
        if link and link.character:
            self.context.select(link.character)
            self.context.show("sheet")
        elif link and "missing" in link.style:
            self._choose_kind(link.page)
        elif link:
            self._trail.append((self._name, self._reader))
            self.read(link.page, link.heading)

    # The Storyteller's.

    def _last_change(self) -> int:
        """The last entry of this seat that stands, of those made since the notebook was opened, or 0."""
        log = self.context.connection.log
        entries = filter(None, map(log.entry, range(log.last_id, max(self._opened_after, log.last_id - 100), -1)))
        own = (one for one in entries if one.seat == self.context.seat.name and one.kind == "change" and not one.struck)
        return next((one.id for one in own), 0)

    def _play(self, line: str) -> None:
        result = self.context.run(line)
        if result and result.entry and not result.replies:
            self.context.say(result.entry.lines[0].text, "good")

    def edit(self, name: str) -> None:
        self.context.dialogs = [PageEditor(self.context, name, self._come_back)]

    def _come_back(self, name: str) -> None:
        self.context.dialogs = [self]
        if name != self._name:
            self._query.set("")
            self._turn_to(name)

    def _choose_kind(self, title: str = "") -> None:
        ask = partial(self._ask_for_title, title)
        choices = [Choice(kind.capitalize(), partial(ask, kind), f"in {folder}") for kind, folder in KINDS.items()]
        self.context.open(Picker(self.context, "A new page", [*choices, Choice("Anything else", partial(ask, ""))]))

    def _ask_for_title(self, title: str, kind: str) -> None:
        def start(text: str) -> None:
            if not text:
                raise Refusal("A page needs a title.")
            line = f'write "{text}" as {kind}' if kind else f'write "{text}"'
            self.edit(self.context.connection.run(line).opens[1])

        self.context.open(Question(self.context, f"A new {kind or 'page'}", "What is its title?", start, title))

    def _ask_to_retitle(self, page: PageView) -> None:
        def retitle(title: str) -> None:
            if title != page.title:
                self._turn_to(self.context.connection.run(f'retitle "{page.name}" to "{title}"').opens[1])

        self.context.open(Question(self.context, "Another title", "The links to it are mended.", retitle, page.title))

    def _discard(self, page: PageView) -> None:
        if self.context.last_key != "x" or self._page_to_discard != page.name:
            self._page_to_discard = page.name
            self.context.say(f"Press x again to discard “{page.title}”.", "mixed")
            return
        self.context.run_or_refuse(f'discard "{page.name}"')
        self.context.say(f"“{page.title}” is in the notebook's trash. Press u to bring it back.", "mixed")

    def _choose_readers(self, page: PageView) -> None:
        lines = {"The table": ("every seat", f'show "{page.name}" to table')}
        for seat in self.context.connection.seats():
            if seat.role != "storyteller":
                lines[seat.name] = seat.part, f'show "{page.name}" to {seat.name}'
        lines |= {"Nobody": ("make it private again", f'withhold "{page.name}"')} if page.shown else {}
        choices = [Choice(label, partial(self._play, line), note) for label, (note, line) in lines.items()]
        self.context.open(Picker(self.context, f"Show “{page.title}” to", choices))


def open_notebook(context: NotebookContext, what: str, name: str) -> None:
    """At a search for `pages`, at a `page`, or in the `editor`. A draft that was left unsaved comes first."""
    notebook = Notebook(context, "" if what == "pages" else name, name if what == "pages" else "")
    context.dialogs = [notebook]
    if what == "editor":
        notebook.edit(name)
    elif not name and (drafts := context.connection.drafts):
        notebook.edit(drafts[0])
