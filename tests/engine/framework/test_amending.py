import pytest

from support.toy import toy_game


def test_a_late_difficulty_judges_the_same_dice_again():
    game = toy_game()
    roll = game.roll("3 dice 4 5 1", "diff 3")
    assert roll.faces == [4, 5, 1]
    assert roll.outcome == "failure"
    assert game.table.history.amended_by(1) == 2


def test_a_forgotten_die_corrects_the_damage_even_after_the_turn():
    game = toy_game()
    game.play("fight mara=2 rook=1", "attack rook dice 4 1 1", "next", "mara: extra dice 6")
    assert game.who("rook").track().filled == 2
    game.play("mara: diff 3")
    assert game.who("rook").track().filled == 0
    game.play("undo", "undo")
    assert game.who("rook").track().filled == 1


def test_an_amendment_is_refused_once_its_effects_have_changed_again():
    game = toy_game()
    game.play("mara: attack rook dice 4 1 1", "damage rook 1")
    assert "moved on" in game.refusal("mara: extra dice 6")


def test_an_amended_secret_roll_stays_secret():
    game = toy_game()
    game.play("mara: str secret", "mara: extra")
    assert game.log("sam") == ""
    assert "no recent roll" in game.refusal("extra", "sam")


def test_an_answered_attack_can_be_amended():
    game = toy_game()
    game.play("rook: attack mara dice 4 4")
    game.play("answer stand", seat="sam")
    game.play("rook: diff 2")
    assert game.who("mara").track().filled == 1
    assert game.shown()["prompts"] == []


def test_a_players_line_is_played_again_among_the_names_that_they_know():
    game = toy_game(roland="")
    game.play("attack ro dice 1 1 1", "extra dice 6", seat="sam")
    assert game.who("rook").track().filled == 1


def called(*lines):
    game = toy_game()
    game.play("ask mara str diff 3")
    game.play("answer dice 4 4", *lines, seat="sam")
    return game


@pytest.mark.parametrize("line", ["diff 1", "extra 1 dice 6"])
def test_easing_a_called_roll_waits_for_the_storytellers_leave(line):
    game = called()
    assert game.play(line, seat="sam").rolls == []
    assert game.shown("sam")["prompts"] == []
    game.play("mara: dexterity dice 1 1")
    allowed = game.play("answer allow")
    assert allowed.rolls[0].roll.won
    assert allowed.link.entry == 2


def test_a_declined_change_leaves_the_roll():
    game = called("extra 1 dice 6")
    game.play("answer decline")
    assert game.table.history.stands(2)


def test_a_called_roll_may_be_made_harder_at_once():
    assert called().roll("diff 4", seat="sam").pool.target == 4


def test_faces_that_could_never_be_played_do_not_wait_for_leave():
    assert "but 2 were entered" in called().refusal("extra 1 dice 6 6", "sam")


def test_lowering_ones_own_stated_difficulty_waits_too():
    game = toy_game()
    assert game.play("7 diff 5", "diff 1", seat="sam").rolls == []
    assert game.roll("7", "diff 1", seat="sam").pool.target == 1


def test_a_late_hit_lands_on_the_wounds_taken_since():
    game = toy_game()
    game.play("mara: attack rook dice 1 1 1", "damage rook 2", "mara: extra dice 6")
    assert game.who("rook").track().filled == 3


def test_a_late_answer_meets_the_attack_as_it_stood():
    game = toy_game()
    game.play("rook: attack mara", "set rook strength 5", "set mara dexterity 1", "damage mara 1")
    attack = game.roll("answer duck", seat="sam")
    assert attack.pool.total == 0
    assert game.who("mara").track().filled == 1 + attack.successes


def test_an_unanswered_attack_is_rolled_when_the_scene_ends():
    game = toy_game()
    game.play("rook: attack mara got 2", "end scene")
    assert game.who("mara").track().filled == 2
    assert game.shown()["prompts"] == []


def test_options_that_an_answer_cannot_use_are_refused():
    game = toy_game()
    game.play("rook: attack mara")
    assert "would do nothing" in game.refusal("answer stand +2", "sam")


def test_a_player_cannot_turn_a_miss_into_a_hit_by_lowering_its_difficulty():
    game = toy_game()
    game.play("attack rook diff 3 dice 4 1 1", seat="sam")
    assert "Only the Storyteller" in game.refusal("diff 1", "sam")
