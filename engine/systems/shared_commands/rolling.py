"""Correcting a roll afterwards, contests and teamwork."""

from __future__ import annotations

from gloaming.engine.dice.request import Request
from gloaming.engine.dice.source import EnteredDice
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.invocation import Invocation
from gloaming.engine.model.rolls import STATED, Pool
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.actions import check_other, check_up
from gloaming.engine.systems.framework.amend import PastRoll, amend, last_roll, roll_in, was_called
from gloaming.engine.systems.framework.command_dice import check_size
from gloaming.engine.systems.framework.contests import hold_contest
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.prompts import ask_leave
from gloaming.engine.systems.shared_commands.roll import ROLLING


def _revise(play: Play, past: PastRoll, pool: Pool) -> None:
    check_size(pool)
    amend(play, past, play.system.revised(past.roll, pool, play.dice))


def _ask_leave_to_revise(play: Play, past: PastRoll, pool: Pool, wanted: Invocation, doing: str) -> None:
    """The dice are seen, so it waits. Real dice that could never be played are refused now."""
    check_size(pool)
    if faces := play.dice.unused.faces:
        dice = EnteredDice(faces)
        play.system.revised(past.roll, pool, dice)
        dice.check_all_used()
    if play.dice.unused.counted:
        play.dice.check_all_used()
    if past.entry.audience is not None and not play.history.is_revealed(past.entry.id):
        play.keep_secret(*past.entry.audience)
    ask_leave(play, "late change", wanted, doing)


@command(
    "diff", "Give the last roll its difficulty afterwards", example="diff 3", aliases=("difficulty",), group=ROLLING
)
def late_difficulty(play: Play, difficulty: int = arg.difficulty(), entry: int = arg.given(0)) -> None:
    past = roll_in(play, entry) if entry else last_roll(play)
    pool = past.roll.pool
    revised = pool.against(difficulty, role=STATED)
    if not play.has_authority and _difficulty_needs_leave(play, past, revised):
        wanted = late_difficulty.by(play.actor, difficulty, entry=past.entry.id)
        _ask_leave_to_revise(play, past, revised, wanted, f"takes {play.system.difficulty_word} {difficulty}")
    else:
        _revise(play, past, revised)


def _difficulty_needs_leave(play: Play, past: PastRoll, revised: Pool) -> bool:
    """A player may make a plain roll harder, or give their own its first difficulty. The rest is not theirs to say."""
    pool, is_alone = past.roll.pool, len(past.entry.rolls) == 1
    is_harder = pool.has_base_difficulty and (revised.target or 0) >= (pool.target or 0)
    if was_called(play, past):
        return not (is_harder and is_alone)
    if not pool.has_base_difficulty:
        return False
    if not is_alone or past.entry.kind != "roll" or past.entry.changes or any(term.owner for term in pool.difficulty):
        play.require_authority("change that roll's difficulty")
    return not is_harder and pool.difficulty[0].role == STATED


@command("extra", "Add forgotten dice to the last roll", example="extra 1", group=ROLLING)
def extra(play: Play, dice: int = arg.number(default=1, low=1, high=20), entry: int = arg.given(0)) -> None:
    past = roll_in(play, entry) if entry else last_roll(play)
    if not past.roll.dice and past.roll.entered:
        raise Refusal("That result was counted at the table, so it has no dice to add to.")
    revised = past.roll.pool.plus("added", dice)
    if not play.has_authority and was_called(play, past):
        wanted = extra.by(play.actor, dice, entry=past.entry.id)
        _ask_leave_to_revise(play, past, revised, wanted, f"adds {dice} to the roll")
    else:
        _revise(play, past, revised)


@command(
    "contest",
    "Roll against another character, who uses the same pool unless given one",
    example="contest POOL vs NAME POOL",
    aliases=("resist",),
    group=ROLLING,
    actor=True,
)
def contest(
    play: Play,
    pool: Request = arg.pool(),
    rival: Character = arg.character(keyword="vs"),
    theirs: Request | None = arg.pool(default=None, of="rival"),
) -> None:
    check_other(play.who, rival)
    theirs = rival_request(play, rival, theirs, pool)
    mine = play.pool(play.who, pool, at=rival)
    if has_consent(play, rival, contest.by(play.who, pool, rival, theirs)):
        hold_contest(play, mine, play.pool(rival, theirs, tags=["resist"], at=play.who))


def has_consent(play: Play, rival: Character, wanted: Invocation) -> bool:
    """A player who chose an opponent's traits could read that sheet by counting dice, so the Storyteller is asked."""
    if play.has_authority or rival.player:
        return True
    ask_leave(play, "contest", wanted, f"challenges {rival}")
    return False


def rival_request(play: Play, rival: Character, theirs: Request | None, mine: Request) -> Request:
    """What a rival rolls. A player may name the traits, but may not count the dice or spend anything for them."""
    if theirs is None:
        picks = tuple(pick._replace(specialty="") for pick in mine.picks if pick.sign > 0)
        dice = None if picks or rival.flat_pool else mine.dice
        text = "+".join(pick.trait for pick in picks) or ("" if dice is None else str(dice))
        difficulty = mine.numbers[0] if picks and mine.numbers else mine.difficulty
        return Request(picks, dice, difficulty=difficulty, text=text)
    if not play.controls(rival) and (theirs.dice is not None or theirs.modifiers or theirs.options):
        raise Refusal(f"Name only the traits that {rival} rolls.")
    return theirs


def team_of(play: Play, helpers: list[Character]) -> list[Character]:
    """The one who asked, and then the helpers."""
    team = list(dict.fromkeys([play.who, *helpers]))
    if len(team) < 2:
        raise Refusal("Name at least one helper.")
    if not all(helper.player for helper in team[1:]):
        play.require_authority("bring their own characters into a team")
    for who in team:
        check_up(play, who)
    return team


@command(
    "teamwork",
    "Roll with helpers",
    example="teamwork POOL with NAME NAME",
    aliases=("team",),
    group=ROLLING,
    actor=True,
)
def teamwork(play: Play, pool: Request = arg.pool(), helpers: list[Character] = arg.characters(keyword="with")) -> None:
    team = team_of(play, helpers)
    if pool.options and not all(map(play.controls, helpers)):
        play.require_authority("add options to a roll for other players' characters")
    play.system.teamwork(play, team, pool)
