"""What the clock brings, in a fight or out of one."""

import pytest

from support.v5 import choices, duel, hunger, planned, wounds


def calm(*lines):
    return duel(*lines, fight=False)


def test_bleeding_costs_a_box_a_turn_outside_a_fight_and_stops_at_the_last():
    game = calm("condition mara bleeding", "end turn")
    assert wounds(game, "mara") == (1, 0)
    game.play("downtime 1 year")
    assert wounds(game, "mara") == (0, 5)


def test_off_guard_does_not_last_for_hours():
    assert calm("mara: attack rook reckless passive got 0", "pass 6 hours").conditions("mara") == []


def test_an_aim_outside_a_fight_lasts_through_the_next_turn():
    game = calm("mara: aim", "end turn")
    assert planned(game, "mara: attack rook").total == 4
    game.play("end turn")
    assert game.conditions("mara") == []


@pytest.mark.parametrize(("time", "left"), [("6 days", 3), ("2 weeks", 1), ("1 year", 0)])
def test_the_living_heal_an_aggravated_box_a_week(time, left):
    assert wounds(calm("damage rook 3 aggravated", f"downtime {time}"), "rook") == (0, left)


def test_a_bruise_does_not_set_back_a_wound():
    game = calm("damage rook 1 aggravated", "pass 6 days", "damage rook 1", "pass 1 day")
    assert wounds(game, "rook") == (0, 0)


def test_mending_takes_the_place_of_that_days_rest():
    game = calm("damage rook 10", "pass 23 hours", "rook: mend", "pass 1 hour")
    assert wounds(game, "rook") == (3, 0)


def test_vampires_and_the_dead_do_not_heal_with_time():
    game = calm("damage mara 2", "damage rook 2", "condition rook dead", "downtime 1 year")
    assert wounds(game, "mara") == (2, 0)
    assert wounds(game, "rook") == (2, 0)


@pytest.mark.parametrize(("answer", "left"), [("roll dice 2 2 8 2", 3), ("fed dice 2", 1), ("skip", 0)])
def test_the_nights_are_asked_about_once(answer, left):
    game = calm("downtime 3 days", "pass 1 day")
    assert choices(game) == [["roll", "fed", "skip"]]
    game.play(f"answer {answer}", seat="sam")
    assert hunger(game) == left


def test_waking_for_several_nights_settles_the_question_and_can_end_in_torpor():
    game = calm("set mara hunger 4", "downtime 30 days", "mara: wake 30 dice 2 8 2")
    assert game.conditions("mara") == ["Torpor"]
    assert choices(game) == []


@pytest.mark.parametrize("words", ["dark", "pitch dark"])
def test_light_belongs_to_the_scene(words):
    game = calm(f"light {words}")
    assert game.roll("mara: attack rook ambush got 0").pool.target == 3
    game.play("fight mara=5 rook=3", "end fight")
    assert game.roll("mara: attack rook passive got 0").pool.target == 4
    assert game.roll("end scene", "mara: attack rook passive got 0").pool.target == 2


@pytest.mark.parametrize("line", ["footing difficult", "terrain difficult"])
def test_footing_belongs_to_the_scene(line):
    game = calm(line)
    assert planned(game, "mara: sprint").total == 1
    game.play("end scene")
    assert planned(game, "mara: sprint").total == 2


def test_holding_the_beast_down_costs_one_major_action():
    game = duel("mara: frenzy rage got 3", "next", "next", "mara: aim", rules={"willpower_frenzy": True})
    assert game.conditions("mara") == ["Aiming"]


def test_leaving_and_joining_gives_no_second_major_action():
    game = duel("npc cy 2", "join cy=1", "mara: dodge", "next", "leave mara", "join mara=5", "next")
    assert "not Mara's turn" in game.refusal("mara: aim")
