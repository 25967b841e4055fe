"""The slips in a chronicle's own rules, each with its file, line and row: in packs, sheets and the rest."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING

from gloaming.engine.chronicle.folder import Folder, file_name
from gloaming.engine.chronicle.lines import Address, Locator
from gloaming.engine.model.documents import CHARACTERS, CHRONICLE, PACKS, TABLE, Doc
from gloaming.engine.model.errors import Problem
from gloaming.engine.model.text import fold
from gloaming.engine.sheet.items import has_rules
from gloaming.engine.sheet.reading import shown
from gloaming.engine.sheet.schema import Schema
from gloaming.engine.sheet.tables import Tables
from gloaming.engine.systems.framework.system import System
from gloaming.engine.table.catalogue import Catalogue
from gloaming.engine.table.rule_shapes import list_names

if TYPE_CHECKING:
    from gloaming.engine.effects.slips import Slip
    from gloaming.engine.table.row_check import RowChecker

MOST_IN_A_FILE = 100

# A problem, and the folded name that makes it none if any sheet holds it.
ProblemUnlessHeld = tuple[Problem, str]


def _rows_of(doc: Doc) -> Iterator[Doc]:
    return (row for rows in doc.values() if type(rows) is list for row in rows if type(row) is dict)


def _has_own_rules(name: str, doc: Doc) -> bool:
    """Quick, since it is asked of every file at every start."""
    if name == CHRONICLE or name.startswith(PACKS):
        return any(_rows_of(doc))
    return (name == TABLE or name.startswith(CHARACTERS)) and any(map(has_rules, _rows_of(doc)))


def _held_names(sheets: Iterable[Doc], schema: Schema) -> set[str]:
    """Folded: every item, condition and rating of an open section."""
    held = set()
    for sheet in sheets:
        held |= {fold(str(row.get("name", ""))) for row in _rows_of(sheet)}
        ratings = (sheet[section] for section in schema.sections if isinstance(sheet.get(section), dict))
        held |= {fold(key) for section in ratings for key in section}
    return held


class RuleProblems:
    """Finds the slips in a chronicle's own rules, each with its file and line.

    It is good for one set of rules. A file is checked again only when it has changed.
    """

    def __init__(self, system: System, tables: Tables, catalogue: Catalogue) -> None:
        self.tables = tables
        self._system = system
        self._catalogue = catalogue
        self._checker: RowChecker | None = None
        self._digests: dict[str, str] = {}
        self._found: dict[str, list[ProblemUnlessHeld]] = {}
        self._problems: list[Problem] = []

    def _slips(self, name: str, doc: Doc) -> Iterator[tuple[Address, str, Slip]]:
        if self._checker is None:
            from gloaming.engine.table.row_check import RowChecker

            self._checker = RowChecker(self._system, self.tables, self._catalogue)
        if name == TABLE or name.startswith(CHARACTERS):
            for where, row_name, slips in self._checker.of_sheet(doc):
                yield from ((where, row_name, slip) for slip in slips)
            return
        names = list_names(self._system)
        for table in (table for table in doc if table in names):
            for place, row in enumerate(doc[table]):
                yield from (((table, place), row["name"], slip) for slip in self._checker.of_row(table, row))

    def in_document(self, name: str, doc: Doc, locate: Callable[[], Locator]) -> list[ProblemUnlessHeld]:
        if not (slips := list(islice(self._slips(name, doc), MOST_IN_A_FILE + 1))):
            return []
        file, locator, found = file_name(name), locate(), []
        for where, row_name, slip in slips[:MOST_IN_A_FILE]:
            message = f"{where[0]} {shown(row_name)}: {slip.message}"
            found.append(
                (Problem(file, locator.line_of((*where, *slip.path)), message, warning=True), slip.unless_held)
            )
        if len(slips) > MOST_IN_A_FILE:
            line = locator.line_of(slips[-1][0])
            message = f"The check stopped here, after {MOST_IN_A_FILE} slips. Mend those to see the rest."
            found.append((Problem(file, line, message, warning=True), ""))
        return found

    def settled(self, found: list[ProblemUnlessHeld], folder: Folder) -> list[Problem]:
        """Less those about a name that some sheet or template turns out to hold."""
        held: set[str] = set()
        if any(wanted for _, wanted in found):
            docs = (
                seen.doc or {} for name, seen in folder.seen.items() if name.startswith(CHARACTERS) or name == TABLE
            )
            held = _held_names((*docs, *self.tables["templates"].rows), self.tables.schema) - {""}
        return [problem for problem, wanted in found if wanted not in held]

    def in_folder(self, folder: Folder) -> list[Problem]:
        digests = {name: seen.digest for name, seen in folder.seen.items()}
        if digests != self._digests:
            self._found = {
                name: self._found[name] if self._digests.get(name) == digest else self._in_file(folder, name)
                for name, digest in digests.items()
            }
            self._digests = digests
            self._problems = self.settled([one for found in self._found.values() for one in found], folder)
        return self._problems

    def _in_file(self, folder: Folder, name: str) -> list[ProblemUnlessHeld]:
        doc = folder.seen[name].doc
        found = self.in_document(name, doc, lambda: folder.locator(name)) if doc and _has_own_rules(name, doc) else []
        return [(problem._replace(file=folder.file_name(name)), wanted) for problem, wanted in found]
