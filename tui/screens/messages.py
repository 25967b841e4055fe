"""Text to read at leisure: a command's long reply, and the notices."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gloaming.tui.widgets.dialog import DialogContext, Page
from gloaming.tui.widgets.text import Line, Span, filled, key_hint, paragraph, rule, wrap

if TYPE_CHECKING:
    from gloaming.tui.contexts import ReplyContext
    from gloaming.tui.news import News


class Replies(Page):
    """Shows a command's long reply. It has no sides, so that text selected with the mouse comes out clean."""

    context: ReplyContext
    is_for_reading = True
    hints = (("^k", "Copy all"), ("Shift+drag", "Select"), ("↑↓", "Scroll"))

    def __init__(self, context: ReplyContext, text: str) -> None:
        super().__init__(context)
        self._text = text
        self._wrapped: tuple[int, list[Line]] = 0, []

    def lines(self, width: int) -> list[Line]:
        if self._wrapped[0] != width:
            self._wrapped = width, [line for text in self._text.split("\n") for line in paragraph(text, width)]
        return self._wrapped[1]

    def framed(self, width: int, height: int) -> list[Line]:
        lines = [
            rule(width, "Reply", role="accent"),
            *self.draw(width, height - 2),
            rule(width, note=key_hint("Esc", "closes this", "action:escape")),
        ]
        return filled(lines, width, len(lines))

    def press(self, key: str) -> bool:
        if key in ("ctrl+k", *self.context.keymap.keys("copy")):
            self.context.copy(self._text)
            return True
        return super().press(key)


class Notices(Page):
    """The problems in the files, and the notices that the seat has had, newest first."""

    title = "Notices"
    is_for_reading = True
    size = (110, 40)

    def __init__(self, context: DialogContext, news: News) -> None:
        super().__init__(context)
        self._news = news

    def lines(self, width: int) -> list[Line]:
        problems, notices = self._news.all_problems, self._news.notices
        lines = [rule(width, "Problems in the files")] if problems else []
        for problem in problems:
            lines += wrap(
                [Span("! ", "dire bold"), Span(str(problem), "mixed" if problem.warning else "bad")], width, 2
            )
        if problems and notices:
            lines.append([])
        for notice in reversed(notices):
            lines += wrap([Span("• ", "mixed"), Span(notice)], width, 2)
        return lines or [[Span("There is nothing to report.", "dim")]]
