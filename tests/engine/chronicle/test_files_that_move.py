"""Sheets that are renamed or go missing, logs that are written in, and drives that keep what they are given."""

import errno
import fcntl
import os
import sys
import time
from contextlib import closing

import pytest

from gloaming.engine.chronicle import disk, hand_edits
from gloaming.engine.model.changes import Change
from gloaming.engine.model.seat import STORYTELLER
from gloaming.engine.table.opening import check_chronicle, edit_files, open_table
from support.storage import MARA, ROOK, edit


def play(table, *lines):
    return [table.run(STORYTELLER, line) for line in lines][-1]


def evening(folder, *lines):
    with closing(open_table(folder)) as table:
        play(table, *lines)
    return table


def sheets(folder):
    return sorted(file.stem for file in folder.glob("characters/*.toml"))


@pytest.mark.parametrize("is_open", [True, False])
def test_a_renamed_file_keeps_its_place_its_notes_and_its_undo(folder, is_open):
    table = open_table(folder)
    play(table, "fight mara=5 rook=3", "note mara owes a boon", "set mara hunger 4")
    if is_open:
        table.flush()
    else:
        table.close()
    state, last = table.state, table.log.last_id
    (folder / "characters/mara.toml").rename(voss := folder / "characters/voss.toml")
    table = table if is_open else open_table(folder)
    table.poll()
    assert table.state == state
    assert table.log.last_id == last
    assert table.problems == []
    (notice,) = table.notices
    assert "characters/mara.toml is now characters/voss.toml" in notice
    table.close()
    assert evening(folder, "undo").notices == []
    assert "hunger = 1  # fed last night" in voss.read_text()
    assert sheets(folder) == ["rook", "voss"]
    assert check_chronicle(folder) == []


def test_a_renamed_file_is_named_in_problems_and_found_by_an_edit_from_outside(folder):
    evening(folder, "say hello")
    (folder / "characters/mara.toml").rename(voss := folder / "characters/voss.toml")
    edit_files(folder, [Change(MARA, ("player",), None, "sam")])
    evening(folder, "say again")
    edit(voss, "strength = 3", "strenght = 3")
    assert 'player = "sam"' in voss.read_text()
    assert [problem.file for problem in check_chronicle(folder)] == ["characters/voss.toml"]


def test_a_new_file_may_take_the_name_that_another_gave_up(folder):
    evening(folder, "say hello")
    (folder / "characters/rook.toml").rename(folder / "characters/crow.toml")
    evening(folder, "say again")
    (folder / "characters/rook.toml").write_text('name = "Castle"\n')
    evening(folder, "set rook hunger 3", "set castle hunger 4")
    state = evening(folder, "say once more").state
    assert (state[ROOK]["name"], state["characters/rook-2"]["name"]) == ("Rook", "Castle")
    assert "hunger = 3" in (folder / "characters/crow.toml").read_text()
    assert "hunger = 4" in (folder / "characters/rook.toml").read_text()


def test_a_numbered_opponents_file_follows_its_name_and_no_other_does(folder):
    evening(folder, "spawn 2 rook", "fight rook1=5 mara=3")
    evening(folder, "rename rook1 Victor Kray", "rename mara Ada")
    assert sheets(folder) == ["mara", "rook", "rook2", "victor-kray"]
    table = evening(folder, "undo", "undo")
    assert sheets(folder) == ["mara", "rook", "rook1", "rook2"]
    assert table.state["table"]["fight"]["current"] == "rook1"
    assert table.notices == []
    assert check_chronicle(folder) == []


def test_a_crash_while_a_file_follows_its_name_loses_nobody(folder, monkeypatch):
    evening(folder, "spawn rook", "fight rook1=5 mara=3")
    table = open_table(folder)
    play(table, "rename rook1 Victor")
    with monkeypatch.context() as patch:
        patch.setattr(table.files.folder.homes, "move", lambda *_: sys.exit())
        with pytest.raises(SystemExit):
            table.flush()
    table.files._release()
    assert "victor" in sheets(folder)
    assert open_table(folder, read_only=True).state == table.state


@pytest.mark.parametrize("is_followed", [True, False])
@pytest.mark.parametrize(("name", "path", "value"), [(MARA, "hunger", 4), ("table", "scene", "Docks")])
def test_a_file_that_is_away_for_a_poll_gets_what_it_was_owed(folder, is_followed, name, path, value):
    evening(folder, "scene Alley")
    with closing(open_table(folder)) as table:
        table.is_followed = is_followed
        play(table, "set mara hunger 4", "scene Docks")
        text = (file := folder / f"{name}.toml").read_text()
        file.unlink()
        table.poll()
        assert (name in table.state) == is_followed
        file.write_text(text)
        table.poll()
    assert open_table(folder, read_only=True).state[name][path] == value


def test_a_file_that_stays_away_is_removed_and_no_poll_sleeps(folder, monkeypatch):
    monkeypatch.setattr(time, "sleep", pytest.fail)
    with closing(open_table(folder)) as table:
        table.is_followed = True
        (folder / "characters/rook.toml").unlink()
        table.poll()
        monkeypatch.setattr(time, "monotonic", lambda now=time.monotonic: now() + hand_edits.MISSING_SECONDS)
        assert table.poll()
        assert ROOK not in table.state


@pytest.mark.parametrize(
    "header",
    ["[[entry]] # the turning point", "[[entry]]\n# why?\n\n  # who?", "[[ entry ]]", '[["entry"]]', "# a\n[[entry]]"],
)
def test_an_entry_is_read_however_its_header_is_written(folder, header):
    entries = list(evening(folder, "say one", "set mara hunger 3", "undo").log.forwards())
    text = (file := folder / "log/0001.toml").read_text().replace("[[entry]]", header)
    file.write_text(text.replace("link = ", "  link=").replace("end = true", "end = true # done"))
    assert check_chronicle(folder) == []
    table = evening(folder, "say four")
    assert table.notices == []
    assert table.log.last_id == 4
    assert list(table.log.forwards())[:3] == entries
    assert open_table(folder, read_only=True).history.is_undone(2)


def test_a_change_of_system_while_open_is_no_damage(folder):
    with closing(open_table(folder)) as table:
        play(table, "rule entered_dice off")
        table.flush()
        edit(folder / "chronicle.toml", '"v5"', '"v20"')
        table.poll()
        assert table.problems
        play(table, "say meanwhile")
    table = evening(folder, "say again")
    assert table.system.key == "v20"
    assert table.notices == []


@pytest.mark.parametrize("can_flush", [True, False])
def test_macos_is_asked_to_flush_the_drive_where_it_can(tmp_path, monkeypatch, can_flush):
    calls = []

    def control(descriptor, request):
        calls.append(request)
        if not can_flush:
            raise OSError(errno.ENOTSUP, "not here")

    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "darwin")
        patch.setattr(fcntl, "F_FULLFSYNC", "full", raising=False)
        patch.setattr(fcntl, "fcntl", control)
        patch.setattr(os, "fsync", lambda descriptor: calls.append("plain"))
        disk.append(tmp_path / "log", b"entry")
    assert calls == (["full"] if can_flush else ["full", "plain"])
