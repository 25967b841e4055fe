"""The flow of a fight: initiative, turns, passes and rounds, each calling the system's hooks once."""

from __future__ import annotations

from itertools import groupby

from gloaming.engine.fight.durations import at_turn_of
from gloaming.engine.fight.order import Fight
from gloaming.engine.model.documents import TABLE
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.events import Turn
from gloaming.engine.model.text import counted, listed
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.clock import begin_turn, end_of_turn, pass_time
from gloaming.engine.systems.framework.conditions import end_conditions, expire, tick_conditions
from gloaming.engine.systems.framework.play import Play

Entrants = list[tuple[Character, int | None]]

_MOST_ROLL_OFFS = 6
_LEFT = "left"


def the_fight(play: Play) -> Fight:
    if (fight := play.fight) is None:
        raise Refusal("There is no fight." + (" Start one with: fight NAME NAME" if play.has_authority else ""))
    return fight


def fight_with(play: Play, who: Character) -> Fight:
    if who.id not in (fight := the_fight(play)).order:
        raise Refusal(f"{who} is not in the fight.")
    return fight


def _score(play: Play, fight: Fight, entrants: Entrants) -> None:
    for who, score in entrants:
        fight.keep(who.id, ("score",), play.system.fight.initiative(play, who) if score is None else score)


def _rolled_off(play: Play, tied: list[Character], tries: int) -> list[Character]:
    if len(tied) < 2 or not tries:
        return tied
    announcement = f"{listed(map(str, tied))} roll off their tie"
    if any(who.hidden for who in tied):
        play.aside(announcement)
    else:
        play.tell(announcement)
    scores = {who: play.system.fight.initiative(play, who) for who in tied}
    groups = groupby(sorted(tied, key=lambda who: -scores[who]), key=scores.get)
    return [who for _, group in groups for who in _rolled_off(play, list(group), tries - 1)]


def roll_initiative(play: Play, fight: Fight, entrants: Entrants) -> None:
    """Score the entrants, and put everyone in order. Those with a given score never roll off."""
    rules = play.system.fight
    _score(play, fight, entrants)
    rolled = {who for who, score in entrants if score is None}
    standing = {who: (-fight.score(who.id), -rules.tiebreak(who)) for who in play.combatants()}
    ranked: list[Character] = []
    for _, group in groupby(sorted(standing, key=lambda who: standing[who]), key=standing.get):
        tied = list(group)
        ranked += _rolled_off(play, tied, _MOST_ROLL_OFFS if rules.rolls_off and rolled.issuperset(tied) else 0)
    fight.put(("order",), [who.id for who in rules.arranged(play, ranked)])


def _score_text(play: Play, fight: Fight, who: Character, before: str) -> str:
    return f"{before}{fight.score(who.id)}" if play.system.fight.is_scored(who) else ""


def announce_order(play: Play, fight: Fight) -> None:
    def order(combatants: list[Character]) -> str:
        return ", ".join(f"{who}{_score_text(play, fight, who, ' ')}" for who in combatants)

    everyone = play.combatants()
    if seen := [who for who in everyone if not who.hidden]:
        play.tell(f"Order: {order(seen)}")
    if len(seen) < len(everyone):
        play.aside(f"With the hidden, the order: {order(everyone)}")


def _enlist(fight: Fight, entrants: Entrants) -> None:
    for who, _ in entrants:
        fight.admit(who.id)
        # Joining a fight reveals an opponent, unless the Storyteller hid them on purpose.
        if who.hidden and who.get("hidden") is None:
            who.put(("hidden",), False)


def start_fight(play: Play, entrants: Entrants) -> None:
    play.put(TABLE, ("fight",), {"id": play.entry_id, "round": 1})
    fight = the_fight(play)
    _enlist(fight, entrants)
    play.tell("A fight begins", "mixed")
    roll_initiative(play, fight, entrants)
    announce_order(play, fight)
    fight.first_time("round")
    play.system.fight.round_begins(play)
    move_on(play, fight)


def _place_by_score(play: Play, fight: Fight, who: Character) -> None:
    tiebreak = play.system.fight.tiebreak
    others = [other for other in play.combatants() if other != who]
    standing = (fight.score(who.id), tiebreak(who))
    slower = (n for n, other in enumerate(others) if (fight.score(other.id), tiebreak(other)) < standing)
    fight.place(who.id, next(slower, len(others)))


def lower_score(play: Play, fight: Fight, who: Character, by: int) -> None:
    """For one who has yet to act. If the turn was theirs and someone is now ahead, it passes to that one."""
    fight.keep(who.id, ("score",), fight.score(who.id) - by)
    _place_by_score(play, fight, who)
    play.system.fight.order_changes(play)
    if fight.current == who.id and fight.waiting[0] != who.id:
        move_on(play, fight)


def join_fight(play: Play, fight: Fight, entrants: Entrants) -> None:
    """Newcomers take their place by score, and still get a turn this round."""
    rules = play.system.fight
    for who, _ in entrants:
        if who.id in fight.order:
            raise Refusal(f"{who} is in the fight already.")
    for who, score in entrants:
        _enlist(fight, [(who, score)])
        _score(play, fight, [(who, score)])
        _place_by_score(play, fight, who)
        play.tell(f"{who} joins the fight{_score_text(play, fight, who, ' at ')}")
    fight.put(("order",), [who.id for who in rules.arranged(play, play.combatants())])


def leave_fight(play: Play, who: Character) -> None:
    """Take a character out of the fight, if they are in it. The last one out ends it."""
    if (fight := play.fight_of(who)) is None:
        return
    was_current = fight.current == who.id
    play.system.fight.leaves(play, who)
    if len(fight.order) == 1:
        end_fight(play, fight)
        return
    fight.remove(who.id)
    fight.keep(who.id, (_LEFT,), True)
    for bearer in play.cast(having="conditions"):
        for moment in ("turn", "next turn"):
            end_conditions(play, bearer, at_turn_of(who.id, moment, bearer))
    if was_current:
        move_on(play, fight)


def left_wounded(play: Play) -> list[Character]:
    """Those who have left the fight and are hurt, who belong in its summary."""
    fight = play.fight
    if fight is None:
        return []
    gone = [who_id for who_id in fight.get("combatants", default={}) if fight.about(who_id, _LEFT)]
    characters = (play.find(who_id) for who_id in gone if who_id not in fight)
    return [who for who in characters if who and who.track().empty < who.track().boxes]


def end_fight(play: Play, fight: Fight) -> None:
    # A round begins as soon as the last one ends, so a fight often ends at the start of one that is never fought.
    is_unfought = fight.round > 1 and play.system.fight.is_round_unfought(play, fight)
    play.tell(f"The fight ends after {counted(fight.round - 1 if is_unfought else fight.round, 'round')}", "mixed")
    play.system.fight.fight_ends(play)
    expire(play, "fight", and_shorter=("turn", "next turn", "round"))
    play.put(TABLE, ("fight",), None)


def end_turn(play: Play, fight: Fight) -> None:
    if fight.current:
        fight.leave_trail()
        _close_turn(play, fight, play.character(fight.current))
    move_on(play, fight)


def _counts_as_a_turn(play: Play, fight: Fight) -> bool:
    return fight.pass_number == 1 or play.system.fight.passes_are_turns


def _close_turn(play: Play, fight: Fight, who: Character) -> None:
    fight.enlist("done", who.id)
    if not fight.first_time(f"end {who.id}"):
        return
    play.system.fight.turn_ends(play, who)
    if fight.pass_number == 1:
        end_of_turn(play, who)
    if _counts_as_a_turn(play, fight):
        tick_conditions(play, lambda bearer: at_turn_of(who.id, "turn", bearer))


def move_on(play: Play, fight: Fight) -> None:
    """Give the turn to the next who can take one. If nobody can, it stops once everyone's turn has come."""
    for tries_left in reversed(range(2 * len(fight.order))):
        if not fight.waiting:
            _next_pass(play, fight)
        who = play.character(fight.waiting[0])
        open_turn(play, fight, who)
        is_out = play.system.fight.is_out
        is_passed_over = tries_left > 0 and is_out(who) and not all(map(is_out, play.combatants()))
        if not is_passed_over:
            if not play.system.fight.yet_to_declare(play):
                play.record(Turn(who.id, fight.round))
            return
        _close_turn(play, fight, who)


def open_turn(play: Play, fight: Fight, who: Character) -> None:
    if who.id in fight.holding and play.system.fight.holding_lasts:
        others = [other for other in fight.order if other != who.id]
        fight.place(who.id, max((n + 1 for n, other in enumerate(others) if other in fight.done), default=0))
    fight.strike("holding", who.id)
    fight.put(("current",), who.id)
    if fight.first_time(f"start {who.id}"):
        if _counts_as_a_turn(play, fight):
            tick_conditions(play, lambda bearer: at_turn_of(who.id, "next turn", bearer))
        if fight.pass_number == 1:
            begin_turn(play, who)
        play.system.fight.turn_begins(play, who)


def _next_pass(play: Play, fight: Fight) -> None:
    rules = play.system.fight
    if extra := [who.id for who in rules.extra_pass(play, fight.pass_number + 1)]:
        fight.begin_pass(fight.round, fight.pass_number + 1, extra)
        play.tell(f"Round {fight.round}, pass {fight.pass_number}", "mixed")
    else:
        fight.begin_pass(fight.round + 1, 1, fight.order)
        play.tell(f"Round {fight.round}", "mixed")
    if not fight.first_time("round"):
        return
    if _counts_as_a_turn(play, fight):
        for who_id in fight.order:
            fight.keep(who_id, ("spent",), None)
    if not extra:
        _new_round(play, fight)


def _new_round(play: Play, fight: Fight) -> None:
    rules = play.system.fight
    fight.forget_leavers()
    expire(play, "round")
    pass_time(play, rules.round_seconds, round=True)
    if rules.rolls_each_round:
        roll_initiative(play, fight, [(who, None) for who in play.combatants()])
    for position, who_id in enumerate(fight.first_next_round):
        fight.place(who_id, position)
    fight.put(("first",), None)
    if rules.rolls_each_round:
        announce_order(play, fight)
    rules.round_begins(play)
