"""A small sheet schema and a chronicle folder, for testing storage apart from any rule system."""

import os
from pathlib import Path

from gloaming.engine.chronicle.store import FileStore
from gloaming.engine.model.changes import applied
from gloaming.engine.model.draft import Draft
from gloaming.engine.model.entry import Entry
from gloaming.engine.model.events import Note
from gloaming.engine.sheet.reading import Reading, anything, each
from gloaming.engine.sheet.reading_sheets import sheet_shape
from gloaming.engine.sheet.schema import Field, ListSpec, Schema, Section, TrackSpec, text_field, traits
from gloaming.engine.sheet.tables import Tables
from gloaming.engine.table.hand_edits import edit_notes

MARA, ROOK = "characters/mara", "characters/rook"
SCHEMA = Schema(
    kinds=("vampire", "mortal"),
    fields=[
        *traits("attributes", "physical", "Strength, Dexterity, Stamina", default=1),
        *traits("skills", "physical", "Brawl, Melee, Animal Ken"),
        Field("hunger", "Hunger", high=5),
        Field("blood", "Blood", high=lambda who: 10),
        text_field("Clan"),
    ],
    tracks=[TrackSpec("health", "Health", ("superficial", "aggravated"), lambda who: 5)],
    layout=[],
    lists=[ListSpec("weapons", "Weapons", "weapon", {"damage": 0, "type": "superficial"}, choices={"type": ("fire",)})],
    sections=[Section("merits", "Merits", "merit")],
    aliases={"abilities": "skills", "talents": "skills"},
)
_SHEET = sheet_shape(SCHEMA, Tables(Path(os.devnull), (), SCHEMA, lambda who, stat, base: [], {}, {}))

MARA_TEXT = """\
# Sam's character
name = "Mara"
hunger = 1  # fed last night

# Raised in session 3
[attributes]
strength = 3
"""


class Reader:
    def __call__(self, name, data):
        return Reading(_SHEET if name.startswith("characters/") else each(anything), data)

    def follow(self, layers):
        return ""


read = Reader()


def make_chronicle(path):
    (path / "characters").mkdir(parents=True)
    (path / "chronicle.toml").write_text('format = 2\nsystem = "v5"\n')
    (path / "characters/mara.toml").write_text(MARA_TEXT)
    (path / "characters/rook.toml").write_text('name = "Rook"\nhunger = 1\n')
    return path


def snapshot(path):
    """Every file's bytes."""
    return {str(file.relative_to(path)): file.read_bytes() for file in path.rglob("*") if file.is_file()}


def edit(file, old, new):
    text = file.read_text()
    assert old in text
    file.write_text(text.replace(old, new))


class Store(FileStore):
    """A store with what a table would do to it."""

    def __init__(self, path, **settings):
        super().__init__(path, read, **settings)
        self.merge_edits(self._record)

    def put(self, *edits, session=1):
        """Commit one entry. Each edit is a document, a dotted path and a value."""
        draft = Draft(self.state)
        for doc, path, value in edits:
            draft.put(doc, tuple(filter(None, path.split("."))), value)
        self.commit(Entry(self.log.last_id + 1, 0, session, "st", "change", changes=draft.changes), draft.state)

    def poll(self):
        changed = self.take_in_edits(self._record)
        self.flush()
        return changed

    def _record(self, changes, overruled):
        notes = tuple(map(Note, edit_notes(self.state, changes, overruled)))
        entry = Entry(self.log.last_id + 1, 0, 1, "st", "edit", events=notes, changes=tuple(changes))
        self.commit(entry, applied(self.state, changes))

    def crash(self):
        self._release()

    @property
    def last_changes(self):
        return self.log.get(self.log.last_id).changes

    @property
    def told(self):
        return [note.text for note in self.log.get(self.log.last_id).events]
