"""Marking and healing damage."""

from __future__ import annotations

from gloaming.engine.model.events import Harm, Healing
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.tracks import Track
from gloaming.engine.systems.framework.play import Play

STANDING = "standing"


def looks_of(play: Play, who: Character) -> str:
    """How hurt the character seems to the players."""
    if who.player or not play.house_rule("hide_wounds") or play.system.fight.is_out(who):
        return play.system.hurt_word(who)
    return STANDING


def looks_when_hit(play: Play, who: Character) -> str:
    return "hit" if (looks := looks_of(play, who)) == STANDING else looks


def _track_summary(who: Character, track: str) -> tuple[str, int, int, str]:
    """The `track`, `left`, `boxes` and `state` of an event."""
    spec, held = who.schema.tracks[track], who.track(track)
    return spec.label, held.empty, held.boxes, spec.state(who, held)


def marked(play: Play, who: Character, track: str, kind: str, amount: int) -> Track:
    """The track with so much more on it. The system's rules know nothing of a chronicle's own tracks."""
    if track in who.schema.own:
        return who.schema.tracks[track].mark(who.track(track), kind, amount)
    return play.system.marked(who, track, kind, amount)


def harm(play: Play, who: Character, amount: int, kind: str, *, track: str = "", cause: str = "") -> None:
    """Mark boxes, with no armour, soak or halving. `cause` is public. The track is Health unless named."""
    spec = who.schema.tracks[track or who.schema.health.key]
    before = who.track(spec.key)
    who.set_track(marked(play, who, spec.key, kind, amount), spec.key)
    looks = looks_when_hit(play, who) if spec is who.schema.health else ""
    play.record(Harm(who.id, amount, kind, *_track_summary(who, spec.key), looks=looks, cause=cause))
    if spec.key not in who.schema.own:
        play.system.harmed(play, who, spec.key, before, kind, amount)


def heal(play: Play, who: Character, amount: int, kind: str = "", *, track: str = "", cause: str = "") -> int:
    """Clear boxes of one type, or the lightest first, and return how many there were to clear."""
    spec = who.schema.tracks[track or who.schema.health.key]
    before = after = who.track(spec.key)
    cleared = {}
    for damage in [kind] if kind else spec.types:
        if boxes := min(after.of(damage), amount - (before.filled - after.filled)):
            after = after.plus(damage, -boxes)
            cleared[damage] = boxes
    healed = before.filled - after.filled
    if healed:
        looked = looks_of(play, who)
        who.set_track(after, spec.key)
        looks = looks_of(play, who)
        new_looks = "" if looks == looked else looks
        play.record(Healing(who.id, cleared, *_track_summary(who, spec.key), looks=new_looks, cause=cause))
        if spec.key not in who.schema.own:
            play.system.harmed(play, who, spec.key, before, kind, -healed)
    return healed
