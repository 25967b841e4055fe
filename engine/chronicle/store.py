"""A chronicle's folder as the table's store. The log is the truth, and the other files catch up with it."""

from __future__ import annotations

import math
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from gloaming.engine.chronicle import disk
from gloaming.engine.chronicle.cache import SheetCache
from gloaming.engine.chronicle.checkpoint import (
    Checkpoint,
    Waiting,
    follow_renames_since,
    has_checkpoint,
    last_good,
    missing_entries,
    read_checkpoint,
    roster_text,
    write_checkpoint,
)
from gloaming.engine.chronicle.folder import EditedMeanwhile, Folder, Reader, file_name
from gloaming.engine.chronicle.format_1 import with_notes_moved
from gloaming.engine.chronicle.hand_edits import HandEdits, Recorder
from gloaming.engine.chronicle.lock import Lock
from gloaming.engine.chronicle.log import FileLog
from gloaming.engine.chronicle.saving import refuse_unsavable
from gloaming.engine.chronicle.sheet_files import fitting_home
from gloaming.engine.model.changes import Change, applied, differences
from gloaming.engine.model.documents import (
    CHARACTERS,
    CHRONICLE,
    FORMAT,
    NOTEBOOK,
    NOTES,
    PACKS,
    TABLE,
    State,
)
from gloaming.engine.model.entry import Entry
from gloaming.engine.model.errors import Problem, StorageError

if TYPE_CHECKING:
    from gloaming.engine.chronicle.notebook import FileShelf


class FileStore:
    """Commits each entry to a chronicle's log, and then writes the documents that it changed to their files.

    With a `cache_version`, sheets that have not changed since an earlier opening are not parsed again.
    """

    def __init__(self, path: Path, read: Reader, *, read_only: bool = False, cache_version: str = "") -> None:
        self.path = path
        self.read_only = read_only
        self.state: State = {}
        self.notices: list[str] = []
        # Whether the last flush met a file that had been edited since the last look.
        self.met_hand_edit = False
        self._cache = SheetCache(path, cache_version) if cache_version else None
        # The documents whose files may be behind play, and the sheets whose files are to be renamed.
        self._dirty: set[str] = set()
        self._new_homes: dict[str, str] = {}
        self._failures: set[str] = set()
        self._shelf: FileShelf | None = None
        # A state of format 1, and the same with its notes moved.
        self._moved: tuple[State | None, State] = None, {}
        self._lock: Lock | None = None
        try:
            self._lock = None if read_only else Lock(path)
            self._open(read)
        except BaseException as error:
            self._release()
            if isinstance(error, OSError):
                raise StorageError(f"{error.filename or path} cannot be read: {disk.cause(error)}.") from error
            raise

    def _open(self, read: Reader) -> None:
        # In this order, a reader finds each of the three no older than the one before, while a table plays on.
        self._checkpoint = read_checkpoint(self.path)
        good = last_good(self._checkpoint)
        self.folder = Folder(self.path, read, self._checkpoint.moved if self._checkpoint else {})
        self.folder.scan_rules(good)
        self.folder.seen |= self._cache.load(self.folder.rules) if self._cache else {}
        self.folder.scan(good)
        self._tell_of_renames(follow_renames_since(self._checkpoint, self.folder))
        self.log = FileLog(self.path)
        if not self.read_only:
            self.log.refuse_conflict()
        self._edits = HandEdits(self.folder, self._tell_of_renames)
        self._recover(self._checkpoint or Checkpoint(self.log.last_id, {}))
        if self._cache:
            self._cache.save(self.folder.seen, self.folder.rules)
        if self.read_only:
            self._dirty |= self._edits.merge(self.state, self._adopt)
            return
        with suppress(OSError):
            if aside := self.log.set_torn_entry_aside():
                self.notices.append(f"The log ended in an entry that was cut short. It is set aside in {aside}.")
        with suppress(OSError):
            for folder in self.path, self.path / CHARACTERS, self.path / PACKS:
                disk.remove_scratch_files(folder)

    def _recover(self, checkpoint: Checkpoint) -> None:
        replay = list(self.log.forwards(checkpoint.entry))
        if len(replay) < self.log.last_id - checkpoint.entry:
            self.notices.append("Some of the log's latest entries are damaged or missing, so their changes may be too.")
        if gap := missing_entries(checkpoint, self.log.last_id):
            self.notices.append(gap)
        recovered: State = {}
        if replay or checkpoint.waiting:
            # A chronicle that was closed in good order need not load this.
            from gloaming.engine.chronicle.recovery import recover

            recovered = recover(self._edits, checkpoint, replay, self.notices)
        self._dirty = set(self._edits.versions)
        self.state = self._edits.opening_state(recovered)

    @property
    def shelf(self) -> FileShelf:
        if self._shelf is None:
            from gloaming.engine.chronicle.notebook import FileShelf

            self._shelf = FileShelf(self.path)
        return self._shelf

    @property
    def has_read_pages(self) -> bool:
        return bool(self._shelf and self._shelf.is_read)

    def follow_pages(self, seconds: float) -> bool:
        """Look at the notebook's files for so long. True once all have been looked at."""
        shelf, end = self.shelf, time.perf_counter() + seconds
        kept, was_read = shelf.kept, shelf.is_read
        while not shelf.follow():
            if time.perf_counter() > end:
                return False
        if shelf.kept is not kept or not was_read:
            # Views last for as long as the state is the same object.
            self.state = dict(self.state)
        return True

    @property
    def problems(self) -> list[Problem]:
        found = [problem for scanned in self.folder.seen.values() for problem in scanned.problems]
        if CHRONICLE not in self.folder.seen:
            found.append(Problem(file_name(CHRONICLE), 0, "This file has been moved or removed. Put it back."))
        if self._shelf:
            found += self._shelf.problems
        return sorted([*found, *self._edits.barred.values(), *self.folder.strays])

    def _tell_of_renames(self, renamed: dict[str, str]) -> None:
        if not self._lock:
            return
        for name, old in renamed.items():
            self.notices.append(f"{old} is now {self.folder.file_name(name)}. Its character plays on as before.")

    def take_in_edits(self, record: Recorder, *, patient: bool = False) -> bool:
        """Find what was edited, added or removed by hand. `record` must commit it. True if any file had changed.

        One who is `patient` will ask again soon, so a file that is missing is given until then.
        """
        try:
            has_changed = self._edits.look(self.state, patient=patient)
        except OSError as error:
            self._tell(f"The chronicle's files cannot be read: {disk.cause(error)}.")
            return False
        if self._checkpoint and self._checkpoint.waiting and not has_checkpoint(self.path):
            self.flush()
        state = self.state
        self.merge_edits(record)
        return has_changed or self.state is not state

    def merge_edits(self, record: Recorder) -> None:
        """Take in the edits found so far. On opening, those are the ones made since a crash."""
        try:
            merged = self._edits.merge(self.state, self._adopt if self.read_only else record)
            self._dirty |= merged
        except StorageError as error:
            self._tell(f"An edited file could not be taken in. {error}")

    def _adopt(self, changes: Sequence[Change], overruled: Sequence[Change]) -> None:
        self.state = applied(self.state, changes)

    def refuse_if_closed(self) -> None:
        if not self._lock:
            raise StorageError(
                "This chronicle is open for reading only." if self.read_only else "This table is closed."
            )

    def commit(self, entry: Entry, state: State) -> None:
        self.refuse_if_closed()
        names = {change.doc for change in entry.changes if not change.doc.startswith(NOTEBOOK)}
        played = {name: state.get(name) for name in names - self._edits.merging.keys()}
        refuse_unsavable(self.folder, self.state, played, known=self._edits.versions)
        try:
            # A checkpoint that is missing, or ahead of the log, would keep this entry from being replayed.
            if not self._checkpoint or self._checkpoint.entry > self.log.last_id or not has_checkpoint(self.path):
                self._write_checkpoint()
            self.log.append(entry)
        except OSError as error:
            raise StorageError(f"Nothing was done, because the log cannot be written: {disk.cause(error)}.") from error
        self.state = state
        self._dirty |= names
        self._edits.note_played(names, state)

    @property
    def state_for_play(self) -> State:
        """With any notes of format 1 where `raise_format` will put them."""
        if "notes" not in self.state.get(TABLE, ()) or self.folder.is_broken(NOTES):
            return self.state
        if self._moved[0] is not self.state:
            self._moved = self.state, with_notes_moved(self.state)
        return self._moved[1]

    def raise_format(self) -> None:
        """Bring the files to today's format. It is no change of play: the log has no entry for it to undo."""
        state = self.state_for_play
        if state[CHRONICLE].get("format", FORMAT) < FORMAT:
            state = {**state, CHRONICLE: {**state[CHRONICLE], "format": FORMAT}}
        if self._lock and state is not self.state:
            for name in CHRONICLE, NOTES, TABLE:
                if state.get(name) is not self.state.get(name):
                    self._dirty.add(name)
                    self._edits.versions.setdefault(name, [None])
            self.state = state
            self.flush()

    def flush(self) -> None:
        self.flush_for(math.inf)

    def flush_for(self, seconds: float) -> bool:
        """False if the time ran out first. A failure is a notice: the log has everything, and a flush tries again."""
        self.met_hand_edit = False
        if not self._lock:
            return True
        try:
            self.log.cut_failed_entry()
            waiting, written = sorted(self._dirty - self._edits.unmerged, reverse=True), list[str]()
            end = time.monotonic() + seconds
            while waiting and not (written and time.monotonic() > end):
                if self._write(name := waiting.pop()):
                    written.append(name)
            for folder in {self.folder.file(name).parent for name in written}:
                disk.sync_folder(folder)
            if waiting:
                return False
            if self._checkpoint or self._edits.unmerged & self.state.keys():
                self._write_checkpoint()
            self._move_files()
        except OSError as error:
            self._tell(f"The files could not be saved: {disk.cause(error)}. The log has every change.")
        else:
            if not self._dirty and not self._edits.unmerged:
                self._failures.clear()
        try:
            if self._shelf:
                self._shelf.write_drafts()
        except OSError as error:
            self._tell(f"The draft of a page could not be kept: {disk.cause(error)}.")
        return True

    def _move_files(self) -> None:
        """Only after the checkpoint has the new names, by which the files are found if a crash comes next."""
        while self._new_homes:
            name, home = self._new_homes.popitem()
            if home == name or home not in self.state:
                self.folder.move(name, home)
                self._write_checkpoint()

    def _write(self, name: str) -> bool:
        doc, before = self.state.get(name), self._edits.versions[name][0]
        is_behind, file = doc != before, self.folder.file_name(name)
        try:
            if is_behind and (copy := self.folder.write(name, doc)):
                self.notices.append(f"{file} had to be laid out afresh. The old file is kept as {copy}.")
        except EditedMeanwhile:
            self.met_hand_edit = True
            return False
        except OSError as error:
            self._tell(f"{file} could not be saved: {disk.cause(error)}. The log has every change.")
            return False
        home = self.folder.homes.home_of(name)
        if is_behind and (fitting := fitting_home(name, home, before, doc)) != home:
            self._new_homes[name] = fitting
        self._edits.versions[name] = [doc]
        self._dirty.remove(name)
        return is_behind

    def _write_checkpoint(self) -> None:
        waiting = {name: Waiting(None, tuple(changes)) for name, changes in self._edits.unapplied.items()}
        for name in sorted((self._dirty | self._edits.unmerged) & self._edits.versions.keys()):
            good, doc = self._edits.versions[name][0], self.state.get(name)
            if good or doc:
                waiting[name] = Waiting(good, tuple(differences(name, good, doc)))
        roster = roster_text(self._edits.roster(self.state))
        checkpoint = Checkpoint(self.log.last_id, waiting, dict(self.folder.homes.moved), roster)
        # A chronicle of an older release is left as it is until something is played.
        is_same = self._checkpoint in (checkpoint, checkpoint._replace(roster=""))
        # After a checkout or a pull, the checkpoint on disk belongs with the log on disk.
        if (not is_same or not has_checkpoint(self.path)) and not self.log.is_replaced():
            write_checkpoint(self.path, checkpoint)
            self._checkpoint = checkpoint

    def _tell(self, failure: str) -> None:
        """Once, however often it is tried again."""
        if failure not in self._failures:
            self._failures.add(failure)
            self.notices.append(failure)

    def close(self) -> None:
        try:
            self.flush()
            if self._cache and self._lock:
                self._cache.save(self.folder.seen, self.folder.rules)
        finally:
            self._release()

    def _release(self) -> None:
        if self._lock:
            self._lock.release()
            self._lock = None
