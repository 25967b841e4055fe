"""The nearest whole line that would work. It is only ever offered, so it may guess."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import islice
from typing import TYPE_CHECKING

from gloaming.engine.dice.reader import Reader
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import fold, words_of
from gloaming.engine.systems.framework.command_dice import Rehearsed
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.table.attempts import Attempt, attempt
from gloaming.engine.table.interpreter import play_line
from gloaming.engine.table.names import known_names
from gloaming.engine.table.natural import openings, phrases
from gloaming.engine.table.natural.fighting import CannotBeMeant
from gloaming.engine.table.natural.rereading import Rereading, in_two_parts
from gloaming.engine.table.natural.spelling import is_slip_for
from gloaming.engine.table.natural.stuck import SHORTEST, Stuck

if TYPE_CHECKING:
    from gloaming.engine.table.catalogue import Catalogue

_MOST_GUESSES = 12
_MOST_SLIPS = 3
_WORDS_OF_PROSE = 3


class Suggester:
    """Finds a line to offer in place of a refused one. `rehearsal` gives a fresh throwaway `Play` of the seat."""

    def __init__(self, catalogue: Catalogue, rehearsal: Callable[[], Play]) -> None:
        self._catalogue = catalogue
        self._rehearsal = rehearsal
        self._play = rehearsal()

    def _read(self, play: Play, line: str) -> tuple[Attempt, list[Attempt]]:
        """The best reading, and each that failed on the way."""
        first = attempt(self._catalogue, play, Reader(line))
        if first.parsed:
            return first, []
        rereading = Rereading(self._catalogue, play, first)
        both = None if rereading.best.parsed else in_two_parts(self._catalogue, play, first)
        return both or rereading.best, rereading.failures

    def _would_work(self, line: str) -> bool:
        play = self._rehearsal()
        best = self._read(play, line)[0]
        try:
            if best.parsed and best.command and best.command.previewed:
                play_line(play, best.parsed)
        except Rehearsed:
            return True
        except Refusal:
            return False
        return best.parsed is not None

    def _stuck(self, failed: Attempt) -> Stuck:
        return Stuck(self._catalogue, self._play, failed.parser, failed.reader)

    def _expected(self, stuck: Stuck, reader: Reader, place: int) -> list[str]:
        """The names that the parser looked for at that place."""
        labels = [label for at, words in reader.looked_for if at == place for label in words.labels.values()]
        if place == stuck.body:
            labels += [command.name for command in self._catalogue.usable_by(self._play.seat)]
            labels += [*phrases.BLOWS.labels.values(), *known_names(self._play).labels.values()]
            labels += [label for name in phrases.NAMED_BY_CHOICE for label in stuck.choices_of(name).labels.values()]
        return labels

    def _respelt(self, failed: Attempt) -> Iterator[str]:
        stuck = self._stuck(failed)
        for place in (stuck.stop, stuck.stop - 1):
            word = stuck.word(place)
            is_understood = place < stuck.after_verb or (place == stuck.body and openings.is_verb(stuck, word))
            if len(word) < SHORTEST - 1 or is_understood or word in phrases.FILLERS | phrases.PREPOSITIONS:
                continue
            labels = self._expected(stuck, failed.reader, place)
            spellings = {part: part for label in labels for part in words_of(label)[:2]}
            spellings |= {fold(label): label.lower() for label in labels}
            begun = [key for key in spellings if key.startswith(word)]
            close = [key for key in spellings if len(word) >= SHORTEST and is_slip_for(word, key)]
            for key in dict.fromkeys([*begun[:2], *close[:3]]):
                if key != word:
                    token = stuck.tokens[place]
                    yield stuck.line[: token.start] + spellings[key] + stuck.line[token.end :]

    def _corrections(self, line: str, slips: int) -> Iterator[str]:
        best, failures = self._read(self._rehearsal(), line)
        if best.parsed:
            yield line
        elif slips:
            for failed in dict.fromkeys([failures[0].reader.line, best.reader.line]) if failures else ():
                for guess in self._respelt(attempt(self._catalogue, self._play, Reader(failed))):
                    yield from self._corrections(guess, slips - 1)

    def _after_the_turn(self, read: Attempt) -> Iterator[str]:
        """The one who is next may have spoken before the turn was passed."""
        fight, actor = self._play.fight, read.parser.actor
        if fight and actor and actor.id != fight.current and self._stuck(read).names_its_actor:
            yield f"next; {read.reader.line.strip()}"

    def _guesses(self, line: str) -> Iterator[str]:
        best, failures = self._read(self._play, line)
        typed = self._stuck(failures[0] if failures else best)
        yield from openings.bare_answer(typed)
        if best.parsed:
            yield from self._after_the_turn(best)
            # Without the experience for it, a Storyteller may still mean to write it down.
            if best.command and best.command.name in ("raise", "learn"):
                exact = self._stuck(best)
                yield exact.replaced(exact.body, exact.after_verb, "give")
            if typed.is_roll and typed.is_number(typed.body + 1) and typed.end == typed.body + 2:
                yield typed.replaced(typed.body, typed.body, "set")
            return
        yield from islice(self._corrections(line, _MOST_SLIPS), _MOST_GUESSES)
        stuck = self._stuck(best)
        if best.command and best.command.name == "spend" and stuck.word(stuck.stop) in phrases.PREPOSITIONS:
            yield stuck.replaced(stuck.stop, stuck.stop, "#")
        words = list(filter(typed.word, range(typed.body, typed.end)))
        is_prose = (
            len(words) >= _WORDS_OF_PROSE or line.endswith(("?", "!")) or typed.tokens[typed.body].kind == "quoted"
        )
        if is_prose and best.command is None and not isinstance(best.refusal, CannotBeMeant):
            yield typed.replaced(typed.body, typed.body, "say")

    def nearest_line(self, line: str) -> str:
        return next((guess.strip() for guess in self._guesses(line) if self._would_work(guess)), "")
