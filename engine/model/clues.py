"""What a search tells the log, so that it can pass over most entries without reading them."""

from typing import Literal, NamedTuple

# `event`, `kind` and `character` take a value. So may `roll`: a pool's kind, or one of its options.
Feature = Literal[
    "roll",
    "large term",
    "event",
    "note",
    "kind",
    "character",
    "names",
    "opponents",
    "hidden",
    "audience",
    "forced",
    "link",
]


class Sign(NamedTuple):
    """Something that a stored entry has."""

    feature: Feature
    value: str = ""


class Clue(NamedTuple):
    """One thing that a search looks for.

    An entry fits if a text that it shows may hold the folded `word`, if it has one of the `signs`, or by its id.
    """

    word: str = ""
    signs: tuple[Sign, ...] = ()
    ids: frozenset[int] = frozenset()
