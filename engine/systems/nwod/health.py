"""What a Health track means: its penalty, and whether its owner is up, dying or dead."""

from __future__ import annotations

from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.tracks import Track


def wound_penalty(who: Character, track: Track) -> int:
    boxes_left_at_worst = 0 if who.house_rule("wound_penalties") == "book" else 1
    return -max(0, min(3, 3 + boxes_left_at_worst - track.empty)) if track.filled else 0


def is_dead(who: Character) -> bool:
    return who.track().last_box == "aggravated" or who.has("Dead")


def is_dying(who: Character) -> bool:
    return who.track().last_box == "lethal" and not (who.is_vampire or who.has("Stabilised") or is_dead(who))


def is_down(who: Character) -> bool:
    return who.track().last_box in ("lethal", "aggravated") or who.is_helpless


def is_inert(who: Character) -> bool:
    """Dead, staked or in torpor. The sleeping, the unconscious and the dying still have a body that works."""
    is_torpid = who.has("Torpor") or (who.is_vampire and who.track().last_box == "lethal")
    return is_dead(who) or is_torpid or who.has("Staked")


def health_state(who: Character, track: Track) -> str:
    if track.last_box == "aggravated" or who.has("Dead"):
        return "Final Death" if who.is_vampire else "Dead"
    if track.last_box == "lethal":
        if who.is_vampire:
            return "Torpor"
        return "Coma" if who.has("Stabilised") else "Dying"
    return "Reeling" if track.is_full else ""
