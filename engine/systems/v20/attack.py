"""An attack from one line: the attack roll, the defence, damage and soak."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from gloaming.engine.dice.request import Request
from gloaming.engine.effects.matching import circumstances
from gloaming.engine.effects.situation import Situation
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.invocation import Invocation
from gloaming.engine.model.rolls import Pool
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.actions import IN_A_FIGHT, check_other
from gloaming.engine.systems.framework.amend import PastRoll, amend
from gloaming.engine.systems.framework.conditions import check_free_to, end_conditions
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.prompts import await_answer, standing_answer
from gloaming.engine.systems.framework.triggers import goes_ahead, react
from gloaming.engine.systems.v20 import defence as defences
from gloaming.engine.systems.v20 import guns, pools, shares
from gloaming.engine.systems.v20.blows import land_blow
from gloaming.engine.systems.v20.dice import bounded, can_succeed, resisted
from gloaming.engine.systems.v20.fight import DEFENCE, NONE, note_simultaneous
from gloaming.engine.systems.v20.grips import are_locked
from gloaming.engine.systems.v20.hands import other_weapon_names, weapon_names
from gloaming.engine.systems.v20.manoeuvres import MANOEUVRE, RANGE, SIDE, SPOT, Blow, blow_of, words_for
from gloaming.engine.systems.v20.options import at_usual
from gloaming.engine.systems.v20.weapons import DEFENCES

_ENTRIES_TO_SEARCH = 20
_LANDED = "landed"
# The arguments that an attack shares with the commands for its manoeuvres.
WEAPON = arg.choice(weapon_names, default="", keyword="with", aliases=other_weapon_names)
DEFENDED_BY = arg.choice((*DEFENCES, NONE, "passive"), default="", whole=True)
AIMED_AT = arg.choice(words_for(SPOT, but="head"), default="", whole=True)
FROM_SIDE = arg.choice(words_for(SIDE), default="", whole=True)
AT_RANGE = arg.choice(words_for(RANGE), default="", whole=True)
YARDS = arg.number(default=0, keyword="range", low=1, high=10_000)


def _attack_pool(play: Play, target: Character, blow: Blow, mods: Request) -> Pool:
    who, weapon = play.who, blow.weapon
    label = " · ".join(filter(None, [f"attacks {target}", blow.label(who)]))
    tags = ["attack", *blow.tags]
    check_free_to(play, who, *tags, target=target)
    tags += [shares.ACTION, *circumstances([weapon["type"]])]
    asked = at_usual(mods, weapon["difficulty"])
    pool = play.pool(who, blow.traits, asked, label=label, tags=tags, at=target, item=weapon["name"])
    return bounded(play.affected(blow.applied_to(pool)))


def _moment_of(play: Play, moment: str, target: Character, blow: Blow, tags: Iterable[str]) -> None:
    react(play, Situation(play.who, target, frozenset(tags), play.who.names_of(blow.weapon["name"])), moment)


def _cannot_miss(who: Character, target: Character, blow: Blow) -> bool:
    """In a grip that hurts, either side does its damage unrolled."""
    row = blow.having("grip")
    return bool(row and not row["harmless"] and are_locked(who, target, row["grip"]))


def _defence_and_point(answer: str) -> tuple[str, bool]:
    return answer.removesuffix(" point"), answer.endswith(" point")


def _check_defence(play: Play, target: Character, defence: str, attacking: Pool) -> None:
    if defence in DEFENCES and (reason := defences.obstacle(play, target, defence, attacking)):
        play.forbid(reason)


def _ask_for_defence(
    play: Play, target: Character, pool: Pool, answered: Callable[[str, bool, int], Invocation]
) -> bool:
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
    choices = {answer: answered(*_defence_and_point(answer), int(is_asked)) for answer in answers}
    await_answer(play, target, DEFENCE, f"{play.who} attacks {target}. {question}", choices, pool)
    if is_asked:
        # The attacker goes on with the turn, and must not use the same Willpower or the same share twice.
        pools.pay_for(play, play.who, pool)
        defences.note_asked(play, target)
    return is_asked


@command(
    "attack",
    "Roll the attack, any defence, damage and soak",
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
) -> None:
    who = play.who
    check_other(who, target)
    if (defence or point) and not play.controls(target):
        play.require_authority("choose the defence of someone else's character")
    blow = blow_of(play, who, target, weapon, (manoeuvre, "head" if head else "", spot, side, distance), yards)
    if not begun:
        _moment_of(play, "striking", target, blow, blow.tags)
    shots = 0 if paid else guns.shots_for(play, who, blow)
    guns.lose_aim_unless_at(play, who, target)
    pool = _attack_pool(play, target, blow, mods)
    if paid:
        pool = pool._replace(tags=pool.tags | {pools.PAID})
    if not (begun or goes_ahead(play, who, target, ("attack", *blow.tags))):
        shares.use_share(play, who, pool)
        return
    # Hit or miss, so that no late answer or amendment has to note it once the target's turn is over.
    note_simultaneous(play, who, target)
    if _cannot_miss(who, target, blow):
        if mods.text or defence in DEFENCES:
            raise Refusal(f"In that grip there is no attack roll, so “{mods.text or defence}” would do nothing.")
        shares.use_share(play, who, pool)
        play.tell(f"{who} crushes {target}")
        land_blow(play, target, blow, pool, None)
        _moment_of(play, "attacking", target, blow, (*blow.tags, _LANDED))
        return
    _check_defence(play, target, defence, pool)
    defence = defence or defences.settled_defence(play, target, pool)
    if not defence and target.player and can_succeed(pool) and defences.possible(play, target, pool):

        def answered(chosen: str, by_point: bool, is_paid: int) -> Invocation:
            how = (manoeuvre, spot, side, distance, yards)
            return attack.by(who, target, blow.weapon["name"], chosen, by_point, head, mods, is_paid, *how, True)

        if _ask_for_defence(play, target, pool, answered):
            guns.fire(who, blow.weapon, shots)
        return
    guns.fire(who, blow.weapon, shots)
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
    _moment_of(play, "attacking", target, blow, (*blow.tags, _LANDED) if roll.won else blow.tags)


def _is_attack_on(who: Character, pool: Pool) -> bool:
    """Format 1 kept the target among the tags."""
    return "attack" in pool.tags and (pool.at == who.id or f"at {who.id}" in pool.tags)


def _last_attack_on(play: Play, who: Character) -> PastRoll:
    history = play.history
    for entry in history.recent(_ENTRIES_TO_SEARCH):
        aimed = [roll for roll in entry.rolls if _is_attack_on(who, roll.pool)]
        if aimed and history.stands(entry.id):
            return PastRoll(entry, aimed[-1])
    raise Refusal(f"Nobody has attacked {who} lately.")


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
    past = _last_attack_on(play, who)
    if any(roll.pool.who_id == who.id and roll.pool.tags & {"defence", "check"} for roll in past.entry.rolls):
        raise Refusal(f"{who} has defended against that attack already.")
    # The attack checks the defence as things stood. It may be this very attack that has put the defender down.
    amend(play, past, defence=f"{defence} point" if point else defence)
