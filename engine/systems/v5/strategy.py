"""How the simulator's combatants fight in V5."""

from __future__ import annotations

from types import MappingProxyType

from gloaming.engine.effects.flags import preventing
from gloaming.engine.model.invocation import Invocation
from gloaming.engine.model.rolls import Roll
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.prompts import standing_answer
from gloaming.engine.systems.framework.tactics import Arena, Tactics, has_grit, is_half_hurt, with_option
from gloaming.engine.systems.v5 import defence, dice, gear
from gloaming.engine.systems.v5.currencies import ROUSE, STAIN
from gloaming.engine.systems.v5.health import SUPERFICIAL

_SURGE_BELOW_HUNGER = 3
_NEAR_MISS = 1


def _dice_in(play: Play, who: Character, pool: str) -> int:
    return sum(map(who.rating, play.request(who, pool).traits))


def _likes_to_fight_back(play: Play, who: Character) -> bool:
    if preventing(who, ["attack"]):
        return False
    return _dice_in(play, who, defence.counter_weapon(who).pool) >= _dice_in(play, who, "dexterity + athletics")


def _is_near_miss(roll: Roll) -> bool:
    short = dice.needed(roll.pool) - roll.successes
    return not roll.won and short <= _NEAR_MISS and any(face < dice.HIT for face in dice.faces_of(roll)[0])


class V5Tactics(Tactics):
    """What a V5 combatant does in a simulated fight, as `stated` tells the user."""

    stated = (
        "A target gives their standing answer, or else fights back in close combat if that pool is no smaller than "
        "their pool to evade, and otherwise evades.",
        "A vampire surges on an attack below Hunger 3. Below Hunger 4 they pay for powers, and mend once half their "
        "Health is marked.",
        "An attack that is one success short gets a Willpower re-roll, unless that would fill the track.",
        "Everyone staunches, stands up and picks up a weapon when they need to.",
    )
    left_out = (
        "Grapples, bites, called effects, rapid fire, aiming and cover",
        "What a messy critical or a bestial failure leads to",
    )
    reserves = MappingProxyType({ROUSE.key: 1, STAIN.key: 1000})
    cost_words = MappingProxyType({ROUSE.key: "Hunger"})
    remedies = ("staunch", "stand", "draw")
    answered = ("influence",)

    def recover(self, arena: Arena, who: Character) -> None:
        if is_half_hurt(who) and who.track().of(SUPERFICIAL) and self.can_spare(arena.play, who, ROUSE.key):
            arena.do(who, "mend")

    def strike(self, arena: Arena, who: Character, foe: Character, weapon: str) -> Invocation:
        play, attack = arena.play, super().strike(arena, who, foe, weapon)
        is_close = not who.cached(("is ranged", weapon), lambda: gear.weapon_named(who, weapon).ranged)
        if standing_answer(foe, defence.TOPIC, defence.DEFENCES) or not defence.can_defend(play, foe):
            return attack
        fights_back = is_close and foe.cached("fights back", lambda: _likes_to_fight_back(play, foe))
        return attack._replace(args={**attack.args, "defence": defence.FIGHT_BACK if fights_back else defence.EVADE})

    def attack(self, arena: Arena, who: Character, foe: Character, weapon: str) -> bool:
        attack = self.strike(arena, who, foe, weapon)
        if who.is_vampire and who.rating("hunger") < _SURGE_BELOW_HUNGER:
            attack = with_option(attack, "surge")
        if not arena.attempt(attack):
            # The rules may leave the target no choice, as against a sure hit.
            return arena.attempt(super().strike(arena, who, foe, weapon))
        roll = arena.roll_of(who)
        if roll and has_grit(who) and _is_near_miss(roll) and who.track("willpower").empty > 1:
            arena.do(who, "reroll")
        return True


TACTICS = V5Tactics()
