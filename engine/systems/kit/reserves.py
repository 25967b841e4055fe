"""Points that are spent and regained, such as Willpower or blood. `key` is their field, and `word` their name."""

from __future__ import annotations

from gloaming.engine.model.documents import Path
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.kit.play import Play


def check_can_spend(play: Play, who: Character, key: str, word: str, points: int = 1) -> None:
    if (held := who.rating(key)) < points:
        play.forbid(f"That takes {points} {word}, and {who} has {held}." if held else f"{who} has no {word} left.")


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
    left = max(0, who.rating(key) - points)
    if left != who.rating(key):
        who.put(who.field(key).path, left)
    text = f"{who} spends {points} {word} {why}".strip()
    play.confide(who, f"{text} · {left}/{who.ceiling(key)} left", text if seen else "")


def regain(play: Play, who: Character, key: str, word: str, points: int | None = None, cause: str = "") -> int:
    """So many points, or all. Returns how many there was room for, and tells nothing if that is none."""
    room = who.ceiling(key) - who.rating(key)
    gained = max(0, room if points is None else min(points, room))
    if gained:
        text = f"{who} regains {gained} {word}" + (f" ({cause})" if cause else "")
        play.confide(who, f"{text} · {who.adjust(key, gained)}/{who.ceiling(key)}", tone="good")
    return gained
