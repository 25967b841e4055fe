"""A system's data tables, such as its weapons and conditions, and a chronicle's additions to them.

A table is a TOML file: a `title`, an optional `about`, optional `[defaults]` for every row, optional `columns` for
the reference screen, and `[[rows]]` that each have a `name`. In `chronicle.toml`, `[[weapons]]` adds a row to the
table `weapons`, or changes the row of that name.

A long table keeps more `[[rows]]` in the files of a folder of its name.
No rule reads a table that says `reference = true`.

A row is also found by any of its `aliases`, by either spelling of armour, and by its name with a word from the
table's `[qualifiers]`, whose keys it then takes: `silver = { silver = true }` makes `silver knife` of `knife`.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from gloaming.engine.model.documents import Doc
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.rolls import Term
from gloaming.engine.model.text import fold, words_of
from gloaming.engine.sheet.items import overlaid
from gloaming.engine.sheet.memo import Memo
from gloaming.engine.sheet.schema import Owner, Schema
from gloaming.engine.sheet.stock_files import table_docs

_ARMOUR_SPELLINGS = (("armour", "armor"), ("armor", "armour"))


def _spelling(name: str) -> str:
    return fold(name).replace(*_ARMOUR_SPELLINGS[0])


class DataTable(NamedTuple):
    """The rows of one table, such as the weapons, found by name or alias."""

    title: str
    about: str
    columns: tuple[str, ...]
    defaults: Doc
    by_name: dict[str, Doc]
    qualifiers: dict[str, Doc]
    by_alias: dict[str, Doc]
    is_reference: bool

    @property
    def rows(self) -> list[Doc]:
        return list(self.by_name.values())

    @property
    def names(self) -> list[str]:
        return [row["name"] for row in self.by_name.values()]

    def find(self, name: str) -> Doc | None:
        if row := self.by_name.get(fold(name)) or self.by_alias.get(_spelling(name)):
            return row
        words = words_of(name)
        if (qualities := [word for word in words if word in self.qualifiers]) and len(qualities) < len(words):
            row = self.find(" ".join(word for word in words if word not in qualities))
            if not row:
                return None
            for quality in qualities:
                row = {"is": row["name"], **row, **self.qualifiers[quality], "name": name}
        return row

    def find_rated(self, key: str) -> Doc | None:
        """For a rating such as `contacts_police`, whose row is Contacts."""
        words = key.split("_")
        for end in range(len(words), 0, -1):
            if row := self.find(" ".join(words[:end])):
                return row
        return None

    @property
    def spellings(self) -> dict[str, str]:
        """Other ways to type a row's name, each with a name that `find` takes."""
        names = {name: row["name"] for row in self.rows for name in (row["name"], *row.get("aliases", ()))}
        names |= {name.lower().replace(*pair): meant for name, meant in names.items() for pair in _ARMOUR_SPELLINGS}
        return names | {
            f"{word} {name}": f"{word} {meant}" for word in self.qualifiers for name, meant in names.items()
        }

    def nearest(self, name: str) -> str:
        """The row whose name or alias is most like this one. A shared word counts for more than shared letters."""
        from difflib import SequenceMatcher

        def likeness(known: str) -> tuple[int, float]:
            shared = set(words_of(known)) & set(words_of(name))
            return len(shared), SequenceMatcher(None, fold(known), fold(name)).ratio()

        rows = ((max(map(likeness, (row["name"], *row.get("aliases", ())))), row["name"]) for row in self.rows)
        return str(max(rows, key=lambda pair: pair[0], default=(0, ""))[1])

    def row(self, name: str) -> Doc:
        """The row of a name that is known to be there."""
        if (row := self.find(name)) is None:
            raise Refusal(f"The table {self.title} has no “{name}”.")
        return row

    def extended(self, rows: list[Doc]) -> "DataTable":
        merged = dict(self.by_name)
        for row in rows:
            key = fold(row["name"])
            merged[key] = overlaid(merged.get(key, self.defaults), row)
        by_alias = {_spelling(alias): row for row in merged.values() for alias in row.get("aliases", ())}
        by_alias |= {_spelling(row["name"]): row for row in merged.values()}
        return self._replace(by_name=merged, by_alias=by_alias)


@cache
def _stock_table(file: Path) -> DataTable:
    data, *parts = table_docs(file) or [{"title": file.stem.title()}]
    empty = DataTable(
        title=data["title"],
        about=data.get("about", ""),
        columns=tuple(data.get("columns", ())),
        defaults=data.get("defaults", {}),
        by_name={},
        qualifiers=data.get("qualifiers", {}),
        by_alias={},
        is_reference=data.get("reference", False),
    )
    return empty.extended([row for part in (data, *parts) for row in part.get("rows", ())])


# Every system has these, though it may stock no row.
COMMON_TABLES = ("conditions", "powers", "merits", "gear", "kinds", "templates")

# Gives what effects do to one of a character's numbers, from its key and what it is without them.
# It gives None if the character bears none that ever could.
Changes = Callable[[Owner, str, int], list[Term] | None]


class Tables:
    """A system's rules as one chronicle has them. Each file of the `folder` is read when first needed.

    `layers` are documents whose lists add rows or change them; a later one wins. `house_defaults` is each house
    rule's default, and `roll_options` each option's word by the folded ways to write it.
    """

    def __init__(
        self,
        folder: Path,
        layers: Sequence[Doc],
        schema: Schema,
        changes: Changes,
        house_defaults: Mapping[str, Any],
        roll_options: Mapping[str, str],
    ) -> None:
        self.schema = schema
        self.changes_to = changes
        self.house_defaults = house_defaults
        self.roll_options = roll_options
        self.memos: defaultdict[str, Memo] = defaultdict(Memo)
        self._folder = folder
        self._layers = layers
        self._read: dict[str, DataTable] = {}

    def __getitem__(self, name: str) -> DataTable:
        if name not in self._read:
            table = _stock_table(self._folder / f"{name}.toml")
            rows = [row for layer in self._layers for row in layer.get(name, ())]
            if name == "kinds":
                for row in rows:
                    table = table.extended([self._added_to_stock_kind(table, row)])
            elif rows:
                table = table.extended(rows)
            self._read[name] = table
        return self._read[name]

    def _added_to_stock_kind(self, kinds: DataTable, row: Doc) -> Doc:
        """A row that gives vampires one more effect must not take away what they have, unless it says `replace`."""
        held, effects = (kinds.find(row["name"]) or {}).get("effects"), row.get("effects")
        stock = (fold(kind) for kind in self.schema.kinds if kind not in self.schema.likes)
        if not (held and effects) or row.get("replace") or fold(row["name"]) not in stock:
            return row
        both = (effect for some in (held, effects) for effect in (some if isinstance(some, list) else [some]))
        return {**row, "effects": list(both)}

    @property
    def names(self) -> list[str]:
        return sorted({*COMMON_TABLES, *(file.stem for file in self._folder.glob("*.toml"))})
