"""The shape of a system's character sheet, from its schema."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import TYPE_CHECKING, Any

from gloaming.engine.model import limits
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.seat import means_no_player
from gloaming.engine.model.text import clean, fold, key_of, listed
from gloaming.engine.sheet import reading as shapes
from gloaming.engine.sheet.reading import Keys, Place, Reading, Shape, shown
from gloaming.engine.sheet.reading_leniently import kept_if_wrong, with_unread
from gloaming.engine.sheet.reading_lists import (
    condition_shapes,
    folded_homes,
    lazy,
    named_items,
    numbered_items,
    shapes_like,
    text_for,
)
from gloaming.engine.sheet.reading_ratings import ratings
from gloaming.engine.sheet.reading_strays import strays, strays_within
from gloaming.engine.sheet.schema import UNREAD, Field, ListSpec, Schema, TrackSpec, open_field
from gloaming.engine.sheet.tables import Tables

if TYPE_CHECKING:
    from gloaming.engine.sheet.reading_groups import GroupedSheetReader

_SPELLINGS = {"specialities": "specialties", "armor": "armour", "armour": "armor"}
# Not every system always had these, so a sheet that was written by hand may have one in any shape.
ON_EVERY_SHEET = ("gear", "powers", "merits")
# In a sheet's memory: the names that were given in play though they look like slips, each after its part's.
MEANT = "meant"
_REMEMBERED_BY_TRAIT = ("allowed", "granted", "chosen")
_TOP_KEYS = ("name", "hidden", "retired", "specialties", "conditions", "experience")


def _player(reading: Reading, value: Any, place: Place) -> Any:
    """Having a player shows a sheet to the table, so a way of writing "nobody" must not count as one."""
    seat = shapes.line(reading, value, place)
    return None if seat is None or means_no_player(seat) else seat.strip()


def _field_shape(field: Field) -> Shape:
    if field.style == "text":
        return shapes.one_of(field.choices) if field.strict else text_for(field.key)
    # A ceiling that depends on the rest of the sheet can be overruled, or can drop under the value.
    return shapes.number(field.low, limits.NUMBER if callable(field.high) else field.high)


def _kind_shape(schema: Schema, *, is_template: bool) -> Shape:
    """A sheet outlives the pack that made its kind. Only a likely misspelling keeps it from loading."""
    known, folded = shapes.one_of(schema.kinds), set(map(fold, schema.kinds))

    def read(reading: Reading, value: Any, place: Place) -> Any:
        is_unknown = isinstance(value, str) and fold(value) not in ("", *folded) and len(value) <= limits.NAME
        if not is_unknown or (shapes.nearest(value, schema.kinds) and not is_template):
            return known(reading, value, place)
        reading.warn(
            place,
            f"{shown(value)} is no kind of character here, so this one follows the rules of a {schema.plain_kind}. "
            f"If the pack that adds it is gone, put it back. Otherwise write {listed(schema.kinds, 'or', most=16)}.",
        )
        return clean(value).strip().lower()

    return read


def _aliases(fields: Iterable[Field]) -> dict[str, str]:
    return {alias: field.key for field in fields for alias in (field.label, *field.aliases)}


def open_key(written: str) -> str:
    return key_of(written) or clean(written)


def _is_own_rating(free: set[str], key: str, value: Any) -> bool:
    """A Background may be called Rites, but not Hunger."""
    return key in free and not isinstance(value, bool | list)


def _section_shape(schema: Schema, section: str, homes: dict[str, str]) -> Shape:
    fields = [field for field in schema.fields.values() if field.section == section]
    known = {field.key: _field_shape(field) for field in fields}
    if section in schema.sections:
        aliases = (alias for field in schema.fields.values() if field.section for alias in field.aliases)
        free = set(map(fold, (*schema.lists, *schema.tables, *schema.aliases, *aliases))) - set(
            map(fold, schema.fields)
        )
        other = strays(homes, _field_shape(open_field(section, "")), unless=partial(_is_own_rating, free))
        return ratings(Keys(known, aliases=_aliases(fields), other=other, spelling=open_key))
    late = (key_of(alias) for field in fields for alias in field.aliases) if schema.labels else ()
    return Keys(known, aliases=_aliases(fields), other=strays_within(homes), elsewhere=homes, late_aliases=late)


def _track_shape(track: TrackSpec, homes: dict[str, str]) -> Shape:
    known = dict.fromkeys(("boxes", *track.types), shapes.number(0, limits.TRACK))
    return Keys(known, elsewhere=homes, example=f", with {track.types[0]} = 1 or boxes = 7 under it")


def item_shapes(spec: ListSpec, tables: Tables) -> dict[str, Shape]:
    stock = [tables[spec.stock].defaults, *tables[spec.stock].rows] if spec.stock else []
    choices = {key: shapes.one_of((str(spec.fields.get(key, "")), *words)) for key, words in spec.choices.items()}
    return shapes_like(stock) | shapes_like([spec.fields]) | choices


def _list_shape(spec: ListSpec, tables: Tables, homes: dict[str, str], costs: Callable[[], Iterable[str]]) -> Shape:
    def is_of_a_power(key: str, value: Any) -> bool:
        return spec.stock == "powers" and (key == "pool" or (type(value) is int and key in map(fold, costs())))

    return named_items(item_shapes(spec, tables), other=strays(homes, unless=is_of_a_power))


def _specialties_shape(schema: Schema, homes: dict[str, str]) -> Shape:
    traits = [field for field in schema.fields.values() if field.rolls]
    names = shapes.several(shapes.name(), split=True)
    known = {field.key: strays(homes, names, unless=lambda key, value: type(value) is not int) for field in traits}
    other = strays(homes, names)
    return Keys(known, aliases=_aliases(traits), other=other, spelling=open_key, example=', with brawl = ["Kicks"]')


def _standing_shape(schema: Schema, homes: dict[str, str]) -> Shape:
    """A topic may be called as a rating is, but its answer is a word."""
    texts = {fold(key) for key, field in schema.fields.items() if field.style == "text"}
    return shapes.each(strays(homes, shapes.line, unless=lambda key, value: type(value) is str and key not in texts))


def _memory_shape(homes: dict[str, str]) -> Shape:
    """Only a key of the sheet's top is a stray there, since the rules use words such as strength and lethal."""
    homes = {key: home for key, home in homes.items() if home == homes["name"]}
    return Keys(
        dict.fromkeys(_REMEMBERED_BY_TRAIT, shapes.anything), other=strays(homes, strays_within(homes)), doubting=False
    )


def _homes(schema: Schema) -> dict[str, str]:
    """Where each of a sheet's keys belongs, by all its folded names."""
    fields = schema.fields.values()
    parts = (*_TOP_KEYS, *schema.tables, *schema.tracks, *schema.lists, *schema.aliases)
    return folded_homes(
        [
            *((field.label[:3], field.section) for field in fields if field.section == "attributes"),
            *((kind, schema.health.key) for kind in schema.health.types),
            *((key, "experience") for key in ("earned", "spent")),
            *((alias, field.section) for field in fields for alias in field.aliases),
            *((key, "") for key in parts),
            *((field.key, field.section) for field in fields),
        ]
    )


def _as_people_write(shape: Shape, schema: Schema, known: dict[str, Shape], keys: Keys) -> Shape:
    """With traits under headings and by short names, which a sheet that the app wrote has none of."""
    rated = {*schema.tables, "specialties"}

    @cache
    def grouped_reader() -> GroupedSheetReader:
        from gloaming.engine.sheet.reading_groups import GroupedSheetReader

        return GroupedSheetReader(schema, known, keys.key_for)

    def is_plain(key: str, value: Any) -> bool:
        if key not in rated or not isinstance(value, dict):
            return key in known
        if key in schema.sections and key != "disciplines":
            return not any(isinstance(inner, dict) for inner in value.values())
        return value.keys() <= schema.fields.keys()

    def read(reading: Reading, value: Any, place: Place) -> Any:
        if not isinstance(value, dict):
            return shape(reading, value, place)
        memory, first = value.get("memory"), len(reading.findings)
        meant = memory[MEANT] if isinstance(memory, dict) and isinstance(memory.get(MEANT), dict) else {}
        if all(is_plain(*pair) for pair in value.items()):
            doc = shape(reading, value, place)
        else:
            doc = grouped_reader().read(shape, meant, reading, value, place)
        reading.findings[first:] = [
            found
            for found in reading.findings[first:]
            if not (found.warning and "_".join(map(str, found.address[len(place.address) :])) in meant)
        ]
        return doc

    return read


def own_parts(schema: Schema) -> str:
    """All that a chronicle's own kinds change in how a sheet is read. Nothing if they change nothing."""
    fields = [(field.key, field.section, field.group) for field in schema.fields.values() if field.key in schema.own]
    tracks = [(key, track.types) for key, track in schema.tracks.items() if key in schema.own]
    return repr((list(schema.likes), fields, tracks)) if schema.likes or schema.own else ""


def _gathered(shape: Shape, groups: Iterable[str], keys: Iterable[str]) -> Shape:
    """The traits and pools of a chronicle's own kinds stand at a sheet's top, but may be written under `groups`."""
    wanted = frozenset(keys)

    def read(reading: Reading, value: Any, place: Place) -> Any:
        doc: Doc = shape(reading, value, place) or {}
        for group in (group for group in groups if isinstance(doc.get(group), dict)):
            for key in [key for key in doc[group] if key in wanted]:
                address, rating = reading.places.pop((*place.path, group, key)), doc[group].pop(key)
                if key in doc:
                    reading.error(Place((), address), f"{shown(key)} is on this sheet twice. Keep one of them.")
                else:
                    doc[key], reading.places[*place.path, key] = rating, address
            if not doc[group]:
                del doc[group]
        return doc or None

    return read


def _group_shapes(own: list[Field], homes: dict[str, str]) -> dict[str, Shape]:
    table = Keys({field.key: _field_shape(field) for field in own}, elsewhere=homes)

    def read(reading: Reading, value: Any, place: Place) -> Any:
        shape = table if isinstance(value, dict) else shapes.anything
        return shape(reading, value, place)

    stems = ("trait", "pool", *(field.group.removesuffix("s") for field in own if field.group))
    return {name: kept_if_wrong(read) for stem in stems for name in (stem, f"{stem}s")} if own else {}


def sheet_shape(
    schema: Schema,
    tables: Tables,
    *,
    is_template: bool = False,
    is_strict: bool = False,
    costs: Callable[[], Iterable[str]] = tuple,
) -> Shape:
    """`tables` are the system's own, whose rows show what types an item's keys have.

    For a sheet that is new, `is_strict` makes no allowance for older files or for a pack that is gone.
    `costs` gives what powers are paid in, which are keys of a power too.
    """
    top = [field for field in schema.fields.values() if not field.section]
    homes = _homes(schema)
    ledger = {"amount": shapes.any_number, "reason": shapes.line, "session": shapes.count, "dots": shapes.count}
    ledger |= dict.fromkeys(("trait", "list", "item"), shapes.line)
    totals = dict.fromkeys(("earned", "spent"), shapes.any_number)
    known: dict[str, Shape] = {
        "name": shapes.name(limits.NAME),
        "hidden": shapes.flag,
        "retired": shapes.flag,
        "specialties": lazy(partial(_specialties_shape, schema, homes)),
        "conditions": lazy(lambda: named_items(condition_shapes(schema.health.types), elsewhere=homes)),
        "standing": lazy(partial(_standing_shape, schema, homes)),
        "memory": lazy(partial(_memory_shape, homes)),
        "experience": Keys(totals, elsewhere=homes, example=", with earned = 5"),
        "ledger": numbered_items(ledger, required=["amount"], elsewhere=homes),
        **{field.key: _field_shape(field) for field in top},
        "player": _player,
        **{section: _section_shape(schema, section, homes) for section in schema.tables},
        **{key: _track_shape(track, homes) for key, track in schema.tracks.items()},
        **{key: lazy(partial(_list_shape, spec, tables, homes, costs)) for key, spec in schema.lists.items()},
    }
    aliases = {**{alias: key for alias, key in _SPELLINGS.items() if key in known}, **_aliases(top), **schema.aliases}
    if not is_strict:
        known["kind"] = _kind_shape(schema, is_template=is_template)
        # A new pack must not break a sheet that had a key of its owner's by the name of one of its traits.
        known |= {key: kept_if_wrong(known[key]) for key in (*ON_EVERY_SHEET, *schema.own) if key in known}
    own = [field for field in top if field.key in schema.own]
    groups = {key: shape for key, shape in _group_shapes(own, homes).items() if key not in {*known, *aliases}}
    required = {"name": 'name = "Mara Voss"'}
    known |= {**groups, UNREAD: shapes.anything}
    other = strays_within(homes)
    keys = Keys(known, aliases=aliases, other=other, elsewhere=homes, required=required, joined=schema.sections)
    whole = _gathered(keys, groups, (field.key for field in own)) if own else keys
    return with_unread(_as_people_write(whole, schema, known, keys))
