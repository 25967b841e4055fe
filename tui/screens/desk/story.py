"""The story of a game session: to read whole, and in a few lines when a chronicle is opened."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from gloaming.engine.model.text import listed
from gloaming.engine.table.views.story import NOTHING_YET
from gloaming.tui.widgets.dialog import Page
from gloaming.tui.widgets.text import (
    NARROW,
    SPACE,
    Line,
    Span,
    cells,
    centred,
    clip,
    filled,
    fit,
    gap,
    joined,
    key_hint,
    paragraph,
    rule,
    spread,
    styled,
    wrap,
)

if TYPE_CHECKING:
    from gloaming.engine.model.work import Work
    from gloaming.engine.table.views.moments import Moment
    from gloaming.engine.table.views.story import Story
    from gloaming.tui.contexts import StoryContext
    from gloaming.tui.keymap import Keymap
    from gloaming.tui.news import News

_WIDEST = 96
_LABEL = 18
# “Previously” is worked out between keys, so it reads only the end of a very long session.
_ENTRIES_TO_RECALL = 1000


def _label(moment: Moment) -> Line:
    if moment.is_talk:
        return [gap(2), Span(moment.label, "dim")]
    role = f"{moment.tone} bold" if moment.is_turning else moment.tone
    return [Span("◆ " if moment.is_turning else "  ", moment.tone), Span(moment.label, role)]


def _words(moment: Moment) -> Line:
    text = Span(f"“{moment.text}”", "italic") if moment.is_talk else Span(moment.text)
    return [text, Span(" ◎ secret", "secret")] if moment.secret else [text]


def _moment_lines(moment: Moment, width: int) -> list[Line]:
    if width < NARROW or cells(moment.label) > _LABEL:
        return wrap([*_label(moment), gap(2), *_words(moment)], width, 4)
    first, *rest = wrap(_words(moment), width - _LABEL - 3)
    return [[*fit(_label(moment), _LABEL + 3), *first], *([gap(_LABEL + 3), *line] for line in rest)]


def _story_lines(story: Story, width: int) -> Iterator[Line]:
    yield []
    yield centred([Span(f"Session {story.session}", "accent bold")], width)
    for text in filter(None, [story.date, listed(story.cast, most=12)]):
        yield from (centred(line, width) for line in paragraph(text, width - 4, "dim"))
    for scene in story.chapters:
        yield from ([], rule(width, scene.name))
        yield from paragraph(f"  With {listed(scene.cast)}", width, "dim italic", 2) if scene.cast else ()
        for moment in scene.moments:
            yield from _moment_lines(moment, width)
    yield from () if story.chapters else ([], centred([Span(NOTHING_YET, "dim")], width))


class StoryReader(Page):
    """Shows the whole story of a game session.

    The story is gathered between keys, so that a long one holds up nobody.
    """

    context: StoryContext
    title = "Previously"
    fills_screen = True
    has_letter_keys = True

    def __init__(self, context: StoryContext, session: int, width: int) -> None:
        super().__init__(context)
        self._session = session
        self._story: Story | None = None
        self._progress = f"Reading session {session}…"
        self._width = min(_WIDEST, width - 2)
        self._drawn: tuple[Story | None, int, list[Line]] = None, 0, []
        context.work(self._gather(session))

    @property
    def hints(self) -> Sequence[tuple[str, str]]:  # type: ignore[override]
        turning = [("←→", "Session")] if self.context.view.session > 1 else []
        return [("↑↓", "Scroll"), *turning, ("y", "Copy")]

    def _gather(self, session: int) -> Iterator[None]:
        def read() -> Work[None]:
            self._story = yield from self.context.view.reading_story(session)

        reading = read()
        while session == self._session and self in self.context.dialogs and (progress := next(reading, None)):
            self._progress = str(progress)
            yield
        if self._story and session == self._session:
            story, width, lines = self._story, self._width, list[Line]()
            self._drawn = story, width, lines
            for line in _story_lines(story, width):
                lines.append(line)
                yield

    def lines(self, width: int) -> list[Line]:
        self._width = width
        if self._story is None:
            return [[], centred([Span(self._progress, "dim")], width)]
        if self._drawn[0] is not self._story or self._drawn[1] != width:
            self._drawn = self._story, width, list(_story_lines(self._story, width))
        return self._drawn[2]

    def framed(self, width: int, height: int) -> list[Line]:
        inner, view = min(_WIDEST, width - 2), self.context.view
        title = [Span(" PREVIOUSLY ", "accent bold reverse"), Span(f" {view.title}", "bold")]
        head = styled(spread(title, [Span(f"Session {self._session} of {view.session} ", "dim")], width), "surface")
        body = [[gap((width - inner) // 2), *line] for line in self.draw(inner, height - 1)]
        return [head, *filled(body, width, height - 1)]

    def press(self, key: str) -> bool:
        if step := {"left": -1, "h": -1, "right": 1, "l": 1}.get(key):
            if 1 <= self._session + step <= self.context.view.session:
                self._session, self._story, self.scroll.top = self._session + step, None, 0
                self.context.work(self._gather(self._session))
        elif key == "y" and self._story:
            from gloaming.engine.table.views.story import story_text

            self.context.copy(story_text(self._story))
        else:
            return super().press("pagedown" if key == "space" else key)
        return True


def recall(news: News) -> Iterator[None]:
    """A job that ends by putting the last session in sight, unless the seat has gone on to play."""
    for story in news.view.story_in_steps(most=_ENTRIES_TO_RECALL):
        if news.has_acted:
            return
        if story and story.highlights(1):
            news.previously = story
        yield


def previously_lines(story: Story, keymap: Keymap, width: int, height: int, *, typing: bool) -> list[Line]:
    """It stands above the roll line, and takes no key."""
    scenes = listed((scene.name for scene in story.scenes if scene.name), most=3)
    heading = joined([[Span("Previously", "heading bold")], [Span(f"session {story.session}", "dim")]])
    heading += [Span(f" · {scenes}", "dim")] if scenes else []
    typed = [Span("For more, type ", "dim"), Span("previously ", "key bold")]
    more = typed if typing else key_hint(keymap.shown("previously"), "Read it all ")
    lines = [spread([SPACE, *heading], more if width >= NARROW else [], width)]
    moments = story.highlights(height - 1)
    column = 4 + max((cells(moment.label) for moment in moments), default=0)
    lines += [clip([SPACE, *fit(_label(one), min(column, _LABEL + 3)), *_words(one)], width) for one in moments]
    return [styled(fit(line, width), "surface", "action:previously") for line in lines]
