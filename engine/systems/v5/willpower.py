"""Willpower: rolling it, spending it, and changing a roll afterwards."""

from __future__ import annotations

from collections import Counter
from itertools import product
from math import prod

from gloaming.engine.dice.request import Request
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.rolls import Roll
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.amend import amend, last_roll
from gloaming.engine.systems.framework.currencies import Currency, currencies_of
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.shared_commands.roll import ROLLING
from gloaming.engine.systems.v5 import dice
from gloaming.engine.systems.v5.command_groups import BLOOD
from gloaming.engine.systems.v5.currencies import WILLPOWER
from gloaming.engine.systems.v5.odds import REROLLED
from gloaming.engine.systems.v5.pools import TRACKER, willpower_pool

# A face of each kind, with how many faces are like it.
_KINDS_OF_FACE = ((1, 5), (dice.HIT, 4), (10, 1))


def _ways_to_win(kept: list[int], rerolled: int, needed: int) -> int:
    """Out of 1000."""
    hands = product(_KINDS_OF_FACE, repeat=rerolled)
    wins = (hand for hand in hands if dice.count_successes([*kept, *(face for face, _ in hand)]) >= needed)
    return int(sum(prod(alike for _, alike in hand) for hand in wins) * 10 ** (REROLLED - rerolled))


def _without(faces: list[int], taken: list[int]) -> list[int]:
    return list((Counter(faces) - Counter(taken)).elements())


def best_faces(roll: Roll) -> list[int]:
    """The misses; also hits, if only more 10s can win; or, with no misses, the 10s that make it messy."""
    regular, hunger = dice.faces_of(roll)
    misses = sorted(face for face in regular if face < dice.HIT)[:REROLLED]
    # Every success of a losing defence still lessens the blow, so none is gambled.
    if not roll.won and roll.pool.tags.isdisjoint(("defence", "resist")):
        hits = [face for face in regular if dice.HIT <= face < 10]
        choices = ([*misses, *hits[:more]] for more in range(REROLLED - len(misses) + 1))
        needed = dice.needed(roll.pool) - roll.pool.added_successes
        return max(choices, key=lambda faces: _ways_to_win(_without(regular, faces) + hunger, len(faces), needed))
    tens = regular.count(10)
    if not misses and roll.outcome == "messy critical" and hunger.count(10) == 1 and tens <= REROLLED:
        return [10] * tens
    return misses


def _rerolled(play: Play, roll: Roll, faces: list[int]) -> Roll:
    pool = roll.pool.having(rerolled=1)
    if not roll.dice:
        if not roll.entered or (count := play.dice.take_count()) is None:
            raise Refusal("That result has no dice. If you re-rolled real ones, give the new count: reroll got 4")
        return dice.from_count(pool, *count)
    regular, hunger = dice.faces_of(roll)
    faces = [face or 10 for face in faces] or best_faces(roll)
    if not faces:
        raise Refusal("No regular die is worth re-rolling. Name the faces to re-roll them anyway.")
    if len(faces) > REROLLED:
        play.forbid("Willpower re-rolls at most 3 dice.")
    if missing := _without(faces, regular):
        why = "Hunger dice are never re-rolled." if missing[0] in hunger else ""
        raise Refusal(f"That roll has no regular {missing[0]} to re-roll. {why}".strip())
    places: list[int] = []
    for face in faces:
        places.append(next(n for n, held in enumerate(regular) if held == face and n not in places))
    for place, face in zip(places, play.dice.roll(len(places), 10), strict=True):
        regular[place] = face
    return dice.judge(pool, regular, hunger)


@command(
    "reroll",
    "Spend Willpower to re-roll up to three regular dice of the last roll: the best, unless you name faces",
    example="reroll",
    group=ROLLING,
)
def reroll(play: Play, faces: list[int] | None = arg.numbers(default=None, high=10)) -> None:
    past = last_roll(play)
    who = play.find(past.roll.pool.who_id)
    if past.roll.pool.option("rerolled"):
        play.forbid("That roll has had its Willpower re-roll.")
    if TRACKER in past.roll.pool.tags:
        play.forbid("A Willpower or Humanity roll cannot be re-rolled.")
    if who:
        WILLPOWER.check(play, who, 1)
    amend(play, past, _rerolled(play, past.roll, faces or []))
    if who:
        WILLPOWER.lose(play, who, 1)


@command(
    "bargain",
    "Turn the last roll, a failure with some successes, into a win at a cost",
    example="bargain The guard sees your face",
    group=ROLLING,
    access="storyteller",
)
def bargain(play: Play, cost: str = arg.text(default="")) -> None:
    past = last_roll(play)
    if past.roll.outcome != "failure":
        raise Refusal("Only a plain failure with some successes can win at a cost.")
    amend(play, past, dice.revised(past.roll, past.roll.pool.having(bargain=1), play.dice))
    if cost:
        play.tell(f"The cost: {cost}", "mixed")


@command(
    "willpower",
    "Roll the unmarked boxes of Willpower, with no Hunger dice",
    example="willpower diff 2",
    aliases=("wp",),
    group=BLOOD,
    actor=True,
)
def roll_willpower(play: Play, mods: Request = arg.mods()) -> None:
    play.roll(willpower_pool(play, play.who, mods, "Willpower"))


def _reserves(play: Play) -> dict[str, Currency]:
    """Willpower, and the point pools of the actor's own kind."""
    pools = (currencies_of(play)[key] for key in play.schema.pools)
    return {one.word: one for one in (WILLPOWER, *pools) if play.actor is None or play.actor.has_part(one.kinds)}


_POINTS = arg.number(default=1, low=1, high=100)
_RESERVE = arg.choice(_reserves, aliases=lambda play: {"wp": WILLPOWER.word})


@command("spend", "Spend Willpower, or the points of your kind", example="spend 1 willpower", group=BLOOD, actor=True)
def spend(play: Play, points: int = _POINTS, reserve: str = _RESERVE) -> None:
    currency = _reserves(play)[reserve]
    currency.check(play, play.who, points)
    currency.pay(play, play.who, points, {})


@command(
    "regain",
    "Clear Superficial Willpower, or regain the points of your kind",
    example="regain 1 willpower",
    group=BLOOD,
    actor=True,
    even_down=True,
    edits=True,
)
def regain(play: Play, points: int = _POINTS, reserve: str = _RESERVE) -> None:
    currency = _reserves(play)[reserve]
    if currency.room(play.who) < 1:
        raise Refusal(f"{play.who} has no room for more {reserve}.")
    currency.regain(play, play.who, points)
