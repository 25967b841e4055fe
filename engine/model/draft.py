"""The state as one command leaves it so far. Dropping the draft drops the command."""

from __future__ import annotations

from typing import Any, Self

from gloaming.engine.model import limits
from gloaming.engine.model.changes import Change, state_differences
from gloaming.engine.model.documents import Doc, Path, State, character_doc, is_hidden, pruned, value_at, with_value
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.mentions import worded


class Draft:
    """A working copy of the table's state, whose difference from its `start` is a command's changes."""

    def __init__(self, state: State) -> None:
        self.start = state
        self.state = state
        # The handles on characters that have been made, by id. Each reads this draft, so it never goes stale.
        self.handles: dict[str, Any] = {}

    def __copy__(self) -> Self:
        """A draft that goes its own way from here, so its characters must read it and not this one."""
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__, handles={})
        return twin

    def name_of(self, character_id: str) -> str:
        doc = character_doc(character_id)
        return str((self.state.get(doc) or self.start.get(doc) or {}).get("name", ""))

    def public_name_of(self, character_id: str) -> str:
        """Nothing, if players may not know of the character."""
        doc = character_doc(character_id)
        return "" if is_hidden(self.state.get(doc) or self.start.get(doc) or {}) else self.name_of(character_id)

    def for_players(self, text: str) -> str:
        """With its mentions as a player may read them now."""
        return worded(text, self.public_name_of)

    def get(self, doc: str, *path: str, default: Any = None) -> Any:
        value = value_at(self.state.get(doc), path)
        return default if value is None else value

    def put(self, doc: str, path: Path, value: Any) -> None:
        """Set a field. None, or an empty list or table, removes it.

        A text is kept as players may read it now. To keep its mentions, put it through `stored` first.
        """
        self.put_as_it_is(doc, path, pruned(value, self.for_players))

    def put_as_it_is(self, doc: str, path: Path, value: Any) -> None:
        """For a value that has no mention, no tuple and nothing empty in it."""
        state: dict[str, Doc] = dict(self.state)
        state[doc] = with_value(state.get(doc), path, value)
        if state[doc] is None:
            del state[doc]
        elif path and path[-1].startswith("#") and len(value_at(state[doc], path[:-1]) or ()) > limits.LIST:
            raise Refusal(f"A list holds at most {limits.LIST} items.")
        self.state = state

    @property
    def changes(self) -> tuple[Change, ...]:
        return () if self.state is self.start else state_differences(self.start, self.state)
