"""What a seat's screen keeps in sight, and what it lets go, as the table moves on."""

from support import Game
from support.app import Sitting

SMALL = 80, 24


def duel():
    game = Game("v5", mara='player = "sam"', rook="")
    game.play("fight rook=5 mara=2")
    return game


def test_a_players_row_is_in_sight_while_they_are_asked_for_a_defence():
    thugs = {f"thug{letter}": "" for letter in "abcdefghij"}
    game = Game("v5", mara='player = "sam"', **thugs)
    game.play("add mara weapon knife", "fight mara=1 " + " ".join(f"{name}=5" for name in thugs))
    sitting = Sitting(game, "sam", SMALL)
    assert "1 Mara" not in sitting.text
    game.play(f"{game.view().fight.current}: attack mara")
    assert "1 Mara" in sitting.text


def test_the_refusal_of_a_line_goes_once_it_is_untrue():
    game = duel()
    sitting = Sitting(game, "sam", SMALL).enter("answer")
    game.play("say Wait for it")
    assert "Nothing is waiting" in sitting.text
    assert sitting.workspace.message
    game.play("rook: attack mara")
    assert "Nothing is waiting" not in sitting.text


def test_the_refusal_of_a_key_goes_when_the_table_moves_on():
    game = duel()
    sitting = Sitting(game, "sam", SMALL).press("f5")
    assert "Nothing is waiting" in sitting.text
    game.play("rook: attack mara")
    assert "Nothing is waiting" not in sitting.text


def test_soak_and_passive_each_say_what_they_do():
    game = duel()
    game.play("rook: attack mara")
    sitting = Sitting(game, "sam", SMALL)
    assert "rolls to cut damage" in sitting.row_with("F7 soak")
    assert "full damage" in sitting.row_with("F8 passive")


def test_a_seats_own_result_outlasts_a_pick_that_amends_it():
    game = Game("coterie", mara='player = "sam"', rook="")
    game.play("fight mara rook")
    sitting = Sitting(game, "sam", SMALL).enter("stay chill dice 3 3", "attack rook dice 6 5", "pick harm")
    game.play("say One", "say Two")
    assert "Dirty Your Claws" in sitting.row_with("Yours")
