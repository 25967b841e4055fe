"""How the simulator's combatants fight in the World of Darkness."""

from __future__ import annotations

from types import MappingProxyType

from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.tactics import Arena, Tactics, has_grit, is_half_hurt, with_option
from gloaming.engine.systems.nwod import gear, weapons
from gloaming.engine.systems.nwod.pools import FRENZY


class NwodTactics(Tactics):
    """Chooses what a simulated combatant does: mend, reload, boost with Vitae, and attack."""

    stated = (
        "Defense and armour apply by themselves, and nobody gives up an action to dodge.",
        "Vitae, down to 3 points, mends once half of Health is marked, pays for powers, and otherwise adds dice to "
        "an attack.",
        "Willpower, down to 2 points, adds three dice to an attack.",
        "An empty weapon is reloaded, and a frenzy is resisted.",
    )
    left_out = ("Grapples, bites, all-out attacks, autofire, called shots, aiming and cover",)
    reserves = MappingProxyType({"vitae": 3, "willpower": 2})
    remedies = ("stand",)
    answered = (FRENZY,)

    def weapons(self, who: Character) -> list[str]:
        return list(dict.fromkeys(weapon["name"] for weapon in weapons.at_hand(who)))

    def recover(self, arena: Arena, who: Character) -> None:
        track = who.track()
        while is_half_hurt(who) and track.filled > track.marks[-1] and self.can_spare(arena.play, who, "vitae"):
            if not arena.do(who, "mend"):
                break
            track = who.track()

    def attack(self, arena: Arena, who: Character, foe: Character, weapon: str) -> bool:
        play, held = arena.play, weapons.in_hand(who, weapon)
        if gear.capacity(held) and not gear.rounds_left(held):
            return arena.do(who, "reload", weapon=weapon)
        if self.can_spare(play, who, "vitae"):
            uses_dexterity = "dexterity" in play.request(who, held["pool"]).traits
            arena.do(who, "boost", attribute="dexterity" if uses_dexterity else "strength")
        attack = self.strike(arena, who, foe, weapon)
        if has_grit(who) and self.can_spare(play, who, "willpower") and arena.attempt(with_option(attack, "wp")):
            return True
        return arena.attempt(attack)


TACTICS = NwodTactics()
