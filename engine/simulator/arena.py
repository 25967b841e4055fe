"""A table in memory, on which the real commands are played with nothing parsed, worded or stored."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from importlib import import_module

from gloaming.engine.dice.source import Dice
from gloaming.engine.model.documents import TABLE, State, rule_layers
from gloaming.engine.model.entry import Entry, Link
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.history import History
from gloaming.engine.model.invocation import Invocation, ParsedLine
from gloaming.engine.model.prompt import Prompt
from gloaming.engine.model.rolls import Roll
from gloaming.engine.model.seat import STORYTELLER
from gloaming.engine.sheet.character import Character
from gloaming.engine.simulator.setup import Setup, Sides
from gloaming.engine.systems import load_system
from gloaming.engine.systems.framework import prompts
from gloaming.engine.systems.framework.actions import is_down
from gloaming.engine.systems.framework.command_dice import CommandDice
from gloaming.engine.systems.framework.performing import play_typed
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.tactics import Tactics
from gloaming.engine.table.catalogue import Catalogue
from gloaming.engine.table.sealing import seal

# An answer can ask another question, and a pack could make that go on for ever.
_MOST_PROMPTS = 20


class Rules:
    """A chronicle's system with its packs and house rules, and that system's tactics."""

    def __init__(self, setup: Setup) -> None:
        self.system = load_system(setup.system)
        self.tables = self.system.tables(*rule_layers(setup.state))
        self.commands = Catalogue(self.system, self.tables, ())
        self.tactics: Tactics = import_module(f"gloaming.engine.systems.{setup.system}.strategy").TACTICS
        self.last_entry = setup.last_entry


class _LazyLog:
    """Seals a command into an entry only when it is read, as a re-roll reads the last and a story reads them all."""

    def __init__(self, last_id: int) -> None:
        self.last_id = last_id
        self._first = last_id + 1
        self._played: list[tuple[Play, Invocation | None]] = []
        self._sealed: dict[int, Entry | None] = {}

    def add(self, play: Play, invocation: Invocation | None) -> None:
        self._played.append((play, invocation))
        self.last_id += 1

    def clear(self) -> None:
        """Each command points back at the log, and such a cycle is slow to free."""
        self._played, self._sealed = [], {}

    def get(self, entry_id: int) -> Entry | None:
        if entry_id not in self._sealed and self._first <= entry_id <= self.last_id:
            play, one = self._played[entry_id - self._first]
            command, line = play.commands.named(one.command if one else "answer"), ParsedLine((one,) if one else ())
            self._sealed[entry_id] = seal(play, command, line, one.actor if one else "", 0, play.session)
        return self._sealed.get(entry_id)

    def backwards(self, before: int | None = None) -> Iterator[Entry]:
        return filter(None, map(self.get, reversed(range(self._first, before or self.last_id + 1))))

    def forwards(self, after: int = 0) -> Iterator[Entry]:
        return filter(None, map(self.get, range(max(self._first, after + 1), self.last_id + 1)))

    def first_filed_under(self, session: int) -> int:
        return 0

    def sifted(self, clues: Sequence[object], *, newest_first: bool) -> Iterator[tuple[float, Entry | None]]:
        return ((1.0, entry) for entry in (self.backwards() if newest_first else self.forwards()))

    def links(self, first: int, last: int) -> Iterator[tuple[int, Link]]:
        for entry_id, (play, _) in enumerate(self._played, self._first):
            if play.report.link and first <= entry_id <= last:
                yield entry_id, play.report.link


class Arena:
    """Plays commands on a table in memory, and answers their prompts by the system's tactics.

    `refusal` is why the last refused command was, and `unanswered` has the topics of prompts that were dropped.
    """

    def __init__(self, rules: Rules, state: State, sides: Sides, dice: Dice) -> None:
        self.rules = rules
        self.sides = sides
        self.log = _LazyLog(rules.last_entry)
        self.history = History(self.log)
        self.refusal = ""
        self.unanswered: set[str] = set()
        self._dice = dice
        self.rolls: list[Roll] = []
        self.play = self._draft(state)
        self.ours, self.theirs = ([self.play.character(one.id) for one in side] for side in sides)

    def _draft(self, state: State) -> Play:
        rules = self.rules
        return Play(
            state,
            rules.system,
            rules.tables,
            rules.commands,
            self.history,
            STORYTELLER,
            CommandDice(self._dice, STORYTELLER),
        )

    def standing(self, side: list[Character]) -> list[Character]:
        return [who for who in side if not is_down(self.play, who)]

    def allies(self, who: Character) -> list[Character]:
        return [one for one in self.standing(self.ours if who in self.ours else self.theirs) if one != who]

    def foes(self, who: Character) -> list[Character]:
        return self.standing(self.theirs if who in self.ours else self.ours)

    def roll_of(self, who: Character) -> Roll | None:
        return next((roll for roll in self.rolls if roll.pool.who_id == who.id and not roll.pool.kind), None)

    def apply(self, act: Callable[[Play], None], invocation: Invocation | None = None) -> Play | None:
        """Keep what `act` does to the table, unless it is refused."""
        play = self._draft(self.play.state)
        try:
            act(play)
        except Refusal as refusal:
            self.refusal = play.worded(str(refusal))
            return None
        # Its characters point back at it, and a cycle is slower to free.
        play.actor, play.speaker, play.handles = None, None, {}
        self.log.add(play, invocation)
        self.play.state = play.state
        return play

    def attempt(self, invocation: Invocation) -> bool:
        if (play := self.apply(lambda play: play_typed(play, invocation), invocation)) is None:
            return False
        self.rolls = play.report.rolls
        self._answer_prompts()
        return True

    def do(self, who: Character, command: str, **args: object) -> bool:
        return self.attempt(Invocation(command, who.id, args, named=True))

    def _answer_prompts(self) -> None:
        for _ in range(_MOST_PROMPTS):
            if not self.play.get(TABLE, "prompts"):
                return
            # The Storyteller's come last, so that a player's amendment finds the table as its roll left it.
            self._answer(min(prompts.open_prompts(self.play), key=lambda prompt: (not prompt.who_id, prompt.id)))
        self.apply(lambda play: play.put(TABLE, ("prompts",), None))

    def _answer(self, prompt: Prompt) -> None:
        for answer in self.rules.tactics.answers(self.play, prompt):
            if self.apply(partial(prompts.play_answer, prompt=prompt, answer=answer)):
                return
        if prompt.topic not in (prompts.MENU, prompts.SUGGESTION):
            self.unanswered.add(prompt.topic)
        self.apply(lambda play: prompts.drop_prompt(play, prompt))
