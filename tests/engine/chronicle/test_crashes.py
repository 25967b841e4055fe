import errno
import os
import shutil
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gloaming.engine.chronicle import disk
from gloaming.engine.chronicle.lock import Locked
from gloaming.engine.model import limits
from gloaming.engine.model.errors import StorageError
from support.storage import MARA, ROOK, Store, make_chronicle, snapshot

VERA = "characters/vera"
GAME = [
    [(MARA, "hunger", 2), (ROOK, "hunger", 2), ("table", "scene", "Dock")],
    [(VERA, "", {"name": "Vera"}), (MARA, "weapons.#axe", {"name": "axe"})],
    [(ROOK, "", None), (MARA, "hunger", 1), (VERA, "hunger", 3)],
]


class Killed(BaseException):
    pass


class Fault:
    """Makes the nth call that changes the disk fail. A write gets half its bytes out first."""

    def __init__(self, patch, nth, error, *, lasting):
        self.left, self.error, self.lasting = nth, error, lasting
        for name in ("write", "fsync", "replace", "unlink", "mkdir", "ftruncate"):
            patch.setattr(os, name, self._guarded(name, getattr(os, name)))

    def _guarded(self, name, call):
        def guarded(*arguments, **settings):
            self.left -= 1
            if self.left == 0 and name == "write":
                call(arguments[0], arguments[1][: len(arguments[1]) // 2])
            # A full disk still lets a file shrink.
            is_freeing = name in ("unlink", "ftruncate") and self.error is not Killed
            if self.left == 0 or (self.left < 0 and self.lasting and not is_freeing):
                raise self.error
            return None if name == "fsync" else call(*arguments, **settings)

        return guarded


def states_of_game(folder):
    store = Store(folder)
    states = [store.state]
    for edits in GAME:
        store.put(*edits)
        states.append(store.state)
    store.close()
    return states


def files_alone(folder):
    """The state that the files give without the log."""
    shutil.rmtree(folder / "log", ignore_errors=True)
    (folder / "checkpoint.toml").unlink(missing_ok=True)
    return Store(folder, read_only=True).state


def test_a_kill_at_any_write_step_loses_nothing_shown_and_leaves_nothing_half_made(tmp_path):
    states = states_of_game(make_chronicle(tmp_path / "whole"))
    for step in count(1):
        store, shown = Store(folder := make_chronicle(tmp_path / str(step))), 0
        with pytest.MonkeyPatch.context() as patch:
            Fault(patch, step, Killed, lasting=True)
            try:
                for edits in GAME:
                    store.put(*edits, session=shown or 1)
                    shown += 1
                    store.flush()
                break
            except Killed:
                pass
        store.crash()
        seen = Store(folder, read_only=True).state
        store = Store(folder)
        store.close()
        assert store.log.last_id in (shown, shown + 1)
        assert seen == store.state == states[store.log.last_id] == files_alone(folder)
    store.crash()
    assert step > 40


@pytest.mark.parametrize("lasting", [False, True])
def test_a_full_disk_at_any_write_step_leaves_memory_and_files_in_agreement(tmp_path, lasting):
    states = states_of_game(make_chronicle(tmp_path / "whole"))
    for step in count(1):
        store, done = Store(folder := make_chronicle(tmp_path / str(step))), 0
        with pytest.MonkeyPatch.context() as patch:
            fault = Fault(patch, step, OSError(errno.ENOSPC, "No space left"), lasting=lasting)
            try:
                for edits in GAME:
                    store.put(*edits, session=done or 1)
                    done += 1
                    store.flush()
            except StorageError as refusal:
                store.notices.append(str(refusal))
        if fault.left > 0:
            break
        assert "the disk is full" in store.notices[0]
        assert store.state == states[done] == Store(folder, read_only=True).state
        for edits in GAME[done:]:
            store.put(*edits)
        store.close()
        assert [entry.id for entry in store.log.forwards()] == [1, 2, 3]
        assert files_alone(folder) == states[-1]
    store.crash()
    assert step > 40


WEAPON = st.fixed_dictionaries({"name": st.sampled_from("abc"), "damage": st.integers(0, 1)})
EDIT = st.one_of(
    st.tuples(st.just("hunger"), st.none() | st.integers(0, 2)),
    st.tuples(st.just("weapons"), st.lists(WEAPON, unique_by=lambda item: item["name"])),
    st.tuples(st.just("memory.x"), st.sampled_from([None, 1, {"y": 1}, {"z": 2}, [1]])),
    st.tuples(st.just(""), st.sampled_from([None, {"name": "Mara"}])),
)


@settings(max_examples=30)
@given(st.lists(EDIT, min_size=1, max_size=6), st.integers(0, 6))
def test_replay_is_right_however_far_a_file_had_got(tmp_path_factory, edits, flushed):
    store = Store(folder := make_chronicle(tmp_path_factory.mktemp("replay")))
    store.put((ROOK, "hunger", 2))
    checkpoint = (folder / "checkpoint.toml").read_bytes()
    for number, (path, value) in enumerate(edits):
        store.put((MARA, path, value) if MARA in store.state else (MARA, "", {"name": "Mara"}))
        if number == flushed:
            store.flush()
    store.crash()
    (folder / "checkpoint.toml").write_bytes(checkpoint)
    reopened = Store(folder)
    reopened.crash()
    assert (reopened.state, reopened.log.last_id) == (store.state, store.log.last_id)


PLAYER = """
import itertools, pathlib, sys
from support.storage import MARA, ROOK, Store
store = Store(pathlib.Path(sys.argv[1]))
for number in range(store.log.last_id + 1, 100_000):
    store.put((MARA, "blood", number), (ROOK, "blood", number))
    print(number, flush=True)
    store.flush()
"""


def test_real_kills_lose_nothing_and_leave_no_lock(folder):
    environment = {**os.environ, "PYTHONPATH": str(Path(__file__).parents[2])}
    for lines in (1, 6, 15):
        command = [sys.executable, "-c", PLAYER, folder]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as player:
            try:
                shown = [int(player.stdout.readline()) for _ in range(lines)]
                with pytest.raises(Locked, match=f"process {player.pid}"):
                    Store(folder)
                watching = Store(folder, read_only=True).state
                assert watching[MARA]["blood"] == watching[ROOK]["blood"] >= shown[-1]
            finally:
                player.kill()
            shown += map(int, player.stdout.read().split())
        store = Store(folder)
        store.crash()
        assert store.state[MARA]["blood"] == store.state[ROOK]["blood"] == store.log.last_id >= shown[-1]


def test_a_torn_entry_is_set_aside_with_a_notice(store, folder):
    store.put((MARA, "hunger", 2))
    store.crash()
    with (folder / "log/0001.toml").open("a") as log:
        log.write("\n[[entry]]\nid = 2\n")
    before = snapshot(folder)
    Store(folder, read_only=True).close()
    assert snapshot(folder) == before
    store = Store(folder)
    store.close()
    (notice,) = store.notices
    assert "log/0001.torn-1.txt" in notice
    assert (folder / "log/0001.torn-1.txt").read_text().strip() == "[[entry]]\nid = 2"
    assert store.log.last_id == 1


@pytest.mark.parametrize("checkpoint", ["entry = 99", "<<<<<<< HEAD", None])
def test_a_wrong_checkpoint_cannot_hide_the_next_entry(store, folder, checkpoint):
    store.put((MARA, "hunger", 2))
    store.close()
    if checkpoint:
        (folder / "checkpoint.toml").write_text(checkpoint)
    else:
        (folder / "checkpoint.toml").unlink()
    store = Store(folder)
    store.put((MARA, "hunger", 3))
    store.crash()
    assert Store(folder, read_only=True).state[MARA]["hunger"] == 3


@pytest.mark.parametrize(("path", "value"), [("attributes.strength", 99), ("weapons.#axe.damage", "much")])
def test_a_wrong_value_is_refused_in_a_part_that_was_sound_before(store, path, value):
    store.put((MARA, "weapons.#axe", {"name": "axe"}))
    with pytest.raises(StorageError, match="could not hold"):
        store.put((MARA, path, value))
    assert store.log.last_id == 1


def test_opening_and_closing_changes_nothing(folder):
    before = snapshot(folder)
    Store(folder).close()
    assert snapshot(folder) == before


@pytest.mark.parametrize("locked", ["", "characters", "characters/mara.toml"])
def test_a_read_only_folder_refuses_the_command(store, folder, monkeypatch, locked):
    # Permissions mean nothing to root, as whom tests often run.
    monkeypatch.setattr(disk.os, "access", lambda path, mode: path != folder / locked)
    with pytest.raises(StorageError, match="read-only"):
        store.put((MARA, "hunger", 2))
    assert (store.state[MARA]["hunger"], store.log.last_id) == (1, 0)


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (("characters/../../x", "", {"name": "X"}), "cannot be the name of a file"),
        (("elsewhere", "x", 1), "cannot be the name of a file"),
        (("characters/" + "夜" * 90, "", {"name": "X"}), "too long"),
        ((MARA, "hunger", 6), "from 0 to 5"),
        ((MARA, "name", "ROOK"), "already has that name"),
        ((MARA, "memory.x", ["x" * limits.TEXT] * 50), "would grow past"),
    ],
)
def test_what_no_file_could_hold_is_refused(store, folder, edit, cause):
    before = snapshot(folder.parent)
    with pytest.raises(StorageError, match=cause):
        store.put(edit)
    store.flush()
    assert snapshot(folder.parent) == before
