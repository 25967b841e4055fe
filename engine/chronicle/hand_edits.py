"""Finding what people have edited, added, renamed or removed by hand, and merging it into play."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Mapping, Sequence

from gloaming.engine.chronicle.folder import Folder
from gloaming.engine.chronicle.merging import Merge, Version, merged, replayed, rewound
from gloaming.engine.chronicle.namesakes import clashes
from gloaming.engine.model.changes import Change, differences
from gloaming.engine.model.documents import CHARACTERS, CHRONICLE, SEATS, Doc, State
from gloaming.engine.model.errors import Problem

# Called with the changes that hand edits make to the state, and those of them that overrule a change made in play.
Recorder = Callable[[Sequence[Change], Sequence[Change]], None]

# Some editors save by removing or emptying a file, and then writing it.
_SAVING_GAP_SECONDS = 0.05
# A table that is looked after need not stop for that, and can afford to wait longer.
MISSING_SECONDS = 1.5


class HandEdits:
    """Tells a person's edits from what a file has merely not caught up with, by the versions that play gave it.

    `on_renames` is told of each document whose file was renamed, with the name that the file had.
    """

    def __init__(self, folder: Folder, on_renames: Callable[[dict[str, str]], None]) -> None:
        self.folder = folder
        # What each file may hold but for hand edits. The first is its last good version.
        self.versions: dict[str, list[Version]] = {}
        # Changes to files that have not been readable since the chronicle was opened.
        self.unapplied: dict[str, Sequence[Change]] = {}
        # The documents whose files may hold edits that play lacks.
        self.unmerged: set[str] = set()
        # Those whose edits are being committed at this moment, with what their files hold.
        self.merging: dict[str, Version] = {}
        # The sheets that are kept out of play, since another has the same name.
        self.barred: dict[str, Problem] = {}
        self._on_renames = on_renames
        # Until when each file that has gone or is empty may yet turn out to be in the middle of a save.
        self._missing: dict[str, float] = {}
        # Each document whose file was taken away, as play left it and with its versions, in case the file comes back.
        self._departed: dict[str, tuple[Doc, list[Version]]] = {}

    def opening_state(self, recovered: State) -> State:
        """The documents that were `recovered` from the log, and the rest as their files have them."""
        state, seen = dict(recovered), self.folder.seen
        replayed_names = set(self.versions)
        found = {name: file.doc for name, file in seen.items() if file.doc and name not in replayed_names}
        self._bar_namesakes(state, found)
        for name in found.keys() - self.barred.keys():
            state[name], self.versions[name] = found[name], [found[name]]
        self.unmerged = replayed_names | (seen.keys() - state.keys())
        return dict(sorted(state.items()))

    def _bar_namesakes(self, state: State, incoming: Mapping[str, Version]) -> None:
        folder, self.barred = self.folder, {}
        for name, rival in clashes(state, incoming).items():
            file = folder.file_name(rival)
            message = f"{file} has the same name. Give this character and its file another, or remove it."
            self.barred[name] = Problem(folder.file_name(name), folder.line_of(name, ("name",)), message)

    def roster(self, state: State) -> dict[str, str]:
        """The name of each character in play who has had a file."""
        sheets = (name for name in state if name.startswith(CHARACTERS) and self.versions.get(name, [None])[0])
        return {name: state[name]["name"] for name in sheets}

    def note_played(self, names: Iterable[str], state: State) -> None:
        """Play has changed these documents, some of which may be new."""
        for name in names:
            self.versions.setdefault(name, [None])
            if name in state:
                self._departed.pop(name, None)

    def look(self, state: State, *, patient: bool) -> bool:
        """Read the files that have changed, and say whether any had. Raises `OSError`."""
        changed = self._scan(state)
        missing = [name for name in changed if name in state and not self.folder.doc_in(name)]
        # A seat that is taken away must be out at once.
        awaited = [name for name in missing if patient and name != SEATS]
        self._missing |= dict.fromkeys(awaited, time.monotonic() + MISSING_SECONDS)
        if missing != awaited:
            time.sleep(_SAVING_GAP_SECONDS)
            changed |= self._scan(state)
        self.unmerged |= changed
        return bool(changed)

    def _scan(self, state: State) -> set[str]:
        changed = self.folder.scan(state)
        if changed:
            departed = {name: doc["name"] for name, (doc, _) in self._departed.items() if name.startswith(CHARACTERS)}
            renamed = self.folder.follow_renames(departed | self.roster(state))
            self._on_renames(renamed)
            changed |= renamed.keys()
        return changed

    def _merge_one(self, name: str, played: Version) -> Merge:
        file, versions = self.folder.doc_in(name), self.versions.get(name, [None])
        if owed := self.unapplied.get(name):
            versions = replayed(name, rewound(name, file, owed), owed)
            played = versions[-1]
        elif played and not file:
            self._departed[name] = played, versions
        elif file and not played and name in self._departed:
            played, versions = self._departed[name]
        return merged(name, played, file, versions)

    def merge(self, state: State, record: Recorder) -> set[str]:
        """Have `record` commit the edits found so far, and return the documents that are merged now."""
        folder, now = self.folder, time.monotonic()
        # Without its main file, the folder has been moved or is being checked out: nobody has been deleted.
        if not self.unmerged or CHRONICLE not in folder.seen:
            return set()
        self._missing = {name: end for name, end in self._missing.items() if now < end and not folder.doc_in(name)}
        ready = sorted(name for name in self.unmerged - self._missing.keys() if not folder.is_broken(name))
        merges = {name: self._merge_one(name, state.get(name)) for name in ready}
        self._bar_namesakes(state, {name: merge.doc for name, merge in merges.items()})
        merges = {name: merge for name, merge in merges.items() if name not in self.barred}
        changes = [change for name in merges for change in differences(name, state.get(name), merges[name].doc)]
        self.merging = {name: folder.doc_in(name) for name in merges}
        try:
            if changes:
                record(changes, [change for merge in merges.values() for change in merge.overruled])
            for name, file in self.merging.items():
                self.versions[name] = [file]
                self.unapplied.pop(name, None)
                self.unmerged.discard(name)
            return set(self.merging)
        finally:
            self.merging = {}
