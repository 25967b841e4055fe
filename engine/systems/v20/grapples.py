"""The commands that end a clinch or a hold: `escape` and `release`."""

from __future__ import annotations

from gloaming.engine.dice.request import Request
from gloaming.engine.model.errors import Refusal
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.actions import IN_A_FIGHT, check_other
from gloaming.engine.systems.framework.contests import hold_contest
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.v20.grips import (
    GRAPPLING,
    grip_on,
    holder_of,
    let_go,
    set_free,
)
from gloaming.engine.systems.v20.split_pools import ACTION

_STRUGGLE = "strength + brawl"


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
    known = play.find(holder_of(who))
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
        set_free(play, who)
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
    if not who.has(GRAPPLING) and all(holder_of(other) != who.id for other in play.cast(having="conditions")):
        raise Refusal(f"{who} has hold of nobody.")
    play.tell(f"{who} lets go")
    let_go(play, who)
