"""Replaying, onto what the files hold, the changes that a crash or a broken file kept out of them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from gloaming.engine.chronicle.checkpoint import Checkpoint
from gloaming.engine.chronicle.folder import Folder, is_document
from gloaming.engine.chronicle.hand_edits import HandEdits
from gloaming.engine.chronicle.merging import Version, replayed, rewound
from gloaming.engine.model.changes import Change
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.entry import Entry


def _owed_changes(checkpoint: Checkpoint, entries: Sequence[Entry]) -> dict[str, list[Change]]:
    owed = defaultdict(list, {name: list(waiting.changes) for name, waiting in checkpoint.waiting.items()})
    for entry in entries:
        for change in entry.changes:
            owed[change.doc].append(change)
    return {name: changes for name, changes in owed.items() if is_document(name)}


def _is_unsound(folder: Folder, name: str, doc: Version) -> bool:
    return bool(doc and not all(warning for _, _, warning in folder.read(name, doc).findings))


def recover(edits: HandEdits, checkpoint: Checkpoint, entries: Sequence[Entry], notices: list[str]) -> dict[str, Doc]:
    """The documents that play had changed, as it left them. `entries` are those after the checkpoint."""
    folder, state = edits.folder, {}
    for name, changes in _owed_changes(checkpoint, entries).items():
        in_file = folder.doc_in(name)
        good = checkpoint.waiting[name].good if name in checkpoint.waiting else None
        versions = replayed(name, good or rewound(name, in_file, changes), changes)
        if good and in_file and _is_unsound(folder, name, versions[-1]):
            # It was good under other rules, as before a change of system.
            versions = replayed(name, rewound(name, in_file, changes), changes)
        if _is_unsound(folder, name, versions[-1]):
            notices.append(f"The log's latest changes to {folder.file_name(name)} are damaged, and were left out.")
            versions = [in_file]
        if folder.is_broken(name) and not good and all(change.path for change in changes):
            edits.unapplied[name] = changes
            continue
        edits.versions[name] = versions
        if played := versions[-1]:
            state[name] = played
    return state
