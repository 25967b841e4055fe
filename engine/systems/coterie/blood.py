"""Commands for Hunger, Humanity and mending."""

from __future__ import annotations

from gloaming.engine.dice.request import Request
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.gametime import Period
from gloaming.engine.model.text import counted
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.coterie import banks, checks
from gloaming.engine.systems.coterie.pools import SURGE
from gloaming.engine.systems.coterie.sheet import BLOODED, MOST_HUNGER, TORPOR, is_dead, is_down, potency
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.actions import check_up
from gloaming.engine.systems.framework.conditions import inflict
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.harm import heal
from gloaming.engine.systems.framework.once import forget, once
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.prompts import ask, waiting

BLOOD = "Blood and Humanity"
ACT = {"group": BLOOD, "actor": True, "kinds": BLOODED}


def _check_not_dead(play: Play, who: Character) -> None:
    """A conscience goes on in torpor, and under the stake."""
    if is_dead(who):
        check_up(play, who)


@command(
    "hunger", "Make a Hunger Check: one die must beat Hunger", example="hunger adv", aliases=("hunger check",), **ACT
)
def hunger(
    play: Play,
    times: int = arg.number(default=1, keyword="times", low=1, high=checks.MOST_CHECKS),
    mods: Request = arg.mods(),
) -> None:
    for _ in range(times):
        checks.hunger_check(play, play.who, mods)


@command(
    "remorse",
    "Make a Remorse Check: one die must beat the Stains",
    aliases=("remorse check", "degeneration"),
    even_down=True,
    **ACT,
)
def remorse(play: Play, mods: Request = arg.mods()) -> None:
    _check_not_dead(play, play.who)
    if not play.who.rating("stains"):
        play.forbid(f"{play.who} has no Stains to feel remorse for.")
    checks.remorse_check(play, play.who, mods)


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
    if stains > conviction:
        checks.add_stains(play, who, stains - conviction, reason)
    else:
        play.confide(who, f"{who} serves a Conviction, and takes no Stain{f' for {reason}' if reason else ''}")


@command("surge", "Blood Surge: a Hunger Check banks Advantages for the scene", aliases=("blood surge",), **ACT)
def surge(play: Play, mods: Request = arg.mods()) -> None:
    who = play.who
    used = who.recall("surges", 0)
    if who.has(SURGE):
        play.forbid(f"{who}'s Blood Surge is still running.")
    if used >= potency(who):
        play.forbid(f"{who} has no Blood Surge left tonight: Blood Potency gives {potency(who)}.")
    checks.hunger_check(play, who, mods)
    who.remember("surges", used + 1)
    who.remember("surge_left", None)
    # The count would tell players an opponent's Blood Potency.
    level = banks.bank(play, who, SURGE, max(1, potency(who)), secret=None if who.player else True)
    text = f"{who}: Blood Surge · {counted(level, 'Advantage')} to spend by adding surge to a roll"
    play.confide(who, text, f"{who}: Blood Surge", "good")


def _can_mend(who: Character) -> bool:
    return who.kind in BLOODED and bool(who.track().of("superficial")) and not is_down(who)


@command("mend", "As a scene ends, a Hunger Check heals Superficial Harm, pass or fail", **ACT)
def mend(play: Play, mods: Request = arg.mods(), offered: bool = arg.given(False)) -> None:
    who = play.who
    if not who.track().of("superficial"):
        raise Refusal(f"{who} has no Superficial Harm to mend.")
    # The prompt at a scene's end belongs to the scene that is over.
    if not offered:
        if play.fight_of(who):
            play.forbid("Mending waits for the end of the scene.")
        once(play, who, "mended", f"{who} has mended in this scene already.")
    checks.hunger_check(play, who, mods)
    heal(play, who, max(1, potency(who)), "superficial", cause="mending")


def period_ends(play: Play, period: Period) -> None:
    """A scene's end offers mending. So does a downtime's, to whoever was down when it began."""
    for who in play.party() if period in ("scene", "downtime") else ():
        is_due = period == "scene" or who.recall("missed_mending", False)
        who.remember("missed_mending", (period == "scene" and is_down(who)) or None)
        if is_due and _can_mend(who) and not who.recall("mended", False) and not waiting(play, "mend", who):
            choices = {"yes": mend.by(who, offered=True), "no": None}
            ask(play, who, "mend", f"Mend {who}'s Superficial Harm for a Hunger Check?", choices)
    if period == "scene":
        forget(play, "mended", "scene_moves")


@command("torpor", "Sink into torpor by choice, until you wake", group=BLOOD, actor=True, kinds=("vampire",))
def torpor(play: Play) -> None:
    inflict(play, play.who, TORPOR)


@command(
    "revive",
    "Rouse a vampire from torpor with blood: HP equal to the Hunger that it would slake",
    example="revive NAME 2",
    group=BLOOD,
    edits=True,
)
def revive(
    play: Play, who: Character = arg.character(own=True), slaked: int = arg.number(default=1, low=1, high=MOST_HUNGER)
) -> None:
    if not who.is_vampire or not who.track().is_full:
        raise Refusal(f"{who} is not a vampire whom Harm has put in torpor.")
    if is_dead(who):
        play.forbid(f"{who} has met Final Death.")
    heal(play, who, slaked, cause="blood")
