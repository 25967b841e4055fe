"""The slips in a `[[kinds]]` row, beside those in its effects."""

from __future__ import annotations

from gloaming.engine.effects.kind_reading import Part, kind_from
from gloaming.engine.effects.kinds import USUAL_MOST, circular_name, obstacle
from gloaming.engine.effects.values import Value
from gloaming.engine.effects.word_check import Occasion, WordCheck, hint
from gloaming.engine.model import limits
from gloaming.engine.model.text import fold
from gloaming.engine.sheet.reading import shown
from gloaming.engine.sheet.schema import Schema

OF_A_PRICE = Occasion(numbers=("current",))


def _plain_number(value: Value | None) -> int | None:
    return value.of(lambda name: 0) if value and not value.names else None


def _check_numbers(check: WordCheck, part: Part) -> None:
    for value in (part.start, part.most):
        check.value(part.where, value, Occasion())
        if name := circular_name(value, check.words.schema):
            check.slip(
                part.where, f"“{name}” comes from a formula itself, so this one may not read it and is left out."
            )
        number = _plain_number(value) or 0
        if not 0 <= number <= limits.TRACK:
            check.slip(part.where, f"{part.label} runs from 0 to {limits.TRACK} at most, and cannot be {number}.")
    most = _plain_number(part.most) if part.most else USUAL_MOST[part.sort]
    start = _plain_number(part.start) or 0
    if most is not None and 0 <= most < start:
        check.slip(part.where, f"{part.label} starts at {start}, above its most of {most}.")


def _check_part(check: WordCheck, stock: Schema, part: Part) -> None:
    schema = check.words.schema
    if reason := obstacle(stock, schema.own, part):
        check.slip(part.where, f"The {part.sort} “{part.name}” is left out, since {reason}. Give it another name.")
        return
    check.value((*part.where, "price"), part.price, OF_A_PRICE)
    if stock.key_for(part.key) not in stock.fields:
        _check_numbers(check, part)
    elif part.group or part.start or part.most:
        check.slip(part.where, f"{part.label} is the system's own, so its group, default and most stay as they are.")
    if part.types and (track := schema.tracks.get(part.key)) and track.types != part.types:
        check.slip((*part.where, "types"), f"{part.label} has other types of damage elsewhere, and those are used.")


def check_kind(check: WordCheck, stock: Schema) -> None:
    kind = kind_from(check.rules.row)
    check.slips += kind.slips
    if fold(kind.name) in map(fold, stock.kinds):
        if kind.like and fold(kind.like) != fold(kind.name):
            check.slip(("like",), f"{kind.name.capitalize()} is the system's own kind, so “like” has no effect.")
    elif kind.like and kind.like not in stock.kinds:
        message = f"{shown(kind.like)} is none of the system's own kinds, so this one is like a {stock.plain_kind}."
        check.slip(("like",), message + hint(kind.like, stock.kinds))
    kinds = check.words.schema.kinds
    if fold(kind.name) not in map(fold, kinds) and len(kinds) >= len(stock.kinds) + limits.KINDS:
        check.slip(("name",), f"A chronicle adds at most {limits.KINDS} kinds, so this one is left out.")
    for part in kind.parts:
        _check_part(check, stock, part)
