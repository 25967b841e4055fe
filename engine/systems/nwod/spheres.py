"""A character's pool in a sphere of influence, and the money that can be thrown at it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from math import ceil

from gloaming.engine.dice.request import Request
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.gametime import DAY, HOUR
from gloaming.engine.model.text import fold, key_of, listed
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.timers import Timer, at

_DAWN, _DUSK = 6 * HOUR, 18 * HOUR
_ROLL_BY_NIGHT = 12 * HOUR
# Dice for doing without a dot of Resources for a day, by the rating that is dropped from.
_FUNDING_DICE = {5: 4, 4: 2}
# The best of these is added for personal effort.
_PERSONAL_TRAITS = ("presence", "dominate", "majesty")


def next_roll_at(start: int) -> int:
    """A roll takes 6 hours of day or 12 of night, or some of each."""
    work, now = _ROLL_BY_NIGHT, start
    while work > 0:
        is_day = _DAWN <= now % DAY < _DUSK
        rate, change_at = (2, _DUSK) if is_day else (1, _DAWN)
        step = min((change_at - now) % DAY, ceil(work / rate))
        work, now = work - step * rate, now + step
    return now


def _merit(who: Character, name: str) -> str:
    """The sheet's key for a name such as `Status (city hall)`."""
    return next((field.key for field in who.fields if field.rolls and fold(field.key) == fold(name)), "")


def _networks(who: Character, entry: str, *, information: bool) -> list[tuple[int, str]]:
    """What one of a sphere's `networks` is worth to this character, with the words that add it to a pool."""
    name, _, least = entry.rpartition(" ") if entry[-1:].isdecimal() else (entry, "", "1")
    name, _, specialty = name.partition(".")
    if fold(name) == "statusother":
        keys = [field.key for field in who.fields if field.key.startswith("status")]
        return [(who.rating(key) - 1, f"{fold(key)}-1") for key in keys if who.rating(key) > 1]
    key = _merit(who, name)
    if not key or key.startswith("allies" if information else "contacts"):
        return []
    if specialty and fold(specialty) not in map(fold, who.specialties(key)):
        return []
    return [(who.rating(key), fold(key))] if who.rating(key) >= int(least[-1]) else []


def _best_of(networks: list[tuple[int, str]]) -> list[str]:
    """The words that add the best network to a pool, if there is one."""
    if not networks:
        return []
    _, words = max(networks)
    return [words]


def sphere_pool(play: Play, who: Character, sphere: Doc, *, information: bool, personally: bool = False) -> str:
    """The pool as it is typed, with the character's best network."""
    networks = [found for entry in sphere["networks"] for found in _networks(who, entry, information=information)]
    if who.flat_pool:
        return str(who.flat_pool)
    if not networks:
        has_contacts = "Contacts" in str(sphere["networks"])
        uses = " Allies serve for actions, and Contacts for information." if has_contacts else ""
        play.forbid(f"{who} needs one of {listed(sphere['networks'], 'or')} for {sphere['name']}.{uses}")
    parts = [sphere["pool"].replace(" ", "").lower(), *_best_of(networks)]
    if personally:
        parts.append(max(_PERSONAL_TRAITS, key=who.rating))
        if dice := _dice_for_looks(who):
            parts.append(str(dice))
    return "+".join(parts)


def _dice_for_looks(who: Character) -> int:
    looks = who.rating("striking_looks")
    return 2 if looks >= 4 else min(1, looks)


def less_personal_effort(who: Character, request: Request) -> Request:
    """A project's pool while its owner is down. That effort follows the two traits of the sphere's own pool."""
    own, added = request.picks[:2], request.picks[2:]
    kept = tuple(pick for pick in added if pick.sign < 0 or pick.trait not in _PERSONAL_TRAITS)
    if kept == added:
        return request
    has_looks = request.modifiers[:1] == (_dice_for_looks(who),)
    return request._replace(picks=(*own, *kept), modifiers=request.modifiers[1:] if has_looks else request.modifiers)


def resisting_pool(who: Character, sphere: Doc) -> str:
    """What a watched character rolls, network or none."""
    networks = [found for entry in sphere["networks"] for found in _networks(who, entry, information=False)]
    return "+".join([*map(key_of, sphere["pool"].split("+")), *_best_of(networks)])


def commit_resources(play: Play, who: Character) -> int:
    """Drop a dot of Resources for a day, and return the dice that it buys."""
    dice = _FUNDING_DICE.get(who.base("resources"), 0)
    if not dice:
        play.forbid(f"Only Resources 4 or 5 can buy dice, and {who} has {who.base('resources')}.")
        return 0
    owed = who.recall_counts("resources_return")
    owed[str(play.clock + DAY)] += 1
    who.remember("resources_return", dict(owed))
    play.confide(who, f"{who}'s Resources drop to {who.adjust('resources', -1)} for a day, buying {dice} dice")
    return dice


def timers(play: Play, who: Character) -> Iterator[Timer]:
    def give_back(due: str, dots: int) -> None:
        who.put(("memory", "resources_return", due), None)
        play.confide(who, f"{who}'s Resources return to {who.adjust('resources', dots)}", tone="good")

    for due, dots in who.recall_counts("resources_return").items():
        yield at(f"resources {due}", int(due) if due.isdecimal() else 0, partial(give_back, due, dots))
