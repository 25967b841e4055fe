"""Spending Vitae: the limit for a turn, boosts and mending."""

from __future__ import annotations

from collections.abc import Iterator

from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.gametime import DAY
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework import reserves
from gloaming.engine.systems.framework.conditions import inflict
from gloaming.engine.systems.framework.harm import heal
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.timers import Timer, alarm
from gloaming.engine.systems.nwod import gear
from gloaming.engine.systems.nwod.command_groups import vampire_command, vitae_command
from gloaming.engine.systems.nwod.health import is_dead

_VITAE_FOR_AGGRAVATED = 5
_NIGHTS_FOR_AGGRAVATED = 2


def count_vitae(play: Play, who: Character, amount: int) -> None:
    reserves.count_toward_limit(play, who, "Vitae", amount, who.value("vitae_a_turn"), ("vitae_spent",))


def spend_vitae(play: Play, amount: int, purpose: str) -> None:
    reserves.spend(play, play.who, "vitae", "Vitae", amount, purpose)
    count_vitae(play, play.who, amount)


def lose_surplus(play: Play, who: Character) -> None:
    """A ghoul holds no more than Stamina, which falls as Resilience ends."""
    if who.kind == "ghoul" and (surplus := who.base("vitae") - who.ceiling("vitae")) > 0:
        reserves.spend(play, who, "vitae", "Vitae", surplus, "that the body can no longer hold")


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


def _begin_healing_aggravated(play: Play, who: Character) -> None:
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
        _begin_healing_aggravated(play, who)
        if times > 1:
            play.confide(who, "Aggravated wounds close one at a time")
        return
    boxes = 2 if kind == "bashing" else 1
    vitae = min(times, -(-track.of(kind) // boxes))
    spend_vitae(play, vitae, "to heal")
    heal(play, who, vitae * boxes, kind)
