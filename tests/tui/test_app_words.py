import pytest

from support import Game
from support.app import Sitting


def table():
    return Game("v5", mara="player = 'sam'", wen="player = 'kit'", rook="")


def test_a_sheet_is_asked_for_by_name_but_not_a_hidden_one():
    sam = Sitting(table(), "sam").press("f4").enter("show wen's sheet")
    assert sam.workspace.screen.key == "sheet"
    assert sam.workspace.shown_character == "wen"
    assert sam.enter("sheet rook").line == "sheet rook"


@pytest.mark.parametrize("line", ["show wen", "look at wen", "how hurt is wen?", "wen's health", "select wen"])
def test_asking_after_someone_shows_their_sheet(line):
    assert Sitting(table(), "sam").press("f4").enter(line).workspace.shown_character == "wen"


def test_asking_whose_turn_it_is_shows_the_fight():
    assert Sitting(table(), "sam").enter("whose turn is it?").workspace.screen.key == "combat"


def test_a_fight_with_no_names_opens_the_list_to_tick():
    assert "ticks who fights" in Sitting(table()).enter("start a fight").text
