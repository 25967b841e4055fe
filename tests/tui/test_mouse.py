import pytest

from support import Game
from support.app import Sitting
from support.keyboard import Wire
from support.toy import toy_game


@pytest.fixture
def seat():
    return Sitting(toy_game(), size=(80, 24))


@pytest.fixture
def wire(seat):
    return Wire(seat)


@pytest.mark.parametrize("keys", [[], ["escape"]])
def test_a_click_places_the_cursor_past_wide_letters(seat, wire, keys):
    seat.type("say 夜夜 falls").press(*keys)
    wire.click(*wire.find("falls")).send("!")
    assert seat.line == "say 夜夜 !falls"


def test_a_click_in_a_long_line_does_not_move_its_text(seat, wire):
    seat.type("say " + "word " * 30 + "the end")
    place = wire.find("the end")
    wire.click(*place)
    assert wire.find("the end") == place
    assert seat.line[seat.workspace.line.place :] == "the end"


def test_a_drag_selects_and_so_does_a_second_click(seat, wire):
    seat.type("say one two three")
    x, y = wire.find("one two", beside="❯")
    wire.drag((x, y), (x + 3, y), (x + 7, y - 1))
    assert seat.workspace.line.selection == "one two"
    wire.click(x + 5, y).click(x + 5, y)
    assert seat.workspace.line.selection == "two"


def test_a_scrollbar_drags_to_either_end_and_back(seat, wire):
    first = seat.press("f1", "tab").text
    x, y = wire.find("┃")
    wire.drag((x, y), (x - 9, y + 3))
    assert wire.find("┃") == (x, y + 3)
    wire.drag((x, y + 3), (x, 23))
    assert "Copy the selection" in seat.text
    wire.drag(wire.find("┃"), (x, 0))
    assert seat.text == first


def test_a_lists_bar_takes_its_cursor_along_and_chooses_nothing(seat, wire):
    seat.press("ctrl+p")
    x, y = wire.find("┃")
    wire.drag((x, y), (x, y + 4))
    assert wire.find("┃") == (x, y + 4)
    assert any("selection" in span.role for row in seat.rows() for span in row)
    assert seat.workspace.dialogs


def test_a_click_on_a_box_fills_the_pool_to_it_and_a_second_empties_it():
    game = Game("v5", mara="hunger = 1")
    wire = Wire(Sitting(game))
    x, y = wire.find("■□□□□", beside="Hunger ·")
    wire.click(x + 2, y)
    assert game.sheet("mara")["hunger"] == 3
    wire.click(x + 2, y)
    assert game.sheet("mara")["hunger"] == 2


def test_a_click_on_a_track_marks_an_empty_box_and_heals_a_marked_one():
    game = Game("v5", mara="")
    wire = Wire(Sitting(game))
    place = wire.find("□", beside="Health ·")
    wire.click(*place)
    assert game.sheet("mara")["health"]["superficial"] == 1
    wire.click(*place)
    assert not game.sheet("mara")["health"]["superficial"]


def test_a_click_on_the_sheet_leaves_the_next_word_in_the_line():
    game = Game("v5", mara="")
    seat = Sitting(game).enter("strength dice 2")
    Wire(seat).click(*Wire(seat).find("Stains")).send("rouse")
    assert seat.line == "rouse"
    assert game.table.log.last_id == 1


def test_two_clicked_traits_make_a_pool_and_typing_goes_on(seat, wire):
    wire.click(*wire.find("Strength")).click(*wire.find("Dexterity")).send("diff 2")
    assert seat.line == "strength+dexterity diff 2"


def test_the_list_of_who_fights_works_from_the_empty_line(seat):
    seat.press("f3", "space", "enter")
    assert seat.line == "fight mara"
    assert not seat.workspace.view.is_fighting
    seat.type(" rook").press("enter", "enter")
    assert seat.workspace.dialogs[0].title.startswith("Actions")
