"""Terminals of 40 columns, and those that are too small."""

from contextlib import closing
from pathlib import Path

import pytest
from textual import events

from gloaming.engine.dice.source import RandomDice
from gloaming.engine.systems import SYSTEMS
from gloaming.engine.table.opening import open_table
from gloaming.sample_chronicles import copy_sample
from gloaming.tui.app import GloamingApp
from gloaming.tui.frame import SMALLEST
from gloaming.tui.room import Room
from support.app import Sitting, room_of
from support.toy import toy_game

DIALOGS = ("f1", "ctrl+p", "o", "ctrl+r", "ctrl+t", "%", "!", "$", "&", "ctrl+n", "ctrl+l")


@pytest.fixture(params=SYSTEMS)
def room(request, tmp_path):
    with closing(Room(open_table(copy_sample(request.param, tmp_path / "copy"), dice=RandomDice(1)))) as room:
        yield room


def test_a_sheet_is_one_column_and_a_fight_cuts_off_no_gauge(room):
    sitting = Sitting(room, size=(40, 200)).press("f2")
    assert {cell.x for cell in sitting.press("ctrl+d").workspace.screen._current().cells.values()} == {0}
    if not sitting.workspace.view.fight:
        sitting.enter("fight party")
    rows = sitting.press("f3").text.partition(" can ─")[0].partition(" is ─")[0].partition(" has ─")[0].splitlines()
    order = rows[next(place for place, row in enumerate(rows) if " ▶ " in row or " ? " in row) :]
    assert [row for row in order if row.endswith("…") and "Each turn" not in row][:1] == []


def test_a_roll_and_every_dialog_work_at_the_smallest_size(room):
    sitting = Sitting(room, size=SMALLEST).press("f2").enter("2d6+100 dice 3 4")
    assert "= 107" in sitting.text
    sitting.press("escape")
    for key in DIALOGS:
        assert sitting.press(key, "down", "tab").workspace.dialogs, key
        sitting.press("escape")
    for key in ("f3", "f4"):
        assert f"{key.upper()} {sitting.press(key).workspace.screen.key.title()}" in sitting.text


def test_a_narrow_dialog_still_shows_all_of_its_keys():
    sitting = Sitting(toy_game(), size=(40, 24)).press("escape", "$")
    assert [label for _, label in sitting.workspace.dialogs[0].hints if label not in sitting.text] == []


@pytest.mark.parametrize("size", [(SMALLEST[0] - 1, 30), (80, SMALLEST[1] - 1)])
def test_nothing_is_played_behind_the_size_message(size):
    game = toy_game()
    sitting = Sitting(game).type("say hel")
    sitting.size = size
    assert "{}×{}".format(*SMALLEST) in sitting.text
    sitting.type("lo").enter(" there").press("escape", "u", "f5")
    assert game.table.log.last_id == 0
    assert sitting.line == "say hel"
    assert sitting.press("ctrl+q").has_left


async def test_nor_are_keys_that_come_before_the_first_frame_of_a_small_window():
    game = toy_game()
    async with GloamingApp(room_of(game)).run_test(size=(80, 24)) as pilot:
        small = pilot.app.size._replace(width=30)
        for event in (events.Resize(small, small), events.Key("5", "5"), events.Key("enter", None)):
            pilot.app.post_message(event)
        await pilot.pause()
    assert game.table.log.last_id == 0


@pytest.mark.parametrize("page", ["playing.md", "hosting.md"])
def test_the_manual_gives_the_same_smallest_size(page):
    assert "{}×{}".format(*SMALLEST) in (Path(__file__).parents[2] / "docs" / page).read_text()
