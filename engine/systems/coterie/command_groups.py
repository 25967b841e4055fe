"""The settings that the commands for blood and Humanity share."""

from __future__ import annotations

from gloaming.engine.systems.coterie.sheet import BLOODED

BLOOD = "Blood and Humanity"
BLOODED_ACTOR = {"group": BLOOD, "actor": True, "kinds": BLOODED}
