"""Sunlight and fire."""

from __future__ import annotations

from gloaming.engine.dice.request import Request
from gloaming.engine.effects.flags import preventing
from gloaming.engine.effects.situation import Situation
from gloaming.engine.effects.sources import HeldEffect, Source, effects_of
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.conditions import inflict
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.prompts import ask_afresh
from gloaming.engine.systems.framework.triggers import set_off
from gloaming.engine.systems.v5.command_groups import BLOOD
from gloaming.engine.systems.v5.frenzy import frenzy, ride

TERROR = "terror"


def _expose(play: Play, who: Character, condition: str, level: int = 1, *, goes_on: bool) -> None:
    """One dose of what the condition does in time, and then the Beast's fear of it."""
    row, before = play.tables["conditions"].row(condition), who.track()
    for effect in effects_of(row):
        if effect.do:
            set_off(play, Situation(who), HeldEffect(effect, Source(row["name"], level, is_seen=True), who.id))
    if goes_on:
        inflict(play, who, row["name"], level=level if level > 1 else None)
    can_frenzy = who.is_vampire and not (who.has("Frenzied") or preventing(who, ["frenzy"]))
    if row["terror"] and can_frenzy and who.track() != before and not play.system.fight.is_out(who):
        resist = frenzy.by(who, TERROR, mods=Request(difficulty=row["terror"]))
        answers = {"resist": resist, "ride": ride.by(who, TERROR), "skip": None}
        ask_afresh(play, who, TERROR, f"{who} is burning. Resist terror, at difficulty {row['terror']}?", answers)


@command(
    "sunlight",
    "Burn a vampire for Bane Severity; with stays it goes on each turn, or every other if the sun is obscured",
    example="sunlight NAME obscured stays",
    group=BLOOD,
    access="storyteller",
)
def sunlight(
    play: Play, targets: list[Character] = arg.characters(), obscured: bool = arg.flag(), stays: bool = arg.flag()
) -> None:
    for who in targets:
        if who.is_vampire:
            _expose(play, who, "In Weak Sunlight" if obscured else "In Sunlight", goes_on=stays)
        else:
            play.aside(f"The sun does nothing to {who}")


@command(
    "burn",
    "Burn someone: 1 for a hand in the flames, 2 for half the body, 3 for all of it; alight makes it go on each turn",
    example="burn NAME 2 alight",
    group=BLOOD,
    access="storyteller",
)
def burn(
    play: Play,
    targets: list[Character] = arg.characters(),
    damage: int = arg.number(default=1, low=1, high=20),
    alight: bool = arg.flag(),
) -> None:
    for who in targets:
        _expose(play, who, "In Flames", damage, goes_on=alight)
