"""Shapes for lists of items, and shapes worked out from a record's fields or from a table's stock rows."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from gloaming.engine.model import limits
from gloaming.engine.model.documents import Doc, item_step
from gloaming.engine.model.records import written_key
from gloaming.engine.model.text import fold
from gloaming.engine.sheet import reading as shapes
from gloaming.engine.sheet.conditions import MOMENTS, Condition
from gloaming.engine.sheet.reading import Keys, Place, Reading, Shape, shown

_PROSE_KEYS = ("note", "notes", "about", "text", "public", "description")
_BY_ANNOTATION: dict[str, Shape] = {
    "int": shapes.any_number,
    "bool": shapes.flag,
    "tuple[str, ...]": shapes.several(shapes.line, split=True),
    "Mapping[str, str]": shapes.each(shapes.line),
    "Mapping[str, Any]": shapes.each(shapes.anything),
}


def _effects(reading: Reading, value: Any, place: Place) -> Any:
    """A document holds no empty list, but `effects = []` must take away those of the row that it changes."""
    return False if value == [] else shapes.anything(reading, value, place)


# These are kept as they are written. `engine/effects` reads them, and says what is wrong in them.
RULE_SHAPES: dict[str, Shape] = {"effects": _effects, "use": shapes.anything, "on": shapes.anything}


def text_for(key: str) -> Shape:
    return shapes.prose if key in _PROSE_KEYS else shapes.line


def items(item: Shape, *, by: str = "name") -> Shape:
    """A list of tables, each told apart `by` its name or its id. A named item may be written as its name alone."""

    def read(reading: Reading, value: Any, place: Place) -> Any:
        if by == "name" and isinstance(value, str):
            value = [part for part in value.split(",") if part.strip()]
        if not isinstance(value, list):
            remedy = f"Start each item with [[{place.path[-1]}]], in double brackets."
            return None if value == {} else reading.error(place, f"{place.key} is {shown(value)}. {remedy}")
        read_items: dict[str, Doc] = {}
        for position, written in enumerate(value if shapes.fits_list(reading, value, place) else ()):
            written = {"name": written} if by == "name" and isinstance(written, str) else written
            address = (*place.address, position)
            # An item's path is not known until it has been read.
            outer, reading.places = reading.places, {}
            doc = item(reading, written, Place(("", ""), address)) if written else None
            inner, reading.places = reading.places, outer
            if not doc or by not in doc:
                continue
            if by == "name":
                doc.pop("id", None)
            if (step := item_step(doc)) in read_items:
                message = f"{place.key} has {shown(doc[by])} twice. Give this one another {by}, or remove it."
                reading.error(Place((), (*address, by)), message)
                continue
            read_items[step] = doc
            outer[*place.path, step] = address
            outer.update({(*place.path, step, *path[2:]): found for path, found in inner.items()})
        return list(read_items.values()) or None

    return read


def named_items(known: Mapping[str, Shape], **settings: Any) -> Shape:
    """`settings` are for the `Keys` of each."""
    return items(Keys({**known, **RULE_SHAPES, "name": shapes.name()}, required={"name": 'name = "…"'}, **settings))


def _as_written(hint: Any) -> str:
    """An annotation's source, whether or not its module postpones annotations."""
    words = hint.__name__ if isinstance(hint, type) else str(getattr(hint, "__forward_arg__", hint))
    return words.replace("collections.abc.", "").replace("typing.", "")


def record_shapes(record: Any, **own: Shape) -> dict[str, Shape]:
    """A shape for each field of a named tuple. A field of any but the usual types must be given its `own`."""
    hints = {key: _as_written(hint) for key, hint in record.__annotations__.items() if key not in own}
    return {
        written_key(key): text_for(key) if hint == "str" else _BY_ANNOTATION[hint] for key, hint in hints.items()
    } | own


def numbered_items(known: Mapping[str, Shape], required: Iterable[str] = (), **settings: Any) -> Shape:
    remedies = {"id": "id = 1", **{key: f"{key} = …" for key in required if key != "id"}}
    return items(Keys({**known, "id": shapes.count}, required=remedies, **settings), by="id")


def records(record: Any, **stricter: Shape) -> Shape:
    """A list of a named tuple's tables, each with an id."""
    required = [key for key in record._fields if key not in record._field_defaults]
    return numbered_items(record_shapes(record, **stricter), required)


def condition_shapes(damage_types: Iterable[str]) -> dict[str, Shape]:
    modifier = Keys(
        {"on": shapes.line, "unless": shapes.line, "dice": shapes.number(), "difficulty": shapes.number()},
        doubting=False,
    )
    known = record_shapes(Condition, row=shapes.anything)
    del known["row"]
    return known | {
        **RULE_SHAPES,
        "modifiers": shapes.several(modifier),
        "prevents": shapes.several(shapes.line, split=True),
        "ends_when": shapes.several(shapes.line),
        "until": shapes.one_of(("", *MOMENTS)),
        "lapses": shapes.one_of(("", *MOMENTS[MOMENTS.index("fight") :])),
        "level": shapes.number(),
        "damage": shapes.number(0),
        "damage_type": shapes.one_of(("", *damage_types)),
    }


def shape_like(key: str, examples: list[Any]) -> Shape:
    """The shape of a value that must be of a type that these have."""
    types = {type(example) for example in examples}
    if types == {dict}:
        keys = shapes_like(examples)
        values = [value for example in examples for value in example.values()]
        is_uniform = len({type(value) for value in values}) == 1
        return Keys(keys, other=shape_like("", values) if is_uniform else shapes.anything)
    if types <= {list, tuple}:
        inner = [item for example in examples for item in example]
        are_texts = all(isinstance(item, str) for item in inner)
        return shapes.several(shape_like(key, inner) if inner else shapes.anything, split=are_texts)
    if types == {int}:
        largest = max(limits.NUMBER, *(10 * abs(example) for example in examples))
        return shapes.number(-largest, largest)
    simple = {bool: shapes.flag, str: text_for(key)}
    if len(types) == 1 and types <= simple.keys():
        return simple[next(iter(types))]

    def read(reading: Reading, value: Any, place: Place) -> Any:
        if type(value) in types or (type(value) is int and float in types):
            return shapes.anything(reading, value, place)
        return reading.error(place, f"{place.key} is {shown(value)}. Write something like {shown(examples[0])}.")

    return read


def shapes_like(rows: Iterable[Mapping[str, Any]]) -> dict[str, Shape]:
    examples = defaultdict(list)
    for row in rows:
        for key, value in row.items():
            if key not in RULE_SHAPES:
                examples[key].append(value)
    return {key: shape_like(key, values) for key, values in examples.items()}


def lazy(make: Callable[[], Shape]) -> Shape:
    """A shape that is only made, and its table only read, if a file has such a value."""
    made: list[Shape] = []

    def read(reading: Reading, value: Any, place: Place) -> Any:
        if not made:
            made.append(make())
        return made[0](reading, value, place)

    return read


def folded_homes(homes: Iterable[tuple[str, str]]) -> dict[str, str]:
    """For a table's `elsewhere`, from each key and the table that it belongs in."""
    return {fold(key): f"under [{home}]" if home else "to the top, above the first [table]" for key, home in homes}
