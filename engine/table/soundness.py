"""What play writes must open again without a complaint: no two of one name, and no value that `check` would fault."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from gloaming.engine.chronicle.namesakes import clashes
from gloaming.engine.model.command import Command
from gloaming.engine.model.documents import CHARACTERS, TABLE, Path, State, character_doc, item_step, value_at
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import fold
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.gear import misspelt_ratings, unknown_gear
from gloaming.engine.sheet.reading import Reading
from gloaming.engine.sheet.reading_sheets import MEANT, sheet_shape
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.tabletop import Tabletop
from gloaming.engine.table.encounters import mark_stalled

# Where a sheet's memory has the odd values that came about in play, such as a rating that was forced past its limit.
_ALLOWED = "allowed"


class OddValue(NamedTuple):
    """A value that the sheet holds, but that the rules would not give it."""

    path: Path
    value: int
    message: str


def _odd_values(who: Character) -> Iterator[OddValue]:
    for field in who.schema.fields.values():
        is_limited = field.kinds or callable(field.high)
        if not is_limited or field.style == "text" or not (value := who.get(*field.path)):
            continue
        if not who.has_part(field.kinds):
            message = f"{field.label} has no effect for the kind {who.own_kind}. Change the kind, or remove it."
            yield OddValue(field.path, value, message)
        elif value > who.ceiling(field.key):
            yield OddValue(
                field.path, value, f"{field.label} is above this character's limit of {who.ceiling(field.key)}."
            )
    for key, spec in who.schema.tracks.items():
        marks = sum(who.get(key, kind, default=0) for kind in spec.types)
        if marks and marks > (boxes := who.track(key).boxes):
            message = f"{spec.label} has {marks} marks in {boxes} boxes. Lower them, or set boxes = {marks}."
            yield OddValue((key,), marks, message)


def odd_values_by_hand(who: Character) -> list[OddValue]:
    """The odd values that did not come about in play."""
    allowed = who.recall_counts(_ALLOWED)
    return [doubt for doubt in _odd_values(who) if allowed[doubt.path[-1]] != doubt.value]


def _allow_what_play_did(play: Play, who: Character) -> None:
    odd = list(_odd_values(who))
    if odd and (earlier := Tabletop(play.start, play.system, play.tables).find(who.id)):
        by_hand = {(doubt.path, doubt.value) for doubt in odd_values_by_hand(earlier)}
        odd = [doubt for doubt in odd if (doubt.path, doubt.value) not in by_hand]
    allowed = {doubt.path[-1]: doubt.value for doubt in odd}
    if allowed != dict(who.recall_counts(_ALLOWED)):
        who.remember(_ALLOWED, allowed)


def _name_key(who: Character, path: Path) -> str:
    """For a sheet's memory: the part, and the name that stands in it."""
    return f"{path[0]}_{path[1].removeprefix('#') if path[1:] else fold(str(who.get(*path)))}"


def _unknown_names(who: Character) -> Iterator[tuple[Path, str]]:
    return chain(unknown_gear(who), misspelt_ratings(who))


def doubted_names(who: Character) -> list[tuple[Path, str]]:
    """Gear in no table and likely misspellings, less those that were given in play."""
    meant = who.recall_counts(MEANT)
    return [(path, doubt) for path, doubt in _unknown_names(who) if not meant[_name_key(who, path)]]


def names_given_in_play(who: Character) -> list[tuple[Path, str]]:
    """The others. They are no fault of the file, but still worth a word."""
    meant = who.recall_counts(MEANT)
    return [(path, doubt) for path, doubt in _unknown_names(who) if meant[_name_key(who, path)]]


def _misread_ratings(who: Character, new: set[Path]) -> Iterator[tuple[Path, str]]:
    """Those of an open section that a file's reader would warn of, or take for a short name."""
    for path in sorted(path for path in new if path[0] in who.schema.sections and path[1] not in who.schema.fields):
        reading = Reading(sheet_shape(who.schema, who.tables), {"name": who.name, path[0]: {path[1]: 1}})
        if reading.findings or value_at(reading.doc, path) is None:
            yield path, f"“{who.label(path[1])}” is taken as a name of its own, though it is like one on the sheet."


def _names_on(who: Character) -> dict[str, Path]:
    schema, sheet = who.schema, who.sheet
    paths: list[Path] = [field.path for field in schema.stocked_fields if who.get(*field.path)]
    paths += [(key, item_step(item)) for key in schema.lists for item in sheet.get(key, ())]
    paths += [(section, key) for section in schema.sections for key in sheet.get(section, ())]
    return {_name_key(who, path): path for path in paths}


def _allow_names_given(play: Play, who: Character) -> None:
    """A name that looks like a slip is pointed out when it is given, and `check` only remarks on it."""
    earlier = Tabletop(play.start, play.system, play.tables).find(who.id)
    if earlier and all(earlier.sheet.get(key) is who.sheet.get(key) for key in who.schema.source_keys):
        return
    names, held = _names_on(who), who.recall_counts(MEANT)
    by_hand = {path for path, _ in doubted_names(earlier)} if earlier else set()
    known = _names_on(earlier) if earlier else {}
    new = {path for key, path in names.items() if key not in known}
    doubted = dict(_misread_ratings(who, new)) | dict(doubted_names(who))
    meant = {key: 1 for key in held if key in names}
    for path in (path for path in doubted if path in new or path not in by_hand):
        meant[_name_key(who, path)] = 1
        if play.controls(who) and not any(doubted[path] in reply for reply in play.report.replies):
            play.reply(doubted[path])
    if meant != dict(held):
        who.remember(MEANT, meant)


def _names_and_players(state: State) -> list[tuple[object, ...]]:
    """What the sides of a prepared encounter are read by."""
    sheets = (sheet for doc, sheet in state.items() if doc.startswith(CHARACTERS))
    return [(sheet["name"], sheet.get("player"), sheet.get("retired")) for sheet in sheets]


def keep_sound(play: Play, command: Command) -> None:
    changed = play.changed_since(play.start)
    gone = dict.fromkeys(play.start.keys() - play.state.keys())
    for rival in clashes(play.start, {character_doc(who.id): who.sheet for who in changed} | gone).values():
        namesake = play.character(rival.removeprefix(CHARACTERS))
        raise Refusal(f"That would make two characters named {namesake}. Rename one of them first.")
    # An undo puts back exactly what was there.
    if command.kind == "undo":
        return
    for who in changed:
        _allow_what_play_did(play, who)
        _allow_names_given(play, who)
    may_stall = (changed or gone) and play.get(TABLE, "encounters")
    if may_stall and _names_and_players(play.start) != _names_and_players(play.state):
        mark_stalled(play)
