"""The steps of making a character, each with the rows to fill in and the lines that do it."""

from __future__ import annotations

from typing import NamedTuple

from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.guidance import Facts, Option, facts_of
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.system import CreationStep
from gloaming.engine.table.views.cast import KnownCast
from gloaming.engine.table.views.creation_rows import StepRow, StepRows
from gloaming.engine.table.views.powers import row_workings

# Beyond this, the rules in full say less to a newcomer than the row's own sentence.
_LONGEST_RULE = 80
_WHO_THEY_ARE = "Say in a few words who this is. All of it can be changed later."
_SPECIALTIES = "A specialty is a narrow field within a trait, in which you do better."


class Step(NamedTuple):
    """One step of making a character, with its rows to fill in.

    `fits` tells whether what is `spent` is the `usual`, and `todo` what is left if not. A step with no `usual` has
    nothing to keep to.
    """

    title: str
    rows: list[StepRow]
    spent: str = ""
    usual: str = ""
    fits: bool = True
    about: str = ""
    todo: str = ""

    @property
    def standing(self) -> str:
        return self.todo or self.spent


def _free_step(title: str, keys: tuple[str, ...], about: str) -> CreationStep:
    """One with nothing to keep to."""
    return CreationStep(title, keys, spent="", usual="", fits=True, about=about)


def _with_the_common_steps(who: Character, spreads: list[CreationStep]) -> list[CreationStep]:
    covered = {key for spread in spreads for key in spread.keys}
    if "concept" not in covered:
        keys = tuple(key for key in dict.fromkeys(("concept", *who.schema.headline)) if key not in covered)
        spreads = [_free_step("Concept", keys, _WHO_THEY_ARE), *spreads]
    if "specialties" not in covered and any(field.section == "skills" for field in who.fields):
        spreads = [*spreads, _free_step("Specialties", ("specialties",), _SPECIALTIES)]
    return spreads


def steps_of(play: Play, who: Character) -> list[Step]:
    who, steps = who.unaffected(), []
    for one in _with_the_common_steps(who, play.system.spreads(who)):
        rows = StepRows(play, who, one).all()
        todo = play.worded(one.todo)
        steps.append(Step(one.title, rows, spent=one.spent, usual=one.usual, fits=one.fits, about=one.about, todo=todo))
    return [step for step in steps if step.rows or step.usual]


def creation_steps(view: KnownCast, character_id: str) -> list[Step]:
    """Who the character is, and then the system's own steps. None for a character whom the seat does not control."""
    who, row = view.character(character_id), view.row(character_id)
    return steps_of(view.play, who) if who and row and row.mine else []


def offer_facts(play: Play, offer: Option) -> Facts:
    """With what the rules do with it, which is too slow to work out for every offer of every step."""
    row = play.tables[offer.row[0]].find(offer.row[1]) if offer.row else None
    if not (row and offer.row):
        return offer.facts
    workings = row_workings(play, offer.row[0], row)
    is_plain = len(workings.does) <= _LONGEST_RULE or not offer.facts
    return (*offer.facts, *facts_of(("Use", " · ".join(workings.use)), ("Does", workings.does if is_plain else "")))
