"""Bounds well above real use. Past them the refusal is quick."""

POOL = 200
DICE_PER_COMMAND = 5000
NUMBER = 1_000_000
LINE = 2000
NAME = 80
TEXT = 20_000
TRACK = 100
CAST = 2000
LIST = 1000
TARGETS = 50
FILE_BYTES = 1_000_000
NESTING = 12
