"""Format 1 kept the notes in table.toml. The first change moves them to a file of their own."""

import shutil
import tomllib
from contextlib import closing
from pathlib import Path

import pytest

from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.seat import STORYTELLER
from gloaming.engine.systems import SYSTEMS
from gloaming.engine.table.opening import check_chronicle, open_table
from gloaming.engine.table.views.notes import note_views

FIXTURES = Path(__file__).parents[2] / "fixtures/format-1"
TEXT = "The key is under the mat"


@pytest.fixture(params=SYSTEMS)
def folder(request, tmp_path):
    return shutil.copytree(FIXTURES / request.param, tmp_path / "old")


def notes(table):
    return [note.text for note in note_views(table.view(STORYTELLER).play)]


def in_file(folder, name):
    file = folder / f"{name}.toml"
    return [note["text"] for note in tomllib.loads(file.read_text()).get("notes", ())] if file.exists() else []


def test_they_are_read_where_they_are_until_the_first_change_moves_them(folder):
    with closing(open_table(folder)) as table:
        assert notes(table) == [TEXT]
        with pytest.raises(Refusal):
            table.run(STORYTELLER, "erase 999")
    assert in_file(folder, "table") == [TEXT]
    assert in_file(folder, "notes") == []
    with closing(open_table(folder)) as table:
        table.run(STORYTELLER, "say hello")
        assert in_file(folder, "table") == []
        assert in_file(folder, "notes") == [TEXT]
    with closing(open_table(folder)) as table:
        assert notes(table) == [TEXT]
        assert table.notices == []
        assert check_chronicle(folder) == []
        assert table.view(STORYTELLER).fight


@pytest.mark.parametrize("first", [[], ["say hello"]])
def test_an_old_note_can_be_undone_redone_and_rewritten(folder, first):
    with closing(open_table(folder)) as table:
        entry = next(entry for entry in table.log.forwards() if entry.line.startswith("note"))
        for line in (*first, f"undo {entry.id}"):
            table.run(STORYTELLER, line)
        assert notes(table) == []
        table.run(STORYTELLER, f"redo {entry.id}")
        table.run(STORYTELLER, f"rewrite {entry.id} It is gone")
    assert in_file(folder, "table") == []
    assert in_file(folder, "notes") == ["It is gone"]


def test_a_move_that_was_cut_short_doubles_nothing(folder, tmp_path):
    again = shutil.copytree(folder, tmp_path / "again")
    with closing(open_table(folder)) as table:
        table.run(STORYTELLER, "say hello")
    shutil.copy(folder / "notes.toml", again)
    with closing(open_table(again)) as table:
        table.run(STORYTELLER, "note Another")
    assert in_file(again, "table") == []
    assert in_file(again, "notes") == [TEXT, "Another"]


def test_a_full_file_of_notes_does_not_stop_the_fight(folder):
    full = "".join(f'[[notes]]\nid = {number}\ntext = "{"x" * 19_000}"\n' for number in range(100, 152))
    (folder / "notes.toml").write_text(full)
    with closing(open_table(folder)) as table:
        assert table.run(STORYTELLER, "next").entry
        assert len(notes(table)) == 53
