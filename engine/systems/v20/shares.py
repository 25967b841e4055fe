"""Multiple actions: the smallest pool is shared out, and in a fight each share waits for its action."""

from __future__ import annotations

from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.rolls import Pool
from gloaming.engine.model.text import counted
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.kit.play import Play

# The tag of a pool that is a fight's action, and of one that no share may stand in for.
ACTION, WHOLE = "action", "whole"
_PLAN = "shares"


def share_out(play: Play, pools: list[Pool], asked: list[int] | None) -> list[int]:
    """The dice for each action: as asked, or as evenly as can be with the odd ones first."""
    smallest, actions = max(0, min(pool.total for pool in pools)), len(pools)
    if asked and len(asked) != actions:
        raise Refusal(f"Give one number for each of the {actions} actions after into.")
    if smallest < actions:
        play.forbid(f"The smallest pool has {counted(smallest, 'die', 'dice')}: too few for {actions} actions.")
    if asked and sum(asked) > smallest:
        play.forbid(f"The smallest pool has {counted(smallest, 'die', 'dice')} to share, not {sum(asked)}.")
    return asked or [max(1, smallest // actions + (place < smallest % actions)) for place in range(actions)]


def plan(play: Play, who: Character, shares: list[tuple[str, int]]) -> None:
    """Keep each action's dice for this round, by the tags that its pool will have."""
    if fight := play.fight_of(who):
        fight.keep(who.id, (_PLAN,), [{"for": tags, "dice": dice} for tags, dice in shares])


def planned(play: Play, who: Character) -> list[tuple[str, int]]:
    fight = play.fight_of(who)
    held = fight.about(who.id, _PLAN) if fight else None
    shares = (share for share in held if isinstance(share, dict)) if isinstance(held, list) else ()
    return [(str(share.get("for")), share["dice"]) for share in shares if isinstance(share.get("dice"), int)]


def unused(play: Play, who: Character) -> dict[int, tuple[str, int]]:
    """The shares that are still to be rolled, by their number from 1."""
    fight = play.fight_of(who)
    shares = enumerate(planned(play, who), 1)
    return {number: share for number, share in shares if fight and not fight.spent(who.id, f"share {number}")}


def with_share(play: Play, who: Character, pool: Pool, typed: int) -> Pool:
    """Cut the pool down to its share. `typed` dice come on top. An action that was not planned takes the next share."""
    waiting = {} if WHOLE in pool.tags else unused(play, who)
    fitting = [number for number, (tags, _) in waiting.items() if pool.tags.issuperset(tags.split())]
    number = next(iter(fitting or (waiting if ACTION in pool.tags else ())), 0)
    if not number:
        return pool
    return pool.plus("split", min(0, waiting[number][1] + typed - pool.total), who.id).having(share=number)


def use_share(play: Play, who: Character, pool: Pool) -> None:
    if pool.option("share") and (fight := play.fight_of(who)):
        fight.spend(who.id, f"share {pool.option('share')}")
        if ACTION not in pool.tags:
            fight.spend(who.id, "action")
