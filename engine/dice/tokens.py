"""A typed line as words, numbers, quoted phrases and symbols."""

from functools import lru_cache
from typing import Literal, NamedTuple

from gloaming.engine.model.text import fold, is_word_character

Kind = Literal["word", "number", "quoted", "symbol", "end"]

_QUOTES = '"“”'
_SAME_SYMBOL = {"−": "-", "–": "-", "’": "'", "：": ":", "＋": "+", "，": ","}


class Token(NamedTuple):
    """One piece of a typed line.

    `text` is folded, unless it is a quoted phrase. `spaced` tells whether a space comes before it.
    """

    kind: Kind
    text: str
    start: int
    end: int
    spaced: bool


@lru_cache(maxsize=1024)
def _kind_of(character: str) -> Kind:
    if character.isdecimal():
        return "number"
    return "word" if is_word_character(character) else "symbol"


def _closing_quote(line: str, start: int) -> int | None:
    """Where the quoted phrase that opens at `start` closes, if one opens there and does."""
    if line[start] not in _QUOTES:
        return None
    return next((place for place in range(start + 1, len(line)) if line[place] in _QUOTES), None)


def tokens_of(line: str) -> list[Token]:
    """The tokens, closed by one of kind `end`."""
    tokens, start, spaced = [], 0, True
    while start < len(line):
        if line[start].isspace():
            start, spaced = start + 1, True
            continue
        kind, end = _kind_of(line[start]), start + 1
        if (close := _closing_quote(line, start)) is not None:
            kind, text, end = "quoted", line[start + 1 : close], close + 1
        elif kind == "symbol":
            text = _SAME_SYMBOL.get(line[start], line[start])
        else:
            while end < len(line) and _kind_of(line[end]) == kind:
                end += 1
            text = fold(line[start:end]) or line[start:end]
        tokens.append(Token(kind, text, start, end, spaced))
        start, spaced = end, False
    return [*tokens, Token("end", "", len(line), len(line), spaced)]
