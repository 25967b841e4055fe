"""What the marks on a track mean: impairment, torpor and death."""

from __future__ import annotations

from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.tracks import Track

SUPERFICIAL, AGGRAVATED = DAMAGE = ("superficial", "aggravated")
IMPAIRED_DICE = -2


def is_spent(track: Track) -> bool:
    """Whether every box is Aggravated."""
    return track.of(AGGRAVATED) >= track.boxes


def is_dead(who: Character) -> bool:
    """A track that is all Aggravated may be a coma, so this takes the Storyteller's word or the last drop of blood."""
    return who.has("Dead") or (who.has("Drained") and not who.is_vampire)


def is_torpid(who: Character) -> bool:
    return who.is_vampire and (who.has("Torpor") or is_spent(who.track())) and not is_dead(who)


def impairment(who: Character, track: Track) -> int:
    return IMPAIRED_DICE if track.is_full else 0


def health_state(who: Character, track: Track) -> str:
    if is_spent(track):
        return "Torpor" if who.is_vampire else "Incapacitated"
    return "Impaired" if track.is_full else ""
