"""The frenzy that Hunger 5 brings."""

from __future__ import annotations

from collections.abc import Iterator

from gloaming.engine.model.invocation import Invocation
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.coterie.health import is_down
from gloaming.engine.systems.coterie.sheet import FRENZY, MOST_HUNGER
from gloaming.engine.systems.framework.conditions import inflict
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.prompts import ask, waiting
from gloaming.engine.systems.framework.timers import Timer, each_turn
from gloaming.engine.systems.shared_commands.harm import condition


def face_frenzy(play: Play, who: Character) -> None:
    """Hunger 5 brings a frenzy, or under the house rule the choice of rolling against it."""
    if who.has(FRENZY):
        return
    if not play.house_rule("frenzy_roll"):
        inflict(play, who, FRENZY)
    elif not (is_down(who) or waiting(play, "frenzy", who)):
        choices = {"resist": Invocation("chill", who.id, {"frenzy": True}), "yield": condition.by(None, [who], FRENZY)}
        ask(play, who, "frenzy", f"{who} is starving. Stay Chill, or yield to frenzy?", choices)


def timers(play: Play, who: Character) -> Iterator[Timer]:
    """Under the house rule, frenzy must be held off again each turn: by an opponent, only in a fight."""
    if who.rating("hunger") < MOST_HUNGER or not play.house_rule("frenzy_roll"):
        return
    is_settled = who.has(FRENZY) or is_down(who) or waiting(play, "frenzy", who)
    if not is_settled and (who.player or play.fight_of(who)):
        yield each_turn("frenzy", lambda: face_frenzy(play, who))
