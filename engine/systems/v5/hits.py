"""A hit's damage, and other uses of its margin."""

from __future__ import annotations

from gloaming.engine.effects.flags import ignores
from gloaming.engine.effects.harm import ARMOUR, HALVING, Hit
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.rolls import Roll, Term
from gloaming.engine.model.text import label_of
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.amend import amend, last_roll
from gloaming.engine.systems.framework.conditions import inflict
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.hits import land
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.v5.command_groups import FREE
from gloaming.engine.systems.v5.defence import COUNTERS, Exchange, counter_weapon
from gloaming.engine.systems.v5.gear import Armour, Weapon, armour_of
from gloaming.engine.systems.v5.health import SUPERFICIAL

_ADVANTAGE, _DAMAGE = "advantage", "damage"
_FRESH_ENTRIES = 6


def inflictable(play: Play) -> list[str]:
    return [row["name"] for row in play.tables["conditions"].rows if row["inflictable"]]


def afflict(play: Play, victim: Character, name: str, by: Character) -> None:
    inflict(play, victim, label_of(name), source=by.id)


def _price_of(condition: str) -> int:
    """In points of margin."""
    return 1 if condition else 0


def _spent_otherwise(roll: Roll) -> tuple[str, int]:
    """The condition and the dice of advantage that an amendment chose, as far as the margin pays for them."""
    condition = roll.choices.get("condition", "") if roll.margin else ""
    return condition, min(roll.margin - _price_of(condition), _advantage_chosen(roll))


def _advantage_chosen(roll: Roll) -> int:
    dice = roll.choices.get(_ADVANTAGE, "")
    return int(dice) if dice.isdecimal() else 0


def armour_terms(play: Play, hit: Hit, kind: str, armour: Armour) -> list[Term]:
    """Armour that soaks counts in full after a hit is halved, which is to count twice before."""
    if hit.track or armour.mode == "difficulty":
        return []
    is_halved = kind == SUPERFICIAL and play.house_rule("halve_superficial")
    if hit.attacker and ignores(hit.attacker, HALVING, hit.roll.pool.tags if hit.roll else hit.tags):
        is_halved = False
    if armour.mode == "soak" and is_halved:
        return [Term(f"{armour.name}, twice", -2 * armour.rating, hit.target.id, role=ARMOUR)]
    return [Term(armour.name, -armour.rating, hit.target.id, role=ARMOUR)]


def land_hit(
    play: Play,
    who: Character,
    target: Character,
    weapon: Weapon,
    roll: Roll,
    *,
    called: Term | None = None,
    soaked: int = 0,
    armour: Armour | None = None,
) -> int:
    """Returns the damage as it was before any halving."""
    condition, advantage = _spent_otherwise(roll)
    margin = Term("margin", roll.margin - _price_of(condition) - advantage)
    terms = [Term(weapon.name, weapon.damage, who.id, trait=True), margin]
    if called:
        terms.append(called)
    hit = Hit(target, weapon.kind, terms, attacker=who, roll=roll, item=weapon.name, heading=f"{who} hits {target}")

    def protection(amount: int, kind: str) -> list[Term]:
        # A hit deals at least 1 before armour, unless it gave that point up for a called effect.
        least = [] if amount or (called and called.value < 0) else [Term("(the minimum)", 1)]
        worn = armour_terms(play, hit, kind, armour or armour_of(play, target))
        return [*least, Term("soak", -soaked, target.id), *worn]

    damage = land(play, hit, protection)
    for name in filter(None, [weapon.effect if damage.amount else "", condition]):
        afflict(play, target, name, who)
    if advantage:
        inflict(play, who, "Advantage", level=advantage)
    return damage.before_halving


def strike_back(play: Play, target: Character, result: Exchange) -> None:
    """A defender who fought back hits by winning, or on a tie with the weapon's damage alone."""
    if result.defence in COUNTERS and result.answer and result.answer.won:
        land_hit(play, target, play.who, counter_weapon(target, result.defence), result.answer)


def _has_margin(play: Play, who: Character) -> bool:
    rolls = (
        roll for entry in play.history.recent(_FRESH_ENTRIES) for roll in entry.rolls if roll.pool.who_id == who.id
    )
    last = next((roll for roll in rolls if "strike" in roll.pool.tags), None)
    return bool(last and last.won and last.margin)


@command(
    "margin",
    "Spend the last hit's margin on a condition (1 point), on dice for the next attack, or all on damage again",
    example="margin advantage 1",
    key="x",
    relevant=_has_margin,
    even_down=True,
    **FREE,
)
def spend_margin(
    play: Play,
    use: str = arg.choice(lambda play: [_DAMAGE, _ADVANTAGE, *inflictable(play)]),
    points: int | None = arg.number(default=None, low=1, high=20),
) -> None:
    past = last_roll(play, lambda roll: "strike" in roll.pool.tags)
    margin = past.roll.margin if past.roll.won else 0
    condition, advantage = past.roll.choices.get("condition", ""), _advantage_chosen(past.roll)
    if use == _DAMAGE:
        condition, advantage = "", 0
    elif use == _ADVANTAGE:
        advantage = points or max(1, margin - _price_of(condition))
    else:
        condition = use
    price = _price_of(condition) + advantage
    if price > margin:
        raise Refusal(f"That takes a margin of {price}, and the attack had {margin}.")
    amend(play, past, condition=condition, advantage=str(advantage))
