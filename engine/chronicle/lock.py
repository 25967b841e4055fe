"""One writer a chronicle. The operating system holds the lock, so it ends with its process, however that ends."""

from __future__ import annotations

import os
import sys
import time
from contextlib import suppress
from pathlib import Path

from gloaming.engine.model.errors import StorageError
from gloaming.engine.model.text import clean

HOLDER_FILE = ".open"


class Locked(StorageError):
    """Another table has the chronicle open."""


def _flock(descriptor: int, *, shared: bool = False, wait: bool = False) -> None:
    """Raises `ImportError` where there are no such locks, and `BlockingIOError` if another has it."""
    if sys.platform == "win32":
        raise ImportError("fcntl")
    import fcntl

    fcntl.flock(descriptor, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | (0 if wait else fcntl.LOCK_NB))


def hold(descriptor: int) -> None:
    """Lock an open file until it is closed, where the system can."""
    with suppress(ImportError):
        _flock(descriptor, wait=True)


def is_abandoned(descriptor: int) -> bool:
    """Whether it is certain that no process holds the file."""
    try:
        _flock(descriptor, shared=True)
    except (ImportError, OSError):
        return False
    return True


def _description() -> str:
    user = os.environ.get("USER") or os.environ.get("LOGNAME") or os.environ.get("USERNAME") or "someone"
    host = os.uname().nodename if hasattr(os, "uname") else os.environ.get("COMPUTERNAME", "this machine")
    return f"{user} on {host} (process {os.getpid()}, since {time.strftime('%H:%M on %d %b')})"


class Lock:
    """Keeps every other table from writing to a chronicle, until it is released.

    The folder itself is locked. The file in it only says by whom, and means nothing once they are gone.
    """

    def __init__(self, folder: Path) -> None:
        self._note = folder / HOLDER_FILE
        try:
            self._descriptor: int | None = self._take(folder)
        except BlockingIOError:
            raise Locked(f"This chronicle is open, held by {self._holder()}. Close that table first.") from None
        with suppress(OSError):
            self._note.unlink()
        with suppress(OSError):
            self._note.write_text(_description() + "\n", encoding="utf-8", errors="replace")

    def _take(self, folder: Path) -> int:
        try:
            import fcntl  # noqa: F401 - only to learn whether it is there
        except ImportError:
            # Windows locks no folders, but will not remove a file that a process has open.
            try:
                self._note.unlink(missing_ok=True)
                return os.open(self._note, os.O_CREAT | os.O_EXCL)
            except (PermissionError, FileExistsError):
                raise BlockingIOError from None
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _flock(descriptor)
        except BlockingIOError:
            os.close(descriptor)
            raise
        except OSError:
            # Some network drives have no locks. The log still notices a second writer, and refuses it.
            pass
        return descriptor

    def _holder(self) -> str:
        with suppress(OSError), self._note.open(encoding="utf-8", errors="replace") as note:
            return clean(note.read(200)).strip() or "another process"
        return "another process"

    def release(self) -> None:
        if self._descriptor is not None:
            with suppress(OSError):
                self._note.unlink()
            os.close(self._descriptor)
            self._descriptor = None
