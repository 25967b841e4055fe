"""The sheet that a file is being read into, under one chronicle's schema and tables."""

from __future__ import annotations

from typing import Any

from gloaming.engine.importers.stock import plain_name, row_meant
from gloaming.engine.importers.values import Node
from gloaming.engine.model import limits
from gloaming.engine.model.documents import Doc, named, pruned, value_at, with_value
from gloaming.engine.model.text import fold, key_of, label_of
from gloaming.engine.sheet.schema import Field
from gloaming.engine.sheet.tables import DataTable, Tables

_LONGEST_NOTE = 100
_MOST_DOTS = 10


def _of_a_kind(table: DataTable, name: str) -> Doc | None:
    """`Haven: Security System` is that row, if it is one of a haven's. `Contacts: Security` is still Contacts."""
    kind, _, own = name.partition(": ")
    row = table.find(own) if own else None
    return row if row and any(fold(alias).startswith(fold(kind)) for alias in row.get("aliases", ())) else None


class NewSheet:
    """The sheet that an importer fills in.

    A method that is given a `Node` reads it only if the sheet has a place for it.
    `remarks` say how something was read. `stated` has the file's word on numbers that the rules work out.
    """

    def __init__(self, tables: Tables, name: str, kind: str, synonyms: dict[str, str]) -> None:
        self.tables = tables
        self.schema = tables.schema
        self.doc: Doc = {"name": name, "kind": kind}
        self.paragraphs: list[str] = []
        self.remarks: list[str] = []
        self.stated: dict[str, int] = {}
        fields = self.schema.fields
        self._fields = {fold(alias): field for field in fields.values() if field.section for alias in field.aliases}
        self._fields |= {fold(key): field for key, field in fields.items()}
        self._fields |= {word: fields[key] for word, key in synonyms.items()}

    def has_part(self, kinds: tuple[str, ...]) -> bool:
        return not kinds or self.doc["kind"] in kinds

    def field(self, name: str, section: str | None = None) -> Field | None:
        """The field of that name, if this kind of character has it."""
        field = self._fields.get(fold(name))
        return field if field and self.has_part(field.kinds) and section in (None, field.section) else None

    def set(self, field: Field, value: int | str) -> None:
        self.doc = with_value(self.doc, field.path, value)

    def number(self, key: str, node: Node, *, zero_is_unset: bool = False) -> None:
        if field := self.field(key):
            high = limits.TRACK if callable(field.high) else field.high
            value = node.number(-1, low=field.low, high=high)
            if value > 0 or (value == 0 and not zero_is_unset):
                self.set(field, value)

    def text(self, key: str, node: Node, text: str | None = None) -> None:
        """A field that names a row takes that row's spelling. `text` is what the node stands for, if not itself."""
        if (field := self.field(key)) and node and key not in self.doc:
            read = " ".join(node.prose().split()) if text is None else text
            if text is not None:
                node.text()
            row = self.row(field.stock, read) if field.stock and read else None
            if read:
                self.set(field, row["name"] if row else read)

    def row(self, table: str, name: str) -> Doc | None:
        if row := self.tables[table].find(name):
            return row
        if row := row_meant(self.tables[table], name):
            self.remarks.append(f"“{name}” is read as {row['name']}.")
        return row

    # Ratings.

    def trait(self, section: str, name: str, node: Node) -> str:
        """Rate one of the sheet's own traits, and return its key."""
        field = self.field(name, section)
        if field is None or self.rating(section, field.key):
            return ""
        self.number(field.key, node, zero_is_unset=section != "attributes")
        return field.key

    def rating(self, section: str, key: str) -> int:
        return int(self.doc.get(section, {}).get(key, 0))

    def open_key(self, section: str, name: str) -> str:
        """Where a rating of any name goes in an open section, or nothing if it cannot."""
        if field := self.field(name, section):
            return field.key
        key = key_of(name)[: limits.NAME]
        is_taken = fold(key) in self._fields or any(
            self.rating(other, key) for other in self.schema.sections if other != section
        )
        return key if self.has_part(self.schema.sections[section].kinds) and key[:1].isalpha() and not is_taken else ""

    def stock_label(self, section: str, name: str) -> str:
        """A rating's name as its row has it, with anything that tells it from others of that row in brackets."""
        name, stock = plain_name(name), self.schema.sections[section].stock
        if not stock or self.field(name, section):
            return name
        stem, bracket, rest = name.partition(" (")
        table = self.tables[stock]
        if row := table.find(name) or _of_a_kind(table, name):
            return str(row["name"])
        row = table.find(stem) if table.find_rated(key_of(name)) else self.row(stock, stem)
        return f"{row['name']}{bracket}{rest}" if row else name

    def rate(self, section: str, label: str, dots: int) -> str:
        """Give a rating of an open section at least these dots, and return its key if it has a place."""
        if key := self.open_key(section, label):
            self.doc.setdefault(section, {})[key] = min(_MOST_DOTS, max(dots, self.rating(section, key)))
            if key not in self.schema.fields and label.lower() != label_of(key).lower() and key_of(label) == key:
                self.doc = with_value(self.doc, ("memory", "spellings", key), label)
        return key

    def free_label(self, section: str, label: str) -> str:
        """A second rating of one name is numbered, since two Contacts are not one better Contact."""
        labels = (label if n == 1 else f"{label} ({n})" for n in range(1, limits.LIST + 2))
        return next((free for free in labels if not self.rating(section, key_of(free))), label)

    def specialty(self, key: str, name: str) -> None:
        held = self.doc.setdefault("specialties", {}).setdefault(key, [])
        if fold(name) and fold(name) not in map(fold, held):
            held.append(name)

    def trait_key(self, name: str) -> str:
        """The word for a trait in a pool, or nothing if the sheet cannot roll it."""
        if (field := self._fields.get(fold(name))) and field.rolls:
            return field.key if self.has_part(field.kinds) else ""
        is_rated = any(self.rating(section, key_of(name)) for section in self.schema.sections)
        return key_of(name) if is_rated else ""

    def pool(self, names: list[str]) -> str:
        """Nothing if any of the traits is unknown."""
        keys = [self.trait_key(name) for name in names]
        return " + ".join(key.replace("_", " ") for key in keys) if all(keys) else ""

    def marks(self, track: str, nodes: dict[str, Node]) -> None:
        self.doc[track] = {kind: marks for kind, node in nodes.items() if (marks := node.number(high=limits.TRACK))}

    def experience(self, earned: int, spent: int) -> None:
        self.doc["experience"] = {key: points for key, points in (("earned", earned), ("spent", spent)) if points > 0}

    # Items.

    def linked(self, key: str, name: str) -> tuple[str, Doc | None]:
        """The name under which an item of a list finds its row, and that row."""
        name, stock = plain_name(name), self.schema.lists[key].stock
        if not stock or not fold(name):
            return name, None
        if row := self.tables[stock].find(name):
            return row["name"] if fold(row["name"]) == fold(name) else name, row
        row = self.row(stock, name)
        return row["name"] if row else name, row

    def add(self, key: str, name: str, row: Doc | None = None, /, **details: Any) -> Doc | None:
        """Add an item with the details that its row does not give it. None if it has no place, or is there already."""
        spec = self.schema.lists.get(key)
        held = self.doc.get(key, [])
        if not fold(name) or (spec and not self.has_part(spec.kinds)) or len(held) >= limits.LIST:
            return None
        if value_at(held, (named(name),)):
            return None
        own = {part: value for part, value in details.items() if value not in ("", None, (row or {}).get(part))}
        item = {"name": name, **(pruned(own) or {})}
        self.doc[key] = [*held, item]
        return item

    def describe(self, item: Doc, *texts: str, row: Doc | None = None) -> None:
        """A short text goes beside the item. A long one, or one that would hide its row's, goes in the notes."""
        for text in filter(None, texts):
            note = "; ".join(filter(None, [item.get("note"), text]))
            if len(note) > _LONGEST_NOTE or "\n" in text or (row and row.get("note")):
                self.note(item["name"], text)
            else:
                item["note"] = note

    def note(self, heading: str, text: str) -> None:
        if text:
            self.paragraphs.append(f"{heading}: {text}" if heading else text)
