from collections import Counter
from itertools import product
from math import prod

import icepool
import pytest

from gloaming.engine.model.rolls import Pool, Term
from gloaming.engine.systems.v5 import dice
from gloaming.engine.systems.v5.odds import reroll_odds, roll_odds
from support.v5 import duel, planned

FACES = {1: 0.1, 2: 0.4, 6: 0.4, 10: 0.1}


def brute_force(size, hunger, needed, added=0, *, reroll=False):
    pool = Pool((Term("", size),), successes=(Term("", added),)).against(needed)
    outcomes, successes = Counter(dict.fromkeys(dice.OUTCOMES, 0)), Counter()
    for faces in product(FACES, repeat=size):
        regular = sorted(faces[hunger:])
        misses = min(3, sum(face < 6 for face in regular)) if reroll else 0
        for new in product(FACES, repeat=misses):
            roll = dice.judge(pool, [*new, *regular[misses:]], faces[:hunger])
            chance = prod(FACES[face] for face in (*faces, *new))
            outcomes[roll.outcome] += chance
            successes[roll.successes] += chance
    return dict(outcomes), dict(successes)


@pytest.mark.parametrize("size", [1, 2, 3, 5])
@pytest.mark.parametrize("hunger", [0, 1, 3, 5])
@pytest.mark.parametrize("needed", [1, 4, 11])
def test_odds_match_brute_force(size, hunger, needed):
    odds, (outcomes, successes) = (find(size, min(size, hunger), needed) for find in (roll_odds, brute_force))
    assert odds.outcomes == pytest.approx(outcomes)
    assert odds.successes == pytest.approx(successes)


@pytest.mark.parametrize("numbers", [(1, 0, 1), (2, 1, 2), (2, 2, 1), (3, 1, 4), (4, 0, 5), (5, 1, 3)])
def test_the_odds_of_a_reroll_match_brute_force(numbers):
    outcomes, successes = brute_force(*numbers, reroll=True)
    assert reroll_odds(*numbers).outcomes == pytest.approx(outcomes)
    assert reroll_odds(*numbers).successes == pytest.approx(successes)


@pytest.mark.parametrize("added", [-2, -1, 1, 2, 4])
@pytest.mark.parametrize("numbers", [(1, 1, 1), (3, 1, 2), (4, 2, 3)])
def test_added_successes_are_in_the_odds(numbers, added):
    for find, reroll in ((roll_odds, False), (reroll_odds, True)):
        outcomes, successes = brute_force(*numbers, added, reroll=reroll)
        assert find(*numbers, added).outcomes == pytest.approx(outcomes)
        assert find(*numbers, added).successes == pytest.approx(successes)


def test_a_large_pool_matches_icepool():
    def die(is_hunger):
        return icepool.d10.map(
            lambda f: icepool.Vector([int(f > 5), int(f == 10), *(int(is_hunger and f == n) for n in (10, 1))])
        )

    def outcome(counts):
        hits, tens, hungry_tens, hungry_ones = counts
        successes = hits + tens // 2 * 2
        if successes < 9:
            return "bestial failure" if hungry_ones else "failure" if successes else "total failure"
        return "success" if tens < 2 else "messy critical" if hungry_tens else "critical"

    oracle = (17 @ die(False) + 3 @ die(True)).map(outcome, star=False)
    assert roll_odds(20, 3, 9).outcomes == pytest.approx(
        {name: float(oracle.probability(name)) for name in dice.OUTCOMES}
    )


def test_the_largest_pool_has_whole_odds():
    for odds in (roll_odds(200, 5, 120), reroll_odds(200, 5, 120)):
        assert sum(odds.outcomes.values()) == pytest.approx(1) == sum(odds.successes.values())
        assert min(odds.outcomes.values()) >= 0
        assert 0.4 < odds.win < 0.7


def test_each_thing_to_spend_has_its_odds():
    game = duel()
    wins = {name: odds.win for name, odds in game.view().what_ifs(planned(game, "strength")).items()}
    assert wins == pytest.approx({"One more die": 7 / 8, "Willpower re-roll": 15 / 16, "Blood Surge": 15 / 16})


def test_an_opposed_attack_counts_its_added_difficulty():
    game = duel("set mara melee 0", "set mara strength 1", "set rook dexterity 1")
    assert game.view().preview("attack rook").win == pytest.approx(0.5)
    game.play("light low")
    assert game.view().preview("attack rook").win == pytest.approx(0.25)


def test_a_second_try_helps_a_rouse_check():
    assert [duel().view().preview(line).win for line in ("rouse", "rouse level 1", "rouse level 2")] == [0.5, 0.75, 0.5]
