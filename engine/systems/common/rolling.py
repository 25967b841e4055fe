"""Rolling a pool, correcting a roll afterwards, contests and teamwork."""

from __future__ import annotations

from gloaming.engine.dice.request import Request
from gloaming.engine.model import command as arg
from gloaming.engine.model.command import command
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.rolls import Pool
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.kit.actions import check_other, check_up
from gloaming.engine.systems.kit.amend import PastRoll, amend, last_roll
from gloaming.engine.systems.kit.contests import hold_contest
from gloaming.engine.systems.kit.cup import check_size
from gloaming.engine.systems.kit.play import Play
from gloaming.engine.systems.kit.prompts import ask

ROLLING = "Rolling"


@command("roll", "Roll a pool; the word itself may be left out", arg.pool(default=Request()), group=ROLLING)
def roll(play: Play, pool: Request) -> None:
    play.roll(play.pool(play.actor, pool))


def _revise(play: Play, past: PastRoll, pool: Pool) -> None:
    check_size(pool)
    amend(play, past, play.system.revised(past.roll, pool, play.cup))


@command(
    "diff",
    "Give the last roll its difficulty afterwards",
    arg.number("difficulty"),
    example="diff 3",
    aliases=("difficulty",),
    group=ROLLING,
)
def late_difficulty(play: Play, difficulty: int) -> None:
    past = last_roll(play)
    entry, pool = past.entry, past.roll.pool
    typed_it = entry.seat == play.seat.name and not any(term.label for term in pool.difficulty)
    is_plain = entry.kind == "roll" and len(entry.rolls) == 1 and not entry.changes
    if pool.has_base_difficulty and not (typed_it and is_plain):
        play.require_authority("change that roll's difficulty")
    _revise(play, past, pool.against(difficulty))


@command(
    "extra",
    "Add forgotten dice to the last roll",
    arg.number("dice", default=1, low=1, high=20),
    example="extra 1",
    group=ROLLING,
)
def extra(play: Play, dice: int) -> None:
    past = last_roll(play)
    if not past.roll.dice and past.roll.entered:
        raise Refusal("That result was counted at the table, so it has no dice to add to.")
    _revise(play, past, past.roll.pool.plus("added", dice))


@command(
    "contest",
    "Roll against another character, who uses the same pool unless given one",
    arg.pool(),
    arg.character("rival", keyword="vs"),
    arg.pool("theirs", default=None, of="rival"),
    example="contest POOL vs NAME POOL",
    aliases=("resist",),
    group=ROLLING,
    actor=True,
)
def contest(play: Play, pool: Request, rival: Character, theirs: Request | None) -> None:
    check_other(play.who, rival)
    theirs = rival_request(play, rival, theirs, pool)
    mine = play.pool(play.who, pool)
    if has_consent(play, rival, f"contest {pool.text} vs {rival.ref} {theirs.text}"):
        hold_contest(play, mine, play.pool(rival, theirs, tags=["resist"]))


def has_consent(play: Play, rival: Character, line: str) -> bool:
    """A player who chose an opponent's traits could read that sheet by counting dice, so the Storyteller is asked."""
    if play.has_authority or rival.player:
        return True
    ask_leave(play, "contest", line, f"challenges {rival}")
    return False


def ask_leave(play: Play, topic: str, line: str, doing: str) -> None:
    """Leave the actor's `line` waiting for the Storyteller to allow it."""
    choices = {"allow": f"{play.who.ref}: {line}", "decline": ""}
    ask(play, None, topic, f"{play.who} asks for: {play.line}", choices, carry_dice=True)
    play.tell(f"{play.who} {doing}, if the Storyteller allows")


def rival_request(play: Play, rival: Character, theirs: Request | None, mine: Request) -> Request:
    """What a rival rolls. A player may name the traits, but may not count the dice or spend anything for them."""
    if theirs is None:
        picks = tuple(pick._replace(specialty="") for pick in mine.picks if pick.sign > 0)
        dice = None if picks or rival.flat_pool else mine.dice
        text = "+".join(pick.trait for pick in picks) or ("" if dice is None else str(dice))
        return Request(picks, dice, difficulty=mine.difficulty, text=text)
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
    arg.pool(),
    arg.character("helpers", keyword="with", many=True),
    example="teamwork POOL with NAME NAME",
    aliases=("team",),
    group=ROLLING,
    actor=True,
)
def teamwork(play: Play, pool: Request, helpers: list[Character]) -> None:
    team = team_of(play, helpers)
    if pool.options and not all(map(play.controls, helpers)):
        play.require_authority("add options to a roll for other players' characters")
    play.system.teamwork(play, team, pool)
