"""Extra actions from Celerity and Rage: buying them, and their place at the round's end."""

from __future__ import annotations

from gloaming.engine.fight.order import Fight
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.rolls import Roll
from gloaming.engine.model.text import counted
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework import turns
from gloaming.engine.systems.framework.actions import budget_of
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.v20 import command_groups, spending, split_pools, turn_state
from gloaming.engine.systems.v20.health import is_down
from gloaming.engine.systems.v20.pools import CELERITY, HASTE
from gloaming.engine.systems.v20.sheet import DEFENCES, SUPERNATURAL
from gloaming.engine.systems.v20.turn_state import actions_taken

# What the fight keeps: the score that was rolled with Celerity's part of it, and the actions spent as a pass began.
_ROLLED, _SPENT_BEFORE = "rolled", "spent_before_pass"
_SETTINGS = {"group": command_groups.POINTS, "kind": "fight", "actor": True}


def _actions_bought(play: Play, who: Character) -> int:
    return turn_state.spent_this_turn(play, who, HASTE)


def _come_at_rounds_end(play: Play) -> bool:
    return bool(play.house_rule("extra_actions_last"))


def has_turn_in(play: Play, who: Character, pass_number: int) -> bool:
    """Each pass after the first gives one extra action to whoever still has one."""
    taken = sum(turn_state.spent_this_turn(play, who, f"pass {earlier}") for earlier in range(2, pass_number))
    return (
        _come_at_rounds_end(play)
        and taken < _actions_bought(play, who)
        and split_pools.spare_actions(play, who) > 0
        and not is_down(who)
    )


def note_turn(fight: Fight, who: Character) -> None:
    if fight.pass_number > 1:
        fight.spend(who.id, f"pass {fight.pass_number}")
        fight.keep(who.id, (_SPENT_BEFORE,), fight.spent(who.id, "action"))


def is_early(play: Play, who: Character) -> bool:
    """Whether one more action now would be an extra one ahead of its pass. A defence can use one at any time."""
    fight = play.fight_of(who)
    if not (fight and _come_at_rounds_end(play) and _actions_bought(play, who)):
        return False
    spent = fight.spent(who.id, "action")
    if fight.pass_number > 1:
        return bool(spent > fight.about(who.id, _SPENT_BEFORE, default=0))
    kept_for_defence = sum(share.tags in DEFENCES for share in split_pools.unused(play, who).values())
    used = actions_taken(fight, who) + kept_for_defence
    return (
        used >= budget_of(play, who)["action"] - _actions_bought(play, who) and split_pools.spare_actions(play, who) > 0
    )


def check_place(play: Play, who: Character) -> None:
    """The Storyteller's own line may take an extra action early, and the log then says so."""
    if not is_early(play, who):
        return
    if split_pools.spare_actions(play, who) <= 0:
        play.forbid(f"{who} has no action left this turn.")
    elif not play.has_authority:
        play.forbid(f"{who}'s extra actions come at the round's end, one in each pass. End the turn with: next")


def check_unsplit(play: Play, who: Character) -> None:
    if (fight := play.fight_of(who)) and fight.pass_number > 1:
        play.forbid("An extra action cannot be split.")


def note_initiative(fight: Fight, who: Character, roll: Roll) -> None:
    dots = sum(term.value for term in roll.pool.terms if term.label == CELERITY)
    fight.keep(who.id, (_ROLLED,), {"score": roll.successes, "dots": dots} if dots > 0 else None)


def _lose_initiative(play: Play, fight: Fight, who: Character, actions: int) -> None:
    """A dot that buys an action leaves a rolled score, unless the turn which that score gave is already under way."""
    dots, score = (fight.about(who.id, _ROLLED, key, default=0) for key in ("dots", "score"))
    has_begun = actions_taken(fight, who) > 0 or who.id in (*fight.done, *fight.holding)
    if dots <= 0 or score != fight.score(who.id) or has_begun or fight.pass_number > 1:
        return
    lost = min(dots, actions)
    fight.keep(who.id, (_ROLLED,), {"score": score - lost, "dots": dots - lost})
    play.tell(f"{who}: initiative {score} → {score - lost}, as Celerity that buys an action no longer adds to it")
    turns.lower_score(play, fight, who, lost)


def _most_a_turn(who: Character) -> int:
    return who.rating("rage") // 2 if who.kind == "werewolf" else who.rating("celerity")


def check_can_buy(play: Play, who: Character, actions: int) -> None:
    if _actions_bought(play, who) + actions > _most_a_turn(who):
        source = "Half the Rage rating" if who.kind == "werewolf" else CELERITY
        play.forbid(f"{source} allows {who} {counted(_most_a_turn(who), 'extra action')} a turn.")


def buy(play: Play, who: Character, actions: int, reserve: str, cost: int) -> None:
    """Blood for them is outside the limit of a turn."""
    fight = play.fight_of(who)
    when = " at the round's end" if fight and _come_at_rounds_end(play) else ""
    spending.pay(play, who, reserve, cost, f"on {counted(actions, 'action')}{when}", any_rate=True)
    if fight:
        fight.spend(who.id, HASTE, actions)
        _lose_initiative(play, fight, who, actions)


@command(
    "hasten",
    "Buy extra actions this turn: 1 Rage each up to half the rating, or 1 blood each up to Celerity",
    example="hasten 1",
    key="x",
    kinds=SUPERNATURAL,
    relevant=lambda play, who: _actions_bought(play, who) < _most_a_turn(who) and not is_down(who),
    **_SETTINGS,
)
def hasten(play: Play, actions: int = arg.number(default=1, low=1, high=10)) -> None:
    who = play.who
    if not play.fight_of(who):
        raise Refusal(f"{who} is not in a fight, so nobody is counting actions.")
    check_can_buy(play, who, actions)
    buy(play, who, actions, "rage" if who.kind == "werewolf" else "blood", actions)
