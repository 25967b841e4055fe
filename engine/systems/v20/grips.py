"""Clinches and holds: who has hold of whom."""

from __future__ import annotations

from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.conditions import Condition
from gloaming.engine.systems.framework.conditions import bind, end_conditions, relieve
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.v20.health import is_down

# The holder's condition, and the group of those that the one who is held can have.
GRAPPLING, _GRIP = "Grappling", "grip"
PRONE, UNBALANCED = "Prone", "Unbalanced"


def grip_on(who: Character) -> Condition | None:
    return next((held for held in who.conditions if held.group == _GRIP), None)


def holder_of(who: Character) -> str:
    held = grip_on(who)
    return (held.source or held.of) if held else ""


def are_locked(one: Character, other: Character, grip: str) -> bool:
    """Whether either has the other in that grip."""
    return any(held.has(grip) and holder_of(held) == holder.id for held, holder in ((one, other), (other, one)))


def is_at_mercy_of(target: Character, who: Character) -> bool:
    """Whether the target is near and slow enough to be bitten."""
    is_tackled = target.has(PRONE) or target.has(UNBALANCED)
    return bool(grip_on(target)) or holder_of(who) == target.id or is_tackled or is_down(target)


def let_go(play: Play, who: Character) -> None:
    relieve(play, who, GRAPPLING)
    for other in play.cast(having="conditions"):
        if holder_of(other) == who.id:
            end_conditions(play, other, lambda held: held.group == _GRIP)


def set_free(play: Play, who: Character) -> None:
    if holder := play.find(holder_of(who)):
        end_conditions(play, holder, lambda held: held.name == GRAPPLING and held.source == who.id)
    end_conditions(play, who, lambda held: held.group == _GRIP)


def go_limp(play: Play, who: Character) -> None:
    """One who is down holds nobody, and needs no holding."""
    let_go(play, who)
    if (holder := play.find(holder_of(who))) and holder.has(GRAPPLING):
        set_free(play, who)


def seize(play: Play, who: Character, target: Character, grip: str) -> None:
    """Any earlier grip of either gives way to this one."""
    let_go(play, who)
    let_go(play, target)
    set_free(play, target)
    bind(play, who, GRAPPLING, target, grip)
    play.tell(f"{target} is {grip} by {who}", "mixed")
