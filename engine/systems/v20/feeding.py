"""Feeding, and what it does to the victim."""

from __future__ import annotations

from gloaming.engine.model.errors import Refusal
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework import reserves
from gloaming.engine.systems.framework.actions import check_other
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.hits import hit_of, land, unprotected
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.prompts import ask_leave
from gloaming.engine.systems.framework.triggers import moment_comes
from gloaming.engine.systems.v20 import bonds, spending
from gloaming.engine.systems.v20.command_groups import OF_THE_BLOOD
from gloaming.engine.systems.v20.derived_traits import blood_to_take
from gloaming.engine.systems.v20.health import LETHAL
from gloaming.engine.systems.v20.sheet import BLOODED


@command(
    "feed",
    "Gain blood; a named victim loses blood, or a lethal level a point",
    example="feed 2",
    cost="action",
    kind="fight",
    key="f",
    kinds=BLOODED,
    relevant=lambda play, who: who.rating("blood") < who.ceiling("blood"),
    **OF_THE_BLOOD,
)
def feed(
    play: Play,
    blood: int = arg.number(default=1, low=1, high=100),
    victim: Character | None = arg.character(default=None, after=("on", "from")),
) -> None:
    who, wanted = play.who, blood
    check_other(who, victim)
    if victim and not play.controls(victim):
        if who.rating("blood") >= who.ceiling("blood"):
            raise Refusal(f"{who} can hold no more blood.")
        ask_leave(play, "feeding", feed.by(who, blood, victim), f"feeds on {victim}")
        return
    if victim and not (wanted := min(blood, blood_to_take(victim))):
        play.forbid(f"{victim} has no blood left to take.", payer=victim)
        wanted = blood
    taken = spending.gain(play, who, "blood", wanted)
    if victim and victim.is_vampire:
        reserves.spend(play, victim, "blood", "blood", taken, f"to feed {who}")
        bonds.drink(play, who, victim)
    elif victim:
        land(play, hit_of(victim, taken, LETHAL, "feeding", cause="fed on")._replace(attacker=who), unprotected)
    moment_comes(play, who, "feeding", victim, amount=taken)
