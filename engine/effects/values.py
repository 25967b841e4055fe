"""Numbers that read the sheet: `2`, `-celerity`, `half_up(potence) + 1`, `min(10, target.wits + margin)`."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from gloaming.engine.effects.slips import Unreadable
from gloaming.engine.model.text import key_of, listed

LONGEST = 200
DEEPEST = 8
LARGEST = 10_000

# Gives the number that a name stands for.
Reader = Callable[[str], int]
_Formula = Callable[[Reader], int]

_WORD = r"[^\W\d][\w']*"
_TOKEN = re.compile(rf"\s*(?:([0-9]+)|({_WORD}(?:(?:\.| +){_WORD})*)|(\S))")
_ONE_ARGUMENT: dict[str, Callable[[int], int]] = {"half_up": lambda n: -(-n // 2), "half_down": lambda n: n // 2}
_SEVERAL_ARGUMENTS: dict[str, Callable[[list[int]], int]] = {"min": min, "max": max}
FUNCTIONS = (*_ONE_ARGUMENT, *_SEVERAL_ARGUMENTS)
_OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": lambda a, b: a + b,
    "-": lambda a, b: a - b,
    "*": lambda a, b: a * b,
    "/": lambda a, b: a // b if b else 0,
}


class Value(NamedTuple):
    """A formula as it was written, with the `names` that it reads."""

    text: str
    names: frozenset[str]
    formula: _Formula

    def of(self, read: Reader) -> int:
        return self.formula(read)


def _bounded(number: int) -> int:
    return max(-LARGEST, min(LARGEST, number))


def _joined(symbol: str, left: _Formula, right: _Formula) -> _Formula:
    operate = _OPERATORS[symbol]
    return lambda read: _bounded(operate(left(read), right(read)))


class _Parser:
    """Turns a formula's text into a function, and notes the `names` that it reads."""

    def __init__(self, text: str) -> None:
        self.names: set[str] = set()
        self._tokens: list[tuple[str, str, str]] = _TOKEN.findall(text)[::-1]

    def whole(self) -> _Formula:
        formula = self._sum(0)
        if self._tokens:
            raise Unreadable(f"has “{''.join(self._tokens[-1])}” where +, -, * or / should be")
        return formula

    def _take(self, symbols: str) -> str:
        symbol = self._tokens[-1][2] if self._tokens else ""
        return self._tokens.pop()[2] if symbol and symbol in symbols else ""

    def _sum(self, depth: int) -> _Formula:
        formula = self._product(depth)
        while symbol := self._take("+-"):
            formula = _joined(symbol, formula, self._product(depth))
        return formula

    def _product(self, depth: int) -> _Formula:
        formula = self._single(depth)
        while symbol := self._take("*/"):
            formula = _joined(symbol, formula, self._single(depth))
        return formula

    def _single(self, depth: int) -> _Formula:
        if depth > DEEPEST:
            raise Unreadable(f"nests more than {DEEPEST} deep")
        if sign := self._take("+-"):
            return _joined(sign, lambda read: 0, self._single(depth + 1))
        if self._take("("):
            return self._closed(self._sum(depth + 1))
        if not self._tokens:
            raise Unreadable("stops short")
        digits, words, symbol = self._tokens.pop()
        if symbol:
            raise Unreadable(f"has “{symbol}” where a number or a trait should be")
        if digits:
            if (number := int(digits)) > LARGEST:
                raise Unreadable(f"has a number above {LARGEST:,}")
            return lambda read: number
        name = ".".join(key_of(part.removesuffix("'s")) for part in words.replace("'s ", ".").split("."))
        if self._take("("):
            return self._call(name, depth + 1)
        self.names.add(name)
        return lambda read: _bounded(read(name))

    def _closed(self, formula: _Formula) -> _Formula:
        if not self._take(")"):
            raise Unreadable("lacks a closing bracket")
        return formula

    def _call(self, name: str, depth: int) -> _Formula:
        if name not in FUNCTIONS:
            raise Unreadable(f"calls “{name}”, where there is {listed(FUNCTIONS, 'or')}")
        arguments = [self._sum(depth)]
        while name in _SEVERAL_ARGUMENTS and self._take(","):
            arguments.append(self._sum(depth))
        if name in _ONE_ARGUMENT:
            return self._closed(lambda read: _ONE_ARGUMENT[name](arguments[0](read)))
        return self._closed(lambda read: _SEVERAL_ARGUMENTS[name]([argument(read) for argument in arguments]))


@lru_cache(maxsize=4096)
def _parsed(text: str) -> Value:
    parser = _Parser(text.replace("−", "-").replace("–", "-").replace("×", "*").replace("’", "'"))
    formula = parser.whole()
    return Value(text, frozenset(parser.names), formula)


def value_from(written: object) -> Value:
    """A whole number, or a formula in a text. Division rounds down, and by zero gives zero."""
    if type(written) is float and written.is_integer():
        written = int(written)
    if type(written) not in (int, str):
        raise Unreadable("is no whole number, and no formula in quotes")
    if len(text := str(written).strip()) > LONGEST:
        raise Unreadable(f"is longer than {LONGEST} characters")
    return _parsed(text)
