"""The state as one command leaves it so far. Dropping the draft drops the command."""

from __future__ import annotations

from typing import Any

from gloaming.engine.model import limits
from gloaming.engine.model.changes import Change, state_differences
from gloaming.engine.model.documents import Doc, Path, State, pruned, value_at, with_value
from gloaming.engine.model.errors import Refusal


class Draft:
    def __init__(self, state: State) -> None:
        self.start = state
        self.state = state
        # Ids by name of the characters whose names were read, so that a hidden one never reaches a public line.
        self.names_read: dict[str, str] = {}

    def get(self, doc: str, *path: str, default: Any = None) -> Any:
        value = value_at(self.state.get(doc), path)
        return default if value is None else value

    def put(self, doc: str, path: Path, value: Any) -> None:
        """Set a field. None, or an empty list or table, removes it."""
        state: dict[str, Doc] = dict(self.state)
        state[doc] = with_value(state.get(doc), path, pruned(value))
        if state[doc] is None:
            del state[doc]
        elif path and path[-1].startswith("#") and len(value_at(state[doc], path[:-1]) or ()) > limits.LIST:
            raise Refusal(f"A list holds at most {limits.LIST} items.")
        self.state = state

    @property
    def changes(self) -> tuple[Change, ...]:
        return () if self.state is self.start else state_differences(self.start, self.state)
