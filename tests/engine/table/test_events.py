"""Results are typed events, and each seat reads of them what it may."""

import pytest

from gloaming.engine.model.entry import Link
from gloaming.engine.table.views.objects import entry_object
from support.toy import toy_game


def events(game, seat=""):
    view = game.table.entry_view(game.seat(seat), game.table.log.get(game.table.log.last_id))
    return entry_object(game.table.system, view)["events"] if view else []


def test_harm_to_an_opponent_shows_a_player_only_how_they_look():
    game = toy_game()
    game.play("damage rook 2")
    (full,), (seen,) = events(game), events(game, "sam")
    assert (full["type"], full["who"], full["amount"], full["left"]) == ("harm", "Rook", 2, 2)
    assert seen == {"type": "harm", "who": "Rook", "looks": "hurt", "text": "Rook is hurt"}


@pytest.mark.parametrize(
    ("lines", "kind"),
    [
        (["damage mara 1", "heal mara 1"], "healing"),
        (["condition mara pinned"], "condition gained"),
        (["condition mara pinned", "clear mara pinned"], "condition lost"),
        (["fight rook=2 mara=1", "next"], "turn"),
        (["mara: say Hello"], "speech"),
    ],
)
def test_each_kind_of_result_has_its_type(lines, kind):
    game = toy_game()
    game.play(*lines)
    assert [(event["type"], event["who"]) for event in events(game, "kit")] == [(kind, "Mara")]


def test_hiding_someone_takes_their_name_out_of_the_players_log():
    game = toy_game()
    game.play("rook: attack mara stand got 1", "rename rook Raven", "hide raven")
    assert "Rook" not in game.log("sam")
    assert "Raven" not in game.log("sam")
    assert "Someone" in game.log("sam")
    game.play("reveal raven")
    assert "Rook" in game.log("sam")


@pytest.mark.parametrize("words", ["Victor", "{@victor}", "\x02victor\x03"])
def test_a_players_own_words_cannot_probe_for_a_hidden_name(words):
    game = toy_game()
    said = game.play(f"say {words}", seat="sam").text
    assert said == "sam: " + words.strip("\x02\x03")


def test_an_undo_names_no_hidden_combatant():
    game = toy_game()
    game.play("hide victor", "fight mara=2 victor=1")
    game.play("next", seat="sam")
    assert game.play("undo", seat="sam").link == Link("undo", 3)
    assert "Victor" not in game.log("sam")
