"""The steps of each sample's tour. The file stays with the sample, and is not copied into a chronicle."""

from __future__ import annotations

import tomllib
from typing import NamedTuple

from gloaming.sample_chronicles import FOLDER, TOUR


class Step(NamedTuple):
    """One thing that a tour asks the newcomer to try.

    `line` is one way to do it, and any of the commands in `done_by` counts. The last step has neither.
    """

    title: str
    text: str
    line: str
    done_by: tuple[str, ...]


def tour_of(system: str) -> tuple[Step, ...]:
    rows = tomllib.loads((FOLDER / system / TOUR).read_text(encoding="utf-8"))["steps"]
    return tuple(Step(row["title"], row["text"], row.get("line", ""), tuple(row.get("done_by", ()))) for row in rows)
