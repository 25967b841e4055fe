"""What a new night, the end of a game session and downtime bring."""

from __future__ import annotations

from gloaming.engine.model.gametime import DAY
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.kit.conditions import inflict
from gloaming.engine.systems.kit.harm import heal
from gloaming.engine.systems.kit.play import Play
from gloaming.engine.systems.kit.prompts import ask, waiting, withdraw
from gloaming.engine.systems.v5.blood import night_of
from gloaming.engine.systems.v5.schema import SUPERFICIAL


def _offer(play: Play, who: Character, command: str, text: str) -> None:
    if not waiting(play, command, who):
        ask(play, who, command, text, {"roll": f"{who.ref}: {command}", "skip": ""})


def scene_ends(play: Play) -> None:
    """An attack or an influence that nobody answered does not follow its target into the next scene."""
    for topic in ("defence", "pressure", "influence"):
        withdraw(play, topic)


def session_ends(play: Play) -> None:
    for who in play.cast(having="willpower"):
        rested = max(who.rating("composure"), who.rating("resolve"))
        heal(play, who, rested, SUPERFICIAL, track="willpower", cause="a new session")
    for who in play.cast(having="stains"):
        if who.rating("stains"):
            _offer(play, who, "remorse", f"{who} has Stains. Roll for Remorse?")
    for who in play.cast(having="conditions"):
        if who.has("Addicted") and who.recall("indulged_in", 0) != play.session:
            craving = who.condition("Craving")
            inflict(play, who, "Craving", level=craving.level + 1 if craving else None)


def time_passes(play: Play, seconds: int) -> None:
    """The living heal by whole days, and each dusk offers the players' vampires their waking."""
    if seconds >= DAY:
        for who in play.cast(having="health"):
            if not who.is_vampire:
                heal(play, who, who.rating("stamina") * (seconds // DAY), SUPERFICIAL, cause="rest")
    if night_of(play.clock) > night_of(play.clock - seconds):
        for who in play.party():
            if who.is_vampire and not play.system.fight.is_out(who):
                _offer(play, who, "wake", f"Night falls. Does {who} rouse the Blood to wake?")
