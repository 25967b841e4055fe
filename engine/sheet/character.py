"""One character, read from and written to a draft of the table's state."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from gloaming.engine.model import limits
from gloaming.engine.model.documents import (
    CHARACTERS,
    CHRONICLE,
    TABLE,
    Doc,
    Path,
    character_doc,
    is_hidden,
    item_step,
    named,
    value_at,
)
from gloaming.engine.model.draft import Draft
from gloaming.engine.model.mentions import mention
from gloaming.engine.model.rolls import Term
from gloaming.engine.model.text import fold, key_of, label_of
from gloaming.engine.sheet.conditions import Condition, condition_from, switched_on
from gloaming.engine.sheet.items import filled_in, overlaid
from gloaming.engine.sheet.memo import CachingHandle
from gloaming.engine.sheet.schema import CONDITIONS, Field, Section, TrackSpec, open_field
from gloaming.engine.sheet.tables import Tables
from gloaming.engine.sheet.tracks import Track

Kept = TypeVar("Kept")
_NOTHING: Doc = {}


class Character(CachingHandle):
    """Reads and writes one character's sheet, with its defaults and effects. It always sees the draft's latest values.

    In an f-string it is a mention, which each seat reads as the name or as "someone". Never put `name` in a sentence.
    """

    def __init__(self, character_id: str, draft: Draft, tables: Tables, *, is_affected: bool = True) -> None:
        self.id = character_id
        self.schema = tables.schema
        self.tables = tables
        self.is_affected = is_affected
        self._draft = draft
        self._doc = character_doc(character_id)
        self._memo = tables.memos[character_id]
        if self.schema.by_kind:
            self._follow_kind()

    def _follow_kind(self) -> None:
        whole = self.tables.schema
        self.schema = whole.of_kind(self._draft.state.get(self._doc, _NOTHING).get("kind", whole.kinds[0]))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Character) and other.id == self.id

    def __hash__(self) -> int:
        return hash(self.id)

    def __str__(self) -> str:
        return mention(self.id)

    @property
    def name(self) -> str:
        return str(self.sheet["name"])

    @property
    def own_kind(self) -> str:
        """As the sheet has it."""
        kind: str = self.sheet.get("kind") or self.schema.kinds[0]
        return kind

    @property
    def kind(self) -> str:
        """The stock kind whose rules the character follows."""
        return self.schema.stock_kind(self.own_kind)

    @property
    def kinds(self) -> tuple[str, str]:
        own = self.own_kind
        return self.schema.stock_kind(own), own

    @property
    def is_fighting(self) -> bool:
        return self.id in self._draft.state.get(TABLE, _NOTHING).get("fight", _NOTHING).get("order", ())

    @property
    def turn(self) -> str:
        """Names the round of the fight that the character is in, if any."""
        fight = self._draft.get(TABLE, "fight")
        return f"{fight.get('id', 0)}-{fight.get('round', 1)}" if self.is_fighting else ""

    def fellow(self, character_id: str) -> Character | None:
        """Another character at the same table, unless they have been deleted."""
        if CHARACTERS + character_id not in self._draft.state:
            return None
        return handle_on(character_id, self._draft, self.tables)

    def unaffected(self) -> Character:
        """The same character, whose numbers read as the sheet has them, whatever effects there are."""
        return Character(self.id, self._draft, self.tables, is_affected=False)

    @property
    def is_vampire(self) -> bool:
        return self.kind == "vampire"

    @property
    def player(self) -> str:
        """The seat that plays this character. Empty for the Storyteller's."""
        player: str = self.sheet.get("player", "")
        return player

    @property
    def hidden(self) -> bool:
        return is_hidden(self.sheet)

    @property
    def retired(self) -> bool:
        return bool(self.sheet.get("retired"))

    @property
    def flat_pool(self) -> int:
        """The one pool of an opponent who has no full sheet, or 0."""
        return int(self.sheet.get("pool", 0))

    def get(self, *path: str, default: Any = None) -> Any:
        value = value_at(self._draft.state.get(self._doc), path)
        return default if value is None else value

    def put(self, path: Path, value: Any) -> None:
        self._draft.put(self._doc, path, value)
        if path == ("kind",):
            self._follow_kind()

    def recall(self, key: str, default: Kept) -> Kept:
        """Something that the rules keep between commands, such as the turn in which Willpower was last spent.

        A person may have edited it, so a value that is not of the default's type is passed over.
        """
        value: Kept = self.get("memory", key)
        return value if type(value) is type(default) else default

    def recall_counts(self, key: str) -> Counter[str]:
        """Several remembered numbers by name. One that is missing reads as 0."""
        table: Doc = self.recall(key, {})
        return Counter({name: number for name, number in table.items() if type(number) is int})

    def remember(self, key: str, value: Any) -> None:
        self.put(("memory", key), value)

    def house_rule(self, key: str) -> Any:
        return self._draft.get(CHRONICLE, "house_rules", key, default=self.tables.house_defaults.get(key))

    def has_part(self, kinds: tuple[str, ...]) -> bool:
        """Whether a part of the sheet that is limited to `kinds` applies."""
        if not kinds:
            return True
        own = self.own_kind
        return own in kinds or self.schema.stock_kind(own) in kinds

    @property
    def fields(self) -> list[Field]:
        """The fields of this kind of character, and those added to open sections."""
        names = str(self.recall("spellings", _NOTHING)), str(self.schema.labels and self.schema.labels(self))
        return list(self.cached_by_sources(("fields", self.is_affected, names), self._fields))

    def _fields(self) -> list[Field]:
        declared = [field for field in self.schema.fields.values() if self.has_part(field.kinds)]
        added = [
            self._open_field(section.key, key)
            for section in self.schema.sections.values()
            for key in self.ratings_enjoyed(section)
            if key not in self.schema.fields
        ]
        return [*map(self._as_called, declared), *added] if self.schema.labels else declared + added

    def _as_called(self, field: Field) -> Field:
        """Under this sheet's name for it. The usual name is still understood."""
        label = self.schema.labels(self).get(field.key) if self.schema.labels and field.aliases else None
        return field._replace(label=label, aliases=(field.label, *field.aliases)) if label else field

    def field(self, key: str) -> Field:
        if field := self.schema.fields.get(key):
            return self._as_called(field) if self.schema.labels else field
        sections = (section.key for section in self.schema.sections.values() if key in self.ratings_enjoyed(section))
        first_section = next(iter(self.schema.sections), "")
        return self._open_field(next(sections, first_section), key)

    def _open_field(self, section: str, key: str) -> Field:
        """A key has no brackets or capitals, so its label is the one that was typed, or else follows its row."""
        field = open_field(section, key)
        typed = self.recall("spellings", _NOTHING).get(key)
        if isinstance(typed, str) and key_of(typed) == key:
            return field._replace(label=typed)
        part = self.schema.sections.get(section)
        row = self.tables[part.stock].find_rated(key) if "_" in key and part and part.stock else None
        if row and key.startswith(stem := f"{key_of(row['name'])}_"):
            return field._replace(label=f"{row['name']} ({label_of(key.removeprefix(stem))})")
        return field

    def changes_to(self, stat: str, base: int) -> list[Term]:
        """What effects do to one of the character's numbers."""
        if not self.is_affected or stat in self._unchanged_numbers():
            return []
        return self.cached((stat, base), lambda: self._changes_to(stat, base))

    def _changes_to(self, stat: str, base: int) -> list[Term]:
        is_shared = False
        for section in self.schema.sections.values():
            if section.shared and (shared := self.ratings_shared(section).get(stat, 0)):
                is_shared = True
                if shared > base:
                    lent = Term(f"from the {section.shared}", shared - base)
                    return [lent, *(self.tables.changes_to(self, stat, shared) or ())]
        if (changes := self.tables.changes_to(self, stat, base)) is None and not is_shared:
            self._unchanged_numbers().add(stat)
        return changes or []

    def changed(self, stat: str, base: int) -> int:
        changes = self.changes_to(stat, base)
        return base + sum(term.value for term in changes) if changes else base

    def rating(self, key: str) -> int:
        """A number as it counts now, with any effects on it."""
        return self.cached(("rating", key), lambda: self._rating(key))

    def _rating(self, key: str) -> int:
        base = self.base(key)
        if not (changes := self.changes_to(key, base)):
            return base
        return max(min(base, self.field(key).low, 0), base + sum(term.value for term in changes))

    def value(self, key: str) -> int:
        """One of the schema's `values`."""
        return self.changed(key, self.schema.values[key](self))

    def base(self, key: str) -> int:
        """A number on the sheet, or its default. A name that the sheet lacks is 0."""
        field = self.field(key)
        if not self.has_part(field.kinds):
            return 0
        section = self.schema.sections.get(field.section)
        value = self.ratings_in(section).get(key) if section and section.implied else self.get(*field.path)
        # A sheet's last good version may be older than the pack that made this key a trait.
        if isinstance(value, int):
            return value
        # An Attribute and a Skill together make the flat pool, and the Attribute has the odd die.
        if field.section == "attributes" and self.flat_pool:
            return (self.flat_pool + 1) // 2
        if field.section == "skills" and self.flat_pool:
            return self.flat_pool // 2
        return int(field.default(self) if callable(field.default) else field.default)

    def ratings_in(self, section: Section) -> Mapping[str, int]:
        """An open section's ratings, as written or as the sheet implies them."""
        written: Mapping[str, int] = self.sheet.get(section.key, _NOTHING)
        if section.implied is None:
            return written
        implied = self.worked_out(section.implied)
        return {key: max(written.get(key, 0), implied.get(key, 0)) for key in (*written, *implied)}

    def ratings_shared(self, section: Section) -> Mapping[str, int]:
        """Those that the character has only as one of the players' group."""
        if not (section.shared and self.is_affected and self.player):
            return _NOTHING
        held: Doc = self._draft.get(TABLE, section.shared, section.key, default=_NOTHING)
        return held

    def ratings_enjoyed(self, section: Section) -> Mapping[str, int]:
        """The higher of the character's own and the group's."""
        own = self.ratings_in(section)
        if not (shared := self.ratings_shared(section)):
            return own
        return {key: max(own.get(key, 0), shared.get(key, 0)) for key in (*own, *shared)}

    def ceiling(self, key: str) -> int:
        high = self.field(key).high
        return self.changed(f"{key}.max", high(self) if callable(high) else high)

    def set(self, key: str, value: int) -> int:
        """Set a number, held within its range, and return what it became."""
        field = self.field(key)
        value = max(field.low, min(self.ceiling(key), value))
        if value != self.base(key):
            self.put(field.path, value)
        return value

    def adjust(self, key: str, by: int) -> int:
        return self.set(key, self.base(key) + by)

    def text(self, key: str) -> str:
        field = self.schema.fields[key]
        return str(self.get(*field.path) or (field.default(self) if callable(field.default) else field.default))

    def term(self, key: str) -> Term:
        """A rating as part of a pool."""
        return Term(self.field(key).label, self.rating(key), self.id, trait=True, role=key)

    def terms(self, key: str) -> list[Term]:
        """The same as the sheet's own rating, and then each effect on it by name."""
        return list(self.cached(("terms", key), lambda: self._terms(key)))

    def _terms(self, key: str) -> list[Term]:
        base = self.base(key)
        terms = [Term(self.field(key).label, base, self.id, trait=True, role=key), *self.changes_to(key, base)]
        if short := self.rating(key) - sum(term.value for term in terms):
            terms[-1] = terms[-1]._replace(value=terms[-1].value + short)
        return [term for term in terms if term.value or term.trait]

    def specialties(self, key: str) -> list[str]:
        return list(self.get("specialties", key, default=()))

    def track(self, key: str = "") -> Track:
        """A damage track; Health if none is named."""
        spec = self.schema.tracks[key] if key else self.schema.health
        return self.cached(("track", spec.key), lambda: self._track(spec))

    def _track(self, spec: TrackSpec) -> Track:
        written = self.sheet.get(spec.key)
        held = written if isinstance(written, dict) else _NOTHING
        boxes = max(1, min(limits.TRACK, self.changed(f"{spec.key}.boxes", held.get("boxes") or spec.boxes(self))))
        return Track(boxes, spec.types, tuple([held.get(kind, 0) for kind in spec.types])).fitted()

    def set_track(self, track: Track, key: str = "") -> None:
        key = key or self.schema.health.key
        for kind, boxes in zip(track.types, track.marks, strict=True):
            if boxes != self.get(key, kind, default=0):
                self.put((key, kind), boxes)

    def penalty(self, key: str = "") -> int:
        spec = self.schema.tracks[key] if key else self.schema.health
        return min(0, self.changed(f"{spec.key}.penalty", spec.penalty(self, self.track(spec.key))))

    def items(self, key: str) -> list[Doc]:
        """A list's items, with what each leaves out filled in from the stock and the defaults."""
        return list(self.cached_by_sources(("items", key), lambda: self._items(key)))

    def _items(self, key: str) -> list[Doc]:
        spec, held = self.schema.lists[key], self.sheet.get(key, ())
        return [
            filled_in(spec.fields, self.tables[spec.stock].find(one["name"]) if spec.stock else None, one)
            for one in held
        ]

    def item(self, key: str, name: str) -> Doc | None:
        return next((item for item in self.items(key) if fold(item["name"]) == fold(name)), None)

    def set_item(self, key: str, name: str, /, **values: Any) -> None:
        """Add the item if it is new, and set these of its keys."""
        self.put((key, named(name)), {**self.get(key, named(name), default={"name": name}), **values})

    def remove_item(self, key: str, name: str) -> None:
        self.put((key, named(name)), None)

    def names_of(self, item: str) -> frozenset[str]:
        """Folded: an item's own name, and that of the weapon in the table that it is."""
        return self.cached_by_sources(("names", item), lambda: self._names_of(item))

    def _names_of(self, item: str) -> frozenset[str]:
        row = self.tables["weapons"].find(item) if item else None
        return frozenset(fold(name) for name in (item, row.get("is", row["name"]) if row else "") if name)

    def holds(self, name: str) -> bool:
        """Whether any list or open section has something of that name."""
        return self.cached_by_sources(("holds", name, self.is_affected), lambda: self._holds(name))

    def _holds(self, name: str) -> bool:
        step, sheet = named(name), self.sheet
        is_listed = any(item_step(item) == step for key in self.schema.lists for item in sheet.get(key, ()))
        return is_listed or any(
            sheet.get(section.key, _NOTHING).get(key_of(name)) or self.ratings_shared(section).get(key_of(name))
            for section in self.schema.sections.values()
        )

    def condition_row(self, name: str, power: str = "") -> Doc:
        """What a condition is before the sheet's own details. `power` is where a switched-on power is held."""
        if not power:
            return self.tables[CONDITIONS].find(name) or {"name": name}
        part = self.schema.lists.get(power) or self.schema.sections.get(power)
        held = self.item(power, name) if power in self.schema.lists else None
        stock = part.stock if part and part.stock else "powers"
        return switched_on(held or self.tables[stock].find(name) or {"name": name})

    def _conditions_from(self, items: Iterable[Doc]) -> list[Condition]:
        conditions = []
        for item in items:
            row = self.condition_row(item["name"], item.get("power", ""))
            conditions.append(condition_from({**overlaid(self._in_its_way(row, item), item), "name": row["name"]}))
        return conditions

    def _in_its_way(self, row: Doc, item: Doc) -> Doc:
        """A condition that has its ways in a table takes the keys of the row that its way names."""
        table, way = row.get("ways_in"), item.get("way")
        return overlaid(row, self.tables[table].find(way) or {}) if way and table in self.schema.way_tables else row

    def _own_conditions(self) -> list[Condition]:
        return self._conditions_from(self.sheet[CONDITIONS])

    @property
    def conditions(self) -> list[Condition]:
        return self.worked_out(Character._own_conditions) if CONDITIONS in self.sheet else []

    @property
    def surroundings(self) -> list[Condition]:
        """The conditions of the scene, which are on everyone."""
        return self._conditions_from(self._draft.state.get(TABLE, _NOTHING).get(CONDITIONS, ()))

    def condition(self, name: str) -> Condition | None:
        if CONDITIONS not in self.sheet:
            return None
        return next((held for held in self.conditions if fold(held.name) == fold(name)), None)

    def has(self, condition: str) -> bool:
        return CONDITIONS in self.sheet and named(condition) in self.worked_out(Character._condition_steps)

    def _condition_steps(self) -> frozenset[str]:
        return frozenset(map(item_step, self.sheet[CONDITIONS]))

    @property
    def is_helpless(self) -> bool:
        """Whether a condition such as Torpor or Staked keeps the character from doing anything."""
        return "conditions" in self.sheet and any(held.helpless for held in self.conditions)

    def label(self, key: str) -> str:
        """What people call a key of this sheet."""
        if key in self.schema.fields:
            return self.field(key).label
        part = self.schema.tracks.get(key) or self.schema.lists.get(key)
        if part is None and any(key in self.sheet.get(section, ()) for section in self.schema.sections):
            return self.field(key).label
        return part.label if part else label_of(key)


def handle_on(character_id: str, draft: Draft, tables: Tables) -> Character:
    """One serves for the whole of a draft, unless its schema must follow a kind that can change."""
    if (who := draft.handles.get(character_id)) is None:
        who = Character(character_id, draft, tables)
        if not tables.schema.by_kind:
            draft.handles[character_id] = who
    return who
