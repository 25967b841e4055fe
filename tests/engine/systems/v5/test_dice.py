import pytest

from gloaming.engine.model.seat import STORYTELLER
from gloaming.engine.systems import load_system
from gloaming.engine.table.table import dice_table
from support import Game
from support.v5 import duel, hunger, planned, wounds


@pytest.mark.parametrize(
    ("line", "successes", "outcome"),
    [
        ("2 diff 2 dice 6 7", 2, "success"),
        ("2 diff 4 dice 10 10", 4, "critical"),
        ("2 diff 5 dice 10 10", 4, "failure"),
        ("4 dice 10 10 10 10", 8, "critical"),
        ("3h1 @2 dice 10 10 10", 5, "messy critical"),
        ("3 1 2 dice 10 10 1", 4, "critical"),
        ("3 1 2 dice 7 2 1", 1, "bestial failure"),
        ("3 1 2 dice 1 2 3", 0, "total failure"),
        ("2 4 1 dice 1 3", 0, "bestial failure"),
        ("2-5 dice 6", 1, "success"),
        ("1 diff 0 dice 2", 0, "total failure"),
        ("6 2 3 got 4 messy", 4, "messy critical"),
        ("6 2 3 got 2 bestial", 2, "bestial failure"),
        ("7 diff 3 half", 3, "success"),
        ("6 diff 3 auto", 3, "success"),
    ],
)
def test_a_roll_is_judged(line, successes, outcome):
    roll = Game("v5").roll(line)
    assert roll.successes == successes
    assert roll.outcome == outcome


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("3 hunger 6", "0 to 5"),
        ("5 got 2 messy", "at least 4"),
        ("5 got 2 botch", "botch"),
        ("5 diff 3 auto", "twice"),
        ("5 auto", "fixed difficulty"),
        ("mara: strength half", "take half"),
        ("mara: brawl surge", "Attribute"),
        ("mara: humanity surge", "Humanity"),
        ("mara: strength surge bp 9", "sheet"),
        ("rook: strength surge", "vampire"),
    ],
)
def test_a_roll_is_refused_with_its_cause(line, cause):
    assert cause in duel(fight=False).refusal(line)


def test_with_no_difficulty_the_verdict_waits():
    game = Game("v5")
    assert "bestial if it fails" in game.play("3h1 dice 7 7 1").text
    assert game.roll("diff 3").outcome == "bestial failure"


def test_a_counted_result_can_still_turn_bestial():
    assert Game("v5").roll("5h2 got 2 bestial", "diff 3").outcome == "bestial failure"


def test_a_forgotten_die_is_a_regular_one():
    roll = Game("v5").roll("2h1 dice 7 1", "extra dice 10")
    assert [(die.face, die.special) for die in roll.dice] == [(7, False), (10, False), (1, True)]


def test_a_failure_can_win_at_a_cost():
    game = duel("attack rook diff 2 passive dice 6 2 2", "bargain The blade snaps")
    assert wounds(game, "rook") == (2, 0)
    assert "Only a plain failure" in game.refusal("bargain")


def test_a_surge_adds_dice_and_its_hunger_comes_after():
    game = duel(fight=False)
    roll = game.roll("mara: strength surge dice 1 1 1 1 2")
    assert len(roll.dice) == 4
    assert roll.outcome == "total failure"
    assert hunger(game) == 1


def test_first_printings_surge_for_less():
    assert planned(duel(rules={"first_printing_surge": True}), "strength surge").total == 3


def test_impairment_follows_the_track():
    game = duel("damage mara 4 superficial willpower")
    assert [planned(game, pool).total for pool in ("strength", "charisma", "resolve")] == [2, 0, 0]
    game = duel("damage mara 5 superficial")
    assert [planned(game, pool).total for pool in ("strength", "charisma")] == [0, 2]


def test_tracker_rolls_have_no_hunger_dice_and_no_reroll():
    game = duel("set mara hunger 3", "damage mara 1 superficial willpower")
    assert [die.special for die in game.roll("willpower dice 1 1 1").dice] == [False] * 3
    assert "cannot be re-rolled" in game.refusal("reroll")
    assert planned(game, "humanity").option("hunger") == 0


def test_empathy_is_insight():
    assert planned(duel("set mara insight 3"), "wits+empathy").total == 4


@pytest.mark.parametrize(
    ("first", "new", "faces"),
    [
        ("6h1 dice 5 2 7 3 4 1", "6 7 8", [5, 6, 7, 7, 8, 1]),
        ("2 diff 4 dice 10 7", "10", [10, 10]),
        ("3h1 diff 1 dice 10 7 10", "6", [6, 7, 10]),
    ],
)
def test_a_bare_reroll_picks_the_best_dice_with_no_character(first, new, faces):
    table = dice_table(load_system("v5"))
    table.run(STORYTELLER, first)
    assert table.run(STORYTELLER, f"reroll dice {new}").entry.rolls[0].roll.faces == faces


def test_a_reroll_costs_one_willpower_once_and_spares_hunger_dice():
    game = duel("set mara hunger 1", "strength+3 dice 2 2 2 2 3")
    assert "never" in game.refusal("reroll 3")
    assert "at most 3" in game.refusal("reroll 2 2 2 2")
    game.play("reroll 2 2 dice 6 6", "diff 2")
    assert wounds(game, "mara", "willpower") == (1, 0)
    assert "has had" in game.refusal("reroll")


def test_a_reroll_keeps_a_surge_and_does_not_rouse_again():
    game = duel("strength surge dice 2 6 6 6 1")
    assert game.roll("reroll dice 6").successes == 4
    assert hunger(game) == 1


def test_real_dice_can_be_rerolled_by_their_count():
    assert duel("strength+3 got 1").roll("reroll got 3").successes == 3


def test_there_is_no_reroll_without_willpower():
    assert "no Willpower" in duel("damage mara 4 aggravated willpower", "strength dice 1 1").refusal("reroll")


def test_the_acting_side_wins_a_tied_contest():
    assert "Mara beats Rook by 0" in duel().play("contest strength vs rook dice 6 2 6 2").text


def test_each_helper_with_the_skill_adds_a_die():
    game = duel(ada="skills = { brawl = 1 }")
    assert planned(game, "teamwork strength+brawl with ada rook").total == 4
    game.play("position ada cut off")
    assert "Cut Off" in game.refusal("teamwork strength+brawl with ada")


def test_an_extended_task_gathers_successes():
    game = duel("task Door 5 strength", "work door dice 10 10")
    assert game.shown()["tasks"][0]["progress"] == 4
