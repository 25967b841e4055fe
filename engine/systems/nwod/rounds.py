"""Initiative, and what happens as rounds, turns and fights begin and end."""

from __future__ import annotations

from gloaming.engine.model.rolls import Pool
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.conditions import use_up
from gloaming.engine.systems.framework.fight_rules import INITIATIVE, FightRules, d10_initiative
from gloaming.engine.systems.framework.once import forget
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.prompts import withdraw
from gloaming.engine.systems.framework.weapons import DRAWN
from gloaming.engine.systems.nwod import frenzy, grips, nights
from gloaming.engine.systems.nwod.health import is_dead, is_down

QUICKENED = "Quickened"


def _haste(who: Character) -> int:
    """How much of the character's Initiative is owed to effects."""
    return who.rating("initiative") - who.unaffected().rating("initiative")


def follow_initiative(play: Play) -> None:
    """Scores rise and fall with the effects on Initiative, and their owners move to suit."""
    if (fight := play.fight) is None:
        return
    for who in play.combatants():
        haste = _haste(who)
        gain = haste - fight.about(who.id, "haste", default=haste)
        fight.keep(who.id, ("haste",), haste)
        if gain:
            fight.keep(who.id, ("score",), fight.score(who.id) + gain)
            standing = {one: (fight.score(one.id), play.system.fight.tiebreak(one)) for one in play.combatants()}
            own = standing.pop(who)
            places_of_slower = [place for place, theirs in enumerate(standing.values()) if theirs < own]
            fight.place(who.id, min(places_of_slower, default=len(standing)))


class Rounds(FightRules):
    """Runs a fight in which Initiative is rolled once, and the order changes only as effects change the scores."""

    rolls_off = True
    holding_lasts = True

    def initiative(self, play: Play, who: Character) -> int:
        if play.fight:
            play.fight.keep(who.id, ("haste",), _haste(who))
        pool = Pool(tuple(who.terms("initiative")), who_id=who.id, label="Initiative", kind=INITIATIVE, role=INITIATIVE)
        return play.throw(pool, d10_initiative).successes

    def tiebreak(self, who: Character) -> int:
        return who.base("initiative")

    def is_out(self, who: Character) -> bool:
        return is_down(who)

    def round_begins(self, play: Play) -> None:
        if fight := play.fight:
            for who in play.combatants():
                fight.keep(who.id, ("this_round",), None)
                # Celerity that was paid for in advance takes one of this turn's points.
                fight.keep(who.id, ("vitae_spent",), 1 if fight.round > 1 and who.has(QUICKENED) else None)
        follow_initiative(play)

    def turn_ends(self, play: Play, who: Character) -> None:
        follow_initiative(play)

    def lets_go(self, play: Play, who: Character) -> None:
        grips.let_go_when_down(play, who)
        use_up(play, who, "Aiming", "Dodging", QUICKENED)
        frenzy.end_frenzy(play, who)
        if is_dead(who):
            withdraw(play, nights.WAKING, who)

    def leaves(self, play: Play, who: Character) -> None:
        grips.end_grapple(play, who)
        who.remember(DRAWN, None)
        if play.fight:
            play.fight.keep(who.id, ("haste",), None)

    def fight_ends(self, play: Play) -> None:
        for who in play.combatants():
            self.leaves(play, who)
        forget(play, "willpower_turn")
