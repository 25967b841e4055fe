"""Where combatants stand, and what reaches from there."""

from __future__ import annotations

from gloaming.engine.fight.order import Fight
from gloaming.engine.model.documents import Doc
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.coterie.sheet import RANGES
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework import turns
from gloaming.engine.systems.framework.actions import IN_A_FIGHT, actions_left, use_action
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play

HAND = "hand"


def _taken_up(fight: Fight, who: Character) -> str:
    """The Range that a combatant has moved to, if any."""
    # Format 1 kept only the label.
    now = fight.about(who.id, "range", default="") or fight.labels(who.id).get("range", "").lower()
    return str(now) if now in RANGES else ""


@command(
    "range",
    "Move to a Range from the thick of the fight; each step is a move",
    example="range hand",
    aliases=("move",),
    cost="move",
    key="m",
    **IN_A_FIGHT,
)
def change_range(play: Play, to: str = arg.choice(RANGES)) -> None:
    who, fight = play.who, turns.fight_with(play, play.who)
    steps = abs(RANGES.index(to) - RANGES.index(_taken_up(fight, who) or "close"))
    for _ in range(steps - 1):
        use_action(play, who, "move")
    fight.keep(who.id, ("range",), to)
    fight.set_label(who.id, "range", to.capitalize())
    play.tell(f"{who} moves to {to.capitalize()} Range")


def move_toward(play: Play, to: str) -> None:
    """As far as the actor's moves go."""
    who = play.who
    start = RANGES.index(_taken_up(turns.fight_with(play, who), who) or "close")
    moves = max(0, actions_left(play, who).get("move", 0))
    end = max(start - moves, min(start + moves, RANGES.index(to)))
    if end != start:
        use_action(play, who, "move")
        change_range(play, RANGES[end])
    elif RANGES[end] == to:
        play.tell(f"{who} is at {to.capitalize()} Range already")
    if RANGES[end] != to:
        play.tell(f"{who} needs more moves to reach {to.capitalize()} Range", "mixed")


def reach_of(item: Doc) -> str:
    """The farthest Range of a weapon or a Power, or nothing if it has no limit. `range` is another word for it."""
    written = (str(item.get(key, "")).lower() for key in ("range", "reach"))
    return next((word for word in written if word in RANGES), "")


def check_reach(play: Play, who: Character, target: Character, what: str, reach: str) -> None:
    """Two at the same Range are together, as are those who have not moved. Otherwise the farther one's counts."""
    fight = play.fight_of(who)
    if not (reach and fight and play.fight_of(target)):
        return
    mine, theirs = (_taken_up(fight, one) or HAND for one in (who, target))
    apart = max(mine, theirs, key=RANGES.index)
    if mine != theirs and RANGES.index(apart) > max(RANGES.index(reach), RANGES.index(HAND)):
        play.forbid(
            f"{target} is at {apart.capitalize()} Range from {who}, and {what} reaches only {reach.capitalize()}. "
            f"Close in with: range {theirs}"
        )
