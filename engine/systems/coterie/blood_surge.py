"""The Blood Surge, which banks Advantages for a scene."""

from __future__ import annotations

from gloaming.engine.dice.request import Request
from gloaming.engine.model.text import counted
from gloaming.engine.systems.coterie import blood, modifiers
from gloaming.engine.systems.coterie.command_groups import BLOODED_ACTOR
from gloaming.engine.systems.coterie.pools import SURGE
from gloaming.engine.systems.coterie.sheet import potency
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play


@command(
    "surge", "Blood Surge: a Hunger Check banks Advantages for the scene", aliases=("blood surge",), **BLOODED_ACTOR
)
def surge(play: Play, mods: Request = arg.mods()) -> None:
    who = play.who
    used = who.recall("surges", 0)
    if who.has(SURGE):
        play.forbid(f"{who}'s Blood Surge is still running.")
    if used >= potency(who):
        play.forbid(f"{who} has no Blood Surge left tonight: Blood Potency gives {potency(who)}.")
    blood.hunger_check(play, who, mods)
    who.remember("surges", used + 1)
    who.remember("surge_left", None)
    # The count would tell players an opponent's Blood Potency.
    level = modifiers.add_to_count(play, who, SURGE, max(1, potency(who)), secret=None if who.player else True)
    text = f"{who}: Blood Surge · {counted(level, 'Advantage')} to spend by adding surge to a roll"
    play.confide(who, text, f"{who}: Blood Surge", "good")
