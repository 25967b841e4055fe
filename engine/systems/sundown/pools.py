"""What the sheet brings to a pool, and paying Edge for one."""

from __future__ import annotations

from gloaming.engine.dice.request import Request, RollOption
from gloaming.engine.model.rolls import Pool, Roll, Term
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.kit import reserves
from gloaming.engine.systems.kit.conditions import check_free_to
from gloaming.engine.systems.kit.play import Play
from gloaming.engine.systems.sundown.sheet import STARTING_EDGE

OPTIONS = (
    RollOption("buy", "Take one hit for every 4 dice, with no roll; never under threat"),
    RollOption("edge", "Spend a charge to add dice equal to Edge"),
)
# Soak, resistance and the Healing Test: not actions, so neither wounds nor movement hinder them.
PASSIVE = "passive"
# An option that no line can type: the helpers' hits, which become a term of this name.
HELP = "from helpers"
THREATS = frozenset({"attack", "soak", "resistance", "initiative", "frenzy"})

_EDGE_USES = {"edge": "for more dice", "reroll": "to re-roll"}
_EDGE_TERMS = ("no pool", "Edge dice")


def tallied(pool: Pool) -> Pool:
    """A pool whose hits are only counted, against no threshold."""
    return pool._replace(difficulty=()).having(tally=1)


def _training(who: Character, pool: Pool, request: Request) -> Pool:
    for pick in request.picks:
        field = who.field(pick.trait)
        if field.section != "skills" or field.group == "physical" or pick.sign < 0 or who.flat_pool:
            continue
        if not who.rating(pick.trait):
            pool = pool.plus("untrained", -1, who.id)
        elif field.group == "technical" and not pick.specialty:
            pool = pool.plus("outside specialisation", -1, who.id)
    return pool


def _wound_penalty(play: Play, who: Character) -> int:
    """A wound from someone who acts at the same moment does not hinder yet."""
    fight, now = play.fight_of(who), who.penalty()
    return max(now, fight.about(who.id, "penalty_before", default=now)) if fight else now


def finish(play: Play, who: Character | None, pool: Pool, request: Request) -> Pool:
    if pool.option("buy"):
        if (play.fight_of(who) if who else play.fight) or not THREATS.isdisjoint(pool.tags):
            play.forbid("Hits cannot be bought under threat.")
        if who:
            check_free_to(play, who, "buying hits")
    if pool.difficulty and not pool.has_base_difficulty:
        pool = pool.against(1)
    if who is None:
        return pool
    options = {word: value for word, value in pool.options.items() if word != HELP}
    pool = _training(who, pool, request).plus(HELP, pool.option(HELP))._replace(options=options)
    return pool if PASSIVE in pool.tags else pool.plus("wounds", _wound_penalty(play, who), who.id)


def _help_in(pool: Pool) -> int:
    return sum(term.value for term in pool.terms if term.label == HELP)


def with_late_help(play: Play, roll: Roll, pool: Pool) -> Roll:
    """When a helper's roll is amended, the leader keeps their dice and rolls those that it adds."""
    gained = _help_in(pool) - _help_in(roll.pool)
    return play.rejudge(roll, roll.pool.plus(HELP, gained)) if gained > 0 else roll


def with_edge_dice(pool: Pool, who: Character | None) -> Pool:
    """Penalties never eat Edge dice. A roll with no character gets a starting Luminary's."""
    bare = pool._replace(terms=tuple(term for term in pool.terms if term.label not in _EDGE_TERMS))
    amounts = (max(0, -bare.total), who.rating("edge") if who else STARTING_EDGE)
    added = (Term(label, amount, pool.who) for label, amount in zip(_EDGE_TERMS, amounts, strict=True) if amount)
    return bare._replace(terms=(*bare.terms, *added)).having(edge=1)


def check_edge(play: Play, who: Character) -> None:
    if not who.rating("edge"):
        play.forbid(f"{who} is an Extra, and has no Edge.")
    reserves.check_can_spend(play, who, "charges", "Edge")


def spend_edge(play: Play, who: Character, why: str) -> None:
    check_edge(play, who)
    reserves.spend(play, who, "charges", "Edge", why=why, seen=True)


def pay_for(play: Play, who: Character, roll: Roll) -> None:
    """Amending a roll refunds all of its Edge and comes here again, so uses can be added in any order."""
    for option, why in _EDGE_USES.items():
        if roll.pool.option(option):
            spend_edge(play, who, why)
