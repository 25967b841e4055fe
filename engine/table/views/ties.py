"""The ties between characters that one seat may know of."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from gloaming.engine.model.documents import CHARACTERS, NOTES, Doc
from gloaming.engine.model.records import from_doc
from gloaming.engine.model.seat import STORYTELLER
from gloaming.engine.model.text import fold
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.system import Tie


class TieLabels(NamedTuple):
    """How a kind of tie reads on the sheet of the one who has it, and on the other's."""

    own: str
    other: str


TIE_LABELS = {
    "sire": TieLabels("Sire", "Childe"),
    "ally": TieLabels("Ally", "Ally"),
    "rival": TieLabels("Rival", "Rival"),
    "bond": TieLabels("Bound to", "Holds the bond of"),
    "boon": TieLabels("Owes a boon to", "Is owed a boon by"),
}
_NO_SIRE = ("", "unknown", "none")


class TieView(NamedTuple):
    """A tie from one end. It has a `number` if it was made with `tie`, and is `mine` if this seat may undo that."""

    label: str
    name: str
    reason: str = ""
    number: int = 0
    secret: bool = False
    mine: bool = False

    @property
    def text(self) -> str:
        return " · ".join(filter(None, [self.name, self.reason, "secret" if self.secret else ""]))


def tie_of(doc: Doc) -> Tie:
    return from_doc(Tie, doc)


def is_mine(play: Play, doc: Doc) -> bool:
    return play.seat.is_storyteller or play.seat.is_among([doc.get("author", STORYTELLER.name)])


def is_open(play: Play, doc: Doc) -> bool:
    """Whether every seat knows of it: it touches a player's character, and nobody who is hidden or gone."""
    ends = [play.find(doc[key]) for key in ("who", "other") if key in doc]
    is_in_sight = all(who and not who.hidden for who in ends)
    return is_in_sight and not doc.get("secret") and any(who and who.player for who in ends)


def known_ties(play: Play) -> list[Doc]:
    return [doc for doc in play.get(NOTES, "ties", default=()) if is_mine(play, doc) or is_open(play, doc)]


def _of_the_rules(play: Play, character_id: str) -> Iterator[Tie]:
    """A sheet's sire is only a name, so it leads to a character only by way of that character's own name."""
    name = fold(play.name_of(character_id))
    for doc, sheet in play.state.items():
        if "sire" in sheet and doc.startswith(CHARACTERS):
            who_id, sire = doc.removeprefix(CHARACTERS), fold(str(sheet["sire"]))
            if sire not in _NO_SIRE and (who_id == character_id or sire == name):
                yield Tie("sire", who_id, "" if who_id == character_id else character_id, other_name=str(sheet["sire"]))
    yield from play.system.ties(play)


def _seen_from(play: Play, tie: Tie, character_id: str) -> TieView:
    is_own = tie.who_id == character_id
    other, name = (tie.other, tie.other_name) if is_own else (tie.who_id, tie.who_name)
    name_of = play.name_of if play.seat.is_storyteller else play.public_name_of
    label = TIE_LABELS[tie.kind].own if is_own else TIE_LABELS[tie.kind].other
    known_as = name_of(other) if other else name
    return TieView(label, known_as or "someone", tie.reason)


def tie_views(play: Play, character_id: str) -> list[TieView]:
    views = []
    for tie in _of_the_rules(play, character_id):
        if character_id in (tie.who_id, tie.other):
            holder, is_the_groups = play.find(tie.who_id), not (tie.who_id and (tie.other or tie.kind == "sire"))
            if play.seat.is_storyteller or is_the_groups or (holder and holder.player):
                views.append(_seen_from(play, tie, character_id))
    for doc in known_ties(play):
        if character_id in (doc["who"], doc.get("other")):
            view = _seen_from(play, tie_of(doc), character_id)
            views.append(view._replace(number=doc["id"], secret=not is_open(play, doc), mine=is_mine(play, doc)))
    return views
