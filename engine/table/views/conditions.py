"""Conditions and switched-on powers in words: a character's, and the scene's."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from gloaming.engine.effects.predicates import Predicate, reads_giver
from gloaming.engine.effects.situation import Situation
from gloaming.engine.effects.sources import effects_of_condition
from gloaming.engine.effects.values import Value
from gloaming.engine.effects.wording import OwnWords, what_it_modifies, what_it_prevents
from gloaming.engine.model.documents import TABLE
from gloaming.engine.model.gametime import clock_text
from gloaming.engine.model.text import counted, listed
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.conditions import Condition, condition_from
from gloaming.engine.sheet.items import overlaid
from gloaming.engine.sheet.schema import CONDITIONS
from gloaming.engine.systems.framework.play import Play


class ConditionView(NamedTuple):
    """A condition or a switched-on power, in words.

    `lasts` is a word or two of `ends`, for beside a name. One that is `secret` is not shown to the players.
    """

    name: str
    title: str
    about: str
    prevents: str
    modifies: str
    ends: str
    is_power: bool = False
    lasts: str = ""
    secret: bool = False

    @property
    def effects(self) -> str:
        return "; ".join(filter(None, [f"no {self.prevents}" if self.prevents else "", self.modifies]))

    @property
    def text(self) -> str:
        ends = f"ends: {self.ends}" if self.ends else ""
        return "; ".join(filter(None, [self.effects, self.about.rstrip("."), ends]))


def _ends(held: Condition) -> str:
    others = held._replace(ends_at=0).what_ends_it
    ways = listed(filter(None, [others, clock_text(held.ends_at) if held.ends_at else ""]), "or")
    return ways or ("by hand" if held.power else "")


def _lasts(held: Condition) -> str:
    if held.until:
        return held.until if held.times == 1 else counted(held.times, held.until.removeprefix("next "))
    if held.ends_at:
        return "to " + clock_text(held.ends_at).rpartition(" ")[2]
    events = (*held.ended_by, *held.ends_when)
    return held.lapses or (f"to {events[0].replace('_', ' ')}" if events else held.ends or "by hand")


def _view(
    held: Condition, known: Situation | None, *, own: OwnWords, secret: bool, who: Character | None = None
) -> ConditionView:
    return ConditionView(
        name=held.name,
        title=held.title,
        about=" ".join(filter(None, [held.about, held.note])),
        prevents=what_it_prevents(held),
        modifies="" if held.shows == "signed" else what_it_modifies(held, known, bearer=who, own=own),
        ends=_ends(held),
        is_power=bool(held.power),
        lasts=_lasts(held),
        secret=secret,
    )


def row_view(play: Play, held: Condition) -> ConditionView:
    """As it is on nobody in particular."""
    return _view(held, None, own=play.schema.effect_words, secret=held.secret)


def _values_in(part: object) -> Iterator[Value]:
    if isinstance(part, Value):
        yield part
    elif isinstance(part, tuple) and not isinstance(part, Predicate):
        for inner in part:
            yield from _values_in(inner)


def _own_view(who: Character, held: Condition, *, is_open: bool) -> ConditionView:
    """A wound seldom changes a number that the words hold, so they are kept by those numbers."""
    known, secret = Situation(who) if is_open else None, held.secret and not who.player
    values = who.cached_by_sources(("values", held.name), lambda: [*_values_in(effects_of_condition(held))])
    if any(map(reads_giver, values)):
        return _view(held, known, own=who.schema.effect_words, secret=secret, who=who)
    read = Situation(who, level=held.level, way=held.way).read
    numbers = tuple(value.of(read) for value in values if value.names) if is_open else None
    return who.cached_by_sources(
        ("view", held.name, who.is_affected, numbers),
        lambda: _view(held, known, own=who.schema.effect_words, secret=secret, who=who),
    )


def condition_views(who: Character, *, is_open: bool) -> tuple[ConditionView, ...]:
    """Of an opponent, players see no secret one and no number from the sheet."""
    return tuple(_own_view(who, held, is_open=is_open) for held in who.conditions if is_open or not held.secret)


def scene_conditions(play: Play) -> tuple[ConditionView, ...]:
    """They last as long as the scene, whatever their rows say."""
    views = []
    for item in play.get(TABLE, CONDITIONS, default=()):
        held = condition_from(overlaid(play.tables[CONDITIONS].find(item["name"]) or {}, item))
        if play.seat.is_storyteller or not held.secret:
            views.append(row_view(play, held)._replace(ends="the end of the scene", lasts="scene"))
    return tuple(views)
