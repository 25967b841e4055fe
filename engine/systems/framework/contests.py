"""Two pools against each other."""

from typing import NamedTuple

from gloaming.engine.model.rolls import Pool, Roll
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.play import Play


class Contest(NamedTuple):
    """How two opposed rolls came out.

    `winner` is None on a tie, and `margin` is the winner's lead.
    """

    mine: Roll
    theirs: Roll
    winner: Character | None
    margin: int


def hold_contest(play: Play, mine: Pool, theirs: Pool, *, quiet: bool = False) -> Contest:
    """Roll two characters' pools, the acting one first, and tell who won."""
    first, second = play.system.contest(play, mine, theirs)
    winner = None
    if play.system.beats(first.successes, second.successes):
        winner = play.character(mine.who_id)
    elif second.successes > first.successes:
        winner = play.character(theirs.who_id)
    margin = abs(first.successes - second.successes)
    if not quiet:
        one, other = play.character(mine.who_id), play.character(theirs.who_id)
        loser = other if winner == one else one
        play.tell(f"{winner} beats {loser} by {margin}" if winner else f"{one} and {other} tie", "mixed")
    return Contest(first, second, winner, margin)
