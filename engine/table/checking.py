"""The problems that only `gloaming check` looks for, because finding them means reading everything."""

from __future__ import annotations

from collections.abc import Iterator

from gloaming.engine.chronicle.folder import file_name, sync_copy
from gloaming.engine.chronicle.log import FOLDER
from gloaming.engine.chronicle.log_check import log_problems
from gloaming.engine.chronicle.store import FileStore
from gloaming.engine.model.documents import CHARACTERS, TABLE, rule_layers
from gloaming.engine.model.draft import Draft
from gloaming.engine.model.errors import Problem
from gloaming.engine.model.seat import STORYTELLER
from gloaming.engine.model.store import MemoryStore
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.system import System
from gloaming.engine.table.encounters import faults
from gloaming.engine.table.page_check import notebook_problems
from gloaming.engine.table.soundness import doubted_names, names_given_in_play, odd_values_by_hand
from gloaming.engine.table.table import Table


def remarks(files: FileStore, system: System) -> Iterator[Problem]:
    draft, tables = Draft(files.state), system.tables(*rule_layers(files.state))
    for name in (name for name in files.state if name.startswith(CHARACTERS)):
        for path, message in names_given_in_play(Character(name.removeprefix(CHARACTERS), draft, tables)):
            yield Problem(files.folder.file_name(name), files.folder.line_of(name, path), message, warning=True)


def deeper_problems(files: FileStore, system: System) -> Iterator[Problem]:
    draft, tables = Draft(files.state), system.tables(*rule_layers(files.state))
    for name in files.state:
        if name.startswith(CHARACTERS):
            who = Character(name.removeprefix(CHARACTERS), draft, tables)
            odd = ((doubt.path, doubt.message) for doubt in odd_values_by_hand(who))
            for path, message in (*odd, *doubted_names(who)):
                yield Problem(files.folder.file_name(name), files.folder.line_of(name, path), message, warning=True)
    for path, message in faults(Table(MemoryStore(files.state), system).draft(STORYTELLER)):
        yield Problem(file_name(TABLE), files.folder.line_of(TABLE, path), message, warning=True)
    for file in *files.path.glob("*.toml"), *files.path.glob(f"{FOLDER}/*.toml"):
        if problem := sync_copy(file.relative_to(files.path).as_posix()):
            yield problem
    yield from notebook_problems(files.shelf, files.state)
    yield from log_problems(files.path)
