"""The order of a fight, in which players and opponents alternate."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import zip_longest

from gloaming.engine.fight.order import Fight
from gloaming.engine.model.rolls import Pool
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.coterie import dice
from gloaming.engine.systems.coterie.health import is_down
from gloaming.engine.systems.framework import turns
from gloaming.engine.systems.framework.fight_rules import INITIATIVE, FightRules
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.prompts import withdraw


class AlternatingTurns(FightRules):
    """Runs a fight in which players, by their initiative, take turns about with opponents, who roll none."""

    round_seconds = 5
    steps = ("Move one Range", "One action", "One free action")

    def budget(self, play: Play, who: Character) -> Mapping[str, int]:
        return {"action": 1, "move": 1, "free action": 1}

    def is_scored(self, who: Character) -> bool:
        return bool(who.player)

    def initiative(self, play: Play, who: Character) -> int:
        if not self.is_scored(who):
            return 0
        terms = tuple(who.terms(max("wits", "blood", key=who.rating)))
        pool = Pool(terms, who_id=who.id, label="Initiative", kind=INITIATIVE, role=INITIATIVE)
        return play.throw(pool, dice.throw).successes

    def arranged(self, play: Play, ranked: list[Character]) -> list[Character]:
        fight = turns.the_fight(play)
        ambushers = [who for who in ranked if "ambush" in fight.labels(who.id)]
        rest = sorted((who for who in ranked if who not in ambushers), key=lambda who: -fight.score(who.id))
        pairs = zip_longest([who for who in rest if who.player], [who for who in rest if not who.player])
        return ambushers + [who for pair in pairs for who in pair if who]

    def is_out(self, who: Character) -> bool:
        return is_down(who)

    def lets_go(self, play: Play, who: Character) -> None:
        """Coterie has no holds, but these questions can no longer be acted on."""
        for topic in ("frenzy", "mend"):
            withdraw(play, topic, who)

    def leaves(self, play: Play, who: Character) -> None:
        turns.the_fight(play).keep(who.id, ("range",), None)

    def round_begins(self, play: Play) -> None:
        fight = turns.the_fight(play)
        if ambushers := [who_id for who_id in fight.order if "ambush" in fight.labels(who_id)]:
            for who_id in ambushers:
                fight.set_label(who_id, "ambush", "")
            rearrange(play, fight)


def rearrange(play: Play, fight: Fight) -> None:
    fight.put(("order",), [who.id for who in play.system.fight.arranged(play, play.combatants())])
    turns.announce_order(play, fight)
