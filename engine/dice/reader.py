"""Reads a typed line from left to right, and notes what could complete it."""

from collections.abc import Iterable
from typing import Any, NamedTuple, TypeVar

from gloaming.engine.dice.tokens import Token, tokens_of
from gloaming.engine.dice.vocabulary import Vocabulary
from gloaming.engine.model import limits
from gloaming.engine.model.errors import Incomplete, Refusal
from gloaming.engine.model.text import fold, listed, words_of

Value = TypeVar("Value")

_MOST_COMPLETIONS = 60


class Completion(NamedTuple):
    """A way to go on with a line: `text` replaces it from `start` on."""

    start: int
    text: str


class Reader:
    """A place in a line's tokens. A method that finds what it is asked for moves past it."""

    def __init__(self, line: str, *, completing: bool = False) -> None:
        self.line = line
        self.tokens = tokens_of(line)
        self.place = 0
        self.completions: dict[Completion, None] = {}
        self.completing = completing
        # Each vocabulary that had no name at a place, for guessing what a misspelt word there might be.
        self.looked_for: list[tuple[int, Vocabulary[Any]]] = []

    @property
    def token(self) -> Token:
        return self.tokens[self.place]

    @property
    def at_end(self) -> bool:
        return self.token.kind == "end"

    @property
    def next_word(self) -> str:
        """What comes next, as typed, for an error message."""
        return self.line[self.token.start :].split(maxsplit=1)[0][:40] if not self.at_end else ""

    def peek(self, ahead: int = 1) -> Token:
        return self.tokens[min(self.place + ahead, len(self.tokens) - 1)]

    def since(self, place: int) -> str:
        """What has been read from that token on, as typed."""
        return self.line[self.tokens[place].start : self.tokens[self.place - 1].end] if place < self.place else ""

    def rest(self) -> str:
        text = self.line[self.token.start :].strip()
        self.place = len(self.tokens) - 1
        return text

    def symbol(self, symbols: str) -> str:
        """Take the next token if it is one of these symbols."""
        token = self.token
        if token.kind != "symbol" or token.text not in symbols:
            return ""
        self.place += 1
        return token.text

    def word(self, *words: str) -> bool:
        """Take the next token if it is one of these words."""
        found = self.token.kind == "word" and self.token.text in words
        if found:
            self.place += 1
        return found

    def quoted(self) -> str | None:
        token = self.token
        if token.kind != "quoted":
            return None
        self.place += 1
        return token.text.strip()

    def number(self, *, signed: bool = False) -> int | None:
        sign = self.symbol("+-") if signed and self.peek().kind == "number" else ""
        if self.token.kind != "number":
            return None
        digits = self.token.text
        if len(digits) > 20 or int(digits) > limits.NUMBER:
            raise Refusal(f"{digits[:20]} is too large a number.")
        self.place += 1
        return -int(digits) if sign == "-" else int(digits)

    def pick(self, vocabulary: Vocabulary[Value], *, whole: bool = False) -> Value | None:
        """Take the next name, if it is one of these. An ambiguous one is refused with the candidates."""
        if self.completing and not (whole and self.at_end):
            self.offer(vocabulary.labels.values())
        start = self.place
        match = vocabulary.match(self.tokens, start, whole=whole)
        if match is None or match.keys[1:]:
            self.looked_for.append((start, vocabulary))
        if match is None:
            return None
        self.place = match.end
        if len({id(vocabulary.values[key]) for key in match.keys}) > 1:
            candidates = listed(map(vocabulary.spelling, match.keys), "or")
            raise self.unfinished(f"“{self.since(start)}” could be {candidates}.")
        return vocabulary.values[match.keys[0]]

    def unfinished(self, message: str) -> Refusal:
        """The refusal for a line that may only be cut short."""
        return Incomplete(message) if self.at_end or self.completions else Refusal(message)

    def offer(self, labels: Iterable[str], suffix: str = "") -> None:
        """Note the labels that the rest of the line begins."""
        if not self.completing or len(self.tokens) - self.place > 6:
            return
        start, rest = self.token.start, self.tokens[self.place : -1]
        if self.at_end and not self.token.spaced and self.peek(-1).kind != "symbol":
            return
        if any(token.kind == "quoted" or (token.kind == "symbol" and token.text not in "-'.(") for token in rest):
            return
        typed, word_is_done = fold(self.line[start:]), bool(rest) and self.tokens[-1].spaced
        if rest and rest[0].kind == "symbol":
            return
        for label in labels:
            if fold(label).startswith(typed) and len(self.completions) < _MOST_COMPLETIONS:
                words = words_of(label)
                if not word_is_done or any("".join(words[:n]) == typed for n in range(1, len(words))):
                    self.completions[Completion(start, _as_typed(label) + suffix)] = None


def _as_typed(label: str) -> str:
    """In quotes, if it has a sign that would end a name."""
    return f'"{label.lower()}"' if any(sign in label[1:] for sign in "+,:#@=&!") else label.lower()


def nearest(word: str, labels: Iterable[str]) -> str:
    """A sentence that suggests what a misspelt word might be, or nothing."""
    from difflib import get_close_matches

    folded = {fold(label): label for label in labels}
    close = get_close_matches(fold(word), folded, n=3, cutoff=0.65)
    return f" Did you mean {listed((folded[key] for key in close), 'or')}?" if close else ""
