"""One command in progress: the draft state, who is acting, the dice, and what will be told."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Protocol

from gloaming.engine.dice.request import Request
from gloaming.engine.dice.source import Dice
from gloaming.engine.fight.order import Fight
from gloaming.engine.model.documents import CHARACTERS, CHRONICLE, TABLE, State, character_doc
from gloaming.engine.model.draft import Draft
from gloaming.engine.model.entry import Link, Note, Replay
from gloaming.engine.model.errors import Refusal, RuleRefusal
from gloaming.engine.model.gametime import FIRST_EVENING
from gloaming.engine.model.history import History
from gloaming.engine.model.rolls import Pool, Roll, Tone
from gloaming.engine.model.seat import Seat
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.data import Tables
from gloaming.engine.systems.kit import pools
from gloaming.engine.systems.kit.cup import Cup, Judge

if TYPE_CHECKING:
    from gloaming.engine.systems.kit.system import System


class LinePlayer(Protocol):
    def play_nested(self, play: Play, line: str, charged: bool) -> None: ...

    def starts_with_command(self, words: str) -> bool: ...


class Play(Draft):
    """A handler reads and writes through this, and raises `Refusal` at any point to leave everything as it was.

    While someone types, the line is played as a rehearsal that stops at its first roll and is thrown away, so a
    handler must have no effect outside the `Play` unless it checks `rehearsing`.
    """

    def __init__(self, state: State, system: System, tables: Tables, seat: Seat, history: History, dice: Dice) -> None:
        super().__init__(state)
        self.system = system
        self.tables = tables
        self.seat = seat
        self.history = history
        self.cup = Cup(dice)
        self.actor: Character | None = None
        # The actor, if the line itself named one.
        self.speaker: Character | None = None
        self.args: dict[str, Any] = {}
        self.forced = False
        self.trusted = False
        # Whether a typed name may mean a hidden character.
        self.sees_hidden = seat.is_storyteller
        self.rehearsing = False
        # What an amendment has chosen anew, and the options that came with a prompt's answer, by character.
        self.choices: dict[str, str] = {}
        self.answer_mods: dict[str, Request] = {}
        # The makings of the entry.
        self.line = ""
        self.note = ""
        self.events: list[Note | Roll] = []
        self.replies: list[str] = []
        self.audience: tuple[str, ...] | None = None
        self.link: Link | None = None
        self.replay: Replay | None = None
        self.lines: LinePlayer | None = None

    # The table.

    @property
    def entry_id(self) -> int:
        return self.history.log.last_id + 1

    @property
    def session(self) -> int:
        return int(self.get(TABLE, "session", default=1))

    @property
    def clock(self) -> int:
        return int(self.get(TABLE, "clock", default=FIRST_EVENING))

    @property
    def fight(self) -> Fight | None:
        return Fight(self) if self.get(TABLE, "fight") else None

    @property
    def turn(self) -> str:
        """Names the fight's current round, for rules that say "once a turn". Empty outside a fight."""
        fight = self.fight
        return f"{fight.get('id', default=0)}-{fight.round}" if fight else ""

    def house_rule(self, key: str) -> Any:
        default = next(rule.default for rule in self.system.house_rules if rule.key == key)
        return self.get(CHRONICLE, "house_rules", key, default=default)

    # The cast.

    @property
    def who(self) -> Character:
        """The acting character."""
        if self.actor is None:
            raise Refusal("Say who does that: start the line with NAME:")
        return self.actor

    def character(self, character_id: str) -> Character:
        return Character(character_id, self, self.system.schema, self.tables)

    def find(self, character_id: str) -> Character | None:
        """The character of a stored id, unless it has been deleted since."""
        return self.character(character_id) if character_doc(character_id) in self.state else None

    def cast(self, *, having: str = "") -> list[Character]:
        """Everyone who is not retired, hidden or not; with `having`, only those whose sheet has that key."""
        return [
            self.character(doc.removeprefix(CHARACTERS))
            for doc, sheet in sorted(self.state.items())
            if doc.startswith(CHARACTERS) and not sheet.get("retired") and (not having or having in sheet)
        ]

    def party(self) -> list[Character]:
        """The players' characters."""
        return [who for who in self.cast(having="player") if who.player]

    def combatants(self) -> list[Character]:
        fight = self.fight
        return [self.character(who) for who in fight.order] if fight else []

    def fight_of(self, who: Character) -> Fight | None:
        """The fight, if this character is in it."""
        fight = self.fight
        return fight if fight and who.id in fight.order else None

    # Permission.

    @property
    def has_authority(self) -> bool:
        """Whether the line is the Storyteller's, or was written by the rules themselves."""
        return self.seat.is_storyteller or self.trusted

    def controls(self, who: Character) -> bool:
        return self.has_authority or (self.seat.role == "player" and self.seat.is_among([who.player]))

    def require_control(self, who: Character) -> None:
        if not self.controls(who):
            raise Refusal(f"{who} is not your character.")

    def require_authority(self, what: str) -> None:
        if not self.has_authority:
            raise Refusal(f"Only the Storyteller can {what}.")

    def forbid(self, reason: str) -> None:
        """A game rule says no. This returns only if the Storyteller has forced the line.

        A player reads the reason, so it must give away nothing of an opponent's sheet.
        """
        if not self.forced:
            raise RuleRefusal(reason)

    # Telling.

    def tell(self, text: str, tone: Tone = "plain") -> None:
        """Tell everyone. Where it names a hidden character, players read "someone" or nothing."""
        self.events.append(Note(text, text, tone=tone))

    def confide(self, who: Character | Iterable[Character], text: str, others: str = "", tone: Tone = "plain") -> None:
        """Tell something from the sheet of `who`. If that is an opponent, players read `others` or nothing."""
        is_open = all(one.player for one in ([who] if isinstance(who, Character) else who))
        self.events.append(Note(text, text if is_open else others, tone=tone))

    def aside(self, text: str, *seats: str) -> None:
        """Tell the Storyteller and these seats."""
        self.events.append(Note(text, seats=seats))

    def reply(self, text: str) -> None:
        """Answer the seat that asked. It is shown once, and never stored."""
        self.replies.append(text)

    # Rolling.

    def request(self, who: Character | None, text: str) -> Request:
        """Read a stored pool, such as a weapon's `strength + melee`."""
        return pools.read_request(self.system, who, text)

    def pool(
        self,
        who: Character | None,
        request: Request | str,
        mods: Request | None = None,
        *,
        label: str = "",
        tags: Iterable[str] = (),
    ) -> Pool:
        """A basic pool with all that always applies to it. `tags` say what it is for, such as `attack`."""
        asked = self.request(who, request) if isinstance(request, str) else request
        for extra in (mods, self.answer_mods.pop(who.id, None) if who else None):
            asked = asked.merged(extra) if extra else asked
        return pools.build(self, who, asked, label, tags)

    def roll(self, pool: Pool, *, rival: Pool | None = None) -> Roll:
        """Make a basic roll, with its costs. `rival` is the pool that will oppose it, for the odds."""
        self.cup.rival = rival
        return self.system.roll(self, pool)

    def throw(self, pool: Pool, judge: Judge | None = None) -> Roll:
        """Roll and log a pool, and nothing more. Every die goes through here.

        A special roll gives its pool a `kind`, and a `judge` that turns the pool and the dice into a `Roll`.
        """
        roll = self.cup.throw(self, pool, judge)
        self.events.append(roll)
        pools.use_up_conditions(self, pool)
        return roll

    def rejudge(self, roll: Roll, pool: Pool) -> Roll:
        """Judge a roll of this command again, say once the defender's successes have set its difficulty."""
        return self.restate(roll, self.system.revised(roll, pool, self.cup))

    def restate(self, roll: Roll, revised: Roll) -> Roll:
        """Put another result in the place of a roll of this command."""
        same = (revised.successes, revised.outcome, revised.pool) == (roll.successes, roll.outcome, roll.pool)
        revised = revised._replace(entered=roll.entered, kept=roll.kept and same)
        self.events = [revised if event is roll else event for event in self.events]
        return revised

    # Other lines.

    def run(self, line: str, *, charged: bool = False) -> None:
        """Play a line that the rules wrote, with the Storyteller's authority. Name characters by their `ref`.

        It uses up no action in a fight unless it is `charged`.
        """
        assert self.lines is not None
        with self.acting(self.actor, trusted=True):
            self.lines.play_nested(self, line, charged)

    def is_command(self, words: str) -> bool:
        """Whether the words start with a command's name."""
        return self.lines is not None and self.lines.starts_with_command(words)

    @contextmanager
    def acting(self, who: Character | None, *, trusted: bool = False) -> Iterator[None]:
        before = self.actor, self.trusted
        self.actor, self.trusted = who, self.trusted or trusted
        try:
            yield
        finally:
            self.actor, self.trusted = before
