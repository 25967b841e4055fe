"""Rolls against another character, who may have to be asked how they resist."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple

from gloaming.engine.dice.source import EnteredDice
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.invocation import Entered, Invocation
from gloaming.engine.model.rolls import Pool, Roll, Term
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.command_dice import check_size
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.prompts import await_answer, standing_answer
from gloaming.engine.systems.v5 import dice
from gloaming.engine.systems.v5.pools import check_automatic, has_difficulty
from gloaming.engine.systems.v5.sheet import STANDING_ANSWERS

STANDARD_DIFFICULTY = 2
PASSIVE = "passive"
_FLOOR = "floor"


class Challenge(NamedTuple):
    """An attack of any kind, ready to roll. `against` gives the same with an answer named, for a prompt."""

    target: Character
    pool: Pool
    against: Callable[[str], Invocation]
    announcement: str


def check_not_eased(play: Play, pool: Pool, usual: int = STANDARD_DIFFICULTY) -> None:
    """The margin over it is someone else's loss, so a player may raise the difficulty but not lower it."""
    if has_difficulty(pool) and pool.difficulty[0].value < usual:
        play.require_authority(f"set that difficulty below {usual}")


def floored(play: Play, roll: Roll, pool: Pool) -> Roll:
    """The roll, judged for that pool. Nothing that eases it, such as a shot at a limb, takes its difficulty below 1."""
    pool = pool._replace(difficulty=tuple(term for term in pool.difficulty if term.role != _FLOOR))
    least = min(1, sum(term.value for term in pool.difficulty if term.value > 0))
    pool = pool.harder("the minimum", max(0, least - (pool.target or 0)), role=_FLOOR)
    return roll if pool == roll.pool else play.rejudge(roll, pool)


def _mirrored(pool: Pool) -> tuple[Term, ...]:
    """What makes one side of a contest harder makes the other easier."""
    return tuple(term._replace(value=-term.value) for term in pool.additions)


def _facing(mine: Pool, theirs: Pool) -> Pool:
    return mine._replace(difficulty=(*mine.additions, *_mirrored(theirs)))


def roll_opposed(play: Play, mine: Pool, theirs: Pool, *, both_win_ties: bool = False) -> tuple[Roll, Roll]:
    """Each side's successes are the other's base difficulty, and the acting side wins a tie."""
    first = play.roll(_facing(mine, theirs), rival=theirs)
    second = play.roll(theirs._replace(difficulty=()))
    first = floored(play, first, first.pool.against(second.successes, "opposed"))
    answer = second.pool._replace(difficulty=_mirrored(first.pool)).against(first.successes, "opposed")
    if (answer.target or 0) < 0:
        answer = answer._replace(difficulty=()).against(0, "opposed")
    return first, play.rejudge(second, answer if both_win_ties else answer.having(**{dice.LOSES_TIES: 1}))


def roll_unopposed(play: Play, pool: Pool, difficulty: int = STANDARD_DIFFICULTY) -> Roll:
    """At its own difficulty, if it was given one."""
    roll = play.roll(pool if has_difficulty(pool) else pool.against(difficulty))
    return floored(play, roll, roll.pool)


def answer_to(play: Play, challenge: Challenge, topic: str, named: str, *, is_helpless: bool) -> str:
    """How the target meets it, or nothing if a player must be asked. The topic's first answer is the usual one."""
    target, answers = challenge.target, STANDING_ANSWERS[topic]
    if named and not play.controls(target):
        raise Refusal(f"Only whoever plays {target} chooses the defence.")
    if named or is_helpless:
        return named or PASSIVE
    if (standing := standing_answer(target, topic, answers)) or target.player:
        return standing or ""
    is_ready = topic == "defence" and target.has("Dodging")
    return PASSIVE if has_difficulty(challenge.pool) and play.has_authority and not is_ready else answers[0]


def _check_entered(mine: Pool, entered: Entered) -> None:
    """The answer is not chosen yet, so only the actor's whole roll can be entered."""
    has_no_dice = entered.counted or dice.unrolled_successes(mine) is not None
    own = (0 if has_no_dice else dice.size(mine)) + mine.option("surge")
    if len(entered.counted) > 1 or len(entered.faces) > own:
        raise Refusal("Enter only the acting roll now. The other side's dice come with the answer.")
    if entered.faces:
        EnteredDice(entered.faces).roll(own, 10)
    for count in entered.counted:
        dice.from_count(mine, *count)


def ask_target(
    play: Play, challenge: Challenge, topic: str, answers: Iterable[str], theirs: Pool, *, remark: str = ""
) -> None:
    """Leave the action waiting on the target's answer, whose likely pool is `theirs`. A `remark` follows the question.

    Whatever would make every answer fail is refused now, while the actor can still mend the line.
    """
    target, mine, against, text = challenge
    check_size(mine)
    if mine.option("auto") or mine.option(dice.SURE_WIN):
        check_automatic(mine, theirs)
    play.foresee(_facing(mine, theirs), theirs)
    _check_entered(mine, play.dice.unused)
    play.tell(text, "mixed")
    question = f"{text}. Your answer? ({remark})" if remark else f"{text}. Your answer?"
    await_answer(play, target, topic, question, {one: against(one) for one in answers}, mine)
