"""What a vampire does with blood: waking, healing, strengthening and feeding."""

from __future__ import annotations

from collections.abc import Iterator

from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.gametime import DAY
from gloaming.engine.model.text import counted, label_of
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework import reserves
from gloaming.engine.systems.framework.actions import check_other
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.harm import heal
from gloaming.engine.systems.framework.hits import hit_of, land, unprotected
from gloaming.engine.systems.framework.nights import pay_nights
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.prompts import Question, ask_leave, standing_answer
from gloaming.engine.systems.framework.timers import Timer, alarm, repeating
from gloaming.engine.systems.framework.triggers import moment_comes
from gloaming.engine.systems.v20 import bonds, points
from gloaming.engine.systems.v20.health import AGGRAVATED, LETHAL, TYPES, is_dead, is_down, light_wounds
from gloaming.engine.systems.v20.schema import BLOODED, VAMPIRE
from gloaming.engine.systems.v20.traits import PHYSICAL, blood_to_take

OF_THE_BLOOD = {"group": "Blood and the Beast", "actor": True}
MENDING = "mending_until"
_WAKING, _PAY, _SKIP = "waking", "pay", "skip"
_AGGRAVATED_COST = 5


def _mend_aggravated(play: Play, who: Character, levels: int) -> None:
    if levels > 1 or who.recall(MENDING, 0) > 0:
        raise Refusal("Aggravated damage heals one level at a time, and each takes a day.")
    if play.fight_of(who):
        play.forbid("Aggravated damage heals only with a day of rest.")
    points.pay(play, who, "blood", _AGGRAVATED_COST, "on an aggravated level, which heals in a day", any_rate=True)
    who.remember(MENDING, play.clock + DAY)


@command(
    "mend",
    "Heal with blood: 1 point a bashing or lethal level, 5 and a day an aggravated one",
    example="mend 1",
    even_down=True,
    key="H",
    kinds=BLOODED,
    relevant=lambda play, who: bool(who.rating("blood") and light_wounds(who)) and not who.is_helpless,
    **OF_THE_BLOOD,
)
def mend(
    play: Play, levels: int = arg.number(default=1, low=1, high=100), kind: str = arg.choice(TYPES, default="")
) -> None:
    who, track = play.who, play.who.track()
    points.check_not_helpless(play, who)
    wounds = track.of(kind) if kind else light_wounds(who)
    if not wounds:
        hint = " For the rest: mend aggravated" if not kind and track.filled else ""
        raise Refusal(f"{who} has no {kind or 'bashing or lethal'} damage.{hint}")
    if kind == AGGRAVATED:
        _mend_aggravated(play, who, levels)
        return
    points.pay(play, who, "blood", min(levels, wounds))
    heal(play, who, min(levels, wounds), kind)


@command(
    "boost",
    "Raise a Physical Attribute for the scene, at 1 blood a dot",
    example="boost strength 1",
    key="B",
    kinds=BLOODED,
    relevant=lambda play, who: who.rating("blood") > 0 and not is_down(who),
    **OF_THE_BLOOD,
)
def boost(play: Play, attribute: str = arg.choice(PHYSICAL), dots: int = arg.number(default=1, low=1, high=10)) -> None:
    who, key, label = play.who, f"blood_{attribute}", label_of(attribute)
    if who.base(key) + dots > who.ceiling(key):
        raise Refusal(f"Blood adds at most {who.ceiling(key)} dots.")
    if who.rating(attribute) + dots > who.ceiling(attribute) + 1:
        play.forbid(f"Blood raises {who}'s {label} no higher than {who.ceiling(attribute) + 1}.")
    points.pay(play, who, "blood", dots)
    who.adjust(key, dots)
    play.confide(who, f"{who}: {label} is {who.rating(attribute)} for the scene", tone="good")


@command(
    "feed",
    "Gain blood; a named victim loses blood, or a lethal level a point",
    example="feed 2",
    cost="action",
    kind="fight",
    key="f",
    kinds=BLOODED,
    relevant=lambda play, who: who.rating("blood") < who.ceiling("blood"),
    **OF_THE_BLOOD,
)
def feed(
    play: Play,
    blood: int = arg.number(default=1, low=1, high=100),
    victim: Character | None = arg.character(default=None, after=("on", "from")),
) -> None:
    who, wanted = play.who, blood
    check_other(who, victim)
    if victim and not play.controls(victim):
        if who.rating("blood") >= who.ceiling("blood"):
            raise Refusal(f"{who} can hold no more blood.")
        ask_leave(play, "feeding", feed.by(who, blood, victim), f"feeds on {victim}")
        return
    if victim and not (wanted := min(blood, blood_to_take(victim))):
        play.forbid(f"{victim} has no blood left to take.", payer=victim)
        wanted = blood
    taken = points.gain(play, who, "blood", wanted)
    if victim and victim.is_vampire:
        reserves.spend(play, victim, "blood", "blood", taken, f"to feed {who}")
        bonds.drink(play, who, victim)
    elif victim:
        land(play, hit_of(victim, taken, LETHAL, "feeding", cause="fed on")._replace(attacker=who), unprotected)
    moment_comes(play, who, "feeding", victim, amount=taken)


@command(
    "wake", "Rise for the night, at 1 blood a night", example="wake", kinds=VAMPIRE, even_down=True, **OF_THE_BLOOD
)
def wake(play: Play, nights: int = arg.number(default=1, low=1, high=1000), asked: bool = arg.given(False)) -> None:
    who = play.who
    points.check_not_helpless(play, who)
    if not asked:
        pay_nights(play, who, nights)
    _rise(play, who, nights)


def _rise(play: Play, who: Character, nights: int) -> None:
    if paid := min(nights, who.rating("blood")):
        points.pay(play, who, "blood", paid, "to wake", any_rate=True, to_wake=True)
    if paid < nights:
        play.confide(who, f"{who} is {nights - paid} blood short of waking, and starves", tone="dire")
    for _ in range(nights):
        moment_comes(play, who, "waking")


def end_boosts(play: Play) -> None:
    for attribute in PHYSICAL:
        for who in play.cast(having=f"blood_{attribute}"):
            was_raised = who.base(f"blood_{attribute}")
            who.put((f"blood_{attribute}",), None)
            if was_raised:
                play.confide(who, f"{who}: {label_of(attribute)} falls back to {who.rating(attribute)}")


def _rises(who: Character) -> bool:
    return who.is_vampire and not who.is_helpless


def _pays_unasked(who: Character) -> bool:
    """A standing answer holds while there is blood. After that the question is put, so that nobody starves unseen."""
    return bool(who.player and standing_answer(who, _WAKING, [_PAY]) and who.rating("blood"))


def timers(play: Play, who: Character) -> Iterator[Timer]:
    if not is_dead(who):
        yield from alarm(who, MENDING, lambda: heal(play, who, 1, AGGRAVATED, cause="a day's rest"))
    if _rises(who) and _pays_unasked(who):
        until_dusk = DAY - (play.clock - play.system.dusk) % DAY
        yield repeating(_WAKING, DAY, lambda: _rise(play, who, 1), first=until_dusk)


def waking(who: Character, nights: int) -> Question | None:
    if not _rises(who) or _pays_unasked(who) or standing_answer(who, _WAKING, [_SKIP]):
        return None
    text = f"Spend {nights} blood for {counted(nights, 'night')} of waking"
    if nights == 1:
        return Question(_WAKING, f"{text}?", {_PAY: wake.by(who, asked=True), _SKIP: None})
    answers = {_PAY: wake.by(who, nights, asked=True), _SKIP: None, "fed": wake.by(who, asked=True)}
    return Question(_WAKING, f"{text}, or only tonight's if {who} fed in between?", answers)
