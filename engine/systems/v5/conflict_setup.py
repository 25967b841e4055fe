"""Opening a conflict: what each side wants and risks, the ground, the light, and where everyone stands."""

from __future__ import annotations

from gloaming.engine.model.documents import TABLE
from gloaming.engine.model.errors import Refusal
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.conditions import inflict, relieve
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.turns import fight_with, the_fight
from gloaming.engine.systems.v5.command_groups import FREE, STORYTELLER
from gloaming.engine.systems.v5.pools import FOOTING
from gloaming.engine.systems.v5.positioning import HEAVY_COVER, LIGHT, PARTIAL_COVER, take_cover

_LIGHT_NAMES = {"low light": "low", "pitch dark": "dark"}
_SHELTERS = {"concealed": "Concealed", "partial cover": PARTIAL_COVER, "heavy cover": HEAVY_COVER}


def _sides(play: Play) -> list[str]:
    """The named sides, and everyone whom the players can see."""
    fight, seen = the_fight(play), [who for who in play.combatants() if not who.hidden]
    return [*filter(None, (fight.labels(who.id).get("side") for who in seen)), *(who.name for who in seen)]


def _side_named(play: Play, side: str) -> Character | str:
    return next((who for who in play.combatants() if who.name == side and not who.hidden), side)


def _set_surroundings(play: Play, aspect: str, level: str, *, is_usual: bool) -> None:
    play.put(TABLE, (aspect,), None if is_usual else level)
    if fight := play.fight:
        fight.set_fact(aspect.capitalize(), "" if is_usual else level)
    play.tell(f"{aspect.capitalize()}: {level}")


def _establish(play: Play, heading: str, text: str, otherwise: str = "nothing of note") -> None:
    the_fight(play).set_fact(heading, text)
    play.tell(f"{heading}: {text or otherwise}")


_SIDE = arg.choice(_sides)
_TEXT = arg.text(default="")


@command("wants", "Say what a side or a combatant wants", example="wants NAME The van", **STORYTELLER)
def wants(play: Play, side: str = _SIDE, text: str = _TEXT) -> None:
    _establish(play, f"{_side_named(play, side)} wants", text)


@command("risks", "Say what a side or a combatant stands to lose", example="risks NAME Face", **STORYTELLER)
def risks(play: Play, side: str = _SIDE, text: str = _TEXT) -> None:
    _establish(play, f"{_side_named(play, side)} risks", text)


@command("terrain", "Say what the surroundings offer", example="terrain Crates", **STORYTELLER)
def terrain(play: Play, text: str = arg.text(default="")) -> None:
    # The rulebook's name for bad footing is difficult terrain.
    if FOOTING.get(ground := text.lower().removesuffix(" terrain")):
        footing(play, ground)
    else:
        _establish(play, "Terrain", text)


@command(
    "light", "Set the scene's light: low is +1 difficulty to attack, and dark +2", example="light low", **STORYTELLER
)
def light(play: Play, level: str = arg.choice(tuple(LIGHT), aliases=lambda play: _LIGHT_NAMES)) -> None:
    _set_surroundings(play, "light", level, is_usual=not LIGHT[level])


@command(
    "footing",
    "Set the scene's ground: difficult costs Athletics a die, and treacherous two",
    example="footing difficult",
    **STORYTELLER,
)
def footing(play: Play, ground: str = arg.choice(tuple(FOOTING))) -> None:
    _set_surroundings(play, "footing", ground, is_usual=not FOOTING[ground])


@command(
    "position",
    "Say who is exposed, concealed (by 1 or 2), in cover or cut off; it costs no action",
    example="position NAME partial cover",
    **STORYTELLER,
)
def position(
    play: Play,
    who: list[Character] = arg.characters(),
    place: str = arg.choice(("exposed", *_SHELTERS, "cut off", "normal")),
    level: int | None = arg.number(default=None, low=1, high=2),
) -> None:
    if level and place != "concealed":
        raise Refusal("Only concealment has a level.")
    for one in who:
        if place in ("exposed", "normal"):
            ended = [*_SHELTERS.values(), "In the Open"]
            if place == "normal":
                ended.append("Cut Off")
            relieve(play, one, *ended)
        elif place in _SHELTERS:
            relieve(play, one, "In the Open")
        if place.endswith("cover"):
            take_cover(play, one, _SHELTERS[place])
        elif place != "normal":
            inflict(play, one, {**_SHELTERS, "exposed": "In the Open", "cut off": "Cut Off"}[place], level=level)


@command("goal", "Say what you are after, and keep it beside your name", **FREE)
def goal(play: Play, text: str = arg.text(default="")) -> None:
    fight_with(play, play.who).set_label(play.who.id, "goal", text)
    play.tell(f"{play.who}'s goal: {text or 'none'}")
