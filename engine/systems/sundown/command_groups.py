"""The settings that the commands for Edge and power points share."""

from __future__ import annotations

from gloaming.engine.systems.sundown.sheet import MONSTERS

EDGE_AND_POWER = "Edge and power"
MONSTER_ACTOR = {"group": EDGE_AND_POWER, "actor": True, "kinds": MONSTERS}
