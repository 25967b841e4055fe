"""The turn of night and day: sleeping and waking."""

from __future__ import annotations

from collections.abc import Iterator

from gloaming.engine.dice.request import Request
from gloaming.engine.model import limits
from gloaming.engine.model.gametime import DAY, clock_text
from gloaming.engine.model.prompt import Question
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.coterie import blood, checks, morality
from gloaming.engine.systems.coterie.command_groups import BLOOD, BLOODED_ACTOR
from gloaming.engine.systems.coterie.healing import heal_by_sleep
from gloaming.engine.systems.coterie.health import TORPOR, is_dead, is_down
from gloaming.engine.systems.coterie.sheet import BLOODED, MOST_HUNGER
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.actions import check_up
from gloaming.engine.systems.framework.clock import pass_time
from gloaming.engine.systems.framework.conditions import end_conditions, relieve
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.nights import pay_nights
from gloaming.engine.systems.framework.performing import perform
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.prompts import waiting, withdraw
from gloaming.engine.systems.framework.timers import Timer, repeating
from gloaming.engine.systems.framework.triggers import moment_comes
from gloaming.engine.systems.shared_commands.time import end_scene

_MOST_HUNGER_TO_HEAL_AGGRAVATED = 2
# The night that a character has slept at the end of, until they wake.
_SLEPT = "slept_after"


def _night(play: Play) -> int:
    """The first is 1, and each takes in the day that follows it."""
    return (play.clock - play.system.dusk) // DAY + 1


def _until_dusk(play: Play) -> int:
    return (play.system.dusk - play.clock) % DAY or DAY


def _night_ends(play: Play, who: Character) -> None:
    end_conditions(play, who, lambda held: "sleep" in held.ended_by)
    who.remember("surges", None)


def _spend_the_day(play: Play, who: Character, mods: Request = checks.NO_MODS, *, well_fed: bool = False) -> None:
    if who.rating("stains"):
        morality.remorse_check(play, who, mods)
    if not who.track().is_full:
        is_sated = well_fed or who.rating("hunger") <= _MOST_HUNGER_TO_HEAL_AGGRAVATED
        heal_by_sleep(play, who, has_fed=well_fed or who.recall("fed", False), is_sated=is_sated)
    who.remember("fed", None)
    withdraw(play, "mend", who)
    moment_comes(play, who, "sleeping")


def _go_to_sleep(play: Play, who: Character, mods: Request = checks.NO_MODS) -> None:
    play.tell(f"{who} sleeps")
    _spend_the_day(play, who, mods)
    _night_ends(play, who)
    who.remember(_SLEPT, _night(play))


@command("sleep", "End the night: Remorse for any Stains, then the day's healing", **BLOODED_ACTOR)
def sleep(play: Play, mods: Request = arg.mods()) -> None:
    who = play.who
    if play.fight_of(who):
        play.forbid(f"{who} cannot sleep in a fight.")
    if who.recall(_SLEPT, -1) == _night(play):
        play.forbid(f"{who} has slept today already. The next night begins with: wake")
    _go_to_sleep(play, who, mods)


def _catch_up(play: Play, who: Character, nights: int, *, fed: bool, slept: bool) -> None:
    """The day before each of these nights, and the waking of all but the last."""
    # By then every wound has healed that can, and Hunger has reached its top.
    days = min(nights, max(MOST_HUNGER, who.track().boxes))
    for day in range(days):
        if day or not slept:
            _spend_the_day(play, who, well_fed=fed)
        if day < days - 1:
            if not fed and who.base("hunger") < MOST_HUNGER:
                blood.change_hunger(play, who, 1)
            moment_comes(play, who, "waking")


@command(
    "wake",
    "Rise for the night: +1 Hunger, or Hunger 5 out of a chosen torpor; or for several nights, fed between or not",
    example="wake",
    even_down=True,
    **BLOODED_ACTOR,
)
def wake(
    play: Play,
    nights: int = arg.number(default=1, low=1, high=limits.NUMBER),
    fed: bool = arg.flag(),
    asked: bool = arg.given(False),
) -> None:
    who = play.who
    if who.track().is_full and not is_dead(who):
        play.forbid(f"{who} is down, and needs blood: revive")
    was_torpid = relieve(play, who, TORPOR)
    check_up(play, who)
    has_passed_days = asked or fed or nights > 1 or waiting(play, "wake", who)
    if has_passed_days and not was_torpid:
        _catch_up(play, who, nights, fed=fed, slept=who.recall(_SLEPT, -1) >= max(0, _night(play) - nights))
    # Nights that went by in torpor are paid for by rising at Hunger 5.
    pay_nights(play, who, limits.NUMBER if was_torpid else nights)
    who.remember(_SLEPT, None)
    play.tell(f"{who} wakes")
    blood.change_hunger(play, who, MOST_HUNGER if was_torpid else 1)
    moment_comes(play, who, "waking")


def waking(who: Character, nights: int) -> Question | None:
    if who.kind not in BLOODED or is_down(who):
        return None
    each = wake.by(who, nights, asked=True)
    if nights == 1:
        text = f"Night falls. Does {who} wake from the day's sleep, for 1 Hunger?"
        return Question("wake", text, {"wake": each, "skip": None})
    text = f"{nights} nights have begun. Does {who} wake for 1 Hunger each, or only tonight's if they fed in between?"
    return Question("wake", text, {"wake": each, "fed": wake.by(who, nights, fed=True, asked=True), "skip": None})


@command(
    "dawn",
    "End the scene and the night: the party sleeps, and wakes at the next dusk",
    group=BLOOD,
    kind="time",
    access="storyteller",
)
def dawn(play: Play) -> None:
    end_scene(play)
    sleepers = [who for who in play.party() if who.kind in BLOODED and not (who.track().is_full or is_dead(who))]
    for who in sleepers:
        if who.recall(_SLEPT, -1) != _night(play):
            _go_to_sleep(play, who)
    pass_time(play, _until_dusk(play))
    play.tell(f"Dusk: {clock_text(play.clock)}", "mixed")
    for who in sleepers:
        if not is_down(who):
            perform(play, wake.by(who))


def timers(play: Play, who: Character) -> Iterator[Timer]:
    if who.recall("surges", 0) or any("sleep" in held.ended_by for held in who.conditions):
        yield repeating("night", DAY, lambda: _night_ends(play, who), first=_until_dusk(play))
