"""Health levels, and what lies past the last one."""

from __future__ import annotations

from gloaming.engine.model.documents import Doc
from gloaming.engine.model.text import fold
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.schema import TrackSpec
from gloaming.engine.sheet.tracks import Track

BASHING, LETHAL, AGGRAVATED = TYPES = ("bashing", "lethal", "aggravated")
# The wound penalty of one who has met a simultaneous attacker, and still has a turn coming.
BEFORE_THE_BLOW = "penalty_before_the_blow"
TORPOR, DYING = "Torpor", "Dying"
# Each with the moment that it is for effects.
FATES = {TORPOR: "torpor", "Final Death": "death", "Dead": "death"}
# In a sheet's memory: when the aggravated level that blood has paid for will be healed.
MENDING = "mending_until"


def levels_to(who: Character, track: Track, box: int) -> list[Doc]:
    """From the mildest level to that box's. They count back from the last box, so a longer track has more Bruised."""
    levels = sorted(who.tables["health_levels"].rows, key=lambda level: fold(level["name"]) == "incapacitated")
    return levels[: max(1, len(levels) - (track.boxes - box))]


def _penalty(who: Character, track: Track) -> int:
    """A level whose dice are no number, as Incapacitated's are not, has the penalty of the one before it."""
    if not track.filled:
        return 0
    for level in reversed(levels_to(who, track, track.filled)):
        dice = str(level["dice"]).lstrip("-−–")
        if dice.isdecimal():
            return -int(dice[:3])
    return 0


def mark(track: Track, kind: str, amount: int) -> Track:
    """Worse damage pushes lighter damage off the end, and surplus bashing turns bashing into lethal."""
    surplus = max(0, amount - track.empty)
    track = track.plus(kind, amount)
    return track.plus(LETHAL, min(surplus, track.of(BASHING))) if kind == BASHING else track


HEALTH = TrackSpec(
    "health",
    "Health",
    TYPES,
    boxes=lambda who: len(who.tables["health_levels"].by_name),
    mark=mark,
    penalty=_penalty,
    state=lambda who, track: levels_to(who, track, track.filled)[-1]["name"] if track.filled else "",
)


def light_wounds(who: Character) -> int:
    """The levels that blood and regeneration heal at once."""
    track = who.track()
    return track.of(BASHING) + track.of(LETHAL)


def is_dead(who: Character) -> bool:
    return who.has("Dead") or who.has("Final Death")


def is_down(who: Character) -> bool:
    if who.get("memory", BEFORE_THE_BLOW) is not None:
        return any(held.helpless and held.name not in FATES for held in who.conditions)
    return who.track().is_full or who.is_helpless


def wound_penalty(who: Character) -> int:
    """The dice that wounds take from an action right now, unless they are ignored."""
    return max(who.penalty(), who.recall(BEFORE_THE_BLOW, who.penalty()))


def _overruns(before: Track, kind: str, amount: int) -> bool:
    """Whether there is more damage than the track can take, even by worsening its marks."""
    if kind == BASHING:
        return amount > 2 * before.empty + before.of(BASHING)
    return amount > before.empty + before.of(BASHING)


def fate(who: Character, before: Track, kind: str, amount: int) -> str:
    """The condition that so much damage brings, if any."""
    if who.is_vampire:
        if kind == AGGRAVATED and (before.is_full or amount > before.boxes - before.of(AGGRAVATED)):
            return "Final Death"
        is_past = _overruns(before, kind, amount) if kind == BASHING else amount > before.empty
        return TORPOR if before.is_full or is_past else ""
    if not _overruns(before, kind, amount) or (who.kind == "werewolf" and kind == BASHING):
        return ""
    return DYING if who.kind == "werewolf" and kind == LETHAL and not who.has(DYING) else "Dead"


def can_worsen(who: Character, kind: str) -> bool:
    """A full track can still bring torpor or death."""
    if is_dead(who):
        return False
    track = who.track()
    coming = fate(who, track, kind, 1)
    return mark(track, kind, 1) != track or bool(coming and not who.has(coming))
