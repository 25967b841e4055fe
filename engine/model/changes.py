"""A change is one field's value before and after. Every edit, undo and replay is made of them."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from gloaming.engine.model.documents import (
    CHARACTERS,
    NOTEBOOK,
    TABLE,
    Doc,
    Path,
    State,
    item_step,
    value_at,
    with_value,
)

# A fight, like a character or a list item, comes and goes whole: an undo must never leave a fragment of one.
_FIGHT = (TABLE, ("fight",))


class Change(NamedTuple):
    """One field's value before and after. An empty `path` makes or deletes a sheet or a page.

    `position` is where a list item comes or goes.
    """

    doc: str
    path: Path
    before: Any
    after: Any
    position: int | None = None


def reversed_changes(changes: Iterable[Change]) -> tuple[Change, ...]:
    return tuple(c._replace(before=c.after, after=c.before) for c in reversed(tuple(changes)))


def applied(state: State, changes: Iterable[Change]) -> dict[str, Doc]:
    """The state after the changes. Applying a run of changes twice gives the same result as once."""
    result = dict(state)
    for change in changes:
        if _has_owner(result, change):
            doc = with_value(result.get(change.doc), change.path, change.after, change.position)
            if doc is None:
                result.pop(change.doc, None)
            else:
                result[change.doc] = doc
    return result


def first_conflict(state: State, changes: Iterable[Change]) -> Change | None:
    """The first change whose field does not hold its `before` value."""
    for change in changes:
        if not _has_owner(state, change) or value_at(state.get(change.doc), change.path) != change.before:
            return change
        state = applied(state, [change])
    return None


def _has_owner(state: State, change: Change) -> bool:
    """Whether the character, fight or list item that the field belongs to exists."""
    doc = state.get(change.doc)
    for depth in range(len(change.path)):
        owner = change.path[:depth]
        if _comes_whole(change.doc, owner) and value_at(doc, owner) is None:
            return False
    return True


def _comes_whole(doc: str, path: Path) -> bool:
    if not path:
        return doc.startswith((CHARACTERS, NOTEBOOK))
    return path[-1].startswith("#") or (doc, path) == _FIGHT


def differences(doc: str, before: Any, after: Any, path: Path = ()) -> Iterator[Change]:
    """The smallest changes that turn one version of a document into another."""
    if before is after or before == after:
        return
    if (before is None or after is None) and _comes_whole(doc, path):
        yield Change(doc, path, before, after)
    elif isinstance(before, dict | None) and isinstance(after, dict | None):
        old_table, new_table = before or {}, after or {}
        for key in {**old_table, **new_table}:
            old_value, new_value = old_table.get(key), new_table.get(key)
            if old_value is not new_value:
                yield from differences(doc, old_value, new_value, (*path, key))
    elif (old := _keyed(before)) is not None and (new := _keyed(after)) is not None and _same_order(old, new):
        yield from _item_differences(doc, old, new, path)
    else:
        yield Change(doc, path, before, after)


def _keyed(items: Any) -> dict[str, Doc] | None:
    """A list's items by their path steps, or None unless each has a step of its own."""
    if items is None:
        return {}
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        return None
    keyed = {item_step(item): item for item in items}
    return keyed if len(keyed) == len(items) and "#" not in keyed else None


def _same_order(old: dict[str, Doc], new: dict[str, Doc]) -> bool:
    return [step for step in old if step in new] == [step for step in new if step in old]


def _item_differences(doc: str, old: dict[str, Doc], new: dict[str, Doc], path: Path) -> Iterator[Change]:
    # Removals run from the end and additions from the start, so positions hold in both directions.
    for position, step in reversed(list(enumerate(old))):
        if step not in new:
            yield Change(doc, (*path, step), old[step], None, position)
    for position, step in enumerate(new):
        if step in old:
            yield from differences(doc, old[step], new[step], (*path, step))
        else:
            yield Change(doc, (*path, step), None, new[step], position)


def state_differences(before: State, after: State) -> tuple[Change, ...]:
    touched = [doc for doc in {**before, **after} if before.get(doc) is not after.get(doc)]
    return tuple(change for doc in touched for change in differences(doc, before.get(doc), after.get(doc)))
