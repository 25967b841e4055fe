"""A row's data as effects and an activity. What cannot be read is left out, and noted as a slip."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

from gloaming.engine.dice.reader import nearest
from gloaming.engine.effects.model import (
    HARM,
    NIGHT,
    UNTIL_ENDED,
    WITH_POWER,
    Activity,
    Effect,
    EffectKind,
    Lasts,
    Step,
    Verb,
)
from gloaming.engine.effects.predicates import predicate_from
from gloaming.engine.effects.slips import Slip, Unreadable
from gloaming.engine.effects.values import LARGEST, Value, value_from
from gloaming.engine.effects.ways import OF_WAYS
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.gametime import UNITS
from gloaming.engine.model.text import key_of, listed
from gloaming.engine.sheet.conditions import MOMENTS
from gloaming.engine.sheet.reading import shown

MOST_EFFECTS = 50
MOST_STEPS = 20
PERIODS = ("turn", "scene", "session")

Item = TypeVar("Item")
Where = tuple[str | int, ...]
# Turns what is written under a key into its value, or raises `Unreadable`.
Convert = Callable[[Any], Any]


def text_from(written: object) -> str:
    if not isinstance(written, str) or not written.strip():
        raise Unreadable("is no text in quotes")
    return written.strip()


def key_from(written: object) -> str:
    return ".".join(map(key_of, text_from(written).split(".")))


def _flag(written: object) -> bool:
    if not isinstance(written, bool):
        raise Unreadable("is not true or false")
    return written


def _several(convert: Callable[[Any], Item]) -> Callable[[Any], tuple[Item, ...]]:
    return lambda written: tuple(map(convert, written if isinstance(written, list | tuple) else [written]))


def words_from(written: object) -> tuple[str, ...]:
    """A list of texts, or one with `|` or commas between its words."""
    return tuple(
        word.strip() for text in _several(text_from)(written) for word in re.split(r"[|,]", text) if word.strip()
    )


def _tags(written: object) -> tuple[str, ...]:
    keys = (key_of(word) for word in words_from(written))
    return tuple({"all": "roll", "defense": "defence"}.get(key, key) for key in keys)


def _one_of(*choices: str) -> Convert:
    def convert(written: object) -> str:
        if key_of(str(written)) not in choices:
            raise Unreadable(f"is not {listed(choices, 'or')}")
        return key_of(str(written))

    return convert


def _halving(written: object) -> str:
    if isinstance(written, bool):
        return "up" if written else ""
    return str(_one_of("up", "down")(written))


def _seconds(written: object) -> int:
    found = re.fullmatch(r"([0-9]{1,4})? ?([a-z]+?)s?", text_from(written).lower())
    if not found or found[2] not in UNITS or found[1] == "0":
        raise Unreadable("is no time such as 1 hour or 2 days")
    return int(found[1] or 1) * UNITS[found[2]]


def _lasts(written: object) -> Lasts:
    word = text_from(written).lower()
    if word in (*MOMENTS, NIGHT, UNTIL_ENDED):
        return Lasts("" if word == UNTIL_ENDED else word)
    try:
        return Lasts(seconds=_seconds(word))
    except Unreadable:
        raise Unreadable(f"is not {', '.join((*MOMENTS, NIGHT, UNTIL_ENDED))} or a time such as 1 hour") from None


def _given_for(written: object) -> Lasts:
    return Lasts(WITH_POWER) if text_from(written).lower() == WITH_POWER else _lasts(written)


def _most(written: object) -> Value:
    """`true` is for no limit."""
    return value_from(LARGEST if written is True else written)


def _cost(written: object) -> dict[str, Value]:
    if not isinstance(written, dict):
        raise Unreadable("is no table such as { willpower = 1 }")
    return {key_of(currency): value_from(amount) for currency, amount in written.items()}


_WHEN: dict[str, Convert] = {"when": _several(predicate_from)}
_ANY_EFFECT: dict[str, Convert] = {**_WHEN, "name": text_from, "always": _flag}
_APPLIED: dict[str, Convert] = {
    **_ANY_EFFECT,
    **{"on": _tags, "side": _one_of("own", "target"), "offered": _flag, "group": key_from},
    **{"once": _one_of(*PERIODS), "uses": _flag},
}
EFFECT_KEYS: dict[EffectKind, dict[str, Convert]] = {
    "roll": {**_APPLIED, **dict.fromkeys(("dice", "difficulty", "successes", "cap"), value_from), "option": text_from},
    "stat": {
        **_ANY_EFFECT,
        "stat": key_from,
        "group": key_from,
        **dict.fromkeys(("add", "set", "cap", "floor"), value_from),
    },
    "harm": {
        **_APPLIED,
        **dict.fromkeys(("add", "armour", "pierce", "reduce", "floor", "cap"), value_from),
        **{"becomes": key_from, "halve": _halving, "tags": _tags},
    },
    "flag": {**_APPLIED, **dict.fromkeys(("prevents", "grants", "ignore", "suspends"), words_from)},
    "trigger": {**_ANY_EFFECT, "at": key_from, "every": _seconds, "once": _one_of(*PERIODS), "uses": _flag},
}
# Of these an effect needs at least one, or it would do nothing.
_WORKING_KEYS: dict[EffectKind, tuple[str, ...]] = {
    "roll": ("dice", "difficulty", "successes", "option", "cap"),
    "stat": ("add", "set", "cap", "floor"),
    "harm": ("add", "becomes", "armour", "pierce", "reduce", "halve", "cap", "tags"),
    "flag": ("prevents", "grants", "ignore", "suspends"),
    "trigger": ("do",),
}

_ANY_STEP: dict[str, Convert] = {**_WHEN, "to": _one_of("self", "target", "source")}
_ON_A_TRACK: dict[str, Convert] = {**_ANY_STEP, "type": key_from, "track": key_from}
STEP_KEYS: dict[Verb, dict[str, Convert]] = {
    "harm": {**_ON_A_TRACK, "harm": value_from, "tags": _tags, "soak": _flag, "direct": _flag},
    "heal": {**_ON_A_TRACK, "heal": value_from},
    "give": {
        **_ANY_STEP,
        **{"give": text_from, "level": value_from, "lasts": _given_for, "times": value_from},
        **{"stacks": _most, "shares": key_from, "way": text_from},
    },
    "end": {**_ANY_STEP, "end": text_from, "by": value_from},
    "change": {**_ANY_STEP, "change": key_from, "by": value_from},
    "spend": {**_ANY_STEP, "spend": key_from, "amount": value_from},
    "regain": {**_ANY_STEP, "regain": key_from, "amount": value_from},
    "say": {**_ANY_STEP, "say": text_from},
    "test": {**_ANY_STEP, "test": key_from, "difficulty": value_from},
    "use": {**_ANY_STEP, "use": text_from, "way": text_from},
    "stop": {**_WHEN, "stop": text_from},
}
ACTIVITY_KEYS: dict[str, Convert] = {
    **_WHEN,
    **{"action": lambda written: text_from(written).lower(), "cost": _cost, "tags": _tags, "once": _one_of(*PERIODS)},
    **{"pool": _several(text_from), "against": _several(text_from), "lasts": _lasts},
    **dict.fromkeys(("difficulty", "times", "level", "targets"), value_from),
    **{"stacks": _most, "amount": _most, "area": _flag, "leave": _flag},
    **{"rolled_by": _one_of("self", "target"), "takes": _seconds},
}
_SPELLINGS = {"armor": "armour", "ignores": "ignore", "prevent": "prevents", "grant": "grants", "diff": "difficulty"}


def spelt(table: Doc) -> Doc:
    return {_SPELLINGS.get(key_of(key), key_of(key)): value for key, value in table.items()}


class RowReader:
    """Reads one row, and gathers its `slips`, and each step with its place."""

    def __init__(self, row: Doc) -> None:
        self.slips: list[Slip] = []
        self.placed_steps: list[tuple[Where, Step]] = []
        self._row = row

    def slip(self, where: Where, message: str) -> None:
        self.slips.append(Slip(where, message))

    def _tables(self, written: object, where: Where, most: int) -> Iterator[tuple[Where, Doc]]:
        # `effects = []` is held as false, since a document has no empty list.
        if written is False:
            return
        listed_tables = written if isinstance(written, list) else [written]
        if len(listed_tables) > most:
            self.slip(where, f"“{where[-1]}” has {len(listed_tables)} items, and only the first {most} are read.")
        for place, table in enumerate(listed_tables[:most]):
            if isinstance(table, dict):
                yield (*where, place), spelt(table)
            else:
                self.slip((*where, place), f"{shown(table)} in “{where[-1]}” is no table in braces, and is left out.")

    def fields(self, table: Doc, known: Mapping[str, Convert], where: Where, what: str) -> Doc | None:
        """None if a value cannot be read, since the rest alone might do harm. An unknown key is passed over."""
        fields, is_whole = {}, True
        for key, written in table.items():
            if key not in known:
                hint = nearest(key, known).strip() or f"It takes {listed(known, most=20)}."
                self.slip((*where, key), f"“{key}” is no key of {what}, and has no effect. {hint}")
                continue
            try:
                fields[key] = known[key](written)
            except Unreadable as reason:
                self.slip((*where, key), f"{key} = {shown(written)} {reason}, so {what} is left out.")
                is_whole = False
        return fields if is_whole else None

    def effects(self) -> Iterator[tuple[Where, Effect]]:
        """With those that the shorter keys `modifiers` and `prevents` stand for."""
        for where, table in (*self._tables(self._row.get("effects", []), ("effects",), MOST_EFFECTS), *self._short()):
            if effect := self._effect(table, where):
                yield where, effect

    def _short(self) -> Iterator[tuple[Where, Doc]]:
        for where, modifier in self._tables(self._row.get("modifiers", []), ("modifiers",), MOST_EFFECTS):
            yield from ((where, effect) for effect in _from_modifier(modifier))
        if prevents := self._row.get("prevents"):
            yield ("prevents",), {"prevents": prevents}

    def _effect(self, table: Doc, where: Where) -> Effect | None:
        kind = kind_of(table)
        steps = table.pop("do", None) if "at" in table or "every" in table else None
        fields = self.fields(table, EFFECT_KEYS[kind], where, f"this {kind} effect")
        if fields is None:
            return None
        if steps is not None:
            fields["do"] = tuple(self._steps(steps, (*where, "do")))
        if not any(fields.get(key) for key in _WORKING_KEYS[kind]):
            self.slip(where, f"This {kind} effect does nothing. Give it {listed(_WORKING_KEYS[kind], 'or')}.")
            return None
        return Effect(kind, **{"on": ("roll",) if kind == "roll" else (), **fields})

    def _steps(self, written: object, where: Where) -> Iterator[Step]:
        for place, table in self._tables(written, where, MOST_STEPS):
            verb = next((verb for verb in STEP_KEYS if verb in table), None)
            if verb is None:
                close = next(filter(None, (nearest(key, STEP_KEYS) for key in table)), "")
                hint = close.strip() or f"Start it with {listed(STEP_KEYS, 'or', most=20)}."
                self.slip(place, f"A step of {listed(f'“{key}”' for key in table)} does nothing. {hint}")
            elif (fields := self.fields(table, STEP_KEYS[verb], place, f"this {verb} step")) is not None:
                first = fields.pop(verb)
                usual = None if verb == "end" else value_from(1)
                amount = first if isinstance(first, Value) else fields.pop("by", fields.pop("amount", usual))
                step = Step(verb, first if isinstance(first, str) else "", amount, **fields)
                self.placed_steps.append((place, step))
                yield step

    def activity(self) -> Activity | None:
        """From the keys `use` and `on`. None if the row has neither, or `use` cannot be read."""
        use, on = self._table("use"), self._table("on")
        written = {key: value for key, value in spelt(use).items() if key not in OF_WAYS}
        fields = self.fields(written, ACTIVITY_KEYS, ("use",), "this power's use")
        outcomes = {key_of(key): tuple(self._steps(steps, ("on", key))) for key, steps in on.items()}
        return Activity(**fields, on=outcomes) if fields is not None and (on or "use" in self._row) else None

    def _table(self, key: str) -> Doc:
        """A sheet may have a remark of its own under such a key, which must not stop the power from working."""
        if isinstance(table := self._row.get(key, {}), dict):
            return table
        self.slip((key,), f"“{key}” is {shown(table)}, and has no effect. Write it as a table in braces.")
        return {}


def kind_of(table: Doc) -> EffectKind:
    if "stat" in table:
        return "stat"
    if "at" in table or "every" in table:
        return "trigger"
    if not table.keys().isdisjoint(_WORKING_KEYS["flag"]):
        return "flag"
    return "harm" if key_of(str(table.get("on"))) == HARM else "roll"


def _from_modifier(modifier: Doc) -> Iterator[Doc]:
    """Its amounts count once for each level, and `incoming` means attacks on the bearer."""
    on = str(modifier.get("on", "all")).split("|")
    effect = {key: value for key, value in modifier.items() if key not in ("on", "unless") and value}
    effect |= {key: f"{effect[key]} * level" for key in ("dice", "difficulty") if type(effect.get(key)) is int}
    if unless := modifier.get("unless"):
        effect["when"] = [f"not {tag}" for tag in str(unless).split("|")]
    if own := [tag for tag in on if tag != "incoming"]:
        yield {**effect, "on": own}
    if "incoming" in on:
        yield {**effect, "on": "attack", "side": "target"}


def damage_each_turn(damage: int, kind: str, tags: tuple[str, ...] = ()) -> Effect:
    """What a condition's `damage` stands for. Nothing lessens it, unless it has tags and so is a hit."""
    amount = value_from(f"{min(damage, 1000)} * max(1, level)")
    step = Step("harm", amount=amount, type=kind, tags=tuple(map(key_of, tags)), direct=not tags)
    return Effect("trigger", at="turn_end", do=(step,))
