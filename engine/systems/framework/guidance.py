"""What a step of making a character offers. A line mentions the character, and the view puts in a name to type."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from gloaming.engine.model.documents import Doc
from gloaming.engine.model.text import label_of
from gloaming.engine.sheet.tables import DataTable

# An explanation: paragraphs, each after a heading that may be empty.
Facts = tuple[tuple[str, str], ...]


class Ask(NamedTuple):
    """A line that a person finishes: their answer goes between `before` and `after`. `if_empty` is for no answer."""

    prompt: str
    before: str
    after: str = ""
    if_empty: str = ""

    def line(self, answer: str) -> str:
        if not answer and self.if_empty:
            return self.if_empty
        return self.before + (without_quotes(answer) if self.after else answer) + self.after


class Option(NamedTuple):
    """Something to choose, by a whole `line` or by an answer to `ask`.

    The view adds to its facts what the `trait` of that key means, and what the `row` of that table and name does.
    """

    name: str
    line: str = ""
    note: str = ""
    facts: Facts = ()
    ask: Ask | None = None
    row: tuple[str, str] | None = None
    trait: str = ""


class Pick(NamedTuple):
    """A row that a system words for itself. `text` is what is chosen, and `ask` is for what no offer has.

    One that `adds` stands for something new, and one that `is_due` must still be answered.
    """

    label: str
    text: str = ""
    offers: tuple[Option, ...] = ()
    ask: Ask | None = None
    facts: Facts = ()
    remove: str = ""
    adds: bool = False
    is_due: bool = False


def without_quotes(text: str) -> str:
    return text.translate({ord(mark): "'" for mark in '"“”'})


def facts_of(*pairs: tuple[str, str]) -> Facts:
    return tuple(pair for pair in pairs if pair[1])


def row_facts(table: DataTable, row: Doc, skipped: Iterable[str] = ()) -> Facts:
    """What a row is about, and then the other columns that the Reference has for it."""

    def cell(value: object) -> str:
        parts = value if isinstance(value, list) else [value]
        return ", ".join(str(part) for part in parts if part and type(part) in (str, int))

    told = {"name", "about", "note", *skipped}
    columns = (key for key in table.columns or table.defaults if key not in told)
    about = str(row.get("about") or row.get("note") or "")
    return facts_of(("", about), *((label_of(key), cell(row.get(key))) for key in columns))


def ratings_of(row: Doc) -> tuple[int, ...]:
    """The ratings that a merit comes in, if its row says."""
    dots = row.get("dots", ())
    return tuple(sorted(one for one in (dots if isinstance(dots, list) else [dots]) if type(one) is int and one > 0))
