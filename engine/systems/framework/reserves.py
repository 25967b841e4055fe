"""Points that are spent and regained, such as Willpower or blood. `key` is their field, and `word` their name."""

from __future__ import annotations

from gloaming.engine.model.documents import Path
from gloaming.engine.model.events import Regaining, Spending
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.play import Play


def check_can_spend(play: Play, who: Character, key: str, word: str, points: int = 1) -> None:
    if (held := who.rating(key)) < points:
        reason = f"That takes {points} {word}, and {who} has {held}." if held else f"{who} has no {word} left."
        play.forbid(reason, payer=who)


def count_toward_limit(play: Play, who: Character, word: str, points: int, limit: int, tally: Path) -> None:
    """Hold a combatant to so many points a turn. The fight keeps the `tally`, which a new round must clear."""
    if fight := play.fight_of(who):
        spent = fight.about(who.id, *tally, default=0) + points
        if spent > limit:
            play.forbid(f"{who} can spend only {limit} {word} a turn.")
        fight.keep(who.id, tally, spent)


def spend(
    play: Play, who: Character, key: str, word: str, points: int = 1, why: str = "", *, seen: bool = False
) -> None:
    """`why` reads on from the amount: `to wake`. Players learn that an opponent spends only if it is `seen`."""
    check_can_spend(play, who, key, word, points)
    # The Storyteller may have set it above its ceiling, to which `adjust` would cut it.
    left = max(0, who.base(key) - points)
    if left != who.base(key):
        who.put(who.field(key).path, left)
    play.record(Spending(who.id, points, word, left=left, most=who.ceiling(key), purpose=why, seen=seen))


def regain(play: Play, who: Character, key: str, word: str, points: int | None = None, cause: str = "") -> int:
    """So many points, or all. Returns how many there was room for, and tells nothing if that is none."""
    room = who.ceiling(key) - who.base(key)
    gained = max(0, room if points is None else min(points, room))
    if gained:
        left = who.adjust(key, gained)
        play.record(Regaining(who.id, gained, word, left=left, most=who.ceiling(key), cause=cause))
    return gained
