"""The roll line's editing keys, its history and its suggestions."""

import pytest

from gloaming.engine.model.seat import STORYTELLER
from gloaming.engine.table.opening import create_chronicle, open_table
from gloaming.tui import history
from gloaming.tui.config import user_folder
from gloaming.tui.room import Room
from support.app import Sitting
from support.keyboard import Wire
from support.toy import toy_game

LEFT, SHIFT_LEFT, SHIFT_HOME, WORD_SHIFT_LEFT = "\x1b[D", "\x1b[1;2D", "\x1b[1;2H", "\x1b[1;6D"


@pytest.fixture
def sam():
    return Sitting(toy_game(), "sam", (80, 24))


@pytest.mark.parametrize(
    ("reads", "line"),
    [
        (["\x1bb", "\x1bb", "\x1bd"], "say  two"),
        (["\x01", "\x1bf", "!"], "say! one two"),
        (["\x1b[1;3D", "!"], "say one !two"),
        (["\x1b\x1b[D", "!"], "say one !two"),
        (["\x1b[98;3u", "\x1b[100;3u"], "say one "),
        (["\x1b\x7f"], "say one "),
        (["\x02\x02\x06", "\x04"], "say one tw"),
        (["\x17\x17", "\x01", "\x19"], "one twosay "),
        (["\x17", "x", "\x15", "\x19", "\x1by"], "two"),
        (["\x01\x0b", "\x19\x19"], "say one twosay one two"),
        (["\x15", "\x1f"], "say one two"),
        ([SHIFT_LEFT * 2, "en"], "say one ten"),
        ([WORD_SHIFT_LEFT * 2, "\x7f"], "say "),
        ([SHIFT_LEFT * 3, LEFT, "!"], "say one !two"),
        ([SHIFT_HOME, "\x1b[200~new\x1b[201~"], "new"),
        ([SHIFT_LEFT * 2, "\x17", "\x01\x19"], "wosay one t"),
        ([" कि", "\x7f"], "say one two "),
        ([" हिंदी", "\x17"], "say one two "),
    ],
)
def test_the_bytes_of_a_shells_keys_edit_the_line(sam, reads, line):
    Wire(sam).send("say one two", *reads)
    assert sam.line == line


def test_ctrl_c_copies_a_selection_and_keeps_the_line(sam):
    Wire(sam).send("say one two", WORD_SHIFT_LEFT, "\x03")
    assert sam.clipboard == "two"
    assert sam.line == "say one two"


@pytest.fixture
def folder(tmp_path):
    create_chronicle(tmp_path / "c", "v5")
    table = open_table(tmp_path / "c")
    for line in ("create Ada player sam", "create Bo player kit"):
        table.run(STORYTELLER, line)
    table.close()
    return tmp_path / "c"


def visit(folder, seat="", *lines, remote=False):
    """Play the lines, and return what the up arrow gave on arriving."""
    room = Room(open_table(folder))
    sitting = Sitting(room, seat, remote=remote)
    recalled = sitting.press("up").line
    sitting.press("ctrl+c").enter(*lines)
    room.close()
    return recalled


def test_each_seat_gets_back_its_own_history_after_a_restart(folder):
    visit(folder, "", "say host")
    visit(folder, "sam", "whisper storyteller I did it", remote=True)
    assert visit(folder) == "say host"
    assert visit(folder, "sam", remote=True) == "whisper storyteller I did it"
    assert visit(folder, "kit", remote=True) == ""
    assert visit(folder, "sam") == ""
    assert visit(folder, "", remote=True) == ""


def test_a_history_belongs_to_one_chronicle_and_only_its_user_can_read_it(folder, tmp_path):
    visit(folder, "", "say host")
    create_chronicle(tmp_path / "other", "v5")
    assert visit(tmp_path / "other") == ""
    assert [file.stat().st_mode & 0o777 for file in (user_folder("state") / "history").iterdir()] == [0o600]


def test_whoever_is_invited_to_a_seat_afresh_starts_with_no_history(folder):
    visit(folder, "", "invite sam")
    visit(folder, "sam", "whisper storyteller I did it", remote=True)
    assert visit(folder, "sam", remote=True)
    visit(folder, "", "invite sam")
    assert visit(folder, "sam", remote=True) == ""


def test_a_history_stays_small_and_outlives_damage(monkeypatch):
    monkeypatch.setattr(history, "_LARGEST_FILE", 3000)
    for number in range(1000):
        history.History("sam").add(f"say {number}")
    [file] = (user_folder("state") / "history").iterdir()
    assert file.stat().st_size <= 3000
    file.write_bytes(file.read_bytes() + b"\nsay \x1b\xff")
    history.History("sam").add("say last")
    assert history.History("sam").lines[-3:] == ["say 999", "say \ufffd", "say last"]


def test_with_nowhere_to_write_the_history_lasts_for_the_run(sam):
    user_folder("state").mkdir(parents=True, exist_ok=True)
    (user_folder("state") / "history").write_text("in the way")
    assert sam.enter("say one").press("up").line == "say one"


@pytest.fixture
def refused(sam):
    return sam.enter("strenth")


def test_tab_writes_the_suggested_line_and_plays_nothing(refused):
    assert "Press Tab to change your line to: strength" in refused.text
    assert refused.press("tab").line == "strength"
    assert refused.workspace.connection.log.last_id == 0
    assert refused.press("ctrl+z").line == "strenth"


def test_a_click_takes_the_suggestion_too(refused):
    assert refused.click("strength").line == "strength"


def test_a_suggestion_goes_with_the_next_key(refused):
    assert "Press Tab" not in refused.press("left").text
    assert refused.press("tab").line == "strenth"


def test_the_preview_shows_what_a_natural_line_was_read_as(sam):
    assert "Read as" not in sam.type("str+brawl").text
    assert "Read as " in sam.press("ctrl+c").type("roll strength and brawl").text
