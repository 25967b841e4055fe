"""Feeding: a power point for each Lethal box."""

from __future__ import annotations

from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import counted
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.actions import check_other
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.harm import harm
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.prompts import ask
from gloaming.engine.systems.framework.triggers import moment_comes
from gloaming.engine.systems.sundown.command_groups import MONSTER_ACTOR
from gloaming.engine.systems.sundown.health import DEAD, layers_of
from gloaming.engine.systems.sundown.power_points import regain_power
from gloaming.engine.systems.sundown.schedules import require_schedule


@command(
    "feed",
    "Gain a power point for each Lethal box that you inflict, one a round",
    example="feed 2",
    cost="complex",
    key="f",
    relevant=lambda play, who: who.text("schedule") == "feeding",
    **MONSTER_ACTOR,
)
def feed(
    play: Play,
    victim: Character | None = arg.character(default=None, after=("on", "from")),
    boxes: int = arg.number(default=1, low=1, high=10),
    allowed: bool = arg.given(False),
) -> None:
    who = play.who
    require_schedule(play, who, "feeding")
    check_other(who, victim)
    if victim and victim.has(DEAD):
        play.forbid(f"{victim} is dead, and has nothing left to give.")
    # Leave that the MC gives late belongs to the round in which it was asked for.
    if not allowed and (fight := play.fight_of(who)):
        if boxes > 1 or fight.about(who.id, "fed_in") == fight.round:
            play.forbid("Feeding takes one box a round.")
        fight.keep(who.id, ("fed_in",), fight.round)
    if victim and not play.controls(victim):
        play.tell(f"{who} tries to feed on {victim}")
        choices = {"allow": feed.by(who, victim, boxes, allowed=True), "refuse": None}
        ask(play, None, "feeding", f"May {who} take {counted(boxes, 'box', 'boxes')} from {victim}?", choices)
        return
    if victim:
        boxes = min(boxes, victim.track().boxes - layers_of(victim, victim.track()).lethal)
        if not boxes:
            raise Refusal(f"{victim} has nothing left to give.")
        harm(play, victim, boxes, "lethal", cause=f"{who} feeds")
    regain_power(play, who, boxes, "feeding")
    moment_comes(play, who, "feeding", victim, amount=boxes)
