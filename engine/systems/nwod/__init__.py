"""World of Darkness, 2004 edition."""

from gloaming.engine.systems.nwod.system import WorldOfDarkness

SYSTEM = WorldOfDarkness()
