import json

import pytest

from gloaming.engine.systems import SYSTEMS
from gloaming.engine.table.views.statistics import statistics, statistics_so_far
from gloaming.engine.table.views.statistics_words import statistics_object
from support import Game
from support.desk import desk_game, replies


def counted(game, who="", session=None, seat=""):
    return json.loads(json.dumps(statistics_object(statistics(game.view(seat).play, who, session))))


def test_rolls_are_held_against_their_exact_odds():
    game = desk_game()
    game.play("mara: 4 diff 2 dice 4 5 6 6", "mara: 2 dice 1 2", "ines: 1 dice 6", "3d6")
    stats = counted(game, "mara")
    assert (stats["rolls"], stats["wins"], stats["successes"], stats["expected_successes"]) == (2, 1, 4, 3)
    assert stats["expected_wins"] == pytest.approx(11 / 16 + 3 / 4)
    assert stats["deviations"] == pytest.approx(1 / 1.5**0.5)
    assert stats["outcomes"] == {"success": 1, "failure": 1}
    assert stats["faces"] == {"1": 1, "2": 1, "3": 0, "4": 1, "5": 1, "6": 2}
    assert [(one["name"], one["luck"]) for one in counted(game)["characters"]] == [("Mara", 1), ("Ines", 0.5)]


def test_an_undone_roll_is_left_out_until_it_is_redone():
    game = desk_game()
    game.play("mara: 2 dice 6 6", "undo")
    assert (counted(game)["rolls"], counted(game)["undone"], counted(game)["faces"]["6"]) == (0, 1, 0)
    game.play("redo")
    assert (counted(game)["rolls"], counted(game)["undone"]) == (1, 0)


def test_an_amended_roll_counts_once_with_its_last_outcome_and_its_first_luck():
    game = desk_game()
    game.play("mara: 2 diff 3 dice 1 6", "mara: extra 1 dice 5", "mara: diff 2")
    stats = counted(game)
    assert (stats["rolls"], stats["amended"]) == (1, 1)
    assert stats["outcomes"] == {"success": 1, "failure": 0}
    assert stats["luck"] == 0
    assert sum(stats["faces"].values()) == 2
    game.play("undo")
    assert counted(game)["outcomes"] == {"success": 0, "failure": 1}


def test_the_other_side_of_an_amended_contest_counts_once():
    game = desk_game()
    game.play("mara: contest 1 vs ines 1 dice 1 6", "mara: extra 1 dice 5")
    assert [(one["name"], one["rolls"]) for one in counted(game)["characters"]] == [("Ines", 1), ("Mara", 1)]


def test_a_seat_counts_only_the_rolls_that_it_can_read():
    game = desk_game()
    game.play("victor: 3", "mara: 3 secret", "rook: 3")
    game.play("3 secret", seat="kit")
    assert [counted(game, seat=seat)["rolls"] for seat in ("", "kit", "sam")] == [4, 2, 1]
    assert "no character “victor”" in game.refusal("stats victor", seat="sam")


def test_sessions_are_counted_apart_even_when_an_ending_was_undone():
    game = desk_game()
    game.play("1", "end session", "1", "undo 2", "1", "end session", "1", "1", "end session", "end session", "1")
    assert [counted(game, session=number)["rolls"] for number in (1, 2, 3, 4, None)] == [2, 3, 0, 1, 6]
    assert "this is session 4" in game.refusal("stats session 5")


def test_an_old_session_is_found_in_a_long_log():
    game = desk_game()
    game.play(*["1"] * 250, "end session", *["1"] * 7, "end session", *["1"] * 260)
    assert [counted(game, session=number)["rolls"] for number in (1, 2, 3)] == [250, 7, 260]


def test_the_typed_command_words_it_all():
    game = desk_game()
    game.play("mara: 4 dice 4 5 6 6")
    text = replies(game, "stats mara", "kit")
    assert text.startswith("Mara · session 1\n1 roll\n")
    assert "Successes 4, where the odds expected 2.0: +2.0, very lucky" in text
    assert f"   6      2  {'█' * 30}" in text


def test_a_count_says_how_far_it_has_come():
    game = desk_game()
    game.play(*["1"] * 60)
    *partial, whole = statistics_so_far(game.view().play)
    assert [stats.done for stats in partial] == pytest.approx([stats.total.rolls / 60 for stats in partial], abs=0.02)
    assert not any(stats.complete for stats in partial)
    assert whole.total.rolls == 60
    assert whole.complete


@pytest.mark.parametrize("system", SYSTEMS)
def test_fair_dice_are_about_as_lucky_as_expected(system):
    game = Game(system)
    game.play(*[game.table.system.example_rolls[0]] * 300)
    stats = counted(game)
    assert (stats["rolls"], sum(stats["outcomes"].values())) == (300, 300)
    assert len(stats["faces"]) == (6 if system in ("coterie", "sundown") else 10)
    assert 0 < abs(stats["deviations"]) < 3.5
