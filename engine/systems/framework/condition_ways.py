"""A condition whose bearer chooses what it falls on, such as the Attribute that it lowers."""

from __future__ import annotations

from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import key_of
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.conditions import Condition
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.prompts import ask, standing_answer, withdraw


def ask_for_a_way(play: Play, who: Character, held: Condition) -> None:
    """It takes one for each level, and the question's topic is its name."""
    forget_question(play, who, held)
    left = [way for way in held.choose if way not in held.ways]
    if not left or len(held.ways) >= held.level:
        return
    if standing := standing_answer(who, key_of(held.name), left):
        _take(play, who, held, standing)
        return
    place = f" ({len(held.ways) + 1} of {held.level})" if held.level > 1 else ""
    answers = {way: choose_way.by(who, held.name, way) for way in left}
    ask(play, who, key_of(held.name), f"{who} has {held.name}. What does it fall on{place}?", answers)


def forget_question(play: Play, who: Character, held: Condition) -> None:
    withdraw(play, key_of(held.name), who)


def _take(play: Play, who: Character, held: Condition, way: str) -> None:
    held = held._replace(way=", ".join([*held.ways, way]))
    who.set_item("conditions", held.name, way=held.way)
    play.confide(who, f"{who}: {held.name} falls on {way}", tone="mixed")
    ask_for_a_way(play, who, held)


@command("choose way", "Say what a condition falls on", access="rules")
def choose_way(play: Play, condition: str = arg.text(), way: str = arg.text()) -> None:
    if (held := play.who.condition(condition)) is None:
        raise Refusal(f"{play.who} no longer has {condition}.")
    _take(play, play.who, held, way)
