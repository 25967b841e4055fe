"""Writing to a chronicle without opening it: making a new one, and editing its files as a person would."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from gloaming.engine.chronicle import checkpoint, disk, log
from gloaming.engine.chronicle.folder import FIXED, EditedMeanwhile, Folder, Reader, file_name
from gloaming.engine.chronicle.merging import changed
from gloaming.engine.chronicle.saving import refuse_unreadable
from gloaming.engine.chronicle.writing import document_text, inline
from gloaming.engine.model.changes import Change
from gloaming.engine.model.documents import CHARACTERS, CHRONICLE, Doc
from gloaming.engine.model.errors import StorageError
from gloaming.engine.model.text import clean

_TRIES = 5


def create_folder(path: Path, chronicle: Doc, house_rules: Mapping[str, tuple[Any, str]], chosen: Doc) -> None:
    """`house_rules` gives each rule's default and meaning. Those that are not `chosen` are written as comments."""
    hints = "".join(
        f"# {about}\n{'' if key in chosen else '# '}{key} = {inline(chosen.get(key, default))}\n"
        for key, (default, about) in house_rules.items()
    )
    try:
        for name in *map(file_name, FIXED), checkpoint.FILE, log.FOLDER:
            if (path / name).exists() or (path / name).is_symlink():
                raise StorageError(f"{clean(str(path))} already has a {name}. Choose another folder.")
        if path.exists() and not path.is_dir():
            raise StorageError(f"{clean(str(path))} is a file. Choose a folder.")
        (path / CHARACTERS).mkdir(parents=True, exist_ok=True)
        disk.replace(path / file_name(CHRONICLE), f"{document_text(chronicle)}\n[house_rules]\n{hints}".encode())
        disk.sync_folder(path)
    except OSError as error:
        raise StorageError(f"{clean(str(path))} cannot be made: {disk.cause(error)}.") from error


def _edited(folder: Folder, name: str, changes: Sequence[Change]) -> Doc | None:
    folder.file(name)
    folder.look_at(name)
    scanned = folder.seen.get(name)
    if scanned and scanned.is_broken:
        raise StorageError(str(next(problem for problem in scanned.problems if not problem.warning)))
    own = [change for change in changes if change.doc == name]
    if scanned and not own[0].path and own[0].before is None and name not in FIXED:
        raise StorageError(f"{file_name(name)} is already there.")
    if doc := changed(name, scanned.doc if scanned else None, own):
        refuse_unreadable(folder, name, doc)
    return doc


def edit_in_place(path: Path, read: Reader, changes: Sequence[Change]) -> None:
    reached = checkpoint.read_checkpoint(path)
    folder, names = Folder(path, read, reached.moved if reached else {}), dict.fromkeys(one.doc for one in changes)
    with suppress(OSError):
        folder.scan_rules(checkpoint.last_good(reached))
        if any(name.startswith(CHARACTERS) and not folder.file(name).exists() for name in names):
            folder.scan(checkpoint.last_good(reached))
            checkpoint.follow_renames_since(reached, folder)
    # If any file is broken, none is touched.
    for name in names:
        _edited(folder, name, changes)
    for name in names:
        for _ in range(_TRIES):
            try:
                doc = _edited(folder, name, changes)
                if doc != folder.doc_in(name):
                    folder.write(name, doc)
                    disk.sync_folder(folder.file(name).parent)
                break
            except EditedMeanwhile:
                continue
            except OSError as error:
                raise StorageError(f"{file_name(name)} could not be saved: {disk.cause(error)}.") from error
        else:
            raise StorageError(f"{file_name(name)} keeps being changed by another program. Try again.")
