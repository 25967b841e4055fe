"""A line that the parser gave up on, with what it had made of it by then."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from gloaming.engine.dice.reader import Reader
from gloaming.engine.dice.vocabulary import Vocabulary
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import words_of
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.pools import trait_vocabulary
from gloaming.engine.table.names import PARTY, known_names, roster
from gloaming.engine.table.natural import phrases
from gloaming.engine.table.parsing import LineParser

if TYPE_CHECKING:
    from gloaming.engine.table.catalogue import Catalogue

Value = TypeVar("Value")
# What a rule makes of a line: another line, or several to be played in order.
Rewording = str | list[str]

# A shorter start of a word could be an everyday word, as `an` is of Animal Ken.
SHORTEST = 3


def singulars(word: str) -> list[str]:
    """What the word could be the plural of, likeliest first."""
    endings = [("ies", "y"), ("ves", "fe"), ("ves", "f"), ("men", "man"), ("s", ""), ("es", "")]
    if len(word) <= SHORTEST or word.endswith("ss"):
        return []
    return [word.removesuffix(ending) + added for ending, added in endings if word.endswith(ending)]


class Span(NamedTuple):
    """The places of a run's first token, and of the one after its last."""

    start: int
    end: int


class Stuck:
    """Lets a rule read a line that did not parse, and reword it.

    Places are those of `tokens`. `stop` is where the parser gave up, and `end` is the line's end or its note.
    Other rules may have reworded the `line` since it was `typed`.
    """

    def __init__(self, catalogue: Catalogue, play: Play, parser: LineParser, reader: Reader, typed: str = "") -> None:
        self.catalogue = catalogue
        self.play = play
        self.line = reader.line
        self.typed = typed or reader.line
        self.tokens = reader.tokens
        self.command = parser.command
        self.actor = parser.actor
        self.body = parser.body or 0
        notes = (place for place, token in enumerate(self.tokens) if (token.kind, token.text) == ("symbol", "#"))
        self.end = next(notes, len(self.tokens) - 1)
        self.stop = min(reader.place, self.end)

    @property
    def names_its_actor(self) -> bool:
        return any(token.text == ":" for token in self.tokens[: self.body])

    @property
    def is_roll(self) -> bool:
        return self.command is not None and self.command.name == "roll"

    @cached_property
    def after_verb(self) -> int:
        """The place after the command's word, or the body's start if the line has no such word."""
        verb = self.catalogue.words.match(self.tokens, self.body, whole=True)
        return verb.end if verb else self.body

    def word(self, place: int) -> str:
        return self.tokens[place].text if 0 <= place < self.end and self.tokens[place].kind == "word" else ""

    def is_number(self, place: int) -> bool:
        return place < self.end and self.tokens[place].kind == "number"

    def text(self, start: int, end: int | None = None) -> str:
        """As typed. With no `end`, up to the end of the line, with its note and any space that closes it."""
        if end is None:
            return self.line[self.tokens[start].start :]
        return self.line[self.tokens[start].start : self.tokens[end - 1].end] if start < end else ""

    def replaced(self, start: int, end: int, *words: str) -> str:
        """The line with these words in the place of that run."""
        parts = [self.line[: self.tokens[start].start].strip(), *words, self.text(end)]
        line = " ".join(filter(None, parts))
        is_open = self.tokens[end].kind == "end" and self.line.endswith(" ")
        return f"{line} " if is_open else line

    @property
    def has_note(self) -> bool:
        return self.tokens[self.end].kind != "end"

    def with_note(self, lines: list[str]) -> list[str]:
        """Lines to stand for this one, with its `force` and its note."""
        forced = [f"force {line}" if self.tokens[0].text == "force" and self.body else line for line in lines]
        return [*forced[:-1], f"{forced[-1]} {self.text(self.end)}".strip()]

    def after_fillers(self, place: int) -> int:
        while self.word(place) in phrases.FILLERS:
            place += 1
        return place

    def after_possessive(self, name: Span) -> int:
        """The place after `ann's`, or after `ann` if no more belongs to it."""
        mark = self.tokens[name.end]
        if mark.text != "'" or mark.spaced:
            return name.end
        is_with_s = self.word(name.end + 1) == "s" and not self.tokens[name.end + 1].spaced
        return name.end + 2 if is_with_s else name.end + 1

    def is_option(self, place: int) -> bool:
        """Whether one of the system's roll options is there, under any of its words."""
        other = self.meaning(phrases.WORDS, place)
        words = [self.word(place), *(other[0] if other else ())]
        return any(option.word in words for option in self.play.system.options)

    def meaning(self, vocabulary: Vocabulary[Value], place: int) -> tuple[Value, int] | None:
        """Of the whole words at that place, with the place after them."""
        match = vocabulary.match(self.tokens, place, whole=True) if self.word(place) else None
        return (vocabulary.values[match.keys[0]], match.end) if match else None

    def name_at(self, place: int) -> Span | None:
        """A character's name or a group's, by one of its whole words."""
        if self.word(place) in PARTY:
            return Span(place, place + 1)
        names = known_names(self.play)
        match = names.match(self.tokens, place) if self.word(place) else None
        is_whole = match and any(self.word(place) in names.words_in(key) for key in match.keys)
        return Span(place, match.end) if match and is_whole else None

    def character_at(self, place: int) -> Character | None:
        """The one character whose name begins there."""
        names = known_names(self.play)
        match = names.match(self.tokens, place)
        return self.play.character(names.values[match.keys[0]]) if match and len(match.keys) == 1 else None

    def names(self, start: int) -> Iterator[Span]:
        while start < self.end:
            if span := self.name_at(start):
                yield span
            start = span.end if span else start + 1

    def after_trait(self, place: int, *, whole: bool = False) -> int:
        """The place after the trait that begins there, or that same place if none does."""
        word = self.word(place)
        if len(word) < SHORTEST:
            return place
        # `for` begins Fortitude, and is meant as that only in a sum.
        if word in phrases.PREPOSITIONS and "+" not in (self.tokens[place - 1].text, self.tokens[place + 1].text):
            return place
        fields = self.actor.fields if self.actor else self.play.schema.fields.values()
        match = trait_vocabulary(fields).match(self.tokens, place, whole=whole)
        return match.end if match else place

    def is_trait(self, place: int, *, whole: bool = False) -> bool:
        return self.after_trait(place, whole=whole) > place

    def handle_of(self, who: Character) -> str:
        return roster(self.play).handle(who.id)

    @property
    def actors_handle(self) -> str:
        return self.handle_of(self.actor) if self.actor else ""

    def choices_of(self, command_name: str, *, keyword: str = "") -> Vocabulary[str]:
        """The first choice of the command that has that keyword, as the actor would be offered it."""
        command, actor, play = self.catalogue.by_name.get(command_name), self.actor, self.play
        params = command.params if command else ()
        param = next((one for one in params if one.kind == "choice" and one.keyword == keyword), None)
        if not (param and actor and play.controls(actor)):
            return Vocabulary(())

        def gather() -> Vocabulary[str]:
            play.args = {}
            with play.acting(actor), suppress(Refusal, KeyError):
                choices = param.choices(play) if callable(param.choices) else param.choices
                return Vocabulary((choice, choice) for choice in choices if words_of(choice))
            return Vocabulary(())

        return actor.cached(("choices", command_name, keyword, play.has_authority), gather)
