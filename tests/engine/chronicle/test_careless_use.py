"""What git, sync tools and file managers do to a chronicle."""

import shutil
import subprocess
from contextlib import closing

import pytest

from gloaming.engine.model.errors import StorageError
from gloaming.engine.model.seat import STORYTELLER
from gloaming.engine.table.opening import check_chronicle, open_table
from support.storage import MARA, ROOK, Store, edit, snapshot


def play(folder, *lines):
    with closing(open_table(folder)) as table:
        for line in lines:
            table.run(STORYTELLER, line)
    return table


@pytest.fixture
def git(folder):
    if not shutil.which("git"):
        pytest.skip("there is no git")

    def git(*words):
        settings = ["-c", "user.name=Sam", "-c", "user.email=sam@example.org"]
        environment = {"GIT_CONFIG_GLOBAL": "/dev/null", "GIT_CONFIG_NOSYSTEM": "1"}
        command = [shutil.which("git"), *settings, *words]
        return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, timeout=30).stdout

    play(folder, "set mara hunger 2")
    git("init", "-b", "main")
    git("add", ".")
    git("commit", "-m", "First night")
    return git


def test_a_table_whose_past_was_checked_out_writes_nothing_over_it(folder, git):
    with closing(open_table(folder)) as table:
        table.run(STORYTELLER, "set mara hunger 3")
        table.flush()
        git("commit", "-am", "Second night")
        git("checkout", "HEAD~")
        table.poll()
        with pytest.raises(StorageError, match="Open the chronicle again"):
            table.run(STORYTELLER, "say hello")
    assert git("status", "--short") == ""
    assert play(folder).state[MARA]["hunger"] == 2


def test_a_log_in_mid_merge_is_refused_untouched_with_a_remedy_that_works(folder, git):
    git("checkout", "-b", "other")
    play(folder, "set mara hunger 4")
    git("commit", "-am", "There")
    git("checkout", "main")
    play(folder, "set rook hunger 3", "say here")
    git("commit", "-am", "Here")
    git("merge", "other")
    before = snapshot(folder)
    with pytest.raises(StorageError, match="merge conflict") as refusal:
        open_table(folder)
    assert snapshot(folder) == before
    (problem,) = check_chronicle(folder)
    assert (folder / problem.file).read_text().splitlines()[problem.line - 1].startswith("<<<<<<<")
    git(*str(refusal.value).partition(": git ")[2].split())
    table = play(folder, "say again")
    assert table.state[MARA]["hunger"] == 4
    assert table.state[ROOK]["hunger"] == 3
    assert check_chronicle(folder) == []


def test_a_log_that_is_behind_the_files_is_pointed_out(folder):
    play(folder, "set mara hunger 2")
    older = (folder / "log/0001.toml").read_bytes()
    play(folder, "set mara hunger 3")
    (folder / "log/0001.toml").write_bytes(older)
    assert "1 of the 2 entries" in check_chronicle(folder)[0].message
    table = play(folder)
    assert "1 of the 2 entries" in table.notices[0]
    assert table.state[MARA]["hunger"] == 3


def test_a_checkpoint_deleted_in_play_cannot_cost_the_next_change(store, folder):
    store.put((MARA, "hunger", 2))
    store.flush()
    (folder / "checkpoint.toml").unlink()
    store.put((MARA, "hunger", 3))
    store.crash()
    assert Store(folder, read_only=True).state[MARA]["hunger"] == 3


def test_a_checkpoint_deleted_in_play_cannot_cost_what_a_broken_file_is_owed(store, folder):
    edit(mara := folder / "characters/mara.toml", "strength = 3", "strength = = 3")
    store.put((MARA, "hunger", 2))
    store.poll()
    (folder / "checkpoint.toml").unlink()
    store.take_in_edits(None)
    store.crash()
    edit(mara, "= =", "=")
    assert Store(folder, read_only=True).state[MARA]["hunger"] == 2


@pytest.mark.parametrize("ending", ["poll", "close", "crash"])
def test_a_renamed_file_takes_along_what_it_was_owed(store, folder, ending):
    edit(mara := folder / "characters/mara.toml", "strength = 3", "strength = = 4")
    store.poll()
    store.put((MARA, "hunger", 2))
    getattr(store, ending)()
    edit(voss := mara.rename(mara.with_stem("voss")), "= =", "=")
    store = store if ending == "poll" else Store(folder)
    store.poll()
    store.close()
    assert "hunger = 2  # fed last night" in voss.read_text()
    assert "strength = 4" in voss.read_text()
    assert not mara.exists()


@pytest.mark.parametrize("is_broken", [True, False])
def test_a_combatant_whose_file_is_broken_or_away_keeps_their_place(folder, is_broken):
    play(folder, "npc Brick 4", "npc Dog 4", "fight mara=5 rook=3 brick=1")
    text = (rook := folder / "characters/rook.toml").read_text()
    if is_broken:
        rook.write_text("name = ")
    else:
        rook.unlink()
    table = play(folder, "join dog=0", "next", "next", "next")
    assert [(problem.file, problem.warning) for problem in table.problems] == [("characters/rook.toml", not is_broken)]
    assert check_chronicle(folder) == table.problems
    rook.write_text(text)
    table = play(folder, "next")
    assert [row.cast_row.name for row in table.view(STORYTELLER).fight.rows] == ["Mara", "Rook", "Brick", "Dog"]
    assert table.state["table"]["fight"]["current"] == "rook"
    assert table.problems == []


def test_a_copy_under_a_shorter_name_does_not_oust_the_original(folder):
    shutil.copy(folder / "characters/rook.toml", folder / "characters/bob.toml")
    store = Store(folder, read_only=True)
    assert ROOK in store.state
    assert [problem.file for problem in store.problems] == ["characters/bob.toml"]


@pytest.mark.parametrize("mark", [" (Sam's conflicted copy 2026-03-06)", ".sync-conflict-20260306-211407-ABCDEFG"])
def test_a_sync_tools_copies_are_pointed_out_and_never_played(folder, mark):
    play(folder, "scene Dock")
    stems = ["characters/mara", "log/0001", "table"]
    for stem in stems:
        shutil.copy(folder / f"{stem}.toml", folder / f"{stem}{mark}.toml")
    copies = [problem.file for problem in check_chronicle(folder) if "sync tool" in problem.message]
    assert copies == [f"{stem}{mark}.toml" for stem in stems]
    assert set(play(folder, "delete mara").state) == set(play(folder).state) == {"chronicle", "table", ROOK}


def test_a_player_is_not_told_the_name_of_a_file_that_is_in_the_way(folder):
    (folder / "characters/the-prince.toml").write_text("name = ")
    (folder / "seats.toml").write_text('[[seats]]\nname = "kim"')
    with closing(open_table(folder)) as table, pytest.raises(StorageError, match="Ask the Storyteller") as refusal:
        table.run(table.seat("kim"), "create The Prince")
    assert "prince" not in str(refusal.value).lower()
    assert "the-prince.toml is already there" in table.notices[0]


@pytest.mark.parametrize("nobody", ["Storyteller", "GM", "NPC", "none", "-", " "])
def test_an_opponent_whose_player_is_nobody_stays_hidden(folder, nobody):
    edit(folder / "characters/mara.toml", "hunger", 'player = "sam "\nhunger')
    edit(rook := folder / "characters/rook.toml", "hunger", f'player = "{nobody}"\nhunger')
    table = play(folder, "set rook hunger 3")
    assert (list(table.view(table.seat("sam")).cast), table.state[MARA]["player"]) == (["mara"], "sam")
    table = play(folder, "set rook player sam")
    assert rook.read_text() == 'name = "Rook"\nplayer = "sam"\nhunger = 3\n'
    assert table.notices == []
