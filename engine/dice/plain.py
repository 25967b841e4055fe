"""Plain dice that belong to no system: `2d6+1`, `d100`."""

from __future__ import annotations

from itertools import accumulate

from gloaming.engine.dice.odds import tally
from gloaming.engine.dice.reader import Reader
from gloaming.engine.dice.source import Dice
from gloaming.engine.model import limits
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.rolls import MODIFIER, Die, Odds, Pool, Roll, Term

PLAIN = "plain"
_MOST_SIDES = 1000
_MOST_TOTALS_FOR_ODDS = 1200


def _read_group(reader: Reader) -> tuple[int, int] | None:
    ahead = 1 if reader.token.kind == "number" else 0
    letter, sides = reader.peek(ahead), reader.peek(ahead + 1)
    if (letter.kind, letter.text, sides.kind) != ("word", "d", "number") or sides.spaced:
        return None
    number = reader.number() if ahead else 1
    reader.word("d")
    group = number or 0, reader.number() or 0
    if group[0] < 1 or not 2 <= group[1] <= _MOST_SIDES:
        raise Refusal(f"Plain dice are one or more dice of 2 to {_MOST_SIDES} sides.")
    return group


def read_plain(reader: Reader) -> tuple[list[int], list[int], str] | None:
    """The signed count of each group, the sides of its dice (0 for a flat amount), and the whole as it was typed."""
    start, first = reader.place, _read_group(reader)
    if first is None:
        return None
    groups = [first]
    while sign := {"+": 1, "-": -1}.get(reader.symbol("+-")):
        if group := _read_group(reader):
            groups.append((sign * group[0], group[1]))
        elif (amount := reader.number()) is not None:
            groups.append((sign * amount, 0))
        else:
            raise reader.unfinished("Dice or a number must come next.")
    if (dice := sum(abs(count) for count, sides in groups if sides)) > limits.POOL:
        raise Refusal(f"A pool holds at most {limits.POOL} dice, not {dice}.")
    return [count for count, _ in groups], [sides for _, sides in groups], reader.since(start).lower()


def plain_pool(counts: list[int], sides: list[int], label: str) -> Pool:
    """A group of dice is a term whose role is `d6` or the like."""
    roles = [f"d{size}" if size else MODIFIER for size in sides]
    terms = (
        Term("" if role == MODIFIER else role, count, role=role) for count, role in zip(counts, roles, strict=True)
    )
    return Pool(tuple(terms), label=label, kind=PLAIN)


def _sides(term: Term) -> int:
    return 0 if term.role == MODIFIER else int(term.role[1:])


def throw_plain(pool: Pool, dice: Dice) -> Roll:
    total, faces = 0, []
    for term in pool.terms:
        if not _sides(term):
            total += term.value
            continue
        rolled = dice.roll(abs(term.value), _sides(term))
        total += sum(rolled) if term.value > 0 else -sum(rolled)
        faces += rolled
    return Roll(pool, tuple(map(Die, faces)), successes=total, outcome="total", won=True)


def plain_odds(pool: Pool) -> Odds | None:
    """None where there are too many totals to be worth a chart."""
    dice = [(_sides(term), term.value > 0) for term in pool.terms if _sides(term) for _ in range(abs(term.value))]
    if sum(sides for sides, _ in dice) > _MOST_TOTALS_FOR_ODDS:
        return None
    ways, cases = [1], 1
    for sides, _ in dice:
        sums = [0] * sides + list(accumulate(ways + [0] * (sides - 1)))
        ways, cases = [sums[n + sides] - sums[n] for n in range(len(sums) - sides)], cases * sides
    lowest = sum(1 if adds else -sides for sides, adds in dice) + sum(t.value for t in pool.terms if not _sides(t))
    return tally(((total, "total", True, way / cases) for total, way in enumerate(ways, lowest)), ["total"])
