"""One game session as a story: its scenes with their turning points, and what came of it. One seat reads it."""

from __future__ import annotations

import time
from collections.abc import Callable, Generator, Iterator
from itertools import islice
from typing import NamedTuple, TypeVar

from gloaming.engine.model.documents import TABLE
from gloaming.engine.model.entry import Entry
from gloaming.engine.model.text import listed
from gloaming.engine.model.work import Work, counted_out
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.table.views.moments import Moment, MomentFinder
from gloaming.engine.table.views.sessions import (
    check_session,
    entries_after,
    entries_of,
    is_play,
    is_remorse_roll,
    length_of,
    scene_change,
    session_last_played,
)

Told = TypeVar("Told")

AFTERMATH = "Aftermath"
NOTHING_YET = "Nothing has happened in this session yet."


class Scene(NamedTuple):
    """One scene of a session's story.

    Play outside any scene has no `name`. `cast` names those who rolled or spoke in it.
    """

    name: str
    cast: tuple[str, ...]
    moments: tuple[Moment, ...]


class Story(NamedTuple):
    """One game session, told scene by scene.

    The `aftermath` is experience, and the Remorse at its end. Unless it is `complete`, the start is left out.
    """

    session: int
    date: str
    cast: tuple[str, ...]
    scenes: tuple[Scene, ...]
    aftermath: tuple[Moment, ...]
    complete: bool = True

    @property
    def chapters(self) -> list[Scene]:
        """The scenes and the aftermath, each with a heading."""
        unnamed = "Between scenes" if any(scene.name for scene in self.scenes) else "What happened"
        scenes = [scene._replace(name=scene.name or unnamed) for scene in self.scenes]
        return [*scenes, Scene(AFTERMATH, (), self.aftermath)] if self.aftermath else scenes

    def highlights(self, most: int) -> list[Moment]:
        """The weightiest that the table knows of, and of equals the latest, in the order of the story."""
        told = list(enumerate(moment for scene in self.chapters for moment in scene.moments if not moment.secret))
        chosen = sorted(told, key=lambda one: (one[1].weight, not one[1].is_talk, one[0]), reverse=True)[:most]
        return [moment for _, moment in sorted(chosen)]


class _SceneSoFar(NamedTuple):
    """A scene while its entries are being read. The keys of `present` are ids, in the order of appearance."""

    name: str
    present: dict[str, None]
    moments: list[Moment]


def _stands(play: Play, entry: Entry) -> bool:
    return entry.kind not in ("undo", "edit") and play.history.stands(entry.id)


def _is_award(entry: Entry) -> bool:
    return not entry.rolls and any(change.path == ("experience", "earned") for change in entry.changes)


def _prompts(entry: Entry, *, asked: bool) -> set[str]:
    changes = (c for c in entry.changes if c.doc == TABLE and c.path[:1] == ("prompts",) and len(c.path) == 2)
    return {change.path[1] for change in changes if (change.before is None) == asked}


def _ends_session(entry: Entry) -> bool:
    return any(change.path == ("session",) and change.doc == TABLE for change in entry.changes)


def _late_entries(play: Play, session: int) -> Generator[None, None, list[Entry]]:
    """The entries of the next session that belong to this one.

    They are the Remorse and the awards that come before play goes on, and however late, the Remorse that its end
    asked for.
    """
    found: dict[int, Entry] = {}
    waiting: set[str] | None = None
    is_between = True
    for entry in entries_after(play, session):
        yield
        if entry is None:
            continue
        if waiting is None:
            before = islice(play.history.log.backwards(entry.id), 3)
            waiting = next((_prompts(one, asked=True) for one in before if _ends_session(one)), set())
        answered, is_remorse = waiting & _prompts(entry, asked=False), any(map(is_remorse_roll, entry.rolls))
        amends_one = bool(entry.link and entry.link.entry in found)
        if amends_one or (is_remorse and (is_between or answered)) or (is_between and _is_award(entry)):
            found[entry.id] = entry
        if not play.history.is_undone(entry.id):
            waiting -= answered
            is_between = is_between and not is_play(entry)
        if not (is_between or waiting or entry.id in found):
            break
    return list(found.values())


def _date(entries: list[Entry]) -> str:
    days = [time.localtime(entry.time) for entry in entries[:1] + entries[-1:]]
    return " to ".join(dict.fromkeys(f"{day.tm_mday} {time.strftime('%B %Y', day)}" for day in days))


def _ids_present(play: Play, entry: Entry) -> Iterator[str]:
    """The ids of those who act in it in the reader's sight."""
    is_storyteller = play.seat.is_storyteller
    if entry.kind in ("roll", "fight", "talk") and (is_storyteller or entry.audience is None):
        for who_id, then in entry.cast.items():
            if play.name_of(who_id) and (is_storyteller or (not then.hidden and play.public_name_of(who_id))):
                yield who_id
        if not entry.cast:
            yield from (
                roll.pool.who_id for roll in entry.rolls if not roll.hidden and play.public_name_of(roll.pool.who_id)
            )


def _with_player(play: Play, who_id: str) -> str:
    who = play.character(who_id)
    return f"{who.name} ({who.player})" if who.player else who.name


def story_in_steps(
    play: Play, session: int | None = None, most: int = 0, watch: Callable[[Entry], None] | None = None
) -> Generator[None, None, Story]:
    """It pauses after each entry, so that a screen can keep the table moving. `most` bounds how many are read.

    `watch` gets each entry, newest first, so that nobody need read the log a second time.
    """
    session = session_last_played(play) if session is None else session
    check_session(play, session)
    entries, entries_read, complete = list[Entry](), 0, True
    for entry in entries_of(play, session):
        yield
        if entry is None:
            continue
        if most and entries_read >= most:
            complete = False
            break
        entries_read += 1
        if _stands(play, entry):
            entries.append(entry)
        if watch:
            watch(entry)
    of_session_before: set[int] = set()
    if session > 1 and complete:
        of_session_before = {entry.id for entry in (yield from _late_entries(play, session - 1))}
    entries = [entry for entry in reversed(entries) if entry.id not in of_session_before]
    late = [entry for entry in (yield from _late_entries(play, session)) if _stands(play, entry)]

    first_change = next(filter(None, map(scene_change, entries)), None)
    opening = ""
    if first_change:
        opening = first_change.before
    elif session == play.session:
        opening = play.get(TABLE, "scene")
    finder, aftermath = MomentFinder(play), list[Moment]()
    scenes = [_SceneSoFar(opening or "", {}, [])]
    date = _date([entry for entry in entries if entry.kind != "change"] or entries)
    # Each is let go once it is told: freeing thousands at once would be a pause of its own.
    entries = [*reversed(late), *reversed(entries)]
    while entries:
        yield
        entry = entries.pop()
        if _is_award(entry):
            aftermath += finder.awards(entry)
        elif entry.session > session:
            aftermath += finder.moments(entry)
        else:
            scenes[-1].present.update(dict.fromkeys(_ids_present(play, entry)))
            scenes[-1].moments.extend(finder.moments(entry))
            if change := scene_change(entry):
                scenes.append(_SceneSoFar(change.after or "", {}, []))
    everyone = {who_id for scene in scenes for who_id in scene.present}
    cast = sorted(everyone, key=lambda who_id: (not play.character(who_id).player, who_id))
    return Story(
        session=session,
        date=date,
        cast=tuple(_with_player(play, who_id) for who_id in cast),
        scenes=tuple(
            Scene(name, tuple(map(play.name_of, present)), tuple(moments))
            for place, (name, present, moments) in enumerate(scenes)
            if moments or (name and (present or place))
        ),
        aftermath=tuple(aftermath),
        complete=complete,
    )


def story_when_done(play: Play, session: int | None = None, most: int = 0) -> Iterator[Story | None]:
    """None after each small part of the work, and then the story."""
    story = yield from story_in_steps(play, session, most)
    yield story


def reading_session(play: Play, session: int, steps: Iterator[Told | None], most: int = 0) -> Work[Told]:
    """With progress, steps that go through `story_in_steps`. That pauses twice for each entry."""
    check_session(play, session)
    length = length_of(play, session)
    return (yield from counted_out(steps, f"Reading session {session}", 2 * min(length, most or length)))


def story_text(story: Story) -> str:
    """For a script, or a seat that has no screen."""
    lines = [" · ".join(filter(None, [f"Session {story.session}", story.date]))]
    if not story.complete:
        lines.append("This is only its end. For all of it: gloaming recap")
    for scene in story.chapters:
        lines += ["", scene.name]
        if scene.cast:
            lines.append(f"  With {listed(scene.cast)}")
        for moment in scene.moments:
            mark = " [secret]" if moment.secret else ""
            lines.append(f"  {moment.label}: {moment.text}{mark}")
    return "\n".join(lines if story.chapters else [*lines, NOTHING_YET])
