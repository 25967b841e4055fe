"""Raising a Physical Attribute with blood, for the scene."""

from __future__ import annotations

from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import label_of
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.v20 import spending
from gloaming.engine.systems.v20.command_groups import OF_THE_BLOOD
from gloaming.engine.systems.v20.derived_traits import PHYSICAL
from gloaming.engine.systems.v20.health import is_down
from gloaming.engine.systems.v20.sheet import BLOODED


@command(
    "boost",
    "Raise a Physical Attribute for the scene, at 1 blood a dot",
    example="boost strength 1",
    key="B",
    kinds=BLOODED,
    relevant=lambda play, who: who.rating("blood") > 0 and not is_down(who),
    **OF_THE_BLOOD,
)
def boost(play: Play, attribute: str = arg.choice(PHYSICAL), dots: int = arg.number(default=1, low=1, high=10)) -> None:
    who, key, label = play.who, f"blood_{attribute}", label_of(attribute)
    if who.base(key) + dots > who.ceiling(key):
        raise Refusal(f"Blood adds at most {who.ceiling(key)} dots.")
    if who.rating(attribute) + dots > who.ceiling(attribute) + 1:
        play.forbid(f"Blood raises {who}'s {label} no higher than {who.ceiling(attribute) + 1}.")
    spending.pay(play, who, "blood", dots)
    who.adjust(key, dots)
    play.confide(who, f"{who}: {label} is {who.rating(attribute)} for the scene", tone="good")


def end_boosts(play: Play) -> None:
    for attribute in PHYSICAL:
        for who in play.cast(having=f"blood_{attribute}"):
            was_raised = who.base(f"blood_{attribute}")
            who.put((f"blood_{attribute}",), None)
            if was_raised:
                play.confide(who, f"{who}: {label_of(attribute)} falls back to {who.rating(attribute)}")
