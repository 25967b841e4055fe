"""Editing one page of the notebook. Every key is kept as a draft, and every way out saves."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from gloaming.engine.model.errors import Refusal
from gloaming.tui.keymap import works_while_typing
from gloaming.tui.widgets.dialog import Dialog
from gloaming.tui.widgets.text import SPACE, Line, Span, clip, filled, gap, joined, key_hint, spread, styled
from gloaming.tui.widgets.text_area import TextArea

if TYPE_CHECKING:
    from gloaming.tui.contexts import PageEditorContext

_WIDEST = 100
_OPEN_LINK = re.compile(r"\[\[([^\[\]|#]*)$")
_MARKS = (
    (re.compile(r"^#{1,6} .*"), "heading bold"),
    (re.compile(r"^---$|^(?:shown|title|kind|type|about|aliases|tags):"), "dim"),
    (re.compile(r"^\s*(?:[-*+>]|\d+\.) "), "accent"),
    (re.compile(r"\*\*[^*]+\*\*"), "bold"),
    (re.compile(r"%%.*?(?:%%|$)"), "secret"),
    (re.compile(r"\[\[[^\[\]]*\]\]"), "accent"),
)
_HELP = "# Heading   - list   **bold**   [[link]]   %%only for you%%"


@lru_cache(maxsize=256)
def _colouring(line: str) -> list[str]:
    roles = [""] * len(line)
    for pattern, role in _MARKS:
        for found in pattern.finditer(line):
            roles[found.start() : found.end()] = [role] * len(found[0])
    return roles


class PageEditor(Dialog):
    """Edits a page of the notebook. `then` gets the name of the page that was saved, once the editor has closed."""

    context: PageEditorContext
    title = "Edit"
    fills_screen = True
    escape_label = "Save and close"

    def __init__(self, context: PageEditorContext, name: str, then: Callable[[str], object]) -> None:
        super().__init__(context)
        self._writing = writing = context.connection.writing(name)
        self._then = then
        self._area = TextArea(writing.text, _colouring)
        self._area.place = len(writing.text)
        self._offer = 0
        self._was_refused = False
        if writing.text != writing.base:
            context.say("This is a draft that was never saved. Esc saves it.", "mixed")

    @property
    def is_unsaved(self) -> bool:
        return self._area.text != self._writing.base

    @property
    def hints(self) -> Sequence[tuple[str, str]]:  # type: ignore[override]
        link = [("Tab", "Take link"), ("↑↓", "Another")] if self._offers() else [("[[", "Link")]
        return [*link, ("^s", "Save"), ("^z", "Undo"), ("^k", "Cut"), ("^y", "Put back")]

    def _offers(self) -> list[str]:
        area = self._area
        found = _OPEN_LINK.search(area.line_so_far[-200:]) if area.last_edit in ("type", "erase") else None
        return self.context.view.link_targets(found[1])[:50] if found else []

    def _take(self, target: str) -> None:
        area = self._area
        typed = _OPEN_LINK.search(area.line_so_far[-200:])
        assert typed is not None
        if area.text.startswith("]]", area.place):
            area.replace_last(len(typed[1]), target)
            area.place += len("]]")
        else:
            area.replace_last(len(typed[1]), f"{target}]]")

    def _keep(self) -> None:
        if self._writing.text != self._area.text:
            self._writing, self._was_refused = self._writing._replace(text=self._area.text), False
            self.context.connection.keep_draft(self._writing)

    def _save(self) -> None:
        """Raises `Refusal`, and then the draft is still kept."""
        connection, writing = self.context.connection, self._writing
        if self.is_unsaved:
            result = connection.run("write page", writing=writing)
            connection.keep_draft(writing._replace(base=writing.text))
            self._writing = connection.writing(result.opens[1])
            if self._writing.text != writing.text:
                place = self._area.place
                self._area = TextArea(self._writing.text, _colouring)
                self._area.place = min(place, len(self._writing.text))
            is_plain = self._writing.text == writing.text and not result.replies[1:]
            self.context.say(" ".join(result.replies), "good" if is_plain else "mixed")

    def close(self) -> None:
        try:
            self._save()
        except Refusal as refusal:
            if not self._was_refused:
                self._was_refused = True
                raise Refusal(f"{refusal} Esc again closes the page, and keeps what you typed as a draft.") from None
        super().close()
        self._then(self._writing.name)

    def press(self, key: str) -> bool:
        offers = self._offers()
        if offers and key in ("up", "down"):
            self._offer = (self._offer + (1 if key == "down" else -1)) % len(offers)
            return True
        if offers and (key == "tab" or key.startswith("target:")):
            self._take(offers[(self._offer if key == "tab" else int(key.removeprefix("target:"))) % len(offers)])
        elif key == "ctrl+c" and self._area.selection:
            self.context.copy(self._area.selection)
        elif key == "ctrl+x" and self._area.selection:
            self._area.press("ctrl+w")
        elif key == "ctrl+s":
            self._save()
        elif not self._area.press(key):
            # The key may lead to another screen.
            if works_while_typing(key) and self.context.keymap.action_for(self.context.screen_key, key):
                self._save()
            return False
        self._offer = 0
        self._keep()
        return True

    def paste(self, text: str) -> bool:
        with self.context.guarded("a paste"):
            self._area.last_edit = ""
            self._area.insert(text)
            self._area.last_edit = ""
            self._keep()
        return True

    def _under(self, width: int) -> Line:
        if not (offers := self._offers()):
            return [Span(_HELP, "faint")]
        chosen = self._offer % len(offers)
        parts = (
            [Span(f" {name} ", "accent bold reverse" if place == chosen else "accent", f"target:{place}")]
            for place, name in enumerate(offers)
            if place >= chosen - 1
        )
        return clip([*key_hint("Tab", ""), *joined(parts, SPACE)], width)

    def framed(self, width: int, height: int) -> list[Line]:
        inner = min(_WIDEST, width - 2)
        margin = gap((width - inner) // 2)
        state = Span("● not saved yet ", "mixed") if self.is_unsaved else Span("saved ", "dim")
        name = [Span(" EDIT ", "accent bold reverse"), Span(f" {self._writing.name}.md", "bold")]
        body = [[], *self._area.window(inner, height - 3), self._under(inner)]
        head = styled(spread(name, [state], width), "surface")
        return [head, *filled([[margin, *line] for line in body], width, height - 1)]
