"""A table on a chronicle's folder: making one, opening it, and following what people do to its files."""

from __future__ import annotations

import math
import os
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gloaming.engine import __version__
from gloaming.engine.chronicle.checkpoint import read_checkpoint
from gloaming.engine.chronicle.editing import create_folder, edit_in_place
from gloaming.engine.chronicle.folder import file_name, read_bytes
from gloaming.engine.chronicle.lines import Lines
from gloaming.engine.chronicle.lock import Locked
from gloaming.engine.chronicle.source import Unreadable, decoded, parsed
from gloaming.engine.chronicle.store import FileStore
from gloaming.engine.dice.source import Dice
from gloaming.engine.model.changes import Change
from gloaming.engine.model.documents import CHARACTERS, CHRONICLE, FORMAT, State
from gloaming.engine.model.entry import Entry
from gloaming.engine.model.errors import Problem, Refusal, StorageError
from gloaming.engine.model.seat import Seat
from gloaming.engine.model.text import clean
from gloaming.engine.systems import load_system
from gloaming.engine.systems.framework.system import System
from gloaming.engine.table.commands.files import export_commands
from gloaming.engine.table.hand_edits import absent_combatants, edit_notes
from gloaming.engine.table.rule_problems import RuleProblems
from gloaming.engine.table.shapes import SystemReader, read_format, read_system
from gloaming.engine.table.table import Result, Table

if TYPE_CHECKING:
    from gloaming.engine.model.pages import Writing

__all__ = ["BrokenChronicle", "Locked", "OpenTable", "check_chronicle", "create_chronicle", "edit_files", "open_table"]

Location = str | os.PathLike[str]


class BrokenChronicle(StorageError):
    """`chronicle.toml` has problems that keep the chronicle from opening."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = list(problems)


class OpenTable(Table):
    """A table on a chronicle's folder. It keeps the files up to date, and takes in what people edit by hand."""

    def __init__(self, files: FileStore, system: System, dice: Dice | None = None) -> None:
        super().__init__(files, system, dice)
        self.files = files
        self.path = files.path
        # For the Storyteller to read once: whoever shows a notice removes it.
        self.notices = files.notices
        self.add_commands(export_commands(self, self.path))
        # Whether someone has taken on reading the notebook, a little at a time.
        self.is_followed = False
        self._rule_problems: RuleProblems | None = None

    @property
    def problems(self) -> list[Problem]:
        files = self.files
        if self._rule_problems is None or self._rule_problems.tables is not self.tables:
            self._rule_problems = RuleProblems(self.system, self.tables, self.catalogue)
        in_files = sorted([*files.problems, *self._rule_problems.in_folder(files.folder)])
        return [*in_files, *absent_combatants(files.state, files.folder.seen)]

    @property
    def state_for_play(self) -> State:
        return self.files.state_for_play

    @property
    def is_starting(self) -> bool:
        return self.is_followed and not self.files.has_read_pages

    def _play(self, seat: Seat, line: str, selected: str, writing: Writing | None, **how: Any) -> Result:
        try:
            return super()._play(seat, line, selected, writing, **how)
        except StorageError as error:
            # The name of a sheet's file can give away a hidden character.
            if seat.is_storyteller or CHARACTERS not in str(error):
                raise
            if (notice := f"A line from {seat.name} was refused. {error}") not in self.notices:
                self.notices.append(notice)
            raise StorageError("Nothing was done, because it cannot be saved. Ask the Storyteller.") from error

    def _commit(self, entry: Entry, state: State) -> None:
        self.files.refuse_if_closed()
        # An older Gloaming would misread what play writes from here on, so it must refuse the chronicle instead.
        if entry.kind != "edit":
            self.files.raise_format()
            if state[CHRONICLE].get("format", FORMAT) < FORMAT:
                state = {**state, CHRONICLE: {**state[CHRONICLE], "format": FORMAT}}
        super()._commit(entry, state)

    def poll(self) -> bool:
        """Take in the files that were edited, added or removed by hand. True if any were."""
        changed = self.files.take_in_edits(self._record_edits, patient=self.is_followed)
        if changed:
            self.files.flush()
        if self.files.has_read_pages and not self.is_followed:
            state = self.state
            self.files.follow_pages(math.inf)
            return changed or self.state is not state
        return changed

    def _record_edits(self, changes: Sequence[Change], overruled: Sequence[Change]) -> None:
        self.record(tuple(changes), edit_notes(self.state, changes, overruled, self.files.folder.file_name))

    def flush(self) -> None:
        self.flush_for(math.inf)

    def flush_for(self, seconds: float) -> bool:
        """Let the files catch up for about so long. False if more of them are waiting."""
        is_done = self.files.flush_for(seconds)
        if self.files.met_hand_edit:
            self.poll()
        return is_done

    def close(self) -> None:
        try:
            self.flush()
        finally:
            super().close()


def _folder(path: Location) -> Path:
    folder = Path(path).absolute()
    return folder.parent if folder.name == file_name(CHRONICLE) and folder.is_file() else folder


def _system_of(folder: Path) -> System:
    """It writes nothing, so a chronicle of a newer format is refused untouched."""
    file = file_name(CHRONICLE)
    try:
        text = decoded(read_bytes(folder / file)).text
        data = parsed(text)
    except (FileNotFoundError, NotADirectoryError):
        missing = f"it has no {file}" if folder.is_dir() else "there is no such folder"
        raise StorageError(f"{clean(str(folder))} is not a chronicle: {missing}. Make one with: gloaming new") from None
    except OSError as error:
        raise BrokenChronicle(Problem(file, 0, f"This file cannot be read: {error.strerror or error}.")) from None
    except Unreadable as error:
        problem = Problem(file, error.line, str(error))
    else:
        if findings := read_format(data).findings:
            raise BrokenChronicle(Problem(file, Lines(text).of(findings[0].address), findings[0].message))
        reading = read_system(data)
        if reading.doc and not reading.findings:
            return load_system(reading.doc["system"])
        problem = Problem(file, Lines(text).of(reading.findings[0].address), reading.findings[0].message)
    checkpoint = read_checkpoint(folder)
    if checkpoint and CHRONICLE in checkpoint.waiting and (good := checkpoint.waiting[CHRONICLE].good):
        return load_system(str(good.get("system")))
    raise BrokenChronicle(problem)


def _reader_version(system: System) -> str:
    """Changes whenever a sheet might read differently: with a release, or with an edit to the code."""
    engine = Path(__file__).parents[1]
    folders = (engine / "sheet", engine / "systems" / system.key, engine / "systems" / system.key / "tables")
    entries = (entry for folder in folders if folder.is_dir() for entry in os.scandir(folder) if entry.is_file())
    return f"{__version__} {sys.hexversion} {system.key} {max(entry.stat().st_mtime_ns for entry in entries)}"


def _open_files(path: Location, *, read_only: bool, cached: bool = True) -> tuple[FileStore, System]:
    try:
        folder = _folder(path)
        system = _system_of(folder)
    except (OSError, ValueError) as error:
        raise StorageError(f"{clean(str(path))} cannot be opened: {error}") from error
    version = _reader_version(system) if cached else ""
    files = FileStore(folder, SystemReader(system), read_only=read_only, cache_version=version)
    if CHRONICLE not in files.state:
        files.close()
        raise BrokenChronicle(*(problem for problem in files.problems if problem.file == file_name(CHRONICLE)))
    return files, system


def open_table(path: Location, *, dice: Dice | None = None, read_only: bool = False) -> OpenTable:
    """Raises `Locked` if another table has it open, unless `read_only`: that takes no lock and writes nothing."""
    files, system = _open_files(path, read_only=read_only)
    try:
        table = OpenTable(files, system, dice)
        files.merge_edits(table._record_edits)
    except BaseException:
        files.close()
        raise
    return table


def create_chronicle(
    path: Location, system_key: str, title: str = "", *, published: bool = False, approve_edits: bool = False
) -> None:
    """With no title, it is named after its folder. `published` sets the house rules to the published game."""
    system = load_system(system_key)
    chosen = {rule.key: rule.published for rule in system.house_rules if published and rule.published is not None}
    if published and not chosen:
        raise Refusal(f"{system.key} has only one way to play, so leave out: --rules published")
    if approve_edits:
        chosen["approve_edits"] = True
    folder = Path(os.path.abspath(path))  # noqa: PTH100 - `.` and `..` have no name, and a link must keep its own
    words = folder.name.replace("-", " ").replace("_", " ").split()
    title = clean(title).strip() or clean(" ".join(word[:1].upper() + word[1:] for word in words))
    doc = {"format": FORMAT, "title": title, "system": system.key}
    if findings := SystemReader(system)(CHRONICLE, doc).findings:
        raise Refusal(findings[0].message)
    create_folder(folder, doc, {rule.key: (rule.default, rule.about) for rule in system.house_rules}, chosen)


def check_chronicle(path: Location) -> list[Problem]:
    """Every problem in the files, by file and line. It reads the whole log, and writes nothing."""
    return examine_chronicle(path)[0]


def examine_chronicle(path: Location) -> tuple[list[Problem], list[Problem]]:
    """The problems, and then what is worth knowing but is no fault."""
    from gloaming.engine.table.checking import deeper_problems, remarks

    try:
        files, system = _open_files(path, read_only=True, cached=False)
    except BrokenChronicle as error:
        return error.problems, []
    return sorted([*OpenTable(files, system).problems, *deeper_problems(files, system)]), sorted(remarks(files, system))


def edit_files(path: Location, changes: Iterable[Change]) -> None:
    """Change the files as a person would, with no lock and no log entry. An open table sees it as a hand edit."""
    folder = _folder(path)
    edit_in_place(folder, SystemReader(_system_of(folder)), tuple(changes))
