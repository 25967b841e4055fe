"""The settings and arguments that groups of V5's commands share."""

from __future__ import annotations

from typing import Any

from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.actions import FIGHT, IN_A_FIGHT

BLOOD = "Blood and the Beast"
ACTIONS = "Fight actions"
INFLUENCE = "Social and mental conflict"

FREE = {**IN_A_FIGHT, "group": ACTIONS}
QUICK = {**FREE, "cost": "quick"}
MAJOR = {**FREE, "cost": "major"}
STORYTELLER: dict[str, Any] = {"group": FIGHT, "kind": "fight", "access": "storyteller"}

TARGET = arg.character()
USING = arg.pool(default=None, keyword="using")


def row_of(table: str, **settings: Any) -> str:
    """An argument that names a row of that table."""
    return arg.choice(
        lambda play: play.tables[table].names, aliases=lambda play: play.tables[table].spellings, **settings
    )
