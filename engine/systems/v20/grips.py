"""Clinches and holds: who has whom, escaping, and letting go."""

from __future__ import annotations

from gloaming.engine.dice.request import Request
from gloaming.engine.model.errors import Refusal
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.conditions import Condition
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.actions import IN_A_FIGHT, check_other
from gloaming.engine.systems.framework.conditions import bind, end_conditions, relieve
from gloaming.engine.systems.framework.contests import hold_contest
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.v20.health import is_down
from gloaming.engine.systems.v20.shares import ACTION

# The holder's condition, and the group of those that the one who is held can have.
GRAPPLING, _GRIP = "Grappling", "grip"
PRONE, UNBALANCED = "Prone", "Unbalanced"
_STRUGGLE = "strength + brawl"


def grip_on(who: Character) -> Condition | None:
    return next((held for held in who.conditions if held.group == _GRIP), None)


def _holder_of(who: Character) -> str:
    held = grip_on(who)
    return (held.source or held.of) if held else ""


def are_locked(one: Character, other: Character, grip: str) -> bool:
    """Whether either has the other in that grip."""
    return any(held.has(grip) and _holder_of(held) == holder.id for held, holder in ((one, other), (other, one)))


def is_at_mercy_of(target: Character, who: Character) -> bool:
    """Whether the target is near and slow enough to be bitten."""
    is_tackled = target.has(PRONE) or target.has(UNBALANCED)
    return bool(grip_on(target)) or _holder_of(who) == target.id or is_tackled or is_down(target)


def let_go(play: Play, who: Character) -> None:
    relieve(play, who, GRAPPLING)
    for other in play.cast(having="conditions"):
        if _holder_of(other) == who.id:
            end_conditions(play, other, lambda held: held.group == _GRIP)


def _set_free(play: Play, who: Character) -> None:
    if holder := play.find(_holder_of(who)):
        end_conditions(play, holder, lambda held: held.name == GRAPPLING and held.source == who.id)
    end_conditions(play, who, lambda held: held.group == _GRIP)


def go_limp(play: Play, who: Character) -> None:
    """One who is down holds nobody, and needs no holding."""
    let_go(play, who)
    if (holder := play.find(_holder_of(who))) and holder.has(GRAPPLING):
        _set_free(play, who)


def seize(play: Play, who: Character, target: Character, grip: str) -> None:
    """Any earlier grip of either gives way to this one."""
    let_go(play, who)
    let_go(play, target)
    _set_free(play, target)
    bind(play, who, GRAPPLING, target, grip)
    play.tell(f"{target} is {grip} by {who}", "mixed")


@command(
    "escape",
    "Break out of a clinch or a hold: Strength + Brawl against the holder's",
    example="escape",
    aliases=("break-free",),
    cost="action",
    key="E",
    relevant=lambda play, who: bool(grip_on(who)),
    **IN_A_FIGHT,
)
def escape(
    play: Play, holder: Character | None = arg.character(default=None, after=("from",)), mods: Request = arg.mods()
) -> None:
    who = play.who
    if not grip_on(who):
        raise Refusal(f"Nobody has hold of {who}.")
    check_other(who, holder)
    known = play.find(_holder_of(who))
    if holder and known and holder != known:
        raise Refusal(f"{holder} does not have hold of {who}.")
    if not known:
        play.require_authority("say who has the hold")
    if (holder := known or holder) is None:
        raise Refusal(f"Say who has hold of {who}: escape from NAME")
    mine = play.pool(who, _STRUGGLE, mods, label=f"struggles against {holder}", tags=["escape", ACTION], at=holder)
    theirs = play.pool(holder, _STRUGGLE, label="holds on", tags=["resist", "escape"], at=who)
    if hold_contest(play, mine, theirs, quiet=True).winner == who:
        play.tell(f"{who} breaks free of {holder}", "good")
        _set_free(play, who)
    else:
        play.tell(f"{holder} keeps hold of {who}", "bad")


@command(
    "release",
    "Let go of the one you have in a clinch or a hold",
    key="L",
    relevant=lambda play, who: who.has(GRAPPLING),
    **IN_A_FIGHT,
)
def release(play: Play) -> None:
    who = play.who
    if not who.has(GRAPPLING) and all(_holder_of(other) != who.id for other in play.cast(having="conditions")):
        raise Refusal(f"{who} has hold of nobody.")
    play.tell(f"{who} lets go")
    let_go(play, who)
