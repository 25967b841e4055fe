"""Poisons and toxins. Each course of doses runs by itself, beside any other."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import count

from gloaming.engine.model.documents import Doc
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.gametime import HOUR, duration_text
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.conditions import inflict, relieve
from gloaming.engine.systems.framework.hits import hit_of, land, unprotected
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.timers import Timer, at
from gloaming.engine.systems.nwod.command_groups import hazard_command
from gloaming.engine.systems.nwod.hazards import TARGETS
from gloaming.engine.systems.nwod.health import is_dead
from gloaming.engine.systems.nwod.table_reading import row_name

_MOST_DOSES = 48
# A sheet's memory has its courses under `poison`, `poison_2` and so on.
_COURSE = "poison"


def _courses(who: Character) -> list[str]:
    keys = (key for key in who.get("memory", default=()) if key.partition("_")[0] == _COURSE)
    return sorted(key for key in keys if who.recall_counts(key))


def _purge(play: Play, who: Character) -> None:
    for key in _courses(who):
        who.remember(key, None)
    relieve(play, who, "Poisoned")


def _dose(play: Play, who: Character, toxicity: int, *, bashing: bool, resisted: bool) -> None:
    if resisted and not is_dead(who):
        pool = play.pool(who, "stamina+resolve", label="Resisting poison", tags=["poison", "resist"])
        if play.roll(pool.against(toxicity + 1)).won:
            return
    land(play, hit_of(who, toxicity, "bashing" if bashing else "lethal", "poison", cause="poison"), unprotected)


def _begin_course(play: Play, who: Character, course: Doc) -> None:
    if not who.has("Poisoned"):
        # Clearing the condition cured whatever was running.
        _purge(play, who)
    keys = (_COURSE if number == 1 else f"{_COURSE}_{number}" for number in count(1))
    who.remember(next(key for key in keys if not who.recall_counts(key)), course)
    inflict(play, who, "Poisoned")


@hazard_command(
    "poison",
    "Poison; more successes on Stamina + Resolve than the toxicity shrug off a dose",
    example="poison NAME venom 4 doses 3 every 1 hour",
)
def poison(
    play: Play,
    targets: list[Character] = TARGETS,
    toxin: str = row_name("poisons", default=""),
    toxicity: int = arg.number(default=0, low=1, high=30),
    bashing: bool = arg.flag(),
    unresisted: bool = arg.flag(),
    doses: int = arg.number(default=0, keyword="doses", low=1, high=_MOST_DOSES),
    interval: int | None = arg.duration(default=None, keyword="every"),
) -> None:
    if not (toxin or toxicity):
        raise Refusal("Name a toxin or give a toxicity, as in: poison NAME 4")
    toxicity = toxicity or max(1, play.tables["poisons"].row(toxin)["toxicity"])
    every = HOUR if interval is None else max(1, interval)
    if interval is not None and not doses:
        doses = _MOST_DOSES
        play.aside(f"A dose every {duration_text(every)} until Poisoned is cleared, and {doses} doses at most")
    course = {"toxicity": toxicity, "every": every, "due": play.clock + every, "doses": doses - 1}
    for who in targets:
        _dose(play, who, toxicity, bashing=bashing, resisted=not unresisted)
        if doses > 1 and not is_dead(who):
            _begin_course(play, who, {**course, "bashing": int(bashing), "unresisted": int(unresisted)})


def _next_dose(play: Play, who: Character, key: str) -> None:
    course = who.recall_counts(key)
    if course["toxicity"] > 0:
        _dose(play, who, course["toxicity"], bashing=bool(course["bashing"]), resisted=not course["unresisted"])
    course["doses"] = min(_MOST_DOSES, course["doses"]) - 1
    course["due"] = play.clock + max(1, course["every"])
    who.remember(key, dict(course) if course["doses"] > 0 else None)
    if not _courses(who):
        relieve(play, who, "Poisoned")


def timers(play: Play, who: Character) -> Iterator[Timer]:
    courses = _courses(who)
    if courses and (is_dead(who) or not who.has("Poisoned")):
        yield at("purging", play.clock, partial(_purge, play, who))
        return
    for key in courses:
        yield at(key, who.recall_counts(key)["due"], partial(_next_dose, play, who, key))
