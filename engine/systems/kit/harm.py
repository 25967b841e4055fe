"""Marking and healing damage."""

from __future__ import annotations

from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.kit.play import Play


def _standing(who: Character, track: str) -> str:
    spec, held = who.schema.tracks[track], who.track(track)
    state = spec.state(who, held)
    return f"{spec.label} {held.empty}/{held.boxes}" + (f", {state.lower()}" if state else "")


def harm(play: Play, who: Character, amount: int, kind: str, *, track: str = "", cause: str = "") -> None:
    """Mark boxes, with no armour, soak or halving. `cause` is public. The track is Health unless named."""
    spec = who.schema.tracks[track or who.schema.health.key]
    before = who.track(spec.key)
    who.set_track(play.system.marked(who, spec.key, kind, amount), spec.key)
    why = f" ({cause})" if cause else ""
    seen = f"{who} is {play.system.hurt_word(who)}{why}" if spec is who.schema.health else ""
    play.confide(who, f"{who} takes {amount} {kind}{why} · {_standing(who, spec.key)}", seen, "bad")
    play.system.harmed(play, who, spec.key, before, kind, amount)


def heal(play: Play, who: Character, amount: int, kind: str = "", *, track: str = "", cause: str = "") -> int:
    """Clear boxes of one type, or the lightest first, and return how many there were to clear."""
    spec = who.schema.tracks[track or who.schema.health.key]
    before = after = who.track(spec.key)
    cleared = []
    for damage in [kind] if kind else spec.types:
        if boxes := min(after.of(damage), amount - (before.filled - after.filled)):
            after = after.plus(damage, -boxes)
            cleared.append(f"{boxes} {damage}")
    healed = before.filled - after.filled
    if healed:
        looked = play.system.hurt_word(who)
        who.set_track(after, spec.key)
        seen = f"{who} is {looks}" if (looks := play.system.hurt_word(who)) != looked else ""
        why = f" ({cause})" if cause else ""
        play.confide(who, f"{who} heals {' and '.join(cleared)}{why} · {_standing(who, spec.key)}", seen, "good")
        play.system.harmed(play, who, spec.key, before, kind, -healed)
    return healed
