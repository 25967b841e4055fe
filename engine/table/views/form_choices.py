"""How the form for a rule asks for each key, and the words that it offers for it in this chronicle."""

from __future__ import annotations

import tomllib
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, Literal

from gloaming.engine.effects.model import NIGHT, UNTIL_ENDED
from gloaming.engine.effects.predicates import FIGHTING
from gloaming.engine.effects.reading import PERIODS
from gloaming.engine.effects.words import ANY_OUTCOMES
from gloaming.engine.model.text import key_of
from gloaming.engine.sheet.conditions import MOMENTS
from gloaming.engine.sheet.schema import CONDITIONS
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.table.row_check import commands_of, words_of_rules

# A `value` is a number or a formula. `several` is a list of words, and `toml` anything that has no form of its own.
Sort = Literal["text", "number", "value", "choice", "several", "pool", "flag", "toml"]
# Each word, with what it means.
Choices = Mapping[str, str]

_FLAGS = ("offered", "uses", "always", "soak", "direct", "helpless", "secret", "obvious", "area", "leave")
_SIGNED = ("dice", "difficulty", "successes", "add", "by")
_AMOUNTS = ("cap", "floor", "set", "armour", "pierce", "reduce", "harm", "heal", "amount", "level", "times", "cost")
_LIMITS = ("stacks", "targets")
_LISTS = ("on", "when", "ends_when", "tags", "prevents", "ended_by", "grants", "ignore", "suspends")
_TIMES = ("1 minute", "1 hour", "1 day", "1 week")


@cache
def form_words() -> dict[str, dict[str, Any]]:
    return tomllib.loads(Path(__file__).with_name("form_words.toml").read_text(encoding="utf-8"))


class FormChoices:
    """Knows how the form asks for each key, and which words it offers for it in this chronicle."""

    def __init__(self, play: Play) -> None:
        commands = commands_of(play)
        self.words = words_of_rules(play.system, play.tables, commands)
        self._summaries = {name: command.summary for name, command in commands.by_name.items()}
        self._tables = play.tables

    def _meant(self, words: Iterable[str], *meanings: Choices) -> dict[str, str]:
        had = (word for word in words if word not in self.words.lexicon.lacks)
        return {word: next((one[word] for one in meanings if word in one), "") for word in had}

    @property
    def outcomes(self) -> Choices:
        return self._meant([*ANY_OUTCOMES, *self.words.outcomes], form_words()["outcomes"])

    def _conditions(self) -> Choices:
        return {row["name"]: row.get("about", "") for row in self._tables[CONDITIONS].rows}

    def _values(self, part: str, key: str) -> Choices:
        words, is_signed = self.words, key in _SIGNED and not (key == "difficulty" and part in ("use", "step"))
        numbers = [f"{number:+}" for number in (1, 2, 3, -1, -2, -3)] if is_signed else list("12345")
        named = {"level": "Its level, or a merit's dots"}
        if part in ("step", "harm") or (part == "use" and key in ("times", "level")):
            named |= {"margin": "By how much the roll won", "successes": "What the roll came to"}
        traits = [*words.ratings, *words.schema.values]
        theirs = [f"target.{trait}" for trait in traits] if part != "stat" else []
        less = [f"-{trait}" for trait in ("level", *traits)] if is_signed else []
        return self._meant([*numbers, *named, *traits, *less, *theirs], named)

    def _tests(self, part: str) -> Choices:
        words, kinds = self.words, [key_of(kind) for kind in self.words.schema.kinds]
        tags = {"roll": words.rolls, "flag": words.rolls, "harm": [*words.harms, *words.rolls], "step": words.outcomes}
        tests = [*tags.get(part, ()), FIGHTING, *kinds, *(f"has {name}" for name in self._conditions())]
        if part not in ("stat", "condition", "switched"):
            tests += [f"target {kind}" for kind in kinds]
        return self._meant([*tests, *(f"not {test}" for test in tests)], words.lexicon.harm, words.lexicon.rolls)

    def _lists(self, part: str, key: str) -> Choices | None:
        words, lexicon = self.words, self.words.lexicon
        match key:
            case "on":
                return self._meant([*words.rolls, *words.own_roll_tags], lexicon.rolls)
            case "when" | "ends_when":
                return self._tests(part)
            case "tags" if part in ("step", "harm"):
                return self._meant(lexicon.harm, lexicon.harm)
            case "tags":
                return self._meant([*lexicon.rolls, *lexicon.actions], lexicon.rolls, lexicon.actions)
            case "prevents":
                return self._meant([*words.actions, *words.deeds], lexicon.actions, self._summaries)
            case "ended_by":
                return self._meant([*words.moments, *words.commands], lexicon.moments, self._summaries)
            case "grants":
                return self._meant([*lexicon.grants, *self._tables["weapons"].names], lexicon.grants)
            case "suspends":
                return self._meant([*self._tables["powers"].names, *self._conditions()], self._conditions())
            case "ignore":
                return self._meant([*lexicon.ignore, *self._conditions()], lexicon.ignore, self._conditions())
        return None

    def _single(self, key: str) -> Choices | None:
        words = self.words
        known: dict[str, Iterable[str]] = {
            "side": ("own", "target"),
            "to": ("target", "self", "source"),
            "halve": ("up", "down"),
            "once": PERIODS,
            "until": MOMENTS,
            "lasts": (*MOMENTS, NIGHT, UNTIL_ENDED, *_TIMES),
            "every": _TIMES,
            "takes": _TIMES,
            "rolled_by": ("self", "target"),
            "use": self._tables["powers"].names,
            "shares": words.ratings,
            "action": (*words.actions, "free"),
            "option": self._tables.roll_options.values(),
            "stat": words.stats,
            "change": words.ratings,
            "track": words.schema.tracks,
            "test": words.tests,
            **dict.fromkeys(("becomes", "type"), words.damage_types),
            **dict.fromkeys(("spend", "regain"), words.currencies),
        }
        if key == "at":
            return self._meant(words.moments, words.lexicon.moments)
        if key in ("give", "end"):
            return self._conditions()
        return self._meant(known[key]) if key in known else None

    def sort_of(self, part: str, key: str) -> Sort:
        """`part` is a table of `form_words.toml`."""
        if key in _FLAGS:
            return "flag"
        if (part, key) == ("condition", "times"):
            return "number"
        if key in (*_SIGNED, *_AMOUNTS, *_LIMITS):
            return "value"
        if key in ("pool", "against"):
            return "pool"
        if key in _LISTS:
            return "several"
        return "text" if self._single(key) is None else "choice"

    def of(self, part: str, key: str) -> Choices:
        match self.sort_of(part, key):
            case "value":
                return self._values(part, key)
            case "pool":
                return {field.label.lower(): field.group for field in self.words.schema.fields.values() if field.rolls}
            case "several":
                return self._lists(part, key) or {}
        return self._single(key) or {}
