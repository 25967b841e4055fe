"""Playing one typed line: `[force] [WHO:] command, saved roll or pool`."""

from __future__ import annotations

from gloaming.engine.dice.plain import read_plain, throw_plain
from gloaming.engine.dice.reader import Reader, nearest
from gloaming.engine.dice.vocabulary import Vocabulary
from gloaming.engine.model.command import Command
from gloaming.engine.model.errors import Incomplete, Refusal
from gloaming.engine.model.text import fold, listed
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.common.rolling import roll
from gloaming.engine.systems.kit.actions import check_within_reach, use_action
from gloaming.engine.systems.kit.conditions import check_free_to, end_conditions
from gloaming.engine.systems.kit.masking import masked
from gloaming.engine.systems.kit.play import Play
from gloaming.engine.systems.kit.pools import request_reader
from gloaming.engine.table.binding import Binder
from gloaming.engine.table.catalogue import Catalogue, may_use
from gloaming.engine.table.names import NOBODY, PARTY, known_names, read_group, roster, unknown_name
from gloaming.engine.table.tail import Tail

_DEEPEST_NESTING = 8


def default_actor(play: Play, selected: str) -> Character | None:
    """The selected character, else the current combatant, else a player's first: whichever the seat controls."""
    fight = play.fight
    for who in (play.find(selected), play.find(fight.current if fight else "")):
        if who and play.controls(who):
            return who
    return None if play.seat.is_storyteller else next(filter(play.controls, play.party()), None)


class Interpreter:
    """One for each line. `command` is what the line turned out to be."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.command: Command | None = None
        self._catalogue = catalogue
        self._depth = 0

    def play(self, play: Play, reader: Reader) -> None:
        play.lines = self
        try:
            self._play(play, reader, charged=True)
        except Refusal as refusal:
            if play.seat.is_storyteller:
                raise
            raise type(refusal)(masked(play, str(refusal)).text) from None
        play.cup.check_all_used()

    def starts_with_command(self, words: str) -> bool:
        return self._catalogue.next_in(Reader(words)) is not None

    def play_nested(self, play: Play, line: str, charged: bool) -> None:
        if self._depth >= _DEEPEST_NESTING:
            raise Refusal("That line leads back to itself.")
        self._depth += 1
        self._play(play, Reader(line), charged)
        self._depth -= 1

    def _play(self, play: Play, reader: Reader, charged: bool) -> None:
        self._read_force(play, reader)
        asks_all = reader.token.text in PARTY
        actors = self._read_actors(play, reader)
        self._read_force(play, reader)
        start = reader.place
        if actors and asks_all and not self._catalogue.next_in(reader):
            reader.tokens = [reader.tokens[start - 2], *reader.tokens[start:]]
            reader.place = 0
            self._run(play, self._catalogue.by_name["ask"], reader, charged, first=True)
            return
        play.speaker = actors[0] if actors else None
        for number, actor in enumerate(actors or [play.actor]):
            if actor and actors:
                play.require_control(actor)
            play.actor, reader.place = actor, start
            self._play_words(play, reader, charged, first=number == 0)

    def _read_force(self, play: Play, reader: Reader) -> None:
        if reader.peek().text != ":" and reader.word("force"):
            play.require_authority("force a line")
            play.forced = True

    def _read_actors(self, play: Play, reader: Reader) -> list[Character | None]:
        start = reader.place
        if not any(token.kind == "symbol" and token.text == ":" for token in reader.tokens[start:12]):
            if reader.token.kind == "word" and play.seat.is_storyteller:
                self._offer_actors(play, reader)
            return []
        if reader.word(NOBODY) and reader.symbol(":"):
            return [None]
        reader.place, actors = start, dict[Character | None, None]()
        is_command = self._catalogue.next_in(reader)
        try:
            while group := read_group(play, reader):
                actors |= dict.fromkeys(group)
                reader.symbol(",")
                if reader.symbol(":"):
                    return list(actors)
            if reader.token.kind in ("word", "quoted") and reader.peek().text == ":":
                raise unknown_name(play, reader)
        except Refusal:
            if not is_command:
                raise
        reader.place = start
        return []

    def _offer_actors(self, play: Play, reader: Reader) -> None:
        if play.rehearsing and reader.peek().kind == "end":
            names = known_names(play)
            close = [label for key, label in names.labels.items() if key.startswith(reader.token.text)]
            reader.offer([roster(play).handle(name) for name in close[:8]], suffix=":")

    def _play_words(self, play: Play, reader: Reader, charged: bool, *, first: bool) -> None:
        if play.rehearsing and not reader.at_end:
            reader.offer(command.name for command in self._catalogue.usable_by(play.seat))
        for attempt in (self._play_command, self._play_saved_roll):
            if attempt(play, reader, charged, first=first):
                return
        self._play_pool(play, reader, first=first)

    def _play_command(self, play: Play, reader: Reader, charged: bool, *, first: bool) -> bool:
        if found := self._catalogue.next_in(reader):
            command, reader.place = found
            self._run(play, command, reader, charged, first=first)
        return found is not None

    def _play_saved_roll(self, play: Play, reader: Reader, charged: bool, *, first: bool) -> bool:
        saved = play.actor.items("rolls") if play.actor else []
        found = reader.pick(Vocabulary((item["name"], item) for item in saved), whole=True)
        if found is None:
            return False
        line, _, note = found["line"].partition("#")
        expanded = Reader(f"{line} {reader.rest()}")
        # The saved line is read as a command or a pool, never as another saved roll.
        if not self._play_command(play, expanded, charged, first=first):
            self._play_pool(play, expanded, first=first)
        play.note = play.note or note.strip() or found["name"]
        return True

    def _play_pool(self, play: Play, reader: Reader, *, first: bool) -> None:
        if plain := read_plain(reader):
            throw = roll._replace(
                params=(),
                run=lambda play: play.throw(plain._replace(who=play.actor.id if play.actor else ""), throw_plain),
            )
            self._run(play, throw, reader, False, first=first)
            return
        if reader.at_end and not (play.actor and play.actor.flat_pool):
            request_reader(play.system, play.actor, reader).read_start()
            raise Incomplete(f"Type a roll, such as: {play.system.example_rolls[bool(play.actor)]}")
        start = reader.place
        if reader.token.kind == "word" and not Tail(reader).is_next():
            if not request_reader(play.system, play.actor, reader).read_start():
                raise self._unknown_word(play, reader)
            reader.place = start
        self._run(play, roll, reader, False, first=first)

    def _unknown_word(self, play: Play, reader: Reader) -> Refusal:
        word = reader.line[reader.token.start : reader.token.end][:40]
        if play.actor is None and request_reader(play.system, None, reader, anyone=True).read_start():
            return Refusal(f"“{word}” needs a character. Start the line with NAME: or give a number of dice.")
        traits = [field.label for field in play.actor.fields if field.rolls] if play.actor else []
        known = [*traits, *(command.name for command in self._catalogue.usable_by(play.seat))]
        if reader.completions:
            return Incomplete(f"“{word}” is no command or trait yet.")
        if fold(word) in {fold(label.split()[0]) for label in known_names(play).labels.values()}:
            return Refusal(f"Put a colon after the name: {word}:")
        return Refusal(f"There is no command or trait “{word}”.{nearest(word, known)}")

    def _run(self, play: Play, command: Command, reader: Reader, charged: bool, *, first: bool) -> None:
        self.command = self.command or command
        self._check_access(play, command)
        tail = Tail(reader)
        args = Binder(play, command, reader, tail).bind()
        if first:
            tail.apply(play)
        doer = play.who if command.actor else None
        if doer and not doer.has_part(command.kinds):
            raise Refusal(f"{doer} is no {listed(command.kinds, 'or')}.")
        doing = (command.name, *command.tags)
        if doer and charged:
            check_free_to(play, doer, *doing)
            if command.cost:
                check_within_reach(play, doer, [value for value in args.values() if isinstance(value, Character)])
                use_action(play, doer, command.cost)
        ending = {held.name for held in doer.conditions if set(doing) & set(held.ended_by)} if doer else set()
        command.run(play, **args)
        if doer and ending and play.find(doer.id):
            end_conditions(play, doer, lambda held: held.name in ending)

    def _check_access(self, play: Play, command: Command) -> None:
        if command.local and play.seat.remote:
            raise Refusal(f"“{command.name}” uses the host's files, so it works only at the host's own terminal.")
        if not (play.trusted or may_use(play.seat, command)):
            who = "the Storyteller" if command.access == "storyteller" else "players and the Storyteller"
            raise Refusal(f"Only {who} can use “{command.name}”.")
