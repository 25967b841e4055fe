"""The dice of one command: rolled, entered, already counted, or carried over from an earlier playing."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from gloaming.engine.dice.request import Request
from gloaming.engine.dice.source import Dice, EnteredDice
from gloaming.engine.model import limits
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.invocation import NO_DICE, Entered
from gloaming.engine.model.rolls import Pool, Roll
from gloaming.engine.model.seat import Seat
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.tabletop import Tabletop

Judge = Callable[[Pool, Dice], Roll]


def check_size(pool: Pool) -> None:
    if pool.total > limits.POOL:
        raise Refusal(f"A pool holds at most {limits.POOL} dice, not {pool.total}.")


def _stands_for(earlier: Pool, pool: Pool) -> bool:
    """A roll of format 1 has no role and no target, and is matched by its place among the roller's rolls."""
    same_purpose = earlier.role in ("", pool.role) and earlier.at in ("", pool.at)
    return (earlier.who_id, earlier.kind) == (pool.who_id, pool.kind) and same_purpose


class CommandDice:
    """Supplies the dice for one command, whether they are rolled here or at the table.

    `seat` is whose real dice are entered. `recorded` rolls stand in for new ones when a command is played again.
    """

    def __init__(self, source: Dice, seat: Seat) -> None:
        self.recorded: list[Roll] = []
        self.rival: Pool | None = None
        # What came with a prompt's answer, for the next pool of the character who gave it.
        self.answer_options: dict[str, Request] = {}
        self.source = source
        self._seat = seat
        self._faces: EnteredDice | None = None
        self._counted: list[tuple[int, tuple[str, ...]]] = []
        self._thrown = 0
        self._carried_faces = 0
        self._carried_counts = 0
        self._is_replay = False

    @contextmanager
    def replaying(self, rolls: list[Roll]) -> Iterator[None]:
        """These rolls stand in for the command's own, and already hold any dice that a prompt kept for it."""
        self.recorded, self._is_replay = rolls, True
        try:
            yield
        finally:
            self.recorded, self._is_replay = [], False

    def enter(self, entered: Entered) -> None:
        self._counted = list(entered.counted)
        self._faces = EnteredDice(entered.faces) if entered.faces else None

    def carry(self, entered: Entered) -> None:
        """Dice that a prompt kept go first. The rest is rolled, unless the answer has faces too."""
        if self._is_replay:
            return
        self._counted[:0] = entered.counted
        self._carried_counts = len(entered.counted)
        if faces := list(entered.faces):
            self._carried_faces = len(faces)
            own = self._faces.left if self._faces else []
            self._faces = EnteredDice(faces + own, None if own else self.source)

    @property
    def unused(self) -> Entered:
        return Entered(tuple(self._faces.left if self._faces else ()), tuple(self._counted))

    def take_unused(self) -> Entered:
        unused = self.unused
        self.enter(NO_DICE)
        return unused

    def take_count(self) -> tuple[int, tuple[str, ...]] | None:
        """The next result that was counted at the table, for a rule that changes a roll instead of making one."""
        return self._counted.pop(0) if self._counted else None

    @property
    def has_entered_faces(self) -> bool:
        return self._faces is not None

    def options_for(self, who: Character | None) -> Request | None:
        return self.answer_options.pop(who.id, None) if who else None

    def foresee(self, pool: Pool | None, rival: Pool | None) -> None:
        """Only a rehearsal takes notice."""

    def roll(self, number: int, sides: int) -> list[int]:
        self._thrown += number
        if self._thrown > limits.DICE_PER_COMMAND:
            raise Refusal(f"One command rolls at most {limits.DICE_PER_COMMAND} dice.")
        return (self._faces or self.source).roll(number, sides)

    def recorded_for(self, pool: Pool) -> Roll | None:
        for place, roll in enumerate(self.recorded):
            if _stands_for(roll.pool, pool):
                del self.recorded[place]
                return roll._replace(pool=roll.pool._replace(role=pool.role, at=pool.at, label=pool.label))
        return None

    def throw(self, table: Tabletop, pool: Pool, judge: Judge | None) -> Roll:
        if not pool.kind:
            check_size(pool)
        self.foresee(pool, self.rival)
        if recorded := self.recorded_for(pool):
            return recorded
        # What a player enters is for their own characters' rolls, never for a rival's.
        who = table.find(pool.who_id)
        is_theirs = self._seat.is_storyteller or who is None or self._seat.is_among([who.player])
        faces, used = self._faces, self._faces.used if self._faces else 0
        is_carried = used < self._carried_faces
        if self._counted and judge is None and (self._carried_counts > 0 or (is_theirs and not is_carried)):
            self._carried_counts -= 1
            return table.system.counted(pool, *self._counted.pop(0))._replace(entered=True)
        if not (is_theirs or is_carried):
            self._faces = None
        roll = (judge or table.system.throw)(pool, self)
        self._faces = faces
        is_entered = bool(faces and faces.used > used)
        return roll if roll.entered == is_entered else roll._replace(entered=is_entered)

    def check_all_used(self) -> None:
        if self._counted:
            raise Refusal("That makes no roll that “got” could stand for.")
        if self._faces:
            self._faces.check_all_used()


class Rehearsed(Exception):
    """A rehearsal has come to its first dice."""

    def __init__(self, pool: Pool | None, rival: Pool | None = None) -> None:
        self.pool = pool
        self.rival = rival


class _NoDice:
    """A source that ends the rehearsal in place of rolling."""

    def roll(self, number: int, sides: int) -> list[int]:
        raise Rehearsed(None)


class RehearsalDice(CommandDice):
    """The dice for previewing a line that is being typed.

    They end the command at its first roll, so that nobody can peek at the faces.
    """

    def __init__(self, seat: Seat) -> None:
        super().__init__(_NoDice(), seat)

    def foresee(self, pool: Pool | None, rival: Pool | None) -> None:
        raise Rehearsed(pool, rival)
