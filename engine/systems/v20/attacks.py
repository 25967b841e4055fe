"""An attack from one line: the attack roll, the defence, damage and soak."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple

from gloaming.engine.dice.request import Request
from gloaming.engine.effects.matching import circumstances
from gloaming.engine.effects.situation import Situation
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.invocation import Invocation
from gloaming.engine.model.rolls import Pool
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.actions import IN_A_FIGHT, acting_under_the_rules, actions_left, check_other
from gloaming.engine.systems.framework.amend import amend
from gloaming.engine.systems.framework.conditions import check_free_to, end_conditions
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.prompts import await_answer, standing_answer
from gloaming.engine.systems.framework.triggers import goes_ahead, react
from gloaming.engine.systems.framework.turns import the_fight
from gloaming.engine.systems.v20 import defence as defences
from gloaming.engine.systems.v20 import guns, pools, split_pools
from gloaming.engine.systems.v20.dice import bounded, can_succeed, resisted
from gloaming.engine.systems.v20.extra_actions import check_unsplit
from gloaming.engine.systems.v20.grips import are_locked
from gloaming.engine.systems.v20.hits import land_blow
from gloaming.engine.systems.v20.manoeuvres import MANOEUVRE, RANGE, SIDE, SPOT, Blow, blow_of, words_for
from gloaming.engine.systems.v20.options import at_usual
from gloaming.engine.systems.v20.rounds import note_simultaneous
from gloaming.engine.systems.v20.sheet import DEFENCES
from gloaming.engine.systems.v20.split_turns import planned_attack, planned_defence, split_turn
from gloaming.engine.systems.v20.turn_state import DECLARED, DEFENCE, NONE
from gloaming.engine.systems.v20.weapons import other_weapon_names, weapon_names

_LANDED = "landed"
# The arguments that an attack shares with the commands for its manoeuvres.
WEAPON = arg.choice(weapon_names, default="", keyword="with", aliases=other_weapon_names)
DEFENDED_BY = arg.choice((*DEFENCES, NONE, "passive"), default="", whole=True)
AIMED_AT = arg.choice(words_for(SPOT, but="head"), default="", whole=True)
FROM_SIDE = arg.choice(words_for(SIDE), default="", whole=True)
AT_RANGE = arg.choice(words_for(RANGE), default="", whole=True)
YARDS = arg.number(default=0, keyword="range", low=1, high=10_000)


class AttackOrder(NamedTuple):
    """What a line asks of one attack. Its fields are named as the arguments of `attack` are."""

    target: Character
    weapon: str
    manoeuvre: str
    head: bool
    spot: str
    side: str
    distance: str
    yards: int
    mods: Request
    defence: str
    point: bool

    def blow(self, play: Play, who: Character) -> Blow:
        words = (self.manoeuvre, "head" if self.head else "", self.spot, self.side, self.distance)
        return blow_of(play, who, self.target, self.weapon, words, self.yards)


def _attack_pool(play: Play, target: Character, blow: Blow, mods: Request) -> Pool:
    who, weapon = play.who, blow.weapon
    label = " · ".join(filter(None, [f"attacks {target}", blow.label(who)]))
    tags = ["attack", *blow.tags]
    check_free_to(play, who, *tags, target=target)
    tags += [split_pools.ACTION, *circumstances([weapon["type"]])]
    asked = at_usual(mods, weapon["difficulty"])
    pool = play.pool(who, blow.traits, asked, label=label, tags=tags, at=target, item=weapon["name"])
    return bounded(play.affected(blow.applied_to(pool)))


def _trigger(play: Play, moment: str, target: Character, blow: Blow, tags: Iterable[str]) -> None:
    react(play, Situation(play.who, target, frozenset(tags), play.who.names_of(blow.weapon["name"])), moment)


def _cannot_miss(who: Character, target: Character, blow: Blow) -> bool:
    """In a grip that hurts, either side does its damage unrolled."""
    row = blow.row_with("grip")
    return bool(row and not row["harmless"] and are_locked(who, target, row["grip"]))


def _defence_and_point(answer: str) -> tuple[str, bool]:
    return answer.removesuffix(" point"), answer.endswith(" point")


def _check_defence(play: Play, target: Character, defence: str, attacking: Pool) -> None:
    if defence in DEFENCES and (reason := defences.obstacle(play, target, defence, attacking)):
        play.forbid(reason)


def _ask_for_defence(play: Play, target: Character, pool: Pool, answered: Callable[[str, bool], Invocation]) -> bool:
    """Returns whether the attack now waits. If not, a standing answer has played it."""
    play.foresee(pool)
    usable = defences.possible(play, target, pool)
    question, answers = "Defend?", [*usable, NONE]
    if defences.must_switch(play, target) and not defences.switches_freely(target):
        paid = [f"{answer} point" for answer in usable if target.rating("willpower_points")]
        question, answers = "Switch to a defence, by a Willpower roll or point?", [NONE, *usable, *paid]
    is_asked = not standing_answer(target, DEFENCE, answers)
    if is_asked:
        play.tell(f"{play.who} attacks {target}, who chooses a defence", "mixed")
    choices = {answer: answered(answer, is_asked) for answer in answers}
    await_answer(play, target, DEFENCE, f"{play.who} attacks {target}. {question}", choices, pool)
    if is_asked:
        # The attacker goes on with the turn, and must not use the same Willpower or the same share twice.
        pools.pay_for(play, play.who, pool)
        defences.note_asked(play, target)
    return is_asked


def _strike_in_a_grip(play: Play, order: AttackOrder, blow: Blow, pool: Pool) -> None:
    if order.mods.text or order.defence in DEFENCES:
        unused = order.mods.text or order.defence
        raise Refusal(f"In that grip there is no attack roll, so “{unused}” would do nothing.")
    split_pools.use_share(play, play.who, pool)
    play.tell(f"{play.who} crushes {order.target}")
    land_blow(play, order.target, blow, pool, None)
    _trigger(play, "attacking", order.target, blow, (*blow.tags, _LANDED))


def _roll_attack(play: Play, order: AttackOrder, blow: Blow, pool: Pool) -> None:
    who, target, defence, point = play.who, order.target, order.defence, order.point
    guard = defences.defence_pool(play, target, defence) if defence in DEFENCES and can_succeed(pool) else None
    roll = play.roll(pool, rival=guard)
    end_conditions(play, who, lambda held: not set(blow.tags).isdisjoint(held.ended_by))
    if late := roll.choices.get("defence"):
        defence, point = _defence_and_point(late)
        _check_defence(play, target, defence, pool)
        guard = defences.defence_pool(play, target, defence)
    if guard:
        roll = play.restate(roll, resisted(roll, defences.defend(play, target, defence, guard, point=point)))
    if roll.won:
        land_blow(play, target, blow, roll.pool, roll)
    else:
        play.tell(f"{who} misses {target}")
    _trigger(play, "attacking", target, blow, (*blow.tags, _LANDED) if roll.won else blow.tags)


def _attack_once(play: Play, order: AttackOrder, *, is_paid: bool = False, is_begun: bool = False) -> None:
    """An attack that waited for a defence `is_begun` when it comes back, and may have been paid for."""
    who, target = play.who, order.target
    check_other(who, target)
    if (order.defence or order.point) and not play.controls(target):
        play.require_authority("choose the defence of someone else's character")
    blow = order.blow(play, who)
    if blow.row_with("surprises") and not play.controls(target):
        play.require_authority("rule that someone is taken by surprise")
    if not is_begun:
        _trigger(play, "striking", target, blow, blow.tags)
    shots = 0 if is_paid else guns.shots_for(play, who, blow.weapon, blow.rows)
    guns.lose_aim_unless_at(play, who, target)
    pool = _attack_pool(play, target, blow, order.mods)
    if is_paid:
        pool = pool._replace(tags=pool.tags | {pools.PAID})
    if not (is_begun or goes_ahead(play, who, target, ("attack", *blow.tags))):
        split_pools.use_share(play, who, pool)
        return
    # Hit or miss, so that no late answer or amendment has to note it once the target's turn is over.
    note_simultaneous(play, who, target)
    if _cannot_miss(who, target, blow):
        _strike_in_a_grip(play, order, blow, pool)
        return
    _check_defence(play, target, order.defence, pool)
    defence = order.defence or defences.settled_defence(play, target, pool)
    if not defence and target.player and can_succeed(pool) and defences.possible(play, target, pool):

        def answered(answer: str, is_paid: bool) -> Invocation:
            chosen, by_point = _defence_and_point(answer)
            resumed = order._replace(weapon=blow.weapon["name"], defence=chosen, point=by_point)
            return attack.by(who, **resumed._asdict(), paid=1 if is_paid else 0, begun=True)

        if _ask_for_defence(play, target, pool, answered):
            guns.fire(who, blow.weapon, shots)
        return
    if not defence:
        defences.say_why_undefended(play, target, pool)
    guns.fire(who, blow.weapon, shots)
    _roll_attack(play, order._replace(defence=defence), blow, pool)


def targets_of(target: Character, others: list[Character] | None, *, twice: bool) -> list[Character]:
    """The target of each attack that one line asks for."""
    if twice and others:
        raise Refusal("Attack one target twice, or several once each. For more, declare them: multiple attack, attack")
    if others and target in others:
        raise Refusal(f"{target} is named twice. For two attacks, say: twice")
    return [target, target] if twice else [target, *(others or ())]


def _split_now(play: Play, order: AttackOrder, attacks: int, own_defence: str) -> None:
    """The action of the first attack has been spent by now."""
    who, fight = play.who, the_fight(play)
    check_unsplit(play, who)
    if split_pools.planned(play, who):
        raise Refusal(f"{who} has split this turn already, and has too few actions left for that.")
    if fight.spent(who.id, "action") > 1:
        raise Refusal(f"{who} has acted this turn already, so it is too late to split the pool.")
    if DECLARED in fight.labels(who.id) and not play.has_authority:
        play.forbid(f"{who} has declared one action, so it is too late to split the pool.")
    actions = [planned_attack(play, who, order.weapon, order.manoeuvre)] * attacks
    if own_defence:
        actions.append(planned_defence(play, who, own_defence))
    split_turn(play, who, actions)


def _attack_several(play: Play, order: AttackOrder, targets: list[Character], own_defence: str) -> None:
    """They use the actions of a split turn or the extra ones, if there are enough. Otherwise the turn is split now."""
    who, (_, *later) = play.who, targets
    if not play.fight_of(who):
        raise Refusal(f"{who} is not in a fight, so nobody is counting actions. Give each attack a line of its own.")
    # A turn that was split with a defence has its share already, and may have used it.
    if any(share.tags in DEFENCES for share in split_pools.planned(play, who)):
        own_defence = ""
    further_actions = len(later) + 1 if own_defence else len(later)
    if actions_left(play, who)["action"] < further_actions:
        _split_now(play, order, len(targets), own_defence)
    _attack_once(play, order)
    # Willpower buys one success a turn, which has gone to the first attack.
    options = {word: value for word, value in order.mods.options.items() if word != "wp"}
    for target in later:
        with acting_under_the_rules(play, attack.command, [target], checked=True, charged=True):
            _attack_once(play, order._replace(target=target, mods=order.mods._replace(options=options)))
    if own_defence and not any(share.tags in DEFENCES for share in split_pools.unused(play, who).values()):
        defences.guard_with(play, who, own_defence, point=False)


@command(
    "attack",
    "Roll the attack, any defence, damage and soak; twice, or a second target, splits the pool",
    example="attack NAME with punch",
    cost="action",
    key="a",
    **IN_A_FIGHT,
)
def attack(
    play: Play,
    target: Character = arg.character(),
    weapon: str = WEAPON,
    defence: str = DEFENDED_BY,
    point: bool = arg.flag(),
    head: bool = arg.flag(),
    mods: Request = arg.mods(),
    # A number, since a prompt of format 1 sets every given flag, and its attack has not been paid for.
    paid: int = arg.given(0),
    manoeuvre: str = arg.choice(words_for(MANOEUVRE), default="", whole=True),
    spot: str = AIMED_AT,
    side: str = FROM_SIDE,
    distance: str = AT_RANGE,
    yards: int = YARDS,
    begun: bool = arg.given(False),
    twice: bool = arg.flag(),
    others: list[Character] | None = arg.characters(default=None, keyword="and"),
    own_defence: str = arg.choice(tuple(DEFENCES), default="", keyword="keeping"),
) -> None:
    order = AttackOrder(
        target=target,
        weapon=weapon,
        manoeuvre=manoeuvre,
        head=head,
        spot=spot,
        side=side,
        distance=distance,
        yards=yards,
        mods=mods,
        defence=defence,
        point=point,
    )
    if twice or others or own_defence:
        _attack_several(play, order, targets_of(target, others, twice=twice), own_defence)
    else:
        _attack_once(play, order, is_paid=bool(paid), is_begun=begun)


@command(
    "defend",
    "Defend after all against the last attack, which is worked out again",
    example="defend dodge",
    access="storyteller",
    even_down=True,
    **IN_A_FIGHT,
)
def defend_late(
    play: Play, defence: str = arg.choice(tuple(DEFENCES), default="dodge"), point: bool = arg.flag()
) -> None:
    who = play.who
    if (past := defences.last_attack_on(play, who)) is None:
        raise Refusal(f"Nobody has attacked {who} lately.")
    if defences.was_defended(who, past):
        raise Refusal(f"{who} has defended against that attack already.")
    # The attack checks the defence as things stood. It may be this very attack that has put the defender down.
    amend(play, past, defence=f"{defence} point" if point else defence)
