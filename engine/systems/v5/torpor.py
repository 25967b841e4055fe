"""The two sleeps of a vampire: torpor, and the day's."""

from __future__ import annotations

from collections.abc import Iterator

from gloaming.engine.dice.request import Request
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.gametime import DAY, duration_text
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.actions import check_other
from gloaming.engine.systems.framework.conditions import inflict, relieve
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.harm import heal
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.timers import Timer, at
from gloaming.engine.systems.v5 import bonds, opposed
from gloaming.engine.systems.v5.command_groups import BLOOD
from gloaming.engine.systems.v5.health import AGGRAVATED, is_spent, is_torpid
from gloaming.engine.systems.v5.sheet import RISES_AT, VAMPIRE

# In place of the time at which the vampire can rise, once that has come.
_RESTED = -1
_STIRRING = 3


def _length(who: Character) -> int:
    row = who.tables["torpor"].row(str(max(0, min(10, who.rating("humanity")))))
    return DAY * max(1, int(row["days"]))


def _rises_at(play: Play, who: Character) -> int:
    """As it was counted, or else for a torpor that begins now."""
    return who.recall(RISES_AT, 0) or play.clock + _length(who)


def keep_count(play: Play, who: Character) -> None:
    """The count starts when torpor does, however that came about, and goes when it ends."""
    who.remember(RISES_AT, _rises_at(play, who) if is_torpid(who) else None)


def time_left(play: Play, who: Character) -> int:
    return max(0, _rises_at(play, who) - play.clock)


def timers(play: Play, who: Character) -> Iterator[Timer]:
    def has_rested() -> None:
        who.remember(RISES_AT, _RESTED)
        play.confide(who, f"{who}'s torpor has run its course. End it with: rise", tone="good")

    if (time := who.recall(RISES_AT, 0)) > 0:
        yield at(RISES_AT, time, has_rested)


@command("torpor", "Sink into torpor by choice, for as long as Humanity says", group=BLOOD, actor=True, kinds=VAMPIRE)
def torpor(play: Play) -> None:
    inflict(play, play.who, "Torpor")
    play.confide(play.who, f"{play.who} can rise in {duration_text(time_left(play, play.who))}")


@command(
    "rise",
    "Come out of torpor once it has run its course, or sooner on the blood of a more potent vampire",
    example="rise on NAME",
    group=BLOOD,
    actor=True,
    even_down=True,
    kinds=VAMPIRE,
)
def rise(play: Play, donor: Character | None = arg.character(default=None, after=("on", "from"), own=True)) -> None:
    who = play.who
    check_other(who, donor)
    if not is_torpid(who):
        raise Refusal(f"{who} is not in torpor.")
    if donor and (not donor.is_vampire or donor.rating("blood_potency") <= who.rating("blood_potency")):
        play.forbid(f"It takes a higher Blood Potency than {who}'s own.")
    if not donor and (left := time_left(play, who)):
        play.forbid(f"{who}'s torpor has {duration_text(left)} to run. More potent blood ends it: rise on NAME")
    play.tell(f"{who} rises from torpor", "good")
    relieve(play, who, "Torpor")
    if is_spent(who.track()):
        heal(play, who, 1, AGGRAVATED, cause="torpor")
    if donor and donor.is_vampire:
        bonds.deepen_bond(play, who, donor)


@command(
    "stir",
    "Wake by day: Humanity at difficulty 3, and then no pool is larger than Humanity for the scene",
    group=BLOOD,
    actor=True,
    kinds=VAMPIRE,
)
def stir(play: Play, mods: Request = arg.mods()) -> None:
    who = play.who
    pool = play.pool(who, "humanity", mods, label="Wake by day", tags=["stir"])
    opposed.check_not_eased(play, pool, _STIRRING)
    if opposed.roll_unopposed(play, pool, _STIRRING).won:
        inflict(play, who, "Up by Day")
    else:
        play.confide(who, f"{who} sleeps on", tone="bad")
