"""What a written recap holds, gathered from one seat's view."""

from __future__ import annotations

import time
from collections.abc import Iterator
from typing import NamedTuple

from gloaming.engine.table.exports.sources import Exportable
from gloaming.engine.table.views.moments import Moment
from gloaming.engine.table.views.notes import TableNote, note_views
from gloaming.engine.table.views.pending import TaskView
from gloaming.engine.table.views.sessions import session_last_played
from gloaming.engine.table.views.statistics import RollCounter, Statistics
from gloaming.engine.table.views.story import Story, story_in_steps


class Recap(NamedTuple):
    """All that the written recap of one game session holds.

    `tasks` is empty for a session that play has moved on from.
    """

    title: str
    for_storyteller: bool
    story: Story
    notes: list[TableNote]
    tasks: list[TaskView]
    stats: Statistics

    @property
    def byline(self) -> str:
        edition = "Storyteller's edition, with secrets" if self.for_storyteller else "Players' edition"
        return " · ".join(filter(None, [self.story.date, edition]))


def time_of_day(moment: Moment) -> str:
    return time.strftime("%H:%M", time.localtime(moment.time))


def recap_of(view: Exportable, session: int | None) -> Recap:
    return next(filter(None, recap_in_steps(view, session)))


def recap_in_steps(view: Exportable, session: int | None) -> Iterator[Recap | None]:
    """None after each small part of the work, so that a host can keep the table moving, and then the recap."""
    play, latest = view.play, session_last_played(view.play)
    counter = RollCounter(play, "")
    story = yield from story_in_steps(play, latest if session is None else session, watch=counter.take)
    yield Recap(
        title=view.title,
        for_storyteller=view.seat.is_storyteller,
        story=story,
        notes=[note for note in note_views(play) if note.session == story.session],
        tasks=view.tasks if story.session >= latest else [],
        stats=counter.result(story.session),
    )
