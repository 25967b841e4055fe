"""Mistakes in a row of rules. Each is reported, and the rest of the row still works."""

from typing import NamedTuple


class Slip(NamedTuple):
    """A mistake in a row. `path` leads from the row to the value: keys, and positions in lists.

    It is no slip after all if any sheet holds something of the name `unless_held`, such as a rating of its own.
    """

    path: tuple[str | int, ...]
    message: str
    unless_held: str = ""


class Unreadable(Exception):
    """One value cannot be read. The message says why, and reads on from the value."""
