"""Rules of thumb and one-off feats: minimum ratings, objects and quick opponents."""

from __future__ import annotations

from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import key_of
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.cast import add_character
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.nwod import gear, weapons
from gloaming.engine.systems.nwod.groups import named_command
from gloaming.engine.systems.shared_commands.roll import ROLLING

_NEW_OPPONENT = {"group": "Characters", "access": "storyteller"}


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


@named_command("speed", "Say how far a character moves, and what they can carry")
def speed(play: Play) -> None:
    who = play.who
    load = f"{who.rating('carried')} of {gear.POUNDS_A_DOT * who.rating('strength')} pounds"
    play.confide(who, f"{who} has Speed {who.rating('speed')} yards a turn, carrying {load}")


@named_command("throw-range", "Work out how far an object of a Size can be thrown", example="throw-range 1 aerodynamic")
def throw_range(play: Play, size: int = arg.number(default=1, high=50), aerodynamic: bool = arg.flag()) -> None:
    short = weapons.throwing_range(play.who, size, aerodynamic=aerodynamic)
    play.confide(play.who, f"{play.who} throws Size {size}: {short}/{2 * short}/{4 * short} yards")


@named_command(
    "structure", "Work out an object's Structure from its Durability and Size", example="structure 3 12", actor=False
)
def structure(play: Play, durability: int = arg.number(high=100), size: int = arg.number(high=100)) -> None:
    play.tell(f"Durability {durability} + Size {size} = Structure {durability + size}")


def _skill_words(play: Play) -> dict[str, str]:
    return {row["skill"]: row["name"] for row in play.tables["power_levels"].rows if row.get("skill")}


def _titled(name: str) -> str:
    return name.title() if name == name.lower() else name


@command(
    "average",
    "Make an average human, with 3 in the skills after “primary” and 1 in the rest",
    example="average Clerk primary computer, persuasion",
    **_NEW_OPPONENT,
)
def average(play: Play, name: str = arg.name(), skills: str = arg.text(default="", keyword="primary")) -> None:
    fields = [field for field in play.schema.fields.values() if not field.kinds]
    dots = {field.key: 1 for field in fields if field.section == "skills"}
    for skill in filter(None, map(key_of, skills.split(","))):
        if skill not in dots:
            raise Refusal(f"There is no skill “{skill[:40]}”. Write whole names, with commas between them.")
        dots[skill] = 3
    attributes = {field.key: 2 for field in fields if field.section == "attributes"}
    who = add_character(play, {"name": _titled(name), "kind": "mortal", "attributes": attributes, "skills": dots})
    play.tell(f"{who} joins the cast, hidden until revealed or in a fight")


@command(
    "opponent",
    "Make an opponent of a power level, from minimal to eternal",
    example="opponent excellent Duellist",
    **_NEW_OPPONENT,
)
def opponent(
    play: Play,
    level: str = arg.choice(lambda play: play.tables["power_levels"].names, aliases=_skill_words),
    name: str = arg.name(),
) -> None:
    dice = max(-19, min(200, play.tables["power_levels"].row(level)["dice"]))
    sheet = {"name": _titled(name), **play.system.opponent(max(1, dice)), "handicap": max(0, 1 - dice) or None}
    who = add_character(play, sheet)
    play.confide(who, f"{who} joins the cast with a pool of {dice}, hidden until revealed or in a fight")
