"""The note by which `gloaming invite` finds a running host's address."""

from __future__ import annotations

import tomllib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import tomli_w

from gloaming.engine.chronicle.lock import hold, is_abandoned
from gloaming.engine.hosting.addresses import HostAddress

NOTE = ".host"


@contextmanager
def announced(folder: Path, address: HostAddress) -> Iterator[None]:
    """Where files can be locked, the note counts only while it is, so one that a crash leaves misleads nobody."""
    file = folder / NOTE
    try:
        with ExitStack() as held:
            with suppress(OSError):
                file.unlink(missing_ok=True)
                note = held.enter_context(file.open("xb", buffering=0))
                note.write(tomli_w.dumps(address._asdict()).encode())
                hold(note.fileno())
            yield
    finally:
        # Only now, since Windows removes no file that is open.
        with suppress(OSError):
            file.unlink()


def running_address(folder: Path) -> HostAddress | None:
    with suppress(OSError, ValueError, TypeError), (folder / NOTE).open("rb") as note:
        if not is_abandoned(note.fileno()):
            return HostAddress(**tomllib.load(note))
    return None
