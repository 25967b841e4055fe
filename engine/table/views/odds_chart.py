"""All that the odds chart shows of one typed line."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from math import ceil
from typing import NamedTuple

from gloaming.engine.dice.odds import mean
from gloaming.engine.dice.plain import PLAIN
from gloaming.engine.dice.request import Request
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.rolls import Odds, Pool, Term, Tone
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.table.views.offers import taking
from gloaming.engine.table.views.preview import Preview, odds_of
from gloaming.engine.table.views.seat import SeatView

_MOST_ROWS = 20
_FAINTEST_ROW = 0.0005
_POSSIBLE = 1e-12
_RIVALS = 5
_ATTACKERS = (2, 4, 6, 8, 10)


class CountRow(NamedTuple):
    """The chance of a count from `low` to `high`, of at least `low`, and of the rival's rolling such a count.

    `wins` is None unless winning is a matter of the count alone.
    """

    low: int
    high: int
    chance: float
    at_least: float
    rival: float
    wins: bool | None = None

    @property
    def label(self) -> str:
        return (str(self.low) if self.low == self.high else f"{self.low}…{self.high}").replace("-", "−")


class OutcomeChance(NamedTuple):
    """How likely one outcome of a roll is."""

    name: str
    tone: Tone
    chance: float


class WhatIf(NamedTuple):
    """How the odds would change with one thing spent or taken.

    `gain` is the change in the chance to win, and `notable` the special outcomes whose chances it moves. An offered
    effect says what it `gives`.
    """

    name: str
    win: float
    gain: float
    mean: float
    notable: tuple[OutcomeChance, ...]
    gives: str = ""


class OddsChart(NamedTuple):
    """All that the odds chart shows of one roll.

    `contests` is the chance of beating a few plain pools of about this size, by their description. The outcomes of an
    `opposed` roll are those before its rival rolls. So are its chances to win, if the seat may not know the rival's
    pool.
    """

    count_word: str
    mean: float
    rows: list[CountRow]
    outcomes: list[OutcomeChance]
    what_ifs: list[WhatIf]
    contests: dict[str, float]
    opposed: bool = False


def _rows(mine: Mapping[int, float], theirs: Mapping[int, float]) -> list[CountRow]:
    """Tails too faint to draw are left off, though `at_least` counts them. A long run is drawn in groups."""
    likely = [count for side in (mine, theirs) for count, chance in side.items() if chance >= _FAINTEST_ROW] or [*mine]
    first, last = min(likely), max(likely)
    step = ceil((last - first + 1) / _MOST_ROWS)
    spans = (range(low, min(last + 1, low + step)) for low in range(first, last + 1, step))
    return [
        CountRow(
            low=span[0],
            high=span[-1],
            chance=sum(mine.get(count, 0.0) for count in span),
            at_least=sum(chance for count, chance in mine.items() if count >= span[0]),
            rival=sum(theirs.get(count, 0.0) for count in span),
        )
        for span in spans
    ]


def _judged(rows: list[CountRow], odds: Odds) -> list[CountRow]:
    needed = next((row.low for row in rows if abs(row.at_least - odds.win) < _POSSIBLE), None)
    return rows if needed is None else [row._replace(wins=row.low >= needed) for row in rows]


def _what_if(play: Play, preview: Preview, name: str, odds: Odds) -> WhatIf:
    assert preview.pool and preview.odds
    system, before = play.system, preview.odds.outcomes
    win = system.contest_odds(preview.pool, odds, preview.rival) if preview.rival else odds.win
    moved = (one for one in system.notable if abs(odds.outcomes.get(one, 0) - before.get(one, 0)) >= 0.005)
    notable = tuple(OutcomeChance(one, system.outcomes.get(one, "plain"), odds.outcomes.get(one, 0)) for one in moved)
    return WhatIf(name, win, win - preview.win, mean(odds.successes), notable)


def _offers_taken(view: SeatView, preview: Preview) -> Iterator[WhatIf]:
    for offer in preview.offers:
        _, taken = taking(view, preview.line, offer, preview.selected)
        if taken.odds:
            what_if = _what_if(view.play, preview, offer.name, taken.odds)
            yield what_if._replace(win=taken.win, gain=taken.win - preview.win, gives=offer.gives)


def _plain_pools(play: Play, sizes: Iterable[int], difficulty: tuple[Term, ...] | None) -> Iterator[tuple[Pool, Odds]]:
    for size in sizes:
        try:
            pool = play.pool(None, Request(modifiers=(size,)))
        except Refusal:
            continue
        pool = pool if difficulty is None else pool._replace(difficulty=difficulty)
        if odds := odds_of(play, pool):
            yield pool, odds


def contests(play: Play, preview: Preview) -> dict[str, float]:
    """The chance of winning against a few plain pools, by their description: of about this size, or of attackers'."""
    system, pool, odds = play.system, preview.pool, preview.odds
    if preview.hurdle is not None:
        found = [(rival, 1 - theirs.win) for rival, theirs in _plain_pools(play, _ATTACKERS, preview.hurdle)]
    elif pool is None or odds is None or pool.kind:
        return {}
    elif preview.defends:
        rivals = _plain_pools(play, _ATTACKERS, None)
        found = [(rival, 1 - system.contest_odds(rival, theirs, odds)) for rival, theirs in rivals]
    else:
        smallest = max(min(pool.total, 1), pool.total - _RIVALS // 2)
        rivals = _plain_pools(play, range(smallest, smallest + _RIVALS), None)
        found = [(rival, system.contest_odds(pool, odds, theirs)) for rival, theirs in rivals]
    return {system.describe_pool(rival).partition(",")[0]: chance for rival, chance in found}


def odds_chart(view: SeatView, preview: Preview) -> OddsChart | None:
    """None if the line rolls nothing whose odds this seat may know."""
    play, pool, odds = view.play, preview.pool, preview.odds
    if pool is None or odds is None:
        return None
    rows = _rows(odds.successes, preview.rival.successes if preview.rival else {})
    if pool.kind == PLAIN:
        return OddsChart("total", mean(odds.successes), rows, outcomes=[], what_ifs=[], contests={})
    tones = {**play.system.check_tones, **play.system.outcomes}
    opposed = bool(preview.rival) or not preview.chances
    possible = {name: chance for name, chance in odds.outcomes.items() if chance > _POSSIBLE}
    # Those are reckoned for the side that acts.
    what_ifs = {} if preview.defends else view.what_ifs(pool)
    spent = (_what_if(play, preview, name, changed) for name, changed in what_ifs.items())
    return OddsChart(
        count_word=play.system.count_word,
        mean=mean(odds.successes),
        rows=rows if opposed else _judged(rows, odds),
        outcomes=[OutcomeChance(name, tones.get(name, "plain"), chance) for name, chance in possible.items()],
        what_ifs=[*_offers_taken(view, preview), *spent],
        contests={} if preview.rival else contests(play, preview),
        opposed=opposed,
    )
