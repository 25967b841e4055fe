"""Finding known names, of one word or several, in a run of tokens."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import accumulate
from typing import Generic, NamedTuple, TypeVar

from gloaming.engine.dice.tokens import Token
from gloaming.engine.model.text import fold, words_of

Value = TypeVar("Value")

_JOINERS = "-'._()/"
# Letters that are no letter with an accent, as a keyboard without them would give them.
_IN_ASCII = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "ŧ": "t", "æ": "ae", "œ": "oe", "þ": "th"}
)


class Match(NamedTuple):
    """The folded names that fit, and the place of the first token after them."""

    keys: list[str]
    end: int


class Vocabulary(Generic[Value]):
    """Names, matched by unambiguous prefix, and aliases, matched whole.

    Among `people`, a name never ends in the middle of `ghoul3`, and a second word must be typed in full, so that
    `mara str` is not taken for Mara Strand.
    """

    def __init__(
        self, names: Iterable[tuple[str, Value]], aliases: Mapping[str, Value] | None = None, *, people: bool = False
    ) -> None:
        self.labels: dict[str, str] = {}
        self.values: dict[str, Value] = {}
        for label, value in names:
            key = fold(label)
            self.labels[key], self.values[key] = label, value
        self._spellings = dict(self.labels)
        for alias, value in (aliases or {}).items():
            if (key := fold(alias)) not in self.values:
                self._spellings[key], self.values[key] = alias, value
        self._people = people
        self._by_initial: dict[str, list[str]] = {}

    def joined(self, other: "Vocabulary[Value]") -> "Vocabulary[Value]":
        """With the other's names and aliases as well."""
        names = [(label, one.values[key]) for one in (other, self) for key, label in one.labels.items()]
        aliases = {spelling: one.values[key] for one in (other, self) for key, spelling in one._spellings.items()}
        return Vocabulary(names, aliases, people=self._people)

    def match(self, tokens: list[Token], start: int, *, whole: bool = False) -> Match | None:
        found = self._match(tokens, start, whole=whole)
        if found is None and self._in_ascii and (plain := self._in_ascii.match(tokens, start, whole=whole)):
            return plain._replace(keys=[self._in_ascii.values[key] for key in plain.keys])
        return found

    @cached_property
    def _in_ascii(self) -> "Vocabulary[str] | None":
        """The keys of the names that have such letters, by their plain spellings."""
        if "".join(self.labels).isascii():
            return None
        plain = ((label.casefold().translate(_IN_ASCII), key) for key, label in self.labels.items())
        return Vocabulary(((label, key) for label, key in plain if fold(label) != key), people=self._people)

    def words_in(self, key: str) -> set[str]:
        """Those of a name, in both its spellings."""
        spelling = self._spellings[key]
        return {*words_of(spelling), *words_of(spelling.casefold().translate(_IN_ASCII)), key}

    def _match(self, tokens: list[Token], start: int, *, whole: bool) -> Match | None:
        if tokens[start].kind == "quoted":
            typed = fold(tokens[start].text)
            keys = [typed] if typed in self.values else [key for key in self.labels if typed and key.startswith(typed)]
            return Match(keys, start + 1) if keys and not whole else None
        for typed, keys, end in reversed(list(self._runs(tokens, start))):
            if self._people and tokens[end].kind in ("word", "number") and not tokens[end].spaced:
                continue
            if typed in keys:
                return Match([typed], end)
            keys = [key for key in keys if key in self.labels and not _cuts_a_number(key, typed)]
            if keys and not whole and not typed.isdecimal():
                return Match([key for key in keys if len(typed) in self._breaks(key)] or keys, end)
        return None if whole else self._match_later_word(tokens, start)

    def _runs(self, tokens: list[Token], start: int) -> Iterator[tuple[str, list[str], int]]:
        """Each longer run of tokens that still begins some names: what was typed, those names, and where it ends."""
        if tokens[start].kind not in ("word", "number"):
            return
        typed, keys, parted = "", self._starting_with(tokens[start].text[:1]), False
        for place in range(start, len(tokens)):
            token = tokens[place]
            if token.kind == "symbol" and typed and token.text in _JOINERS and (not token.spaced or token.text == "("):
                parted = True
                continue
            if token.kind not in ("word", "number"):
                return
            longer = typed + token.text
            keys = [key for key in keys if key.startswith(longer)]
            if typed and (parted or token.spaced):
                needed = {len(typed), len(longer)} if self._people or token.kind == "number" else {len(typed)}
                keys = [key for key in keys if needed <= self._breaks(key)]
            if not keys:
                return
            typed, parted = longer, False
            closes = tokens[place + 1].kind == "symbol" and tokens[place + 1].text in ")?"
            yield typed, keys, place + 2 if closes else place + 1

    def _starting_with(self, initial: str) -> list[str]:
        """Kept, so that a line need not be held against the whole cast for each way of reading it."""
        keys = self._by_initial.get(initial) or [key for key in self._spellings if key.startswith(initial)]
        if keys:
            self._by_initial[initial] = keys
        return keys

    def _match_later_word(self, tokens: list[Token], start: int) -> Match | None:
        """`voss` for Mara Voss, `pistol` for a heavy pistol, and `o'rourke` or `orourke` for Niamh O'Rourke."""
        if tokens[start].kind != "word":
            return None
        end = start + 1
        while tokens[end].text in ("'", "-") and not tokens[end].spaced and _is_glued_word(tokens[end + 1]):
            end += 2
        for stop in dict.fromkeys([end, start + 1]):
            typed = "".join(token.text for token in tokens[start:stop:2])
            keys = [key for key, label in self.labels.items() if typed in key and typed in _later_words(label)]
            if keys and not (tokens[stop].kind == "number" and not tokens[stop].spaced):
                return Match(keys, stop)
        return None

    def _breaks(self, key: str) -> set[int]:
        return set(accumulate(map(len, words_of(self._spellings[key]))))

    def spelling(self, key: str) -> str:
        return self._spellings[key]


def _is_glued_word(token: Token) -> bool:
    return token.kind == "word" and not token.spaced


def _later_words(label: str) -> list[str]:
    return [*words_of(label)[1:], *map(fold, label.split()[1:])]


def _cuts_a_number(key: str, typed: str) -> bool:
    return typed[-1].isdecimal() and key[len(typed)].isdecimal()


def vocabulary_of(names: Iterable[str]) -> Vocabulary[str]:
    return Vocabulary((name, name) for name in names)
