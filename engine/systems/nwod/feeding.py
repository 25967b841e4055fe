"""Drinking Vitae, and what that does to the vessel."""

from __future__ import annotations

from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework import reserves
from gloaming.engine.systems.framework.actions import check_other
from gloaming.engine.systems.framework.harm import harm
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.triggers import moment_comes
from gloaming.engine.systems.nwod import grips
from gloaming.engine.systems.nwod.command_groups import vitae_command
from gloaming.engine.systems.nwod.health import is_dead, is_down
from gloaming.engine.systems.nwod.sheet import potency_of


def _drain(play: Play, vessel: Character, amount: int) -> int:
    track = vessel.track()
    blood = vessel.rating("vitae") if vessel.is_vampire else track.boxes - track.of("lethal") - track.of("aggravated")
    # A player can tell a dry vessel only by its being down.
    if is_dead(vessel) or (not blood and (is_down(vessel) or play.controls(vessel))):
        play.forbid(f"{vessel} has no blood left to take.")
    amount = min(amount, blood)
    if amount and vessel.is_vampire:
        reserves.spend(play, vessel, "vitae", "Vitae", amount, f"to feed {play.who}")
    elif amount:
        harm(play, vessel, amount, "lethal", cause="blood loss")
    return amount


@vitae_command(
    "feed",
    "Drink Vitae, a point a turn; each is a lethal wound to a mortal, and a ghoul drinks only from a vampire",
    example="feed 2",
    cost="action",
    key="f",
)
def feed(
    play: Play,
    vessel: Character | None = arg.character(default=None, after=("on", "from")),
    vitae: int = arg.number(default=1, low=1, high=100),
    animal: bool = arg.flag(),
) -> None:
    who = play.who
    if vessel:
        check_other(play.who, vessel)
    if play.fight_of(who) and vitae > 1:
        play.forbid("In a fight, drinking takes a turn for each Vitae.")
    if vessel and not (play.controls(vessel) or is_down(vessel) or grips.partner_of(play, who) == vessel):
        play.forbid(f"{vessel} must be grappled or helpless, unless the Storyteller allows it.")
    # Which vessel is a vampire may be a secret, so a ghoul finds out by drinking.
    is_kindred = vessel.is_vampire if vessel else not (who.is_vampire or animal)
    taken = _drain(play, vessel, vitae) if vessel else vitae
    feeds_on = potency_of(who)["feeds_on"] if who.is_vampire else ()
    play.tell(f"{who} feeds")
    if not is_kindred and ("animal" if animal else "human") not in feeds_on:
        play.confide(who, f"That blood is too thin to feed {who}")
    elif not reserves.regain(play, who, "vitae", "Vitae", taken):
        play.confide(who, f"{who} gains no Vitae")
    moment_comes(play, who, "feeding", vessel, amount=taken)
