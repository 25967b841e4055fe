"""Handling a weapon: naming one in a line, drawing it and picking it up."""

from __future__ import annotations

from gloaming.engine.model.errors import Refusal
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework import weapons
from gloaming.engine.systems.framework.actions import use_action
from gloaming.engine.systems.framework.conditions import check_free_to, relieve
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.v5.command_groups import QUICK
from gloaming.engine.systems.v5.gear import UNARMED, Weapon, in_hand, weapon_named, weapon_names


def _own_weapons(play: Play) -> list[str]:
    return weapon_names(play.who)


def _other_names(play: Play) -> dict[str, str]:
    at_hand = weapon_names(play.who)
    return {
        name: meant for name, meant in weapons.weapon_spellings(play).items() if meant in at_hand or not play.who.player
    }


WITH_WEAPON = arg.choice(_own_weapons, default="", keyword="with", aliases=_other_names)


def ready_weapon(play: Play, who: Character, name: str) -> Weapon:
    """The weapon for an attack. Switching to it takes the quick action."""
    if not name:
        return in_hand(who)
    weapon = weapon_named(who, name)
    if not weapon.natural and weapon != in_hand(who):
        check_free_to(play, who, "weapons")
        use_action(play, who, "quick")
        weapons.take_in_hand(play, who, weapon.name)
    return weapon


@weapons.draw_command(
    "Draw or switch a weapon, or pick up a dropped one",
    example="draw unarmed",
    relevant=lambda play, who: bool(who.items("weapons")) or who.has("Disarmed") or not who.player,
    **QUICK,
)
def draw(play: Play, weapon: str = arg.choice(_own_weapons, default="", aliases=_other_names)) -> None:
    who = play.who
    if not (relieve(play, who, "Disarmed") or weapon):
        held = weapons.carried(who)
        if not held:
            raise Refusal(f"{who} has no weapon to draw. Name one.")
        # With no weapon named, each `draw` goes on to the next one carried, and then to bare hands.
        cycle, now = [*held, UNARMED], in_hand(who).name
        weapon = cycle[(cycle.index(now) + 1) % len(cycle)] if now in cycle else held[0]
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
