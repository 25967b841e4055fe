"""Preparing a fight, and beginning it. What these need is imported when one is played."""

from __future__ import annotations

from gloaming.engine.model import limits
from gloaming.engine.model.documents import TABLE, named
from gloaming.engine.model.errors import Incomplete, Refusal
from gloaming.engine.model.text import fold
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play

_SETTINGS = {"group": "Encounters", "access": "storyteller"}
_NOTHING = ("none", "nothing")


def _names(play: Play) -> list[str]:
    return [doc["name"] for doc in play.get(TABLE, "encounters", default=())]


def _side_names(sides: str) -> dict[str, str]:
    ours, _, theirs = (part.strip() for part in sides.partition(" vs "))
    if not (ours and theirs) or fold(ours) == fold(theirs):
        raise Incomplete("Give each side a name of its own, as in: sides The coterie vs The dock crew")
    return {"our_side": ours, "their_side": theirs}


@command(
    "encounter",
    "Prepare a fight in secret, or change one thing about it; a terrain or stakes of none takes that away",
    example="encounter Ambush with party vs 3 TEMPLATE",
    **_SETTINGS,
)
def encounter(
    play: Play,
    name: str = arg.name(known=_names, whole=True),
    who: str = arg.text(default="", keyword="with"),
    sides: str = arg.text(default="", keyword="sides"),
    terrain: str = arg.text(default="", keyword="terrain"),
    stakes: str = arg.text(default="", keyword="stakes"),
) -> None:
    from gloaming.engine.table import encounters as prepared
    from gloaming.engine.table.lineup import read_sides

    play.keep_secret()
    if not fold(name) or len(name) > limits.NAME:
        raise Refusal(f"An encounter's name has 1 to {limits.NAME} letters.")
    if who:
        ours, theirs = read_sides(play, who)
        known = prepared.exactly_named(play, name) or prepared.Encounter(name)
        changed = known._replace(ours=ours, theirs=theirs)
    else:
        changed = prepared.encounter_named(play, name)
    if not (who or sides or terrain or stakes):
        play.reply(changed.text)
        return
    words = {key: text for key, text in (("terrain", terrain), ("stakes", stakes)) if text}
    changes = {key: "" if text.lower() in _NOTHING else text for key, text in words.items()}
    changed = changed._replace(**changes, **(_side_names(sides) if sides else {}))
    prepared.save(play, changed)
    play.aside(f"Prepared · {changed.text}")


@command("encounters", "List the prepared fights", **_SETTINGS)
def encounters(play: Play) -> None:
    from gloaming.engine.table import encounters as prepared

    for one in prepared.encounters(play):
        play.reply(" · ".join(filter(None, [one.text, prepared.fault_in(play, one)])))
    if not _names(play):
        play.reply(f"None is prepared. {prepared.HOW_TO_PREPARE}")


@command(
    "begin",
    "Begin a prepared fight: spawn its opponents, set its sides, terrain and stakes, and roll initiative",
    example="begin ENCOUNTER",
    kind="fight",
    **_SETTINGS,
)
def begin(play: Play, encounter: str = arg.name(known=_names, whole=True)) -> None:
    from gloaming.engine.table import encounters as prepared

    prepared.begin(play, prepared.encounter_named(play, encounter))


@command("scrap", "Throw a prepared fight away", example="scrap ENCOUNTER", **_SETTINGS)
def scrap(play: Play, encounter: str = arg.name(known=_names, whole=True)) -> None:
    from gloaming.engine.table import encounters as prepared

    name = prepared.encounter_named(play, encounter).name
    play.keep_secret()
    play.put(TABLE, (prepared.ENCOUNTERS, named(name)), None)
    play.aside(f"Scrapped · {name}")


@command(
    "simulate",
    "See how a fight would go, by playing it many times: name two sides, or a prepared encounter",
    example="simulate party vs 3 TEMPLATE",
    **_SETTINGS,
)
def simulate(play: Play, fight: str = arg.text(offers=_names)) -> None:
    """The app opens its simulator on the first reply. Anywhere else the second reply says where to find one."""
    from gloaming.engine.table.encounters import meant_by

    title, lineup, _ = meant_by(play, fight)
    play.reply(title or lineup.text)
    play.reply("The simulator is a screen of the terminal app. With no screen, run: gloaming simulate DIR FIGHT")
