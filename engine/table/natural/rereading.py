"""Trying the general rules on a line, one after another, until it can be read exactly."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from gloaming.engine.dice.reader import Completion, Reader
from gloaming.engine.model.invocation import NO_DICE, Invocation, ParsedLine
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.table.attempts import Attempt, attempt
from gloaming.engine.table.natural import arguments, colour, descriptions, fighting, introductions, openings, phrases
from gloaming.engine.table.natural.second_thoughts import is_declared, meant_instead
from gloaming.engine.table.natural.stuck import Rewording, Stuck
from gloaming.engine.table.natural.trials import try_out

if TYPE_CHECKING:
    from gloaming.engine.table.catalogue import Catalogue

Rule = Callable[[Stuck], Iterator[Rewording]]

_OF_THE_OPENING: tuple[Rule, ...] = (
    openings.notation,
    openings.number_words,
    openings.secret_first,
    openings.making,
    openings.bare_answer,
    openings.colon_misused,
    openings.name_first,
    fighting.turn_said,
    fighting.whole_cast,
    descriptions.changed_by,
    introductions.introduced,
    fighting.healing_with_blood,
    fighting.means_first,
    openings.other_verb,
    openings.inflected_verb,
    fighting.weapons_verb,
    openings.choice_as_verb,
    openings.condition_said,
    descriptions.described,
    openings.amount_first,
    openings.empty_opening,
    openings.name_after_verb,
    openings.pool_after_a_story,
)
# Once one of these has moved or dropped a word, the opening is settled: `flee from rook` never becomes Rook's line.
_OF_THE_ARGUMENTS: tuple[Rule, ...] = (
    fighting.power_with_a_deed,
    arguments.option_said,
    arguments.other_word,
    arguments.name_moved_forward,
    arguments.actor_left_out,
    fighting.target_understood,
    arguments.kind_left_out,
    arguments.joined_traits,
    arguments.opposition,
    arguments.possessive,
    arguments.weapon_in_hand,
    colour.colour_as_note,
    arguments.small_word,
    arguments.keyword_left_out,
    arguments.asking_for_a_command,
)
_MOST_TRIES = 60
_MOST_JOINS = 3
# A rule may give several lines, each of which is reread in its turn.
_DEEPEST = 2
_PRONOUN_AT_THE_END = re.compile(r"\b(?:him|her|them)(?=$| with | in )")
_SOMEONE = ("she ", "he ", "they ")
# Longer than this, a line is prose or a paste.
_MOST_TOKENS = 90


def _naturally(catalogue: Catalogue, play: Play, line: str, depth: int) -> Attempt:
    read = attempt(catalogue, play, Reader(line))
    return read if read.parsed or depth > _DEEPEST else Rereading(catalogue, play, read, depth).best


def _has_extras(parsed: ParsedLine) -> bool:
    return parsed.secret or parsed.entered != NO_DICE


def _joined(reads: list[Attempt]) -> Attempt:
    """Several lines as one, which takes its command from the last that is more than an edit to a sheet."""
    lines = [read.parsed for read in reads if read.parsed]
    invocations: tuple[Invocation, ...] = sum((line.invocations for line in lines), ())
    note = "; ".join(line.note for line in lines if line.note)
    deeds = [read for read in reads if read.command and not read.command.edits]
    main = deeds[-1] if deeds else reads[0]
    whole = Reader("; ".join(read.reader.line.strip() for read in reads))
    return Attempt(main.parser, whole, lines[-1]._replace(invocations=invocations, note=note))


def _in_order(catalogue: Catalogue, play: Play, lines: list[str], depth: int) -> Attempt:
    """Each is read at the table as the one before would leave it, so it can name a character whom that one makes."""
    reads = []
    for line in lines:
        read = _naturally(catalogue, play, line, depth + 1)
        reads.append(read)
        if read.parsed is None or len(lines) == 1:
            return read
        if len(reads) < len(lines):
            trial = try_out(play, read.parsed)
            if trial.refusal:
                # Played up to here, the line meets the same refusal, and none of it is kept.
                break
            play = trial.play
    return _joined(reads)


def _may_hold_two_parts(play: Play, read: Attempt) -> bool:
    """`move in and attack bob` does not end in a place, nor `drop the gun and flee` in the name of a weapon."""
    command = read.command
    if not (command and read.parsed and any(token.text in phrases.JOINERS for token in read.reader.tokens)):
        return False
    if any(param.name == "where" for param in command.params):
        return True
    return command.edits and try_out(play, read.parsed).refusal is not None


def _declared_if_early(catalogue: Catalogue, play: Play, whole: Attempt, both: Attempt) -> Attempt:
    """Said before the doer's turn, `both` parts of the `whole` line are what they declare."""
    said = Stuck(catalogue, play, whole.parser, whole.reader)
    name = said.name_at(0)
    if not (name and both.parsed and is_declared(play, both.parser.actor, both.parsed)):
        return both
    deeds = said.text(name.end).removeprefix(":").strip()
    return attempt(catalogue, play, Reader(f"{said.text(*name)}: {play.system.fight.declared_with} {deeds}"))


def reconsidered(catalogue: Catalogue, play: Play, read: Attempt, *, is_exact: bool) -> Attempt:
    both = in_two_parts(catalogue, play, read) if _may_hold_two_parts(play, read) else None
    if both and both.parsed and both.command and (both.command.actor or both.command.kind == "fight"):
        # `move to the door and wait` has always been one move, and a second deed shows by having a target.
        has_a_target = any(param.kind == "character" for param in both.command.params)
        if not is_exact or has_a_target or (read.command and read.command.edits):
            return both if is_exact else _declared_if_early(catalogue, play, read, both)
    for meant in meant_instead(Stuck(catalogue, play, read.parser, read.reader), read, is_exact=is_exact):
        other = _in_order(catalogue, play, [meant] if isinstance(meant, str) else meant, 0)
        if other.parsed:
            return other
    return read


def _next_part(catalogue: Catalogue, play: Play, first: Attempt, words: str) -> Attempt | None:
    """It has the first part's actor unless it names one, and its command too if it has none."""
    stuck = Stuck(catalogue, play, first.parser, first.reader)
    name = stuck.name_at(stuck.after_verb) if first.command and first.command.name in ("add", "learn") else None
    starts = dict.fromkeys([stuck.text(0, name.end if name else stuck.body), stuck.text(0, stuck.body), ""])
    if target := next(stuck.names(stuck.after_verb), None):
        words = _PRONOUN_AT_THE_END.sub(lambda _: stuck.text(*target), words)
    for start in starts:
        read = _naturally(catalogue, play, f"{start} {words.removeprefix('then ')}".strip(), 1)
        if read.parsed and read.command and read.command.name != "roll" and read.command.previewed:
            return read
    return None


def in_two_parts(catalogue: Catalogue, play: Play, failed: Attempt) -> Attempt | None:
    """`use prowess and punch cole`. Only the second part may carry dice or `secret`."""
    tokens, line = failed.reader.tokens, failed.reader.line
    joins = [token for token in tokens[1:-2] if token.kind != "quoted" and token.text in phrases.JOINERS]
    for join in joins[:_MOST_JOINS] if len(tokens) <= _MOST_TOKENS else ():
        first, words = _naturally(catalogue, play, line[: join.start].strip(), 1), line[join.end :].strip()
        if not (first.parsed and first.command and first.command.previewed) or first.command.name == "roll":
            continue
        # `she` could be either party to the first part.
        if _has_extras(first.parsed) or first.parsed.forced or words.lower().startswith(_SOMEONE):
            continue
        second = _next_part(catalogue, try_out(play, first.parsed).play, first, words)
        # What another does in the same breath is an answer to the first part, and no deed that follows it.
        if second and (not first.command.actor or second.parser.actor == first.parser.actor):
            return _joined([first, second])
    return None


def reread(catalogue: Catalogue, play: Play, failed: Attempt) -> Attempt:
    """A reading that works, or else the one whose refusal is the most helpful."""
    best = Rereading(catalogue, play, failed).best
    both = None if best.parsed else in_two_parts(catalogue, play, failed)
    return best if both is None else _declared_if_early(catalogue, play, failed, both)


class Rereading:
    """Searches for a rewording of one line that parses.

    `best` is the reading that worked, or else the one whose refusal is the most helpful.
    """

    def __init__(self, catalogue: Catalogue, play: Play, first: Attempt, depth: int = 0) -> None:
        self.best = first
        self.failures: list[Attempt] = []
        self._catalogue = catalogue
        self._play = play
        self._depth = depth
        self._typed = first.reader
        self._tried = {first.reader.line}
        if len(first.reader.tokens) <= _MOST_TOKENS:
            self._search(first, _OF_THE_OPENING + _OF_THE_ARGUMENTS)

    def _search(self, failed: Attempt, rules: tuple[Rule, ...]) -> bool:
        """Whether the line's meaning is settled."""
        self.failures.append(failed)
        stuck = Stuck(self._catalogue, self._play, failed.parser, failed.reader, self._typed.line)
        if failed.parser.body is None:
            lines = (*openings.secret_first(stuck), *openings.colon_misused(stuck))
            return any(self._try(line, rules) for line in lines)
        self._offer_choices(stuck)
        try:
            for rule in rules if stuck.body < stuck.end else ():
                for line in rule(stuck):
                    if self._try(line, rules if rule in _OF_THE_OPENING else _OF_THE_ARGUMENTS):
                        return True
        except fighting.CannotBeMeant as refusal:
            self.best = failed._replace(refusal=refusal)
            return True
        return False

    def _try_in_order(self, lines: list[str]) -> bool:
        tried = _in_order(self._catalogue, self._play, lines, self._depth)
        if tried.parsed:
            self.best = tried
        return tried.parsed is not None

    def _try(self, line: Rewording, rules: tuple[Rule, ...]) -> bool:
        if isinstance(line, list):
            return self._try_in_order(line)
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
