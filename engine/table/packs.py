"""Checking a pack and copying it into a chronicle. It takes no lock: an open table sees the file as a hand edit."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from gloaming.engine.chronicle import disk
from gloaming.engine.chronicle.folder import SUFFIX, Folder, file_name, is_document, read_bytes, sync_copy
from gloaming.engine.model import limits
from gloaming.engine.model.documents import PACKS, Doc, rule_layers
from gloaming.engine.model.errors import Problem, Refusal, StorageError
from gloaming.engine.model.text import clean, listed
from gloaming.engine.table.catalogue import Catalogue
from gloaming.engine.table.opening import Location, OpenTable, open_table
from gloaming.engine.table.rule_problems import RuleProblems
from gloaming.engine.table.rule_shapes import list_names

SHIPPED = Path(__file__).with_name("shipped_packs")


class AddedPack(NamedTuple):
    """What came of adding a pack to a chronicle.

    `file` is its path in the chronicle, and `rows` how many each list has. `old_copy` is of a pack it replaced.
    """

    file: str
    rows: dict[str, int]
    problems: list[Problem]
    was_there: bool = False
    old_copy: str = ""


def shipped_packs() -> list[str]:
    return sorted(file.stem for file in SHIPPED.glob(f"*{SUFFIX}"))


def _contents(source: Path) -> tuple[str, bytes]:
    """A file, or else the shipped pack of that name."""
    try:
        if not source.is_file() and (name := str(source).lower().removesuffix(SUFFIX)) in shipped_packs():
            source = SHIPPED / file_name(name)
        return source.name, read_bytes(source)
    except FileNotFoundError:
        shipped = listed(shipped_packs())
        raise Refusal(
            f"There is no file {clean(str(source))}. The packs that need only a name are: {shipped}."
        ) from None
    except (OSError, ValueError) as error:
        cause = disk.cause(error) if isinstance(error, OSError) else error
        raise Refusal(f"{clean(str(source))} cannot be read: {cause}.") from error


def _document_for(folder: Folder, file: str) -> str:
    """A pack whose name differs only in case is the same one, as it is on some disks."""
    stem = file[: -len(".txt")] if file.lower().endswith(".txt") else file
    name = PACKS + (stem[: -len(SUFFIX)] if stem.lower().endswith(SUFFIX) else stem)
    if not is_document(name) or sync_copy(file_name(name)):
        raise Refusal(f"“{clean(file)}” cannot be the name of a pack. Rename the file with letters and digits.")
    return next((held for held in folder.seen if held.casefold() == name.casefold()), name)


def _checked(table: OpenTable, name: str, file: str, data: bytes) -> tuple[Doc, list[Problem]]:
    """As the pack would read among the chronicle's other rules."""
    folder, system = table.files.folder, table.system
    # Its templates are read with its own kinds, which the first reading finds.
    folder.read.follow(rule_layers({**table.state, name: folder.scan_bytes(name, data).doc or {}}))
    seen = folder.scan_bytes(name, data)
    if not set(seen.doc or ()).intersection(list_names(system)):
        faults = [problem for problem in seen.problems if not (seen.is_broken and problem.warning)]
        reasons = [str(problem._replace(file=clean(file))) for problem in faults] or ["It holds no rules."]
        raise Refusal("\n".join([f"{clean(file)} was not added.", *reasons]))
    assert seen.doc is not None
    tables = system.tables(*rule_layers({**table.state, name: seen.doc}))
    slips = RuleProblems(system, tables, Catalogue(system, tables, ()))
    found = slips.in_document(name, seen.doc, lambda: folder.locator(name, data))
    return seen.doc, sorted([*seen.problems, *slips.settled(found, folder)])


def _held(folder: Folder, name: str) -> bytes | None:
    try:
        return read_bytes(folder.file(name))
    except FileNotFoundError:
        return None


def _copy_in(folder: Folder, name: str, data: bytes, old: bytes | None) -> str:
    disk.make_folder(folder.file(name).parent)
    copy = "" if old is None else folder.keep_copy(name, old)
    disk.replace(folder.file(name), data)
    disk.sync_folder(folder.file(name).parent)
    return copy


def add_pack(chronicle: Location, source: Path, *, replace: bool = False) -> AddedPack:
    file, data = _contents(source)
    table = open_table(chronicle, read_only=True)
    folder = table.files.folder
    name = _document_for(folder, file)
    doc, problems = _checked(table, name, file, data)
    rows = {key: len(doc[key]) for key in doc if key in list_names(table.system)}
    try:
        if (old := _held(folder, name)) == data:
            return AddedPack(file_name(name), rows, problems, was_there=True)
        if old is not None and not replace:
            raise Refusal(f"A different {file_name(name)} is there already. Rename the file, or add --replace.")
        if old is None and sum(held.startswith(PACKS) for held in folder.seen) >= limits.PACKS:
            raise Refusal(f"A chronicle holds at most {limits.PACKS} packs. Move some out, or join them.")
        return AddedPack(file_name(name), rows, problems, old_copy=_copy_in(folder, name, data, old))
    except OSError as error:
        raise StorageError(f"{file_name(name)} could not be saved: {disk.cause(error)}.") from error
