"""Reading one argument of each kind. Each reader returns None, having taken nothing, if its kind is not next."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from gloaming.engine.dice.reader import Reader, nearest
from gloaming.engine.dice.vocabulary import Vocabulary, vocabulary_of
from gloaming.engine.model import limits
from gloaming.engine.model.command import Param
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.gametime import DAY, UNITS, YEAR
from gloaming.engine.model.text import fold, listed
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.table.difficulties import read_difficulty
from gloaming.engine.table.names import read_character, read_group, unknown_name

_TURN = "turn"
_UNITS = Vocabulary(
    ((unit, unit) for unit in (*UNITS, "night", _TURN)),
    {f"{unit}s": unit for unit in (*UNITS, "night", _TURN)} | {"round": _TURN, "rounds": _TURN, "centuries": "century"},
)
_LONGEST_TIME = 1000 * YEAR


def choices_of(play: Play, param: Param) -> list[str]:
    return list(param.choices(play) if callable(param.choices) else param.choices)


def at_bracketed_test(reader: Reader) -> bool:
    """Whether something like `(Strength + Artisan, 1, 2 days)` is next. A mere roll in brackets ends in no time."""
    tokens = reader.tokens[reader.place :]
    symbols = [token.text if token.kind == "symbol" else "" for token in tokens]
    if symbols[0] != "(" or ")" not in symbols:
        return False
    end = symbols.index(")")
    is_time = tokens[end - 1].text in (*_UNITS.values, "action")
    return is_time and symbols[:end].count(",") >= 2


class ArgumentReader:
    """Reads the value of one argument, by its kind.

    `at_keyword` tells whether an option is next, which ends a name or a run of names.
    """

    def __init__(self, play: Play, reader: Reader, at_keyword: Callable[[], bool]) -> None:
        self._play = play
        self._reader = reader
        self._at_keyword = at_keyword

    def read(self, param: Param, *, words_follow: bool = False) -> Any:
        """With `words_follow`, several names need commas between them."""
        match param.kind:
            case "character" if not param.many:
                who = read_character(self._play, self._reader)
                return who and self._allowed(param, [who])[0]
            case "character":
                entrants = self._entrants(words_follow=words_follow, scored=False)
                return self._allowed(param, list(entrants)) or None
            case "scores":
                return list(self._entrants(words_follow=False, scored=True).items()) or None
            case "number" | "signed" | "difficulty":
                return self._numbers(param) or None if param.many else self._number(param)
            case "choice":
                choices = ((choice, choice) for choice in choices_of(self._play, param))
                aliases = param.aliases(self._play) if param.aliases else None
                return self._reader.pick(Vocabulary(choices, aliases), whole=param.whole)
            case "name":
                return self._name(param)
            case "duration":
                time = self._duration()
                return self._named_time(param) if time is None else time
            case "text":
                self._reader.offer(choices_of(self._play, param))
                return self._reader.rest() or None
        return True

    def missing(self, param: Param, usage: str) -> Refusal:
        reader = self._reader
        if param.kind in ("character", "scores"):
            return unknown_name(self._play, reader)
        if param.kind == "choice":
            choices = choices_of(self._play, param)
            wrong = "" if reader.at_end else f"There is no {param.noun} “{reader.next_word}”. "
            close = nearest(reader.next_word, choices).strip()
            offer = f"Choose {listed(choices, 'or')}." if choices else "There is nothing to choose from."
            return reader.unfinished(wrong + (close or offer))
        numbers = dict.fromkeys(("number", "signed", "difficulty"), "a number")
        wanted = {"duration": "a time such as 2 hours", **numbers}.get(param.kind)
        found = "" if reader.at_end else f", not “{reader.next_word}”"
        return reader.unfinished(f"That needs {wanted or 'the ' + param.noun}{found}: {usage}")

    def _allowed(self, param: Param, characters: list[Character]) -> list[Character]:
        for who in characters if param.own else ():
            self._play.require_control(who)
        return characters

    def _entrants(self, *, words_follow: bool, scored: bool) -> dict[Character, int | None]:
        reader, found = self._reader, dict[Character, int | None]()
        while group := read_group(self._play, reader):
            score = None
            if scored and reader.symbol("=") and (score := reader.number(signed=True)) is None:
                raise reader.unfinished("A score must follow the equals sign.")
            found |= dict.fromkeys(group, score)
            parted = reader.symbol(",") or reader.word("and")
            if self._at_keyword() or (words_follow and not parted):
                break
            if scored and reader.token.kind == "word" and not self.names_someone():
                raise unknown_name(self._play, reader)
        if len(found) > limits.TARGETS:
            raise Refusal(f"One command names at most {limits.TARGETS} characters.")
        return found

    def names_someone(self) -> bool:
        start = self._reader.place
        found = read_group(self._play, self._reader)
        self._reader.place = start
        return bool(found)

    def _number(self, param: Param) -> int | None:
        value = self._reader.number(signed=param.kind == "signed")
        if value is None and param.kind == "difficulty" and (named := read_difficulty(self._play, self._reader)):
            value = named.difficulty
        if value is not None and not param.low <= value <= param.high:
            what = f"number after “{param.keyword}”" if param.keyword else param.noun
            raise Refusal(f"The {what} must be from {param.low} to {param.high}, not {value}.")
        return value

    def _numbers(self, param: Param) -> list[int]:
        found = []
        while (value := self._number(param)) is not None:
            found.append(value)
            self._reader.symbol(",")
        return found

    def _name(self, param: Param) -> str | None:
        reader, known = self._reader, choices_of(self._play, param)
        if param.whole:
            reader.offer(known)
        name = reader.quoted()
        if name is None and known and (name := reader.pick(vocabulary_of(known), whole=param.whole)):
            return name
        if name is None and reader.token.kind == "word":
            start = reader.place
            reader.place += 1
            while not self._name_ends():
                reader.place += 1
            name = reader.since(start)
            if close := nearest(name, known) if known and not param.whole else "":
                raise reader.unfinished(f"There is no “{name}”.{close} For a new one, use quotes.")
            if param.check:
                param.check(self._play, name)
        if name is not None and not (fold(name) and len(name) <= limits.NAME):
            raise Refusal(f"A name has from 1 to {limits.NAME} letters.")
        return name

    def _name_ends(self) -> bool:
        token = self._reader.token
        if token.kind == "symbol":
            return token.text in ",#" or (token.spaced and token.text in "+-@")
        return token.kind == "end" or (token.spaced and (token.kind == "number" or self._at_keyword()))

    def _named_time(self, param: Param) -> int | None:
        names = param.aliases(self._play) if param.aliases else {}
        seconds: int | None = self._reader.pick(Vocabulary(names.items()), whole=True)
        return seconds

    def _lacks_its_number(self) -> bool:
        """In `strength, 2 days` an earlier argument has taken the 2, and what is left must not pass for one day."""
        reader = self._reader
        is_plural = reader.token.text in _UNITS.values and reader.token.text.endswith("s")
        return is_plural and reader.peek(-1).kind == "number"

    def _duration(self) -> int | None:
        reader, total = self._reader, None
        sizes = {**UNITS, "night": DAY, _TURN: self._play.system.fight.round_seconds}
        if self._lacks_its_number():
            raise reader.unfinished(f"How many {reader.token.text}? A number is missing before that time.")
        while True:
            start, number = reader.place, reader.number()
            unit = reader.pick(_UNITS) if number is not None or total is None else None
            if unit is None:
                reader.place = start
                break
            total = (total or 0) + sizes[unit] * (1 if number is None else number)
        if total is not None and total > _LONGEST_TIME:
            raise Refusal("That is more than a thousand years.")
        return total
