"""Splitting a fight's turn among named actions, each with the pool that the rules give it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from gloaming.engine.model.rolls import STATED, Pool
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.turns import the_fight
from gloaming.engine.systems.v20 import split_pools
from gloaming.engine.systems.v20.manoeuvres import blow_of
from gloaming.engine.systems.v20.sheet import DEFENCES
from gloaming.engine.systems.v20.turn_state import DECLARED


class PlannedAction(NamedTuple):
    """One action of a split turn: what it is called, the `tags` by which its roll will be known, and its whole pool."""

    name: str
    tags: str
    pool: Pool


def planned_attack(play: Play, who: Character, weapon: str, manoeuvre: str) -> PlannedAction:
    blow = blow_of(play, who, None, weapon, [manoeuvre])
    pool = play.pool(who, blow.traits, tags=["attack", *blow.tags, split_pools.WHOLE], item=blow.weapon["name"])
    word = manoeuvre if manoeuvre in blow.tags else "attack"
    return PlannedAction(word, word, pool)


def planned_defence(play: Play, who: Character, defence: str) -> PlannedAction:
    return PlannedAction(
        defence, defence, play.pool(who, DEFENCES[defence], tags=[defence, "defence", split_pools.WHOLE])
    )


def _stated_difficulty(pool: Pool) -> int:
    base = pool.difficulty[0]
    return base.value if base.role == STATED else 0


def split_turn(play: Play, who: Character, actions: Sequence[PlannedAction], asked: list[int] | None = None) -> None:
    """Share out the smallest pool, as `asked` or evenly, and declare it. Players do not read an opponent's dice."""
    dice = split_pools.share_out(play, [action.pool for action in actions], asked)
    given = list(zip(actions, dice, strict=True))
    split_pools.plan(
        play, who, [split_pools.Share(one.tags, share, _stated_difficulty(one.pool)) for one, share in given]
    )
    detailed = ", ".join(f"{action.name} {share}" for action, share in given)
    public = f"{len(actions)} actions"
    the_fight(play).set_label(who.id, DECLARED, detailed if who.player else public)
    play.confide(who, f"{who} declares: {detailed}", f"{who} declares: {public}")
