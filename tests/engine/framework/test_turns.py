import pytest

from support.toy import toy_game


@pytest.fixture
def game():
    game = toy_game()
    game.play("fight mara=5 rook=3 ines=1")
    return game


def where(game):
    fight = game.shown()["fight"]
    return fight["round"], fight["current"]


def turns(game, number):
    """Whose each of the next turns is."""
    names = []
    for _ in range(number):
        game.play("next")
        names.append(where(game)[1])
    return names


def test_initiative_breaks_ties_by_the_system_and_then_by_rolling_off():
    game = toy_game()
    game.play("fight ines victor mara dice 4 4 4 1 1 6")
    assert game.shown()["fight"]["order"] == ["Mara", "Victor", "Ines"]


def test_the_round_turns_over(game):
    assert turns(game, 3) == ["Rook", "Ines", "Mara"]
    assert where(game) == (2, "Mara")


def test_a_turn_holds_one_action_unless_the_storyteller_forces_more(game):
    game.play("attack rook dice 1 1 1")
    assert "no action left" in game.refusal("attack rook")
    assert "not Rook's turn" in game.refusal("rook: attack mara")
    assert game.play("force attack rook").forced
    assert "Only the Storyteller" in game.refusal("force attack rook", "sam")


def test_a_latecomer_with_the_best_score_still_acts_this_round(game):
    game.play("next", "join victor=9")
    assert turns(game, 3) == ["Victor", "Ines", "Victor"]


def test_leaving_on_ones_turn_passes_it_on(game):
    game.play("leave mara")
    assert where(game) == (1, "Rook")


def test_reordering_skips_nobody_and_repeats_nobody(game):
    game.play("next", "order mara 3", "order ines 1")
    assert turns(game, 2) == ["Ines", "Ines"]
    assert where(game)[0] == 2


def test_a_held_turn_comes_last_or_when_it_is_called_for(game):
    game.play("hold")
    assert turns(game, 3) == ["Ines", "Mara", "Mara"]
    game.play("hold", "mara: act")
    assert [where(game)[1], *turns(game, 2)] == ["Mara", "Rook", "Ines"]


def test_holding_into_the_next_round_goes_first_and_gives_no_second_turn(game):
    game.play("next", "hold next")
    assert turns(game, 4) == ["Rook", "Mara", "Ines", "Rook"]


def test_stepping_back_over_a_round_ticks_nothing_twice(game):
    game.play("condition ines bleeding", "condition rook pinned until round rounds 2", "next", "next", "next")
    game.play("back", "back")
    assert where(game) == (1, "Rook")
    assert turns(game, 2) == ["Ines", "Mara"]
    assert game.who("ines").track().filled == 1
    assert game.conditions("rook") == ["Pinned"]


def test_a_stun_taken_on_ones_own_turn_after_acting_costs_the_next(game):
    game.play("attack rook", "condition mara stunned", "next", "next", "next")
    assert "Stunned" in game.refusal("attack rook")
    game.play("next")
    assert game.conditions("mara") == []


def test_a_stun_taken_before_acting_costs_that_action_and_no_other(game):
    game.play("condition mara stunned")
    assert "Stunned" in game.refusal("attack rook")
    game.play("next")
    assert game.conditions("mara") == []


def test_a_duration_can_follow_another_combatants_turn(game):
    game.play("condition ines pinned until next turn of rook", "next")
    assert game.conditions("ines") == []


def test_conditions_end_with_the_roll_that_they_fit_or_the_action_that_they_name(game):
    game.play("condition mara ready", "condition mara aiming", "mara: dex")
    assert game.conditions("mara") == ["Ready", "Aiming"]
    assert game.roll("attack rook").pool.total == 4
    assert game.conditions("mara") == []


def test_the_turn_of_someone_who_is_down_passes_by_itself(game):
    game.play("damage rook 4 grave")
    assert turns(game, 1) == ["Ines"]


def test_only_the_current_player_can_end_the_turn(game):
    assert "not your turn" in game.refusal("next", "kit")
    game.play("next", seat="sam")
    assert where(game) == (1, "Rook")


def test_ending_a_scene_ends_its_fight_and_conditions_as_one_step(game):
    game.play('condition mara "Wet" until scene', 'condition mara "Cursed" until story', "condition rook stunned")
    before = game.table.state
    game.play("end scene")
    assert game.shown()["fight"] is None
    assert game.conditions("mara") == ["Cursed"]
    assert game.conditions("rook") == []
    game.play("undo")
    assert game.table.state == before


def test_a_condition_runs_out_with_the_game_clock():
    game = toy_game()
    game.play("condition mara pinned for 1 hour 30 minutes", "pass 1 hour")
    assert game.conditions("mara") == ["Pinned"]
    game.play("time 21:30")
    assert game.conditions("mara") == []
    assert game.shown()["clock"] == "Day 1 21:30"


def test_a_story_ends_its_session_too():
    game = toy_game()
    game.play("end story")
    assert game.play("say hello").session == 2


def test_a_player_outside_the_fight_cannot_strike_into_it():
    game = toy_game()
    game.play("fight ines=2 rook=1")
    assert "not in the fight" in game.refusal("attack rook", "sam")
