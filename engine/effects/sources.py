"""Where a character's effects come from: conditions, items, rated merits, clan, form, kind and the scene."""

from __future__ import annotations

from collections.abc import Container, Iterator, Mapping
from typing import Any, NamedTuple

from gloaming.engine.effects.model import Effect
from gloaming.engine.effects.reading import RowReader, damage_each_turn
from gloaming.engine.effects.situation import WAY, Situation
from gloaming.engine.effects.ways import way_named
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.text import fold, key_of, label_of
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.conditions import Condition, texts_in

# Where a sheet's memory has the effects and powers that have had their one use, by period.
USED = "used"
_EFFECT_KEYS = ("effects", "modifiers", "prevents")
_MOST_ROWS_KEPT = 4096


class Source(NamedTuple):
    """What an effect belongs to. One that `is_seen` is no secret even on an opponent.

    A weapon's effects count only in a deed done with it, so it has the `item`'s folded name. `tags` are those
    of its `use`.
    """

    name: str
    level: int = 1
    condition: Condition | None = None
    is_seen: bool = False
    item: str = ""
    tags: tuple[str, ...] = ()
    lent: tuple[tuple[str, int], ...] = ()


class HeldEffect(NamedTuple):
    """An effect on a character. It does nothing while any of the flags that it is `suspended_by` holds."""

    effect: Effect
    source: Source
    bearer: str
    suspended_by: tuple[HeldEffect, ...] = ()

    @property
    def label(self) -> str:
        return self.effect.name or self.source.name

    def is_among(self, ignored: Container[str]) -> bool:
        """By its source's name or its own, folded."""
        return fold(self.source.name) in ignored or fold(self.label) in ignored

    def within(self, situation: Situation) -> Situation:
        held = self.source.condition
        giver, way = (held.source, held.way) if held else ("", "")
        return Situation(*situation[:5], self.source.level, giver, way, dict(self.source.lent))

    def holds(self, situation: Situation) -> bool:
        effect = self.effect
        if effect.on and effect.kind != "harm" and situation.tags.isdisjoint(effect.on):
            return False
        if (
            self.source.item
            and effect.side == "own"
            and effect.kind != "stat"
            and self.source.item not in situation.item
        ):
            return False
        if self.suspended_by and any(flag.holds(situation) for flag in self.suspended_by):
            return False
        if effect.once and is_used(situation.bearer, self.label, effect.once):
            return False
        if effect.when:
            within = self.within(situation)
            for test in effect.when:
                if not test.holds(within):
                    return False
        return True


def _period_mark(who: Character, period: str) -> str:
    """Turns are counted only in a fight. A scene's or a session's marks are cleared when it ends."""
    return who.turn if period == "turn" else period


def is_used(who: Character, name: str, period: str) -> bool:
    mark = _period_mark(who, period)
    return bool(mark) and who.get("memory", USED, period, fold(name)) == mark


def mark_used(who: Character, name: str, period: str) -> None:
    if mark := _period_mark(who, period):
        who.put(("memory", USED, period, fold(name)), mark)


_read: dict[tuple[int, ...], tuple[tuple[Any, ...], tuple[Effect, ...]]] = {}


def effects_of(row: Mapping[str, Any]) -> tuple[Effect, ...]:
    """Documents are never changed in place, so what a row's lists read as is kept by their identity."""
    written = tuple(map(row.get, _EFFECT_KEYS))
    if not any(written):
        return ()
    if (key := tuple(map(id, written))) not in _read:
        if len(_read) >= _MOST_ROWS_KEPT:
            _read.clear()
        _read[key] = written, tuple(effect for _, effect in RowReader(dict(row)).effects())
    return _read[key][1]


def _for_way(effect: Effect, way: str) -> Effect:
    if effect.stat != WAY and WAY not in effect.on:
        return effect
    on = tuple(key_of(way) if tag == WAY else tag for tag in effect.on)
    return effect._replace(on=on, stat=key_of(way) if effect.stat == WAY else effect.stat)


def _for_each_way(effect: Effect, ways: list[str]) -> list[Effect]:
    return [_for_way(effect, way) for way in ways] if WAY in (effect.stat, *effect.on) else [effect]


def effects_of_condition(held: Condition) -> tuple[Effect, ...]:
    """A power that is switched on leaves out what it does all the time."""
    effects = tuple(effect for effect in effects_of(held.row) if not (held.power and effect.always))
    if held.choose:
        effects = tuple(one for effect in effects for one in _for_each_way(effect, held.ways))
    elif held.way:
        of_way = effects_of(way_named(held.row, held.way) or {})
        effects = tuple(_for_way(effect, held.way) for effect in (*effects, *of_way))
    return (*effects, damage_each_turn(held.damage, held.damage_type, held.damage_tags)) if held.damage > 0 else effects


def is_switched(row: Doc) -> bool:
    """Whether a power's effects wait for it to be used."""
    use = row.get("use")
    return isinstance(use, dict) and "lasts" in use


def _tagged(source: Source, row: Mapping[str, Any]) -> Source:
    use = row.get("use")
    return source._replace(tags=tuple(texts_in(use["tags"]))) if isinstance(use, dict) and "tags" in use else source


def _of_row(row: Doc | None, source: Source) -> Iterator[tuple[Effect, Source]]:
    if not row or not (effects := effects_of(row)):
        return
    waits, tagged = is_switched(row), _tagged(source, row)
    for effect in effects:
        if effect.always or not waits:
            yield effect, tagged


def lent_powers(who: Character) -> list[tuple[Doc, int]]:
    """The rows of those that the sheet lacks and a condition lends, each with that condition's level."""
    levels = {name: held.level for held in who.conditions for name in held.lends if not who.holds(name)}
    return [(row, level) for name, level in levels.items() if (row := who.tables["powers"].find(name))]


def _of_sheet(who: Character) -> Iterator[tuple[Effect, Source]]:
    schema, tables, sheet = who.schema, who.tables, who.sheet
    for kind in dict.fromkeys(who.kinds):
        yield from _of_row(tables["kinds"].find(kind), Source(kind))
    for field in schema.stocked_fields:
        if who.has_part(field.kinds) and (row := tables[field.stock].find(who.text(field.key))):
            yield from _of_row(row, Source(row["name"]))
    for section in schema.sections.values():
        ratings = who.ratings_enjoyed(section) if section.stock and who.has_part(section.kinds) else {}
        for key, dots in ratings.items():
            if dots and (row := tables[section.stock].find_rated(key)):
                yield from _of_row(row, Source(row["name"] if fold(row["name"]) == fold(key) else label_of(key), dots))
    for spec in schema.lists.values():
        if spec.key not in sheet or not who.has_part(spec.kinds):
            continue
        for item in who.items(spec.key):
            if not item.get("stowed"):
                level = item["level"] if type(item.get("level")) is int else 1
                yield from _of_row(item, Source(item["name"], level, item=fold(item["name"]) if spec.wielded else ""))
    for row, dots in lent_powers(who):
        source = Source(row["name"], row["level"] if type(row.get("level")) is int else 1)
        yield from _of_row(row, source._replace(lent=((key_of(str(row.get("discipline", ""))), dots),)))


def _of_other_weapons(who: Character) -> Iterator[tuple[Effect, Source]]:
    """Fists, claws and what the Storyteller hands out are on no sheet, and count in a deed that is done with them."""
    if "weapons" not in who.schema.lists:
        return
    carried = {name for weapon in who.sheet.get("weapons", ()) for name in who.names_of(weapon["name"])}
    for key, row in who.tables["weapons"].by_name.items():
        if key in carried or row.keys().isdisjoint(_EFFECT_KEYS):
            continue
        for effect in effects_of(row):
            if effect.side == "own" and effect.kind != "stat":
                yield effect, Source(row["name"], item=key)


def source_of(held: Condition) -> Source:
    return _tagged(Source(held.name, held.level, held, is_seen=not held.secret), held.row)


def _of_conditions(who: Character) -> Iterator[tuple[Effect, Source]]:
    for held in (*who.conditions, *who.surroundings):
        source = source_of(held)
        yield from ((effect, source) for effect in effects_of_condition(held))


def _with_suspensions(borne: list[HeldEffect]) -> list[HeldEffect]:
    """Nothing suspends a suspension, so none can depend on itself."""
    flags = [one for one in borne if one.effect.suspends]

    def suspended(one: HeldEffect) -> HeldEffect:
        names = {fold(name) for name in (one.source.name, one.label, *one.source.tags)}
        by = tuple(flag for flag in flags if not names.isdisjoint(map(fold, flag.effect.suspends)))
        return one if one.effect.suspends else one._replace(suspended_by=by)

    return list(map(suspended, borne)) if flags else borne


class CharacterEffects:
    """All the effects on one character, sorted by what asks for them."""

    def __init__(self, who: Character) -> None:
        self.rolls: list[HeldEffect] = []
        self.harms: list[HeldEffect] = []
        self.flags: list[HeldEffect] = []
        self.triggers: list[HeldEffect] = []
        self.stats: dict[str, list[HeldEffect]] = {}
        by_kind = {"roll": self.rolls, "harm": self.harms, "flag": self.flags, "trigger": self.triggers}
        found = (*_of_sheet(who), *_of_other_weapons(who), *_of_conditions(who))
        for borne in _with_suspensions([HeldEffect(effect, source, who.id) for effect, source in found]):
            effect = borne.effect
            if effect.kind == "stat":
                key, dot, part = effect.stat.partition(".")
                self.stats.setdefault(who.schema.key_for(key) + dot + part, []).append(borne)
            else:
                by_kind[effect.kind].append(borne)
        self.ignoring = [one for one in self.flags if one.effect.ignore and one.effect.side == "own"]
        self.granting = [one for one in self.flags if one.effect.grants and one.effect.side == "own"]
        self.granters: dict[str, list[HeldEffect]] = {}
        for one in self.granting:
            for word in one.effect.grants:
                self.granters.setdefault(fold(word), []).append(one)
        self.roll_flags = [one for one in self.flags if one.effect.on and one.effect.side == "own"]
        self.caps = [one for one in self.rolls if one.effect.cap]
        self.tagging = [one for one in self.harms if one.effect.tags]
        self.offered = [
            one for one in (*self.rolls, *self.harms, *self.flags) if one.effect.offered and one.effect.side == "own"
        ]
        # The tags that select those, and an empty one if any needs none.
        self.offered_on: set[str] = set()
        for one in self.offered:
            needs_tag = one.effect.on and one.effect.kind != "harm"
            self.offered_on.update(one.effect.on if needs_tag else [""])
        self.moments: dict[str, list[HeldEffect]] = {}
        for one in self.triggers:
            self.moments.setdefault(one.effect.at, []).append(one)
        self.prevented = {fold(word) for one in self.flags for word in one.effect.prevents}


def effects_borne_by(who: Character) -> CharacterEffects:
    return who.worked_out(CharacterEffects)
