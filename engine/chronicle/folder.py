"""A chronicle's sheets and other documents as files: what each holds now, and writing to it."""

from __future__ import annotations

import os
import re
import stat
import time
import zlib
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

from gloaming.engine.chronicle import disk
from gloaming.engine.chronicle.lines import Address, Lines, Locator
from gloaming.engine.chronicle.sheet_files import SheetFiles, renames
from gloaming.engine.chronicle.source import Source, Unreadable, decoded, parsed
from gloaming.engine.chronicle.writing import document_text
from gloaming.engine.model import documents, limits
from gloaming.engine.model.documents import CHARACTERS, CHRONICLE, NOTES, PACKS, SEATS, TABLE, Doc, State, rule_layers
from gloaming.engine.model.errors import Problem, StorageError
from gloaming.engine.model.text import DEVICE_NAMES, clean, fold

SUFFIX = ".toml"
FIXED = (CHRONICLE, TABLE, SEATS, NOTES)
DELETED = "deleted"
# Some file systems keep times to two seconds, so a younger file can change again without its stamp changing.
_SETTLING_NS = 2_500_000_000
_SCRATCH_STARTS = (".", "#", "~")
# As Dropbox, Nextcloud, ownCloud and Syncthing name the version that lost.
_SYNC_COPY = r"\([^()]*conflict[^()]*\)|[._](sync-)?conflict-\d"

Stamp = tuple[int, ...]


class Reading(Protocol):
    """A file's document, where in the file each value stands, and each address, message and whether it only warns."""

    @property
    def doc(self) -> Doc | None: ...

    @property
    def places(self) -> Mapping[documents.Path, Address]: ...

    @property
    def findings(self) -> Sequence[tuple[Address, str, bool]]: ...


class Reader(Protocol):
    """Reads a parsed file under a rule system, which this package knows nothing of."""

    def __call__(self, name: str, data: Doc) -> Reading: ...

    def follow(self, layers: Sequence[Doc]) -> str:
        """Read under these rules from now on. What it returns changes whenever a sheet might read differently."""


class ScannedFile(NamedTuple):
    """A file as last read. `stamp` is empty if it cannot vouch for the content, which is then compared instead."""

    stamp: Stamp
    digest: str
    doc: Doc | None
    problems: tuple[Problem, ...] = ()

    @property
    def is_broken(self) -> bool:
        return not all(problem.warning for problem in self.problems)


class EditedMeanwhile(Exception):
    """The file has been edited since it was last read."""


def file_name(name: str) -> str:
    return name + SUFFIX


def is_document(name: str) -> bool:
    """Whether the name is that of a file which a chronicle can have. It may come from a log that anyone wrote."""
    stem = name.removeprefix(PACKS if name.startswith(PACKS) else CHARACTERS)
    if stem == name:
        return name in FIXED
    is_path = any(separator in stem for separator in ("/\\:" if os.name == "nt" else "/\\"))
    return not is_path and clean(stem) == stem and bool(fold(stem)) and not stem.startswith(_SCRATCH_STARTS)


def _are_sheets(*names: str) -> bool:
    return all(name.startswith(CHARACTERS) and is_document(name) for name in names)


def _holds_rules(name: str) -> bool:
    return name == CHRONICLE or name.startswith(PACKS)


def most_bytes(name: str) -> int:
    return limits.PACK_BYTES if name.startswith(PACKS) else limits.FILE_BYTES


def sync_copy(file: str) -> Problem | None:
    """A warning if a sync tool made this file, whose path starts from the chronicle's folder."""
    if "conflict" not in file.lower() or not re.search(_SYNC_COPY, file.lower()):
        return None
    message = "This is a sync tool's copy, and is not read. Take what you need from it, then remove it."
    return Problem(clean(file), 0, message, warning=True)


def read_bytes(path: Path) -> bytes:
    """At most one byte more than a file may hold."""
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        raise OSError("it is not a plain file")
    with path.open("rb") as file:
        return file.read() if status.st_size <= limits.FILE_BYTES else file.read(limits.FILE_BYTES + 1)


def _digest(data: bytes) -> str:
    return f"{len(data)}:{zlib.crc32(data):x}:{zlib.adler32(data):x}"


def stamp_of(path: str) -> Stamp | None:
    """None if there is no such file."""
    try:
        status = os.stat(path)  # noqa: PTH116 - pathlib would triple the cost of a look at 500 files
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError:
        return ()
    is_settled = time.time_ns() - status.st_ctime_ns > _SETTLING_NS
    return (status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino) if is_settled else ()


class _Listing:
    """The documents in one of a chronicle's subfolders, and the files there that are not read."""

    def __init__(self, prefix: str, most: int, what: str) -> None:
        self.strays: list[Problem] = []
        self._prefix = prefix
        self._most = most
        self._what = what
        self._files: list[str] = []
        self._names: list[str] = []

    def _list(self, folder: Path) -> list[str]:
        try:
            return os.listdir(folder / self._prefix)  # noqa: PTH208 - as above
        except FileNotFoundError:
            return []
        except NotADirectoryError:
            # Someone's own file may be called `packs`.
            if self._prefix == PACKS:
                return []
            raise

    def names(self, folder: Path, seen: Mapping[str, ScannedFile]) -> list[str]:
        if (files := self._list(folder)) != self._files:
            names = {file: self._prefix + file.removesuffix(SUFFIX) for file in sorted(files)}
            read = {file: name for file, name in names.items() if _is_read(file, name)}
            # Past the limit, those already read keep their places.
            wanted = sorted(read.values(), key=lambda name: name not in seen)
            self._files, self._names = files, wanted[: self._most]
            strays = (_stray(self._prefix, file, read) for file in names if file not in read)
            message = f"A chronicle holds at most {self._most} {self._what}, so this file is not read. Move some out."
            self.strays = [*filter(None, strays), *(Problem(file_name(n), 0, message) for n in wanted[self._most :])]
        return self._names


class Folder:
    """Reads and writes the file of each of a chronicle's documents, and remembers what it has `seen` in each.

    `rules` is what the reader last gave for the chronicle's own rules. `moved` is as for `SheetFiles`.
    """

    def __init__(self, path: Path, read: Reader, moved: Mapping[str, str] | None = None) -> None:
        self.homes = SheetFiles({name: home for name, home in (moved or {}).items() if _are_sheets(name, home)})
        self.path = path
        self.read = read
        self.seen: dict[str, ScannedFile] = {}
        self.rules = ""
        self._sheets = _Listing(CHARACTERS, limits.CAST, "characters")
        self._packs = _Listing(PACKS, limits.PACKS, "packs")

    @property
    def strays(self) -> list[Problem]:
        return [*self._sheets.strays, *self._packs.strays]

    def file(self, name: str) -> Path:
        if not is_document(name):
            raise StorageError(f"“{clean(name)}” cannot be the name of a file in a chronicle.")
        return self.path / self.file_name(name)

    def file_name(self, name: str) -> str:
        return file_name(self.homes.home_of(name))

    def doc_in(self, name: str) -> Doc | None:
        """What the file held when it was last read. None if it was broken, or not there."""
        return self.seen[name].doc if name in self.seen else None

    def is_broken(self, name: str) -> bool:
        """Of the files that are not there, only the chronicle's own counts as broken."""
        return self.seen[name].is_broken if name in self.seen else name == CHRONICLE

    def follow_renames(self, known: Mapping[str, str]) -> dict[str, str]:
        """Give each renamed file back to its document, and return those with the names that their files had.

        `known` has the name of each character who had a file.
        """
        gone = {name: called for name, called in known.items() if name not in self.seen and _are_sheets(name)}
        strangers = (name for name in self.seen if name not in known and name.startswith(CHARACTERS)) if gone else ()
        new = {name: doc["name"] for name in strangers if (doc := self.seen[name].doc)}
        renamed = {}
        for stranger, name in renames(gone, new).items():
            renamed[name] = self.file_name(name)
            self.homes.move(name, self.homes.home_of(stranger))
            del self.seen[stranger]
            self.look_at(name)
        return renamed

    def move(self, name: str, home: str) -> None:
        """Rename a sheet's file, unless the name is in use or cannot be a file's."""
        target = self.path / file_name(home)
        if _are_sheets(home) and not (os.path.lexists(target) or target.stem in DEVICE_NAMES):
            self.file(name).rename(target)
            self.homes.move(name, home)
            disk.sync_folder(target.parent)

    def _look_at_all(self, names: Iterable[str], *, of_rules: bool) -> set[str]:
        wanted = dict.fromkeys(names)
        changed = {name for name in self.seen if name not in wanted and _holds_rules(name) == of_rules}
        for name in changed:
            del self.seen[name]
        return changed | {name for name in wanted if self.look_at(name)}

    def scan_rules(self, good: State) -> set[str]:
        """Only the files that say how the rest are read. `good` has the last good version of any that is broken."""
        names = [CHRONICLE, *self._packs.names(self.path, self.seen)]
        changed = self._look_at_all(names, of_rules=True)
        held = {name: self.seen[name] for name in names if name in self.seen}
        docs = {name: (good.get(name) if seen.is_broken else seen.doc) or {} for name, seen in held.items()}
        # Without its main file, the folder has been moved or is being checked out.
        if CHRONICLE in held and (rules := self.read.follow(rule_layers(docs))) != self.rules:
            self.rules = rules
            for name, seen in self.seen.items():
                if name.startswith(CHARACTERS) or seen.is_broken or "templates" in (seen.doc or ()):
                    self.seen[name] = seen._replace(stamp=(), digest="")
            changed |= self._look_at_all(names, of_rules=True)
        return changed

    def scan(self, good: State) -> set[str]:
        """Read the files that may have changed, and return the documents whose files did."""
        changed = self.scan_rules(good)
        names = [TABLE, SEATS, NOTES, *self.homes.documents(self._sheets.names(self.path, self.seen))]
        return changed | self._look_at_all(names, of_rules=False)

    def look_at(self, name: str) -> bool:
        """Whether the file has changed."""
        known, stamp = self.seen.get(name), stamp_of(f"{self.path}/{self.file_name(name)}")
        if stamp is None:
            return self.seen.pop(name, None) is not None
        if known and stamp and stamp == known.stamp:
            return False
        try:
            data = read_bytes(self.file(name))
        except OSError as error:
            self.seen[name] = _refused(self.file_name(name), f"This file cannot be read: {disk.cause(error)}.")
            return self.seen[name] != known
        if known and known.digest == _digest(data):
            self.seen[name] = known._replace(stamp=stamp)
            return False
        self.seen[name] = self.scan_bytes(name, data)._replace(stamp=stamp)
        return True

    def scan_bytes(self, name: str, data: bytes) -> ScannedFile:
        """What these bytes come to as that document's file."""
        file, problems = self.file_name(name), list[Problem]()
        try:
            if name.startswith(PACKS) and len(data) > limits.PACK_BYTES:
                raise Unreadable(f"A pack holds at most {limits.PACK_BYTES:,} bytes. Split it into several.")
            source = decoded(data)
            if doubt := source.doubt:
                problems.append(Problem(file, *doubt, warning=True))
            reading = self.read(name, parsed(source.text))
        except Unreadable as error:
            return ScannedFile((), _digest(data), None, (Problem(file, error.line, str(error)), *problems))
        if reading.findings:
            lines = Lines(source.text)
            problems += [Problem(file, lines.of(found[0]), *found[1:]) for found in reading.findings]
        scanned = ScannedFile((), _digest(data), reading.doc, tuple(sorted(problems)))
        return scanned._replace(doc=None) if scanned.is_broken else scanned

    def locator(self, name: str, data: bytes | None = None) -> Locator:
        """For the file as it is now, or for that `data`. If it cannot be read, every value is on line 0."""
        try:
            text = decoded(read_bytes(self.file(name)) if data is None else data).text
            reading = self.read(name, parsed(text))
        except (OSError, Unreadable):
            return Locator(None, {}, {})
        return Locator(Lines(text), reading.places, reading.doc or {})

    def line_of(self, name: str, path: documents.Path) -> int:
        return self.locator(name).line_of(path)

    def _current(self, name: str) -> bytes | None:
        try:
            data = read_bytes(self.file(name))
        except FileNotFoundError:
            data = None
        known = self.seen.get(name)
        expected = known.digest if known else None
        found = None if data is None else _digest(data)
        if found != expected or (known and known.is_broken):
            raise EditedMeanwhile
        return data

    def write(self, name: str, doc: Doc | None) -> str:
        """Bring the file to this document. If its layout could not be kept, return the name of a copy of the old."""
        if name not in self.seen and not self.file(name).exists():
            self.homes.move(name, name)
        file, old = self.file(name), self._current(name)
        if doc is None and name not in FIXED:
            if old is not None:
                # The log has every value, so a copy is only needed for comments and layout.
                if old != document_text(self.seen[name].doc or {}).encode():
                    self.keep_copy(name, old)
                file.unlink()
                del self.seen[name]
                self.homes.move(name, name)
            return ""
        source = decoded(self._deleted(name, doc) if old is None else old)
        text, copy = self._edited(name, source, doc or {}), ""
        if text is None:
            text, copy = document_text(doc or {}), self.keep_copy(name, old or b"")
        data = source.saved(text)
        if len(data) > most_bytes(name):
            raise OSError(f"it would grow past {most_bytes(name):,} bytes")
        disk.make_folder(file.parent)
        # Editing took a moment, in which someone may have saved.
        self._current(name)
        disk.replace(file.resolve(), data, 0o600 if name == SEATS else 0o666)
        # What drew a warning may have been left out of the document, and still be in the file.
        had_problems = name in self.seen and self.seen[name].problems
        problems = self.scan_bytes(name, data).problems if had_problems or self.read(name, doc or {}).findings else ()
        self.seen[name] = ScannedFile((), _digest(data), doc, problems)
        return copy

    def _edited(self, name: str, source: Source, doc: Doc) -> str | None:
        held = self.doc_in(name)
        if not source.text or (held and source.text == document_text(held)):
            return document_text(doc)
        from gloaming.engine.chronicle.abridging import Abridged

        part = Abridged(source.text, held or {}, doc)
        if part.text != source.text and self.scan_bytes(name, part.text.encode()).doc == part.old:
            text = self._patched(name, part.text, part.new)
            if text and (whole := part.restored(text)):
                return whole
        return self._patched(name, source.text, doc)

    def _patched(self, name: str, old: str, doc: Doc) -> str | None:
        from gloaming.engine.chronicle.patching import patched

        reading = self.read(name, parsed(old))
        try:
            text = patched(old, reading.places, reading.doc or {}, doc)
            return text if self.read(name, parsed(text)).doc == self.read(name, doc).doc else None
        except Exception:
            # tomlkit fails in many ways on rare layouts, and none may cost a change.
            return None

    def keep_copy(self, name: str, data: bytes) -> str:
        """Put a copy in a folder of its own, where the newest has the plain name, and return where it is."""
        stem = name.removeprefix(CHARACTERS)
        copy, number = self.path / DELETED / file_name(stem), 1
        disk.make_folder(self.path / DELETED)
        disk.make_folder(copy.parent)
        older = copy
        while older.exists():
            older, number = copy.with_name(file_name(f"{copy.stem}.{number}")), number + 1
        if older != copy:
            copy.replace(older)
        disk.replace(copy, data, 0o600 if name == SEATS else 0o666)
        disk.sync_folder(copy.parent)
        return f"{DELETED}/{file_name(stem)}"

    def _deleted(self, name: str, doc: Doc | None) -> bytes:
        """The file that this character or pack had before being deleted, comments and all, or nothing."""
        try:
            data = read_bytes(self.path / DELETED / file_name(name.removeprefix(CHARACTERS)))
        except OSError:
            return b""
        return data if doc and self.scan_bytes(name, data).doc == doc else b""


def _refused(file: str, message: str) -> ScannedFile:
    return ScannedFile((), "", None, (Problem(file, 0, message),))


def _is_read(file: str, name: str) -> bool:
    return file.endswith(SUFFIX) and is_document(name) and not sync_copy(file)


def _stray(prefix: str, file: str, read: Mapping[str, str]) -> Problem | None:
    """A warning for a file that looks meant as a sheet or a pack, but is not named as one."""
    stem, suffix, rest = file.lower().partition(SUFFIX)
    if not suffix or rest not in ("", ".txt") or file.startswith(_SCRATCH_STARTS) or stem + SUFFIX in read:
        return None
    message = "This file is not read. Give it a name of letters or digits that ends in .toml, in lower case."
    return sync_copy(prefix + file) or Problem(clean(prefix + file), 0, message, warning=True)
