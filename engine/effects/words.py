"""All the words that one chronicle's rules may use, for finding those that mean nothing."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from gloaming.engine.effects.lexicon import Lexicon
from gloaming.engine.effects.model import Activity, Effect, Step
from gloaming.engine.effects.reading import RowReader
from gloaming.engine.effects.ways import use_in, ways_of
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.text import fold, key_of
from gloaming.engine.sheet.conditions import texts_in
from gloaming.engine.sheet.items import has_rules
from gloaming.engine.sheet.schema import CONDITIONS, Schema
from gloaming.engine.sheet.tables import Tables

# The outcomes that a power's steps may wait for in any system.
ANY_OUTCOMES = ("success", "failure", "critical", "always")


def selectors_of(lexicon: Lexicon, schema: Schema) -> list[str]:
    """The system's own, each group of traits, and each trait."""
    fields = [field for field in schema.fields.values() if field.rolls]
    words = (*lexicon.rolls, *(field.group for field in fields), *(field.key for field in fields))
    return [word for word in dict.fromkeys(words) if word and word not in lexicon.lacks]


def usable_tables(schema: Schema) -> list[str]:
    """Those whose rows a sheet holds as items or ratings, and so can use."""
    stocks = (*(spec.stock for spec in schema.lists.values()), *(part.stock for part in schema.sections.values()))
    return list(dict.fromkeys(filter(None, stocks)))


def source_tables(schema: Schema) -> list[str]:
    """Those whose rows give a character their effects."""
    fields = (field.stock for field in schema.stocked_fields)
    return list(dict.fromkeys([CONDITIONS, *usable_tables(schema), "kinds", *fields, *schema.way_tables]))


def way_as_row(row: Doc, way: Doc) -> Doc:
    """One way to use a power, with only the effects that it adds."""
    return {"name": row.get("name", ""), **use_in(row, way), "effects": way.get("effects", [])}


class Rules:
    """What one row does, as far as it can be read."""

    def __init__(self, row: Doc) -> None:
        self.row = row
        reader = RowReader(row)
        self.effects: list[Effect] = [effect for _, effect in reader.effects()]
        self.activity = reader.activity() or Activity()
        self.steps: list[Step] = [step for _, step in reader.placed_steps]

    @property
    def roll_tags(self) -> list[str]:
        """Those of its use and of the roll that resists it, or a weapon's own."""
        of_use = (word for tag in self.activity.tags for word in (tag, f"resist_{tag}"))
        return [*of_use, *map(key_of, texts_in(self.row.get("tags", ())))]

    @property
    def harm_tags(self) -> list[str]:
        return [*(tag for step in self.steps for tag in step.tags), *(t for one in self.effects for t in one.tags)]

    def words_asked_for(self) -> Iterator[str]:
        for when in (*(effect.when for effect in self.effects), *(step.when for step in self.steps)):
            yield from (test.word for predicate in when for test in predicate.tests)
        for effect in self.effects:
            yield from (*effect.on, *map(key_of, (*effect.prevents, *effect.suspends)))


@dataclass
class Words:
    """The tags, moments, numbers and names that mean something under one chronicle's rules.

    `commands` is the names and tags of those that a character does, and `actions` the kinds of action.
    `turn` is those kinds of which a turn holds a number. What the tables add is read only if it is asked for.
    """

    system: str
    tables: Tables
    lexicon: Lexicon
    outcomes: Collection[str]
    commands: Collection[str]
    actions: Collection[str]
    turn: Collection[str]
    currencies: Collection[str]
    tests: Collection[str]

    @property
    def schema(self) -> Schema:
        return self.tables.schema

    def _had(self, words: Iterable[str]) -> list[str]:
        return [word for word in words if word not in self.lexicon.lacks]

    def lack(self, word: str) -> str:
        """Why the system has nothing for that word, or nothing."""
        return next((reason for lacked, reason in self.lexicon.lacks.items() if fold(lacked) == fold(word)), "")

    @cached_property
    def rolls(self) -> list[str]:
        return selectors_of(self.lexicon, self.schema)

    @cached_property
    def damage_types(self) -> list[str]:
        return list(dict.fromkeys(kind for track in self.schema.tracks.values() for kind in track.types))

    @cached_property
    def harms(self) -> list[str]:
        return self._had([*self.lexicon.harm, *self.damage_types, *self.schema.tracks])

    @cached_property
    def moments(self) -> list[str]:
        return self._had(self.lexicon.moments)

    @cached_property
    def deeds(self) -> list[str]:
        """What can be prevented."""
        return self._had([*self.commands, *self.actions, *self.lexicon.actions])

    @cached_property
    def ratings(self) -> list[str]:
        return [field.key for field in self.schema.fields.values() if field.style != "text"]

    @cached_property
    def stats(self) -> list[str]:
        """What a stat effect may change, but for the ceiling of each rating."""
        tracks = (f"{key}.{part}" for key in self.schema.tracks for part in ("boxes", "penalty"))
        return [*self.ratings, *self.schema.values, *tracks, *(f"actions.{key_of(action)}" for action in self.turn)]

    def is_merit(self, key: str) -> bool:
        """Whether an open section's table has a row for that rating."""
        stocks = {section.stock for section in self.schema.sections.values() if section.stock}
        return any(self.tables[stock].find_rated(key) for stock in stocks)

    def is_row(self, name: str) -> bool:
        return any(self.tables[table].find(name) for table in source_tables(self.schema))

    def row_names(self, tables: Iterable[str] = ()) -> list[str]:
        return [name for table in tables or source_tables(self.schema) for name in self.tables[table].names]

    @cached_property
    def _rules(self) -> list[Rules]:
        rows = (row for table in source_tables(self.schema) for row in self.tables[table].rows)
        ruled = [row for row in rows if has_rules(row) or row.get("tags")]
        return [*map(Rules, ruled), *(Rules(way_as_row(row, way)) for row in ruled for way in ways_of(row))]

    @cached_property
    def own_roll_tags(self) -> list[str]:
        """Those that the tables' powers and weapons give their rolls, and the names of rolls that rows add."""
        of_rules = (tag for rules in self._rules for tag in rules.roll_tags)
        return list(dict.fromkeys([*of_rules, *self._named_rolls()]))

    def _named_rolls(self) -> Iterator[str]:
        """A table of moves or the like tags each roll with its row's name, as its first rows show."""
        for table in self.tables.names:
            keys = [key_of(name) for name in self.tables[table].names]
            if keys and all(key in self.lexicon.rolls for key in keys[:3]):
                yield from keys

    @cached_property
    def groups(self) -> list[str]:
        """Of effects."""
        return list(dict.fromkeys(effect.group for rules in self._rules for effect in rules.effects if effect.group))

    @cached_property
    def effect_names(self) -> list[str]:
        return list(dict.fromkeys(effect.name for rules in self._rules for effect in rules.effects if effect.name))

    @cached_property
    def own_harm_tags(self) -> list[str]:
        return list(dict.fromkeys(tag for rules in self._rules for tag in rules.harm_tags))

    @cached_property
    def asked_for(self) -> set[str]:
        """The words that any effect in the tables waits for or prevents."""
        return {word for rules in self._rules for word in rules.words_asked_for()}
