from support.toy import toy_game


def test_a_late_difficulty_judges_the_same_dice_again():
    game = toy_game()
    roll = game.roll("3 dice 4 5 1", "diff 3")
    assert (roll.faces, roll.outcome) == ([4, 5, 1], "failure")
    assert "[amended]" in game.log()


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
    assert "moved on" in game.refusal("mara: extra")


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
    assert (game.who("mara").track().filled, game.shown()["prompts"]) == (1, [])


def test_a_players_line_is_played_again_among_the_names_that_they_know():
    game = toy_game(roland="")
    game.play("attack ro dice 1 1 1", "extra dice 6", seat="sam")
    assert game.who("rook").track().filled == 1


def test_a_player_cannot_lower_a_difficulty_that_they_were_given():
    game = toy_game()
    game.play("ask mara str diff 3")
    game.play("answer", seat="sam")
    assert "Only the Storyteller" in game.refusal("diff 1", "sam")


def test_a_player_cannot_turn_a_miss_into_a_hit_by_lowering_its_difficulty():
    game = toy_game()
    game.play("attack rook diff 3 dice 4 1 1", seat="sam")
    assert "Only the Storyteller" in game.refusal("diff 1", "sam")
