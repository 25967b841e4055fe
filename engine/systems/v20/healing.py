"""Healing: the living heal with time, and a vampire with blood. A shifted werewolf's is an effect of its kind."""

from __future__ import annotations

from collections.abc import Iterator

from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.gametime import DAY, HOUR
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.harm import heal
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.timers import Timer, alarm, repeating
from gloaming.engine.systems.v20 import spending
from gloaming.engine.systems.v20.command_groups import OF_THE_BLOOD
from gloaming.engine.systems.v20.derived_traits import is_shifted
from gloaming.engine.systems.v20.health import (
    AGGRAVATED,
    BASHING,
    DYING,
    LETHAL,
    MENDING,
    TYPES,
    is_dead,
    levels_to,
    light_wounds,
)
from gloaming.engine.systems.v20.sheet import BLOODED

_AGGRAVATED_COST = 5


def _resting(play: Play, who: Character) -> Iterator[Timer]:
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


def timers(play: Play, who: Character) -> Iterator[Timer]:
    yield from _resting(play, who)
    if not is_dead(who):
        yield from alarm(who, MENDING, lambda: heal(play, who, 1, AGGRAVATED, cause="a day's rest"))


def _mend_aggravated(play: Play, who: Character, levels: int) -> None:
    if levels > 1 or who.recall(MENDING, 0) > 0:
        raise Refusal("Aggravated damage heals one level at a time, and each takes a day.")
    if play.fight_of(who):
        play.forbid("Aggravated damage heals only with a day of rest.")
    spending.pay(play, who, "blood", _AGGRAVATED_COST, "on an aggravated level, which heals in a day", any_rate=True)
    who.remember(MENDING, play.clock + DAY)


@command(
    "mend",
    "Heal with blood: 1 point a bashing or lethal level, 5 and a day an aggravated one",
    example="mend 1",
    even_down=True,
    key="H",
    kinds=BLOODED,
    relevant=lambda play, who: bool(who.rating("blood") and light_wounds(who)) and not who.is_helpless,
    **OF_THE_BLOOD,
)
def mend(
    play: Play, levels: int = arg.number(default=1, low=1, high=100), kind: str = arg.choice(TYPES, default="")
) -> None:
    who, track = play.who, play.who.track()
    spending.check_not_helpless(play, who)
    wounds = track.of(kind) if kind else light_wounds(who)
    if not wounds:
        hint = " For the rest: mend aggravated" if not kind and track.filled else ""
        raise Refusal(f"{who} has no {kind or 'bashing or lethal'} damage.{hint}")
    if kind == AGGRAVATED:
        _mend_aggravated(play, who, levels)
        return
    spending.pay(play, who, "blood", min(levels, wounds))
    heal(play, who, min(levels, wounds), kind)
