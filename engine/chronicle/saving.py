"""What is checked before an entry is logged, so that the files are sure to be able to follow it."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence

from gloaming.engine.chronicle import disk
from gloaming.engine.chronicle.folder import FIXED, Folder, most_bytes
from gloaming.engine.chronicle.namesakes import clashes
from gloaming.engine.chronicle.writing import document_text
from gloaming.engine.model import limits
from gloaming.engine.model.documents import CHARACTERS, PACKS, TABLE, Doc, State
from gloaming.engine.model.errors import StorageError

# Room for the comments and layout of a file that someone has written in.
_MARGIN = 50_000
_LONGEST_FILE_NAME = 240

Known = Mapping[str, Sequence[Doc | None]]


def refuse_unsavable(folder: Folder, state: State, docs: Mapping[str, Doc | None], known: Known) -> None:
    """`docs` are about to replace those of the state. `known` starts with each file's last good version."""
    if disk.is_read_only(folder.path):
        raise StorageError("Nothing was done, because the chronicle's folder is read-only.")
    for name, doc in docs.items():
        file = folder.file(name)
        if not _can_be_named(file.name):
            raise StorageError("Nothing was done, because that name is too long or too unusual for a file here.")
        if disk.is_read_only(file.parent) or disk.is_read_only(file):
            raise StorageError(f"Nothing was done, because {folder.file_name(name)} or its folder is read-only.")
        if name not in state and _is_in_the_way(folder, name, known):
            reason = (
                "is already there. Choose another name, mend it"
                if name.startswith(CHARACTERS)
                else "is broken. Mend it"
            )
            raise StorageError(f"Nothing was done, because {folder.file_name(name)} {reason} or remove it.")
        if name not in state and name.startswith(PACKS) and _packs_in(folder, state) >= limits.PACKS:
            raise StorageError(f"Nothing was done, because a chronicle holds at most {limits.PACKS} packs.")
        if doc:
            # In these two, each list and table is read without regard to the others.
            has_separate_parts = name == TABLE or name.startswith(CHARACTERS)
            refuse_unreadable(folder, name, doc, state.get(name) if has_separate_parts else None)
    for rival in clashes(state, docs).values():
        raise StorageError(f"Nothing was done, because {folder.file_name(rival)} already has that name.")


def _packs_in(folder: Folder, state: State) -> int:
    return sum(name.startswith(PACKS) for name in {*folder.seen, *state})


def _can_be_named(file: str) -> bool:
    try:
        return len(os.fsencode(file)) <= _LONGEST_FILE_NAME
    except UnicodeEncodeError:
        return False


def _is_in_the_way(folder: Folder, name: str, known: Known) -> bool:
    scanned = folder.seen.get(name)
    if name in FIXED:
        return bool(scanned and scanned.is_broken and name not in known)
    # The file of a character who was deleted a moment ago is still there, and is ours.
    is_ours = scanned is not None and name in known and known[name][0] is not None
    return not is_ours and (folder.file(name).exists() or folder.file(name).is_symlink())


def refuse_unreadable(folder: Folder, name: str, doc: Doc, before: Doc | None = None) -> None:
    """A list or a table that is the very one from `before` has been read already."""
    same = before if before and before.get("kind") == doc.get("kind") else {}
    # The last good version of a broken file may have been read under other rules, which may have other traits.
    skipped = list if folder.is_broken(name) else (list, dict)
    fresh = {key: value for key, value in doc.items() if not (isinstance(value, skipped) and value is same.get(key))}
    for _, message, warning in folder.read(name, fresh).findings:
        if not warning:
            raise StorageError(f"Nothing was done, because {folder.file_name(name)} could not hold it. {message}")
    most = most_bytes(name)
    # Writing the text out is slow, and no value takes twenty times as much room there.
    if len(repr(doc)) > most // 20 and len(document_text(doc).encode()) > most - _MARGIN:
        raise StorageError(f"Nothing was done, because {folder.file_name(name)} would grow past {most:,} bytes.")
