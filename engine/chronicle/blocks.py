"""The log's files as one run of fixed-size blocks, so that any entry is found by bisection and no index is kept."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

BLOCK_BYTES = 16_384
_OVERLAP = 2048
_BLOCKS_A_PIECE = 32
# Someone may have spaced it, quoted it or commented on it, and an editor may have put a byte-order mark before it.
START = re.compile(
    rb"""\n[ \t\xef\xbb\xbf]*+\[\[[ \t"']*entry[ \t"']*\]\](?:\s++|#[^\n]*+)++["']?id[ \t"']*=[ \t]*(\d{1,18})\b"""
)


def id_at(data: bytes, place: int) -> int:
    """That of the entry which holds this byte, or 0 if it starts before the data."""
    while (place := data.rfind(b"[[", 0, place)) >= 0:
        if header := START.match(data, max(0, data.rfind(b"\n", 0, place))):
            return int(header[1])
    return 0


class LogFile(NamedTuple):
    """One game session's file of entries.

    `size` counts the bytes up to the end of the last whole entry.
    """

    session: int
    path: Path
    size: int


def read_span(path: Path, start: int, end: int) -> bytes:
    """The byte before the first is a newline, as before every other line."""
    with path.open("rb") as file:
        file.seek(max(0, start))
        data = file.read(end - max(0, start))
    return b"\n" + data if start < 0 else data


def _blocks_in(file: LogFile) -> int:
    return (file.size + BLOCK_BYTES - 1) // BLOCK_BYTES


def _read_blocks(file: LogFile, block: int, count: int) -> bytes:
    """From the start of a block to the end of the last entry that starts within `count` blocks."""
    start, wanted, overlap = block * BLOCK_BYTES - 1, count * BLOCK_BYTES, _OVERLAP
    while True:
        data = read_span(file.path, start, min(file.size, start + wanted + overlap))
        if following := START.search(data, wanted):
            return data[: following.start() + 1]
        if start + wanted + overlap >= file.size or not START.search(data):
            return data
        overlap *= 4


def _split_block(file: LogFile, block: int) -> dict[int, bytes]:
    return split_entries(_read_blocks(file, block, 1))


def split_entries(data: bytes) -> dict[int, bytes]:
    """The text of each entry that starts in the data, by id."""
    found = list(START.finditer(data))
    ends = [*(match.start() for match in found[1:]), len(data)]
    return {int(match[1]): data[match.start() + 1 : end + 1] for match, end in zip(found, ends, strict=False)}


class LogBlocks:
    """Reads the log's files by numbered blocks of bytes, each split into the entries that start in it.

    A block keeps its number as the log grows.
    """

    def __init__(self, files: list[LogFile]) -> None:
        self.files = files
        self._firsts = [0, *accumulate(map(_blocks_in, files))]
        self._split = lru_cache(maxsize=64)(_split_block)

    def __len__(self) -> int:
        return self._firsts[-1]

    def __getitem__(self, number: int) -> dict[int, bytes]:
        position = bisect_right(self._firsts, number) - 1
        if position >= len(self.files):
            return {}
        try:
            return self._split(self.files[position], number - self._firsts[position])
        except OSError:
            # Someone has taken an old session's file away. Its entries are simply not there.
            return {}

    def pieces(self, first: int, last: int) -> Iterator[bytes]:
        """The entries of these blocks, many at a time. A piece may start with the end of an earlier entry."""
        for file, start, end in zip(self.files, self._firsts, self._firsts[1:], strict=False):
            for number in range(max(first, start), min(last + 1, end), _BLOCKS_A_PIECE):
                with suppress(OSError):
                    yield _read_blocks(file, number - start, min(_BLOCKS_A_PIECE, last + 1 - number))

    def first_of(self, session: int) -> int:
        """The first block of that session's file, or of a later one's."""
        return self._firsts[bisect_left(self.files, session, key=lambda file: file.session)]

    def grow(self, file: LogFile) -> None:
        """Take in a longer last file, or a new one."""
        if self.files and self.files[-1].path == file.path:
            del self.files[-1], self._firsts[-1]
        self.files.append(file)
        self._firsts.append(self._firsts[-1] + _blocks_in(file))

    def holding(self, entry_id: int) -> int:
        """The last block whose entries start at or before this id, or the first block."""
        low, high = 0, len(self)
        while high - low > 1:
            middle = probe = (low + high) // 2
            while probe < high and not self[probe]:
                probe += 1
            if probe < high and next(iter(self[probe])) <= entry_id:
                low = probe
            else:
                high = middle
        return low
