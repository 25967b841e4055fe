"""What the sheet brings to a pool, and paying Edge for one."""

from __future__ import annotations

from gloaming.engine.dice.request import Request, RollOption
from gloaming.engine.model.documents import CHRONICLE
from gloaming.engine.model.rolls import STATED, Pool, Roll
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import reserves
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.sundown.sheet import STARTING_EDGE

OPTIONS = (
    RollOption("buy", "Take one hit for every 4 dice, with no roll; never under threat", ("buy hits", "buying hits")),
    RollOption("edge", "Spend a charge to add dice equal to Edge"),
)
# Soak, resistance and the Healing Test: not actions, so neither wounds nor movement hinder them.
PASSIVE = "passive"
# For `prevents`: spending power points, or an action on a power.
MAGIC = "magic"
# An option that no line can type: the helpers' hits, which become a term of this role.
HELP = "from_helpers"
THREATS = frozenset({"attack", "soak", "resistance", "initiative", "frenzy"})

_EDGE_USES = {"edge": "for more dice", "reroll": "to re-roll"}
_NO_POOL, _EDGE_DICE = "no_pool", "edge_dice"


def without_threshold(pool: Pool) -> Pool:
    """A pool whose hits are only counted, against no threshold. If the line gave one, the roll says so."""
    stated = tuple(term for term in pool.difficulty if term.role == STATED)
    return pool._replace(difficulty=stated).having(tally=1)


def with_threshold(play: Play, pool: Pool, threshold: int) -> Pool:
    """Against the threshold that a rule sets, unless the MC gave another."""
    if not any(term.role == STATED for term in pool.difficulty):
        return pool.against(threshold)
    if pool.difficulty[0].value != threshold:
        play.require_authority("change that threshold")
    return pool


def skill_tags(who: Character, request: Request) -> list[str]:
    groups = {field.group for field in map(who.field, request.traits) if field.section == "skills"}
    if not groups:
        return []
    return ["skilled", "social_skill"] if "social" in groups else ["skilled"]


def _with_help(pool: Pool, hits: int) -> Pool:
    return pool.plus("from helpers", hits, role=HELP)


def _training(who: Character, pool: Pool, request: Request) -> Pool:
    for pick in request.picks:
        field = who.field(pick.trait)
        if field.section != "skills" or field.group == "physical" or pick.sign < 0 or who.flat_pool:
            continue
        if not who.rating(pick.trait):
            pool = pool.plus("untrained", -1, who.id, role="untrained")
        elif field.group == "technical" and not pick.specialty:
            pool = pool.plus("outside specialisation", -1, who.id, role="unspecialised")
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
            from gloaming.engine.systems.framework.conditions import check_free_to

            check_free_to(play, who, "buying hits")
    if pool.difficulty and not pool.has_base_difficulty:
        pool = pool.against(1)
    if who is None:
        return pool
    options = {word: value for word, value in pool.options.items() if word != HELP}
    pool = _with_help(_training(who, pool, request), pool.option(HELP))._replace(options=options)
    return pool if PASSIVE in pool.tags else pool.plus("wounds", _wound_penalty(play, who), who.id, role="wounds")


def _with_late_help(play: Play, roll: Roll, pool: Pool) -> Roll:
    """When a helper's roll is amended, the leader keeps their dice and rolls those that it adds."""
    gained = pool.dice_from(HELP) - roll.pool.dice_from(HELP)
    return play.rejudge(roll, _with_help(roll.pool, gained)) if gained > 0 else roll


def with_edge_dice(pool: Pool, who: Character | None) -> Pool:
    """Penalties never eat Edge dice. A roll with no character gets a starting Luminary's."""
    bare = pool._replace(terms=tuple(term for term in pool.terms if term.role not in (_NO_POOL, _EDGE_DICE)))
    return (
        bare.plus("no pool", max(0, -bare.total), pool.who_id, role=_NO_POOL)
        .plus("Edge dice", who.rating("edge") if who else STARTING_EDGE, pool.who_id, role=_EDGE_DICE)
        .having(edge=1)
    )


def check_edge(play: Play, who: Character) -> None:
    if not who.rating("edge"):
        play.forbid(f"{who} is an Extra, and has no Edge.")
    reserves.check_can_spend(play, who, "charges", "Edge")


def spend_edge(play: Play, who: Character, why: str) -> None:
    check_edge(play, who)
    reserves.spend(play, who, "charges", "Edge", why=why, seen=True)


def _check_can_roll(play: Play, who: Character, pool: Pool) -> None:
    # A roll with no character need not load the effects.
    from gloaming.engine.systems.framework.actions import check_up

    # The table asks only whether the actor is up, and a contest makes someone else strive too.
    if not pool.tags.isdisjoint({"resist", "rival"}) and PASSIVE not in pool.tags:
        check_up(play, who)
    if pool.option("edge"):
        check_edge(play, who)


def on_the_ladder(play: Play, roll: Roll) -> Roll:
    """With its hits named as the chronicle names them. A roll with no chronicle reads no table."""
    if roll.pool.option("tally") or not play.get(CHRONICLE, "title"):
        return roll
    rungs = [(row["hits"], row["name"]) for row in play.tables["ladder"].rows if "hits" in row]
    reached = sorted((rung for rung in rungs if rung[0] <= roll.successes), key=lambda rung: rung[0])
    return play.restate(roll, roll._replace(remarks=tuple(name for _, name in reached[-1:])))


def roll(play: Play, pool: Pool) -> Roll:
    """Amending a roll refunds all of its Edge and comes here again, so uses can be added in any order."""
    if who := play.find(pool.who_id):
        _check_can_roll(play, who, pool)
    pool = with_edge_dice(pool, who) if pool.option("edge") else pool
    rolled = _with_late_help(play, play.throw(pool), pool)
    for option, why in _EDGE_USES.items():
        if who and rolled.pool.option(option):
            spend_edge(play, who, why)
    return on_the_ladder(play, rolled)
