"""Vampire 5th edition dice, with the combat and conflict chapter."""

from gloaming.engine.systems.v5.system import V5

SYSTEM = V5()
