"""Making and cutting ties between characters."""

from __future__ import annotations

import re

from gloaming.engine.dice.reader import Reader
from gloaming.engine.model import limits
from gloaming.engine.model.documents import NOTES, Doc
from gloaming.engine.model.errors import Incomplete, Refusal
from gloaming.engine.model.events import Note
from gloaming.engine.model.text import fold
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.system import TIE_KINDS
from gloaming.engine.table.commands.notes import RECORDS, next_number
from gloaming.engine.table.names import known_names, read_character

_REST = re.compile(
    r"(?:(?:to|of|with) )?(?P<name>.*?)(?P<secret> secret)?(?: for (?P<reason>.*?))?(?P<last> secret)?", re.IGNORECASE
)


def _tell(play: Play, doc: Doc, ending: str = "") -> None:
    from gloaming.engine.table.views.ties import TIE_LABELS, is_open

    who, other = (play.find(doc.get(key, "")) for key in ("who", "other"))
    words = f"{TIE_LABELS[doc['kind']].own.lower()} {other or doc.get('other_name', 'someone')}"
    text = " · ".join(filter(None, [f"{who or 'Someone'}: {words}", doc.get("reason"), f"tie {doc['id']}{ending}"]))
    if is_open(play, doc):
        play.record(Note(text, text, about=tuple(one.id for one in (who, other) if one)))
    else:
        play.keep_secret(doc.get("author", ""))
        play.aside(text, doc.get("author", ""))


def _in_the_cast(play: Play, name: str) -> Character | None:
    """A name in quotes is taken as it is."""
    reader = Reader(name)
    who = None if name[0] in '"“' else read_character(play, reader)
    return who if reader.at_end else None


@command(
    "tie",
    "Give a character a sire, an ally or a rival, a bond to someone, or a boon owed; add “for REASON” or “secret”",
    example="tie NAME ally the Harpy for an old favour",
    group=RECORDS,
)
def tie(
    play: Play,
    who: Character = arg.character(own=True),
    kind: str = arg.choice(TIE_KINDS),
    other: str = arg.text(offers=lambda play: known_names(play).labels.values()),
) -> None:
    from gloaming.engine.table.views.ties import known_ties

    parts = _REST.fullmatch(other)
    assert parts is not None
    name = parts["name"].strip()
    if not fold(name) or name.lower().split()[0] in ("for", "secret"):
        raise Incomplete("Say with whom: tie NAME KIND OTHER for REASON")
    if len(name) > limits.NAME:
        raise Refusal(f"A name has at most {limits.NAME} letters.")
    if (found := _in_the_cast(play, name)) and found.id == who.id:
        raise Refusal("A tie is to someone else.")
    # A reason may well end in the word: “for keeping the secret”.
    is_secret = parts["secret"] or (parts["last"] and not parts["reason"])
    if parts["last"] and parts["reason"] and not is_secret:
        raise Refusal("For a secret tie put “secret” before “for”. If it ends the reason, add a full stop.")
    made = {"who": who.id, "kind": kind} | ({"other": found.id} if found else {"other_name": name.strip('"“”')})
    if kind != "boon" and any(made.items() <= doc.items() for doc in known_ties(play)):
        raise Refusal(f"{who} has that tie already.")
    reason = parts["reason"] or ""
    if reason and parts["last"]:
        reason += parts["last"]
    number = next_number(play, "ties")
    rest = {"reason": reason or None, "secret": bool(is_secret) or None, "author": play.seat.name}
    play.put(NOTES, ("ties", f"#{number}"), {"id": number, **made, **rest})
    _tell(play, play.get(NOTES, "ties", f"#{number}"))


@command("ties", "List a character's ties", example="ties NAME", group=RECORDS, access="anyone")
def list_ties(play: Play, who: Character | None = arg.character(default=None)) -> None:
    from gloaming.engine.table.views.ties import tie_views

    who = who or play.who
    lines = []
    for one in tie_views(play, who.id):
        number = f" · tie {one.number}" if one.number else ""
        lines.append(f"{one.label}: {one.text}{number}")
    play.reply("\n".join(lines) or f"{who} has no ties that you know of.")


@command("untie", "Cut a tie that you made, by its number", group=RECORDS)
def untie(play: Play, number: int = arg.number(low=1, high=limits.NUMBER)) -> None:
    from gloaming.engine.table.views.ties import is_mine, known_ties

    doc = next((doc for doc in known_ties(play) if doc["id"] == number), None)
    if doc is None:
        raise Refusal(f"There is no tie {number}. List them with: ties NAME")
    if not is_mine(play, doc):
        raise Refusal(f"Tie {number} is not yours to cut.")
    _tell(play, doc, " is cut")
    play.put(NOTES, ("ties", f"#{number}"), None)
