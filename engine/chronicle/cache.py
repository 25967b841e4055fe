"""Sheets as last read, kept in the user's cache folder so that a cast opens at once. Losing it loses nothing."""

from __future__ import annotations

import json
import os
import zlib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import platformdirs

from gloaming.engine.chronicle import disk
from gloaming.engine.chronicle.folder import ScannedFile
from gloaming.engine.model.documents import CHARACTERS
from gloaming.engine.model.errors import Problem

# Fewer sheets than this are read in less time than it takes to find the cache.
WORTH_CACHING = 8
KEPT_CHRONICLES = 20


class SheetCache:
    """Saves one chronicle's parsed sheets, so that the next opening need not parse them again.

    `version` and the `rules` name everything but a file's own bytes that decides how it reads.
    """

    def __init__(self, chronicle: Path, version: str) -> None:
        self._chronicle = chronicle
        self._version = version.encode()
        self._held: dict[str, ScannedFile] = {}

    def _file(self) -> Path:
        folder = platformdirs.user_cache_path("gloaming") / "sheets"
        return folder / f"{zlib.crc32(os.fsencode(self._chronicle)):08x}.json"

    def _checksum(self, body: bytes, rules: str) -> bytes:
        return b"%08x" % zlib.crc32(body, zlib.crc32(self._version + rules.encode()))

    def load(self, rules: str) -> dict[str, ScannedFile]:
        with suppress(OSError, ValueError, TypeError, AttributeError, RuntimeError):
            if sum(1 for _ in os.scandir(self._chronicle / CHARACTERS)) >= WORTH_CACHING:
                checksum, _, body = self._file().read_bytes().partition(b"\n")
                if checksum == self._checksum(body, rules):
                    self._held = {
                        name: ScannedFile(tuple(stamp), digest, doc, tuple(Problem(*row) for row in problems))
                        for name, (stamp, digest, doc, problems) in json.loads(body).items()
                    }
        return dict(self._held)

    def save(self, seen: Mapping[str, ScannedFile], rules: str) -> None:
        """Only once enough has changed to slow the next start."""
        sheets = {name: scanned for name, scanned in seen.items() if name.startswith(CHARACTERS)}
        stale = [name for name, scanned in sheets.items() if self._held.get(name) != scanned]
        if len(sheets) < WORTH_CACHING or len(stale) < WORTH_CACHING // 4:
            return
        self._held = sheets
        rows = []
        for name, scanned in sheets.items():
            # JSON has no dates, so a sheet that holds one is read each time.
            with suppress(TypeError):
                rows.append(f"{json.dumps(name)}:{json.dumps(scanned, separators=(',', ':'))}")
        body = ("{" + ",".join(rows) + "}").encode()
        with suppress(OSError, RuntimeError):
            file = self._file()
            file.parent.mkdir(parents=True, exist_ok=True)
            disk.replace(file, self._checksum(body, rules) + b"\n" + body, 0o600)
            for old in sorted(file.parent.iterdir(), key=lambda path: -path.stat().st_mtime)[KEPT_CHRONICLES:]:
                old.unlink()
