"""Exact odds of a pool under any mix of options and house rules."""

from __future__ import annotations

from functools import lru_cache

from gloaming.engine.dice.odds import NEGLIGIBLE, repeated, tally
from gloaming.engine.model.rolls import Odds, Pool
from gloaming.engine.systems.v20.dice import BOTCH, INITIATIVE, OUTCOMES, Rules, degree, rules_of

_FACE = 0.1


def _one_die(rules: Rules) -> list[float]:
    """The chance of each net worth of a die and all that it explodes into, from −1 up."""
    one = _FACE if rules.ones_cancel else 0.0
    below_ten = [one, (rules.difficulty - 1) * _FACE - one, (10 - rules.difficulty) * _FACE]
    if not rules.explodes:
        die = [*below_ten, *[0.0] * (rules.ten - 1)]
        die[1 + rules.ten] += _FACE
        return die
    die, tens, chance = [], 0, 1.0
    while chance > NEGLIGIBLE:
        die += [0.0] * (tens * rules.ten + len(below_ten) - len(die))
        for worth, last in enumerate(below_ten, tens * rules.ten):
            die[worth] += chance * last
        tens, chance = tens + 1, chance * _FACE
    return die


@lru_cache(maxsize=256)
def _net_successes(dice: int, rules: Rules) -> list[float]:
    shifted = repeated(_one_die(rules), dice)
    return [sum(shifted[: dice + 1]), *shifted[dice + 1 :]]


def _certain(successes: int) -> Odds:
    return tally([(successes, degree(successes), successes > 0, 1.0)], OUTCOMES)


def odds(pool: Pool) -> Odds | None:
    if pool.kind == INITIATIVE:
        return None
    if pool.total <= 0 or pool.option("auto"):
        return _certain(int(pool.total > 0))
    rules, dice = rules_of(pool), pool.total
    # Willpower and botches change no die's worth, so they share one cached distribution.
    chances = list(_net_successes(dice, rules._replace(botches=False, willpower=0)))
    botch = ((rules.difficulty - 1) * _FACE) ** dice - ((rules.difficulty - 2) * _FACE) ** dice if rules.botches else 0
    chances[0] = max(0.0, chances[0] - botch)
    rows = [(net, degree(net), net > 0, chance) for net, chance in enumerate(chances, rules.willpower)]
    return tally([*rows, *([(0, BOTCH, False, botch)] if botch else [])], OUTCOMES)


def what_ifs(pool: Pool) -> dict[str, Odds]:
    if pool.kind or pool.option("auto"):
        return {}
    rules = rules_of(pool)
    changed = {
        "Willpower": None if rules.willpower else pool.having(wp=1),
        "Specialty": None if rules.ten > 1 else pool.having(spec=1),
        "One more die": pool.plus("", 1),
    }
    return {name: chances for name, other in changed.items() if other and (chances := odds(other))}
