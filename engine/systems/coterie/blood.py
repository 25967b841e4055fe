"""The Hunger Check, and what follows when Hunger changes."""

from __future__ import annotations

from gloaming.engine.dice.request import Request
from gloaming.engine.model.rolls import Term
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.coterie import checks
from gloaming.engine.systems.coterie.checks import NO_MODS, make_check
from gloaming.engine.systems.coterie.command_groups import BLOODED_ACTOR
from gloaming.engine.systems.coterie.frenzy import face_frenzy
from gloaming.engine.systems.coterie.sheet import MOST_HUNGER
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.prompts import withdraw
from gloaming.engine.systems.framework.triggers import moment_comes


@command(
    "hunger",
    "Make a Hunger Check: one die must beat Hunger",
    example="hunger adv",
    aliases=("hunger check",),
    **BLOODED_ACTOR,
)
def hunger(
    play: Play,
    times: int = arg.number(default=1, keyword="times", low=1, high=checks.MOST_CHECKS),
    mods: Request = arg.mods(),
) -> None:
    for _ in range(times):
        hunger_check(play, play.who, mods)


def hunger_check(play: Play, who: Character, mods: Request = NO_MODS, item: str = "") -> None:
    hunger = who.rating("hunger")
    needed = Term(f"Hunger {hunger}", hunger + 1 if hunger else 6, who.id, trait=True)
    if not make_check(play, who, "hunger", needed=needed, mods=mods, item=item):
        change_hunger(play, who, 1)


def change_hunger(play: Play, who: Character, by: int) -> None:
    before, after = who.base("hunger"), who.adjust("hunger", by)
    change = f"{before} → {after}" if after != before else f"stays at {after}"
    play.confide(who, f"{who}: Hunger {change}", tone="good" if after < before else "bad")
    hunger_changed(play, who)


def hunger_changed(play: Play, who: Character) -> None:
    hunger = who.rating("hunger")
    if hunger < MOST_HUNGER:
        withdraw(play, "frenzy", who)
    if hunger == 0:
        moment_comes(play, who, "sated")
    elif hunger >= MOST_HUNGER:
        face_frenzy(play, who)
