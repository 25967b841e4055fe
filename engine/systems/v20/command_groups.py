"""The groups under which V20's commands are listed, with the settings that they share."""

from __future__ import annotations

BLOOD = "Blood and the Beast"
POINTS = "Willpower and powers"
WEREWOLVES = "Werewolves"

OF_THE_BLOOD = {"group": BLOOD, "actor": True}
# For a reflexive roll, which the Incapacitated make too.
OF_THE_BEAST = {"even_down": True, **OF_THE_BLOOD}
