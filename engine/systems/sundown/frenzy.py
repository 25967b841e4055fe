"""Resisting a frenzy, and ending one."""

from __future__ import annotations

from gloaming.engine.dice.request import Pick, Request
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.conditions import inflict, relieve
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.triggers import moment_comes
from gloaming.engine.systems.sundown.command_groups import MONSTER_ACTOR

FRENZY = "Frenzy"


def _keeps_control(play: Play, who: Character, asked: Request) -> bool:
    """A leading number is the threshold, as there is no pool to size."""
    picks = (Pick("willpower"), *(pick for pick in asked.picks if pick.trait != "willpower"))
    numbers = asked.numbers if asked.dice is None else (asked.dice, *asked.numbers)
    request = asked._replace(picks=picks, dice=None, numbers=numbers)
    pool = play.pool(who, request, label="Resist frenzy", tags=["frenzy"])
    pool = pool if pool.has_base_difficulty else pool.against(1)
    return play.roll(pool.harder("Potency", who.rating("potency") // 2, who.id, role="potency")).won


@command(
    "frenzy",
    "Resist frenzy with Willpower and a fitting skill; Potency raises the threshold",
    example="frenzy empathy 2",
    **MONSTER_ACTOR,
)
def frenzy(play: Play, skill: Request = arg.pool(default=Request())) -> None:
    who = play.who
    if who.has(FRENZY):
        play.forbid(f"{who} is in a frenzy already. Edge buys a try at ending it: burn calm")
    if not _keeps_control(play, who, skill):
        inflict(play, who, FRENZY)
        who.remember("frenzy_test", skill.text or None)
        moment_comes(play, who, "frenzy")


def try_to_calm(play: Play, who: Character) -> None:
    """The test that was failed is rolled again. A frenzy that someone else brought on has its level as threshold."""
    held = who.condition(FRENZY)
    if held and held.source:
        failed = Request(numbers=(held.level,))
    else:
        failed = play.request(who, who.recall("frenzy_test", ""))
    if _keeps_control(play, who, failed._replace(options={})):
        relieve(play, who, FRENZY)
        who.remember("frenzy_test", None)
