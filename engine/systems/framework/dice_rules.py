"""The part of a rule system's interface that needs no table: its dice."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from types import MappingProxyType

from gloaming.engine.dice.odds import contest_chance
from gloaming.engine.dice.request import RollOption
from gloaming.engine.dice.source import Dice, EnteredDice
from gloaming.engine.model.rolls import Odds, Pool, Roll, Tone
from gloaming.engine.model.text import counted
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.tables import Tables


class DiceRules(ABC):
    """How a system reads, throws, judges and words a pool. Every method is a pure function of what it is given.

    `outcomes` lists every outcome of the basic roll with its tone, and `notable` those whose odds are shown while
    typing. `lone_numbers` says what follows a number of dice: `diff`, or the word of an option.
    """

    outcomes: Mapping[str, Tone]
    notable: tuple[str, ...] = ()
    options: tuple[RollOption, ...] = ()
    lone_numbers: tuple[str, ...] = ("diff",)
    specialty_dice = 1
    # False where a roll of nothing but options means something, as with 2d6 and no modifier.
    needs_terms = True
    count_word = "successes"
    difficulty_word = "difficulty"
    # All that `describe_pool` and `describe_roll` add to what a roll stores, for a search to know where to look.
    # The key is the kind or the option that such a pool has, or nothing if any may.
    roll_words: Mapping[str, str] = MappingProxyType({"": "die dice successes against"})
    check_tones: Mapping[str, Tone] = MappingProxyType({})
    # Roll lines for hints and help: the first needs no character, and the second uses traits.
    example_rolls: tuple[str, str]

    @abstractmethod
    def throw(self, pool: Pool, dice: Dice) -> Roll:
        """Roll a basic pool and judge it."""

    @abstractmethod
    def counted(self, pool: Pool, successes: int, words: Sequence[str]) -> Roll:
        """The roll for `got 4 messy`: a result that was counted at the table."""

    @abstractmethod
    def odds(self, pool: Pool) -> Odds | None:
        """Exact, and quick for any pool within the limit. None for a special `kind` of roll that has none."""

    def named_difficulties(self, tables: Tables) -> Mapping[str, int]:
        """What may follow `diff` in place of a number."""
        return {row["name"]: row["difficulty"] for row in tables["difficulties"].rows if "difficulty" in row}

    def what_ifs(self, pool: Pool, who: Character | None) -> dict[str, Odds]:
        """The odds with something more spent on the roll, by what that is."""
        odds = None if pool.kind else self.odds(pool.plus("", 1))
        return {"One more die": odds} if odds else {}

    def revised(self, roll: Roll, pool: Pool, dice: Dice) -> Roll:
        """The same faces judged for a changed pool. `dice` gives any that are missing."""
        if not roll.dice and roll.entered:
            return self.counted(pool, roll.successes, ())
        return self.throw(pool, EnteredDice(roll.faces, then=dice))

    def describe_pool(self, pool: Pool) -> str:
        """What follows the equals sign: `6 dice, 2 Hunger`."""
        return counted(max(0, pool.total), "die", "dice")

    def describe_roll(self, roll: Roll) -> tuple[str, str]:
        """The count, and the verdict that is coloured by its tone: `5 against 3` and `messy critical`."""
        count = counted(roll.successes, "success", "successes")
        return count if roll.pool.target is None else f"{roll.successes} against {roll.pool.target}", roll.outcome

    def tone(self, roll: Roll) -> Tone:
        return self.outcomes.get(roll.outcome) or self.check_tones.get(roll.outcome) or ("good" if roll.won else "bad")

    def beats(self, mine: int, theirs: int) -> bool:
        """Whether the acting side's successes win a contest. If neither side beats the other, it is a tie."""
        return mine > theirs

    def contest_odds(self, pool: Pool, mine: Odds, theirs: Odds) -> float:
        """The chance that the acting pool wins against a rival's."""
        return contest_chance(mine.successes, theirs.successes, self.beats)
