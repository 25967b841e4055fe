"""Split turns with extra actions, trying again, and what a roll's options may do."""

import pytest

from support.v20 import ANA, STORM, rolls, table


def hasty(plan):
    game = table(storm=STORM.replace("dexterity = 2", "dexterity = 5"))
    game.play("fight storm=9 rook=1", f"storm: multiple {plan} into 4 2", "storm: hasten")
    return game


def test_a_rage_action_has_the_whole_pool_and_leaves_the_dodge_its_share():
    game = hasty("attack, dodge")
    assert [game.roll("storm: attack rook got 0").pool.total for _ in range(2)] == [4, 6]
    assert rolls(game.play("next", "rook: attack storm got 0"))[1].pool.total == 2


def test_a_rage_action_can_be_a_whole_defence():
    game = hasty("attack, attack")
    assert rolls(game.play("storm: dodge", "force rook: attack storm got 0"))[1].pool.total == 6
    assert [game.roll("storm: attack rook got 0").pool.total for _ in range(2)] == [4, 2]


def test_another_defence_takes_the_share_of_the_declared_one():
    game = table()
    game.play("fight rook=9 ana=1", "ana: multiple attack, dodge into 3 1")
    assert rolls(game.play("rook: attack ana block got 0"))[1].pool.total == 1


def test_a_planned_action_keeps_its_difficulty_and_takes_no_options():
    game = table()
    game.play("fight ana=9 rook=1")
    assert "with the roll itself" in game.refusal("ana: multiple dex+stealth wp, attack")
    assert game.roll("ana: multiple dex+stealth diff 8, attack", "ana: dex+stealth").pool.target == 8


def test_split_names_its_shares_in_its_usage():
    assert "[into SHARES…]" in next(one.usage for one in table().view().commands if one.name == "split")


def test_a_retry_takes_the_wounds_of_now_and_all_that_was_typed():
    game = table()
    game.play("ana: strength + athletics - wits +1 diff challenging got 0", "damage ana 2")
    pool = game.roll("ana: retry got 0").pool
    assert pool.total == 3
    assert pool.target == 8
    assert game.roll("ana: retry 4").pool.target == 6


def test_a_retry_of_an_opponent_with_one_pool():
    assert table().roll("npc bouncer 5", "bouncer: strength + brawl got 0", "bouncer: retry").pool.total == 5


def test_a_retry_of_several_actions_is_of_the_one_that_failed():
    pool = table().roll("ana: split strength, manipulation got 1 got 0", "ana: retry").pool
    assert "manipulation" in pool.tags


def test_a_contest_is_not_tried_again_unopposed():
    game = table()
    game.play("ana: contest strength vs rook got 0 got 2")
    assert "plain roll" in game.refusal("ana: retry")


def test_willpower_and_a_specialty_in_teamwork_are_the_askers_own():
    game = table()
    game.play("set storm rage 3")
    mine, theirs = rolls(game.play("ana: teamwork manipulation.bargains wp with storm dice 10 2 2 2 10 2"))
    assert mine.successes == 3
    assert theirs.successes == 1
    assert game.who("ana").rating("willpower_points") == 4
    assert game.who("storm").rating("willpower_points") == 3


@pytest.mark.parametrize(
    ("words", "difficulty"),
    [("challenging", 7), ("extremely difficult", 9), ("rook willpower", 3), ("rook perception", 2)],
)
def test_a_difficulty_is_a_name_or_an_opponents_trait(words, difficulty):
    assert table().roll(f"ana: wits diff {words}").pool.target == difficulty


@pytest.mark.parametrize("line", ["ana: frenzy diff 2", "ana: fear diff 2", "ana: remorse diff 2", "storm: rage"])
def test_no_success_is_automatic_under_stress(line):
    assert "stress" in table().refusal(f"{line} auto")


def test_a_calm_shift_can_be_an_automatic_success():
    game = table()
    game.play("storm: shift glabro diff 3 automatic success")
    assert game.who("storm").text("form") == "Glabro"


def test_options_for_a_roll_that_is_not_made_are_refused():
    game = table(ana=ANA + 'powers = [{ name = "Feral Claws" }]')
    assert "would do nothing" in game.refusal("storm: shift crinos rage +2")
    assert "has no roll" in game.refusal("ana: power feral claws diff 7")
