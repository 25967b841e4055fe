"""A system's data tables, such as its weapons and conditions, and a chronicle's additions to them.

A table is a TOML file: a `title`, an optional `about`, optional `[defaults]` for every row, optional `columns` for
the reference screen, and `[[rows]]` that each have a `name`. In `chronicle.toml`, `[[weapons]]` adds a row to the
table `weapons`, or changes the row of that name.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from gloaming.engine.model.documents import Doc
from gloaming.engine.model.text import fold


class DataTable(NamedTuple):
    title: str
    about: str
    columns: tuple[str, ...]
    defaults: Doc
    by_name: dict[str, Doc]

    @property
    def rows(self) -> list[Doc]:
        return list(self.by_name.values())

    @property
    def names(self) -> list[str]:
        return [row["name"] for row in self.by_name.values()]

    def find(self, name: str) -> Doc | None:
        return self.by_name.get(fold(name))

    def row(self, name: str) -> Doc:
        """The row of a name that is known to be there."""
        return self.by_name[fold(name)]

    def extended(self, rows: list[Doc]) -> "DataTable":
        merged = dict(self.by_name)
        for row in rows:
            merged[fold(row["name"])] = {**merged.get(fold(row["name"]), self.defaults), **row}
        return self._replace(by_name=merged)


@cache
def _stock_table(file: Path) -> DataTable:
    # A quick roll reads no table, and need not pay for the parser.
    import tomllib

    data: Doc = tomllib.loads(file.read_text(encoding="utf-8")) if file.exists() else {"title": file.stem.title()}
    empty = DataTable(
        data["title"], data.get("about", ""), tuple(data.get("columns", ())), data.get("defaults", {}), {}
    )
    return empty.extended(data.get("rows", []))


class Tables:
    """The tables in a folder as one chronicle has them. Each file is read when first needed."""

    def __init__(self, folder: Path, chronicle: Doc) -> None:
        self._folder = folder
        self._chronicle = chronicle
        self._read: dict[str, DataTable] = {}

    def __getitem__(self, name: str) -> DataTable:
        if name not in self._read:
            self._read[name] = _stock_table(self._folder / f"{name}.toml").extended(self._chronicle.get(name, []))
        return self._read[name]

    @property
    def names(self) -> list[str]:
        return sorted(file.stem for file in self._folder.glob("*.toml"))
