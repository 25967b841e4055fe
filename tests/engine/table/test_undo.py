from support.toy import toy_game


def test_undo_walks_back_and_redo_walks_forward():
    game = toy_game()
    start = game.table.state
    game.play("damage mara 2", "add mara weapon knife damage 2", "delete rook")
    end = game.table.state
    game.play("undo", "undo", "undo")
    assert game.table.state == start
    assert "nothing to undo" in game.refusal("undo")
    game.play("redo", "redo", "redo")
    assert game.table.state == end
    assert "nothing to redo" in game.refusal("redo")


def test_a_chosen_entry_is_undone_only_while_its_fields_still_hold():
    game = toy_game()
    game.play("damage mara 1", "damage mara 1", "damage rook 1")
    assert "mara health light has changed" in game.refusal("undo 1")
    game.play("undo 2")
    assert game.who("mara").track().filled == 1
    assert game.who("rook").track().filled == 1


def test_an_undone_roll_stays_in_the_log_struck_out():
    game = toy_game()
    game.play("3", "undo")
    assert game.table.entry_view(game.seat(""), game.table.log.get(1)).struck


def test_a_player_undoes_only_their_own_changes_and_never_a_roll():
    game = toy_game()
    game.play("damage mara 1", seat="sam")
    game.play("damage ines 1", seat="kit")
    assert "of yours" in game.refusal("undo 2", "sam")
    game.play("undo", seat="sam")
    assert game.who("mara").track().filled == 0
    assert game.who("ines").track().filled == 1
    game.play("str", seat="sam")
    assert "Only the Storyteller" in game.refusal("undo", "sam")


def test_a_new_change_ends_the_chance_to_redo():
    game = toy_game()
    game.play("damage mara 1", "undo", "damage rook 1")
    assert "nothing to redo" in game.refusal("redo")


def test_undo_never_brings_back_a_name_that_is_taken():
    game = toy_game()
    game.play("rename rook Crow", "rename victor Rook")
    assert "two characters named Rook" in game.refusal("undo 1")
