"""How the living heal with time. A vampire must spend blood, and a werewolf's kind has all but its bruises."""

from __future__ import annotations

from collections.abc import Iterator

from gloaming.engine.model.gametime import DAY, HOUR
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.harm import heal
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.timers import Timer, repeating
from gloaming.engine.systems.v20.health import AGGRAVATED, BASHING, DYING, LETHAL, is_dead, levels_to
from gloaming.engine.systems.v20.traits import is_shifted


def timers(play: Play, who: Character) -> Iterator[Timer]:
    """Bruises and wounds heal side by side, each at its worst level. Each box has its own time, and so its own key."""
    if who.is_vampire or is_shifted(who) or is_dead(who) or who.has(DYING):
        return
    track = who.track()
    if track.of(BASHING):
        hours = levels_to(who, track, track.filled)[-1]["bashing_hours"]
        yield repeating(f"bruise_{track.filled}", hours * HOUR, lambda: heal(play, who, 1, BASHING, cause="rest"))
    if who.kind != "werewolf" and (box := track.of(LETHAL) + track.of(AGGRAVATED)):
        days = levels_to(who, track, box)[-1]["lethal_days"]
        kind = LETHAL if track.of(LETHAL) else AGGRAVATED
        yield repeating(f"wound_{box}", days * DAY, lambda: heal(play, who, 1, kind, cause="rest"))
