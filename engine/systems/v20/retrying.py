"""Trying a failed roll again, at a higher difficulty."""

from __future__ import annotations

from gloaming.engine.dice.request import Pick, Request
from gloaming.engine.effects.rolls import offered_to
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.rolls import DICE, MODIFIER, STATED, Pool, Roll, taken_tag
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.actions import check_up
from gloaming.engine.systems.framework.amend import last_roll
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.shared_commands.roll import ROLLING
from gloaming.engine.systems.v20.options import is_chosen

_NOT_TRIED_AGAIN = frozenset({"attack", "defence", "extended", "resist", "teamwork", "check", "power"})


def _picks_of(who: Character | None, pool: Pool) -> tuple[Pick, ...]:
    traits = [field.key for field in (who.fields if who else ()) if field.rolls]
    rolled = [term for term in pool.terms if term.trait and term.role in traits]
    picks = [Pick(term.role, sign=1 if term.role in pool.tags and term.value >= 0 else -1) for term in rolled]
    # The one pool of an opponent has no term for each trait.
    return tuple(picks or (Pick(trait) for trait in traits if trait in pool.tags))


def _request_of(who: Character | None, pool: Pool) -> Request:
    """What was asked for, so that wounds, conditions and the moon are worked out afresh."""
    base = pool.difficulty[0]
    return Request(
        picks=_picks_of(who, pool),
        dice=next((term.value for term in pool.terms if term.role == DICE), None),
        modifiers=tuple(term.value for term in pool.terms if term.role == MODIFIER),
        difficulty=base.value if base.role == STATED else None,
        difficulty_from=(base.label, base.owner),
        options={option: 1 for option in ("spec", "reflexive") if is_chosen(pool, option)},
        offers=tuple(one.label for one in (offered_to(who) if who else ()) if taken_tag(one.label) in pool.tags),
    )


def _last_failure(play: Play) -> Roll:
    """Of several actions at once, it is the first that failed."""
    past = last_roll(play)
    pool = past.roll.pool
    is_contest = any(other.pool.who_id != pool.who_id for other in past.entry.rolls)
    if is_contest or not _NOT_TRIED_AGAIN.isdisjoint(pool.tags):
        raise Refusal("Only a plain roll gets harder when it is tried again. Repeat that line instead.")
    if (failed := next((roll for roll in past.entry.rolls if not roll.won), None)) is None:
        raise Refusal("The last roll succeeded, so there is nothing to try again.")
    return failed


@command(
    "retry",
    "Try the last failed roll again, 1 harder for each failure; same keeps the difficulty",
    example="retry",
    group=ROLLING,
)
def retry(play: Play, same: bool = arg.flag(), mods: Request = arg.mods()) -> None:
    pool = _last_failure(play).pool
    if same:
        play.require_authority("waive the rise in difficulty")
    if (who := play.find(pool.who_id)) and not play.system.fight.may_roll_when_down(who, pool):
        check_up(play, who)
    failures = pool.option("failed") if same else pool.option("failed") + 1
    request = _request_of(who, pool).merged(Request(options={"failed": failures}))
    if mods.numbers:
        request = request._replace(difficulty=None, difficulty_from=())
    play.roll(play.pool(who, request, mods))
