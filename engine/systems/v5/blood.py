"""Rousing the Blood: checks, Surges, waking and the Blush of Life."""

from __future__ import annotations

from gloaming.engine.effects.flags import grants, preventing
from gloaming.engine.model import limits
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.rolls import Pool, Roll
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.actions import check_up
from gloaming.engine.systems.framework.conditions import inflict
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.nights import pay_nights
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.triggers import moment_comes
from gloaming.engine.systems.shared_commands.roll import ROLLING
from gloaming.engine.systems.v5 import dice
from gloaming.engine.systems.v5.command_groups import BLOOD
from gloaming.engine.systems.v5.frenzy import resist_frenzy
from gloaming.engine.systems.v5.pools import check_can_rouse
from gloaming.engine.systems.v5.sheet import MOST_HUNGER, VAMPIRE

_STARVING_FRENZY = 4
# How lifelike someone is whose Blush gets a second try. Anyone more so needs none.
_NEARLY_ALIVE = 8


def rouse_die(play: Play, who: Character | None, *, second_try: bool = False) -> Roll:
    """The check alone, which changes nothing."""
    options = {"second_try": 1} if second_try or (who and grants(who, "second_try")) else {}
    pool = Pool(options=options, who_id=who.id if who else "", label="Rouse", kind=dice.ROUSE)
    return play.throw(pool, dice.throw_check)


def rouse_blood(play: Play, who: Character | None, checks: int = 1, *, second_try: bool = False) -> None:
    """A check that falls due at Hunger 5 is a frenzy test instead, and the last."""
    for _ in range(checks):
        if who and who.rating("hunger") >= MOST_HUNGER:
            if preventing(who, ["frenzy"]):
                play.confide(who, f"{who} is starving, but does not frenzy")
            else:
                resist_frenzy(play, who, "hunger", _STARVING_FRENZY)
            return
        if not rouse_die(play, who, second_try=second_try).won and who:
            play.confide(who, f"{who}'s Hunger rises to {who.adjust('hunger', 1)}", tone="bad")
            moment_comes(play, who, "hunger_rises")


def gets_second_try(who: Character, level: int) -> bool:
    return 0 < level <= who.value("rouse_reroll")


@command(
    "rouse",
    "Make Rouse checks; twice, or a power's level within Blood Potency, gives each a second try",
    example="rouse",
    group=ROLLING,
    key="R",
    kinds=VAMPIRE,
)
def rouse(
    play: Play,
    checks: int = arg.number(default=1, low=1, high=dice.MOST_CHECKS),
    level: int = arg.number(default=0, keyword="level", low=1, high=10),
    twice: bool = arg.flag(),
) -> None:
    if who := play.actor:
        check_up(play, who)
        check_can_rouse(play, who)
    elif level:
        raise Refusal("A level needs a character's Blood Potency. For a second try, use: rouse twice")
    rouse_blood(play, who, checks, second_try=twice or bool(who and gets_second_try(who, level)))


@command(
    "wake",
    "Rise for the night, with a Rouse check; or for several, with no feeding between",
    example="wake",
    group=BLOOD,
    actor=True,
    kinds=VAMPIRE,
)
def wake(
    play: Play, nights: int = arg.number(default=1, low=1, high=limits.NUMBER), asked: bool = arg.given(False)
) -> None:
    who, was_in_torpor = play.who, play.who.has("Torpor")
    if not asked:
        pay_nights(play, who, nights)
    for _ in range(nights):
        if who.rating("hunger") < MOST_HUNGER:
            rouse_blood(play, who)
        elif not rouse_die(play, who).won:
            inflict(play, who, "Torpor")
            return
        moment_comes(play, who, "waking")
        if who.has("Torpor") and not was_in_torpor:
            return
    play.tell(f"{who} wakes")


@command(
    "blush",
    "Blush of Life: pass for living for a scene, for a Rouse check",
    aliases=("blush of life",),
    group=BLOOD,
    actor=True,
    kinds=VAMPIRE,
)
def blush(play: Play) -> None:
    who, lifelike = play.who, play.who.value("lifelike")
    if who.has("Blush of Life"):
        raise Refusal(f"{who} has the Blush of Life already.")
    if lifelike > _NEARLY_ALIVE:
        play.confide(who, f"{who} passes for living with no Rouse check")
    else:
        check_can_rouse(play, who)
        rouse_blood(play, who, second_try=lifelike == _NEARLY_ALIVE)
    inflict(play, who, "Blush of Life")
