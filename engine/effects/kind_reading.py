"""A `[[kinds]]` row's data as a kind of character, in any of the ways that people write one."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from gloaming.engine.effects.reading import Convert, RowReader, Where, key_from, text_from, words_from
from gloaming.engine.effects.slips import Slip, Unreadable
from gloaming.engine.effects.values import Value, value_from
from gloaming.engine.model import limits
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.text import fold, key_of, label_of, sentence_case, with_article
from gloaming.engine.sheet.reading import shown

Sort = Literal["trait", "pool", "track"]

_MOST_TYPES = 3
_MOST_PARTS: dict[Sort, int] = {"trait": 100, "pool": 10, "track": 5}
_LIKE = ("like", "base", "based_on", "follows")
_LISTS: dict[str, Sort] = {
    **dict.fromkeys(("traits", "trait", "ratings"), "trait"),
    **dict.fromkeys(("pools", "pool", "points", "point_pools"), "pool"),
    **dict.fromkeys(("tracks", "track"), "track"),
}
KIND_KEYS = ("like", "traits", "pools", "tracks", "replace", *_LIKE, *_LISTS)


class Part(NamedTuple):
    """A trait, a point pool or a track. `most` is also a track's boxes, and `start` a trait's default."""

    sort: Sort
    name: str
    where: Where
    group: str = ""
    start: Value | None = None
    most: Value | None = None
    price: Value | None = None
    types: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        return key_of(self.name)

    @property
    def label(self) -> str:
        return label_of(self.key) if self.name == self.name.lower() else self.name


class Kind(NamedTuple):
    """A kind of character as one row defines it, with the slips in that row.

    `name` and `like` are as a sheet has them, in lower case.
    """

    name: str
    like: str
    parts: tuple[Part, ...]
    slips: tuple[Slip, ...]


def _name(written: object) -> str:
    if not key_of(name := text_from(written))[:1].isalpha() or len(name) > limits.NAME:
        raise Unreadable(f"is no name of up to {limits.NAME} characters that starts with a letter")
    return name


def _start(written: object) -> Value | None:
    word = str(written).strip().lower()
    return None if word in ("full", "most", "max") else value_from(0 if word == "empty" else written)


def _types(written: object) -> tuple[str, ...]:
    types = tuple(dict.fromkeys(map(key_of, words_from(written))))
    if len(types) > _MOST_TYPES or not all(kind[:1].isalpha() for kind in types):
        raise Unreadable(f"is no list of up to {_MOST_TYPES} words")
    if taken := {"boxes", "penalty", "filled", "empty"}.intersection(types):
        raise Unreadable(f"has “{min(taken)}”, which every track has already")
    return types


_ANY_PART: dict[str, Convert] = {"name": _name, "about": text_from}
PART_KEYS: dict[Sort, dict[str, Convert]] = {
    "trait": {**_ANY_PART, "group": key_from, **dict.fromkeys(("default", "most", "price"), value_from)},
    "pool": {**_ANY_PART, "most": value_from, "start": _start},
    "track": {**_ANY_PART, "boxes": value_from, "types": _types},
}
_LARGEST = ("max", "maximum", "high", "cap", "size", "length", "most", "boxes")
_SPELLINGS: dict[Sort, dict[str, str]] = {
    "trait": {**dict.fromkeys(_LARGEST, "most"), "start": "default", "cost": "price", "xp": "price"},
    "pool": {**dict.fromkeys(_LARGEST, "most"), "default": "start", "starts": "start"},
    "track": {**dict.fromkeys(_LARGEST, "boxes"), "type": "types", "damage": "types"},
}
# What the number means in `traits = { arete = 1 }`.
_BARE: dict[Sort, str] = {"trait": "default", "pool": "most", "track": "boxes"}


def _listed_parts(sort: Sort, written: Any, key: str) -> Iterator[tuple[Where, Any]]:
    if isinstance(written, str):
        yield from (((key,), {"name": name}) for name in written.split(",") if name.strip())
    elif isinstance(written, dict) and "name" not in map(key_of, written):
        for name, rest in written.items():
            yield (key, name), {"name": name, **(rest if isinstance(rest, dict) else {_BARE[sort]: rest})}
    else:
        for place, part in enumerate(written if isinstance(written, list) else [written]):
            yield (key, place), {"name": part} if isinstance(part, str) else part


def _part(reader: RowReader, sort: Sort, where: Where, written: Any) -> Part | None:
    if not isinstance(written, dict) or "name" not in map(key_of, written):
        reader.slip(
            where, f"{sentence_case(with_article(sort))} needs a name, so {shown(written)} in “{where[0]}” is left out."
        )
        return None
    table = {_SPELLINGS[sort].get(key_of(key), key_of(key)): value for key, value in written.items()}
    if (fields := reader.fields(table, PART_KEYS[sort], where, f"this {sort}")) is None:
        return None
    start, most = fields.get("start", fields.get("default")), fields.get("most", fields.get("boxes"))
    return Part(
        sort,
        fields["name"],
        where,
        group=fields.get("group", ""),
        start=start,
        most=most,
        price=fields.get("price"),
        types=fields.get("types", ()),
    )


def _parts(reader: RowReader, row: Doc) -> Iterator[Part]:
    for key, written in row.items():
        if sort := _LISTS.get(key_of(key)):
            parts, most = list(_listed_parts(sort, written, key)), _MOST_PARTS[sort]
            if len(parts) > most:
                reader.slip((key,), f"“{key}” has {len(parts)} items, and only the first {most} are read.")
            yield from filter(None, (_part(reader, sort, where, part) for where, part in parts[:most]))


def kind_from(row: Doc) -> Kind:
    reader = RowReader(row)
    like = next((written for key, written in row.items() if key_of(key) in _LIKE), "")
    parts: dict[str, Part] = {}
    for part in _parts(reader, row):
        if parts.setdefault(fold(part.name), part) is not part:
            reader.slip(part.where, f"“{part.name}” is here twice, and the second is left out.")
    name = " ".join(str(row["name"]).replace("_", " ").lower().split())
    return Kind(name, key_of(str(like)), tuple(parts.values()), tuple(reader.slips))
