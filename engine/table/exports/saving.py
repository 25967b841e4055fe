"""Writing an export without ever replacing someone's own work."""

from __future__ import annotations

import re
import stat
from hashlib import sha256
from pathlib import Path

from gloaming.engine.chronicle import disk
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import clean

_SEAL = re.compile(rb"\n<!-- Exported by Gloaming: ([0-9a-f]{16}) -->\s*\Z")
_LARGEST_EXPORT = 200_000_000


def _digest(data: bytes) -> bytes:
    return sha256(data).hexdigest()[:16].encode()


def check_replaceable(path: Path) -> None:
    """An export ends with a digest of itself, so one that has been edited since is not ours any more."""
    name = clean(str(path))
    try:
        found = path.lstat()
        is_plain = stat.S_ISREG(found.st_mode) and found.st_size <= _LARGEST_EXPORT
        # Git may have checked it out with other line endings.
        data = path.read_bytes().replace(b"\r\n", b"\n") if is_plain else b""
    except (FileNotFoundError, NotADirectoryError):
        return
    except OSError as error:
        raise Refusal(f"{name} cannot be written: {disk.cause(error)}.") from None
    seal = _SEAL.search(data)
    if seal is None or seal[1] != _digest(data[: seal.start()]):
        what = "has been edited since it was exported" if seal else "exists, and is not an export"
        raise Refusal(f"{name} {what}. Move it, or name another file.")


def save_export(path: Path, text: str, *, make_folder: bool = False) -> None:
    check_replaceable(path)
    data = text.encode(errors="replace")
    try:
        if make_folder:
            disk.make_folder(path.parent)
        disk.replace(path, data + b"\n<!-- Exported by Gloaming: %s -->\n" % _digest(data))
    except OSError as error:
        cause = "there is no such folder" if isinstance(error, FileNotFoundError) else disk.cause(error)
        raise Refusal(f"{clean(str(path))} cannot be written: {cause}.") from None
