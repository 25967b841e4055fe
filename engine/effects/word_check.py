"""The slips in a row's formulas and tests: words that name nothing, or nothing that is there at that moment."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from difflib import get_close_matches
from typing import NamedTuple

from gloaming.engine.effects.predicates import AIMED, FIGHTING, FROM_SOURCE, Predicate, Test
from gloaming.engine.effects.reading import Where
from gloaming.engine.effects.situation import NUMBERS, OTHER, SOURCE, TRACK_PARTS, WAY
from gloaming.engine.effects.slips import Slip
from gloaming.engine.effects.values import Value
from gloaming.engine.effects.ways import ways_of
from gloaming.engine.effects.words import Rules, Words, usable_tables
from gloaming.engine.model.text import clean, fold, key_of, listed
from gloaming.engine.sheet.reading import nearest, shown

_MOST_LISTED = 12
# Looking for the nearest word is slow, and a row of nothing but slips must not hold up the table.
_MOST_HINTS = 40


class Occasion(NamedTuple):
    """What is known when a formula or a test is read: which sorts of tag, which numbers, and which other people.

    `tags` has any of `roll`, `outcome`, `harm` and `deed`. `more` are further tags.
    """

    tags: tuple[str, ...] = ()
    numbers: tuple[str, ...] = ()
    has_other: bool = False
    has_source: bool = False
    more: tuple[str, ...] = ()


def hint(word: str, known: Collection[str]) -> str:
    """The nearest word, or else what there is to choose from. It follows a full stop."""
    folded = {fold(one): one for one in known}
    close = get_close_matches(fold(word)[:40], folded, n=1, cutoff=0.6)
    if close:
        return f" Did you mean {folded[close[0]]}?"
    return f" There is {listed(folded.values(), most=_MOST_LISTED)}." if folded else ""


class WordCheck:
    """Checks one row's formulas, tests and tags against a chronicle's words, and gathers its `slips`."""

    def __init__(self, words: Words, rules: Rules) -> None:
        self.words = words
        self.rules = rules
        self.ways: list[str] = [way["name"] for way in ways_of(rules.row)]
        self.slips: list[Slip] = []

    def slip(self, where: Where, message: str, unless_held: str = "") -> None:
        self.slips.append(Slip(where, clean(message), unless_held))

    def unknown(self, where: Where, word: str, what: str, known: Collection[str], *, unless_held: bool = False) -> None:
        if reason := self.words.lack(word):
            self.lacking(where, word, reason)
        else:
            advice = hint(word, known) if len(self.slips) < _MOST_HINTS else ""
            self.slip(where, f"{shown(word)} is no {what}.{advice}", fold(word) if unless_held else "")

    def lacking(self, where: Where, word: str, reason: str) -> None:
        self.slip(where, f"“{word}” does nothing in {self.words.system}. {reason.rstrip('.')}.")

    def among(self, where: Where, word: str, what: str, known: Collection[str]) -> None:
        if word not in known:
            self.unknown(where, word, what, known)

    def _stock_tags(self, occasion: Occasion) -> list[str]:
        words, rules = self.words, self.rules
        by_sort = {
            "roll": (*words.rolls, *rules.roll_tags),
            "outcome": words.outcomes,
            "harm": (*words.harms, *rules.harm_tags),
            "deed": (*words.deeds, *rules.activity.tags),
        }
        return [*(tag for sort in occasion.tags for tag in by_sort[sort]), *occasion.more]

    def _own_tags(self, occasion: Occasion) -> list[str]:
        of_rolls = self.words.own_roll_tags if {"roll", "deed"}.intersection(occasion.tags) else []
        return [*of_rolls, *(self.words.own_harm_tags if "harm" in occasion.tags else ())]

    def _is_tag(self, word: str, occasion: Occasion) -> bool:
        if word in self._stock_tags(occasion) or word in self._own_tags(occasion):
            return True
        return "roll" in occasion.tags and self.words.is_merit(word)

    def tag(self, where: Where, word: str, occasion: Occasion, what: str, also: Iterable[str] = ()) -> None:
        if self._is_tag(word, occasion):
            return
        if self._is_tag(word, Occasion(("roll", "outcome", "harm"))):
            self.slip(where, f"{shown(word)} is a tag that is never there when this is asked, so it cannot match.")
        elif (key := self.words.schema.key_for(word)) != word and self._is_tag(key, occasion):
            self.slip(where, f"{shown(word)} is no {what}. Did you mean {key}?")
        else:
            known = [*self._stock_tags(occasion), *self._own_tags(occasion), *also]
            self.unknown(where, word, what, known, unless_held="roll" in occasion.tags)

    def given_tags(self, where: Where, tags: Iterable[str]) -> None:
        """A power may bring a tag of its own, as long as some effect asks for it."""
        words = self.words
        known = [*words.rolls, *words.harms, *words.deeds]
        for tag in tags:
            if tag not in known and {tag, f"resist_{tag}"}.isdisjoint(
                {*self.rules.words_asked_for(), *words.asked_for}
            ):
                self.unknown(where, tag, "tag that any rule or effect asks for", [*known, *sorted(words.asked_for)])

    def value(self, where: Where, value: Value | None, occasion: Occasion) -> None:
        for name in sorted(value.names if value else ()):
            whose, _, rest = name.partition(".")
            if name in NUMBERS:
                is_there = name in ("level", "dots", *occasion.numbers)
            elif name == WAY:
                is_there = True
            elif rest and whose in (*OTHER, SOURCE):
                is_there = occasion.has_source if whose == SOURCE else occasion.has_other
                self._number(where, rest, occasion)
            else:
                is_there = True
                self._number(where, name, occasion)
            if not is_there:
                self.slip(where, f"There is no {whose} when this is worked out, so {shown(name)} is always 0.")

    def _number(self, where: Where, name: str, occasion: Occasion) -> None:
        words, schema = self.words, self.words.schema
        key, _, part = name.partition(".")
        if key in schema.tracks and (part or schema.key_for(key) not in words.ratings):
            parts = [f"{key}.{one}" for one in (*TRACK_PARTS, *schema.tracks[key].types)]
            self.among(where, name, "number of that track", parts)
        elif key in schema.values:
            self.among(where, name, "number on a sheet", [key])
        elif schema.key_for(key) in words.ratings or words.is_merit(key):
            self.among(where, name, "number on a sheet", [key, f"{key}.max"])
        elif key in schema.fields:
            self.slip(where, f"{shown(key)} is a text and no number. Test it with: {key} is …")
        else:
            known = [*words.ratings, *schema.values, *schema.tracks, "level", "dots", *occasion.numbers]
            word = key if not part or part in ("max", *TRACK_PARTS) else name
            self.unknown(where, word, "trait or other number on a sheet", known, unless_held=True)

    def tests(self, where: Where, predicates: Iterable[Predicate], occasion: Occasion) -> None:
        for place, predicate in enumerate(predicates):
            for test in predicate.tests:
                self._test((*where, place), test, occasion)

    def _test(self, where: Where, test: Test, occasion: Occasion) -> None:
        words = self.words
        if test.of_other and not occasion.has_other:
            self.slip(where, "There is no target when this is asked, so a test of the target cannot hold.")
        match test.kind:
            case "word":
                self._word(where, test, occasion)
            case "has" if not words.is_row(test.word) and words.schema.key_for(key_of(test.word)) not in words.ratings:
                self.name(where, test.word, "condition, power, merit or item", words.row_names())
            case "active" if not words.is_row(test.word):
                self.name(where, test.word, "condition or power", words.row_names())
            case "as" if self.ways and fold(test.word) not in map(fold, self.ways):
                self.unknown(where, test.word, "way to use this power", self.ways)
            case "with" if not words.is_row(test.word):
                self.name(where, test.word, "weapon or power", words.row_names(usable_tables(words.schema)))
            case "rule":
                self.among(where, test.word, "house rule", words.tables.house_defaults)
            case "is":
                self._text(where, test)
            case "compare":
                for side in test.sides:
                    self.value(where, side, occasion)

    def name(self, where: Where, name: str, what: str, known: Collection[str]) -> None:
        """Of something that is in no table. A sheet may have it all the same, and so may the row itself be it."""
        if fold(name) != fold(str(self.rules.row.get("name", ""))):
            self.unknown(where, name, what, known, unless_held=True)

    def _word(self, where: Where, test: Test, occasion: Occasion) -> None:
        kinds = [key_of(kind) for kind in self.words.schema.kinds]
        if test.word == FROM_SOURCE and not (occasion.has_source and occasion.has_other):
            self.slip(where, "“source” holds only between the bearer of a condition and whoever gave it.")
        elif test.word in (FIGHTING, FROM_SOURCE, AIMED, *kinds):
            return
        elif test.of_other:
            self.unknown(where, test.word, "kind of character", [*kinds, FIGHTING])
        elif self.words.tables["conditions"].find(test.word) and not self._is_tag(test.word, occasion):
            self.slip(where, f"{shown(test.word)} is no tag. For the condition, write: has {test.word}")
        else:
            self.tag(where, test.word, occasion, "tag or kind of character", [*kinds, FIGHTING])

    def _text(self, where: Where, test: Test) -> None:
        texts = {field.key: field for field in self.words.schema.fields.values() if field.style == "text"}
        if (field := texts.get(test.word)) is None:
            self.unknown(where, test.word, "text on a sheet", texts)
            return
        choices = [*field.choices, *(self.words.tables[field.stock].names if field.stock else ())]
        if fold(test.wanted) not in map(fold, choices) and (field.strict or nearest(test.wanted, choices)):
            self.unknown(where, test.wanted, field.label.lower(), choices)
