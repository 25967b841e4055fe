"""The table's state: plain TOML-shaped documents that are replaced, never changed in place.

A path step that starts with `#` names an item in a list of tables, by its `id` or else its folded `name`.
`None` means absent, and a document holds no empty table or list.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from gloaming.engine.model.text import fold

Doc = dict[str, Any]
State = Mapping[str, Doc]
Path = tuple[str, ...]

CHRONICLE = "chronicle"
TABLE = "table"
SEATS = "seats"
NOTES = "notes"
CHARACTERS = "characters/"
PACKS = "packs/"
NOTEBOOK = "notebook/"
FORMAT = 2
_NO_RULES: Doc = {}


def character_doc(character_id: str) -> str:
    """A character's document is named after its file, whose stem is the character's id."""
    return CHARACTERS + character_id


def is_hidden(sheet: Doc) -> bool:
    """An opponent is hidden until revealed; a player's character never is."""
    return not sheet.get("player") and bool(sheet.get("hidden", True))


def item_step(item: Doc) -> str:
    return f"#{item['id']}" if "id" in item else named(str(item.get("name", "")))


def named(name: str) -> str:
    """The path step of the list item with this name."""
    return "#" + fold(name)


def _position(items: list[Any], step: str) -> int | None:
    for position, item in enumerate(items):
        if isinstance(item, dict) and item_step(item) == step:
            return position
    return None


def value_at(value: Any, path: Path) -> Any:
    for step in path:
        if isinstance(value, dict):
            value = value.get(step)
        elif value and isinstance(value, list) and (position := _position(value, step)) is not None:
            value = value[position]
        else:
            return None
    return value


def pruned(value: Any, text: Callable[[str], str] = str) -> Any:
    """The value as a document holds it: lists for tuples, nothing absent or empty, and each text put through `text`."""
    if isinstance(value, str):
        return text(value)
    if isinstance(value, dict):
        return {key: kept for key, item in value.items() if (kept := pruned(item, text)) is not None} or None
    if isinstance(value, (list, tuple)):
        return [kept for item in value if (kept := pruned(item, text)) is not None] or None
    return value


def with_value(container: Any, path: Path, value: Any, position: int | None = None) -> Any:
    """A copy of `container` with `value` at `path`. A new list item goes in at `position`, or last."""
    if not path:
        return value
    step, rest = path[0], path[1:]
    if not isinstance(container, dict) and step.startswith("#"):
        items = list(container) if isinstance(container, list) else []
        found = _position(items, step)
        item = with_value(None if found is None else items.pop(found), rest, value, position)
        place = position if found is None else found
        if item is not None:
            items.insert(len(items) if place is None else place, item)
        return items or None
    table = dict(container) if isinstance(container, dict) else {}
    table[step] = with_value(table.get(step), rest, value, position) if rest else value
    if table[step] is None:
        del table[step]
    return table or None


def rule_layers(state: State) -> tuple[Doc, ...]:
    """The documents that hold a chronicle's own rules, in the order in which a later one wins."""
    packs = sorted(name for name in state if name.startswith(PACKS))
    return (*(state[name] for name in packs), state.get(CHRONICLE, _NO_RULES))
