"""Reading one typed line, `[force] [WHO:] command, saved roll or pool`, into what it means. Nothing is played here."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from gloaming.engine.dice.plain import read_plain
from gloaming.engine.dice.reader import Reader, nearest
from gloaming.engine.dice.vocabulary import Vocabulary
from gloaming.engine.model.command import Command
from gloaming.engine.model.errors import Incomplete, Refusal
from gloaming.engine.model.invocation import Invocation, ParsedLine
from gloaming.engine.model.text import fold
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.invocations import invocation_of
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.pools import request_reader
from gloaming.engine.systems.shared_commands.roll import plain_dice, roll
from gloaming.engine.table.arguments import at_bracketed_test
from gloaming.engine.table.binding import Binder
from gloaming.engine.table.first_words import is_first_word
from gloaming.engine.table.line_extras import LineExtras
from gloaming.engine.table.names import NOBODY, PARTY, known_names, read_group, roster, unknown_name

if TYPE_CHECKING:
    from gloaming.engine.table.catalogue import Catalogue


class LineParser:
    """Reads one line exactly. `command` is what the line turned out to be, even if it was then refused.

    `body` is the place of the first token after `force` and the names, once those are read, and `actor` is who acts.
    """

    def __init__(self, catalogue: Catalogue, play: Play) -> None:
        self.command: Command | None = None
        self.body: int | None = None
        self.actor = play.actor
        self._catalogue = catalogue
        self._play = play
        self._forced = False
        self._extras: LineExtras | None = None
        self._saved_note = ""

    def parse(self, reader: Reader) -> ParsedLine:
        with self._play.acting(self._play.actor):
            invocations = tuple(self._read_line(reader))
        assert self._extras is not None
        extras = self._extras
        return ParsedLine(invocations, self._forced, extras.secret, extras.note or self._saved_note, extras.entered)

    def _read_line(self, reader: Reader) -> Iterator[Invocation]:
        play = self._play
        self._read_force(reader)
        asks_all = reader.token.text in PARTY
        actors = self._read_actors(reader)
        self._read_force(reader)
        self.body = start = reader.place
        self.actor = actors[0] if actors else play.actor
        if actors and asks_all and not self._catalogue.next_in(reader):
            yield self._ask_everyone(reader)
            return
        for actor in actors or [play.actor]:
            if actor and actors:
                play.require_control(actor)
            play.actor, play.speaker, reader.place = actor, actor if actors else None, start
            if reader.completing and not reader.at_end:
                reader.offer(command.name for command in self._catalogue.usable_by(play.seat))
            yield self._read_command(reader) or self._read_saved_roll(reader) or self._read_pool(reader)

    def _ask_everyone(self, reader: Reader) -> Invocation:
        """`everyone: wits` is `ask everyone wits`. A refusal leaves the reader at the place in the line as typed."""
        typed, start = reader.tokens, reader.place
        reader.tokens, reader.place = [typed[start - 2], *typed[start:]], 0
        try:
            return self._bind(self._catalogue.named("ask"), reader)
        except Refusal:
            reader.tokens, reader.place = typed, reader.place + start - 1
            raise

    def _read_force(self, reader: Reader) -> None:
        if reader.peek().text != ":" and reader.word("force"):
            self._play.require_authority("force a line")
            self._forced = True

    def _read_actors(self, reader: Reader) -> list[Character | None]:
        play, start = self._play, reader.place
        if not any(token.kind == "symbol" and token.text == ":" for token in reader.tokens[start:12]):
            if reader.token.kind == "word" and play.seat.is_storyteller:
                self._offer_actors(reader)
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

    def _offer_actors(self, reader: Reader) -> None:
        if reader.completing and reader.peek().kind == "end":
            names = known_names(self._play)
            close = [names.values[key] for key in names.labels if key.startswith(reader.token.text)]
            reader.offer([roster(self._play).handle(who_id) for who_id in close[:8]], suffix=":")

    def _read_command(self, reader: Reader, *, saved: bool = False) -> Invocation | None:
        self._put_amount_last(reader)
        if at_bracketed_test(reader):
            bracketed = (command for command in self._catalogue.by_name.values() if command.bracketed)
            return next((self._bind(command, reader) for command in bracketed), None)
        if (found := self._catalogue.next_in(reader)) is None or self._gives_way(reader, found[1], saved=saved):
            return None
        command, reader.place = found
        return self._bind(command, reader)

    def _put_amount_last(self, reader: Reader) -> None:
        """`+1 forward` is `forward +1`."""
        start = reader.place
        word = start + (2 if reader.token.kind == "symbol" and reader.token.text in "+-" else 1)
        is_amount = word < len(reader.tokens) and reader.tokens[word - 1].kind == "number"
        if (
            is_amount
            and reader.tokens[word].kind == "word"
            and reader.tokens[word].text in self._play.system.after_amount
        ):
            reader.tokens.insert(start, reader.tokens.pop(word)._replace(spaced=True))

    def _gives_way(self, reader: Reader, end: int, *, saved: bool) -> bool:
        """Whether the command's word is a newer one than the actor's saved roll or trait of that name."""
        if (actor := self._play.actor) is None:
            return False
        word = "".join(token.text for token in reader.tokens[reader.place : end] if token.kind != "symbol")
        rolls = () if saved else (item["name"] for item in actor.sheet.get("rolls", ()))
        traits = (key for section in actor.schema.sections for key in actor.sheet.get(section, ()))
        return word in map(fold, (*rolls, *traits)) and not is_first_word(self._play.system.key, word)

    def _read_saved_roll(self, reader: Reader) -> Invocation | None:
        saved = self._play.actor.items("rolls") if self._play.actor else []
        found = reader.pick(Vocabulary((item["name"], item) for item in saved), whole=True)
        if found is None:
            return None
        line, _, note = found["line"].partition("#")
        self._saved_note = self._saved_note or note.strip() or found["name"]
        expanded = Reader(f"{line} {reader.rest()}")
        try:
            # The saved line is read as a command or a pool, never as another saved roll.
            return self._read_command(expanded, saved=True) or self._read_pool(expanded)
        except Incomplete:
            raise
        except Refusal as refusal:
            hidden = self._catalogue.by_name.get(found["name"].lower())
            if not (hidden and hidden.aliases) or self.command is hidden:
                raise
            advice = f"“{hidden.name}” is a saved roll here. For the command, type: {hidden.aliases[0]}"
            raise Refusal(f"{str(refusal).rstrip('.')}. {advice}") from None

    def _read_pool(self, reader: Reader) -> Invocation:
        play = self._play
        if plain := read_plain(reader):
            self._bind(roll.command._replace(arguments=()), reader)
            return plain_dice.by(play.actor, *plain)
        if reader.at_end and not (play.actor and play.actor.flat_pool):
            request_reader(play.system, play.actor, reader).read_start()
            raise Incomplete(f"Type a roll, such as: {play.system.example_rolls[bool(play.actor)]}")
        start = reader.place
        if reader.token.kind == "word" and not LineExtras(reader).is_next():
            if not request_reader(play.system, play.actor, reader).read_start():
                raise self._unknown_word(reader)
            reader.place = start
        return self._bind(roll.command, reader)

    def _unknown_word(self, reader: Reader) -> Refusal:
        play, word = self._play, reader.line[reader.token.start : reader.token.end][:40]
        if play.actor is None and request_reader(play.system, None, reader, anyone=play.schema).read_start():
            return Refusal(f"“{word}” needs a character. Start the line with NAME: or give a number of dice.")
        traits = [field.label for field in play.actor.fields if field.rolls] if play.actor else []
        known = [*traits, *(command.name for command in self._catalogue.usable_by(play.seat))]
        if reader.completions:
            return Incomplete(f"“{word}” is no command or trait yet.")
        if fold(word) in {fold(label.split()[0]) for label in known_names(play).labels.values()}:
            return Refusal(f"Put a colon after the name: {word}:")
        return Refusal(f"There is no command or trait “{word}”.{nearest(word, known)}")

    def _bind(self, command: Command, reader: Reader) -> Invocation:
        play, extras = self._play, LineExtras(reader)
        self.command, self._extras = self.command or command, self._extras or extras
        self._check_access(command)
        args = Binder(play, command, reader, extras).bind()
        args |= {param.name: self._forced for param in command.arguments if param.kind == "forced"}
        return invocation_of(command, play.actor, args, named=play.speaker is not None)

    def _check_access(self, command: Command) -> None:
        play = self._play
        if command.local and play.seat.remote:
            raise Refusal(f"“{command.name}” uses the host's files, so it works only at the host's own terminal.")
        if not (play.has_authority or command.is_open_to(play.seat)):
            allowed = "the Storyteller" if command.access == "storyteller" else "players and the Storyteller"
            raise Refusal(f"Only {allowed} can use “{command.name}”.")
