"""Multiple actions: the smallest pool is shared out, and in a fight each share waits for its action."""

from __future__ import annotations

from typing import NamedTuple

from gloaming.engine.effects.rolls import CAP
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.rolls import STATED, Pool
from gloaming.engine.model.text import counted
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.actions import actions_left
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.v20.sheet import DEFENCES

# The tag of a pool that is a fight's action, and of one that no share may stand in for.
ACTION, WHOLE = "action", "whole"
_PLAN = "shares"


class Share(NamedTuple):
    """The dice for one action of a split turn. The action is known by the `tags` that its pool will have.

    A `difficulty` of 0 is none.
    """

    tags: str
    dice: int
    difficulty: int = 0


def share_out(play: Play, pools: list[Pool], asked: list[int] | None) -> list[int]:
    """The dice for each action: as asked, or as evenly as can be with the odd ones first."""
    smallest, actions = max(0, min(pool.total for pool in pools)), len(pools)
    if asked and len(asked) != actions:
        raise Refusal(f"Give one number for each of the {actions} actions after into.")
    if smallest < actions:
        play.forbid(f"The smallest pool has {counted(smallest, 'die', 'dice')}: too few for {actions} actions.")
    if asked and sum(asked) > smallest:
        play.forbid(f"The smallest pool has {counted(smallest, 'die', 'dice')} to share, not {sum(asked)}.")
    if asked:
        return asked
    each, odd = divmod(smallest, actions)
    return [each + 1 if place < odd else max(1, each) for place in range(actions)]


def plan(play: Play, who: Character, shares: list[Share]) -> None:
    """Keep each action's dice for this round."""
    if fight := play.fight_of(who):
        kept = [{"for": share.tags, "dice": share.dice, "difficulty": share.difficulty or None} for share in shares]
        fight.keep(who.id, (_PLAN,), kept)


def planned(play: Play, who: Character) -> list[Share]:
    fight = play.fight_of(who)
    held = fight.about(who.id, _PLAN) if fight else None
    kept = (share for share in held if isinstance(share, dict)) if isinstance(held, list) else ()
    return [
        Share(str(share.get("for")), share["dice"], share.get("difficulty", 0))
        for share in kept
        if isinstance(share.get("dice"), int) and isinstance(share.get("difficulty", 0), int)
    ]


def unused(play: Play, who: Character) -> dict[int, Share]:
    """The shares that are still to be rolled, by their number from 1."""
    fight = play.fight_of(who)
    shares = enumerate(planned(play, who), 1)
    return {number: share for number, share in shares if fight and not fight.spent(who.id, f"share {number}")}


def spare_actions(play: Play, who: Character) -> int:
    """The actions left beyond those that the shares are waiting for, as Rage and Celerity buy."""
    return actions_left(play, who)["action"] - len(unused(play, who))


def _share_for(play: Play, who: Character, pool: Pool) -> int:
    """The share planned for it. An action that has none is an extra one if it can be, and else takes another's."""
    waiting = {} if WHOLE in pool.tags else unused(play, who)
    if ACTION in pool.tags and "defence" not in pool.tags and (fight := play.fight) and fight.pass_number > 1:
        return 0
    if fitting := [number for number, share in waiting.items() if pool.tags.issuperset(share.tags.split())]:
        return fitting[0]
    if not waiting or ACTION not in pool.tags:
        return 0
    is_defence = "defence" in pool.tags
    alike = [number for number, share in waiting.items() if (share.tags in DEFENCES) == is_defence]
    if is_defence and alike:
        return alike[0]
    # A defence is charged after its pool is made, and any other action before.
    if spare_actions(play, who) >= (1 if is_defence else 0):
        return 0
    return (alike or list(waiting))[0]


def cut_to(pool: Pool, dice: int, why: str) -> Pool:
    """With just so many dice. Any cap is left off, since the roll works it out again on what is left."""
    pool = pool._replace(terms=tuple(term for term in pool.terms if term.role != CAP))
    return pool.plus(why, dice - pool.total, pool.who_id)


def with_share(play: Play, who: Character, pool: Pool, typed: int) -> Pool:
    """Cut the pool down to its share. `typed` dice come on top."""
    if not (number := _share_for(play, who, pool)):
        return pool
    share = unused(play, who)[number]
    if share.difficulty and not pool.has_base_difficulty and pool.tags.issuperset(share.tags.split()):
        pool = pool.against(share.difficulty, role=STATED)
    return cut_to(pool, min(pool.total, share.dice + typed), "split").having(share=number)


def use_share(play: Play, who: Character, pool: Pool) -> None:
    if pool.option("share") and (fight := play.fight_of(who)):
        fight.spend(who.id, f"share {pool.option('share')}")
        if ACTION not in pool.tags:
            fight.spend(who.id, "action")


def use_unrolled(play: Play, who: Character, tags: str) -> None:
    """An action that needs no roll still uses up the share that was planned for it."""
    number = next((number for number, share in unused(play, who).items() if share.tags == tags), 0)
    if number and (fight := play.fight_of(who)):
        fight.spend(who.id, f"share {number}")
