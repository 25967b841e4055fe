"""How the simulator's combatants fight in V20."""

from __future__ import annotations

from types import MappingProxyType

from gloaming.engine.model.invocation import Invocation
from gloaming.engine.model.rolls import Pool
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.powers import power_names, power_row
from gloaming.engine.systems.framework.prompts import standing_answer
from gloaming.engine.systems.framework.tactics import Arena, Tactics, has_grit, with_option
from gloaming.engine.systems.v20 import defence, extra_actions, guns, weapons
from gloaming.engine.systems.v20.health import light_wounds, wound_penalty
from gloaming.engine.systems.v20.pools import CELERITY
from gloaming.engine.systems.v20.sheet import DEFENCES
from gloaming.engine.systems.v20.turn_state import DEFENCE, NONE
from gloaming.engine.systems.v20.werewolves import REMAIN

_DODGE = "dodge"
_BOXES_LEFT_TO_DODGE = 2
_WOUNDS_TO_MEND = 2
_PENALTY_TO_ENDURE = -2
_MOST_BOOST = 2


def _war_form(play: Play) -> str:
    return str(max(play.tables["forms"].rows, key=lambda form: form["strength"])["name"])


class V20Tactics(Tactics):
    """The choices that a simulated combatant makes. `stated` and `left_out` tell them to the reader of a result."""

    stated = (
        "A target gives their standing answer. Otherwise they dodge if they have two boxes left or fewer, an action "
        "to do it with and an ally still up.",
        "Blood mends two or more wounds, pays for powers, raises Dexterity by up to 2 and buys Celerity's actions, "
        "in that order, down to 3 points.",
        "A werewolf shifts to the strongest form for 1 Rage, buys actions with all but the last, and rolls to remain.",
        "Willpower, down to 2 points, ignores a wound penalty of 2 or more, and otherwise adds a success to an attack.",
        "An empty weapon is reloaded.",
    )
    left_out = (
        "Split actions, blocks, parries, manoeuvres, a vampire's bite, aiming and frenzy",
        "Mending while Incapacitated",
    )
    reserves = MappingProxyType({"blood": 3, "willpower": 2})
    answered = (REMAIN,)
    own_powers = (CELERITY,)

    def weapons(self, who: Character) -> list[str]:
        """A vampire's bite needs a grip, and nobody grapples."""
        gripping = [row["weapon"] for row in who.tables["manoeuvres"].rows if row["needs_grip"] and who.is_vampire]
        return [name for name in weapons.at_hand(who) if name not in gripping]

    def power_behind(self, play: Play, who: Character, weapon: str) -> str:
        names = () if who.item("weapons", weapon) else power_names(play, who)
        grown = (name for name in names if power_row(play, who, name).get("attacks_with") == weapon)
        return next((name for name in grown if not who.has(name)), "")

    def take_stance(self, arena: Arena, who: Character) -> None:
        if who.kind == "werewolf" and who.text("form") != (form := _war_form(arena.play)):
            has_shifted = arena.do(who, "shift", form=form, rage=True)
            if not has_shifted:
                arena.do(who, "shift", form=form)

    def recover(self, arena: Arena, who: Character) -> None:
        while light_wounds(who) >= _WOUNDS_TO_MEND and self.can_spare(arena.play, who, "blood"):
            if not arena.do(who, "mend"):
                break

    def can_act(self, play: Play, who: Character) -> bool:
        return super().can_act(play, who) and not extra_actions.is_early(play, who)

    def strike(self, arena: Arena, who: Character, foe: Character, weapon: str) -> Invocation:
        attack = super().strike(arena, who, foe, weapon)
        if foe.player and standing_answer(foe, DEFENCE, (*DEFENCES, NONE)):
            return attack
        is_desperate = foe.track().empty <= _BOXES_LEFT_TO_DODGE and arena.allies(foe)
        dodges = is_desperate and _DODGE in defence.possible(arena.play, foe, Pool(who_id=who.id))
        return attack._replace(args={**attack.args, "defence": _DODGE if dodges else NONE})

    def attack(self, arena: Arena, who: Character, foe: Character, weapon: str) -> bool:
        play, held = arena.play, weapons.weapon_named(who, weapon)
        if held["shots"] > 0 and not guns.shots_left(who, held):
            return arena.do(who, "reload", weapon=weapon)
        has_blood = self.can_spare(play, who, "blood") and not self.power_behind(play, who, weapon)
        if has_blood and who.base("blood_dexterity") < _MOST_BOOST:
            arena.do(who, "boost", attribute="dexterity")
        attack = self.strike(arena, who, foe, weapon)
        if has_grit(who) and self.can_spare(play, who, "willpower"):
            endures = wound_penalty(who) <= _PENALTY_TO_ENDURE and arena.do(who, "endure")
            if not endures and arena.attempt(with_option(attack, "wp")):
                return True
        return arena.attempt(attack)

    def gain_actions(self, arena: Arena, who: Character) -> bool:
        play, fuel, before = arena.play, "rage" if who.kind == "werewolf" else "blood", arena.play.state
        is_first_pass = play.fight is not None and play.fight.pass_number == 1
        while is_first_pass and extra_actions.hasten.command.relevant(play, who) and self.can_spare(play, who, fuel):
            if not arena.do(who, "hasten"):
                break
        return play.state is not before


TACTICS = V20Tactics()
