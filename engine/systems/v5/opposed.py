"""Rolls against another character, who may have to be asked how they resist."""

from __future__ import annotations

from collections.abc import Mapping

from gloaming.engine.dice.request import Request
from gloaming.engine.model import limits
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.rolls import Pool, Roll
from gloaming.engine.model.text import counted
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.kit.play import Play
from gloaming.engine.systems.kit.prompts import ask
from gloaming.engine.systems.v5 import dice
from gloaming.engine.systems.v5.pools import has_difficulty

PASSIVE = "passive"
STANDARD_DIFFICULTY = 2


def best_pool(who: Character, *pools: str) -> str:
    """The largest of pools that are written as `key + key`."""
    return max(pools, key=lambda pool: sum(who.rating(key.strip()) for key in pool.split("+")))


def asked_for(pool: Request | None, mods: Request) -> str:
    """The words that repeat a command's `using` pool and options in a stored line."""
    return f"{mods.text} using {pool.text}" if pool else mods.text


def with_difficulty(pool: Pool, difficulty: int = STANDARD_DIFFICULTY) -> Pool:
    return pool if has_difficulty(pool) else pool.against(difficulty)


def added_difficulty(pool: Pool) -> int:
    return sum(term.value for term in pool.additions)


def check_other(who: Character, target: Character) -> None:
    if who == target:
        raise Refusal(f"Name someone other than {who}.")


def roll_opposed(play: Play, mine: Pool, theirs: Pool, *, both_win_ties: bool = False) -> tuple[Roll, Roll]:
    """The rival's successes become the acting roll's base difficulty, so the acting side wins a tie."""
    first = play.roll(mine._replace(difficulty=mine.additions), rival=theirs)
    second = play.roll(theirs._replace(difficulty=()))
    first = play.rejudge(first, first.pool.against(second.successes, "opposed"))
    to_win = max(0, first.successes - added_difficulty(first.pool) + (not both_win_ties))
    return first, play.rejudge(second, second.pool.against(to_win, "opposed"))


def earlier_answer(play: Play, target: Character, answers: Mapping[str, str]) -> str:
    """For an amendment: how the target answered the first time. `answers` gives the label of each one's roll."""
    labels = {roll.pool.label for roll in play.cup.recorded if roll.pool.who == target.id}
    return next((answer for answer, label in answers.items() if label in labels), PASSIVE)


def is_answered(play: Play, target: Character) -> bool:
    """Whether this is a waiting action, played by its target's answer. The rules allowed it when it was declared."""
    return target.id in play.answer_mods


def check_may_answer(play: Play, target: Character) -> None:
    if not play.controls(target):
        raise Refusal(f"Only whoever plays {target} chooses the defence.")


def ask_target(
    play: Play, target: Character, topic: str, text: str, lines: Mapping[str, str], pools: tuple[Pool, Pool]
) -> None:
    """Leave the action waiting on the target's answer. `pools` are the actor's, and the likely one against it.

    Whatever would make every answer fail is refused now, while the actor can still mend the line.
    """
    mine, theirs = pools
    if play.rehearsing or mine.option("auto") or mine.total > limits.POOL:
        roll_opposed(play, mine, theirs)
    own = dice.size(mine) + mine.option("surge")
    given = len(play.cup.entered.left) if play.cup.entered else 0
    if not play.has_authority and (given > own or len(play.cup.counted) + bool(given) > 1):
        raise Refusal(f"Enter only your own roll: {counted(own, 'die', 'dice')}.")
    if play.cup.entered and (wrong := [face for face in play.cup.entered.left if face > 10]):
        raise Refusal(f"A d10 cannot show {wrong[0]}.")
    for count in play.cup.counted:
        dice.from_count(mine, *count)
    play.tell(text, "mixed")
    ask(play, target, topic, f"{text}. Your answer?", lines, carry_dice=True)
