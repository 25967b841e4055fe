"""The flow of a fight."""

from __future__ import annotations

from gloaming.engine.dice.source import Dice
from gloaming.engine.model.rolls import Die, Pool, Roll
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.kit.fight_rules import FightRules
from gloaming.engine.systems.kit.play import Play
from gloaming.engine.systems.nwod.wounds import is_down

INITIATIVE = "initiative"


def _initiative_roll(pool: Pool, dice: Dice) -> Roll:
    (face,) = dice.roll(1, 10)
    return Roll(pool, (Die(face),), face + pool.total, INITIATIVE, True)


class Fighting(FightRules):
    rolls_off = True
    holding_lasts = True

    def initiative(self, play: Play, who: Character) -> int:
        pool = Pool((who.term("initiative"),), who=who.id, label="Initiative", kind=INITIATIVE)
        return play.throw(pool, _initiative_roll).successes

    def tiebreak(self, who: Character) -> int:
        return who.rating("initiative")

    def is_out(self, who: Character) -> bool:
        return is_down(who)
