import operator

import pytest

from gloaming.engine.dice.odds import binomial, contest_chance, convolve


def test_summing_like_dice_gives_the_binomial():
    assert convolve(binomial(9, 0.3), binomial(4, 0.3)) == pytest.approx(binomial(13, 0.3))


@pytest.mark.parametrize("wins", [operator.gt, operator.ge, lambda mine, theirs: mine >= max(1, theirs + 2)])
def test_a_contests_chance_matches_every_pair_of_results(wins):
    mine, theirs = dict(enumerate(binomial(6, 0.5))), dict(enumerate(binomial(4, 0.3)))
    every_pair = sum(mine[a] * theirs[b] for a in mine for b in theirs if wins(a, b))
    assert contest_chance(mine, theirs, wins) == pytest.approx(every_pair)
