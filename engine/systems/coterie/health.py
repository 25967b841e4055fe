"""What a Health track means: whether its owner is up, in torpor or dead."""

from __future__ import annotations

from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.tracks import Track

TORPOR = "Torpor"
DEAD = "Dead"


def is_down(who: Character) -> bool:
    return who.track().is_full or who.is_helpless


def is_destroyed(track: Track) -> bool:
    return track.is_full and 2 * track.of("aggravated") >= track.boxes


def is_dead(who: Character) -> bool:
    return is_destroyed(who.track()) or who.has(DEAD)


def health_state(who: Character, track: Track) -> str:
    if not track.is_full:
        return ""
    if who.is_vampire:
        return "Final Death" if is_destroyed(track) else "Torpor"
    return "Dead" if is_destroyed(track) else "Down"
