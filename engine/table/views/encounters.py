"""The prepared encounters, for the Storyteller alone."""

from __future__ import annotations

from typing import NamedTuple

from gloaming.engine.model.errors import Refusal
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.table.encounters import Encounter, encounters, lineup_of


class EncounterView(NamedTuple):
    """A prepared encounter, read against the present cast.

    `ours` and `theirs` are the sides as the cast now stands, unless there is a `fault` that keeps it from play.
    """

    encounter: Encounter
    ours: str = ""
    theirs: str = ""
    fault: str = ""


def _view_of(play: Play, encounter: Encounter) -> EncounterView:
    try:
        ours, theirs = (", ".join(group.text for group in side) for side in lineup_of(play, encounter))
    except Refusal as refusal:
        return EncounterView(encounter, fault=str(refusal))
    return EncounterView(encounter, ours, theirs)


def encounter_views(play: Play) -> list[EncounterView]:
    return [_view_of(play, one) for one in encounters(play)]
