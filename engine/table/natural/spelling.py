"""Telling a slip of the fingers from another word."""

from __future__ import annotations

_LONG_WORD = 7


def _edits_between(first: str, second: str) -> int:
    """Letters added, dropped, changed, or swapped with a neighbour."""
    before_last: list[int] = []
    last = list(range(len(second) + 1))
    for row, letter in enumerate(first, 1):
        edits = [row]
        for column, other in enumerate(second, 1):
            changed = last[column - 1] if letter == other else last[column - 1] + 1
            fewest = min(changed, last[column] + 1, edits[-1] + 1)
            if row > 1 and column > 1 and letter == second[column - 2] and first[row - 2] == other:
                fewest = min(fewest, before_last[column - 2] + 1)
            edits.append(fewest)
        before_last, last = last, edits
    return last[-1]


def is_slip_for(typed: str, meant: str) -> bool:
    """One edit away, or two in a long word. Few people get the first letter wrong."""
    allowed = 2 if len(meant) >= _LONG_WORD else 1
    if typed == meant or typed[:1] != meant[:1] or abs(len(typed) - len(meant)) > allowed:
        return False
    return _edits_between(typed, meant) <= allowed
