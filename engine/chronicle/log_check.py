"""Reading every entry of the log, to find those that are damaged, missing or out of order."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from gloaming.engine.chronicle import checkpoint, disk
from gloaming.engine.chronicle.blocks import START, read_span
from gloaming.engine.chronicle.entries import Damaged, entry_from
from gloaming.engine.chronicle.log import CONFLICT, FOLDER, log_files, whole_size
from gloaming.engine.model.errors import Problem

_TORN = "The log ends in an entry that was cut short. Opening the table sets it aside."


def _entries(data: bytes) -> Iterator[tuple[int, int, bytes]]:
    """Each entry's line, id and text."""
    found = list(START.finditer(b"\n" + data))
    line, counted = 1, 0
    for match, end in zip(found, [*(match.start() for match in found[1:]), len(data)], strict=False):
        line, counted = line + data.count(b"\n", counted, match.start()), match.start()
        yield line, int(match[1]), data[match.start() : end]


def log_problems(chronicle: Path) -> Iterator[Problem]:
    # Read first, since a table that is playing may move it on.
    reached = checkpoint.read_checkpoint(chronicle)
    is_damaged = not reached and checkpoint.has_checkpoint(chronicle)
    files = log_files(chronicle / FOLDER)
    last_id = 0
    for file in files:
        name = f"{FOLDER}/{file.path.name}"
        try:
            data = read_span(file.path, 0, whole_size(file) if file is files[-1] else file.size)
            rest = read_span(file.path, len(data), file.size)
        except OSError as error:
            yield Problem(name, 0, f"This file cannot be read: {disk.cause(error)}.")
            continue
        if (marker := (b"\n" + data + rest).find(b"\n<<<<<<<")) >= 0:
            yield Problem(name, (data + rest).count(b"\n", 0, marker) + 1, CONFLICT)
            return
        for line, entry_id, text in _entries(data):
            try:
                entry_from(text)
            except Damaged:
                yield Problem(name, line, f"Entry {entry_id} is damaged, and is skipped. Restore it from a backup.")
            if last_id and entry_id != last_id + 1:
                message = f"Entry {entry_id} follows entry {last_id}. Restore this part of the log from a backup."
                yield Problem(name, line, message, warning=entry_id > last_id)
            last_id = entry_id
        if rest.strip():
            yield Problem(name, data.count(b"\n") + 1, _TORN, warning=True)
    if gap := checkpoint.missing_entries(reached, last_id):
        yield Problem(FOLDER, 0, gap, warning=True)
    if is_damaged:
        message = "This file is damaged, so the other files are taken to be up to date. The next change replaces it."
        yield Problem(checkpoint.FILE, 0, message, warning=True)
