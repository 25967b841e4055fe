"""Damage, healing and conditions, set by hand."""

from __future__ import annotations

from typing import Any

from gloaming.engine.effects.wording import what_it_modifies, what_it_prevents
from gloaming.engine.model.documents import TABLE, named
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import fold, label_of
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.conditions import MOMENTS, condition_from
from gloaming.engine.sheet.items import overlaid
from gloaming.engine.sheet.schema import TrackSpec
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework import harm
from gloaming.engine.systems.framework.conditions import inflict, relieve
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.prompts import ask_leave
from gloaming.engine.systems.framework.selectors import selector_named, selectors

HARM = "Harm and conditions"


def _types(play: Play) -> list[str]:
    return list(dict.fromkeys(kind for spec in play.schema.tracks.values() for kind in spec.types))


_TARGETS = arg.characters(own=True)
_BOXES = arg.number(default=1, low=1)
_KIND = arg.choice(_types, default="")
_TRACK = arg.choice(lambda play: play.schema.tracks, default="")


def _track(play: Play, track: str, kind: str) -> TrackSpec:
    spec = play.schema.tracks[track] if track else play.schema.health
    if kind and kind not in spec.types:
        raise Refusal(f"{spec.label} takes no {kind} damage.")
    return spec


@command("damage", "Mark boxes, with no armour, soak or halving", example="damage NAME 2", group=HARM, edits=True)
def damage(
    play: Play, targets: list[Character] = _TARGETS, boxes: int = _BOXES, kind: str = _KIND, track: str = _TRACK
) -> None:
    spec = _track(play, track, kind)
    for who in targets:
        harm.harm(play, who, boxes, kind or spec.types[0], track=spec.key)


@command(
    "heal", "Clear boxes, the lightest first unless a type is named", example="heal NAME 1", group=HARM, edits=True
)
def heal(
    play: Play, targets: list[Character] = _TARGETS, boxes: int = _BOXES, kind: str = _KIND, track: str = _TRACK
) -> None:
    spec = _track(play, track, kind)
    if not sum(harm.heal(play, who, boxes, kind, track=spec.key) for who in targets):
        wanted = f"{kind} damage" if kind else "damage"
        raise Refusal(f"There is no {wanted} to heal on that {spec.label} track.")


@command(
    "condition",
    "Give a condition from the tables, or one of your own in quotes",
    example='condition NAME "Drenched" mod -1 until scene',
    group=HARM,
    key="c",
    edits=True,
)
def condition(
    play: Play,
    targets: list[Character] = _TARGETS,
    name: str = arg.name(known=lambda play: play.tables["conditions"].names),
    level: int | None = arg.number(default=None, low=1, high=20),
    until: str | None = arg.choice(MOMENTS, default=None, keyword="until"),
    of: Character | None = arg.character(default=None, keyword="of"),
    rounds: int | None = arg.number(default=None, keyword="rounds", low=1),
    lasting: int | None = arg.duration(default=None, keyword="for"),
    dice: int | None = arg.number(default=None, keyword="mod", low=-20, high=20),
    on: str = arg.name(default="all", keyword="on", known=selectors, whole=True),
) -> None:
    typed_rounds, typed_time = rounds, lasting
    details: dict[str, Any] = {"level": level, "until": until, "of": of.id if of else None}
    if of and not until:
        details["until"] = "turn"
    if lasting and play.fight and not lasting % play.system.fight.round_seconds and lasting <= 60:
        rounds, lasting = lasting // play.system.fight.round_seconds, None
    if rounds:
        details |= {"until": details["until"] or "turn", "times": rounds}
    if lasting:
        details |= {"until": until or "", "ends_at": play.clock + lasting}
    if dice:
        details["modifiers"] = [{"on": selector_named(play, on, targets), "dice": dice}]
    elif on != "all":
        raise Refusal("Say how many dice it gives or takes there, as in: mod -1")
    if dice and dice > 0 and not play.has_authority:
        wanted = condition.by(
            play.actor,
            targets,
            name,
            level=level,
            until=until,
            of=of,
            rounds=typed_rounds,
            lasting=typed_time,
            dice=dice,
            on=on,
        )
        ask_leave(play, "new effect", wanted, f"brings in {label_of(name)}")
        return
    for who in targets:
        inflict(play, who, label_of(name), **{key: value for key, value in details.items() if value is not None})


def _held_conditions(play: Play) -> list[str]:
    return [*{held.name: None for who in play.args["targets"] for held in who.conditions}, "all"]


@command(
    "clear",
    "End a condition, or all of them",
    example="clear NAME all",
    aliases=("uncondition",),
    group=HARM,
    edits=True,
)
def clear(play: Play, targets: list[Character] = _TARGETS, name: str = arg.choice(_held_conditions)) -> None:
    ended = [
        relieve(play, who, *(held.name for held in who.conditions if name == "all" or fold(held.name) == fold(name)))
        for who in targets
    ]
    if not any(ended):
        raise Refusal("There is no condition to end.")


@command(
    "everywhere",
    "Put a condition on the scene, so that it is on everyone until the scene ends; off lifts it",
    example='everywhere "Downpour" mod -1 on physical',
    group=HARM,
    access="storyteller",
)
def everywhere(
    play: Play,
    name: str = arg.name(known=lambda play: play.tables["conditions"].names),
    level: int | None = arg.number(default=None, low=1, high=20),
    dice: int = arg.number(default=0, keyword="mod", low=-20, high=20),
    on: str = arg.name(default="all", keyword="on"),
    off: bool = arg.flag(),
) -> None:
    place, row = ("conditions", named(name)), play.tables["conditions"].find(name)
    if off:
        if not play.get(TABLE, *place):
            raise Refusal(f"The scene has no {label_of(name)}.")
        play.put(TABLE, place, None)
        play.tell(f"Everywhere: {label_of(name)} ends")
        return
    if row and row.get("helpless"):
        raise Refusal(f"{row['name']} puts its bearer down, so give it to characters by name: condition")
    modifiers = [{"on": selector_named(play, on, play.cast()), "dice": dice}] if dice else None
    play.put(TABLE, place, {"name": label_of(name), "level": level, "modifiers": modifiers})
    held = condition_from(overlaid(row or {}, play.get(TABLE, *place)))
    prevented = what_it_prevents(held)
    effects = [f"no {prevented}" if prevented else "", what_it_modifies(held, own=play.schema.effect_words)]
    play.tell(" · ".join(filter(None, [f"Everywhere: {held.title}", *effects])), "mixed")
