"""What the sheet and the house rules add to a pool."""

from __future__ import annotations

from collections.abc import Iterable

from gloaming.engine.dice.request import Request, RollOption
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.rolls import SPECIALTY, Pool, Term
from gloaming.engine.model.text import fold
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.pools import with_tags
from gloaming.engine.systems.nwod import gear

HEROIC_DICE = 3
# The roles of the terms that roll options add.
HEROIC, EQUIPMENT, RETRY = "willpower", "equipment", "retry"
# The kind of an influence project, and the tag of its pools.
PROJECT = "influence"
# The kind of the task of resisting a frenzy, and the end of its tag, as in `fear_frenzy`.
FRENZY = "frenzy"
_RESISTANCE_TRAITS = frozenset({"stamina", "resolve", "composure"})
_MORAL_TRAITS = frozenset({"morality", "humanity"})
# The tag that each of these options gives a roll.
_OPTION_TAGS = {"wp": "heroic", "mortals": "mortals", "driving": "driving"}

OPTIONS = (
    RollOption("9-again", "Nines earn another die too"),
    RollOption("8-again", "Eights and nines earn another die too"),
    RollOption("rote", "Roll each failed die once more"),
    RollOption("wp", "Spend Willpower for three dice", ("willpower", "heroic effort")),
    RollOption("spec", "One die for a specialty", ("specialty", "speciality")),
    RollOption("equipment", "Dice for good tools", ("tools",), high=10),
    RollOption("retry", "One die less for each failed try before", high=20),
    RollOption("resisting", "The roll resists something, so a braced trait counts"),
    RollOption("driving", "Add the Handling of the character's vehicle"),
    RollOption("mortals", "A vampire deals with mortals, so Humanity caps the pool"),
    RollOption("diceless", "Take the quick result instead of rolling"),
    RollOption("cards", "Draw playing cards instead of rolling"),
)


def _with_house_rules(play: Play, pool: Pool) -> Pool:
    """Also with a base difficulty, since an effect on the difficulty adds to the one success that any roll needs."""
    if pool.difficulty and not pool.has_base_difficulty:
        pool = pool.against(1)
    if play.house_rule("chance_die_at_one"):
        pool = pool.having(chance_at=1)
    return pool.having(cards=True) if play.house_rule("playing_cards") else pool


def check_pool(play: Play, who: Character, label: str, terms: Iterable[Term], *tags: str, at: str = "") -> Pool:
    """A roll that wounds and Willpower cannot touch, nor an effect that does not name it. Its first tag is its role."""
    pool = Pool(tuple(terms), tags=frozenset(tags), who_id=who.id, label=label, kind="check", role=tags[0], at=at)
    return _with_house_rules(play, play.affected(pool))


def resists(play: Play, who: Character, traits: str, *, label: str, tag: str, at: Character | None = None) -> bool:
    return play.roll(play.pool(who, traits, label=label, tags=[tag, "resist"], at=at)).won


def _is_resistance(pool: Pool, request: Request) -> bool:
    """It answers someone else's action, or says that it resists, or holds only traits that are made for resisting."""
    answers = any(tag in ("resist", "rival") or tag.startswith("resist_") for tag in pool.tags)
    return answers or bool(pool.option("resisting")) or {*request.traits} <= {*_RESISTANCE_TRAITS, "blood_potency"}


def _from_sheet(who: Character, pool: Pool, request: Request) -> Pool:
    resisting = _RESISTANCE_TRAITS & pool.tags if _is_resistance(pool, request) else ()
    tags = [tag for word, tag in _OPTION_TAGS.items() if pool.option(word)]
    if any(tag.endswith(f"_{FRENZY}") for tag in pool.tags):
        tags.append(FRENZY)
    pool = with_tags(who, pool, [*tags, *(f"resisting_{trait}" for trait in resisting)])
    for field in dict.fromkeys(who.field(pick.trait) for pick in request.picks if pick.sign > 0):
        if field.section == "skills" and not who.rating(field.key) and not who.flat_pool:
            pool = pool.plus("unskilled", -3 if field.group == "mental" else -1, who.id, role="unskilled")
    if pool.option("driving") and (vehicle := gear.vehicle_driven(who)):
        pool = pool.plus("Handling", vehicle["handling"], who.id)
    penalties = {"handicap": -who.rating("handicap")}
    # Other people do the legwork of an influence project.
    if PROJECT not in pool.tags:
        penalties |= {"wounds": who.penalty(), "load": -gear.overload(who)}
    for role, dice in penalties.items():
        pool = pool.plus(role, dice, who.id, role=role)
    return pool


def finish_pool(play: Play, who: Character | None, pool: Pool, request: Request) -> Pool:
    if pool.option("diceless") and pool.option("cards"):
        raise Refusal("Choose diceless or cards, not both.")
    if request.options.get("diceless") and PROJECT not in pool.tags:
        play.require_authority("take a diceless result")
    if pool.option("wp") and not _MORAL_TRAITS.isdisjoint(request.traits):
        play.forbid("Willpower cannot be spent on a degeneration or a Morality roll.")
    if not any(pick.specialty for pick in request.picks):
        pool = pool.plus("specialty", pool.option("spec"), role=SPECIALTY)
    pool = pool.plus("equipment", pool.option("equipment"), role=EQUIPMENT)
    pool = pool.plus("retry", -pool.option("retry"), role=RETRY)
    pool = _from_sheet(who, pool, request) if who else pool
    return _with_house_rules(play, pool.plus("Willpower", HEROIC_DICE * pool.option("wp"), role=HEROIC))


def used_on(play: Play, pool: Pool, other: Character | None, *tags: str) -> Pool:
    """The pool, given whom it is used on."""
    who = play.find(pool.who_id)
    if who is None or other is None:
        return pool
    if play.house_rule("diceless_opponents") and not (who.player or other.player):
        pool = pool.having(diceless=True)
    return _with_house_rules(play, with_tags(who, pool._replace(at=other.id), tags))


def with_specialty(who: Character, trait: str, specialty: str) -> str:
    """The trait as it is typed in a pool, with the specialty if the character has it."""
    held = {fold(name) for name in who.specialties(trait)}
    return f"{trait}.{fold(specialty)}" if specialty and fold(specialty) in held else trait


def without_willpower(request: Request) -> Request:
    return request._replace(options={word: value for word, value in request.options.items() if word != "wp"})


def as_a_helper(helper: Character, request: Request) -> Request:
    """The leader's request, less what is the leader's alone: Willpower, the difficulty, offers and a specialty."""
    picks = (
        pick if fold(pick.specialty) in map(fold, helper.specialties(pick.trait)) else pick._replace(specialty="")
        for pick in request.picks
    )
    return without_willpower(request)._replace(picks=tuple(picks), difficulty=None, numbers=(), offers=())


def check_no_difficulty(mods: Request) -> None:
    if mods.difficulty is not None or mods.numbers:
        raise Refusal("That adds up successes toward a goal, and takes no difficulty. For dice, write +2 or -2.")


def lasting_words(mods: Request) -> str:
    """The options of a line that hold for every roll of a task. Willpower is spent a roll at a time."""
    takes_number = {option.word for option in OPTIONS if option.high}
    words = [f"{'+' if pick.sign > 0 else '-'}{pick.trait}" for pick in mods.picks]
    words += [f"{amount:+}" for amount in mods.modifiers]
    words += map(fold, mods.offers)
    words += [f"{word} {n}" if word in takes_number else word for word, n in mods.options.items() if word != "wp"]
    return " ".join(words)


def equipment_words(bonus: int) -> str:
    """A bonus from the sheet's equipment, as it is typed after a pool."""
    if bonus > 0:
        return f" equipment {min(10, bonus)}"
    return f" {bonus}" if bonus else ""
