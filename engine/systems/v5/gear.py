"""Weapons and armour."""

from __future__ import annotations

from typing import NamedTuple

from gloaming.engine.effects.flags import preventing
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import fold
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework import weapons
from gloaming.engine.systems.framework.actions import use_action
from gloaming.engine.systems.framework.conditions import check_free_to, relieve
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.v5.declaring import QUICK
from gloaming.engine.systems.v5.schema import ARMOUR_MODES, DAMAGE, SUPERFICIAL, weapon_pool

UNARMED = "unarmed"


class Weapon(NamedTuple):
    """A `natural` one is never drawn or dropped. `effect` is a condition that its wounds inflict."""

    name: str
    damage: int
    kind: str = SUPERFICIAL
    pool: str = "strength + brawl"
    ranged: bool = False
    natural: bool = True
    effect: str = ""
    own_tags: tuple[str, ...] = ()

    @property
    def tags(self) -> list[str]:
        """For its rolls, and so for its hits."""
        return ["strike", "ranged" if self.ranged else "close", "unarmed" if self.natural else "armed", *self.own_tags]


class Armour(NamedTuple):
    name: str = ""
    rating: int = 0
    mode: str = ""


def weapon_named(who: Character, name: str) -> Weapon:
    return who.derived(("weapon", name), lambda: _weapon_named(who, name))


def _weapon_named(who: Character, name: str) -> Weapon:
    stock = who.tables["weapons"]
    row = who.item("weapons", name) or stock.find(name) or stock.row(UNARMED)
    ranged, natural = bool(row["ranged"]) or "firearms" in fold(row["pool"]), bool(row.get("natural"))
    kind = row["type"] if row["type"] in DAMAGE else SUPERFICIAL
    tags = tuple(weapons.weapon_tags(who, row))
    return Weapon(row["name"], max(0, row["damage"]), kind, weapon_pool(row), ranged, natural, row["effect"], tags)


def weapon_names(who: Character) -> list[str]:
    """A player's character has what the sheet lists, and an opponent anything in the stock."""
    at_hand = [UNARMED, "improvised", *["fangs"] * who.is_vampire, *weapons.granted_weapons(who)]
    stock = [] if who.player else who.tables["weapons"].names
    return [*stock, *at_hand, *weapons.carried(who)]


def own_weapons(play: Play) -> list[str]:
    return weapon_names(play.who)


def other_names(play: Play) -> dict[str, str]:
    at_hand = weapon_names(play.who)
    return {
        name: meant for name, meant in weapons.weapon_spellings(play).items() if meant in at_hand or not play.who.player
    }


def in_hand(who: Character) -> Weapon:
    return who.kept("in hand", lambda: _in_hand(who))


def _in_hand(who: Character) -> Weapon:
    usual = [*weapons.granted_weapons(who), *weapons.carried(who), UNARMED]
    # An opponent may have drawn a stock weapon under a name of its own, such as a silver knife.
    drawn = who.recall(weapons.DRAWN, "")
    from_stock = [drawn] if not who.player and who.tables["weapons"].find(drawn) else []
    others = [] if drawn in usual else [*weapon_names(who), *from_stock]
    weapon = weapon_named(who, weapons.name_in_hand(who, usual, others))
    return weapon_named(who, UNARMED) if not weapon.natural and preventing(who, ["weapons"]) else weapon


def ready(play: Play, who: Character, name: str) -> Weapon:
    """The weapon for an attack. Switching to it takes the quick action."""
    if not name:
        return in_hand(who)
    weapon = weapon_named(who, name)
    if not weapon.natural and weapon != in_hand(who):
        check_free_to(play, who, "weapons")
        use_action(play, who, "quick")
        weapons.take_in_hand(play, who, weapon.name)
    return weapon


def armour_of(play: Play, who: Character, mode: str = "") -> Armour:
    worn = (piece for piece in who.items("armour") if not piece.get("stowed"))
    best = max(worn, key=lambda piece: piece["rating"], default=None)
    if best is None or mode == "none":
        return Armour()
    mode = mode or (best["mode"] if best["mode"] in ARMOUR_MODES else play.house_rule("armour_mode"))
    return Armour(best["name"], max(0, best["rating"]), mode)


@weapons.draw_command(
    "Draw or switch a weapon, or pick up a dropped one",
    example="draw unarmed",
    relevant=lambda play, who: bool(who.items("weapons")) or who.has("Disarmed") or not who.player,
    **QUICK,
)
def draw(play: Play, weapon: str = arg.choice(own_weapons, default="", aliases=other_names)) -> None:
    who = play.who
    if not (relieve(play, who, "Disarmed") or weapon):
        held = weapons.carried(who)
        if not held:
            raise Refusal(f"{who} has no weapon to draw. Name one.")
        turns, now = [*held, UNARMED], in_hand(who).name
        weapon = turns[(turns.index(now) + 1) % len(turns)] if now in turns else held[0]
    check_free_to(play, who, "weapons")
    weapons.take_in_hand(play, who, weapon or in_hand(who).name)


@command(
    "grab",
    "Take hold of something within reach; a stock weapon goes on the sheet, ready",
    example="grab crowbar",
    **QUICK,
)
def grab(play: Play, thing: str = arg.text()) -> None:
    who, stocked = play.who, play.tables["weapons"].find(thing)
    play.tell(f"{who} grabs {thing}")
    if stocked and not stocked["natural"]:
        who.set_item("weapons", stocked["name"])
        who.remember(weapons.DRAWN, stocked["name"])
        relieve(play, who, "Disarmed")
