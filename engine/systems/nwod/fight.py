"""The flow of a fight."""

from __future__ import annotations

from gloaming.engine.model.rolls import Pool
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.kit.fight_rules import INITIATIVE, FightRules, d10_initiative
from gloaming.engine.systems.kit.play import Play
from gloaming.engine.systems.kit.turns import the_fight
from gloaming.engine.systems.kit.weapons import DRAWN
from gloaming.engine.systems.nwod.wounds import is_down


def start_of_turn(play: Play, who: Character) -> None:
    from gloaming.engine.systems.nwod import hazards, health

    hazards.suffer_a_turn(play, who)
    if health.must_roll_to_stay_conscious(who):
        health.roll_to_stay_conscious(play, who)


class Fighting(FightRules):
    rolls_off = True
    holding_lasts = True

    def initiative(self, play: Play, who: Character) -> int:
        pool = Pool((who.term("initiative"),), who=who.id, label="Initiative", kind=INITIATIVE)
        haste = who.rating("celerity") * who.has("Quickened")
        the_fight(play).keep(who.id, ("haste",), haste or None)
        return play.throw(pool.plus("Celerity", haste, who.id), d10_initiative).successes

    def tiebreak(self, who: Character) -> int:
        return who.rating("initiative")

    def is_out(self, who: Character) -> bool:
        return is_down(who)

    def round_begins(self, play: Play) -> None:
        from gloaming.engine.systems.nwod import vitae

        fight = the_fight(play)
        for who in play.combatants():
            fight.keep(who.id, ("this_round",), None)
            fight.keep(who.id, ("vitae_spent",), None)
            if not who.has("Quickened"):
                vitae.shift_initiative(play, fight, who, 0)

    def turn_begins(self, play: Play, who: Character) -> None:
        start_of_turn(play, who)

    def leaves(self, play: Play, who: Character) -> None:
        from gloaming.engine.systems.nwod import grappling

        grappling.part(play, who)
        for key in (DRAWN, "willpower_turn"):
            who.remember(key, None)

    def fight_ends(self, play: Play) -> None:
        for who in play.combatants():
            self.leaves(play, who)
