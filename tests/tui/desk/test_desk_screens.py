import subprocess
import sys

import pytest

from gloaming.engine.systems import SYSTEMS, load_system
from gloaming.engine.table.table import dice_table
from gloaming.tui.actions import DESK_ACTIONS
from gloaming.tui.room import Room
from support import Game
from support.app import Sitting
from support.desk import HOSTILE, desk_game

KEYS = {
    "o": "Odds",
    "f10": "Odds",
    "ctrl+r": "Reference",
    "!": "House rules",
    "ctrl+t": "Clocks and notes",
    "$": "Experience",
    "f12": "Statistics",
    "%": "Statistics",
    "ctrl+n": "A new character",
}
SMALL = (80, 24)


@pytest.fixture
def game():
    return desk_game()


def title(sitting):
    return sitting.workspace.dialogs[-1].title if sitting.workspace.dialogs else ""


def from_palette(sitting, label):
    return sitting.press("ctrl+p").type(label).press("enter")


def test_the_actions_are_declared_without_importing_a_screen():
    code = "import sys, gloaming.tui.shortcuts; print([m for m in sys.modules if 'desk.' in m or 'exports' in m])"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=60).stdout == "[]\n"


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("seat", ["", "sam"])
def test_every_key_opens_its_screen_in_every_system(system, seat):
    game = Game(system, ada='player = "sam"')
    game.play(f"ada: {game.table.system.example_rolls[1]}")
    sitting = Sitting(game, seat, SMALL, remote=bool(seat)).press("escape")
    for key, opened in KEYS.items():
        if seat and key == "ctrl+n":
            assert title(sitting.press(key, "down")) == "Making Ada"
        else:
            assert title(sitting.press(key, "down", "tab")) == opened
        assert title(sitting.press("escape")) == ""


@pytest.mark.parametrize("size", [(40, 14), (200, 60)])
def test_every_screen_draws_at_any_size_with_nobody_in_the_chronicle(size):
    sitting = Sitting(Game("v5"), size=size).press("escape")
    for key, opened in KEYS.items():
        assert title(sitting.press(key, "end", "tab", "left")) == opened
        sitting.press("escape")


@pytest.mark.parametrize(
    "action", [one for one in DESK_ACTIONS if one.id != "group_sheet"], ids=lambda action: action.id
)
def test_every_action_is_in_the_palette(game, action):
    sitting = from_palette(Sitting(game), action.label)
    assert title(sitting) not in ("", "Commands")


def test_a_remote_seat_is_offered_no_file_action(game):
    assert not {"import", "export"} & set(Sitting(game, remote=True).workspace.keymap.actions)


def test_a_recap_is_exported_from_the_palette(tmp_path):
    sitting = from_palette(Sitting(desk_game(tmp_path)), "Export a recap").type("secret").press("enter")
    assert "Wrote" in sitting.text
    assert (tmp_path / "exports" / "session-1-storyteller.html").exists()


def test_the_odds_follow_the_line_without_touching_it(game):
    sitting = Sitting(game, "sam", SMALL).type("2 diff 2").press("f10")
    assert "25.0%    25.0%" in sitting.text
    assert "50% +25" in sitting.row_with("One more die")
    assert sitting.row_with("31%").split()[1:3] == ["50%", "31%"]
    sitting.type(" +1")
    assert "50% to win" in sitting.text
    assert sitting.line == "2 diff 2"
    assert sitting.press("enter").line == "2 diff 2 +1"
    assert title(sitting) == ""
    assert game.table.log.last_id == 0


def test_the_odds_and_the_reference_need_no_chronicle(monkeypatch):
    monkeypatch.setattr(Sitting, "open_chronicle", None, raising=False)
    sitting = Sitting(Room(dice_table(load_system("v5")))).press("f10").type("7 2 3")
    assert "bestial failure" in sitting.row_with("to win")
    assert title(sitting.press("escape", "ctrl+r")) == "Reference"


def test_the_odds_say_why_a_line_has_none(game):
    sitting = Sitting(game, "sam").press("f10")
    assert "Strength 2 + Brawl 1" in sitting.text
    assert "no trait “zzz”" in sitting.type("str+zzz").text
    assert "rolls nothing" in sitting.press("ctrl+u").type("say hi").text


def test_the_reference_is_browsed_and_searched_across_its_tables():
    game = Game("v5", chronicle='templates = [{ name = "Zyx", about = "A lurker" }]', ada='player = "sam"')
    first, second, *_ = game.view().reference_tables()
    sitting = Sitting(game).press("ctrl+r")
    assert f"{first.title} ─" in sitting.text
    assert f"{second.title} ─" in sitting.press("tab").text
    assert "Zyx" in sitting.type("a LURKER").text
    assert "Nothing fits" in sitting.type("zz").text
    assert "Nothing fits" in Sitting(game, "sam").press("ctrl+r").type("zyx").text


def test_the_storyteller_sets_house_rules_and_a_player_only_reads_them(game):
    player = Sitting(game, "sam").press("escape", "!", "right")
    sitting = Sitting(game).press("escape", "!", "right", "down", "left", "down", "space")
    assert game.table.state["chronicle"]["house_rules"] == {"pace": "frantic", "grace": 1, "entered_dice": False}
    assert "◆ Pace" in player.row_with("frantic")
    sitting.press("up", "enter", "backspace", "9", "enter")
    assert title(sitting) == "grace"
    assert "runs from 0 to 3" in sitting.text
    sitting.press("backspace", "3", "enter", "up", "d")
    assert [rule.value for rule in game.view().house_rules()] == ["brisk", "3", "off", "off", "off"]


def test_a_clock_is_started_ticked_hidden_and_closed(game):
    player = Sitting(game, "sam", remote=True).press("ctrl+t")
    sitting = Sitting(game).press("ctrl+t", "tab", "c").type("Alarm 4").press("enter", "enter", "+", "+", "-")
    assert "■■□□" in player.press("enter").row_with("▶ Alarm")
    assert player.press("x", "+").line == "x+"
    assert "Clocks and notes ─" not in player.text
    assert [task.progress for task in player.workspace.view.tasks] == [2]
    sitting.press("s")
    assert "▶ Alarm" not in player.text
    sitting.press("x")
    assert game.shown()["tasks"] == []


def test_a_player_rolls_for_their_own_task(game):
    game.play("task Door 9 str+brawl", seat="sam")
    assert "1 roll" in Sitting(game, "sam").press("ctrl+t", "enter").row_with("▶ Door")


def test_a_note_is_written_shared_and_erased(game):
    other = Sitting(game, "kit").press("ctrl+t", "tab")
    sitting = Sitting(game, "sam").press("ctrl+t", "tab", "a").type(f"shared {HOSTILE}").press("enter")
    assert "Mara · sam · session 1 · private" in sitting.text
    assert "script" not in other.text
    sitting.press("s")
    assert f"shared {HOSTILE}" in other.text
    assert other.press("x").workspace.view.notes()
    sitting.press("x")
    assert "notes" not in game.table.state


def test_the_cursor_stays_on_its_note_when_another_arrives(game):
    game.play("note first")
    sitting = Sitting(game).press("ctrl+t", "tab")
    game.play("note second", seat="sam")
    sitting.press("x")
    assert [note["text"] for note in game.table.state["notes"]["notes"]] == ["second"]


def test_statistics_turn_to_other_sessions_and_characters(game):
    game.play("mara: 1 dice 6", "victor: 1", "end session", "ines: 1 dice 1", "ines: 1 dice 1")
    sitting = Sitting(game, "sam").press("f12")
    assert "The table · session 2" in sitting.text
    assert "│ 2 rolls" in sitting.text
    assert "│ 1 roll " in sitting.press("left").text
    assert "│ 3 rolls" in sitting.press("c").text
    assert "Mara · the whole chronicle" in sitting.press("tab").text


def test_a_long_log_is_counted_between_keys(game):
    game.play(*["1"] * 120)
    sitting = Sitting(game).press("f12", finish_jobs=False)
    assert "counting… 7%" in sitting.text
    assert "│ 8 rolls" in sitting.text
    assert "counting…" not in sitting.press("down").text
    assert "│ 120 rolls" in sitting.text


def test_experience_is_awarded_and_spent_from_the_ledger(game):
    Sitting(game).press("escape", "$", "p").type("9 for the docks").press("enter")
    sitting = Sitting(game, "sam").press("escape", "$", "r").type("brawl")
    assert "1 → 2" in sitting.row_with("6 xp")
    assert "3 unspent · 9 earned · 6 spent" in sitting.press("enter", "tab").row_with("earned")
    assert game.sheet("mara")["skills"]["brawl"] == 2
    assert sitting.press("l").line == "learn mara "


def test_figures_stay_in_columns_when_only_the_prose_does_not_fit():
    sitting = Sitting(Game("nwod")).press("ctrl+r").type("weapons")
    assert sitting.row_with("Sap ").index("bashing") == sitting.row_with("Damage  Type").index("Type")
    assert "Uses Brawl" in sitting.text
