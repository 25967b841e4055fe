"""Opening a conflict: what each side wants and risks, the ground, the light, and where everyone stands."""

from __future__ import annotations

from gloaming.engine.model import command as arg
from gloaming.engine.model.command import command
from gloaming.engine.model.errors import Refusal
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.kit.conditions import inflict, relieve
from gloaming.engine.systems.kit.play import Play
from gloaming.engine.systems.kit.turns import fight_with, the_fight
from gloaming.engine.systems.v5.declaring import FREE, STORYTELLER
from gloaming.engine.systems.v5.pools import FOOTING
from gloaming.engine.systems.v5.situation import HEAVY_COVER, LIGHT, PARTIAL_COVER, take_cover

_SHELTERS = {"concealed": "Concealed", "partial cover": PARTIAL_COVER, "heavy cover": HEAVY_COVER}


def _sides(play: Play) -> list[str]:
    """The named sides, and everyone whom the players can see."""
    fight, seen = the_fight(play), [who for who in play.combatants() if not who.hidden]
    return [*filter(None, (fight.labels(who.id).get("side") for who in seen)), *(who.name for who in seen)]


def _establish(play: Play, heading: str, text: str, otherwise: str = "nothing of note") -> None:
    the_fight(play).set_fact(heading, text)
    play.tell(f"{heading}: {text or otherwise}")


_SIDE = (arg.choice("side", _sides), arg.text(default=""))


@command("wants", "Say what a side or a combatant wants", *_SIDE, example="wants NAME The van", **STORYTELLER)
def wants(play: Play, side: str, text: str) -> None:
    _establish(play, f"{side} wants", text)


@command("risks", "Say what a side or a combatant stands to lose", *_SIDE, example="risks NAME Face", **STORYTELLER)
def risks(play: Play, side: str, text: str) -> None:
    _establish(play, f"{side} risks", text)


@command("terrain", "Say what the surroundings offer", arg.text(default=""), example="terrain Crates", **STORYTELLER)
def terrain(play: Play, text: str) -> None:
    _establish(play, "Terrain", text)


@command(
    "light",
    "Set the light: low is +1 difficulty to attack, and dark +2",
    arg.choice("level", tuple(LIGHT)),
    example="light low",
    **STORYTELLER,
)
def light(play: Play, level: str) -> None:
    _establish(play, "Light", level if LIGHT[level] else "", level)


@command(
    "footing",
    "Set the ground: difficult costs Athletics a die, and treacherous two",
    arg.choice("ground", tuple(FOOTING)),
    example="footing difficult",
    **STORYTELLER,
)
def footing(play: Play, ground: str) -> None:
    _establish(play, "Footing", ground if FOOTING[ground] else "", ground)


@command(
    "position",
    "Say who is exposed, concealed (by 1 or 2), in cover or cut off; it costs no action",
    arg.character("who", many=True),
    arg.choice("place", ("exposed", *_SHELTERS, "cut off", "normal")),
    arg.number("level", default=None, low=1, high=2),
    example="position NAME partial cover",
    **STORYTELLER,
)
def position(play: Play, who: list[Character], place: str, level: int | None) -> None:
    if level and place != "concealed":
        raise Refusal("Only concealment has a level.")
    for one in who:
        if place in ("exposed", "normal"):
            relieve(play, one, *_SHELTERS.values(), "In the Open", *["Cut Off"] * (place == "normal"))
        elif place in _SHELTERS:
            relieve(play, one, "In the Open")
        if place.endswith("cover"):
            take_cover(play, one, _SHELTERS[place])
        elif place != "normal":
            inflict(play, one, {**_SHELTERS, "exposed": "In the Open", "cut off": "Cut Off"}[place], level=level)


@command("goal", "Say what you are after, and keep it beside your name", arg.text(default=""), **FREE)
def goal(play: Play, text: str) -> None:
    fight_with(play, play.who).set_label(play.who.id, "goal", text)
    play.tell(f"{play.who}'s goal: {text or 'none'}")
