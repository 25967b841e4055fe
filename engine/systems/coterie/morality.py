"""Stains, the Remorse Check, and losing Humanity."""

from __future__ import annotations

from gloaming.engine.dice.request import Request
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.invocation import Invocation
from gloaming.engine.model.rolls import Term
from gloaming.engine.model.text import counted
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.coterie.checks import NO_MODS, make_check
from gloaming.engine.systems.coterie.command_groups import BLOOD, BLOODED_ACTOR
from gloaming.engine.systems.coterie.health import is_dead
from gloaming.engine.systems.coterie.sheet import BLOODED
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.actions import check_up
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.prompts import ask


def _check_not_dead(play: Play, who: Character) -> None:
    """A conscience goes on in torpor, and under the stake."""
    if is_dead(who):
        check_up(play, who)


@command(
    "remorse",
    "Make a Remorse Check: one die must beat the Stains",
    aliases=("remorse check", "degeneration"),
    even_down=True,
    **BLOODED_ACTOR,
)
def remorse(play: Play, mods: Request = arg.mods()) -> None:
    _check_not_dead(play, play.who)
    if not play.who.rating("stains"):
        play.forbid(f"{play.who} has no Stains to feel remorse for.")
    remorse_check(play, play.who, mods)


@command(
    "stain",
    "Take Stains: 1 for a minor breach, 2 or 3 for a serious one, 1 fewer for a Conviction",
    example="stain 2 conviction",
    group=BLOOD,
    edits=True,
)
def stain(
    play: Play,
    who: Character | None = arg.character(default=None, own=True),
    stains: int = arg.number(default=1, low=1, high=10),
    reason: str = arg.name(default="", keyword="for"),
    conviction: bool = arg.flag(),
) -> None:
    who = who or play.who
    if not who.has_part(BLOODED):
        raise Refusal(f"{who} is no vampire or ghoul.")
    _check_not_dead(play, who)
    taken = stains - 1 if conviction else stains
    if taken > 0:
        add_stains(play, who, taken, reason)
    else:
        why = f" for {reason}" if reason else ""
        play.confide(who, f"{who} serves a Conviction, and takes no Stain{why}")


def remorse_check(play: Play, who: Character, mods: Request = NO_MODS) -> None:
    stains = who.rating("stains")
    needed = Term(counted(stains, "Stain"), stains + 1, who.id, trait=True)
    kept = make_check(play, who, "remorse", needed=needed, mods=mods)
    who.set("stains", 0)
    if kept:
        play.confide(who, f"{who} keeps Humanity {who.rating('humanity')} · the Stains clear", tone="good")
    else:
        _lose_humanity(play, who, "the Stains clear")


def _stain_limit(who: Character) -> int:
    return max(1, min(5, 10 - who.rating("humanity")))


def add_stains(play: Play, who: Character, amount: int, reason: str = "") -> None:
    stains, why = who.base("stains") + amount, f" for {reason}" if reason else ""
    play.confide(who, f"{who} takes {counted(amount, 'Stain')}{why} · {stains} in all", tone="bad")
    settle_stains(play, who, stains)


def settle_stains(play: Play, who: Character, stains: int) -> None:
    """Each time that these Stains reach the limit they cost Humanity, and the rest go on the sheet."""
    while stains >= _stain_limit(who):
        stains -= _stain_limit(who)
        _lose_humanity(play, who, f"{counted(stains, 'Stain')} left")
    who.set("stains", stains)


def _lose_humanity(play: Play, who: Character, aftermath: str) -> None:
    before, after = who.base("humanity"), who.adjust("humanity", -1)
    play.confide(who, f"{who}: Humanity {before} → {after} · {aftermath}", tone="dire")
    if before and not after and who.player:
        play.tell(f"{who} is lost to the Beast, and passes to the Storyteller", "dire")
        choices = {"take": Invocation("set", args={"who": [who.id], "field": "Player"}), "leave": None}
        ask(play, None, "lost", f"{who} has no Humanity left. Take over the character?", choices)
