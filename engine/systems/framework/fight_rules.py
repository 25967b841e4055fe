"""The part of a rule system's interface that shapes a fight."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING

from gloaming.engine.dice.source import Dice
from gloaming.engine.fight.order import Fight
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.rolls import Die, Pool, Roll
from gloaming.engine.sheet.character import Character

if TYPE_CHECKING:
    from gloaming.engine.systems.framework.play import Play


# The `kind` of a roll for initiative.
INITIATIVE = "initiative"


def d10_initiative(pool: Pool, dice: Dice) -> Roll:
    """One die, plus the pool as a number."""
    (face,) = dice.roll(1, 10)
    return Roll(pool, (Die(face),), face + pool.total + pool.added_successes, INITIATIVE, won=True)


class FightRules:
    """How a system runs a fight: initiative, the actions in a turn, and what each moment of a round brings.

    Each hook runs once for its moment, even when a turn is held or stepped back to.

    `prices` says what a command's `cost` uses up where that is not one action of the same name.
    `rolls_off` settles remaining ties by rolling again. `holding_lasts` makes a held turn's place permanent.
    Where `passes_are_turns`, each pass brings a fresh budget and counts toward durations; otherwise a round's passes
    share one turn's. `steps` is a reminder of a turn's rhythm, shown on the Combat screen.
    `declared_with` is the command to which an action is handed if it is said while its doer has yet to declare.
    """

    round_seconds = 3
    declared_with = ""
    rolls_each_round = False
    rolls_off = False
    holding_lasts = False
    passes_are_turns = True
    prices: Mapping[str, Mapping[str, int]] = MappingProxyType({})
    steps: tuple[str, ...] = ()

    def budget(self, play: Play, who: Character) -> Mapping[str, int]:
        """How many actions of each kind a turn holds."""
        return {"action": 1}

    def check_action(self, play: Play, who: Character) -> None:
        """Forbid an action that the combatant's budget holds, but that cannot be taken at this point of the round."""

    def acts(self, play: Play, who: Character) -> None:
        """The combatant is about to spend an action of their turn."""

    def states(self, who: Character, *, is_open: bool) -> list[str]:
        """Short words for what is in force but is no condition, such as a form. They stand beside the name.

        It may read only the character's sheet, and unless that `is_open`, only what anyone could see.
        """
        return []

    def initiative(self, play: Play, who: Character) -> int:
        """Roll, or work out, one combatant's score."""
        raise Refusal(f"Give {who} a score, as in: fight {who}=3")

    def is_scored(self, who: Character) -> bool:
        """False for someone whose place comes from `arranged` alone."""
        return True

    def tiebreak(self, who: Character) -> int:
        """Of equal scores, the higher of this goes first."""
        return 0

    def arranged(self, play: Play, ranked: list[Character]) -> list[Character]:
        """The order of turns, from the combatants ranked by score."""
        return ranked

    def is_out(self, who: Character) -> bool:
        """Whether the character is down, and can do nothing. In a fight their turn ticks, and passes by itself."""
        track = who.track()
        return track.marks[-1] >= track.boxes or who.is_helpless

    def may_roll_when_down(self, who: Character, pool: Pool) -> bool:
        """Whether a plain roll is no action, as a reflexive one may not be."""
        return False

    def lets_go(self, play: Play, who: Character) -> None:
        """Someone who is down has changed, perhaps by going down: end any hold that they have on another."""

    def yet_to_declare(self, play: Play) -> list[Character]:
        """Where actions are declared before anyone acts: those who are still awaited, next first."""
        return []

    def extra_pass(self, play: Play, number: int) -> list[Character]:
        """Those who get a turn in this pass of the round, from 2 up."""
        return []

    def round_begins(self, play: Play) -> None:
        """The order is settled, and nobody has acted."""

    def order_changes(self, play: Play) -> None:
        """A rule has moved someone's score in mid-round."""

    def turn_begins(self, play: Play, who: Character) -> None:
        """Conditions have ticked, and the turn is about to be announced."""

    def turn_ends(self, play: Play, who: Character) -> None:
        """Conditions have not ticked yet."""

    def leaves(self, play: Play, who: Character) -> None:
        """The character is about to leave the fight."""

    def is_round_unfought(self, play: Play, fight: Fight) -> bool:
        """Whether nobody has yet acted in this round, or ended a turn."""
        able = [who for who in play.combatants() if not self.is_out(who)]
        has_acted = any(fight.about(fight.current, "spent", default={}).values())
        return fight.pass_number == 1 and not has_acted and not any(who.id in fight.done for who in able)

    def fight_ends(self, play: Play) -> None:
        """The fight is about to be cleared away."""
