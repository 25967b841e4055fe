"""The Blood Bond: drinks from one vampire on separate nights, the strength that they come to, and its fading."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from gloaming.engine.dice.request import Request
from gloaming.engine.effects.flags import preventing
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.gametime import DAY, MONTH, YEAR
from gloaming.engine.model.text import counted
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.actions import check_other
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.prompts import ask_leave
from gloaming.engine.systems.framework.timers import Timer, at
from gloaming.engine.systems.v5 import opposed
from gloaming.engine.systems.v5.command_groups import BLOOD
from gloaming.engine.systems.v5.sheet import BONDS, DUSK

_STRONGEST = 6


class Bond(NamedTuple):
    """One character's Blood Bond to one vampire.

    It has `drinks` until it takes hold, and a `strength` from then on. It next weakens at the time `due`.
    """

    drinks: int = 0
    strength: int = 0
    night: int = 0
    due: int = 0

    @property
    def words(self) -> str:
        return f"strength {self.strength}" if self.strength else f"{counted(self.drinks, 'drink')}, not yet bound"


def bonds_of(who: Character) -> dict[str, Bond]:
    """By the id of the vampire. A person may have edited the numbers."""
    kept: Doc = who.recall(BONDS, {})
    return {
        regnant: Bond(*(held[key] if type(held.get(key)) is int else 0 for key in Bond._fields))
        for regnant, held in kept.items()
        if isinstance(held, dict)
    }


def _keep(play: Play, who: Character, regnant_id: str, bond: Bond) -> None:
    """With the wait until it weakens started afresh."""
    wait = MONTH * max(1, who.value("bond_months")) if bond.strength else YEAR
    is_left = bond.strength > 0 or bond.drinks > 0
    who.put(("memory", BONDS, regnant_id), bond._replace(due=play.clock + wait)._asdict() if is_left else None)
    if regnant := play.find(regnant_id):
        play.confide(who, f"{who}'s Blood Bond to {regnant}: {bond.words if is_left else 'gone'}", tone="mixed")


def deepen_bond(play: Play, who: Character, regnant: Character) -> str:
    """Count a drink toward the bond. Returns why it does nothing, if so, which may be a secret of either sheet."""
    bonds, night = bonds_of(who), (play.clock - DUSK) // DAY + 1
    bond = bonds.get(regnant.id, Bond())
    if bar := preventing(regnant, ["binding"], who):
        return f"{bar.label} stops it"
    if any(other.strength and play.find(key) for key, other in bonds.items() if key != regnant.id):
        return "there is a bond to someone else"
    if regnant.id in bonds and bond.night == night:
        return "only one drink a night counts"
    if bond.strength:
        bond = bond._replace(strength=min(_STRONGEST, bond.strength + 1))
    elif (drinks := bond.drinks + 1 - regnant.value("weak_blood")) >= who.value("bound_at"):
        bond = Bond(strength=min(_STRONGEST, max(1, drinks)))
    else:
        bond = bond._replace(drinks=bond.drinks + 1)
    _keep(play, who, regnant.id, bond._replace(night=night))
    return ""


def _fade(play: Play, who: Character, regnant_id: str, bond: Bond) -> None:
    strength = max(0, bond.strength - max(1, who.value("bond_fades")))
    _keep(play, who, regnant_id, Bond(strength=strength, night=bond.night))


def timers(play: Play, who: Character) -> Iterator[Timer]:
    for regnant_id, bond in bonds_of(who).items():
        yield at(f"bond {regnant_id}", bond.due, partial(_fade, play, who, regnant_id, bond))


def bonds_text(play: Play, who: Character) -> str:
    held = ((play.find(regnant_id), bond) for regnant_id, bond in bonds_of(who).items())
    return play.worded("; ".join(f"{regnant}, {bond.words}" for regnant, bond in held if regnant))


def defy_regnant(play: Play, who: Character, regnant: Character, mods: Request) -> None:
    """To act against a regnant takes a contest with the bond itself."""
    if not (strength := bonds_of(who).get(regnant.id, Bond()).strength):
        raise Refusal(f"{who} is not bound to {regnant}.")
    mine = play.pool(who, "resolve + intelligence", mods, label="Defy the Blood Bond", tags=["bond"])
    if mine.has_base_difficulty:
        raise Refusal("The bond's own dice set the difficulty.")
    theirs = play.pool(None, Request(dice=strength), label="Blood Bond", role="bond")
    # The dice are the regnant's to enter, but nothing on that sheet changes them.
    theirs = theirs._replace(who_id=regnant.id, tags=frozenset(), applied=())
    if opposed.roll_opposed(play, mine, theirs)[0].won:
        play.tell(f"{who} can act against {regnant}: for a turn in their presence, or else for the scene", "good")
    else:
        play.tell(f"{who} cannot go against {regnant}", "bad")


@command(
    "bond",
    "Drink from a vampire's vein, toward a Blood Bond; with a number, the Storyteller sets its strength",
    example="bond NAME 3",
    group=BLOOD,
    actor=True,
    even_down=True,
)
def bond(
    play: Play,
    regnant: Character = arg.character(after=("to",)),
    strength: int | None = arg.number(default=None, high=_STRONGEST),
) -> None:
    who = play.who
    check_other(who, regnant)
    if strength is not None:
        play.require_authority("set the strength of a bond")
    elif not play.controls(regnant):
        ask_leave(play, "bond", bond.by(who, regnant), f"drinks from {regnant}")
        return
    if strength != 0 and not regnant.is_vampire:
        play.forbid(f"{regnant} is no vampire.")
    if strength is not None:
        _keep(play, who, regnant.id, Bond(strength=strength))
        return
    play.tell(f"{who} drinks from {regnant}")
    if why := deepen_bond(play, who, regnant):
        play.confide([who, regnant], f"No bond grows: {why}")
