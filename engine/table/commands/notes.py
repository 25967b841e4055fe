"""Notes on scenes and characters, and the story and the statistics of play."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gloaming.engine.model import limits
from gloaming.engine.model.documents import NOTES, TABLE, Doc
from gloaming.engine.model.errors import Incomplete, Refusal
from gloaming.engine.model.events import Note
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.table.views.notes import TableNote, note_view, note_views

if TYPE_CHECKING:
    from gloaming.engine.model.work import Work

RECORDS = "Notes and records"
_NOTE = arg.number(low=1, high=limits.NUMBER)
# A typed line holds up every seat, so it reads only so far back.
_ENTRIES_TO_TELL = 2000


def _tell(play: Play, note: TableNote, text: str) -> None:
    """The words go out exactly as typed, and only to those who can read the note."""
    if note.open:
        play.record(Note(text, text, about=(note.about,) if note.about else ()))
    else:
        play.keep_secret(note.author)
        play.aside(text, note.author)


def next_number(play: Play, key: str) -> int:
    """It follows the log, so that an old number is not used again."""
    return max([play.entry_id, *(item["id"] + 1 for item in play.get(NOTES, key, default=()))])


def _words(text: str) -> str:
    text = text.removeprefix(":").strip()
    if text[:1] in '"“' and text[-1:] in '"”' and not set(text[1:-1]) & set('"“”'):
        text = text[1:-1].strip()
    if not text:
        raise Incomplete("That note has no text.")
    return text


def _save(play: Play, note: Doc) -> None:
    play.put(NOTES, ("notes", f"#{note['id']}"), note)
    saved = note_view(play, play.get(NOTES, "notes", f"#{note['id']}"))
    assert saved is not None
    # The Storyteller may know a subject by a name that the note's author no longer does.
    told = saved if saved.open or saved.author == play.seat.name else saved._replace(subject="")
    _tell(play, saved, f"{told.heading}: {saved.text}")


@command(
    "note",
    "Write a note on the scene or on a character; unless shared, only you and the Storyteller read it",
    example="note shared The cellar door is unlocked",
    group=RECORDS,
)
def write(
    play: Play,
    who: Character | None = arg.character(default=None, keyword="about"),
    shared: bool = arg.flag(),
    text: str = arg.text(),
) -> None:
    note = {
        "id": next_number(play, "notes"),
        "text": _words(text),
        "author": play.seat.name,
        "about": who.id if who else None,
        "scene": play.get(TABLE, "scene"),
        "session": play.session,
        "shared": shared or None,
    }
    _save(play, note)


@command("notes", "List the notes that you can read, or those on one character", group=RECORDS, access="anyone")
def list_notes(play: Play, who: Character | None = arg.character(default=None)) -> None:
    found = [note for note in note_views(play) if who is None or note.about == who.id]
    play.reply(
        "\n".join(f"{note.heading}: {note.text}" for note in found) or "There are no notes. Write one: note TEXT"
    )


def _own_note(play: Play, note_id: int) -> TableNote:
    note = next((note for note in note_views(play) if note.id == note_id), None)
    if note is None:
        raise Refusal(f"There is no note {note_id}. List them with: notes")
    if not note.mine:
        raise Refusal(f"Note {note_id} is {note.author}'s.")
    return note


@command("share", "Let every seat read a note of yours", group=RECORDS)
def share(play: Play, note: int = _NOTE) -> None:
    if _own_note(play, note).shared:
        raise Refusal(f"Note {note} is shared already.")
    _save(play, {**play.get(NOTES, "notes", f"#{note}"), "shared": True})


@command("rewrite", "Give a note of yours new words", group=RECORDS)
def rewrite(play: Play, note: int = _NOTE, text: str = arg.text()) -> None:
    old = _own_note(play, note).text
    # Only a note that was written by hand has several lines.
    new = _words(text).replace("\\n", "\n") if "\n" in old else _words(text)
    if new != old:
        _save(play, {**play.get(NOTES, "notes", f"#{note}"), "text": new})


@command("erase", "Erase a note of yours", group=RECORDS)
def erase(play: Play, note: int = _NOTE) -> None:
    _tell(play, _own_note(play, note), f"Note {note} is erased")
    play.put(NOTES, ("notes", f"#{note}"), None)


@command(
    "previously",
    "Read the story of the game session just played, or of another",
    group=RECORDS,
    access="anyone",
    previewed=False,
)
def previously(play: Play, session: int | None = arg.number(default=None, low=1, high=limits.NUMBER)) -> None:
    from gloaming.engine.table.views.sessions import check_session, session_last_played
    from gloaming.engine.table.views.story import reading_session, story_text, story_when_done

    def tell(session: int) -> Work[None]:
        steps = story_when_done(play, session, _ENTRIES_TO_TELL)
        story = yield from reading_session(play, session, steps, _ENTRIES_TO_TELL)
        play.reply(story_text(story))

    session = session or session_last_played(play)
    check_session(play, session)
    play.report.opens, play.report.work = ("story", str(session)), tell(session)


@command(
    "stats",
    "Count the rolls, outcomes and luck of this session, another, or the whole chronicle",
    example="stats NAME",
    previewed=False,
    group=RECORDS,
    access="anyone",
)
def stats(
    play: Play,
    who: Character | None = arg.character(default=None),
    session: int | None = arg.number(default=None, keyword="session", low=1, high=limits.NUMBER),
    chronicle: bool = arg.flag(),
) -> None:
    from gloaming.engine.model.work import Progress
    from gloaming.engine.table.views.sessions import check_session
    from gloaming.engine.table.views.statistics import statistics_so_far
    from gloaming.engine.table.views.statistics_words import statistics_text

    if chronicle and session:
        raise Refusal("Ask for a session or for the chronicle, not both.")
    session = None if chronicle else session or play.session
    check_session(play, session or play.session)

    def count() -> Work[None]:
        for found in statistics_so_far(play, who.id if who else "", session):
            yield Progress("Counting", found.done)
        play.reply(statistics_text(found))

    play.report.work = count()
