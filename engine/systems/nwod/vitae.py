"""A vampire's or a ghoul's blood: spending it, and taking more."""

from __future__ import annotations

from collections.abc import Iterator

from gloaming.engine.model import limits
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.gametime import DAY
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework import reserves
from gloaming.engine.systems.framework.actions import check_other
from gloaming.engine.systems.framework.conditions import inflict
from gloaming.engine.systems.framework.harm import harm, heal
from gloaming.engine.systems.framework.nights import pay_nights
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.prompts import Question
from gloaming.engine.systems.framework.timers import Timer, alarm
from gloaming.engine.systems.framework.triggers import moment_comes
from gloaming.engine.systems.nwod import gear, grappling
from gloaming.engine.systems.nwod.groups import vampire_command, vitae_command
from gloaming.engine.systems.nwod.sheet import potency_of
from gloaming.engine.systems.nwod.wounds import is_dead, is_down

WAKING = "wake"
_VITAE_FOR_AGGRAVATED = 5
_NIGHTS_FOR_AGGRAVATED = 2
# No vampire can pay for more, though a forced line may name any number.
_MOST_WAKINGS = 100


def count_vitae(play: Play, who: Character, amount: int) -> None:
    reserves.count_toward_limit(play, who, "Vitae", amount, who.value("vitae_a_turn"), ("vitae_spent",))


def spend_vitae(play: Play, amount: int, purpose: str) -> None:
    reserves.spend(play, play.who, "vitae", "Vitae", amount, purpose)
    count_vitae(play, play.who, amount)


def lose_surplus(play: Play, who: Character) -> None:
    """A ghoul holds no more than Stamina, which falls as Resilience ends."""
    if who.kind == "ghoul" and (surplus := who.base("vitae") - who.ceiling("vitae")) > 0:
        reserves.spend(play, who, "vitae", "Vitae", surplus, "that the body can no longer hold")


@vampire_command("wake", "Spend a Vitae to rise for the night, or one for each of several nights", example="wake")
def wake(
    play: Play, nights: int = arg.number(default=1, low=1, high=limits.NUMBER), asked: bool = arg.given(False)
) -> None:
    who = play.who
    # Nights that have passed cannot be refused, so whoever cannot pay for them all has starved.
    paid = min(nights, who.rating("vitae")) if asked else nights
    pay_nights(play, who, nights)
    if paid:
        reserves.spend(play, who, "vitae", "Vitae", paid, "to wake" if paid == 1 else f"to wake on {paid} nights")
    for _ in range(min(paid, _MOST_WAKINGS)):
        moment_comes(play, who, "waking")
    if paid < nights:
        play.confide(who, f"{who} has no Vitae left to wake with", tone="dire")
        inflict(play, who, "Torpor")


def waking(who: Character, nights: int) -> Question:
    tonight = wake.by(who, asked=True)
    if nights == 1:
        return Question(WAKING, f"Night falls. Does {who} spend a Vitae to wake?", {"spend": tonight, "skip": None})
    text = f"{nights} nights have begun. Does {who} spend a Vitae for each, or only tonight's, having fed in between?"
    answers = {"spend": wake.by(who, nights, asked=True), "fed": tonight, "skip": None}
    return Question(WAKING, f"{text} Running out means torpor.", answers)


@vampire_command("blush", "Spend a Vitae to look alive for a scene")
def blush(play: Play) -> None:
    spend_vitae(play, 1, "to look alive")
    # On an opponent, the condition would tell the players what it hides.
    if play.who.player:
        inflict(play, play.who, "Lifelike")


@vitae_command(
    "boost",
    "Spend Vitae for two dice each on pools of one Physical attribute, for a turn",
    example="boost dexterity",
    key="B",
)
def boost(
    play: Play,
    attribute: str = arg.choice(("strength", "dexterity", "stamina"), default="strength"),
    vitae: int = arg.number(default=1, low=1, high=15),
) -> None:
    who, name = play.who, f"Surging {attribute.title()}"
    spend_vitae(play, vitae, f"on {attribute.title()}")
    level = vitae + (held.level if (held := who.condition(name)) else 0)
    if play.fight_of(who):
        inflict(play, who, name, level=level, until="round")
        return
    if level > (most := who.value("vitae_a_turn")):
        play.forbid(f"{who} can spend only {most} Vitae a turn.")
    inflict(play, who, name, level=level, until="roll", ends_at=play.clock + play.system.fight.round_seconds)


def _begin_knitting(play: Play, who: Character) -> None:
    if who.recall("knits_at", 0) > 0:
        raise Refusal(f"{who} is healing an aggravated wound already.")
    spend_vitae(play, _VITAE_FOR_AGGRAVATED, "on an aggravated wound, which closes in two nights")
    who.remember("knits_at", play.clock + _NIGHTS_FOR_AGGRAVATED * DAY)


def timers(play: Play, who: Character) -> Iterator[Timer]:
    if not is_dead(who):
        yield from alarm(who, "knits_at", lambda: heal(play, who, 1, "aggravated", cause="Vitae"))


@vitae_command(
    "mend",
    "Heal with Vitae: one for 2 bashing or 1 lethal, or five and two nights for 1 aggravated",
    example="mend",
    key="H",
    relevant=lambda play, who: who.track().filled > 0,
)
def mend(
    play: Play,
    kind: str = arg.choice(gear.DAMAGE_TYPES, default=""),
    times: int = arg.number(default=1, low=1, high=30),
) -> None:
    who = play.who
    track = who.track()
    kind = kind or next(filter(track.of, gear.DAMAGE_TYPES), "")
    if not (kind and track.of(kind)):
        raise Refusal(f"{who} has no {kind + ' ' if kind else ''}damage to heal.")
    if kind == "aggravated":
        _begin_knitting(play, who)
        if times > 1:
            play.confide(who, "Aggravated wounds close one at a time")
        return
    boxes = 2 if kind == "bashing" else 1
    vitae = min(times, -(-track.of(kind) // boxes))
    spend_vitae(play, vitae, "to heal")
    heal(play, who, vitae * boxes, kind)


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
    if vessel and not (play.controls(vessel) or is_down(vessel) or grappling.partner_of(play, who) == vessel):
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
