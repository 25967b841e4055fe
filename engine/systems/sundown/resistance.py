"""Resistance tests, whose hits come off an attacker's."""

from __future__ import annotations

from gloaming.engine.dice.request import Request
from gloaming.engine.model.rolls import Pool
from gloaming.engine.model.text import counted
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.actions import check_other
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.shared_commands.roll import ROLLING
from gloaming.engine.systems.sundown import dying
from gloaming.engine.systems.sundown.pools import PASSIVE, without_threshold

_RESISTANCES = {"physical": "strength", "mental": "intuition", "social": "willpower"}
_KINDS_BY_ATTRIBUTE = {attribute: kind for kind, attribute in _RESISTANCES.items()}


def resistance_pool(
    play: Play, who: Character, kind: str, mods: Request | None = None, at: Character | None = None
) -> Pool:
    traits = _RESISTANCES[kind] + (" + edge" if who.rating("edge") or who.flat_pool else "")
    return without_threshold(
        play.pool(who, traits, mods, label=f"Resist, {kind}", tags=["resistance", "resist", PASSIVE], at=at)
    )


def _hits_left_text(hits: int) -> str:
    return f"{counted(hits, 'hit')} left" if hits > 0 else "no hits left, so the attempt fails"


@command(
    "resist",
    "Roll Strength, Intuition or Willpower with Edge, free; its hits come off the attacker's",
    example="resist mental 3",
    group=ROLLING,
    actor=True,
    even_down=True,
)
def resist(
    play: Play,
    kind: str = arg.choice(tuple(_RESISTANCES), aliases=lambda play: _KINDS_BY_ATTRIBUTE),
    hits: int | None = arg.number(default=None, high=100),
    mods: Request = arg.mods(),
) -> None:
    dying.check_alive(play, play.who)
    roll = play.roll(resistance_pool(play, play.who, kind, mods))
    if hits is not None:
        play.tell(f"{play.who} resists: {_hits_left_text(hits - roll.successes)}", "mixed")


@command(
    "overcome",
    "Roll a pool against another character's resistance",
    example="overcome POOL vs NAME social",
    group=ROLLING,
    actor=True,
)
def overcome(
    play: Play,
    pool: Request = arg.pool(),
    target: Character = arg.character(keyword="vs"),
    kind: str = arg.choice(tuple(_RESISTANCES), whole=True),
) -> None:
    check_other(play.who, target)
    mine, theirs = (
        without_threshold(play.pool(play.who, pool, at=target)),
        resistance_pool(play, target, kind, at=play.who),
    )
    hits = play.roll(mine, rival=theirs).successes - play.roll(theirs).successes
    play.tell(f"{play.who} against {target}: {_hits_left_text(hits)}", "good" if hits > 0 else "bad")
