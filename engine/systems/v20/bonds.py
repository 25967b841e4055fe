"""The blood bond: a step for each night on which someone drinks from the same vampire."""

from __future__ import annotations

from collections.abc import Iterator

from gloaming.engine.model.gametime import DAY
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.actions import check_other
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.system import Tie
from gloaming.engine.systems.v20.command_groups import BLOOD

# In a sheet's memory, by the id of the vampire: the steps taken, and the night of the last.
_STEPS, _NIGHTS = "bonds", "bond_nights"
_FULL = 3


def _set_steps(play: Play, who: Character, regnant: Character, steps: int) -> None:
    who.remember(_STEPS, {**who.recall_counts(_STEPS), regnant.id: steps or None})
    play.confide(who, f"{who}'s blood bond to {regnant}: {steps} of {_FULL}", tone="mixed")


def drink(play: Play, who: Character, regnant: Character) -> None:
    steps, night = who.recall_counts(_STEPS)[regnant.id], (play.clock - play.system.dusk) // DAY + 1
    if steps >= _FULL or (steps and who.recall_counts(_NIGHTS)[regnant.id] == night):
        return
    who.remember(_NIGHTS, {**who.recall_counts(_NIGHTS), regnant.id: night})
    _set_steps(play, who, regnant, min(_FULL, steps + 1 if steps else who.value("first_drink")))


def ties(play: Play) -> Iterator[Tie]:
    for who in play.cast(having="memory"):
        for regnant, steps in who.recall_counts(_STEPS).items():
            if play.find(regnant):
                yield Tie("bond", who.id, regnant, reason=f"{steps} of {_FULL}")


def bonds_text(play: Play, who: Character) -> str:
    held = ((play.find(regnant), steps) for regnant, steps in who.recall_counts(_STEPS).items())
    return play.worded(", ".join(f"{regnant} {steps} of {_FULL}" for regnant, steps in held if regnant))


@command(
    "bond",
    "Set the steps of a blood bond to a vampire; 0 ends it",
    example="bond NAME 1",
    group=BLOOD,
    access="storyteller",
    actor=True,
    even_down=True,
)
def bond(play: Play, regnant: Character = arg.character(), steps: int = arg.number(high=_FULL)) -> None:
    check_other(play.who, regnant)
    _set_steps(play, play.who, regnant, steps)
