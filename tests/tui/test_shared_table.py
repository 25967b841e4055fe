"""Several seats at one table."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.app import Sitting
from support.toy import toy_game


@pytest.fixture
def game():
    return toy_game()


def test_another_seats_roll_appears_without_disturbing_the_line(game):
    sam = Sitting(game, "sam").type("str+bra").press("left")
    Sitting(game, "kit").enter("say Behind you")
    assert "Ines: Behind you" in sam.text
    assert sam.type("x").line == "str+brxa"


def test_a_line_keeps_its_character_when_the_turn_passes_under_it(game):
    game.play("fight mara=5 rook=3")
    storyteller = Sitting(game).type("str")
    Sitting(game, "sam").enter("next")
    storyteller.press("enter")
    assert game.table.log.get(3).rolls[0].name == "Mara"
    assert "rook ❯" in storyteller.text


def test_a_player_is_told_once_when_their_turn_comes(game):
    sam, kit, storyteller = Sitting(game, "sam"), Sitting(game, "kit"), Sitting(game)
    game.play("fight rook=5 mara=3 ines=1", "next", "say hurry")
    assert sam.bells == 1
    assert kit.bells == 0
    assert storyteller.bells == 0
    assert "YOUR TURN" in sam.text
    assert "YOUR TURN" not in kit.text


def test_a_prompt_takes_no_focus_and_one_key_answers_it(game):
    sam = Sitting(game, "sam", (80, 24)).type("say wait")
    game.play("rook: attack mara")
    assert "? Rook attacks Mara" in sam.text
    assert "F6 stand" in sam.row_with("F5 duck")
    assert "F5" not in Sitting(game, "kit").text
    assert sam.bells == 1
    sam.type("!").press("f6")
    assert game.table.log.get(2).line == 'answer 1 "stand"'
    assert sam.line == "say wait!"
    assert "F5" not in sam.text


def test_called_for_rolls_gather_in_one_place(game):
    storyteller, sam, kit = Sitting(game), Sitting(game, "sam"), Sitting(game, "kit")
    storyteller.enter("ask everyone dex diff 1")
    sam.press("ctrl+y")
    assert "Ines …" in storyteller.row_with(" » ")
    assert "Mara …" not in storyteller.row_with(" » ")
    kit.press("f6")
    assert "Ines pass" in storyteller.row_with(" » ")
    assert " » " not in storyteller.enter("say on we go").text


def test_the_storyteller_can_answer_any_waiting_prompt(game):
    storyteller = Sitting(game).enter("ask everyone dex")
    assert "1 more waiting" in storyteller.text
    storyteller.press("ctrl+g").type("pass mara").press("enter")
    assert [prompt.character_name for prompt in game.view().prompts] == ["Ines"]


def test_a_running_tasks_progress_stays_in_sight(game):
    game.play("clock Alarm 4", "tick Alarm", "clock Betrayal 6", "hide task Betrayal")
    sam = Sitting(game, "sam", (80, 24))
    assert sam.row_with(" ◇ ") == " ◇ Alarm ■□□□ 1/4"
    assert "Betrayal" in Sitting(game).row_with(" ◇ ")


def test_notices_reach_only_the_storyteller(game):
    sam, storyteller = Sitting(game, "sam"), Sitting(game)
    sam.room.notices.append("A torn entry was set aside")
    sam.room.wake()
    assert "A torn entry" in storyteller.text
    assert "A torn entry" not in sam.text
    assert "2 seats" in sam.text
    assert "A torn entry" not in storyteller.enter("say fine").text
    assert "A torn entry" in storyteller.press("ctrl+l").text


def test_a_secret_roll_is_redrawn_for_players_once_it_is_revealed(game):
    storyteller, sam = Sitting(game), Sitting(game, "sam")
    storyteller.enter("rook: str secret # palming")
    assert "palming" in storyteller.text
    assert "palming" not in sam.text
    storyteller.enter("reveal")
    assert "palming" in sam.text
    storyteller.enter("undo")
    assert "palming" not in sam.text


KEYS = [
    *"jkhlaenucfxyrgGNRTX./?:[]+-1o$",
    *["escape", "escape", "enter", "enter", "space", "tab", "up", "down", "pageup", "pagedown", "home", "end"],
    *["f1", "f2", "f3", "f3", "f4", "f5", "ctrl+p", "ctrl+g", "ctrl+l", "ctrl+f", "backspace", "wheel_up"],
]
EVENTS = [
    "fight mara=5 rook=3",
    "set victor strength 4",
    "next",
    "victor: str # zzsecret",
    "whisper kit zzsecret",
    "rook: str secret # zzsecret",
    "set rook concept zzsecret",
    "ask everyone str",
    "force rook: attack mara",
    "condition mara pinned",
    "delete ines",
    "end fight",
]


@settings(max_examples=40)
@given(
    st.lists(st.sampled_from(KEYS) | st.sampled_from(EVENTS), min_size=25, max_size=50),
    st.sampled_from(["sam", "sam", ""]),
    st.sampled_from([(80, 24), (120, 40), (40, 14), (200, 60)]),
)
def test_no_run_of_keys_breaks_the_screen_or_shows_a_player_a_secret(steps, seat, size):
    game = toy_game(ines='player = "kit"\nname = "夜の女王 Ines de la Cruz y Montenegro 👁 the Younger"')
    sitting, storyteller = Sitting(game, seat, size), Sitting(game)
    for step in steps:
        if step in KEYS:
            sitting.press(step)
        else:
            storyteller.workspace.run(step)
        assert not seat or not any(word in sitting.text.lower() for word in ("zzsecret", "victor"))
