import shutil

import pytest

from gloaming.engine.chronicle import folder as folders
from gloaming.engine.model.changes import Change
from gloaming.engine.model.errors import StorageError
from support.storage import MARA, MARA_TEXT, ROOK, Store, edit


@pytest.fixture
def mara(folder):
    return folder / "characters/mara.toml"


def test_the_apps_own_writes_are_not_hand_edits(store, mara):
    store.put((MARA, "hunger", 2))
    store.flush()
    assert mara.read_text() == MARA_TEXT.replace("hunger = 1", "hunger = 2")
    assert not store.poll()
    assert store.log.last_id == 1


def test_a_hand_edit_becomes_an_entry(store, mara):
    edit(mara, "strength = 3", "strength = 4")
    assert store.poll()
    assert store.state[MARA]["attributes"] == {"strength": 4}
    assert store.last_changes == (Change(MARA, ("attributes", "strength"), 3, 4),)
    assert store.told == ["characters/mara.toml was edited by hand: attributes strength 3 → 4"]


def test_an_edit_is_seen_in_a_file_that_had_long_been_still(folder, mara, monkeypatch):
    monkeypatch.setattr(folders, "_SETTLING_NS", -1)
    store = Store(folder, read_only=True)
    assert store.folder.seen[MARA].stamp
    edit(mara, "strength = 3", "strength = 10")
    assert store.poll()
    assert store.state[MARA]["attributes"] == {"strength": 10}


def test_a_new_comment_makes_no_entry_and_is_kept(store, mara):
    edit(mara, "Sam's", "Kim's")
    store.poll()
    store.put((MARA, "hunger", 2))
    store.flush()
    assert store.log.last_id == 1
    assert "Kim's" in mara.read_text()


def test_edits_to_different_fields_both_survive(store, mara):
    store.put((MARA, "hunger", 2))
    edit(mara, "strength = 3", "strength = 4")
    store.flush()
    assert store.met_hand_edit
    store.poll()
    assert mara.read_text() == MARA_TEXT.replace("hunger = 1", "hunger = 2").replace("strength = 3", "strength = 4")


def test_on_the_same_field_the_hand_edit_wins_and_the_log_says_so(store, mara):
    store.put((MARA, "hunger", 2))
    edit(mara, "hunger = 1", "hunger = 4")
    store.poll()
    assert store.state[MARA]["hunger"] == 4
    assert store.last_changes == (Change(MARA, ("hunger",), 2, 4),)
    assert store.told[-1] == "characters/mara.toml hunger also changed in play, and the hand edit wins: 4, not 2"


def test_files_come_and_go(store, folder):
    (folder / "characters/rook.toml").rename(folder / "characters/crow.toml")
    store.poll()
    assert store.notices[0].startswith("characters/rook.toml is now characters/crow.toml.")
    (folder / "characters/mara.toml").unlink()
    (folder / "characters/vera.toml").write_text('name = "Vera"')
    store.poll()
    assert store.told == [
        "Mara: characters/mara.toml was removed by hand",
        "Vera: characters/vera.toml was added by hand",
    ]
    assert set(store.state) == {"chronicle", "characters/vera", ROOK}


@pytest.mark.parametrize("ending", ["poll", "close", "crash"])
def test_play_goes_on_while_a_file_is_broken_and_neither_is_lost(store, folder, mara, ending):
    edit(mara, "strength = 3", "strength = = 4")
    broken = mara.read_text()
    store.poll()
    assert [(problem.file, problem.line) for problem in store.problems] == [("characters/mara.toml", 7)]
    store.put((MARA, "hunger", 2))
    getattr(store, ending)()
    if ending != "poll":
        store = Store(folder)
    store.put((MARA, "clan", "Brujah"))
    store.flush()
    assert mara.read_text() == broken
    edit(mara, "= =", "=")
    store.poll()
    store.close()
    assert store.problems == []
    assert Store(folder, read_only=True).state[MARA] == {
        "name": "Mara",
        "hunger": 2,
        "clan": "Brujah",
        "attributes": {"strength": 4},
    }
    assert "waiting" not in (folder / "checkpoint.toml").read_text()


def test_a_change_waits_for_a_file_that_was_broken_after_a_crash(store, folder, mara):
    store.put((MARA, "hunger", 2))
    store.crash()
    edit(mara, "strength = 3", "strength = = 4")
    store = Store(folder)
    assert MARA not in store.state
    store.put((ROOK, "hunger", 3))
    store.close()
    edit(mara, "= =", "=")
    Store(folder).close()
    assert "hunger = 2  # fed last night" in mara.read_text()


def test_a_hand_edit_made_after_a_crash_wins_over_the_replay(store, folder, mara):
    store.put((MARA, "hunger", 2), (MARA, "clan", "Brujah"))
    store.crash()
    edit(mara, "hunger = 1", "hunger = 5")
    assert Store(folder, read_only=True).state[MARA]["hunger"] == 5
    store = Store(folder)
    store.close()
    assert (store.state[MARA]["hunger"], store.state[MARA]["clan"]) == (5, "Brujah")
    assert "the hand edit wins" in store.told[-1]


def test_a_hand_edit_back_to_an_old_value_stands(store, folder, mara):
    store.put((MARA, "hunger", 2))
    store.close()
    mara.write_text(MARA_TEXT)
    assert Store(folder, read_only=True).state[MARA]["hunger"] == 1


def test_a_broken_file_is_never_overwritten_by_a_new_character(folder):
    (folder / "characters/vera.toml").write_text("name = ")
    (folder / "table.toml").write_text("scene = ")
    store = Store(folder)
    with pytest.raises(StorageError, match=r"vera.toml is already there"):
        store.put(("characters/vera", "", {"name": "Vera"}))
    with pytest.raises(StorageError, match=r"table.toml is broken"):
        store.put(("table", "scene", "Dock"))
    store.close()
    assert (folder / "characters/vera.toml").read_text() == "name = "


def test_a_second_character_of_one_name_waits_until_it_is_renamed(store, folder, mara):
    copy = shutil.copy(mara, folder / "characters/a copy of mara.toml")
    store.poll()
    for opened in store, Store(folder, read_only=True):
        assert set(opened.state) == {"chronicle", MARA, ROOK}
        assert str(opened.problems[0]).startswith("characters/a copy of mara.toml:2: characters/mara.toml has the same")
    edit(copy, '"Mara"', '"Vera"')
    store.poll()
    assert store.state["characters/a copy of mara"]["name"] == "Vera"
    assert store.problems == []


def test_editors_leavings_are_ignored(folder):
    for name in ("mara.toml~", ".mara.toml.swp", "#mara.toml#", "mara.toml.bak", "._mara.toml", "~$mara.toml"):
        (folder / "characters" / name).write_bytes(b"\x00\xff")
    (folder / "characters/.#mara.toml").symlink_to("sam@host.123")
    store = Store(folder, read_only=True)
    assert set(store.state) == {"chronicle", MARA, ROOK}
    assert store.problems == []


def test_a_sheet_saved_under_the_wrong_ending_is_pointed_out(folder):
    (folder / "characters/vera.toml.txt").write_text('name = "Vera"')
    assert [problem.file for problem in Store(folder, read_only=True).problems] == ["characters/vera.toml.txt"]


def test_a_folder_that_is_moved_away_deletes_nobody(store, folder):
    store.put((MARA, "hunger", 2))
    away = folder.rename(folder.with_name("away"))
    store.poll()
    with pytest.raises(StorageError, match="another program"):
        store.put((MARA, "hunger", 3))
    away.rename(folder)
    store.poll()
    assert store.state[MARA]["hunger"] == 2
    assert store.log.last_id == 1
    assert store.problems == []
    assert "hunger = 2" in (folder / "characters/mara.toml").read_text()


def test_a_deleted_character_comes_back_with_its_comments(store, folder, mara):
    sheet = store.state[MARA]
    store.put((MARA, "", None))
    store.close()
    assert not mara.exists()
    store = Store(folder)
    store.put((MARA, "", sheet))
    store.close()
    assert mara.read_text() == MARA_TEXT


def test_a_linked_sheet_stays_a_link_and_keeps_its_permissions(folder, mara, tmp_path):
    real = mara.rename(tmp_path / "shared.toml")
    real.chmod(0o640)
    mara.symlink_to(real)
    store = Store(folder)
    store.put((MARA, "hunger", 2))
    store.close()
    assert mara.is_symlink()
    assert "hunger = 2" in real.read_text()
    assert real.stat().st_mode & 0o777 == 0o640


def test_a_layout_that_cannot_be_kept_is_copied_before_it_is_replaced(store, folder, mara, monkeypatch):
    monkeypatch.setattr("gloaming.engine.chronicle.patching.patched", lambda *arguments: "name = 'Wrong'")
    store.put((MARA, "hunger", 2))
    store.close()
    assert Store(folder, read_only=True).state == store.state
    assert (folder / "deleted/mara.toml").read_text() == MARA_TEXT
    assert "deleted/mara.toml" in store.notices[0]
