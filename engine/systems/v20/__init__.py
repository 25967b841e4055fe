"""Vampire and Werewolf 20th Anniversary: one dice engine, with a sheet for each."""

from gloaming.engine.systems.v20.system import V20

SYSTEM = V20()
