"""The commands that make a quick opponent."""

from __future__ import annotations

from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import key_of
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.cast import add_character
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play

_NEW_OPPONENT = {"group": "Characters", "access": "storyteller"}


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
