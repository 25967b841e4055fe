"""Teamwork: each helper rolls, and the successes are added."""

from __future__ import annotations

from gloaming.engine.dice.request import Pick, Request
from gloaming.engine.model.text import counted, fold, listed
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.v20.dice import BOTCH, OUTCOMES, degree
from gloaming.engine.systems.v20.pools import SPECIALIST


def _as_helper(who: Character, request: Request) -> Request:
    """Willpower and a specialty are those of the one who asked. A helper keeps a named specialty that is theirs too."""

    def is_theirs(pick: Pick) -> bool:
        is_held = fold(pick.specialty) in map(fold, who.specialties(pick.trait))
        return is_held and who.rating(pick.trait) >= SPECIALIST

    return request._replace(
        picks=tuple(pick if is_theirs(pick) else pick._replace(specialty="") for pick in request.picks),
        options={word: value for word, value in request.options.items() if word not in ("wp", "spec")},
    )


def teamwork(play: Play, team: list[Character], request: Request) -> None:
    requests = [request, *(_as_helper(helper, request) for helper in team[1:])]
    rolls = [play.roll(play.pool(who, asked, tags=["teamwork"])) for who, asked in zip(team, requests, strict=True)]
    total = sum(roll.successes for roll in rolls)
    play.tell(f"Together: {counted(total, 'success', 'successes')} · {degree(total)}", OUTCOMES[degree(total)])
    if botched := [str(who) for who, roll in zip(team, rolls, strict=True) if roll.outcome == BOTCH]:
        play.tell(f"{listed(botched)} botched: the Storyteller says whether that ruins it for all", "dire")
