"""Healing Harm by mending, sleep and rest, and going into torpor or out of it."""

from __future__ import annotations

from collections.abc import Iterator

from gloaming.engine.dice.request import Request
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.gametime import DAY, WEEK, Period
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.coterie import blood
from gloaming.engine.systems.coterie.command_groups import BLOOD, BLOODED_ACTOR
from gloaming.engine.systems.coterie.health import TORPOR, is_dead, is_down
from gloaming.engine.systems.coterie.sheet import BLOODED, MOST_HUNGER, potency
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.conditions import inflict
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.harm import heal
from gloaming.engine.systems.framework.once import forget, once
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.prompts import ask, waiting
from gloaming.engine.systems.framework.timers import Timer, repeating


def heal_by_sleep(play: Play, who: Character, *, has_fed: bool, is_sated: bool) -> None:
    if has_fed:
        heal(play, who, who.track().boxes, "superficial", cause="sleep")
    if is_sated:
        heal(play, who, 1 + potency(who), "aggravated", cause="sleep")


def timers(play: Play, who: Character) -> Iterator[Timer]:
    """For those whom nobody asks about their days: mortals, and the Storyteller's vampires and ghouls."""
    track = who.track()
    if not track.filled or is_dead(who) or who.is_helpless:
        return
    if who.kind not in BLOODED:
        if track.of("superficial"):
            yield repeating(
                "superficial", DAY, lambda: heal(play, who, track.boxes, "superficial", cause="rest"), at_rest=True
            )
        if track.of("aggravated"):
            yield repeating("aggravated", WEEK, lambda: heal(play, who, 1, "aggravated", cause="rest"), at_rest=True)
    elif not who.player and not track.is_full:
        yield repeating("sleep", DAY, lambda: heal_by_sleep(play, who, has_fed=True, is_sated=True), at_rest=True)


def _can_mend(who: Character) -> bool:
    return who.kind in BLOODED and bool(who.track().of("superficial")) and not is_down(who)


@command("mend", "As a scene ends, a Hunger Check heals Superficial Harm, pass or fail", **BLOODED_ACTOR)
def mend(play: Play, mods: Request = arg.mods(), offered: bool = arg.given(False)) -> None:
    who = play.who
    if not who.track().of("superficial"):
        raise Refusal(f"{who} has no Superficial Harm to mend.")
    # The prompt at a scene's end belongs to the scene that is over.
    if not offered:
        if play.fight_of(who):
            play.forbid("Mending waits for the end of the scene.")
        once(play, who, "mended", f"{who} has mended in this scene already.")
    blood.hunger_check(play, who, mods)
    heal(play, who, max(1, potency(who)), "superficial", cause="mending")


def period_ends(play: Play, period: Period) -> None:
    """A scene's end offers mending. So does a downtime's, to whoever was down when it began."""
    if period not in ("scene", "downtime"):
        return
    for who in play.party():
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
