"""Keeping what has been worked out about a character, until the table changes in a way that bears on it."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import Any, Self, TypeVar

from gloaming.engine.model.documents import CHRONICLE, TABLE, Doc, State, character_doc
from gloaming.engine.model.draft import Draft
from gloaming.engine.sheet.schema import CONDITIONS, Schema

Answer = TypeVar("Answer")

_NOTHING: Doc = {}


class Memo:
    """What has been found out about one character, as of the last `state` in which anyone asked.

    What is `worked_out`, and which numbers are `unchanged` by any effect, stands while the sources of effects do.
    The `answers` stand while all that an effect can read does.
    """

    def __init__(self) -> None:
        self.state: State | None = None
        self.worked_out: dict[object, Any] = {}
        self.unchanged: set[str] = set()
        self.answers: dict[object, Any] = {}
        self._sheet: Doc = {}
        self._sheet_sources: list[object] = []
        self._table_sources: list[object] = []
        self._readable: list[object] = []

    def catch_up(self, state: State, character_id: str, sheet: Doc, schema: Schema) -> None:
        """Forget whatever does not hold in this state."""
        table = state.get(TABLE, _NOTHING)
        table_sources = [*map(table.get, schema.table_source_keys)]
        if sheet is not self._sheet or table_sources != self._table_sources:
            sheet_sources = [*map(sheet.get, schema.source_keys)]
            if sheet_sources != self._sheet_sources or table_sources != self._table_sources:
                self.worked_out, self.unchanged = {}, set()
            self._sheet, self._sheet_sources, self._table_sources = sheet, sheet_sources, table_sources
        is_fighting = character_id in table.get("fight", _NOTHING).get("order", ())
        readable: list[object] = [sheet, table_sources, state.get(CHRONICLE), is_fighting]
        for held in sheet.get(CONDITIONS, ()):
            if "source" in held:
                readable.append(state.get(character_doc(held["source"])))
        if readable != self._readable:
            self._readable, self.answers = readable, {}
        self.state = state


class CachingHandle:
    """The part of a `Character` that finds its sheet in a draft, and keeps answers about it in its `Memo`."""

    id: str
    schema: Schema
    is_affected: bool
    _draft: Draft
    _doc: str
    _memo: Memo

    @property
    def sheet(self) -> Doc:
        return self._draft.state.get(self._doc) or self._draft.start[self._doc]

    def _catch_up(self) -> None:
        """Callers first see whether the state has changed, since it seldom has and they are called very often."""
        self._memo.catch_up(self._draft.state, self.id, self.sheet, self.schema)

    def worked_out(self, work: Callable[[Self], Answer]) -> Answer:
        """What `work` makes of the character's conditions, lists and the like. It is kept until those change."""
        if self._memo.state is not self._draft.state:
            self._catch_up()
        known = self._memo.worked_out
        if work not in known:
            known[work] = work(self)
        result: Answer = known[work]
        return result

    def cached_by_sources(self, question: Hashable, work: Callable[[], Answer]) -> Answer:
        """As `worked_out`, for a question about one of several things."""
        if self._memo.state is not self._draft.state:
            self._catch_up()
        known = self._memo.worked_out
        if question not in known:
            known[question] = work()
        result: Answer = known[question]
        return result

    def cached(self, question: Hashable, work: Callable[[], Answer]) -> Answer:
        """The result of `work`, which may read all that an effect on the character can, and nothing of a seat.

        It is kept until any of that changes. A change to the rules brings new tables, and so drops all that is kept.
        """
        if self._memo.state is not self._draft.state:
            self._catch_up()
        answers, key = self._memo.answers, (question, self.is_affected)
        if key not in answers:
            answers[key] = work()
        result: Answer = answers[key]
        return result

    def _unchanged_numbers(self) -> set[str]:
        """Those that no effect on the character could change, as far as they have been asked for."""
        if self._memo.state is not self._draft.state:
            self._catch_up()
        return self._memo.unchanged
