"""How long Torpor lasts, and rising from it."""

from __future__ import annotations

from collections.abc import Iterator

from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.gametime import DAY, clock_text, duration_text
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.actions import check_up
from gloaming.engine.systems.framework.conditions import inflict, relieve
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.harm import heal
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.timers import Timer, alarm
from gloaming.engine.systems.v20 import spending
from gloaming.engine.systems.v20.command_groups import OF_THE_BLOOD
from gloaming.engine.systems.v20.health import TORPOR
from gloaming.engine.systems.v20.sheet import VAMPIRE

# In a sheet's memory: when the sleep has run its course, and that it has.
_UNTIL, _CAN_RISE = "torpor_until", "can_rise"


def begin(play: Play, who: Character, *, by_choice: bool = False) -> None:
    days = play.tables["torpor"].row(f"Rating {max(0, min(10, who.rating('humanity')))}")["days"]
    length = max(1, days * DAY // (2 if by_choice else 1))
    who.remember(_UNTIL, play.clock + length)
    who.remember(_CAN_RISE, None)
    play.confide(who, f"{who} cannot rise for {duration_text(length)}")


def outlook(who: Character) -> str:
    """For the sheet of one who is in Torpor."""
    if (until := who.recall(_UNTIL, 0)) > 0:
        return f"until {clock_text(until)}"
    return "can rise, for 1 blood" if who.recall(_CAN_RISE, False) else "until the Storyteller's word"


def timers(play: Play, who: Character) -> Iterator[Timer]:
    def stir() -> None:
        if who.has(TORPOR):
            who.remember(_CAN_RISE, True)
            play.confide(who, f"{who} stirs in Torpor, and can now rise", tone="good")

    return alarm(who, _UNTIL, stir)


@command(
    "torpor",
    "Sink into Torpor by choice, for half the time that wounds would take",
    example="torpor",
    kinds=VAMPIRE,
    **OF_THE_BLOOD,
)
def torpor(play: Play) -> None:
    inflict(play, play.who, TORPOR)
    begin(play, play.who, by_choice=True)


@command(
    "rise",
    "Rise from Torpor once its time has passed, for 1 blood",
    example="rise",
    kinds=VAMPIRE,
    even_down=True,
    **OF_THE_BLOOD,
)
def rise(play: Play) -> None:
    who = play.who
    if not who.has(TORPOR):
        raise Refusal(f"{who} is not in Torpor.")
    if who.recall(_UNTIL, 0) > 0:
        play.forbid(f"{who} lies in Torpor {outlook(who)}.")
    elif not who.recall(_CAN_RISE, False):
        play.require_authority("end a Torpor that was given by hand")
    relieve(play, who, TORPOR)
    if who.is_helpless:
        check_up(play, who)
    spending.pay(play, who, "blood", 1, "to rise", any_rate=True, to_wake=True)
    who.remember(_UNTIL, None)
    who.remember(_CAN_RISE, None)
    if who.track().is_full:
        heal(play, who, 1, cause="the long sleep")
