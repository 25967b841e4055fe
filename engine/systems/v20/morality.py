"""Degeneration: the roll to keep a dot of Humanity, or of a Path."""

from __future__ import annotations

from gloaming.engine.dice.request import Request
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.triggers import moment_comes
from gloaming.engine.systems.v20.command_groups import OF_THE_BEAST
from gloaming.engine.systems.v20.derived_traits import labels_of
from gloaming.engine.systems.v20.dice import BOTCH
from gloaming.engine.systems.v20.options import STRESSFUL, at_usual
from gloaming.engine.systems.v20.sheet import HUMANE
from gloaming.engine.systems.v20.spending import check_not_helpless

_DEGENERATION_DIFFICULTY = 8


@command(
    "degeneration",
    "Roll Conscience or Conviction at difficulty 8, or lose a dot of Humanity or of the Path",
    example="degeneration",
    aliases=("remorse",),
    kinds=HUMANE,
    **OF_THE_BEAST,
)
def degeneration(play: Play, mods: Request = arg.mods()) -> None:
    who = play.who
    check_not_helpless(play, who)
    asked = at_usual(mods, _DEGENERATION_DIFFICULTY)
    tags = ["check", STRESSFUL, "degeneration"]
    roll = play.roll(play.pool(who, "conscience", asked, label="degeneration", tags=tags))
    if roll.won:
        feeling = "holds to the Path" if labels_of(who) else "feels remorse"
        play.confide(who, f"{who} {feeling}, and keeps {who.label('humanity')} {who.rating('humanity')}", tone="good")
        return
    lost = ("humanity", "conscience") if roll.outcome == BOTCH else ("humanity",)
    for key in lost:
        play.confide(who, f"{who}: {who.label(key)} {who.base(key)} → {who.adjust(key, -1)}", tone="dire")
    moment_comes(play, who, "humanity_loss")
