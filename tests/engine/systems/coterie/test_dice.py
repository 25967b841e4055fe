from collections import Counter
from itertools import product

import icepool
import pytest

from gloaming.engine.dice.source import EnteredDice
from gloaming.engine.model.rolls import Pool, Term
from gloaming.engine.systems.coterie import SYSTEM, dice


@pytest.mark.parametrize(
    ("line", "total", "outcome"),
    [
        ("+0 dice 1 1", 2, "critical failure"),
        ("-2 dice 1 3", 2, "critical failure"),
        ("+1 dice 1 1", 3, "failure"),
        ("+0 dice 3 3", 6, "failure"),
        ("+1 dice 3 3", 7, "mixed success"),
        ("+3 dice 3 3", 9, "mixed success"),
        ("+0 dice 5 5", 10, "success"),
        ("+2 dice 4 5", 11, "success"),
        ("+3 dice 4 5", 12, "critical success"),
        ("+0 adv dice 1 4 6", 10, "success"),
        ("+0 dis dice 1 4 6", 5, "failure"),
        ("+0 adv adv dis dice 4 5", 9, "mixed success"),
        ("johnny: +wits -1 dice 3 3", 7, "mixed success"),
        ("johnny: shadow dice 3 4", 6, "failure"),
        ("+2 got 9", 9, "mixed success"),
    ],
)
def test_the_modified_total_gives_the_tier(game, line, total, outcome):
    roll = game.roll(line)
    assert (roll.successes, roll.outcome) == (total, outcome)


def test_only_a_miss_reminds_the_storyteller_to_make_a_move(game):
    assert "Storyteller makes a Move" in game.roll("+0 dice 3 3").remarks[0]
    assert "without warning" in game.roll("+0 dice 1 1").remarks[0]
    assert game.roll("+0 dice 3 4").remarks == ()


def test_advantage_marks_one_die_as_dropped(game):
    assert [die.mark for die in game.roll("+0 adv dice 2 2 6").dice] == ["dropped", "plain", "plain"]


def test_under_the_house_rule_only_double_ones_fail_critically(make):
    game = make(rules={"double_ones": True})
    assert game.roll("+5 dice 1 1").outcome == "critical failure"
    assert game.roll("-3 dice 1 2").outcome == "failure"
    assert game.roll("+0 adv dice 1 1 2").outcome == "failure"


def test_a_difficulty_changes_nothing_and_says_so(game):
    roll = game.roll("+2 diff 3 dice 4 5")
    assert roll.outcome == "success"
    assert roll.pool.target is None
    assert "use a modifier" in roll.remarks[-1]


def test_a_forgotten_bonus_is_added_to_the_same_faces(game):
    roll = game.roll("johnny: +wits dice 3 4", "johnny: extra 1")
    assert (roll.faces, roll.successes, roll.outcome) == ([3, 4], 10, "success")


def test_the_group_has_stats_that_anyone_can_roll(game):
    assert game.roll("group clout +2", "johnny: +clout dice 3 3").successes == 8
    assert "Storyteller" in game.refusal("group clout 3", seat="sam")


def test_a_group_rolls_once_with_its_cohesion(game):
    entry = game.play("group cohesion -1", "johnny: teamwork +wits with ruby dice 3 3")
    assert [view.roll.successes for view in entry.rolls] == [7]


def test_a_task_fills_by_tier(game):
    game.play("johnny: task Ward 4 +wits", "work ward dice 3 3", "work ward dice 1 2")
    game.play("work ward dice 4 4")
    assert [(task.progress, task.goal) for task in game.view().tasks] == [(3, 4)]


@pytest.mark.parametrize("options", [{}, {"adv": 1}, {"dis": 1}, {"adv": 1, "dis": 1}, {"adv": 1, "double_ones": 1}])
@pytest.mark.parametrize("modifier", [-4, 0, 1, 5])
def test_odds_agree_with_throwing_every_set_of_faces(options, modifier):
    pool = Pool((Term("", modifier),), options=options)
    throws = list(product(range(1, 7), repeat=2 + abs(dice.advantage_sign(pool))))
    counts = Counter(SYSTEM.throw(pool, EnteredDice(faces)).outcome for faces in throws)
    assert SYSTEM.odds(pool).outcomes == pytest.approx({name: counts[name] / len(throws) for name in SYSTEM.outcomes})


@pytest.mark.parametrize(
    ("options", "die"),
    [({}, 2 @ icepool.d6), ({"adv": 1}, icepool.d6.highest(3, 2)), ({"dis": 1}, icepool.d6.lowest(3, 2))],
)
def test_odds_agree_with_icepool(options, die):
    odds = SYSTEM.odds(Pool((Term("", 2),), options=options))
    assert odds.successes == pytest.approx({total + 2: float(die.probability(total)) for total in die.outcomes()})
    assert odds.win == pytest.approx(float(die.probability(">=", 5)))


@pytest.mark.parametrize(("options", "chance"), [({}, 4 / 6), ({"adv": 1}, 32 / 36), ({"dis": 1}, 16 / 36)])
def test_a_one_die_check_has_odds(options, chance):
    assert SYSTEM.odds(Pool(difficulty=(Term("", 3),), options=options, kind="hunger")).win == pytest.approx(chance)


def test_what_ifs_show_advantage_and_a_bonus():
    what_ifs = SYSTEM.what_ifs(Pool((Term("", 0),)), None)
    assert what_ifs["+1"].win == pytest.approx(26 / 36)
    assert what_ifs["Advantage"].win == pytest.approx(174 / 216)
