"""Spending Willpower against the pain of wounds."""

from __future__ import annotations

from gloaming.engine.effects.flags import ignores
from gloaming.engine.model.errors import Refusal
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.conditions import inflict
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.v20.command_groups import POINTS
from gloaming.engine.systems.v20.health import is_down, wound_penalty
from gloaming.engine.systems.v20.options import DELIBERATE, WOUNDS
from gloaming.engine.systems.v20.spending import pay


def _is_in_pain(who: Character) -> bool:
    return wound_penalty(who) < 0 and not ignores(who, WOUNDS, [DELIBERATE])


@command(
    "endure",
    "Spend 1 Willpower to ignore wound penalties for a turn",
    group=POINTS,
    actor=True,
    key="e",
    relevant=lambda play, who: _is_in_pain(who) and not is_down(who),
)
def endure(play: Play) -> None:
    who = play.who
    if not _is_in_pain(who):
        raise Refusal(f"{who} has no wound penalty to ignore.")
    pay(play, who, "willpower", 1, "against the pain")
    inflict(play, who, "Ignoring Pain")
