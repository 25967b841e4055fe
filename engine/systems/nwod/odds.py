"""Exact odds for dice, cards and diceless play."""

from __future__ import annotations

from functools import lru_cache
from itertools import product
from math import comb

from gloaming.engine.dice.odds import NEGLIGIBLE, binomial, convolve, tally
from gloaming.engine.model.rolls import Odds, Pool
from gloaming.engine.systems.nwod import dice

_PACK = 52


def _earned_again(number: int, again: float) -> list[float]:
    """How many "again" faces come up before each of so many dice has stopped: a negative binomial."""
    chances = [(1 - again) ** number]
    while len(chances) <= number or chances[-1] > NEGLIGIBLE:
        chances.append(chances[-1] * again * (number + len(chances) - 1) / len(chances))
    return chances


@lru_cache(maxsize=512)
def _successes_with_dice(number: int, hitting: int, again_faces: int, *, rote: bool, chance: bool) -> tuple[float, ...]:
    """One die's successes are a coin toss plus a run of "again" faces, so a pool's are two known distributions."""
    miss, again = 1 - hitting / 10, again_faces / 10
    final = 0.1 if chance else 0.0
    nothing = final + (miss - final) * miss if rote else miss
    return tuple(convolve(binomial(number, max(0.0, 1 - nothing / (1 - again))), _earned_again(number, again)))


def _successes_of_draws(blanks: int, hits: int, agains: int, number: int) -> list[float]:
    """The successes from so many draws on what is left of a pack, where an "again" card earns another."""
    stoppers = blanks + hits
    if number == 0:
        return [1.0]
    if number > stoppers:
        return [0.0] * (hits + agains) + [1.0]
    plain = [comb(hits, n) * comb(blanks, number - n) / comb(stoppers, number) for n in range(min(hits, number) + 1)]
    orders = comb(stoppers + agains, agains)
    earned = [comb(number - 1 + n, n) * comb(stoppers - number + agains - n, agains - n) for n in range(agains + 1)]
    return convolve(plain, [ways / orders for ways in earned])


@lru_cache(maxsize=512)
def _successes_with_cards(
    number: int, hitting: int, again_faces: int, *, rote: bool, chance: bool
) -> tuple[float, ...]:
    blanks, hits, agains = _PACK - 4 * hitting, 4 * (hitting - again_faces), 4 * again_faces
    number, total = min(number, _PACK), [0.0] * (hits + agains + 1)
    for hit, again in product(range(hits + 1), range(agains + 1)):
        blank = number - hit - again
        if not 0 <= blank <= blanks:
            continue
        weight = comb(blanks, blank) * comb(hits, hit) * comb(agains, again) / comb(_PACK, number)
        if chance and blank:
            # An Ace is never drawn again.
            total[0] += 4 / _PACK
            weight -= 4 / _PACK
        drawn_again = again + blank if rote else again
        later = _successes_of_draws(blanks - blank, hits - hit, agains - again, drawn_again)
        for successes, share in enumerate(later, hit + again):
            total[successes] += weight * share
    return tuple(total)


def odds_of(pool: Pool) -> Odds:
    chance, cards = dice.is_chance(pool), pool.option("cards")
    if pool.option("diceless"):
        spread, dramatic = {dice.diceless_successes(pool.total): 1.0}, 0.0
    else:
        shape = (dice.first_dice(pool), dice.hitting_faces(pool), dice.again_faces(pool))
        distribution = _successes_with_cards if cards else _successes_with_dice
        spread = dict(enumerate(distribution(*shape, rote=bool(pool.option("rote")), chance=chance)))
        can_be_dramatic = chance and pool.added_successes <= 0
        dramatic = 1 / (13 if cards else 10) if can_be_dramatic else 0.0
        spread[0] -= dramatic
    counts = ((dice.with_added(pool, n), share) for n, share in spread.items() if share > 0)
    rows = [(n, dice.outcome_of(pool, n), n >= dice.needed(pool), share) for n, share in counts]
    return tally([*rows, (0, "dramatic failure", False, dramatic)] if dramatic else rows, dice.OUTCOMES)
