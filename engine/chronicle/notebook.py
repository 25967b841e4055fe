"""The notebook's folder of Markdown files. For a page the file is the truth: it is read again before it is replaced."""

from __future__ import annotations

import json
import os
import re
import zlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path

from gloaming.engine.chronicle import disk
from gloaming.engine.chronicle.folder import Stamp, read_bytes, stamp_of
from gloaming.engine.chronicle.source import Source, Unreadable, decoded
from gloaming.engine.model import limits
from gloaming.engine.model.documents import NOTEBOOK
from gloaming.engine.model.errors import Problem, StorageError
from gloaming.engine.model.pages import Page, Shelf, Writing, page_of
from gloaming.engine.model.text import clean

SUFFIX = ".md"
# Obsidian keeps its own deleted pages here, and like Gloaming reads no folder whose name starts with a dot.
TRASH = ".trash"
DRAFTS = ".drafts"
_SYNC_COPY = re.compile(r"conflicted copy|[._](sync-)?conflict-\d", re.IGNORECASE)


def _file_name(name: str) -> str:
    return clean(NOTEBOOK + name + SUFFIX)


def _source(file: Path) -> Source:
    source = decoded(read_bytes(file), is_toml=False)
    if "\0" in source.text:
        raise Unreadable("This is no text. Save the file as UTF-8.")
    return source


class FileShelf(Shelf):
    """Keeps the notebook's pages as Markdown files, and follows what other programs do to them.

    Nothing is read until it is asked for. `follow` reads a little at a time, so that no seat waits.
    """

    def __init__(self, chronicle: Path) -> None:
        super().__init__()
        self.folder = chronicle / NOTEBOOK
        self.problems: list[Problem] = []
        self.is_read = False
        self._seen: dict[str, tuple[Stamp, Page | Problem]] = {}
        self._doubts: dict[str, Problem | None] = {}
        # The files whose ending is not in lower case.
        self._endings: dict[str, str] = {}
        self._sweep: Iterator[None] | None = None
        self._drafts_are_read = False
        self._unwritten_drafts: set[str] = set()

    @property
    def pages(self) -> Mapping[str, Page]:
        while not self.is_read:
            self.follow()
        return self._pages

    def follow(self) -> bool:
        """Look at one more file. True when all have been looked at, and the pages are as the folder has them."""
        self._sweep = self._sweep or self._look_at_all()
        for _ in self._sweep:
            return False
        self._sweep = None
        return True

    def _files(self, problems: list[Problem], prefix: str = "") -> Iterator[tuple[str, str]]:
        """Each page's name and path."""

        def passed_over(name: str, message: str) -> None:
            problems.append(Problem(clean(NOTEBOOK + prefix + name), 0, message, warning=True))

        try:
            with os.scandir(self.folder / prefix) as listing:
                entries = [entry for entry in listing if not entry.name.startswith((".", "~$"))]
        except (FileNotFoundError, NotADirectoryError):
            return
        except OSError as error:
            passed_over("", f"This folder cannot be read: {disk.cause(error)}.")
            return
        for entry in entries:
            stem, ending = entry.name[: -len(SUFFIX)], entry.name[-len(SUFFIX) :]
            if entry.is_symlink():
                passed_over(entry.name, "This is a link to another file, and is not followed. Put a copy here.")
            elif entry.is_dir() and prefix.count("/") >= limits.NESTING:
                passed_over(entry.name, f"Folders nest at most {limits.NESTING} deep, so this one is not read.")
            elif entry.is_dir():
                yield from self._files(problems, f"{prefix}{entry.name}/")
            elif ending.lower() != SUFFIX:
                if entry.name.lower().endswith((".md.txt", ".markdown")):
                    passed_over(entry.name, "This file is not read. Give it a name that ends in .md.")
            elif _SYNC_COPY.search(stem):
                passed_over(entry.name, "This is a sync tool's copy, and is not read. Take what you need from it.")
            elif clean(prefix + stem) != prefix + stem:
                passed_over(entry.name, "This file is not read. Give it and its folder names of ordinary characters.")
            else:
                if ending != SUFFIX:
                    self._endings[prefix + stem] = ending
                yield prefix + stem, entry.path

    def _look_at_all(self) -> Iterator[None]:
        pages, problems, is_changed = dict[str, Page](), list[Problem](), False
        for name, path in self._files(problems):
            if len(pages) >= limits.PAGES:
                message = f"A notebook holds at most {limits.PAGES:,} pages, so some are not read. Move some out."
                problems.append(Problem(NOTEBOOK, 0, message))
                break
            if isinstance(found := self._look_at(name, path), Page):
                pages[name] = found
                problems += filter(None, [self._doubts.get(name)])
                is_changed = is_changed or found is not self._pages.get(name)
            elif found:
                problems.append(found)
            yield
        if is_changed or len(pages) != len(self._pages):
            self._pages, self.kept = pages, {}
        self.problems, self.is_read = sorted(problems), True

    def _look_at(self, name: str, path: str) -> Page | Problem | None:
        known, stamp = self._seen.get(name), stamp_of(path)
        if stamp is None:
            return None
        if known and stamp and stamp == known[0]:
            return known[1]
        found: Page | Problem
        try:
            source = _source(Path(path))
            held, doubt = self._pages.get(name), source.doubt
            found = held if held and held.text == source.text else page_of(name, source.text)
            self._doubts[name] = Problem(_file_name(name), *doubt, warning=True) if doubt else None
        except Unreadable as error:
            found = Problem(_file_name(name), error.line, str(error))
        except OSError as error:
            found = Problem(_file_name(name), 0, f"This file cannot be read: {disk.cause(error)}.")
        self._seen[name] = stamp, found
        return found

    def _file(self, name: str) -> Path:
        """The name may come from a log that anyone wrote."""
        file, steps = self.folder, (name + self._endings.get(name, SUFFIX)).split("/")
        for step in steps:
            file /= step
            is_odd = not step or step.startswith(".") or clean(step) != step
            if is_odd or (os.name == "nt" and set(step) & set("\\:")) or file.is_symlink():
                raise StorageError(f"{_file_name(name)} cannot be a page of the notebook.")
        return file

    def current(self, name: str) -> Page | None:
        try:
            source = _source(self._file(name))
            # To save what was misread would make it wrong for good.
            if doubt := source.doubt:
                raise Unreadable(doubt[1])
            return page_of(name, source.text)
        except FileNotFoundError:
            return None
        except Unreadable as error:
            raise StorageError(f"{_file_name(name)}: {error}") from None
        except OSError as error:
            raise StorageError(f"{_file_name(name)} cannot be read: {disk.cause(error)}.") from None

    def put(self, name: str, text: str | None) -> None:
        try:
            file = self._file(name)
            if text is None:
                self._throw_away(file)
            else:
                self._write(file, text)
            disk.sync_folder(file.parent)
        except (OSError, Unreadable, UnicodeError) as error:
            cause = disk.cause(error) if isinstance(error, OSError) else "its text or its name cannot be encoded"
            raise StorageError(f"Nothing was done, because {_file_name(name)} cannot be saved: {cause}.") from error
        # What a sweep has seen so far may be out of date now.
        self._sweep = None
        self._seen.pop(name, None)
        super().put(name, text)

    def _write(self, file: Path, text: str) -> None:
        if disk.is_read_only(file):
            raise OSError("it is read-only")
        data = (_source(file) if file.exists() else Source("")).saved(text)
        if len(data) > limits.FILE_BYTES:
            raise OSError(f"it would grow past {limits.FILE_BYTES:,} bytes")
        file.parent.mkdir(parents=True, exist_ok=True)
        disk.replace(file, data)

    def _throw_away(self, file: Path) -> None:
        disk.make_folder(self.folder / TRASH)
        names = (file.name if number == 1 else f"{file.stem[:50]} {number}{SUFFIX}" for number in count(1))
        paths = (self.folder / TRASH / name for name in names)
        file.replace(next(path for path in paths if not path.exists()))

    # Drafts.

    @property
    def drafts(self) -> Mapping[str, Writing]:
        if not self._drafts_are_read:
            self._drafts_are_read = True
            for file in sorted((self.folder / DRAFTS).glob("*.json")):
                with suppress(OSError, ValueError, TypeError):
                    writing = Writing(**json.loads(file.read_bytes()))
                    if all(isinstance(part, str) for part in writing):
                        self._drafts[writing.name] = writing
        return self._drafts

    def keep_draft(self, writing: Writing) -> None:
        if writing.name in self.drafts or writing.text != writing.base:
            super().keep_draft(writing)
            self._unwritten_drafts.add(writing.name)

    def write_drafts(self) -> None:
        """Raises `OSError`, and then tries again the next time."""
        for name in sorted(self._unwritten_drafts):
            file = self.folder / DRAFTS / f"{zlib.crc32(name.encode()):08x}.json"
            if writing := self._drafts.get(name):
                file.parent.mkdir(parents=True, exist_ok=True)
                disk.replace(file, json.dumps(writing._asdict()).encode())
            else:
                file.unlink(missing_ok=True)
            self._unwritten_drafts.remove(name)
