"""Prepared encounters, as `table.toml` keeps them. Only the Storyteller reads one."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from gloaming.engine.dice.reader import Reader, nearest
from gloaming.engine.dice.vocabulary import Vocabulary
from gloaming.engine.model.documents import TABLE, Path, named
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.records import from_doc, to_doc
from gloaming.engine.model.seat import STORYTELLER
from gloaming.engine.model.text import fold
from gloaming.engine.systems.framework import turns
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.table.lineup import EXAMPLE, Lineup, members_of, names_two_sides, open_fight, read_lineup

ENCOUNTERS = "encounters"
HOW_TO_PREPARE = f"Prepare one with: encounter NAME with {EXAMPLE}"
STALLED = "stalled"


class Encounter(NamedTuple):
    """A fight that the Storyteller has prepared.

    `ours` and `theirs` are each a side as it is typed. `our_side` and `their_side` are what the table calls them.
    """

    name: str
    ours: str = ""
    theirs: str = ""
    our_side: str = "Us"
    their_side: str = "Them"
    terrain: str = ""
    stakes: str = ""

    @property
    def sides(self) -> str:
        return f"{self.ours} vs {self.theirs}"

    @property
    def text(self) -> str:
        words = [f"{label}: {text}" for label, text in (("terrain", self.terrain), ("stakes", self.stakes)) if text]
        return " · ".join([self.name, f"{self.our_side}: {self.ours}", f"{self.their_side}: {self.theirs}", *words])


def encounters(play: Play) -> list[Encounter]:
    play.require_authority("see the prepared encounters")
    return [from_doc(Encounter, doc) for doc in play.get(TABLE, ENCOUNTERS, default=())]


def exactly_named(play: Play, name: str) -> Encounter | None:
    return next((one for one in encounters(play) if fold(one.name) == fold(name)), None)


def encounter_named(play: Play, name: str) -> Encounter:
    """By its name, or by a part of it that fits no other."""
    reader, known = Reader(name), Vocabulary((one.name, one) for one in encounters(play))
    if found := exactly_named(play, name):
        return found
    if (found := reader.pick(known)) and reader.at_end:
        return found
    hint = nearest(name, known.labels.values()) or f" {HOW_TO_PREPARE}"
    raise Refusal(f"There is no encounter “{name}”.{hint}")


def save(play: Play, encounter: Encounter) -> None:
    play.put(TABLE, (ENCOUNTERS, named(encounter.name)), to_doc(encounter))


def lineup_of(play: Play, encounter: Encounter) -> Lineup:
    return read_lineup(play, encounter.sides)


def meant_by(play: Play, text: str) -> tuple[str, Lineup, str]:
    """The title, the lineup and the terrain of two sides, or of a prepared encounter's name."""
    play.require_authority("simulate a fight")
    if not exactly_named(play, text) and (names_two_sides(text) or not (text.strip() and encounters(play))):
        return "", read_lineup(play, text), ""
    encounter = encounter_named(play, text)
    return encounter.name, lineup_of(play, encounter), encounter.terrain


def fault_in(play: Play, encounter: Encounter) -> str:
    """Why it cannot be played as the cast now stands, or nothing."""
    try:
        lineup_of(play, encounter)
    except Refusal as refusal:
        return str(refusal)
    return ""


def faults(play: Play) -> Iterator[tuple[Path, str]]:
    for encounter in encounters(play):
        path = (ENCOUNTERS, named(encounter.name))
        if not play.get(TABLE, *path, STALLED) and (fault := fault_in(play, encounter)):
            yield path, f"The encounter {encounter.name} cannot be played. {fault}"


def mark_stalled(play: Play) -> None:
    """One that this command has left unplayable is pointed out now, and not again by `check`."""
    before, now = (
        Play(state, play.system, play.tables, play.commands, play.history, STORYTELLER, play.dice)
        for state in (play.start, play.state)
    )
    found = list(faults(now))
    known = dict(faults(before)) if found else {}
    for path, fault in found:
        if path not in known:
            play.put(TABLE, (*path, STALLED), True)
            play.aside(fault)
    for encounter in encounters(now):
        if now.get(TABLE, ENCOUNTERS, named(encounter.name), STALLED) and not fault_in(now, encounter):
            play.put(TABLE, (ENCOUNTERS, named(encounter.name), STALLED), None)


def begin(play: Play, encounter: Encounter) -> None:
    if play.fight:
        raise Refusal("A fight is on. Close it first with: end fight")
    ours, theirs = ([who for group in side for who in members_of(play, group)] for side in lineup_of(play, encounter))
    open_fight(play, ours + theirs, encounter.terrain, encounter.stakes)
    fight = turns.the_fight(play)
    for side, label in ((ours, encounter.our_side), (theirs, encounter.their_side)):
        for who in side:
            fight.set_label(who.id, "side", label)
