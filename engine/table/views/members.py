"""The cast as a list to choose from, which costs far less than a `CastRow` for each."""

from __future__ import annotations

from typing import NamedTuple

from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.table.views.fight import FightView


class Member(NamedTuple):
    """A character in a list to choose from."""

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
    places = {row.cast_row.id: place for place, row in enumerate(rows)}
    down = {row.cast_row.id for row in rows if row.out}

    def unlikeliness(member: Member) -> tuple[int, ...]:
        is_away, is_ally = member.id not in places, bool(member.player) == bool(actor.player)
        is_unseen = member.hidden and is_away
        return (
            member == actor,
            is_away,
            member.id in down,
            member.id != last,
            is_unseen,
            is_ally,
            places.get(member.id, 0),
        )

    return [member.id for member in sorted(members, key=unlikeliness) if not member.retired or member.id in places]
