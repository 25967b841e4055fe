"""Rest, the Healing Test, and saving the dying."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import Any

from gloaming.engine.dice.request import Pick, Request
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.events import Harm, Healing
from gloaming.engine.model.gametime import DAY, MINUTE, duration_text
from gloaming.engine.model.rolls import Pool
from gloaming.engine.model.text import listed
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.actions import check_up, use_action
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.harm import looks_of
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.timers import Timer, repeating
from gloaming.engine.systems.shared_commands.harm import HARM
from gloaming.engine.systems.sundown import dying
from gloaming.engine.systems.sundown.dice import DICE_PER_BOUGHT_HIT
from gloaming.engine.systems.sundown.health import DAMAGE_TYPES, DYING, HEALTH, keep_layers, layers_of, marks_text
from gloaming.engine.systems.sundown.pools import PASSIVE, with_threshold

REST_TIMES = {"normal": 20 * MINUTE, "lethal": DAY, "aggravated": 3 * DAY}

_WORSE = {"normal": "lethal", "lethal": "aggravated"}
_HITS_TO_STABILISE = 3


def _healing_test(play: Play, who: Character, role: str, threshold: int, mods: Request | None = None) -> Pool:
    tags = ["healing", PASSIVE]
    if role == "stabilize":
        tags.append("stabilize")
    pool = play.pool(who, "edge + survival", mods, label="Healing Test", tags=tags, role=role)
    return with_threshold(play, pool, threshold)


def _change_layer(play: Play, who: Character, layer: str, marks: int, cause: str) -> None:
    """Rest works on one layer alone, which no count of boxes can say, so it records its own events."""
    looked, track = looks_of(play, who), who.track()
    who.set_track(keep_layers(who, layers_of(who, track).plus(layer, marks, track.boxes)))
    track, looks = who.track(), looks_of(play, who)
    standing: dict[str, Any] = {
        "track": HEALTH.label,
        "left": track.empty,
        "boxes": track.boxes,
        "state": HEALTH.state(who, track),
        "looks": "" if looks == looked else looks,
        "cause": cause,
    }
    if marks > 0:
        play.record(Harm(who.id, amount=marks, kind=layer, **standing))
    else:
        play.record(Healing(who.id, cleared={layer: -marks}, **standing))


def _rest(play: Play, who: Character, layer: str, passed: bool) -> None:
    healed = min(layers_of(who, who.track()).of(layer), 2 if passed or layer in _WORSE else 1)
    _change_layer(play, who, layer, -healed, f"{duration_text(REST_TIMES[layer])} of rest")
    if layer in _WORSE and not passed:
        _change_layer(play, who, _WORSE[layer], 1, "a failed Healing Test")


def _rest_in_downtime(play: Play, who: Character, layer: str) -> None:
    """Nobody has a turn in which to stabilize a patient, so a mark that worsens here starts no dying."""
    pool = _healing_test(play, who, f"{layer} healing", 1)
    can_buy = pool.total // DICE_PER_BOUGHT_HIT >= (pool.target or 0)
    _rest(play, who, layer, play.roll(pool.having(buy=1) if can_buy else pool).won)


def timers(play: Play, who: Character) -> Iterator[Timer]:
    if not who.track().filled or who.is_helpless or who.has(DYING):
        return
    layers = layers_of(who, who.track())
    for layer in filter(layers.of, DAMAGE_TYPES):
        yield repeating(layer, REST_TIMES[layer], partial(_rest_in_downtime, play, who, layer), at_rest=True)


def _layer_healed_in(time: int, named_layer: str) -> str:
    for layer, period in REST_TIMES.items():
        if period == time and named_layer in ("", layer):
            return layer
    periods = listed(f"{duration_text(period)} for {layer} marks" for layer, period in REST_TIMES.items())
    raise Refusal(f"One rest is {periods}. For any other time, the Storyteller uses downtime.")


@command(
    "rest",
    "Rest one period to heal 2 marks of a layer, the lightest unless named; a failed Healing Test worsens it",
    example="rest normal",
    group=HARM,
    actor=True,
    even_down=True,
)
def rest(
    play: Play,
    layer: str = arg.choice(DAMAGE_TYPES, default=""),
    mods: Request = arg.mods(),
    time: int | None = arg.duration(default=None, keyword="for"),
) -> None:
    who = play.who
    if who.is_helpless:
        check_up(play, who)
    if time is not None:
        layer = _layer_healed_in(time, layer)
    layers = layers_of(who, who.track())
    layer = layer or next((kind for kind in DAMAGE_TYPES if layers.of(kind)), "")
    if not layer or not layers.of(layer):
        raise Refusal(f"{who} has no {layer or 'wound'} marks to heal.")
    if play.fight_of(who):
        play.forbid("Nobody rests in a fight.")
    if who.has(DYING):
        play.forbid(f"{who} is beyond rest.")
    passed = play.roll(_healing_test(play, who, f"{layer} healing", 1, mods)).won
    _rest(play, who, layer, passed)
    play.confide(who, f"{who}'s marks: {marks_text(who)}")
    lethal_marks_gained = 1 if layer == "normal" and not passed else 0
    dying.track_changed(play, who, lethal_marks_gained)


@command(
    "stabilize",
    "Get 3 hits to save someone who is dying: Logic + Medicine, or your own Healing Test",
    example="stabilize NAME",
    aliases=("stabilise",),
    group=HARM,
    actor=True,
    key="s",
    usual_cost="complex",
    even_down=True,
    relevant=lambda play, who: any(one.has(DYING) and not one.hidden for one in (who, *play.combatants())),
)
def stabilize(
    play: Play,
    patient: Character | None = arg.character(default=None),
    specialty: str = arg.choice(lambda play: play.who.specialties("medicine"), default="", keyword="using"),
    mods: Request = arg.mods(),
) -> None:
    who, patient = play.who, patient or play.who
    dying.check_alive(play, who)
    if not patient.has(DYING):
        raise Refusal(f"{patient} is not dying.")
    if patient == who:
        pool = _healing_test(play, who, "stabilize", _HITS_TO_STABILISE, mods)
    else:
        use_action(play, who, "complex")
        traits = Request((Pick("logic"), Pick("medicine", specialty)))
        pool = play.pool(who, traits, mods, label=f"Stabilize {patient}", tags=["stabilize"], at=patient)
        pool = with_threshold(play, pool, _HITS_TO_STABILISE)
    if play.roll(pool).won:
        dying.stabilise(play, patient)
