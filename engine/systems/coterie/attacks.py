"""The commands that deal Harm, with a roll or without."""

from __future__ import annotations

from gloaming.engine.dice.request import Request
from gloaming.engine.effects.harm import Hit
from gloaming.engine.model.documents import Doc, named
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.rolls import Roll, Term, taken_tag
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.coterie import feeding, moves, ranges
from gloaming.engine.systems.coterie.move_results import MoveRoll
from gloaming.engine.systems.coterie.sheet import BLOODED, HARM_TYPES
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework import weapons
from gloaming.engine.systems.framework.actions import check_other, check_up
from gloaming.engine.systems.framework.amend import amend, last_roll
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.hits import hit_of, land
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.shared_commands.harm import HARM

ATTACK_CHANGES = ("harm", "aggravated", "feed")
_UNARMED = "unarmed"
_AT_HAND = weapons.carried_or(_UNARMED)
DRAW = weapons.plain_draw(_AT_HAND, example="draw unarmed", cost="free action")


@command(
    "harm",
    "Deal Harm with no roll; Armor lessens it if it is Superficial",
    example="harm NAME 2",
    group=HARM,
    edits=True,
)
def harm_directly(
    play: Play,
    targets: list[Character] = arg.characters(own=True),
    amount: int = arg.number(default=1, low=1, high=100),
    kind: str = arg.choice(HARM_TYPES, default="superficial"),
) -> None:
    for target in targets:
        land(play, hit_of(target, amount, kind))


def _unrolled_bonus(play: Play, options: Request) -> int:
    """As in a Move, a bare number is a modifier."""
    if options.picks or options.options or options.numbers or options.difficulty is not None:
        play.reply("An opponent makes no roll, so only a number such as +1 changes their Harm.")
    return sum(options.modifiers) + (options.dice or 0)


def _harm_of(who: Character, weapon: Doc) -> Term:
    """Bare hands deal Blood, unless the sheet gives them a number."""
    name, amount = weapon["name"], max(0, weapon["damage"])
    if weapons.row_name(who, name) == _UNARMED and who.get("weapons", named(name), "damage") is None:
        amount = max(amount, who.rating("blood"))
    return Term(name, amount, who.id, trait=True)


def _hit_with(play: Play, who: Character, target: Character, weapon: Doc) -> Hit:
    ranges.check_reach(play, who, target, f"the {weapon['name']}", ranges.reach_of(weapon))
    tags = ["attack", *weapons.weapon_tags(who, weapon)]
    if "ranged" not in tags:
        tags.append("melee")
    return Hit(target, weapon["type"], [_harm_of(who, weapon)], attacker=who, item=weapon["name"], tags=tags)


def strike_back(play: Play, who: Character, target: Character) -> None:
    """With the weapon in hand, and no roll or action."""
    check_up(play, who)
    with play.acting(who):
        land(play, _hit_with(play, who, target, weapons.weapon_used(play, "", _AT_HAND)))


def attack(
    play: Play,
    target: Character = arg.character(),
    weapon: str = weapons.with_any_weapon(_AT_HAND),
    options: Request = moves.OPTIONS,
) -> None:
    """Opponents never roll: their attack is the Storyteller's Move."""
    who, held = play.who, weapons.weapon_used(play, weapon, _AT_HAND, anywhere=["improvised"])
    check_other(who, target)
    play.tell(f"{who} attacks {target}")
    hit = _hit_with(play, who, target, held)
    tags = list(hit.tags)
    if not who.player:
        terms = list(hit.terms)
        if bonus := _unrolled_bonus(play, options):
            terms.append(Term("", bonus))
        land(play, hit._replace(terms=terms, tags=[*tags, *map(taken_tag, options.offers)]))
        return
    made = moves.make(play, "Dirty Your Claws", options, at=target, item=hit.item, tags=tags)
    if not made.roll.won:
        return
    extra = made.roll.choices.get("extra") if made.tier == "advanced" else ""
    terms = [*hit.terms, Term("picked", 1 if "harm" in made.roll.choices else 0)]
    land(play, hit._replace(kind="aggravated" if extra == "aggravated" else hit.kind, terms=terms, roll=made.roll))
    if extra == "feed":
        meal = MoveRoll(play.tables["moves"].row("Feed"), made.roll, "mixed")
        feeding.drink(play, who, meal.gives("slakes"), source=feeding.source_of(target), victim=target)


def _is_attack(roll: Roll) -> bool:
    return "dirty_your_claws" in roll.pool.tags


def change_attack(play: Play, option: str) -> None:
    """Play the actor's last attack again with one of the `ATTACK_CHANGES`, so that Armor and the rest still count."""
    past = last_roll(play, _is_attack)
    if not past.roll.won:
        raise Refusal("That attack missed, so there is nothing to pick.")
    tier = moves.tier_of(play.who, play.tables["moves"].row("Dirty Your Claws"), past.roll)
    if option != "harm" and tier != "advanced":
        raise Refusal("That takes a 12+, with Dirty Your Claws as an Advanced Move.")
    if option == "feed" and play.who.kind not in BLOODED:
        raise Refusal(f"{play.who} is mortal, and does not feed.")
    if option in past.roll.choices.values():
        raise Refusal("That is picked already.")
    if option == "harm":
        play.tell(f"{play.who} picks +1 Harm")
        amend(play, past, None, harm=option)
    else:
        play.tell(f"{play.who} picks {option}")
        amend(play, past, None, extra=option)
