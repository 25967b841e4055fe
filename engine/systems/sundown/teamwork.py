"""Teamwork: the best pool leads, and the helpers' hits become its dice."""

from __future__ import annotations

from typing import NamedTuple

from gloaming.engine.dice.request import Request
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import counted, fold
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.shared_commands import rolling
from gloaming.engine.systems.shared_commands.roll import ROLLING
from gloaming.engine.systems.sundown.pools import HELP, without_threshold

SIDE_POOLS = arg.pools(keyword="using", of="helpers")
LEADER = arg.character(default=None, keyword="lead")

_LARGEST_TEAM = 5


class Team(NamedTuple):
    """Holds what a line says of a team: the helpers beside the one who asks, their own pools, and any chosen leader."""

    helpers: list[Character]
    side_pools: arg.Pools
    leader: Character | None


def _own_specialties(who: Character, request: Request) -> Request:
    picks = (
        pick if fold(pick.specialty) in map(fold, who.specialties(pick.trait)) else pick._replace(specialty="")
        for pick in request.picks
    )
    return request._replace(picks=tuple(picks))


def _members(play: Play, helpers: list[Character]) -> list[Character]:
    team = rolling.team_of(play, helpers)
    tactics = max(who.rating("tactics") for who in team)
    if len(team) - 1 > tactics:
        text = f"The team's best Tactics allows {counted(tactics, 'helper')}, not {len(team) - 1}"
        if not play.has_authority:
            play.forbid(f"{text}. The Storyteller may allow more.")
        play.confide(team, text, tone="mixed")
    if len(team) > _LARGEST_TEAM:
        play.tell(f"More than {_LARGEST_TEAM} people: this might be better split into several tests", "mixed")
    return team


def with_threshold_given(asked: Request, team: Team) -> Request:
    """A threshold is the whole test's, even if it was typed after a helper's pool."""
    for _, side in team.side_pools:
        if side.difficulty is not None and asked.difficulty not in (None, side.difficulty):
            raise Refusal("That gives two thresholds.")
        threshold = Request(numbers=side.numbers, difficulty=side.difficulty, difficulty_from=side.difficulty_from)
        asked = asked.merged(threshold)
    return asked


def _side_pool(who: Character, team: Team) -> Request | None:
    """One pool for all the named helpers is also for the asker, should another lead."""
    for group, side in team.side_pools:
        if who in group or not group or group == team.helpers:
            return side
    return None


def _helping_pool(play: Play, helper: Character, asked: Request, team: Team) -> Request:
    """A helper faces no threshold. The task's Edge is the leader's, and only their own seat buys a helper's hits."""
    options = {"buy": 1} if asked.options.get("buy") and play.controls(helper) else {}
    if side := _side_pool(helper, team):
        asked = rolling.rival_request(play, helper, side, asked)
        if not asked.names_a_pool:
            raise Refusal(f"Name the traits that {helper} rolls, as in: using logic+perception")
        options = {**options, **asked.options}
    return _own_specialties(helper, asked)._replace(options=options, difficulty=None, numbers=())


def roll_helpers(play: Play, asked: Request, team: Team) -> tuple[Character, Request]:
    """Who leads, and what they roll."""
    members = _members(play, team.helpers)
    if team.leader:
        play.require_authority("choose who leads")
    lead = team.leader or max(members, key=lambda who: play.pool(who, _own_specialties(who, asked)).total)
    if lead not in members:
        raise Refusal(f"{lead} is not in the team.")
    if asked.options and not play.controls(lead):
        raise Refusal(f"{lead} has the best pool and leads, so only their seat can add options.")
    if any(lead in group for group, _ in team.side_pools):
        play.tell(f"{lead} leads, and so rolls the task's own pool")
    hits = 0
    for helper in members:
        if helper != lead:
            request = _helping_pool(play, helper, asked, team)
            pool = play.pool(helper, request, label=f"Helping {lead}", tags=["help"], at=lead)
            hits += play.roll(without_threshold(pool)).successes
    return lead, _own_specialties(lead, asked)._replace(options={**asked.options, HELP: hits})


@command(
    "teamwork",
    "The best pool leads, and each helper's hits become its dice; Tactics limits the helpers",
    example=rolling.teamwork.command.example,
    aliases=rolling.teamwork.command.aliases,
    group=ROLLING,
    actor=True,
)
def teamwork(
    play: Play,
    pool: Request = arg.pool(),
    helpers: list[Character] = arg.characters(keyword="with"),
    side_pool: arg.Pools | None = SIDE_POOLS,
    leader: Character | None = LEADER,
) -> None:
    team = Team(helpers, side_pool or [], leader)
    play.roll(play.pool(*roll_helpers(play, with_threshold_given(pool, team), team)))
