"""The actions of a fight that are not attacks: moving, aiming and dodging."""

from __future__ import annotations

from gloaming.engine.dice.request import Request
from gloaming.engine.model.gametime import MINUTE
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.actions import IN_A_FIGHT
from gloaming.engine.systems.framework.conditions import inflict, use_up
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.sundown.pools import without_threshold
from gloaming.engine.systems.sundown.rounds import AIMING, DODGING, MOVING, PACES, RoundsWithPasses


def _for_a_round(play: Play, who: Character, name: str, level: int = 1) -> None:
    """In a fight it ends as the bearer's first turn of the next round begins, so that extra passes keep it."""
    if play.fight_of(who):
        # The clock may be moved on with no turn being taken.
        inflict(play, who, name, level=level, until="fight", ends_at=play.clock + 2 * RoundsWithPasses.round_seconds)
    else:
        inflict(play, who, name, level=level, until="round")


@command(
    "move",
    "Choose a pace for the round; anything faster than careful costs dice",
    example="move jog",
    key="m",
    cost="free",
    **IN_A_FIGHT,
)
def move(play: Play, pace: str = arg.choice(tuple(PACES))) -> None:
    use_up(play, play.who, *MOVING)
    if PACES[pace]:
        _for_a_round(play, play.who, PACES[pace])
    else:
        play.tell(f"{play.who} moves carefully")


@command(
    "aim",
    "Treat the target of your next shot as one range closer",
    key="i",
    cost="simple",
    relevant=lambda play, who: not who.has(AIMING) and any(weapon["range"] for weapon in who.items("weapons")),
    **IN_A_FIGHT,
)
def aim(play: Play) -> None:
    if play.who.has(AIMING):
        play.forbid(f"{play.who} is aiming already.")
    held = play.who.condition(AIMING)
    inflict(play, play.who, AIMING, level=held.level + 1 if held else 1, ends_at=play.clock + MINUTE)


@command(
    "dodge", "For a round, add your hits less 1 to the threshold to hit you", key="d", cost="complex", **IN_A_FIGHT
)
def dodge(play: Play, skill: str = arg.choice(("combat", "athletics"), default=""), mods: Request = arg.mods()) -> None:
    who = play.who
    skill = skill or max(("combat", "athletics"), key=who.rating)
    hits = play.roll(
        without_threshold(play.pool(who, f"agility + {skill}", mods, label="Dodge", tags=["dodge"]))
    ).successes
    if hits > 1:
        _for_a_round(play, who, DODGING, hits - 1)
    else:
        play.tell(f"{who} is no harder to hit")
