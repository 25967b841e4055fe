"""The schedules that refill power points by a ritual or by the moon."""

from __future__ import annotations

from collections.abc import Iterator

from gloaming.engine.model.gametime import HOUR
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.timers import Timer, repeating
from gloaming.engine.systems.framework.triggers import moment_comes
from gloaming.engine.systems.sundown.command_groups import EDGE_AND_POWER, MONSTER_ACTOR
from gloaming.engine.systems.sundown.power_points import regain_power
from gloaming.engine.systems.sundown.sheet import MONSTERS

_RITUAL_TIME = 2 * HOUR


def require_schedule(play: Play, who: Character, schedule: str) -> None:
    if who.text("schedule") != schedule:
        play.forbid(f"{who}'s power schedule is {who.text('schedule')}, not {schedule}.")


@command("ritual", "Work for about two hours to refill your power points", **MONSTER_ACTOR)
def ritual(play: Play) -> None:
    require_schedule(play, play.who, "ritual")
    if play.fight_of(play.who):
        play.forbid("A ritual takes about two hours.")
    regain_power(play, play.who, play.who.ceiling("power"), "two hours of ritual")


@command("moonrise", "Refill the power points of all on the lunar schedule", group=EDGE_AND_POWER, access="storyteller")
def moonrise(play: Play) -> None:
    play.tell("The moon rises", "mixed")
    for who in play.cast():
        moment_comes(play, who, "moonrise")


def timers(play: Play, who: Character) -> Iterator[Timer]:
    """Downtime leaves room for a ritual. The other schedules are effects in their table."""
    short = who.ceiling("power") - who.base("power")
    if who.kind in MONSTERS and who.text("schedule") == "ritual" and short > 0 and not play.system.fight.is_out(who):
        yield repeating("ritual", _RITUAL_TIME, lambda: regain_power(play, who, short, "ritual"), at_rest=True)
