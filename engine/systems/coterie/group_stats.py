"""The command that shows and sets the five stats of the Coterie as a whole."""

from __future__ import annotations

from gloaming.engine.model.documents import TABLE
from gloaming.engine.model.errors import Incomplete
from gloaming.engine.model.text import label_of, listed, signed
from gloaming.engine.systems.coterie.pools import group_stats
from gloaming.engine.systems.coterie.sheet import GROUP_STATS
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play


@command("group", "Show the Coterie's stats, or set one", example="group cohesion +1", group="Sheets", access="anyone")
def group(
    play: Play,
    stat: str = arg.choice(GROUP_STATS, default=""),
    rating: int | None = arg.number(default=None, low=-3, high=3),
) -> None:
    if rating is None:
        play.reply(" · ".join(f"{label} {value}" for label, value in group_stats(play).items()))
        return
    play.require_authority("set the Coterie's stats")
    if not stat:
        raise Incomplete(f"Name the stat: {listed(GROUP_STATS, 'or')}.")
    play.tell(f"The Coterie: {label_of(stat)} {group_stats(play)[label_of(stat)]} → {signed(rating)}")
    play.put(TABLE, ("coterie", stat), rating or None)
