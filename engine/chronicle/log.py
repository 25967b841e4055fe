"""The log on disk: one append-only file a game session. Opening it reads only its end."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from gloaming.engine.chronicle import disk
from gloaming.engine.chronicle.blocks import START, LogBlocks, LogFile, id_at, read_span
from gloaming.engine.chronicle.entries import Damaged, entry_from, entry_text, link_from
from gloaming.engine.model.entry import Entry, Link, LinkKind
from gloaming.engine.model.errors import StorageError

if TYPE_CHECKING:
    from gloaming.engine.model.clues import Clue

FOLDER = "log"
CACHED_ENTRIES = 1000
_BLOCKS_A_SIFTING = 8
_FILE_NAME = re.compile(r"([0-9]{4,})\.toml")
_END = re.compile(rb"\n[ \t]*end[ \t]*=[ \t]*true[ \t\r]*\n?(?:[ \t\r]*(?:#[^\n]*)?\n)*")
_LINK = re.compile(rb"""link[ \t]*=[ \t]*["']((?:%b) [0-9]{1,18})["']""" % "|".join(get_args(LinkKind)).encode())
CONFLICT = (
    "This is a merge conflict, and two logs cannot be joined. Keep one side: git checkout --ours log checkpoint.toml"
)


def log_files(folder: Path) -> list[LogFile]:
    paths = folder.iterdir() if folder.is_dir() else ()
    named = ((_FILE_NAME.fullmatch(path.name), path) for path in paths)
    return sorted(LogFile(int(name[1]), path, path.stat().st_size) for name, path in named if name and path.is_file())


def _size_on_disk(path: Path) -> int | None:
    try:
        return path.stat().st_size
    except (FileNotFoundError, NotADirectoryError):
        return None


def whole_size(file: LogFile) -> int:
    """The size of the file up to the end of its last whole entry."""
    length = 4096
    while True:
        start = max(-1, file.size - length)
        data = read_span(file.path, start, file.size)
        for header in reversed(list(START.finditer(data))):
            # A power cut can leave zeros in the middle of the last write.
            if (end := _END.search(data, header.end())) and b"\0" not in data[header.start() : end.end()]:
                return start + end.end()
        if start < 0:
            return 0
        length *= 8


class FileLog:
    """Appends entries to a chronicle's log files, and reads any of them back.

    It holds no file open, so the folder can be synced, copied or checked out while the table plays.
    """

    def __init__(self, chronicle: Path) -> None:
        self._folder = chronicle / FOLDER
        self._failed: LogFile | None = None
        self._load()

    def _load(self) -> None:
        files = log_files(self._folder)
        self._torn: LogFile | None = None
        if files and (whole := whole_size(files[-1])) < files[-1].size:
            files[-1] = self._torn = files[-1]._replace(size=whole)
        self._blocks = LogBlocks(files)
        self._entries: dict[int, Entry] = {}
        self._recent_block = 0
        blocks = (self._blocks[number] for number in reversed(range(len(self._blocks))))
        self.last_id = max(next(filter(None, blocks), [0]))

    def refuse_conflict(self) -> None:
        """Both sides of a merge appended, so its last marker is near the end."""
        for file in self._blocks.files[-1:]:
            if b"\n>>>>>>>" in read_span(file.path, max(-1, file.size - 4096), file.size + 4096):
                raise StorageError(f"{FOLDER}/{file.path.name}: {CONFLICT}")

    def set_torn_entry_aside(self) -> str:
        """Move what follows the last whole entry to a file of its own, and return that file's name, if any."""
        if not (torn := self._torn):
            return ""
        rest = read_span(torn.path, torn.size, torn.path.stat().st_size)
        name = ""
        if rest.strip():
            names = (torn.path.with_suffix(f".torn-{number}.txt") for number in count(1))
            aside = next(path for path in names if not path.exists())
            disk.replace(aside, rest)
            disk.sync_folder(self._folder)
            name = f"{FOLDER}/{aside.name}"
        disk.truncate(torn.path, torn.size)
        self._torn = None
        return name

    def append(self, entry: Entry) -> None:
        """Once this returns, the entry survives a crash. If it raises, the log is as it was."""
        self.cut_failed_entry()
        if self.is_replaced():
            name = f"{FOLDER}/{self._blocks.files[-1].path.name}"
            raise StorageError(f"{name} was changed by another program. Open the chronicle again.")
        self.set_torn_entry_aside()
        files = self._blocks.files
        if files and entry.session <= files[-1].session:
            file = files[-1]
        else:
            disk.make_folder(self._folder)
            file = LogFile(max(0, entry.session), self._folder / f"{max(0, entry.session):04}.toml", 0)
            if file.path.exists():
                raise StorageError(f"{FOLDER}/{file.path.name} was added by another program. Open the chronicle again.")
        gap = "\n" if file.size else ""
        data = (gap + entry_text(entry)).encode()
        try:
            disk.append(file.path, data)
            if not file.size:
                disk.sync_folder(self._folder)
        except OSError:
            self._failed = file
            with suppress(OSError):
                self.cut_failed_entry()
            raise
        self._blocks.grow(file._replace(size=file.size + len(data)))
        self.last_id = entry.id
        self._remember(entry)

    def cut_failed_entry(self) -> None:
        if (file := self._failed) and file.path.exists():
            if file in self._blocks.files:
                disk.truncate(file.path, file.size)
            else:
                file.path.unlink()
        self._failed = None

    def is_replaced(self) -> bool:
        """A mended typo is no matter, but entries that came or went would leave this table with the wrong past."""
        for file in self._blocks.files[-1:]:
            if _size_on_disk(file.path) != file.size:
                if FileLog(self._folder.parent).last_id != self.last_id:
                    return True
                self._load()
        return False

    def _remember(self, entry: Entry) -> None:
        self._entries.pop(entry.id, None)
        self._entries[entry.id] = entry
        if len(self._entries) > CACHED_ENTRIES:
            del self._entries[next(iter(self._entries))]

    def _parsed(self, entry_id: int, text: bytes) -> Entry | None:
        try:
            return self._entries.get(entry_id) or entry_from(text)
        except Damaged:
            return None

    def _block_of(self, entry_id: int) -> int:
        if entry_id not in self._blocks[self._recent_block]:
            self._recent_block = self._blocks.holding(entry_id)
        return self._recent_block

    def get(self, entry_id: int) -> Entry | None:
        """None too for an entry that is damaged, or whose file has been taken away."""
        entry = self._entries.get(entry_id)
        if entry is None and 0 < entry_id <= self.last_id:
            entry = self._parsed(entry_id, self._blocks[self._block_of(entry_id)].get(entry_id, b""))
        if entry:
            self._remember(entry)
        return entry

    def backwards(self, before: int | None = None) -> Iterator[Entry]:
        below = self.last_id + 1 if before is None else min(before, self.last_id + 1)
        while below - 1 in self._entries:
            below -= 1
            yield self._entries[below]
        for number in range(self._block_of(below - 1), -1, -1):
            for entry_id, text in reversed(self._blocks[number].items()):
                if entry_id < below and (entry := self._parsed(entry_id, text)):
                    # The newest entries are walked again and again. A long search must not push them out.
                    if entry_id > self.last_id - CACHED_ENTRIES // 2:
                        self._remember(entry)
                    yield entry

    def forwards(self, after: int = 0) -> Iterator[Entry]:
        while after < self.last_id:
            last = self.last_id
            for number in range(self._block_of(after + 1), len(self._blocks)):
                for entry_id, text in self._blocks[number].items():
                    if after < entry_id <= last and (entry := self._parsed(entry_id, text)):
                        yield entry
            after = last

    def first_filed_under(self, session: int) -> int:
        return next(iter(self._blocks[self._blocks.first_of(session)]), 0)

    def sifted(self, clues: Sequence[Clue], *, newest_first: bool) -> Iterator[tuple[float, Entry | None]]:
        from gloaming.engine.chronicle.sieve import Sieve

        sieve, order = Sieve(clues), -1 if newest_first else 1
        firsts = range(0, len(self._blocks), _BLOCKS_A_SIFTING)[::order]
        for place, first in enumerate(firsts):
            pieces = self._blocks.pieces(first, first + _BLOCKS_A_SIFTING - 1)
            found = [entry for piece in pieces for entry in sieve.entries(piece)]
            yield place / len(firsts), None
            for entry_id, text in found[::order]:
                yield place / len(firsts), self._parsed(entry_id, text)

    def links(self, first: int, last: int) -> Iterator[tuple[int, Link]]:
        last = min(last, self.last_id)
        if last - first < CACHED_ENTRIES and all(number in self._entries for number in range(first, last + 1)):
            entries = [self._entries[number] for number in range(first, last + 1)]
            return ((entry.id, entry.link) for entry in entries if entry.link)
        return self._links_on_disk(first, last)

    def _links_on_disk(self, first: int, last: int) -> Iterator[tuple[int, Link]]:
        for piece in self._blocks.pieces(self._block_of(first), self._block_of(last)):
            for found in _LINK.finditer(piece):
                starts_line = not piece[piece.rfind(b"\n", 0, found.start()) + 1 : found.start()].strip()
                if starts_line and max(1, first) <= (entry_id := id_at(piece, found.start())) <= last:
                    yield entry_id, link_from(found[1].decode())
