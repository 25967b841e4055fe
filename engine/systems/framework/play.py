"""One command in progress: who is acting, what they may do, what is told, and the dice."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from gloaming.engine.dice.request import Request
from gloaming.engine.model.command import Command
from gloaming.engine.model.documents import State
from gloaming.engine.model.errors import Refusal, RuleRefusal
from gloaming.engine.model.events import Event, Note
from gloaming.engine.model.history import History
from gloaming.engine.model.invocation import ParsedLine
from gloaming.engine.model.mentions import worded
from gloaming.engine.model.rolls import Pool, Roll, Tone
from gloaming.engine.model.seat import Seat
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.tables import Tables
from gloaming.engine.systems.framework import pools
from gloaming.engine.systems.framework.command_dice import CommandDice, Judge
from gloaming.engine.systems.framework.report import Report
from gloaming.engine.systems.framework.tabletop import Tabletop

if TYPE_CHECKING:
    from gloaming.engine.effects.situation import Situation
    from gloaming.engine.effects.sources import HeldEffect
    from gloaming.engine.model.pages import Shelf
    from gloaming.engine.sheet.conditions import Condition
    from gloaming.engine.systems.framework.system import System


_NO_MODS, _NO_POOL = Request(), Pool()


class Authority(NamedTuple):
    """On whose word a command is played: the `seat` whose line it is, and what that line may pass over.

    Rules never read this: they ask the `Play`. `forced`: the Storyteller overrules the game's rules. `delegated`:
    a rule or a prompt plays the command, and it may do what the Storyteller may. `excused` is None, unless an
    action that the rules allowed is being brought up to date: then they cannot refuse it again, except where
    someone other than this character cannot pay.
    """

    seat: Seat
    forced: bool = False
    delegated: bool = False
    excused: str | None = None

    def overrules(self, payer_id: str = "") -> bool:
        return self.forced or (self.excused is not None and payer_id in ("", self.excused))


class Commands(Protocol):
    """What a `Play` needs of the table's catalogue."""

    @property
    def reactions(self) -> Reactions: ...

    def named(self, name: str) -> Command: ...

    def starts(self, words: str) -> bool:
        """Whether the words start with a command's name."""

    def reserves(self, name: str) -> bool:
        """Whether a saved roll of that name would be read as a command."""

    def parse(self, play: Play, line: str) -> ParsedLine:
        """For a line that a person typed inside another, or that format 1 stored. No rule writes one."""

    def spelt_out(self, play: Play, line: str) -> str:
        """The exact line that a natural one stands for. Any other is given back as it is."""


class Reactions(Protocol):
    """What a change sets off, for the mechanisms that make changes.

    Effects feed back: a condition sets off a trigger, whose steps land a hit or give another condition. Each call
    that closes such a loop goes through here, so that those modules import one way. `reactions.py` fills it in.
    """

    def condition_gained(self, play: Play, who: Character, held: Condition) -> None: ...

    def condition_ended(self, play: Play, who: Character, held: Condition) -> None: ...

    def pool_rolled(self, play: Play, pool: Pool) -> None:
        """Wear out the effects that took part."""

    def trigger_fired(self, play: Play, situation: Situation, trigger: HeldEffect) -> None:
        """Take its steps."""

    def power_called(self, play: Play, who: Character, name: str, *, way: str, target: Character | None) -> None:
        """Use the power that a `use` step names."""


class Play(Tabletop):
    """One command in progress: the draft of the table that its handler works on.

    A handler reads and writes through it, and raises `Refusal` at any point to leave everything as it was.

    The same handler runs for a typed line, its preview, a late answer and an amendment, and cannot tell them
    apart. What differs is the state that it starts from, the `authority` and the `dice`.
    """

    system: System
    # The table gives this to the play of a typed line. No rule reads the notebook.
    notebook: Callable[[], Shelf]

    def __init__(
        self,
        state: State,
        system: System,
        tables: Tables,
        commands: Commands,
        history: History,
        seat: Seat,
        dice: CommandDice,
    ) -> None:
        super().__init__(state, system, tables)
        self.commands = commands
        self.history = history
        self.entry_id = history.next_id
        self.authority = Authority(seat)
        self.dice = dice
        self.report = Report()
        self.actor: Character | None = None
        # The actor, if the line itself named one.
        self.speaker: Character | None = None
        # The arguments read so far, for a choice that depends on an earlier one.
        self.args: dict[str, Any] = {}
        self._last_affected: tuple[Pool, State | None] = _NO_POOL, None

    @property
    def reactions(self) -> Reactions:
        return self.commands.reactions

    @property
    def who(self) -> Character:
        """The acting character."""
        if self.actor is None:
            raise Refusal("Say who does that: start the line with NAME:")
        return self.actor

    @contextmanager
    def acting(self, who: Character | None, *, for_the_rules: bool = False) -> Iterator[None]:
        """With another actor for a while. `for_the_rules` lends the Storyteller's authority too."""
        before = self.actor, self.speaker, self.authority
        self.actor = who
        if for_the_rules:
            self.authority = self.authority._replace(delegated=True)
        try:
            yield
        finally:
            self.actor, self.speaker, self.authority = before

    # Permission.

    @property
    def seat(self) -> Seat:
        return self.authority.seat

    @property
    def has_authority(self) -> bool:
        """Whether the line is the Storyteller's, or is played by the rules themselves."""
        return self.seat.is_storyteller or self.authority.delegated

    def controls(self, who: Character) -> bool:
        return self.has_authority or (self.seat.role == "player" and self.seat.is_among([who.player]))

    def can_see(self, who: Character) -> bool:
        return self.seat.is_storyteller or not who.hidden

    def require_control(self, who: Character) -> None:
        if not self.controls(who):
            raise Refusal(f"{who} is not your character.")

    def require_authority(self, what: str) -> None:
        if not self.has_authority:
            raise Refusal(f"Only the Storyteller can {what}.")

    def forbid(self, reason: str, *, payer: Character | None = None) -> None:
        """A game rule says no. This returns only if the rule is overruled. `payer` is someone who cannot pay a cost.

        A player reads the reason, so it must give away nothing of an opponent's sheet.
        """
        if not self.authority.overrules(payer.id if payer else ""):
            raise RuleRefusal(reason)

    # Telling.

    def record(self, event: Event) -> None:
        self.report.events.append(event)

    def tell(self, text: str, tone: Tone = "plain") -> None:
        """Tell everyone. Where it mentions a hidden character, players read "someone" or nothing."""
        self.record(Note(text, text, tone=tone))

    def confide(self, who: Character | Iterable[Character], text: str, others: str = "", tone: Tone = "plain") -> None:
        """Tell something from the sheet of `who`. If that is an opponent, players read `others` or nothing."""
        is_open = all(one.player for one in ([who] if isinstance(who, Character) else who))
        self.record(Note(text, text if is_open else others, tone=tone))

    def aside(self, text: str, *seats: str) -> None:
        """Tell the Storyteller and these seats."""
        self.record(Note(text, seats=seats))

    def reply(self, text: str) -> None:
        """Answer the seat that asked. It is shown once, and never stored."""
        self.report.replies.append(text)

    @property
    def is_secret(self) -> bool:
        return self.report.audience is not None

    def keep_secret(self, *seats: str) -> None:
        """Let only the Storyteller and these seats read the entry."""
        self.report.audience = tuple(filter(None, seats))

    def worded(self, text: str) -> str:
        """With its mentions as this seat may read them now."""
        return worded(text, self.name_of if self.seat.is_storyteller else self.public_name_of)

    # Rolling.

    def request(self, who: Character | None, text: str) -> Request:
        """Read a pool from a sheet or a table, such as a weapon's `strength + melee`."""
        return pools.read_request(self.system, who, text, self.schema)

    def pool(
        self,
        who: Character | None,
        request: Request | str,
        mods: Request | None = None,
        *,
        label: str = "",
        tags: Sequence[str] = (),
        role: str = "",
        at: Character | None = None,
        item: str = "",
    ) -> Pool:
        """A basic pool with all that always applies to it. `tags` say what it is for, such as `attack`.

        `role` tells it from the roller's other rolls in the command, and is the first tag unless given. `at` is whom
        it is aimed at or answers, and `item` is the name of the weapon or the power that it uses.
        """
        asked = self.request(who, request) if isinstance(request, str) else request
        for extra in (mods, self.dice.options_for(who)):
            if extra and extra != _NO_MODS:
                asked = asked.merged(extra)
        role = role or next(iter(tags), "roll")
        names = who.names_of(item) if who and item else frozenset[str]()
        purpose = Pool(label=label, tags=frozenset(tags), role=role, at=at.id if at else "", item=names)
        return pools.build(self, who, asked, purpose)

    def affected(self, pool: Pool) -> Pool:
        """With all that effects do to it. `throw` sees to this, so a rule needs it only to know the total first.

        A pool that was not made by `pool` has only the effects that name its `kind`, its `role` or one of its tags.
        """
        # A pool passes here on each step of its way to the dice, and mostly as it left the last.
        if self._last_affected[0] is not pool or self._last_affected[1] is not self.state:
            self._last_affected = pools.affected(self, pool), self.state
        return self._last_affected[0]

    def roll(self, pool: Pool, *, rival: Pool | None = None) -> Roll:
        """Make a basic roll, with its costs. `rival` is the pool that will oppose it, for the odds."""
        self.dice.rival = self.affected(rival) if rival else None
        return self.system.roll(self, self.affected(pool), self.dice.rival)

    def throw(self, pool: Pool, judge: Judge | None = None) -> Roll:
        """Roll and log a pool, and nothing more. Every die goes through here.

        A special roll gives its pool a `kind`, and a `judge` that turns the pool and the dice into a `Roll`.
        """
        pool = self.affected(pool)
        roll = self.dice.throw(self, pool, judge)
        self.record(roll)
        self.report.fresh_rolls.append(roll)
        self.wear_out_effects(pool)
        return roll

    def wear_out_effects(self, pool: Pool) -> None:
        """Use up what lasts for one roll of this pool. `throw` sees to this for a pool that is rolled."""
        if pool.applied:
            self.reactions.pool_rolled(self, pool)

    def throw_unseen(self, pool: Pool, judge: Judge | None = None) -> Roll:
        """For a roll that players must not know was made. No view has it, and no entered die goes to it."""
        pool = self.affected(pool)
        roll = self.dice.recorded_for(pool) or (judge or self.system.throw)(pool, self.dice.source)
        self.report.unseen.append(roll)
        return roll

    def roll_like(self, pool: Pool) -> Roll | None:
        """The first that this command has made with the same roller and role."""
        made = self.report.fresh_rolls
        return next((roll for roll in made if (roll.pool.who_id, roll.pool.role) == (pool.who_id, pool.role)), None)

    def foresee(self, pool: Pool | None, rival: Pool | None = None) -> None:
        """Say what will be rolled once a question is answered, so that the line's preview has its odds."""
        self.dice.foresee(self.affected(pool) if pool else None, self.affected(rival) if rival else None)

    def rejudge(self, roll: Roll, pool: Pool) -> Roll:
        """Judge a roll of this command again, say once the defender's successes have set its difficulty."""
        return self.restate(roll, self.system.revised(roll, pool, self.dice))

    def restate(self, roll: Roll, revised: Roll) -> Roll:
        """Put another result in the place of a roll of this command."""
        has_same_result = (revised.successes, revised.outcome) == (roll.successes, roll.outcome)
        is_unchanged = has_same_result and revised.pool.is_like(roll.pool)
        revised = revised._replace(entered=roll.entered, kept=roll.kept and is_unchanged, choices=roll.choices)
        self.report.events = [revised if event is roll else event for event in self.report.events]
        self.report.fresh_rolls = [revised if one is roll else one for one in self.report.fresh_rolls]
        return revised
