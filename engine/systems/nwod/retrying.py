"""Successive attempts: the same try again, by the character as they are now."""

from __future__ import annotations

from gloaming.engine.dice.request import Pick, Request
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.rolls import DICE, FLAT_POOL, MODIFIER, SPECIALTY, Pool
from gloaming.engine.model.text import key_of
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.actions import use_action
from gloaming.engine.systems.framework.amend import last_roll
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.invocations import character_at_table
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.nwod import medicine, pools
from gloaming.engine.systems.shared_commands.roll import ROLLING

_NOT_TO_RETRY = frozenset({"attack", "grapple", "extended", "influence", "contest", "resist", "power"})
_FROM_OPTIONS = (SPECIALTY, pools.EQUIPMENT, pools.RETRY, pools.HEROIC)


def _picks(who: Character, pool: Pool) -> list[Pick]:
    if pool.dice_from(FLAT_POOL):
        return [Pick(field.key) for field in who.fields if field.rolls and field.key in pool.tags]
    traits = (term for term in pool.terms if term.trait and term.role != DICE)
    picks = [Pick(term.role, sign=-1 if term.value < 0 else 1) for term in traits]
    # In a roll of format 1, a specialty's role is its own name.
    roles = {SPECIALTY, *(key_of(name) for pick in picks for name in who.specialties(pick.trait))}
    for term in pool.terms:
        if picks and term.owner and not term.trait and term.role in roles:
            picks[-1] = picks[-1]._replace(specialty=term.label)
    return picks


def _request_behind(who: Character, pool: Pool) -> Request:
    """What was asked for. Wounds, conditions and all else that came from the sheet are left out."""
    dice = next((term.value for term in pool.terms if term.role == DICE), None)
    unowned = (term for term in pool.terms if not (term.owner or term.trait or term.role in _FROM_OPTIONS))
    # A target's condition that anyone can see has no owner either.
    typed = (term.value for term in unowned if term.role == MODIFIER or not pool.at)
    words = {option.word for option in pools.OPTIONS} - {reason.role for reason in pool.reasons}
    options = {word: value for word, value in pool.options.items() if word in words and value}
    options["retry"] = pool.option("retry") + 1
    request = Request(tuple(_picks(who, pool)), dice, tuple(typed), options=options)
    return pools.without_willpower(request)


def _charge_as_before(play: Play, pool: Pool) -> None:
    row = play.tables["actions"].find(pool.role)
    if row and row["failure"]:
        play.forbid("That failure has had its effect, and cannot be tried again.")
    if pool.role == medicine.STABILISING or (row and not row["reflexive"]):
        use_action(play, play.who, "action")


@command("retry", "Try a failed roll again, a die worse each time", group=ROLLING, actor=True)
def retry(play: Play, mods: Request = arg.mods()) -> None:
    past = last_roll(play)
    who, failed = play.who, past.roll.pool
    if past.roll.won:
        raise Refusal(f"{who}'s last roll succeeded.")
    if failed.tags & _NOT_TO_RETRY or len(past.entry.rolls) > 1:
        raise Refusal("Only a lone instant roll is retried so. Repeat the line with: retry 1")
    if mods.picks or mods.numbers or mods.difficulty is not None or set(mods.options) - {"wp"}:
        raise Refusal("A retry takes only wp and dice such as +1.")
    if past.entry.audience is not None and not play.history.is_revealed(past.entry.id):
        play.keep_secret(*past.entry.audience)
    _charge_as_before(play, failed)
    request, target = _request_behind(who, failed), play.find(failed.at)
    role, tags = failed.role or "roll", sorted(failed.tags - {"heroic"})
    pool = play.pool(who, request, mods, label=failed.label, tags=tags, role=role, at=target)
    if failed.has_base_difficulty:
        pool = pool._replace(difficulty=(failed.difficulty[0], *pool.additions))
    if play.roll(pool).won and failed.role == medicine.STABILISING:
        medicine.stop_the_bleeding(play, character_at_table(play, failed.at))
