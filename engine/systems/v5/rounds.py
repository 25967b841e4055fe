"""Initiative, a turn's actions, and what a fight does as turns begin and end."""

from __future__ import annotations

from gloaming.engine.model.documents import TABLE
from gloaming.engine.model.rolls import Pool
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.fight_rules import INITIATIVE, FightRules
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.v5 import grips
from gloaming.engine.systems.v5.pools import HUNGERLESS


class Rounds(FightRules):
    """A V5 fight: one roll for initiative, then a major and a quick action each turn."""

    rolls_off = True
    steps = ("Goal", "Obstacle", "Cost", "Roll", "Update", "Pass the spotlight")

    def budget(self, play: Play, who: Character) -> dict[str, int]:
        return {"major": 1, "quick": 1}

    def initiative(self, play: Play, who: Character) -> int:
        method = play.house_rule("initiative")
        if method == "fixed":
            terms = (*who.terms("composure"), *who.terms("awareness"))
            pool = play.affected(Pool(terms, who_id=who.id, kind=INITIATIVE))
            play.wear_out_effects(pool)
            return pool.total + pool.added_successes
        if method == "manual":
            return len(play.combatants()) - play.combatants().index(who)
        pool = play.pool(who, "dexterity + wits", label="Initiative", tags=[HUNGERLESS, INITIATIVE])
        return play.throw(pool._replace(kind=INITIATIVE, difficulty=())).successes

    def tiebreak(self, who: Character) -> int:
        return who.rating("dexterity")

    def lets_go(self, play: Play, who: Character) -> None:
        grips.let_go(play, who)

    def round_begins(self, play: Play) -> None:
        for aspect in ("light", "footing"):
            if play.fight and (level := play.get(TABLE, aspect)):
                play.fight.set_fact(aspect.capitalize(), level)

    def turn_begins(self, play: Play, who: Character) -> None:
        for held in who.conditions:
            if held.row.get("reminds"):
                play.confide(who if held.secret else [], f"{who} is {held.name}. {held.note or held.about}")
        if (other := grips.held_by(play, who)) and not grips.has_kept_grip(play, who):
            play.tell(f"{who} holds {other}: maintain or wrestle, or the hold ends")

    def turn_ends(self, play: Play, who: Character) -> None:
        if who.has(grips.CONTROLLING) and not grips.has_kept_grip(play, who):
            grips.let_go(play, who)

    def leaves(self, play: Play, who: Character) -> None:
        grips.untangle(play, who)

    def fight_ends(self, play: Play) -> None:
        # It brings all the rules of turns with it, which the first screen can do without.
        from gloaming.engine.systems.v5 import aftermath

        aftermath.summarise(play)
