"""Werewolves: changing form, regenerating, staying alive on Rage, and the moon."""

from __future__ import annotations

from gloaming.engine.dice.request import Request
from gloaming.engine.effects.cause import Cause
from gloaming.engine.model.documents import TABLE
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import label_of
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.actions import check_up, use_action
from gloaming.engine.systems.framework.conditions import inflict
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.harm import heal
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.prompts import ask_afresh, withdraw
from gloaming.engine.systems.framework.triggers import moment_comes
from gloaming.engine.systems.v20 import spending, split_pools
from gloaming.engine.systems.v20.command_groups import WEREWOLVES
from gloaming.engine.systems.v20.derived_traits import PHYSICAL, SHIFTING, is_breed_form, row_of
from gloaming.engine.systems.v20.dice import EASIEST, HARDEST, STANDARD
from gloaming.engine.systems.v20.health import DYING, is_down, light_wounds
from gloaming.engine.systems.v20.options import at_usual
from gloaming.engine.systems.v20.pools import moon_of
from gloaming.engine.systems.v20.sheet import WEREWOLF
from gloaming.engine.systems.v20.weapons import DRAWN

REMAIN = "remain"
_REMAIN_DIFFICULTY = 8


def _form_reached(play: Play, who: Character, goal: str, mods: Request) -> str:
    """Each success crosses to the next form on the way."""
    use_action(play, who, "action")
    start, names = row_of(who, "form"), play.tables["forms"].names
    asked = at_usual(mods, start["difficulty"])
    tags = ["shift", "check", split_pools.ACTION]
    roll = play.roll(play.pool(who, "stamina + primal_urge", asked, label="shifts", tags=tags))
    here, there = names.index(start["name"]), names.index(goal)
    return names[min(there, here + roll.successes) if there > here else max(there, here - roll.successes)]


@command(
    "shift",
    "Change form: roll Stamina + Primal-Urge, or add rage to do it at once; the breed form is free",
    example="shift crinos rage",
    group=WEREWOLVES,
    kind="fight",
    actor=True,
    even_down=True,
    key="s",
    usual_cost="action",
    kinds=WEREWOLF,
    relevant=lambda play, who: not is_down(who),
)
def shift(
    play: Play,
    form: str = arg.choice(lambda play: play.tables["forms"].names, after=("to", "into")),
    rage: bool = arg.flag(),
    mods: Request = arg.mods(),
) -> None:
    who = play.who
    is_free = is_breed_form(who, form)
    # An Incapacitated werewolf can still sink back into the breed form.
    if is_free:
        spending.check_not_helpless(play, who)
    else:
        check_up(play, who)
    if form == row_of(who, "form")["name"]:
        raise Refusal(f"{who} is in {form} already.")
    if mods.text and (rage or is_free):
        raise Refusal(f"That shift is not rolled, so “{mods.text}” would do nothing.")
    if rage and not is_free:
        spending.pay(play, who, "rage", 1)
    elif not is_free and (form := _form_reached(play, who, form, mods)) == row_of(who, "form")["name"]:
        play.tell(f"{who} stays in {form}", "bad")
        return
    who.put(("form",), form)
    who.remember(DRAWN, None)
    for attribute in SHIFTING:
        who.put((f"form_{attribute}",), None)
    ratings = ", ".join(f"{label_of(key)} {who.rating(key)}" for key in PHYSICAL)
    play.confide(who, f"{who} shifts to {form} · {ratings}", f"{who} shifts to {form}", "mixed")
    moment_comes(play, who, "shifting")


def regenerate(play: Play, who: Character, difficulty: int | None, cause: Cause) -> None:
    """A step's test: Stamina, to heal a bashing or a lethal level."""
    asked = Request(difficulty=max(EASIEST, min(HARDEST, difficulty or STANDARD)), options={"reflexive": 1})
    pool = play.pool(who, "stamina", asked, label="regenerates", tags=["regeneration", "check"])
    if light_wounds(who) and play.roll(pool).won:
        heal(play, who, 1, cause="regeneration")


def offer_to_remain(play: Play, who: Character) -> None:
    ask_afresh(play, who, REMAIN, f"{who} is dying. Roll Rage to remain?", {"roll": remain.by(who), "wait": None})


@command(
    REMAIN,
    "A dying werewolf rolls Rage at difficulty 8: each success heals a level, and a failure is death",
    example="remain",
    group=WEREWOLVES,
    actor=True,
    even_down=True,
    kinds=WEREWOLF,
)
def remain(play: Play, mods: Request = arg.mods()) -> None:
    who = play.who
    if not who.has(DYING):
        raise Refusal(f"{who} is not dying.")
    withdraw(play, REMAIN, who)
    asked = at_usual(mods, _REMAIN_DIFFICULTY)
    if (roll := play.roll(play.pool(who, "rage", asked, label="rages on", tags=[REMAIN, "check"]))).won:
        heal(play, who, roll.successes, cause="Rage")
    else:
        inflict(play, who, "Dead")
        moment_comes(play, who, "death")


@command(
    "moon",
    "Set the phase of the moon, which is the difficulty of Rage rolls",
    example="moon gibbous",
    group=WEREWOLVES,
    access="storyteller",
)
def moon(play: Play, phase: str = arg.choice(lambda play: play.tables["moons"].names)) -> None:
    play.put(TABLE, ("moon",), phase.lower())
    play.tell(f"The moon is {phase.lower()}: Rage rolls are at difficulty {moon_of(play)[1]}")
