"""Telling what someone edited in a file from what the file has merely not caught up with."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gloaming.engine.model.changes import Change, applied, differences, reversed_changes
from gloaming.engine.model.documents import CHARACTERS, Doc, value_at

Version = Doc | None


class Merge(NamedTuple):
    """A document with its file's hand edits in it.

    `overruled` are the hand edits that replaced a change made in play.
    """

    doc: Version
    overruled: tuple[Change, ...]


def changed(name: str, doc: Version, changes: Iterable[Change]) -> Version:
    return applied({} if doc is None else {name: doc}, changes).get(name)


def rewound(name: str, doc: Version, changes: Sequence[Change]) -> Version:
    """The document before the changes, however many of them it held."""
    return changed(name, doc, reversed_changes(changes))


def replayed(name: str, doc: Version, changes: Sequence[Change]) -> list[Version]:
    """The document, and what each change in turn makes of it."""
    versions = [doc]
    for change in changes:
        versions.append(changed(name, versions[-1], [change]))
    return versions


def merged(name: str, played: Version, file: Version, earlier: Sequence[Version]) -> Merge:
    """The document in play with the file's hand edits: its values that none of its `earlier` versions had."""
    edits, overruled = [], []
    for change in differences(name, played, file):
        # A sheet that did not exist yet says nothing about its fields.
        is_field = bool(change.path) and name.startswith(CHARACTERS)
        held = [value_at(version, change.path) for version in earlier if version or not is_field]
        if change.after not in held:
            edits.append(change)
            if not held or change.before != held[0]:
                overruled.append(change)
    return Merge(changed(name, played, edits), tuple(overruled))
