"""Frenzy and fear: a vampire's struggle with the Beast, and a werewolf's Rage."""

from __future__ import annotations

from gloaming.engine.dice.request import Request
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.rolls import Roll
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.conditions import inflict
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.triggers import moment_comes
from gloaming.engine.systems.v20.command_groups import OF_THE_BEAST
from gloaming.engine.systems.v20.options import STRESSFUL
from gloaming.engine.systems.v20.sheet import BLOODED, SUPERNATURAL
from gloaming.engine.systems.v20.spending import check_not_helpless

# Where a sheet's memory counts the successes against each, with the condition of one who gives in.
STRUGGLES = {"frenzy_successes": "Frenzy", "fear_successes": "Red Fear"}
_TAGS = ("check", STRESSFUL)
_SUCCESSES_TO_MASTER = 5
_RAGE_FRENZY, _RAGE_THRALL = 4, 6


def _give_in(play: Play, who: Character, condition: str, tag: str) -> None:
    inflict(play, who, condition)
    moment_comes(play, who, "giving_in", tags=[tag])


def _struggle(play: Play, tag: str, virtue: str, mods: Request) -> None:
    """Each roll adds to the five successes that master the Beast. One that adds none gives in."""
    who, struggle = play.who, f"{tag}_successes"
    condition = STRUGGLES[struggle]
    if who.has(condition):
        raise Refusal(f"{who} has given in already. End it with: clear NAME {condition.lower()}")
    roll = play.roll(play.pool(who, virtue, mods, label=f"resists {condition.lower()}", tags=[*_TAGS, tag]))
    total = who.recall(struggle, 0) + roll.successes
    who.remember(struggle, total if roll.won and total < _SUCCESSES_TO_MASTER else None)
    if not roll.won:
        _give_in(play, who, condition, tag)
    elif total >= _SUCCESSES_TO_MASTER:
        play.tell(f"{who} masters the Beast", "good")
    else:
        play.tell(f"{who} holds on, with {total} of {_SUCCESSES_TO_MASTER} successes: roll again", "mixed")


def rage_rolled(play: Play, who: Character, roll: Roll) -> None:
    if roll.successes >= _RAGE_THRALL:
        _give_in(play, who, "Thrall of the Wyrm", "frenzy")
    elif roll.successes >= _RAGE_FRENZY and not who.has("Thrall of the Wyrm"):
        _give_in(play, who, "Frenzy", "frenzy")


@command(
    "frenzy",
    "A vampire gathers 5 successes on Self-Control; a werewolf rolls Rage by the moon",
    example="frenzy diff 7",
    kinds=SUPERNATURAL,
    **OF_THE_BEAST,
)
def frenzy(play: Play, mods: Request = arg.mods()) -> None:
    check_not_helpless(play, play.who)
    if play.who.kind == "werewolf":
        play.roll(play.pool(play.who, "rage", mods, tags=_TAGS))
    else:
        _struggle(play, "frenzy", "self_control", mods)


@command(
    "fear",
    "Gather 5 successes on Courage against fire or sunlight",
    example="fear diff 7",
    aliases=("rotschreck",),
    kinds=BLOODED,
    **OF_THE_BEAST,
)
def fear(play: Play, mods: Request = arg.mods()) -> None:
    check_not_helpless(play, play.who)
    _struggle(play, "fear", "courage", mods)
