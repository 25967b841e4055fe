"""Reading a system's own table files. A long table is kept parsed in the user's cache folder, and may be lost."""

from __future__ import annotations

import zlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from gloaming.engine.model.documents import Doc

# Less text than this is parsed in the time that it takes to find the cache.
WORTH_CACHING = 500


def _parsed(sources: Sequence[bytes]) -> list[Doc]:
    # A quick roll reads no table, and need not pay for the parser.
    import tomllib

    return [tomllib.loads(source.decode()) for source in sources]


def _checksum(sources: Sequence[bytes], body: bytes) -> bytes:
    """It fails to match after an upgrade, and also for a file that was only half written."""
    return b"%08x" % zlib.crc32(b"\0".join([*sources, body]))


def _cached(name: str, sources: Sequence[bytes]) -> list[Doc]:
    import json

    from platformdirs import user_cache_path

    with suppress(OSError, RuntimeError):
        checksum, _, body = (user_cache_path("gloaming") / "tables" / name).read_bytes().partition(b"\n")
        if checksum == _checksum(sources, body):
            return list(json.loads(body))
    docs = _parsed(sources)
    with suppress(OSError, RuntimeError):
        body, folder = json.dumps(docs).encode(), user_cache_path("gloaming") / "tables"
        folder.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(_checksum(sources, body) + b"\n" + body)
    return docs


def table_docs(file: Path) -> list[Doc]:
    """That file, and then those in the folder of its name. Nothing if there is no such table."""
    if not file.exists():
        return []
    folder = file.with_suffix("")
    parts = sorted(folder.glob("*.toml")) if folder.is_dir() else []
    sources = [part.read_bytes() for part in (file, *parts)]
    if sum(map(len, sources)) < WORTH_CACHING:
        return _parsed(sources)
    return _cached(f"{file.parent.parent.name}-{file.stem}.json", sources)
