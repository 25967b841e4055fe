"""The weapons and armour that a character carries, and which weapon is in hand."""

from __future__ import annotations

from typing import NamedTuple

from gloaming.engine.effects.flags import preventing
from gloaming.engine.model.text import fold
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import weapons
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.v5.health import DAMAGE, SUPERFICIAL
from gloaming.engine.systems.v5.sheet import ARMOUR_MODES, weapon_pool

UNARMED = "unarmed"


class Weapon(NamedTuple):
    """A weapon as an attack uses it.

    A `natural` one is never drawn or dropped. `effect` is a condition that its wounds inflict.
    """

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
    """What a character wears against a hit. `mode` is the way in which its `rating` counts."""

    name: str = ""
    rating: int = 0
    mode: str = ""


def weapon_named(who: Character, name: str) -> Weapon:
    return who.cached_by_sources(("weapon", name), lambda: _weapon_named(who, name))


def _weapon_named(who: Character, name: str) -> Weapon:
    stock = who.tables["weapons"]
    row = who.item("weapons", name) or stock.find(name) or stock.row(UNARMED)
    ranged, natural = bool(row["ranged"]) or "firearms" in fold(row["pool"]), bool(row.get("natural"))
    kind = row["type"] if row["type"] in DAMAGE else SUPERFICIAL
    tags = tuple(weapons.weapon_tags(who, row))
    return Weapon(
        row["name"],
        damage=max(0, row["damage"]),
        kind=kind,
        pool=weapon_pool(row),
        ranged=ranged,
        natural=natural,
        effect=row["effect"],
        own_tags=tags,
    )


def weapon_names(who: Character) -> list[str]:
    """A player's character has what the sheet lists, and an opponent anything in the stock."""
    at_hand = [UNARMED, "improvised"]
    if who.is_vampire:
        at_hand.append("fangs")
    stock = [] if who.player else who.tables["weapons"].names
    return [*stock, *at_hand, *weapons.granted_weapons(who), *weapons.carried(who)]


def in_hand(who: Character) -> Weapon:
    return who.cached("in hand", lambda: _in_hand(who))


def _in_hand(who: Character) -> Weapon:
    usual = [*weapons.granted_weapons(who), *weapons.carried(who), UNARMED]
    # An opponent may have drawn a stock weapon under a name of its own, such as a silver knife.
    drawn = who.recall(weapons.DRAWN, "")
    from_stock = [drawn] if not who.player and who.tables["weapons"].find(drawn) else []
    others = [] if drawn in usual else [*weapon_names(who), *from_stock]
    weapon = weapon_named(who, weapons.name_in_hand(who, usual, others))
    return weapon_named(who, UNARMED) if not weapon.natural and preventing(who, ["weapons"]) else weapon


def armour_of(play: Play, who: Character, mode: str = "") -> Armour:
    worn = (piece for piece in who.items("armour") if not piece.get("stowed"))
    best = max(worn, key=lambda piece: piece["rating"], default=None)
    if best is None or mode == "none":
        return Armour()
    mode = mode or (best["mode"] if best["mode"] in ARMOUR_MODES else play.house_rule("armour_mode"))
    return Armour(best["name"], max(0, best["rating"]), mode)
