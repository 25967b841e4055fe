"""What a new night, the end of a game session and downtime bring."""

from __future__ import annotations

from gloaming.engine.model.documents import TABLE
from gloaming.engine.model.prompt import Question
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.conditions import inflict
from gloaming.engine.systems.framework.harm import heal
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.prompts import SUGGESTION, ask, waiting, withdraw
from gloaming.engine.systems.v5.blood import wake
from gloaming.engine.systems.v5.hazards import TERROR
from gloaming.engine.systems.v5.health import SUPERFICIAL, is_dead
from gloaming.engine.systems.v5.hunting import PREY
from gloaming.engine.systems.v5.morality import remorse


def scene_ends(play: Play) -> None:
    """An influence ends with the scene, and the question of defying it does too. So do prey and fear."""
    for topic in ("influence", PREY, TERROR, SUGGESTION):
        withdraw(play, topic)
    for aspect in ("light", "footing"):
        play.put(TABLE, (aspect,), None)


def session_ends(play: Play) -> None:
    for who in play.cast(having="willpower"):
        rested = max(who.rating("composure"), who.rating("resolve"))
        heal(play, who, rested, SUPERFICIAL, track="willpower", cause="a new session")
    for who in play.cast(having="stains"):
        if who.rating("stains") and not (is_dead(who) or waiting(play, "remorse", who)):
            ask(play, who, "remorse", f"{who} has Stains. Roll for Remorse?", {"roll": remorse.by(who), "skip": None})
    for who in play.cast(having="conditions"):
        if who.has("Addicted") and who.recall("indulged_in", 0) != play.session:
            craving = who.condition("Craving")
            inflict(play, who, "Craving", level=craving.level + 1 if craving else None)


def waking(who: Character, nights: int) -> Question:
    tonight = wake.by(who, asked=True)
    if nights == 1:
        return Question("wake", f"Night falls. Does {who} rouse the Blood to wake?", {"roll": tonight, "skip": None})
    text = f"{nights} nights have begun. Roll {who}'s waking for each, or only tonight's if they fed in between?"
    return Question("wake", text, {"roll": wake.by(who, nights, asked=True), "fed": tonight, "skip": None})
