"""Everything on the target's side of an attack: Defense, armour, dodging, posture and cover."""

from __future__ import annotations

from collections.abc import Iterable

from gloaming.engine.effects.flags import granted, grants
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.rolls import Pool, Term
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.actions import FIGHT, check_up, use_action
from gloaming.engine.systems.framework.conditions import ends_something, inflict, relieve
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.triggers import moment_comes
from gloaming.engine.systems.framework.turns import the_fight
from gloaming.engine.systems.nwod import weapons
from gloaming.engine.systems.nwod.command_groups import fight_action, fight_command
from gloaming.engine.systems.nwod.health import is_down, is_inert

CONCEALMENT = ("none", "barely", "partially", "substantially", "fully")


def leave_cover(play: Play, who: Character) -> None:
    relieve(play, who, *(f"{degree} concealed" for degree in CONCEALMENT[1:]))


def _attacks_met(play: Play, who: Character) -> int:
    fight = play.fight_of(who)
    return fight.about(who.id, "this_round", "attacks_met", default=0) if fight else 0


def _has_defense(play: Play, who: Character) -> bool:
    """Against the actor, or as the character's own `defense` asks."""
    fight = play.fight_of(who)
    saved_for = fight.about(who.id, "this_round", "saved_for", default="") if fight and who != play.who else ""
    return saved_for in ("", play.who.id) and not is_down(who) and not grants(who, "no defense", play.who)


def _defense_terms(play: Play, who: Character, *, against_unarmed: bool = False) -> list[Term]:
    if not _has_defense(play, who):
        return []
    has_reach = against_unarmed and weapons.in_hand(who)["reach"]
    terms = [*who.terms("defense"), Term("reach", 1 if has_reach else 0)]
    if dodge := granted(who, play.who).get("doubledefense"):
        terms.append(Term(dodge.label, sum(term.value for term in terms)))
    terms += who.changes_to("defense_bonus", 0)
    return [*terms, Term("earlier attacks", -min(_attacks_met(play, who), sum(term.value for term in terms)))]


def armour_terms(who: Character, tags: Iterable[str]) -> list[Term]:
    key = "general_armour" if {"shot", "bullet", "arrow"}.isdisjoint(tags) else "ballistic_armour"
    worn = who.schema.values[key](who)
    return [Term("armour", worn), *who.changes_to(key, worn)]


def less_targets_rating(pool: Pool, target: Character, role: str, terms: list[Term]) -> Pool:
    """The pool less one of the target's numbers. The first term is that number, and the rest are what changes it."""
    for place, term in enumerate(terms):
        pool = pool.plus(f"{terms[0].label} ({term.label})" if place else term.label, -term.value, target.id, role=role)
    return pool


def less_defense(play: Play, pool: Pool, target: Character) -> Pool:
    return less_targets_rating(
        pool, target, "defense", _defense_terms(play, target, against_unarmed="unarmed" in pool.tags)
    )


def count_attack_met(play: Play, target: Character) -> None:
    """The target's Defense has met an attack, and is less for the next."""
    if not _has_defense(play, target):
        return
    if fight := play.fight_of(target):
        fight.keep(target.id, ("this_round",), {"attacks_met": _attacks_met(play, target) + 1})
    moment_comes(play, target, "defended", play.who)


@fight_command(
    "dodge", "Give up this round's action to double Defense; it need not be your turn", key="d", usual_cost="action"
)
def dodge(play: Play) -> None:
    who, fight = play.who, play.fight_of(play.who)
    if fight and who.id in fight.done:
        play.forbid(f"{who} has had a turn this round.")
    use_action(play, who, "action", any_turn=True)
    inflict(play, who, "Dodging", until="next turn" if fight and fight.current == who.id else "round")


@fight_command(
    "reserve", "Save your full Defense for one foe this round, leaving none for earlier attacks", example="reserve NAME"
)
def reserve(play: Play, foe: Character = arg.character()) -> None:
    who, fight = play.who, the_fight(play)
    if who == foe or not {who.id, foe.id} <= set(fight.order):
        raise Refusal("That needs two combatants.")
    if _attacks_met(play, who):
        play.forbid(f"{who} has used Defense this round already.")
    fight.keep(who.id, ("this_round", "saved_for"), foe.id)
    play.tell(f"{who} has eyes only for {foe}")


@command("defense", "Say what Defense stands at now", aliases=("defence",), group=FIGHT, actor=True, even_down=True)
def show_defense(play: Play) -> None:
    who = play.who
    if is_inert(who):
        check_up(play, who)
    play.confide(who, f"{who} has Defense {sum(term.value for term in _defense_terms(play, who))}")


@fight_command(
    "cover", "Get behind something, or step out with none", example="cover substantially", tags=("move",), key="C"
)
def cover(play: Play, degree: str = arg.choice(CONCEALMENT, default="partially")) -> None:
    leave_cover(play, play.who)
    if degree != "none":
        inflict(play, play.who, f"{degree} concealed")


@fight_command("prone", "Drop to the ground, which takes no action")
def drop_prone(play: Play) -> None:
    inflict(play, play.who, "Prone")


@fight_action("stand", "Get up from the ground", key="S", relevant=ends_something("stand"))
def stand(play: Play) -> None:
    if not ends_something("stand")(play, play.who):
        raise Refusal(f"{play.who} is not on the ground.")


@fight_command(
    "move", "Move up to Speed in yards, or spend the action to run twice as far", example="move run", key="m"
)
def move(play: Play, run: bool = arg.flag()) -> None:
    who, verb = play.who, "runs" if run else "moves"
    if run:
        use_action(play, who, "action")
    yards = who.rating("speed") * (2 if run else 1)
    play.confide(who, f"{who} {verb} up to {yards} yards", f"{who} {verb}")
