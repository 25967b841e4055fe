"""Exact odds against icepool's, and the slowest preview of each system at the limit of 200 dice."""

import statistics
import sys
import time

import icepool
from terminal import Figure

from gloaming.engine.model.seat import STORYTELLER
from gloaming.engine.systems import load_system
from gloaming.engine.table.table import dice_table

LARGEST = {
    "v5": "200 5 100",
    "v20": "200 6 spec",
    "nwod": "200 8again rote",
    "coterie": "+20 adv",
    "sundown": "200 60",
}


def uncached(work):
    """The time of one run, after emptying every cache in the rule systems."""
    for name, module in list(sys.modules.items()):
        for value in (
            vars(module).values() if name.startswith("gloaming.engine.systems.") and ".framework" not in name else ()
        ):
            if hasattr(value, "cache_clear") and value.__module__ == name:
                value.cache_clear()
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def outcome(hits, tens, hungry_tens, hungry_ones):
    successes = hits + tens // 2 * 2
    if successes < 9:
        return "bestial failure" if hungry_ones else "failure" if successes else "total failure"
    return "success" if tens < 2 else "messy critical" if hungry_tens else "critical"


def by_icepool():
    """Summing vectors of counts, with like faces merged first."""

    def die(is_hunger):
        return icepool.d10.map(
            lambda f: icepool.Vector([int(f > 5), int(f == 10), *(int(is_hunger and f == n) for n in (10, 1))])
        )

    return (17 @ die(False) + 3 @ die(True)).map(outcome, star=True)


def measure(key_echo):
    system = load_system("v5")
    pool = dice_table(system).view(STORYTELLER).preview("20 3 9").pool
    assert abs(system.odds(pool).outcomes["critical"] - by_icepool().probability("critical")) < 1e-12
    ours, theirs = (
        statistics.median(uncached(work) for _ in range(15)) for work in (lambda: system.odds(pool), by_icepool)
    )
    slowest = {}
    for key, line in LARGEST.items():
        view = dice_table(load_system(key)).view(STORYTELLER)
        assert view.preview(line).odds
        slowest[key] = statistics.median(uncached(lambda view=view, line=line: view.preview(line)) for _ in range(9))
    worst = max(slowest, key=slowest.get)
    return [
        Figure(
            "icepool's odds for 20 V5 dice, to ours, uncached",
            theirs / ours,
            20,
            detail=f"{theirs * 1000:.1f} ms against {ours * 1000:.2f} ms",
            at_least=True,
        ),
        Figure(
            "The slowest preview at the pool limit, uncached, to a key echo",
            slowest[worst] / key_echo,
            2,
            detail=f"{slowest[worst] * 1000:.1f} ms ({worst}) against {key_echo * 1000:.1f} ms",
        ),
    ]
