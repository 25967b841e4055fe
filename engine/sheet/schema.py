"""How a rule system describes its character sheet. Reading, editing, drawing and exporting all follow from it."""

from collections.abc import Callable, Container, Iterable, Mapping
from functools import cached_property
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

from gloaming.engine.model.documents import Doc, Path
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import key_of, label_of
from gloaming.engine.sheet.tracks import Track, mark_with_upgrades

# The `Character` whose sheet it is. A character is built on its schema, so a schema cannot name the class.
Owner = Any

Style = Literal["dots", "boxes", "number", "signed", "text"]


class Field(NamedTuple):
    """One value on a sheet, kept in the file's table `section`, or at its top if that is empty.

    `default` and `high` may be functions of the character. A `derived` field is worked out by `default` unless
    the file overrides it. Dots are drawn up to `scale` or the rating. `group`, such as `physical`, tags the pools
    that it is in. `kinds` limits it to some kinds of character: for others it is 0 and not shown. A `sparse` field
    is shown only once it has a value. `in_cast` puts it beside the name in the cast list and the fight,
    where it is called `short` if room is scarce.
    `choices` are offered for a text, and are the only values allowed if it is `strict`. The row of the table
    `stock` that a text names gives the character its effects, as a clan does.
    """

    key: str
    label: str
    style: Style = "dots"
    section: str = ""
    group: str = ""
    default: int | str | Callable[[Owner], int | str] = 0
    low: int = 0
    high: int | Callable[[Owner], int] = 10
    scale: int = 5
    rolls: bool = False
    derived: bool = False
    sparse: bool = False
    in_cast: bool = False
    kinds: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    choices: tuple[str, ...] = ()
    strict: bool = False
    short: str = ""
    stock: str = ""

    @property
    def path(self) -> Path:
        return (self.section, self.key) if self.section else (self.key,)


def traits(section: str, group: str, labels: str, **settings: Any) -> list[Field]:
    """Ratings that can be rolled, from their comma-separated names."""
    return [
        Field(key_of(label), label, section=section, group=group, rolls=True, **settings)
        for label in labels.split(", ")
    ]


def text_field(label: str, **settings: Any) -> Field:
    return Field(key_of(label), label, "text", **{"default": "", **settings})


class TrackSpec(NamedTuple):
    """A damage track, kept as the file's table `key`. `types` runs from lightest to worst.

    `penalty` is 0 or negative. `state` is a word such as "Impaired" or the name of a health level, or nothing.
    """

    key: str
    label: str
    types: tuple[str, ...]
    boxes: Callable[[Owner], int]
    mark: Callable[[Track, str, int], Track] = mark_with_upgrades
    penalty: Callable[[Owner, Track], int] = lambda who, track: 0
    state: Callable[[Owner, Track], str] = lambda who, track: ""


class ListSpec(NamedTuple):
    """A list of named items, such as weapons, kept as `[[key]]`.

    `fields` gives an item's other keys with their defaults, which also set their types. An item whose name is in
    the data table `stock` takes what it leaves out from there. `describe` words an item's details.
    `numbers` is set for gear: the keys of which an item in no table needs one, or else draws a warning. That
    says what it `counts_as`, where there is more to say than its details. The effects of a `wielded`
    item count only in a deed that is done with it.
    """

    key: str
    label: str
    singular: str
    fields: Mapping[str, int | str | bool] = MappingProxyType({})
    stock: str = ""
    kinds: tuple[str, ...] = ()
    describe: Callable[[Doc], str] | None = None
    choices: Mapping[str, tuple[str, ...]] = MappingProxyType({})
    numbers: tuple[str, ...] = ()
    counts_as: Callable[[Doc], str] | None = None
    wielded: bool = False


class Section(NamedTuple):
    """A table of ratings that takes any name, such as `[merits]`, beside the fields declared in it.

    A rating has the effects of the row of its name in the table `stock`. `implied` gives the least ratings that
    follow from the sheet's lists, and must read nothing else. `shared` is a key of table.toml, under which a table
    of this section's name holds the ratings that all the players' characters have together.
    """

    key: str
    label: str
    singular: str
    kinds: tuple[str, ...] = ()
    stock: str = ""
    implied: Callable[[Owner], Mapping[str, int]] | None = None
    shared: str = ""


CONDITIONS = "conditions"
# Where a document keeps what was written under a known key, in a shape that cannot be read.
UNREAD = "unread"
# What any sheet or template may hold beside the parts of its schema.
SHEET_KEYS = (
    *("name", "hidden", "retired", "specialties", CONDITIONS, "standing", "memory", "experience", "ledger"),
    *("traits", "pools", "about", "aliases", "id", UNREAD),
)


class Block(NamedTuple):
    """A titled column on the sheet. Each key names a field, a track, a list or an open section.

    The conditions come last on a sheet, unless a block has `CONDITIONS` as its only key.
    """

    title: str
    keys: tuple[str, ...]


def block(title: str, fields: Iterable[Field]) -> Block:
    return Block(title, tuple(field.key for field in fields))


COMMON_FIELDS = (
    text_field("Player"),
    text_field("Concept"),
    text_field("Notes"),
    Field("pool", "Pool", "number", high=200, sparse=True),
)
SAVED_ROLLS = ListSpec("rolls", "Saved rolls", "saved roll", {"line": "", "key": 0})


# Every system's sheet can hold these, whether or not its rulebook speaks of them.
GEAR = ListSpec("gear", "Gear", "gear", {"note": ""}, stock="gear")
POWERS = ListSpec("powers", "Powers", "power", {"cost": "", "pool": "", "note": ""}, stock="powers")
MERITS = Section("merits", "Merits", "merit", stock="merits")


class _Tracks(dict[str, TrackSpec]):
    """A line may name a track that only another kind of character has."""

    def __missing__(self, key: str) -> TrackSpec:
        raise Refusal(f"That kind of character has no {label_of(key)} track.")


class Schema:
    """A system's whole sheet. The first of `kinds` is the default, and the first track is Health.

    `layout` is bands of up to three blocks, top to bottom. `headline` is the text fields shown under the name.
    `aliases` maps other names for a file's tables, such as `abilities`, to `attributes` or `skills`.
    `values` are worked-out numbers that effects may read and change, though no sheet holds them.
    `labels` gives what one sheet calls some of the fields, by key. Each must be among that field's aliases.
    `way_tables` are those that a condition's `ways_in` may name.
    `effect_words` is how the wording of effects says the system's own words: `difficulty`, and what is granted.

    Every sheet also has `name`, `kind`, `hidden`, `retired`, `[specialties]` (trait to a list of names),
    `[[conditions]]`, `[[rolls]]`, `[standing]` (topic to answer) and `[memory]` (what the rules remember).

    A chronicle's own kinds make another schema of it, in `effects/kinds.py`. That has every kind's parts, and a
    character's own `schema` has only the tracks and the layout of its kind.
    """

    def __init__(
        self,
        *,
        kinds: tuple[str, ...],
        fields: Iterable[Field],
        tracks: Iterable[TrackSpec],
        layout: Iterable[Iterable[Block]],
        lists: Iterable[ListSpec] = (),
        sections: Iterable[Section] = (),
        headline: tuple[str, ...] = (),
        aliases: Mapping[str, str] = MappingProxyType({}),
        values: Mapping[str, Callable[[Owner], int]] = MappingProxyType({}),
        labels: Callable[[Owner], Mapping[str, str]] | None = None,
        way_tables: tuple[str, ...] = (),
        effect_words: Mapping[str, str] = MappingProxyType({}),
    ) -> None:
        self.kinds = kinds
        kind = text_field("Kind", default=kinds[0], choices=kinds, strict=True)
        self.fields = {field.key: field for field in (kind, *COMMON_FIELDS, *fields)}
        self.tracks = _Tracks((track.key, track) for track in tracks)
        self.lists = {spec.key: spec for spec in (*lists, SAVED_ROLLS)}
        self.sections = {section.key: section for section in sections}
        self.layout = tuple(tuple(band) for band in layout)
        self.headline = headline
        self.aliases = aliases
        self.values = values
        self.labels = labels
        self.way_tables = way_tables
        self.effect_words = effect_words
        # The kind that one follows if nothing says which.
        self.plain_kind = "mortal" if "mortal" in kinds else kinds[0]
        # For a chronicle's own kinds: the stock kind whose rules each follows, and the keys of their point pools.
        self.likes: Mapping[str, str] = {}
        self.pools: tuple[str, ...] = ()
        # Whether each of their parts is a trait, a pool or a track, and which numbers a formula gives.
        self.own: Mapping[str, str] = {}
        self.by_formula: Container[str] = ()
        self.by_kind: Mapping[str, Schema] = {}

    def with_changes(self, **changes: Any) -> "Schema":
        schema = Schema.__new__(Schema)
        # What a cached property has worked out would be stale.
        kept = {key: value for key, value in vars(self).items() if not hasattr(Schema, key)}
        vars(schema).update(kept | changes)
        schema.tracks = _Tracks(schema.tracks)
        return schema

    def stock_kind(self, kind: str) -> str:
        """The kind whose rules that one follows. A sheet may name one whose pack is gone."""
        return self.likes.get(kind, kind) if kind in self.kinds else self.plain_kind

    def of_kind(self, kind: str) -> "Schema":
        return self.by_kind.get(kind) or self.by_kind.get(self.plain_kind, self)

    @cached_property
    def tables(self) -> tuple[str, ...]:
        """The file's tables of ratings, open or not."""
        sections = (field.section for field in self.fields.values() if field.section)
        return tuple(dict.fromkeys([*sections, *self.sections]))

    @cached_property
    def stocked_fields(self) -> list[Field]:
        return [field for field in self.fields.values() if field.stock]

    @cached_property
    def source_keys(self) -> tuple[str, ...]:
        """The keys of a sheet that its effects depend on."""
        stocked = (field.path[0] for field in self.stocked_fields)
        return ("kind", "player", CONDITIONS, *self.lists, *self.sections, *stocked)

    @cached_property
    def table_source_keys(self) -> tuple[str, ...]:
        """Likewise the keys of table.toml."""
        return (CONDITIONS, *dict.fromkeys(section.shared for section in self.sections.values() if section.shared))

    @cached_property
    def _keys(self) -> dict[str, str]:
        names = {key_of(name): field.key for field in self.fields.values() for name in (field.label, *field.aliases)}
        return names | {key: key for key in self.fields}

    def key_for(self, word: str) -> str:
        """The field's key for its label or an alias. Any other word is returned as it is."""
        return self._keys.get(word, word)

    @cached_property
    def health(self) -> TrackSpec:
        return next(iter(self.tracks.values()))


def open_field(section: str, key: str) -> Field:
    """The field for a name that someone added to an open section."""
    return Field(key, label_of(key), section=section, rolls=True, sparse=True)
