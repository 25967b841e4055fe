"""A character at a glance."""

from typing import Literal, NamedTuple, Protocol

from gloaming.engine.model.text import signed
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.schema import Field, TrackSpec
from gloaming.engine.systems.framework.harm import looks_of
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.table.views.changes import own_rating
from gloaming.engine.table.views.conditions import ConditionView, condition_views

EMPTY, LIGHT, SERIOUS, WORST = range(4)


class Gauge(NamedTuple):
    """A number to draw: `value` of `length` dots or boxes, or in figures.

    A `track` has `marks`, one for each box from the left: EMPTY, LIGHT, SERIOUS or WORST. Its `value` is the boxes
    left, and `note` its state and penalty. `change` is how much of a rating's `value` comes from effects.
    """

    key: str
    label: str
    style: Literal["dots", "boxes", "number", "signed", "track"]
    value: int
    length: int
    marks: tuple[int, ...] = ()
    note: str = ""
    short: str = ""
    change: int = 0

    @property
    def runs(self) -> tuple[int, int, int, int]:
        """How many dots or boxes are the sheet's own, are added by effects, are taken by them, and are empty."""
        own = max(0, self.value - self.change)
        held = max(0, self.value)
        return min(own, held), max(0, held - own), max(0, own - held), self.length - max(own, held)


class CastRow(NamedTuple):
    """A character at a glance, as one seat may see them.

    `handle` is the name for a typed line. `mine` tells that the seat may act as and edit the character. Unless it is
    `open`, the seat may not see the sheet: there are no `gauges`, only the word `hurt`. `states` are what is in force
    beside the conditions, such as a werewolf's form.
    """

    id: str
    name: str
    handle: str
    kind: str
    player: str
    hidden: bool
    retired: bool
    mine: bool
    open: bool
    gauges: tuple[Gauge, ...]
    hurt: str
    conditions: tuple[ConditionView, ...]
    states: tuple[str, ...] = ()


class KnownCast(Protocol):
    """The characters whom one seat may know of, by id. Anyone else is None."""

    play: Play

    def character(self, character_id: str) -> Character | None: ...

    def row(self, character_id: str) -> CastRow | None: ...


def field_gauge(who: Character, field: Field) -> Gauge:
    assert field.style != "text"
    value, own = who.rating(field.key), own_rating(who, field)
    length = max(value, own, who.ceiling(field.key) if field.style == "boxes" else field.scale)
    return Gauge(field.key, field.label, field.style, value, length, short=field.short, change=value - own)


def track_gauge(who: Character, spec: TrackSpec) -> Gauge:
    track = who.track(spec.key)
    severity = {"": EMPTY, **dict.fromkeys(spec.types, SERIOUS), spec.types[-1]: WORST, spec.types[0]: LIGHT}
    penalty = who.penalty(spec.key)
    note = " ".join(filter(None, [spec.state(who, track), signed(penalty) if penalty else ""]))
    marks = tuple(severity[box] for box in track.row)
    return Gauge(spec.key, spec.label, "track", value=track.empty, length=track.boxes, marks=marks, note=note)


def is_open(play: Play, who: Character) -> bool:
    return play.seat.is_storyteller or bool(who.player)


def _glance(play: Play, who: Character, *, seen: bool) -> tuple[tuple[Gauge, ...], str, tuple[ConditionView, ...]]:
    gauges: list[Gauge] = []
    if seen:
        gauges += [track_gauge(who, spec) for spec in who.schema.tracks.values()]
        in_cast = (field for field in who.schema.fields.values() if field.in_cast and who.has_part(field.kinds))
        gauges += [field_gauge(who, field) for field in in_cast if field.style != "boxes" or who.ceiling(field.key)]
    hurt = play.system.hurt_word(who) if seen else looks_of(play, who)
    return tuple(gauges), hurt, condition_views(who, is_open=seen)


def cast_row(play: Play, who: Character, handle: str) -> CastRow:
    seen = is_open(play, who)
    part = "glance at an open sheet" if seen else "glance at a closed sheet"
    gauges, hurt, conditions = who.cached(part, lambda: _glance(play, who, seen=seen))
    return CastRow(
        id=who.id,
        name=who.name,
        handle=handle,
        kind=who.own_kind if seen else "",
        player=who.player,
        hidden=who.hidden,
        retired=who.retired,
        mine=play.controls(who),
        open=seen,
        gauges=gauges,
        hurt=hurt,
        conditions=conditions,
        states=who.cached(("states", seen), lambda: tuple(play.system.fight.states(who, is_open=seen))),
    )
