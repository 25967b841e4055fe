"""The cast as a list to choose from, which costs far less than a `CastRow` for each."""

from __future__ import annotations

from typing import NamedTuple

from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.table.views.fight import FightView


class Member(NamedTuple):
    id: str
    name: str
    player: str
    hidden: bool
    retired: bool
    mine: bool


def member(play: Play, who: Character) -> Member:
    return Member(who.id, who.name, who.player, who.hidden, who.retired, play.controls(who))


def likely_targets(members: list[Member], fight: FightView | None, actor: Member, last: str) -> list[str]:
    """Ids, the likeliest first: in a fight the `last` target, and then the first foe standing. The actor is last."""
    rows = fight.rows if fight else ()
    places = {row.who.id: place for place, row in enumerate(rows)}
    down = {row.who.id for row in rows if row.out}

    def unlikeliness(who: Member) -> tuple[int, ...]:
        is_away, is_ally = who.id not in places, bool(who.player) == bool(actor.player)
        is_unseen = who.hidden and is_away
        return who == actor, is_away, who.id in down, who.id != last, is_unseen, is_ally, places.get(who.id, 0)

    return [who.id for who in sorted(members, key=unlikeliness) if not who.retired or who.id in places]
