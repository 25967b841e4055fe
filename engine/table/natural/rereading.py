"""Trying the general rules on a line, one after another, until it can be read exactly."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from gloaming.engine.dice.reader import Completion, Reader
from gloaming.engine.model.invocation import NO_DICE, ParsedLine
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.table.natural import arguments, openings, phrases
from gloaming.engine.table.natural.second_thoughts import meant_instead
from gloaming.engine.table.natural.stuck import Stuck
from gloaming.engine.table.understanding import Attempt, attempt

if TYPE_CHECKING:
    from gloaming.engine.table.catalogue import Catalogue

Rule = Callable[[Stuck], Iterator[str]]

_OF_THE_OPENING: tuple[Rule, ...] = (
    openings.notation,
    openings.number_words,
    openings.new_opponent,
    openings.making,
    openings.bare_answer,
    openings.name_first,
    openings.other_verb,
    openings.inflected_verb,
    openings.weapons_verb,
    openings.choice_as_verb,
    openings.field_as_verb,
    openings.condition_said,
    openings.having,
    openings.amount_first,
    openings.empty_opening,
    openings.name_after_verb,
)
# Once one of these has moved or dropped a word, the opening is settled: `flee from rook` never becomes Rook's line.
_OF_THE_ARGUMENTS: tuple[Rule, ...] = (
    arguments.option_said,
    arguments.other_word,
    arguments.name_moved_forward,
    arguments.actor_left_out,
    arguments.kind_left_out,
    arguments.joined_traits,
    arguments.opposition,
    arguments.purpose_as_note,
    arguments.small_word,
    arguments.keyword_left_out,
    arguments.place_as_note,
    arguments.cause_as_note,
    arguments.weapon_in_hand,
    arguments.asking_for_a_command,
)
_MOST_TRIES = 40
_MOST_JOINS = 3
_SOMEONE = ("she ", "he ", "they ")
_NO_EXTRAS = ParsedLine((), False, False, "", NO_DICE)[1:]
# Longer than this, a line is prose or a paste.
_MOST_TOKENS = 90


def _naturally(catalogue: Catalogue, play: Play, line: str) -> Attempt:
    read = attempt(catalogue, play, Reader(line))
    return read if read.parsed else Rereading(catalogue, play, read).best


def reconsidered(catalogue: Catalogue, play: Play, read: Attempt, *, is_exact: bool) -> Attempt:
    lines = meant_instead(Stuck(catalogue, play, read.parser, read.reader), read, is_exact=is_exact)
    return next((other for line in lines if (other := _naturally(catalogue, play, line)).parsed), read)


def _second_part(catalogue: Catalogue, play: Play, first: Attempt, words: str) -> Attempt | None:
    """It has the first part's actor unless it names one, and its command too if it has none."""
    stuck = Stuck(catalogue, play, first.parser, first.reader)
    name = stuck.name_at(stuck.after_verb) if first.command and first.command.name in ("add", "learn") else None
    starts = dict.fromkeys([stuck.text(0, name.end if name else stuck.body), stuck.text(0, stuck.body), ""])
    found = (_naturally(catalogue, play, f"{start} {words}".strip()) for start in starts)
    return next((one for one in found if one.parsed and one.command and one.command.name != "roll"), None)


def in_two_parts(catalogue: Catalogue, play: Play, failed: Attempt) -> Attempt:
    """`use prowess and punch cole`. Only the second part may carry dice, a note or `secret`."""
    tokens, line = failed.reader.tokens, failed.reader.line
    joins = [token for token in tokens[1:-2] if token.kind != "quoted" and token.text in phrases.JOINERS]
    for join in joins[:_MOST_JOINS] if len(tokens) <= _MOST_TOKENS else ():
        first = _naturally(catalogue, play, line[: join.start])
        if not (first.parsed and first.command) or first.command.name == "roll" or first.parsed[1:] != _NO_EXTRAS:
            continue
        words = line[join.end :].strip()
        # `she` could be either party to the first part.
        second = None if words.lower().startswith(_SOMEONE) else _second_part(catalogue, play, first, words)
        # What another does in the same breath is an answer to the first part, and no deed that follows it.
        if second and first.command.actor and second.parser.actor != first.parser.actor:
            continue
        if second and second.parsed and first.command.previewed and second.command and second.command.previewed:
            parsed = second.parsed._replace(invocations=first.parsed.invocations + second.parsed.invocations)
            return Attempt(second.parser, Reader(f"{first.reader.line.strip()}; {second.reader.line.strip()}"), parsed)
    return failed


class Rereading:
    """`best` is the reading that worked, or else the one whose refusal is the most helpful."""

    def __init__(self, catalogue: Catalogue, play: Play, first: Attempt) -> None:
        self.best = first
        self.failures: list[Attempt] = []
        self._catalogue = catalogue
        self._play = play
        self._typed = first.reader
        self._tried = {first.reader.line}
        if len(first.reader.tokens) <= _MOST_TOKENS:
            self._search(first, _OF_THE_OPENING + _OF_THE_ARGUMENTS)

    def _search(self, failed: Attempt, rules: tuple[Rule, ...]) -> bool:
        """Whether the line's meaning is settled."""
        self.failures.append(failed)
        if failed.parser.body is None:
            return False
        stuck = Stuck(self._catalogue, self._play, failed.parser, failed.reader)
        self._offer_choices(stuck)
        try:
            for rule in rules if stuck.body < stuck.end else ():
                for line in rule(stuck):
                    if self._try(line, rules if rule in _OF_THE_OPENING else _OF_THE_ARGUMENTS):
                        return True
        except openings.Unarmed as refusal:
            self.best = failed._replace(refusal=refusal)
            return True
        return False

    def _try(self, line: str, rules: tuple[Rule, ...]) -> bool:
        if line in self._tried or len(self._tried) > _MOST_TRIES:
            return False
        self._tried.add(line)
        tried = attempt(self._catalogue, self._play, Reader(line, completing=self._typed.completing))
        self._keep_completions(tried.reader)
        if tried.parsed or self._is_nearer(tried):
            self.best = tried
        return tried.parsed is not None or self._search(tried, rules)

    def _is_nearer(self, tried: Attempt) -> bool:
        """A reading that finds a command, and gets further in the line, knows better what is wrong."""
        if tried.reader.next_word.lower() not in self._typed.line.lower():
            return False
        if tried.command is None:
            return self.best.command is None and tried.unread < self.best.unread and tried.parser.body != 0
        if not tried.command.is_open_to(self._play.seat):
            return False
        return self.best.command is None or tried.unread < self.best.unread

    def _keep_completions(self, reader: Reader) -> None:
        """Those that lie in the part that the two lines end with alike."""
        typed = self._typed.line
        for start, text in reader.completions:
            if typed.endswith(reader.line[start:]):
                self._typed.completions[Completion(start + len(typed) - len(reader.line), text)] = None

    def _offer_choices(self, stuck: Stuck) -> None:
        """A power's name completes as a command's does."""
        if self._typed.completing and stuck.command is None and stuck.word(stuck.body):
            reader = Reader(stuck.line, completing=True)
            reader.place = stuck.body
            reader.offer(stuck.choices_of(phrases.NAMED_BY_CHOICE[0]).labels.values())
            self._keep_completions(reader)
