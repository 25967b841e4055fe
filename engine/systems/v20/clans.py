"""Clan weaknesses that call for a roll or a ruling. The others are effects in the table of clans."""

from __future__ import annotations

from gloaming.engine.dice.request import Request
from gloaming.engine.model.errors import Refusal
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.conditions import inflict
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.v20.command_groups import OF_THE_BLOOD
from gloaming.engine.systems.v20.options import STRESSFUL, at_usual
from gloaming.engine.systems.v20.sheet import VAMPIRE


@command(
    "weakness",
    "Face the clan's weakness: roll against it, take its condition, or be told what it is",
    example="weakness",
    kinds=VAMPIRE,
    **OF_THE_BLOOD,
)
def weakness(play: Play, mods: Request = arg.mods()) -> None:
    who = play.who
    clan = play.tables["clans"].find(who.text("clan"))
    if not (clan and (clan["weakness"] or clan["condition"])):
        raise Refusal(f"{who} has no clan with a weakness in the table of clans.")
    if clan["resist"]:
        asked, tags = at_usual(mods, clan["difficulty"]), ["weakness", "check", STRESSFUL]
        if play.roll(play.pool(who, clan["resist"], asked, label="resists an urge", tags=tags)).won:
            play.tell(f"{who} masters the urge", "good")
            return
    elif mods.text:
        raise Refusal(f"That weakness is not rolled, so “{mods.text}” would do nothing.")
    if not clan["condition"]:
        play.confide(who, f"{who}, {clan['name']}: {clan['weakness']}")
    elif who.has(clan["condition"]) and not clan["resist"]:
        raise Refusal(f"{who} has {clan['condition']} already.")
    else:
        inflict(play, who, clan["condition"])
