"""Bringing characters into the chronicle."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count, islice

from gloaming.engine.model import limits
from gloaming.engine.model.documents import CHARACTERS, Doc, character_doc
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import DEVICE_NAMES, file_stem, fold
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.play import Play


def _sheets(play: Play) -> Iterator[tuple[str, Doc]]:
    return ((doc.removeprefix(CHARACTERS), sheet) for doc, sheet in play.state.items() if doc.startswith(CHARACTERS))


def bearers_of(play: Play, name: str) -> list[Character]:
    wanted = fold(name)
    return [play.character(who_id) for who_id, sheet in _sheets(play) if fold(sheet["name"]) == wanted]


def numbered_name(play: Play, stem: str, first: int = 1) -> str:
    """`Ghoul1`, or the next such name that is free."""
    return next(_numbered_names(play, stem, first))


def _numbered_names(play: Play, stem: str, first: int) -> Iterator[str]:
    taken = {fold(sheet["name"]) for _, sheet in _sheets(play)}
    names = (f"{stem[: limits.NAME - 5]}{number}" for number in count(first))
    return (name for name in names if fold(name) not in taken)


def namesake_label(name: str, player: str) -> str:
    """What a player's character is called in a line by a seat that also knows an opponent of that name."""
    return f"{name} ({player})"


def claim_name(play: Play, name: str, *, claimant: Character | None = None) -> None:
    """Refuse a name that cannot be used. A player may share one with a hidden character, as a refusal would tell."""
    if not fold(name) or fold(name).isdecimal():
        raise Refusal("A name needs at least one letter.")
    if len(name) > limits.NAME:
        raise Refusal(f"A name has at most {limits.NAME} characters.")
    for bearer in bearers_of(play, name):
        if bearer == claimant:
            continue
        if play.has_authority or not bearer.hidden:
            raise Refusal(f"There is a character named {bearer} already.")
        own = namesake_label(name, play.seat.name)
        play.aside(f"A player has chosen the name of the hidden {bearer}. Type theirs as: {own}")


def add_character(play: Play, sheet: Doc) -> Character:
    """Add a sheet under a new id, which is safe as a file's name."""
    claim_name(play, sheet["name"])
    return _add(play, sheet, {fold(who_id) for who_id, _ in _sheets(play)})


def add_numbered(play: Play, sheet: Doc, stem: str, number: int) -> list[Character]:
    """So many of one sheet, as `Ghoul1`, `Ghoul2` and so on. It looks through the cast only once."""
    claim_name(play, numbered_name(play, stem))
    taken = {fold(who_id) for who_id, _ in _sheets(play)}
    return [_add(play, {**sheet, "name": name}, taken) for name in islice(_numbered_names(play, stem, 1), number)]


def _add(play: Play, sheet: Doc, taken: set[str]) -> Character:
    if len(taken) >= limits.CAST:
        raise Refusal(f"A chronicle holds at most {limits.CAST} characters.")
    stem = file_stem(sheet["name"])
    ids = (stem if n == 1 else f"{stem}-{n}" for n in count(1))
    character_id = next(free for free in ids if fold(free) not in taken and free not in DEVICE_NAMES)
    taken.add(fold(character_id))
    play.put(character_doc(character_id), (), sheet)
    return play.character(character_id)
