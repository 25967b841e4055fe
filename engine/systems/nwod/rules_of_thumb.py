"""What is worked out with no roll: minimum ratings, Speed, throwing range and Structure."""

from __future__ import annotations

from gloaming.engine.model.text import key_of
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.nwod import gear, weapons
from gloaming.engine.systems.nwod.command_groups import named_action_command
from gloaming.engine.systems.shared_commands.roll import ROLLING


@command(
    "minimum", "Succeed without dice if a trait is high enough", example="minimum TRAIT 3", group=ROLLING, actor=True
)
def minimum(
    play: Play,
    trait: str = arg.choice(lambda play: [field.label for field in play.who.fields if field.rolls]),
    rating: int = arg.number(low=1, high=20),
) -> None:
    who = play.who
    held = who.rating(key_of(trait))
    verdict = f"{who} {'succeeds' if held >= rating else 'falls short'}"
    play.confide(who, f"{verdict}: {trait} {held}, and it needs {rating}", verdict, "good" if held >= rating else "bad")


@named_action_command("speed", "Say how far a character moves, and what they can carry")
def speed(play: Play) -> None:
    who = play.who
    load = f"{who.rating('carried')} of {gear.POUNDS_A_DOT * who.rating('strength')} pounds"
    play.confide(who, f"{who} has Speed {who.rating('speed')} yards a turn, carrying {load}")


@named_action_command(
    "throw-range", "Work out how far an object of a Size can be thrown", example="throw-range 1 aerodynamic"
)
def throw_range(play: Play, size: int = arg.number(default=1, high=50), aerodynamic: bool = arg.flag()) -> None:
    short = weapons.throwing_range(play.who, size, aerodynamic=aerodynamic)
    play.confide(play.who, f"{play.who} throws Size {size}: {short}/{2 * short}/{4 * short} yards")


@named_action_command(
    "structure", "Work out an object's Structure from its Durability and Size", example="structure 3 12", actor=False
)
def structure(play: Play, durability: int = arg.number(high=100), size: int = arg.number(high=100)) -> None:
    play.tell(f"Durability {durability} + Size {size} = Structure {durability + size}")
