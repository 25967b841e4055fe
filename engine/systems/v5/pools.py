"""What the sheet and the scene bring to every pool: Hunger, impairment, Blood Potency, footing."""

from __future__ import annotations

from collections.abc import Iterator

from gloaming.engine.dice.request import Request, RollOption
from gloaming.engine.model.documents import TABLE
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.rolls import Pool, Term
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.tables import Tables
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.v5 import dice
from gloaming.engine.systems.v5.health import IMPAIRED_DICE
from gloaming.engine.systems.v5.sheet import HUMANITY_BOXES, MOST_HUNGER, USUAL_POTENCY, potency_row

OPTIONS = (
    RollOption("hunger", "Hunger dice, in place of the sheet's", ("h",), high=MOST_HUNGER),
    RollOption("surge", "Blood Surge: more dice for a Rouse check"),
    RollOption("bp", "The Blood Potency of a Surge, for a roll with no character", high=10),
    RollOption("half", "Take half: an opponent's pool counts as half its dice, unrolled"),
    RollOption("auto", "Win unrolled, with a pool of twice the difficulty"),
)
# Tags: a roll of Willpower or Humanity, and any other roll that has no Hunger dice.
TRACKER, HUNGERLESS = "tracker", "hungerless"
# The role of the base that stands in when a roll has additions to its difficulty, but was given none.
AT_LEAST = "at_least"
# Tags a pool that is about dealing with people, which Composure + Firearms is not and Wits + Insight is.
SOCIAL_POOL = "social_pool"
# Tags either side of a mental conflict, which is no social roll even where it uses Charisma or Composure.
WILL = "will"
# The tag of a power that, used on someone, is an influence.
MIND = "mind"
# Tags a pool that Blood Potency adds to.
DISCIPLINE = "discipline"
_OUTGOING = frozenset({"charisma", "manipulation"})
FOOTING = {"clear": 0, "difficult": 1, "treacherous": 2}


def surroundings(play: Play, aspect: str) -> str:
    """The scene's `light` or `footing`. Format 1 kept them only among a fight's facts."""
    return str(play.get(TABLE, aspect) or (play.fight.facts.get(aspect.capitalize(), "") if play.fight else ""))


def is_degenerating(who: Character) -> bool:
    return who.cached("is degenerating", lambda: who.rating("stains") > HUMANITY_BOXES - who.rating("humanity"))


def has_difficulty(pool: Pool) -> bool:
    return pool.has_base_difficulty and pool.difficulty[0].role != AT_LEAST


def can_surge(who: Character | None, pool: Pool) -> bool:
    return not pool.option("surge") and pool.option("hunger") < MOST_HUNGER and (who is None or who.is_vampire)


def surge_dice(tables: Tables, who: Character | None, pool: Pool) -> int:
    usual = who.value("surge") if who else potency_row(tables, pool.option("bp", USUAL_POTENCY))["surge"]
    return max(1, usual - pool.option("old_surge"))


def check_can_rouse(play: Play, who: Character) -> None:
    if not who.is_vampire:
        raise Refusal("Only a vampire can rouse the Blood.")
    if who.rating("hunger") >= MOST_HUNGER:
        play.forbid("At Hunger 5 the Blood cannot be roused by choice. Feed first.", payer=who)
    _check_free_to(play, who, "rousing")


def _check_free_to(play: Play, who: Character, deed: str) -> None:
    # A roll with no character must not load the effects.
    from gloaming.engine.systems.framework.conditions import check_free_to

    check_free_to(play, who, deed)


def _with_surge(play: Play, who: Character | None, pool: Pool, request: Request) -> Pool:
    if TRACKER in pool.tags:
        play.forbid("A Surge cannot help a Willpower or Humanity roll.")
    if who:
        check_can_rouse(play, who)
        _check_free_to(play, who, "surge")
        if request.picks and all(who.field(trait).section != "attributes" for trait in request.traits):
            play.forbid("A Surge needs an Attribute in the pool.")
    elif pool.option("hunger") >= MOST_HUNGER:
        play.forbid("At Hunger 5 the Blood cannot be roused by choice.")
    return pool.plus("Blood Surge", surge_dice(play.tables, who, pool), who.id if who else "")


def _from_sheet(play: Play, who: Character, pool: Pool) -> Pool:
    if "physical" in pool.tags:
        pool = pool.plus("Impaired", who.penalty("health"), who.id, role="wounds")
    if pool.tags & {"social", "mental"}:
        pool = pool.plus("Impaired Willpower", who.penalty("willpower"), who.id, role="strain")
    if is_degenerating(who):
        pool = pool.plus("Degeneration", IMPAIRED_DICE, who.id, role="degeneration")
    if "athletics" in pool.tags:
        pool = pool.plus("footing", -FOOTING.get(surroundings(play, "footing"), 0), role="footing")
    return pool


def _with_grants(play: Play, who: Character, pool: Pool) -> Pool:
    from gloaming.engine.effects.flags import grants

    target, options = play.find(pool.at), (dice.SURE_WIN, dice.CALM_BEAST)
    return pool.having(**{option: 1 for option in options if grants(who, option, target, pool.tags)})


def _skill_groups(who: Character, request: Request) -> list[str]:
    def groups() -> list[str]:
        return [field.group for field in map(who.field, request.traits) if field.section == "skills"]

    return who.cached_by_sources(("skill groups", request.picks), groups)


def _deals_with_people(who: Character, pool: Pool, request: Request) -> bool:
    if "sway" in pool.tags or not _OUTGOING.isdisjoint(request.traits):
        return True
    # Resolve + Insight is the pool against despair.
    return "social" in _skill_groups(who, request) and "resolve" not in request.traits


def tags_of(who: Character, pool: Pool, request: Request) -> Iterator[str]:
    # Keeping one's Composure is social too, where no Skill says that it is about something else.
    traits, is_skilled = request.traits, bool(_skill_groups(who, request))
    keeps_face = "composure" in traits and not is_skilled
    if pool.tags & {WILL, f"resist_{WILL}"}:
        yield WILL
    elif keeps_face or _deals_with_people(who, pool, request):
        yield SOCIAL_POOL
    if any(who.field(trait).section == "disciplines" for trait in traits):
        yield DISCIPLINE
    if is_skilled:
        yield "skilled"
    if "humanity" in traits:
        yield TRACKER


def _check_allowed(play: Play, who: Character, pool: Pool, request: Request) -> None:
    # A roll with no character must not load the effects.
    from gloaming.engine.effects.flags import preventing

    if "bp" in pool.options:
        raise Refusal("Blood Potency comes from the sheet. Leave out bp.")
    if pool.option("half") and who.player:
        play.forbid("Only the Storyteller's characters take half.")
    is_by_choice = pool.tags.isdisjoint(("resist", WILL)) and _deals_with_people(who, pool, request)
    if is_by_choice and (bar := preventing(who, ["social_pools"])):
        play.forbid(f"{who} is {bar.label}, and cannot use a social pool.")


def finish_pool(play: Play, who: Character | None, pool: Pool, request: Request) -> Pool:
    if who:
        _check_allowed(play, who, pool, request)
        pool = _with_grants(play, who, _from_sheet(play, who, pool))
        if not who.player and pool.tags & {"defence", "resist"} and play.house_rule("opponents_take_half"):
            pool = pool.having(half=1)
    if pool.tags & {TRACKER, HUNGERLESS}:
        pool = pool.having(hunger=0)
    elif who and "hunger" not in pool.options:
        pool = pool.having(hunger=who.rating("hunger"))
    if play.house_rule("first_printing_surge"):
        pool = pool.having(old_surge=1)
    if pool.option("surge"):
        pool = _with_surge(play, who, pool, request)
    return pool.against(1, "at least", role=AT_LEAST) if pool.difficulty and not pool.has_base_difficulty else pool


def willpower_pool(play: Play, who: Character, mods: Request | None, label: str, *tags: str) -> Pool:
    unmarked = who.track("willpower").empty
    pool = play.pool(who, Request(dice=unmarked), mods, label=label, tags=[TRACKER, "willpower", *tags])
    return pool._replace(terms=(Term("Willpower", unmarked, who.id, trait=True, role="willpower"), *pool.terms[1:]))


def check_automatic(pool: Pool, rival: Pool | None) -> None:
    if pool.option(dice.SURE_WIN) and not rival:
        return
    if rival or not has_difficulty(pool):
        raise Refusal("An automatic win needs a fixed difficulty.")
    if dice.size(pool) < 2 * dice.needed(pool):
        raise Refusal("An automatic win needs a pool of twice the difficulty.")
