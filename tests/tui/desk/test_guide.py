import pytest

from gloaming.engine.model.errors import RuleRefusal
from gloaming.engine.systems import SYSTEMS
from gloaming.engine.table.views.creation import creation_steps
from support import Game
from support.app import Sitting
from support.desk import desk_game


def making(game, name="Ada Quill", size=(80, 24)):
    sitting = Sitting(game, size=size).press("ctrl+n").type(name).press("enter")
    return sitting.type("vamp").press("enter").type("jo").press("enter")


def test_a_character_is_made_step_by_step():
    game = desk_game()
    sitting = making(game).press("enter").type("Night porter").press("enter", "tab")
    assert "3 dots" in sitting.row_with("Spent")
    sitting.press("3", "right")
    assert "as usual" in sitting.row_with("Attributes ─")
    sitting.press("tab", "tab", "enter").type("brawl").press("enter").type("Kicks").press("enter")
    sitting.press("down", "down", "enter").type("Old Money 2").press("enter")
    sheet = game.sheet("ada")
    assert (sheet["kind"], sheet["player"], sheet["concept"]) == ("vampire", "jo", "Night porter")
    assert sheet["attributes"] == {"strength": 3, "stamina": 2, "dexterity": 1}
    assert (sheet["specialties"], sheet["merits"]) == ({"brawl": ["Kicks"]}, {"old_money": 2})
    sitting.press("home", "x")
    assert game.sheet("ada")["specialties"] == {}


def test_an_unusual_spread_is_warned_of_and_allowed():
    game = desk_game()
    sitting = making(game).press("tab", "5", "5", "5", "tab", "4", "tab", "tab")
    assert "◇ Attributes  15 dots · usually 6 dots" in sitting.text
    assert "✓ Skills  4 dots" in sitting.text
    assert (sitting.press("enter").shell.dialogs, sitting.shell.selected) == ([], "ada-quill")


def test_the_cursor_crosses_columns_and_the_mouse_picks_a_step():
    game = Game("v5", ada='player = "sam"')
    sitting = Sitting(game, "sam").press("ctrl+p").type("Go on making").press("enter")
    sitting.click(" Attributes").press("down", "l", "4")
    assert game.sheet("ada")["attributes"]["manipulation"] == 4


def test_a_name_that_is_taken_can_be_retyped():
    sitting = Sitting(desk_game()).press("ctrl+n").type("Mara").press("enter")
    assert "named Mara already" in sitting.text
    assert "What is Maras?" in sitting.type("s").press("enter").text


def test_a_remote_player_with_no_character_makes_their_own():
    game = desk_game()
    sitting = Sitting(game, "kit", remote=True)
    game.play("delete ines")
    sitting.press("ctrl+n").type("Ada").press("enter", "enter", "tab", "2")
    assert (game.sheet("ada")["player"], game.sheet("ada")["attributes"]["strength"]) == ("kit", 2)


def test_the_guide_lets_go_of_a_character_who_is_deleted():
    game = desk_game()
    sitting = making(game)
    game.play("delete ada")
    assert "not yours to make" in sitting.press("tab", "3").text
    assert creation_steps(game.view("sam"), "rook") == []


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_rating_in_every_step_can_be_set_by_its_line(system):
    for kind in Game(system).table.system.schema.kinds:
        game = Game(system, ada=f'kind = "{kind}"\nplayer = "sam"')
        steps = creation_steps(game.view("sam"), "ada")
        assert len(steps) > 1
        assert all(step.rows for step in steps)
        for row in (row for step in steps for row in step.rows if row.gauge):
            value = max(row.low, 1)
            try:
                game.play(f"{row.line}{value}", seat="sam")
            except RuleRefusal:
                continue
            assert game.who("ada").rating(row.gauge.key) == value


def test_a_power_is_offered_with_what_the_reference_says_and_found_by_it():
    game = Game("v5")
    sitting = making(game)
    steps = [step.title for step in creation_steps(game.view(), game.view().find("ada"))]
    sitting.press(*["tab"] * steps.index("Powers"), "enter").type("potence")
    assert "Potence · Level 1" in sitting.row_with("Lethal Body")
    assert "Feral Whispers" not in sitting.text


def test_the_guide_stays_in_sight_behind_its_question():
    sitting = making(desk_game()).press("enter")
    assert "Leave it empty to clear it." in sitting.text
    assert "Making Ada Quill" in sitting.text
