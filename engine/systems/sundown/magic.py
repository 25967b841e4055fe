"""Power points, what refills them, and frenzy."""

from __future__ import annotations

from collections.abc import Iterator

from gloaming.engine.dice.request import Pick, Request
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.gametime import HOUR
from gloaming.engine.model.text import counted, key_of, listed
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework import reserves
from gloaming.engine.systems.framework.actions import check_other
from gloaming.engine.systems.framework.conditions import check_free_to, inflict, relieve
from gloaming.engine.systems.framework.currencies import Currency, currencies_of
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.harm import harm
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.prompts import ask
from gloaming.engine.systems.framework.timers import Timer, repeating
from gloaming.engine.systems.framework.triggers import moment_comes
from gloaming.engine.systems.sundown.sheet import MONSTERS
from gloaming.engine.systems.sundown.track import DEAD, layers_of

FRENZY = "Frenzy"
# For `prevents`: spending power points, or an action on a power.
MAGIC = "magic"
GROUP = "Edge and power"
_ACT = {"group": GROUP, "actor": True, "kinds": MONSTERS}
_RITUAL_TIME = 2 * HOUR


def _regain_power(play: Play, who: Character, points: int, cause: str) -> None:
    if not reserves.regain(play, who, "power", "Power", points, cause):
        play.confide(who, f"{who} can hold no more Power ({cause})")


def _require_schedule(play: Play, who: Character, schedule: str) -> None:
    if who.text("schedule") != schedule:
        play.forbid(f"{who}'s power schedule is {who.text('schedule')}, not {schedule}.")


def _reserves(play: Play) -> list[str]:
    return [key.replace("_", " ") for key in currencies_of(play)]


_RESERVE = arg.choice(
    _reserves,
    default="power",
    aliases=lambda play: {"power point": "power", "power points": "power", "charge": "edge", "charges": "edge"},
)


def _own_reserve(play: Play, name: str) -> Currency:
    currency = currencies_of(play)[key_of(name)]
    if not play.who.has_part(currency.kinds):
        raise Refusal(f"{play.who} is no {listed(currency.kinds, 'or')}, and has no {currency.word}.")
    return currency


@command("spend", "Spend power points, or Edge if you name it", example="spend 2", group=GROUP, actor=True)
def spend(play: Play, points: int = arg.number(default=1, low=1, high=100), reserve: str = _RESERVE) -> None:
    currency = _own_reserve(play, reserve)
    if reserve == "power":
        check_free_to(play, play.who, MAGIC)
    currency.check(play, play.who, points)
    currency.pay(play, play.who, points, {})


@command(
    "regain",
    "Take back power points, or Edge if you name it",
    example="regain 2 power",
    group=GROUP,
    actor=True,
    even_down=True,
    edits=True,
)
def regain(play: Play, points: int = arg.number(default=1, low=1, high=100), reserve: str = _RESERVE) -> None:
    currency = _own_reserve(play, reserve)
    if currency.room(play.who) < 1:
        raise Refusal(f"{play.who} can hold no more {currency.word}.")
    currency.regain(play, play.who, points)


@command(
    "feed",
    "Gain a power point for each Lethal box that you inflict, one a round",
    example="feed 2",
    cost="complex",
    key="f",
    relevant=lambda play, who: who.text("schedule") == "feeding",
    **_ACT,
)
def feed(
    play: Play,
    victim: Character | None = arg.character(default=None, after=("on", "from")),
    boxes: int = arg.number(default=1, low=1, high=10),
    allowed: bool = arg.given(False),
) -> None:
    who = play.who
    _require_schedule(play, who, "feeding")
    check_other(who, victim)
    if victim and victim.has(DEAD):
        play.forbid(f"{victim} is dead, and has nothing left to give.")
    # Leave that the MC gives late belongs to the round in which it was asked for.
    if not allowed and (fight := play.fight_of(who)):
        if boxes > 1 or fight.about(who.id, "fed_in") == fight.round:
            play.forbid("Feeding takes one box a round.")
        fight.keep(who.id, ("fed_in",), fight.round)
    if victim and not play.controls(victim):
        play.tell(f"{who} tries to feed on {victim}")
        choices = {"allow": feed.by(who, victim, boxes, allowed=True), "refuse": None}
        ask(play, None, "feeding", f"May {who} take {counted(boxes, 'box', 'boxes')} from {victim}?", choices)
        return
    if victim:
        boxes = min(boxes, victim.track().boxes - layers_of(victim, victim.track()).lethal)
        if not boxes:
            raise Refusal(f"{victim} has nothing left to give.")
        harm(play, victim, boxes, "lethal", cause=f"{who} feeds")
    _regain_power(play, who, boxes, "feeding")
    moment_comes(play, who, "feeding", victim, amount=boxes)


@command("ritual", "Work for about two hours to refill your power points", **_ACT)
def ritual(play: Play) -> None:
    _require_schedule(play, play.who, "ritual")
    if play.fight_of(play.who):
        play.forbid("A ritual takes about two hours.")
    _regain_power(play, play.who, play.who.ceiling("power"), "two hours of ritual")


@command("moonrise", "Refill the power points of all on the lunar schedule", group=GROUP, access="storyteller")
def moonrise(play: Play) -> None:
    play.tell("The moon rises", "mixed")
    for who in play.cast():
        moment_comes(play, who, "moonrise")


def timers(play: Play, who: Character) -> Iterator[Timer]:
    """Downtime leaves room for a ritual. The other schedules are effects in their table."""
    short = who.ceiling("power") - who.base("power")
    if who.kind in MONSTERS and who.text("schedule") == "ritual" and short > 0 and not play.system.fight.is_out(who):
        yield repeating("ritual", _RITUAL_TIME, lambda: _regain_power(play, who, short, "ritual"), at_rest=True)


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
    **_ACT,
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
    failed = (
        Request(numbers=(held.level,)) if held and held.source else play.request(who, who.recall("frenzy_test", ""))
    )
    if _keeps_control(play, who, failed._replace(options={})):
        relieve(play, who, FRENZY)
        who.remember("frenzy_test", None)
