import pytest

from gloaming.engine.systems import SYSTEMS
from gloaming.engine.table.views.odds_chart import odds_chart
from support import Game
from support.desk import desk_game


def chart(game, line, seat=""):
    return odds_chart(game.view(seat), game.view(seat).preview(line))


def test_the_chart_has_each_count_each_outcome_and_what_a_die_would_add():
    found = chart(desk_game(), "2 diff 2")
    assert [(row.label, row.chance, row.at_least) for row in found.rows] == [
        ("0", 0.25, 1),
        ("1", 0.5, 0.75),
        ("2", 0.25, 0.25),
    ]
    assert [row.wins for row in found.rows] == [False, False, True]
    assert found.outcomes == [("success", "good", 0.25), ("failure", "bad", 0.75)]
    assert found.what_ifs == [("One more die", 0.5, 0.25, 1.5, (), "")]
    assert (found.contests["1 die"], found.contests["2 dice"]) == (0.5, 5 / 16)


def test_in_a_contest_the_chances_are_of_beating_the_rival():
    found = chart(desk_game(), "mara: contest 1 vs ines 1")
    assert [row.rival for row in found.rows] == [0.5, 0.5]
    assert (found.what_ifs[0].win, found.what_ifs[0].gain) == (0.5, 0.25)
    assert found.contests == {}


def test_a_player_sees_nothing_of_an_opponents_pool():
    sheets = (f"hidden = false\nattributes.dexterity = {dots}" for dots in (1, 5))
    weak, strong = (Game("v5", mara="player = 'sam'", rook=sheet) for sheet in sheets)
    assert chart(weak, "attack rook", "sam") == chart(strong, "attack rook", "sam")
    assert chart(weak, "attack rook", "sam").opposed


def test_a_long_run_of_totals_is_drawn_in_groups():
    rows = chart(desk_game(), "d100").rows
    assert [(row.low, row.high) for row in rows] == [(low, low + 4) for low in range(1, 100, 5)]
    assert rows[0].label == "1…5"
    assert [row.chance for row in rows] == pytest.approx([0.05] * 20)


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_system_has_a_whole_chart(system):
    game = Game(system, ada="")
    found = chart(game, f"ada: {game.table.system.example_rolls[0]}")
    assert sum(row.chance for row in found.rows) == pytest.approx(1, abs=0.003)
    assert sum(outcome.chance for outcome in found.outcomes) == pytest.approx(1)
    assert found.what_ifs
    assert list(found.contests.values()) == sorted(found.contests.values(), reverse=True) != []
