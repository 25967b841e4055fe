"""The tests in an effect's `when`: `physical`, `not head`, `target mortal`, `has Prone`, `hunger >= 4`, `a or b`."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable
from functools import lru_cache
from typing import Literal, NamedTuple

from gloaming.engine.effects.situation import OTHER, SOURCE, Situation
from gloaming.engine.effects.slips import Unreadable
from gloaming.engine.effects.values import LONGEST, Value, value_from
from gloaming.engine.model.text import fold, key_of

TestKind = Literal["word", "has", "active", "as", "with", "rule", "is", "compare"]
# Words that are no tag: the bearer is in a fight; the other party is who gave the condition; there is one.
FIGHTING, FROM_SOURCE, AIMED = "fighting", "source", "target"

_COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "<=": operator.le,
    ">=": operator.ge,
    "!=": operator.ne,
    "==": operator.eq,
    "=": operator.eq,
    "<": operator.lt,
    ">": operator.gt,
}
_COMPARISON = re.compile(f"({'|'.join(_COMPARISONS)})")
_OR = re.compile(r"\||\s+or\s+")


class Test(NamedTuple):
    """One question about a situation, such as `has Prone`.

    `word` is a tag, a kind, a name or a field; for a comparison it is the sign between the two `sides`.
    """

    kind: TestKind
    word: str
    negated: bool = False
    of_other: bool = False
    wanted: str = ""
    sides: tuple[Value, ...] = ()

    def holds(self, situation: Situation) -> bool:
        return self._is_so(situation) != self.negated

    def _is_so(self, situation: Situation) -> bool:
        who = situation.other if self.of_other else situation.bearer
        if who is None:
            return False
        match self.kind:
            case "word" if self.word == FIGHTING:
                return who.is_fighting
            case "word" if self.word == FROM_SOURCE:
                return bool(situation.other and situation.other.id == situation.source)
            case "word" if self.word == AIMED:
                return situation.other is not None
            case "word":
                return (not self.of_other and self.word in situation.tags) or self.word in map(key_of, who.kinds)
            case "has":
                return who.has(self.word) or who.holds(self.word)
            case "active":
                return who.has(self.word) or any(fold(held.name) == fold(self.word) for held in who.surroundings)
            case "as":
                return fold(self.word) == fold(situation.way)
            case "with":
                return fold(self.word) in situation.item
            case "rule":
                return bool(who.house_rule(self.word))
            case "is":
                return self.word in who.schema.fields and fold(who.text(self.word)) == fold(self.wanted)
            case "compare":
                return _COMPARISONS[self.word](*(side.of(situation.read) for side in self.sides))


class Predicate(NamedTuple):
    """One item of a `when`. It holds if any of its tests does."""

    text: str
    tests: tuple[Test, ...]

    def holds(self, situation: Situation) -> bool:
        if len(self.tests) == 1:
            return self.tests[0].holds(situation)
        return any(test.holds(situation) for test in self.tests)

    @property
    def reads_other(self) -> bool:
        return any(test.of_other or any(map(reads_other, test.sides)) for test in self.tests)


@lru_cache(maxsize=4096)
def _first_words(names: frozenset[str]) -> frozenset[str]:
    """`target` for `target.wits`."""
    return frozenset(name.partition(".")[0] for name in names)


def reads_other(value: Value) -> bool:
    return not _first_words(value.names).isdisjoint(OTHER)


def reads_giver(value: Value) -> bool:
    return SOURCE in _first_words(value.names)


def _test(text: str) -> Test:
    first, _, rest = text.strip().partition(" ")
    negated = first.lower() == "not"
    text = rest.strip() if negated else text.strip()
    if len(parts := _COMPARISON.split(text)) == 3:
        return Test("compare", parts[1], negated, sides=(value_from(parts[0]), value_from(parts[2])))
    first, _, rest = text.partition(" ")
    of_other = first.lower() in OTHER and bool(rest)
    if of_other:
        text = rest.strip().removeprefix("is ")
        first, _, rest = text.partition(" ")
    if len(parts) > 1 or not fold(text):
        raise Unreadable("is no test. Write a tag such as physical, or a comparison such as hunger >= 4")
    match first.lower():
        case "has" if rest:
            return Test("has", rest.strip(), negated, of_other)
        case "active" if rest:
            return Test("active", rest.strip(), negated, of_other)
        case "as" if rest:
            return Test("as", rest.strip(), negated)
        case "with" if rest:
            return Test("with", rest.strip(), negated)
        case "rule" if rest:
            return Test("rule", key_of(rest), negated)
    field, is_word, wanted = text.partition(" is ")
    return Test("is" if is_word else "word", key_of(field), negated, of_other, wanted.strip())


@lru_cache(maxsize=4096)
def _parsed(text: str) -> Predicate:
    return Predicate(text, tuple(map(_test, _OR.split(text))))


def predicate_from(written: object) -> Predicate:
    if not isinstance(written, str) or len(written) > LONGEST:
        raise Unreadable(f"is no text of up to {LONGEST} characters")
    return _parsed(written.strip())
