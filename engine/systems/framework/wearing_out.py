"""Effects that wear out: for one roll, once in a period, or with so many uses."""

from __future__ import annotations

from collections.abc import Iterable

from gloaming.engine.effects.sources import USED, HeldEffect, mark_used
from gloaming.engine.fight.durations import count_down
from gloaming.engine.systems.framework.conditions import announce_ended, lower
from gloaming.engine.systems.framework.play import Play


def wear_out(play: Play, applied: Iterable[tuple[HeldEffect, int]]) -> None:
    """Each effect that took part in a roll, a hit or a trigger, with the uses that it took."""
    counted = set()
    for borne, uses in applied:
        if (who := play.find(borne.bearer)) is None:
            continue
        if borne.effect.once:
            mark_used(who, borne.label, borne.effect.once)
        # The condition as it stands now, since an earlier effect may have worn it down or ended it.
        held = who.condition(borne.source.condition.name) if borne.source.condition else None
        if held is None or (who, held.name) in counted:
            continue
        if borne.effect.uses:
            counted.add((who, held.name))
            lower(play, who, held.name, uses)
        elif held.until == "roll":
            counted.add((who, held.name))
            announce_ended(play, who, count_down(who, held.is_same), quiet=True)


def renew_uses(play: Play, period: str) -> None:
    for who in play.cast(having="memory"):
        if who.get("memory", USED, period):
            who.put(("memory", USED, period), None)
