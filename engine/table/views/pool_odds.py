"""The exact odds of any pool, whether of the system's dice or of plain ones."""

from gloaming.engine.dice.plain import PLAIN, plain_odds
from gloaming.engine.model import limits
from gloaming.engine.model.rolls import Odds, Pool
from gloaming.engine.systems.framework.play import Play


def odds_of(play: Play, pool: Pool) -> Odds | None:
    """None for a pool that has none, or is too large to work out."""
    if pool.kind == PLAIN:
        return plain_odds(pool)
    return play.system.odds(pool) if pool.total <= limits.POOL else None
