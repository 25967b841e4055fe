"""Who holds whom. A grapple is a pair of conditions, each naming the other character as its source."""

from __future__ import annotations

from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.conditions import bind, partner, relieve
from gloaming.engine.systems.framework.play import Play

CONTROLLING, HELD = "Grappling", "Held"
HOLDS = (HELD, "Restrained", "Pinned")
_KEPT = "grip"


def held_by(play: Play, controller: Character) -> Character | None:
    return partner(play, controller, CONTROLLING, HELD)


def controller_of(play: Play, who: Character) -> Character | None:
    return partner(play, who, HELD, CONTROLLING)


def are_locked(play: Play, who: Character, other: Character) -> bool:
    return other in (controller_of(play, who), held_by(play, who))


def keep_grip(play: Play, controller: Character) -> None:
    if fight := play.fight_of(controller):
        fight.keep(controller.id, ("spent", _KEPT), 1)


def has_kept_grip(play: Play, controller: Character) -> bool:
    fight = play.fight_of(controller)
    return not fight or bool(fight.spent(controller.id, _KEPT))


def let_go(play: Play, controller: Character) -> None:
    if held := held_by(play, controller):
        relieve(play, held, *HOLDS)
    relieve(play, controller, CONTROLLING)


def untangle(play: Play, who: Character) -> None:
    """End any grapple that the character is in, on either side."""
    let_go(play, controller_of(play, who) or who)


def seize(play: Play, controller: Character, held: Character) -> None:
    untangle(play, controller)
    untangle(play, held)
    for who in (controller, held):
        relieve(play, who, "Partial Cover", "Heavy Cover")
    bind(play, controller, CONTROLLING, held, HELD)
    keep_grip(play, controller)
    play.tell(f"{controller} has hold of {held}", "mixed")
