"""The notes that one seat may read."""

from typing import NamedTuple

from gloaming.engine.model.documents import NOTES, Doc
from gloaming.engine.model.seat import STORYTELLER
from gloaming.engine.systems.framework.play import Play


class TableNote(NamedTuple):
    """A note on a scene or a character, as one seat reads it.

    `subject` is a character's name, or else the scene's. `about` is that character's id. `open` tells that every seat
    can read it now, and `mine` that this seat may rewrite, share or erase it.
    """

    id: int
    text: str
    author: str
    about: str
    subject: str
    session: int
    shared: bool
    open: bool
    mine: bool

    @property
    def standing(self) -> str:
        if self.open:
            return "shared"
        return "shared once revealed" if self.shared else "private"

    @property
    def rewrite(self) -> str:
        """A line that gives it the words that it has, for a person to change."""
        return f"rewrite {self.id} : " + self.text.replace("\n", "\\n")

    @property
    def heading(self) -> str:
        return " · ".join(filter(None, [f"Note {self.id}", self.subject, self.author, self.standing]))


def note_view(play: Play, note: Doc) -> TableNote | None:
    """A shared note about a hidden or deleted character stays with its author, since it would betray them."""
    author = str(note.get("author", STORYTELLER.name))
    who = play.find(str(note["about"])) if "about" in note else None
    subject_is_seen = "about" not in note or bool(who and not who.hidden)
    shared = note.get("shared") is True
    mine = play.seat.is_storyteller or author.casefold() == play.seat.name.casefold()
    if not (mine or (shared and subject_is_seen)):
        return None
    known = who if subject_is_seen or play.seat.is_storyteller else None
    subject = str(note.get("scene", ""))
    if "about" in note:
        subject = known.sheet["name"] if known else "Someone"
    return TableNote(
        id=note["id"],
        text=str(note.get("text", "")),
        author=author,
        about=known.id if known else "",
        subject=subject,
        session=note.get("session", 0),
        shared=shared,
        open=shared and subject_is_seen,
        mine=mine,
    )


def note_views(play: Play) -> list[TableNote]:
    """Oldest first."""
    return [view for note in play.get(NOTES, "notes", default=()) if (view := note_view(play, note))]
