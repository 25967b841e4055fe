"""The problems that only `gloaming check` looks for, because finding them means reading everything."""

from __future__ import annotations

from collections.abc import Iterator

from gloaming.engine.chronicle.folder import file_name, sync_copy
from gloaming.engine.chronicle.log import FOLDER
from gloaming.engine.chronicle.log_check import log_problems
from gloaming.engine.chronicle.store import FileStore
from gloaming.engine.model.documents import CHARACTERS, CHRONICLE, Path
from gloaming.engine.model.draft import Draft
from gloaming.engine.model.errors import Problem
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.kit.system import System


def _doubts(who: Character) -> Iterator[tuple[Path, str]]:
    """Values that the sheet holds but that play will not use as written."""
    for field in who.schema.fields.values():
        if field.style == "text" or not who.get(*field.path):
            continue
        if not who.has_part(field.kinds):
            yield field.path, f"{field.label} has no effect for the kind {who.kind}. Change the kind, or remove it."
        elif who.rating(field.key) > who.ceiling(field.key):
            yield field.path, f"{field.label} is above this character's limit of {who.ceiling(field.key)}."
    for key, spec in who.schema.tracks.items():
        marks, boxes = sum(who.get(key, kind, default=0) for kind in spec.types), who.track(key).boxes
        if marks > boxes:
            yield (key,), f"{spec.label} has {marks} marks in {boxes} boxes. Lower them, or set boxes = {marks}."


def deeper_problems(files: FileStore, system: System) -> Iterator[Problem]:
    draft, tables = Draft(files.state), system.tables(files.state[CHRONICLE])
    for name in files.state:
        if name.startswith(CHARACTERS):
            for path, message in _doubts(Character(name.removeprefix(CHARACTERS), draft, system.schema, tables)):
                yield Problem(file_name(name), files.folder.line_of(name, path), message, warning=True)
    for file in *files.path.glob("*.toml"), *files.path.glob(f"{FOLDER}/*.toml"):
        if problem := sync_copy(file.relative_to(files.path).as_posix()):
            yield problem
    yield from log_problems(files.path)
