"""Coterie: 2d6 plus a stat, Moves, Hunger and Harm."""

from gloaming.engine.systems.coterie.system import Coterie

SYSTEM = Coterie()
