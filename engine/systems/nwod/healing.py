"""What follows a wound: staying conscious, and in time healing or bleeding to death."""

from __future__ import annotations

from collections.abc import Iterator

from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.gametime import DAY, MINUTE
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.tracks import Track, mark_with_upgrades
from gloaming.engine.systems.framework.conditions import inflict, relieve
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.harm import harm, heal
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.timers import TIMERS, Timer, at, repeating
from gloaming.engine.systems.nwod import pools
from gloaming.engine.systems.nwod.health import health_state, is_dead, is_down
from gloaming.engine.systems.shared_commands.harm import HARM

_DYING = "dying"
# The sheet's value that says how long a box takes to heal, and its unit.
_HEALING_TIMES = {
    "bashing": ("minutes_a_bashing", MINUTE),
    "lethal": ("days_a_lethal", DAY),
    "aggravated": ("days_an_aggravated", DAY),
}
# The seconds that a wound still needed when a lighter one, or dying, held it up.
_HELD_UP = "healing_left"
# Format 1 kept when the present box began to heal or to bleed.
_SINCE = "wounded_since"


def _stage(who: Character, track: Track) -> str:
    """The key of the timer that such a track has: `dying`, the lightest type of damage, or nothing."""
    if not track.filled or who.is_vampire or is_dead(who):
        return ""
    if track.last_box == "lethal" and not who.has("Stabilised"):
        return _DYING
    return track.row[track.filled - 1]


def _time_a_box(who: Character, stage: str) -> int:
    if stage == _DYING:
        return MINUTE
    value, unit = _HEALING_TIMES[stage]
    return max(1, who.value(value)) * unit


def _take_over_format_1(who: Character, track: Track) -> None:
    since, stage = who.recall(_SINCE, 0), _stage(who, track)
    who.remember(_SINCE, None)
    if since > 0 and stage and stage not in who.recall_counts(TIMERS):
        who.put(("memory", TIMERS, stage), since + _time_a_box(who, stage))


def _keep_progress(play: Play, who: Character) -> None:
    """The track has changed. A wound that must now wait its turn keeps the time that it has had."""
    track, due, left = who.track(), who.recall_counts(TIMERS), who.recall_counts(_HELD_UP)
    for kind in track.types:
        if not track.of(kind) or (kind in due and kind == _stage(who, track)):
            del left[kind]
        elif kind in due:
            left[kind] = max(1, due[kind] - play.clock)
    who.remember(_HELD_UP, dict(left))


def timers(play: Play, who: Character) -> Iterator[Timer]:
    stage = _stage(who, who.track())
    if who.recall(_SINCE, 0):
        yield at(_SINCE, play.clock, lambda: _take_over_format_1(who, who.track()))
    elif stage == _DYING:
        yield repeating(stage, _time_a_box(who, stage), lambda: harm(play, who, 1, "lethal", cause="dying"))
    elif stage:
        left = max(0, who.recall_counts(_HELD_UP)[stage])
        yield repeating(stage, _time_a_box(who, stage), lambda: heal(play, who, 1, stage, cause="time"), first=left)


def after_harm(play: Play, who: Character, before: Track, amount: int) -> None:
    track = who.track()
    _take_over_format_1(who, before)
    if amount > 0 or track.last_box != "lethal":
        relieve(play, who, "Stabilised")
    _keep_progress(play, who)
    if amount > 0:
        relieve(play, who, "Asleep")
    elif not track.is_full:
        relieve(play, who, "Unconscious")


def lose_boxes(play: Play, who: Character) -> None:
    """Wounds in Health boxes that an effect has taken with it are not lost: each worsens one of the rest."""
    fitted = track = who.track()
    lost = {kind: who.get("health", kind, default=0) - fitted.of(kind) for kind in fitted.types}
    if not any(lost.values()):
        return
    for kind, boxes in lost.items():
        track = mark_with_upgrades(track, kind, boxes)
    who.set_track(track)
    state = health_state(who, track)
    play.confide(who, f"{who}'s wounds worsen as Health falls to {track.boxes} boxes · {state}", tone="bad")
    after_harm(play, who, fitted, sum(lost.values()))


def must_roll_to_stay_conscious(who: Character) -> bool:
    return who.track().last_box == "bashing" and not who.is_vampire and not is_down(who)


def roll_to_stay_conscious(play: Play, who: Character) -> None:
    pool = pools.check_pool(play, who, "Staying conscious", who.terms("stamina"), "consciousness", "resisting_stamina")
    if not play.throw(pool).won:
        inflict(play, who, "Unconscious")


@command("stay-conscious", "Roll Stamina to stay on your feet with a full track", group=HARM, actor=True)
def stay_conscious(play: Play) -> None:
    if not must_roll_to_stay_conscious(play.who):
        raise Refusal("That roll is for a conscious mortal with bashing in the last box.")
    roll_to_stay_conscious(play, play.who)
