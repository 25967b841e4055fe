"""Trying again, and several actions at once."""

from __future__ import annotations

from gloaming.engine.dice.request import Pick, Request
from gloaming.engine.effects.rolls import offered_to
from gloaming.engine.model import limits
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.rolls import DICE, MODIFIER, STATED, Pool, Roll, taken_tag
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.actions import check_up, use_action
from gloaming.engine.systems.framework.amend import last_roll
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.shared_commands.roll import ROLLING
from gloaming.engine.systems.v20.haste import check_unsplit
from gloaming.engine.systems.v20.options import is_chosen
from gloaming.engine.systems.v20.shares import WHOLE, cut_to, share_out

_NOT_TRIED_AGAIN = frozenset({"attack", "defence", "extended", "resist", "teamwork", "check", "power"})
_ANOTHER = arg.pool(default=None)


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
    request = _request_of(who, pool).merged(Request(options={"failed": pool.option("failed") + (not same)}))
    play.roll(play.pool(who, request._replace(difficulty=None, difficulty_from=()) if mods.numbers else request, mods))


@command(
    "split",
    "Take several actions at once, sharing out the smallest of their pools",
    example="split 6 @7, 5 into 3 2",
    group=ROLLING,
)
def split(
    play: Play,
    first: Request = arg.pool(),
    second: Request = arg.pool(),
    third: Request | None = _ANOTHER,
    fourth: Request | None = _ANOTHER,
    fifth: Request | None = _ANOTHER,
    sixth: Request | None = _ANOTHER,
    shares: list[int] | None = arg.numbers(default=None, keyword="into", low=1, high=limits.POOL),
) -> None:
    who = play.actor
    requests = [request for request in (first, second, third, fourth, fifth, sixth) if request is not None]
    if len({bool(request.picks) for request in requests}) > 1:
        raise Refusal("Give every action as traits, or every one as a number. A difficulty is written: diff 7")
    if sum("wp" in request.options for request in requests) > 1:
        play.forbid("Willpower buys only one success a turn.")
    if who:
        check_unsplit(play, who)
        use_action(play, who, "action")
    pools = [play.pool(who, request, tags=[WHOLE]) for request in requests]
    if any(is_chosen(pool, "auto") for pool in pools):
        raise Refusal("There is no automatic success with a split pool.")
    given = share_out(play, pools, shares)
    for number, (pool, share) in enumerate(zip(pools, given, strict=True), 1):
        label = " · ".join(filter(None, [f"action {number}", pool.label]))
        play.roll(cut_to(pool, share, "split")._replace(label=label, role=f"action {number}"))
