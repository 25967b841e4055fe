"""What a roll's tier comes to: the numbers in its row, and giving them to a character."""

from __future__ import annotations

from typing import NamedTuple

from gloaming.engine.model.documents import Doc
from gloaming.engine.model.rolls import Roll
from gloaming.engine.model.text import key_of
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.coterie import blood, modifiers, morality
from gloaming.engine.systems.coterie.sheet import BLOODED
from gloaming.engine.systems.framework.conditions import inflict, use_up
from gloaming.engine.systems.framework.play import Play

# What `give` reads.
AMOUNTS = ("hold", "forward", "ongoing", "hunger", "stains", "ranges")

_MOST_STAINS = 10
_REPOSITIONING = "Repositioning"


def amount_in(amounts: object, key: str) -> int:
    value = amounts.get(key) if isinstance(amounts, dict) else 0
    return value if type(value) is int else 0


class MoveRoll(NamedTuple):
    """Says what one roll of a Move or a Power gives.

    `move` is the row of that Move or Power. `tier` is `failure`, `mixed`, `success` or `advanced`.
    """

    move: Doc
    roll: Roll
    tier: str

    @property
    def amounts(self) -> object:
        return self.move.get(f"on_{self.tier}")

    def gives(self, key: str) -> int:
        return amount_in(self.amounts, key)


def plain_tier(roll: Roll) -> str:
    if not roll.won:
        return "failure"
    return "mixed" if roll.outcome == "mixed success" else "success"


def _change_stains(play: Play, who: Character, by: int) -> None:
    if by > 0:
        morality.add_stains(play, who, min(_MOST_STAINS, by))
    elif by < 0:
        play.confide(who, f"{who}: Stains {who.base('stains')} → {who.adjust('stains', by)}", tone="good")


def give(play: Play, who: Character, amounts: object, source: str = "", bonus_on: str = "") -> None:
    """`source` names any Hold, and `bonus_on` is what any Forward or Ongoing waits for."""
    hold, forward, ongoing, hunger, stains, ranges = (amount_in(amounts, key) for key in AMOUNTS)
    reach = key_of(bonus_on) or "all"
    if hold > 0:
        modifiers.give_hold(play, who, hold, source)
    if forward:
        modifiers.give_forward(play, who, forward, reach)
    if ongoing:
        # Making the Move again renews its bonus, and does not pile it up.
        if reach != "all":
            use_up(play, who, f"Ongoing {reach}")
        modifiers.give_ongoing(play, who, ongoing, reach)
    if ranges > 0 and play.fight_of(who):
        held = who.condition(_REPOSITIONING)
        inflict(play, who, _REPOSITIONING, level=ranges + (held.level if held else 0))
    if who.kind in BLOODED:
        if hunger:
            blood.change_hunger(play, who, hunger)
        _change_stains(play, who, stains)
