from contextlib import closing

from gloaming.engine.model.seat import STORYTELLER
from gloaming.engine.table.opening import check_chronicle, create_chronicle, open_table
from support import Game
from support.app import Sitting


def test_one_key_approves_an_edit():
    game = Game("v5", rules={"approve_edits": True}, mara="player = 'sam'")
    storyteller, sam = Sitting(game, size=(80, 24)), Sitting(game, "sam", (80, 24))
    assert "Waiting for the Storyteller" in sam.enter("set mara strength 3").text
    assert "sam asks for: Mara: Strength 1 → 3" in storyteller.text
    storyteller.press("ctrl+y")
    assert game.who("mara").rating("strength") == 3


def test_a_pause_shows_and_rings_at_every_seat_until_the_storyteller_ends_it():
    game = Game("v5", mara="player = 'sam'", wen="player = 'kit'")
    storyteller, sam, kit = (Sitting(game, seat, (80, 24)) for seat in ("", "sam", "kit"))
    sam.press("escape", "|")
    for seat in (storyteller, kit):
        assert "PAUSE" in seat.text
        assert seat.bells == 1
    storyteller.press("escape", "|")
    assert "PAUSE" not in kit.text


def test_a_pause_and_a_waiting_edit_outlast_a_restart(tmp_path):
    create_chronicle(tmp_path, "v20", approve_edits=True)
    with closing(open_table(tmp_path)) as table:
        table.run(STORYTELLER, "create Nell player sam")
        for line in ("nell: strength", "condition nell prone", "set nell strength 3", "pause"):
            table.run(table.seat("sam"), line)
    assert check_chronicle(tmp_path) == []
    with closing(open_table(tmp_path)) as table:
        view = table.view(STORYTELLER)
        assert view.is_paused
        assert table.log.get(table.log.last_id).seat == ""
        table.run(STORYTELLER, view.prompts[0].line_for("allow"))
        assert table.view(STORYTELLER).character("nell").rating("strength") == 3
