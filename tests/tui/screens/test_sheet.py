import pytest

from support import Game
from support.app import Sitting
from support.toy import Toy, toy_game


@pytest.fixture
def game():
    return toy_game()


@pytest.fixture
def sam(game):
    return Sitting(game, "sam").press("escape")


def test_it_has_dots_and_boxes_beside_the_cast(game):
    game.play("damage mara 1 grave", "damage mara 2 light")
    sam = Sitting(game, "sam")
    assert "●●○○○" in sam.row_with("Strength")
    assert "H ■◩◩□□" in sam.text


def test_two_picked_traits_show_their_pool_and_enter_rolls_it(game, sam):
    sam.press("space", "right", "space")
    assert "Strength 2 + Brawl 1 = 3 dice" in sam.text
    sam.type("diff 2").press("enter")
    roll = game.table.log.get(1).rolls[0]
    assert roll.name == "Mara"
    assert roll.pool.total == 3
    assert roll.pool.target == 2
    assert " KEYS " in sam.text


def test_traits_can_be_picked_with_the_mouse(game):
    assert Sitting(game, "sam").click("Dexterity").click("Animal Ken").line == "dexterity+animalken "


def test_escape_drops_a_pick_or_an_offered_line(sam):
    assert sam.press("space", "escape", "j", "enter").line == "stamina "
    assert sam.press("escape").line == ""
    assert " KEYS " in sam.text


def test_plus_and_minus_change_a_rating_and_a_track(game, sam):
    sam.press("+", "+", "j", "-", "k", "l", "l", "+")
    sheet = game.sheet("mara")
    assert sheet["attributes"]["strength"] == 4
    assert sheet["attributes"]["stamina"] == 1
    assert sheet["health"]["light"] == 1


def test_a_text_is_edited_from_its_present_value(game, sam):
    game.play("set mara concept Night")
    sam.click("Concept").press("e").type(" porter").press("enter")
    assert game.who("mara").text("concept") == "Night porter"


def test_an_item_is_added_to_an_empty_block_and_removed(game, sam):
    sam.press("j", "j", "j", "a").type("knife damage 2").press("enter")
    assert "knife  damage 2" in sam.text
    sam.press("x")
    assert game.who("mara").items("weapons") == []


def test_a_character_is_created_renamed_retired_and_deleted(game):
    storyteller = Sitting(game).press("escape", "N").type("Ada").press("enter")
    assert "ADA" in storyteller.text
    storyteller.press("R").type("Ada Quill").press("enter", "T", "enter")
    assert game.who("ada quill").retired
    storyteller.press("X", "enter")
    assert len(game.view().cast) == 4


def test_a_player_reads_a_friends_sheet_but_not_an_opponents(game, sam):
    assert "Ines is not your character." in sam.press("tab", "+").text
    assert "Strength" in sam.text
    assert "ROOK" in sam.press("tab").text
    assert "Strength" not in sam.text
    assert "MARA" in sam.press("tab").text


def test_the_cursor_scrolls_a_small_screen(game):
    sam = Sitting(game, "sam", (80, 18)).press("escape")
    assert "Notes" not in sam.text
    assert "Notes" in sam.press("end").text


def test_only_the_characters_in_sight_are_looked_at():
    game = Game(Toy(), **{f"ghoul{number}": "" for number in range(500)})
    storyteller = Sitting(game).press("escape", "/").type("ghoul499").press("enter")
    assert "▌Ghoul499" in storyteller.text
    assert len(game.view()._rows) < 60


def test_an_empty_chronicle_says_what_to_do():
    assert "create Ada Quill player sam" in Sitting(Game(Toy()), size=(80, 24)).text


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
def test_a_chronicles_hints_show_on_opening(size):
    assert "Try this: 5" in Sitting(Game(Toy(), chronicle='hints = ["Try this: 5"]', ada=""), size=size).text


def test_the_cast_list_fills_a_window_that_has_grown():
    game = toy_game()
    game.play("spawn 9 thug")
    storyteller = Sitting(game, size=(80, 24)).press("shift+tab")
    assert "Players" not in storyteller.text
    storyteller.size = 120, 60
    assert "Players" in storyteller.text
    assert not any(" more" in row[:20] for row in storyteller.text.splitlines())
