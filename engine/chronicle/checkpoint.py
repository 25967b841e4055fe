"""How far the files have caught up with the log, and what is still owed to those that could not be written."""

from __future__ import annotations

import tomllib
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from gloaming.engine.chronicle import disk
from gloaming.engine.chronicle.entries import change_doc, change_from
from gloaming.engine.chronicle.folder import Folder
from gloaming.engine.chronicle.writing import inline, key_text
from gloaming.engine.model import limits
from gloaming.engine.model.changes import Change
from gloaming.engine.model.documents import CHARACTERS, Doc

FILE = "checkpoint.toml"
_ROSTER = "\n[names]\n"


class Waiting(NamedTuple):
    """What a file that could not be written is owed: the changes since its last `good` version, if known."""

    good: Doc | None
    changes: tuple[Change, ...]


class Checkpoint(NamedTuple):
    """How far the files have caught up: they hold every entry up to `entry`, but for what is `waiting`, by document.

    `moved` has the documents whose files were renamed. `roster` is who had a file, by which a renaming is noticed.
    It stays text, since only a folder that differs from it needs it parsed.
    """

    entry: int
    waiting: dict[str, Waiting]
    moved: Mapping[str, str] = MappingProxyType({})
    roster: str = ""


@lru_cache(maxsize=limits.CAST)
def _roster_line(name: str, called: str) -> str:
    return f"{key_text(name.removeprefix(CHARACTERS))} = {inline(called)}\n"


def roster_text(names: Mapping[str, str]) -> str:
    return "".join(_roster_line(name, names[name]) for name in sorted(names))


def roster_names(text: str) -> dict[str, str]:
    try:
        return {CHARACTERS + who_id: str(called) for who_id, called in tomllib.loads(text).items()}
    except (ValueError, RecursionError):
        return {}


def read_checkpoint(folder: Path) -> Checkpoint | None:
    """None if there is none, or it is damaged."""
    try:
        text, _, roster = (folder / FILE).read_text(encoding="utf-8-sig").partition(_ROSTER)
        fields = tomllib.loads(text)
        moved = {CHARACTERS + who_id: CHARACTERS + stem for who_id, stem in fields.get("files", {}).items()}
        waiting = {
            str(row["doc"]): Waiting(dict(row.get("good", {})) or None, tuple(map(change_from, row["changes"])))
            for row in fields.get("waiting", ())
        }
        return Checkpoint(max(0, int(fields["entry"])), waiting, moved, roster)
    except (OSError, ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError):
        return None


def last_good(checkpoint: Checkpoint | None) -> dict[str, Doc]:
    """What each file that is waiting held when it could last be read."""
    return {name: waiting.good for name, waiting in (checkpoint.waiting if checkpoint else {}).items() if waiting.good}


def follow_renames_since(checkpoint: Checkpoint | None, folder: Folder) -> dict[str, str]:
    """As `Folder.follow_renames`, for a folder that has just been scanned for the first time."""
    sheets = {name: seen.doc["name"] for name, seen in folder.seen.items() if seen.doc and name.startswith(CHARACTERS)}
    if not checkpoint or checkpoint.roster in ("", roster_text(sheets)):
        return {}
    return folder.follow_renames(roster_names(checkpoint.roster))


def has_checkpoint(folder: Path) -> bool:
    return (folder / FILE).exists()


def missing_entries(checkpoint: Checkpoint | None, last_id: int) -> str:
    """What to say if the files are ahead of the log, or nothing."""
    if not checkpoint or checkpoint.entry <= last_id:
        return ""
    return (
        f"The log has {last_id} of the {checkpoint.entry} entries that were played. "
        "If the folder is still syncing, let it finish before you play."
    )


def write_checkpoint(folder: Path, checkpoint: Checkpoint) -> None:
    lines = ["# Kept by Gloaming: the last log entry that the other files hold.", f"entry = {checkpoint.entry}"]
    for doc, (good, changes) in checkpoint.waiting.items():
        lines += ["", "[[waiting]]", f"doc = {inline(doc)}"]
        if good:
            lines.append(f"good = {inline(good)}")
        lines += ["changes = [", *(f"  {inline(change_doc(change))}," for change in changes), "]"]
    if checkpoint.moved:
        lines += ["", "[files]"]
    for name, home in checkpoint.moved.items():
        lines.append(f"{key_text(name.removeprefix(CHARACTERS))} = {inline(home.removeprefix(CHARACTERS))}")
    roster = _ROSTER + checkpoint.roster if checkpoint.roster else ""
    disk.replace(folder / FILE, "\n".join([*lines, roster]).encode())
    disk.sync_folder(folder)
