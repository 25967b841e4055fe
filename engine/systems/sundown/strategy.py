"""How the simulator's combatants fight in After Sundown."""

from __future__ import annotations

from types import MappingProxyType

from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.tactics import Arena, Tactics, has_grit, is_half_hurt


class SundownTactics(Tactics):
    """Chooses when a simulated combatant spends Edge on an attack that missed."""

    stated = (
        "Both Simple actions of a pass are attacks, with a gun from near range. Nobody gives up an action to dodge.",
        "Power points pay for powers, down to none.",
        "Someone with half their boxes marked spends Edge, down to 1, to re-roll an attack that missed.",
    )
    left_out = ("Autofire, aiming, cover and pace", "Edge spent on passes or to escape death")
    reserves = MappingProxyType({"power": 0})
    bare_hands = "fist"

    def attack(self, arena: Arena, who: Character, foe: Character, weapon: str) -> bool:
        if not super().attack(arena, who, foe, weapon):
            return False
        roll = arena.roll_of(who)
        if roll and not roll.won and has_grit(who) and is_half_hurt(who) and self.can_spare(arena.play, who, "edge"):
            arena.do(who, "reroll")
        return True


TACTICS = SundownTactics()
