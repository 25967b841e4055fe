from collections import Counter
from itertools import product

import icepool
import pytest

from gloaming.engine.dice.source import EnteredDice
from gloaming.engine.model.rolls import Pool, Term
from gloaming.engine.systems.v20 import SYSTEM
from support.v20 import table

SWITCHES = ("spec", "wp", "ones_stand", "no_botch")
MIXES = [dict(zip(SWITCHES, values, strict=True)) for values in product((0, 1), repeat=len(SWITCHES))]


def pool_of(dice, difficulty, **options):
    return Pool((Term("", dice),), options=options).against(difficulty)


@pytest.mark.parametrize("options", MIXES)
def test_odds_match_every_way_that_the_dice_can_fall(options):
    for dice, difficulty in ((3, 6), (2, 2), (2, 10)):
        pool = pool_of(dice, difficulty, **options)
        results = [SYSTEM.throw(pool, EnteredDice(faces)) for faces in product(range(1, 11), repeat=dice)]
        outcomes, odds = Counter(roll.outcome for roll in results), SYSTEM.odds(pool)
        assert odds.outcomes == pytest.approx({name: outcomes[name] / len(results) for name in SYSTEM.outcomes})
        assert odds.win == pytest.approx(sum(roll.won for roll in results) / len(results))


@pytest.mark.parametrize("options", MIXES)
def test_odds_with_exploding_tens_match_icepool(options):
    ten, one = 1 + options["spec"], options["ones_stand"] - 1
    die = icepool.Die([one, *[0] * 5, *[1] * 3, ten + icepool.Again], again_depth=10, again_end=0)
    net = (6 @ die).map(lambda total: max(0, total) + options["wp"])
    odds = SYSTEM.odds(pool_of(6, 7, tens_explode=1, **options))
    for successes in range(15):
        assert odds.successes.get(successes, 0) == pytest.approx(float(net.probability(successes)), abs=1e-9)
    assert odds.outcomes["botch"] == pytest.approx(0 if options["wp"] or options["no_botch"] else 0.6**6 - 0.5**6)


@pytest.mark.parametrize("difficulty", [2, 6, 10])
def test_the_largest_pool_has_odds_that_add_up(difficulty):
    odds = SYSTEM.odds(pool_of(200, difficulty, tens_explode=1, spec=1))
    assert sum(odds.outcomes.values()) == pytest.approx(1)


def test_what_ifs_leave_out_what_the_pool_has_already():
    assert SYSTEM.what_ifs(pool_of(3, 6), None)["Willpower"].win == pytest.approx(1)
    assert list(SYSTEM.what_ifs(pool_of(3, 6, wp=1, spec=1), None)) == ["One more die"]


def test_an_attack_shows_its_odds_even_when_the_defender_will_be_asked():
    view = table().view()
    assert view.preview("rook: attack ana").pool.total == 3
    assert view.preview("rook: attack ana dodge").win < view.preview("rook: attack ana none").win


@pytest.mark.parametrize("difficulty", [2, 6, 10])
@pytest.mark.parametrize("explodes", [0, 1])
def test_the_largest_pool_has_the_mean_and_spread_of_its_dice(difficulty, explodes):
    ten = 2 + icepool.Again if explodes else 2
    die = icepool.Die([*[0] * (difficulty - 1), *[1] * (10 - difficulty), ten], again_depth=15, again_end=0)
    chances = SYSTEM.odds(pool_of(200, difficulty, tens_explode=explodes, spec=1, ones_stand=1)).successes
    mean = sum(net * chance for net, chance in chances.items())
    assert mean == pytest.approx(200 * float(die.mean()))
    assert sum((net - mean) ** 2 * chance for net, chance in chances.items()) == pytest.approx(
        200 * float(die.variance())
    )
