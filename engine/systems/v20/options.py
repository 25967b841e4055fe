"""What the options and the house rules bring to a roll. One with no character needs nothing more."""

from __future__ import annotations

from gloaming.engine.dice.request import Request, RollOption
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.rolls import VEILED, Pool
from gloaming.engine.model.text import counted
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.system import HouseRule
from gloaming.engine.systems.v20 import dice

OPTIONS = (
    RollOption("wp", "Spend 1 Willpower for a success that no 1 can cancel"),
    RollOption("spec", "A specialty applies: each 10 counts twice", ("specialty", "speciality")),
    RollOption(
        "auto", "Take one success unrolled, if the pool is at least the difficulty", ("automatic", "automatic success")
    ),
    RollOption("failed", "Earlier failures at the same thing; each adds 1 to the difficulty", high=20),
    RollOption("reflexive", "A reflexive roll: it takes no wound penalty and no share of a split pool"),
)
HOUSE_RULES = (
    HouseRule("default_difficulty", 6, "The difficulty when none is given", low=dice.EASIEST, high=dice.HARDEST),
    HouseRule("tens_explode", False, "Each 10 earns another die"),
    HouseRule("tens_count_twice", False, "Each 10 is two successes, with or without a specialty"),
    HouseRule("ones_cancel", True, "Each 1 cancels a success"),
    HouseRule("botches", True, "A roll with a 1 and no success is a botch"),
    HouseRule("botch_resets_tasks", True, "A botch wipes out an extended action's progress"),
    HouseRule("ones_on_damage", False, "1s cancel successes on damage and soak rolls too"),
    HouseRule("wounds_on_damage", False, "Wound penalties apply to damage rolls that use Strength"),
    HouseRule("untrained_penalties", True, "An untrained Skill is +1 difficulty, and an untrained Knowledge no roll"),
    HouseRule("physical_disciplines", True, "Potence adds dice to Strength, and Celerity to Dexterity and initiative"),
    HouseRule("extra_actions_last", True, "Extra actions come at the round's end, and not in the character's own turn"),
    HouseRule("ammunition", True, "Shots are counted, and an empty weapon must be reloaded"),
)
# Tags: a roll that is never automatic, and one that is not reflexive.
STRESSFUL, DELIBERATE = "stressful", "deliberate"
# The role of the wound penalty.
WOUNDS = "wounds"


def at_usual(mods: Request, difficulty: int) -> Request:
    """The options, with this difficulty unless they give one or it is 0."""
    return mods if mods.numbers or mods.difficulty is not None else mods._replace(difficulty=difficulty or None)


def is_chosen(pool: Pool, option: str) -> bool:
    """Whether it is the line that gives the option. One that an effect gives has no cost and no limits."""
    return bool(pool.option(option)) and all(reason.role != option for reason in pool.reasons)


def automatic_shortfall(pool: Pool) -> str:
    """Why the pool is too small for the automatic success that was asked for, or nothing."""
    difficulty, size = dice.counting_of(pool).difficulty, counted(pool.total, "die", "dice")
    if is_chosen(pool, "auto") and pool.total < difficulty:
        return f"An automatic success needs {difficulty} dice at that difficulty, and this is {size}."
    return ""


def _check_automatic(play: Play, who: Character | None, pool: Pool) -> None:
    if not pool.tags.isdisjoint(("attack", "defence")) or (play.fight_of(who) if who else play.fight):
        play.forbid("There is no automatic success in a fight.")
    if STRESSFUL in pool.tags:
        play.forbid("There is no automatic success under such stress.")
    if pool.option(VEILED):
        play.require_authority("give an automatic success against a secret difficulty")
    if shortfall := automatic_shortfall(play.affected(pool)):
        play.forbid(shortfall)


def _house_options(play: Play) -> dict[str, int]:
    options = {
        "tens_explode": play.house_rule("tens_explode"),
        "tens_count_twice": play.house_rule("tens_count_twice"),
        "ones_stand": not play.house_rule("ones_cancel"),
        "no_botch": not play.house_rule("botches"),
    }
    return {option: 1 for option, holds in options.items() if holds}


def finish_pool(play: Play, who: Character | None, pool: Pool) -> Pool:
    if not pool.has_base_difficulty:
        pool = pool.against(play.house_rule("default_difficulty"))
    pool = dice.bounded(pool.having(**_house_options(play)))
    if pool.option("failed") and pool.option(VEILED):
        play.require_authority("count earlier failures against a secret difficulty")
    if pool.option("failed") and (dice.unbounded(pool).target or 0) > dice.HARDEST:
        play.forbid(f"Another try would pass difficulty {dice.HARDEST}, so it needs the Storyteller's leave.")
    if pool.option("auto") and is_chosen(pool, "wp"):
        raise Refusal("An automatic success is not rolled, so Willpower adds nothing to it.")
    if is_chosen(pool, "auto"):
        _check_automatic(play, who, pool)
    return pool
