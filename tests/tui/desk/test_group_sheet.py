import pytest

from gloaming.engine.model.seat import Seat
from support import Game
from support.app import Sitting


@pytest.mark.parametrize("size", [(40, 20), (80, 24), (120, 40)])
def test_a_player_fills_in_the_coteries_sheet_by_keys(size):
    game = Game("v5", mara="player = 'sam'")
    sam = Sitting(game, "sam", size).press("escape", "@")
    sam.press("enter").type("Night Shift").press("enter", "down", "down", "+", "+", "+", "-")
    sam.press("down", "down", "down", "enter").type("haven").press("enter", "+")
    sam.press("down", "down", "enter").type("Never kill").press("enter")
    sam.press("end", "enter").type("huge to the Harpy").press("enter")
    assert "huge to the Harpy" in sam.text
    sam.press("ctrl+u").type("minor to the Harpy").press("enter")
    assert game.table.state["table"]["coterie"] == {
        "name": "Night Shift",
        "advantages": {"chasse": 2, "haven": 2},
        "tenets": ["Never kill"],
        "boons": [{"id": 1, "size": "minor", "to": "the Harpy"}],
        "boons_made": 1,
    }
    assert "boons" not in sam.press("x").room.table.state["table"]["coterie"]


def test_a_spectator_reads_it_and_changes_nothing():
    game = Game("v5", mara="player = 'sam'")
    game.play("coterie add lien 2")
    parts = game.table.view(Seat("tv", "spectator")).group_sheet().parts
    assert [row.dots for row in parts[0].rows if row.label == "Lien"] == [2]
    assert not any(part.add or any(row.rate or row.remove for row in part.rows) for part in parts)


def test_the_palette_has_it_only_where_the_game_has_such_a_sheet():
    assert "Shared merits" in Sitting(Game("v5")).press("ctrl+p").type("coterie's sheet").press("enter").text
    assert "group_sheet" not in Sitting(Game("nwod")).workspace.keymap.actions
