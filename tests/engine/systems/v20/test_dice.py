import pytest

from support.v20 import rolls, table


@pytest.mark.parametrize(
    ("line", "successes", "outcome"),
    [
        ("5 dice 3 3 8 7 10", 3, "complete"),
        ("2 dice 1 3", 0, "botch"),
        ("3 dice 7 1 1", 0, "failure"),
        ("2 dice 2 5", 0, "failure"),
        ("2 10 dice 10 9", 1, "marginal"),
        ("2 2 dice 2 3", 2, "moderate"),
        ("4@4 dice 4 5 6 7", 4, "exceptional"),
        ("3 wp dice 1 1 3", 1, "marginal"),
        ("3 wp dice 7 8 1", 2, "moderate"),
        ("3 spec dice 10 10 6", 5, "phenomenal"),
        ("2 spec dice 10 1", 1, "marginal"),
        ("6 6 auto", 1, "marginal"),
        ("2 -2 wp", 0, "failure"),
        ("5 got 3", 3, "complete"),
        ("5 got 0 botch", 0, "botch"),
        ("2 6 failed 2 dice 7 8", 1, "marginal"),
    ],
)
def test_a_roll_is_judged_by_its_faces(line, successes, outcome):
    roll = table().roll(line)
    assert roll.successes == successes
    assert roll.outcome == outcome


@pytest.mark.parametrize(
    ("rule", "line", "successes", "outcome"),
    [
        ({"tens_explode": True}, "2 dice 10 6 10 7", 4, "exceptional"),
        ({"tens_explode": True}, "1 dice 10 1", 0, "failure"),
        ({"tens_count_twice": True}, "2 spec dice 10 6", 3, "complete"),
        ({"tens_count_twice": True}, "2 dice 10 6", 3, "complete"),
        ({"ones_cancel": False}, "2 dice 7 1", 1, "marginal"),
        ({"ones_cancel": False}, "2 dice 2 1", 0, "botch"),
        ({"botches": False}, "2 dice 2 1", 0, "failure"),
        ({"default_difficulty": 7}, "2 dice 6 7", 1, "marginal"),
    ],
)
def test_house_rules_change_the_count(rule, line, successes, outcome):
    roll = table(rules=rule).roll(line)
    assert roll.successes == successes
    assert roll.outcome == outcome


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("5 diff 11", "2 to 10"),
        ("5 1", "2 to 10"),
        ("5 6 auto", "needs 6 dice"),
        ("7 auto wp", "not rolled"),
        ("5 got 2 botch", "no successes"),
        ("5 got 2 messy", "messy"),
        ("ana: dex+brawl.kicks", "4 dots"),
        ("ana: dex+brawl spec", "4 dots"),
        ("ana: int+occult", "untrained Knowledge"),
    ],
)
def test_a_refusal_names_its_cause(line, cause):
    assert cause in table().refusal(line)


def test_a_late_difficulty_judges_the_same_faces_and_stays_in_range():
    game = table()
    assert game.roll("3 dice 6 7 8", "diff 8").successes == 1
    assert "2 to 10" in game.refusal("diff 11")
    game.play("6 auto")
    assert "needs 7 dice" in game.refusal("diff 7")


def test_a_specialty_at_four_dots_doubles_tens_and_adds_no_die():
    assert table().roll("ana: manipulation.bargains dice 10 2 2 2").successes == 2


def test_an_untrained_skill_is_harder_but_never_past_ten():
    game = table()
    assert game.roll("ana: dex+drive").pool.target == 7
    assert game.roll("ana: dex+drive 10").pool.target == 10
    assert game.roll("ana: wits+empathy").pool.target == 6
    assert game.roll("force ana: int+occult").pool.total == 2
    assert table(rules={"untrained_penalties": False}).roll("ana: int+occult+drive").pool.target == 6


def test_odd_pools_are_allowed_with_a_warning():
    game = table()
    assert "two traits" in game.roll("ana: dex+brawl+wits").remarks[-1]
    assert "10-point" in game.roll("ana: willpower+wits").remarks[-1]
    assert game.roll("ana: dex+brawl dice 6 6 6 6 6").remarks == ()


def test_willpower_is_spent_and_buys_one_success_a_turn():
    game = table()
    game.play("fight ana=9 rook=1", "ana: wits wp")
    assert game.who("ana").rating("willpower_points") == 4
    assert "this turn already" in game.refusal("ana: wits wp")
    game.play("next", "next", "ana: wits wp", "end fight", "set ana willpower points 0")
    assert "no Willpower left" in game.refusal("ana: wits wp")


def test_there_is_no_automatic_success_in_a_fight():
    game = table()
    assert game.roll("ana: man+subterfuge auto").successes == 1
    assert "fight" in game.refusal("ana: attack rook +5 auto")
    game.play("fight ana=9 rook=1")
    assert "fight" in game.refusal("ana: man+subterfuge auto")


def test_wounds_spare_reflexive_rolls_and_willpower_ignores_them_for_a_turn():
    game = table()
    game.play("damage ana 4 lethal")
    lines = ("dex+brawl", "dex+brawl reflexive", "willpower", "courage")
    assert [game.roll(f"ana: {line}").pool.total for line in lines] == [3, 5, 5, 2]
    assert game.roll("ana: endure", "ana: dex+brawl").pool.total == 5
    assert game.roll("ana: dex+brawl").pool.total == 3
    game.play("damage ana 3 lethal")
    assert "is down" in game.refusal("ana: dex+brawl")


def test_each_try_is_one_harder_until_it_would_pass_ten():
    game = table()
    game.play("ana: dex+stealth -2 diff 8 dice 2 2")
    assert game.roll("ana: retry dice 2 2").pool.target == 9
    assert game.roll("ana: retry same dice 2 2").pool.target == 9
    game.play("damage ana 2")
    assert game.roll("ana: retry dice 9").pool.target == 10
    assert "Storyteller's leave" in game.refusal("ana: retry")
    assert game.roll("force ana: retry dice 10").won
    assert "succeeded" in game.refusal("ana: retry")


def test_a_missed_attack_gets_no_harder():
    game = table()
    game.play("ana: attack rook dice 2 2 2 2")
    assert "plain roll" in game.refusal("ana: retry")


def test_several_actions_share_the_smallest_pool():
    game = table()
    assert [roll.pool.total for roll in rolls(game.play("ana: split dex+athletics, dex+stealth into 3 1"))] == [3, 1]
    even = rolls(game.play("nobody: split 7 @8, 5"))
    assert [(roll.pool.total, roll.pool.target) for roll in even] == [(3, 8), (2, 6)]
    assert "not 5" in game.refusal("ana: split dex+athletics, dex+stealth into 3 2")
    assert "too few" in game.refusal("ana: split wits, dex, str")
    assert "diff 7" in game.refusal("ana: split dex+athletics 7, dex+stealth")
    assert "one success" in game.refusal("ana: split dex wp, str wp")
