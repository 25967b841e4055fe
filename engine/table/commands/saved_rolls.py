"""Rolls that a character keeps by name."""

from __future__ import annotations

import re

from gloaming.engine.dice.plain import read_plain
from gloaming.engine.dice.reader import Reader
from gloaming.engine.model import limits
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import fold
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play

_SETTINGS = {"group": "Saved rolls", "actor": True, "even_down": True}
_SAVED = arg.choice(lambda play: [item["name"] for item in play.who.items("rolls")])
_KEYS = range(1, 10)


@command(
    "save", "Keep a line under a one-word name, on the first free number key", example="save hunt POOL", **_SETTINGS
)
def save(play: Play, name_and_line: str = arg.text()) -> None:
    name, _, line = name_and_line.partition(" ")
    line = line.strip().lstrip("=").strip()
    if not (name[0].isalpha() and line and len(name) <= limits.NAME):
        raise Refusal("Give a name and then the line, as in: save hunt " + play.system.example_rolls[1])
    if play.commands.reserves(name):
        raise Refusal(f"“{name}” is a command, so a roll cannot have that name.")
    exact = play.commands.spelt_out(play, line)
    if ":" not in exact:
        line = exact
    if not (play.commands.starts(line) or read_plain(Reader(line))):
        play.request(play.who, re.sub(r"#.*|\bsecret\b", "", line))
    who, held = play.who, play.who.item("rolls", name)
    taken = {item["key"] for item in who.items("rolls")}
    key = held["key"] if held else next((key for key in _KEYS if key not in taken), 0)
    who.set_item("rolls", name, line=line, key=key or None)
    play.aside(f"{who} saves {name}: {line}" + (f" (key {key})" if key else ""), who.player)


@command("pin", "Put a saved roll on a number key, or on none with 0", example="pin hunt 1", **_SETTINGS)
def pin(play: Play, roll: str = _SAVED, key: int = arg.number(high=_KEYS[-1])) -> None:
    for item in play.who.items("rolls"):
        if fold(item["name"]) == fold(roll):
            play.who.set_item("rolls", roll, key=key or None)
        elif key and item["key"] == key:
            play.who.set_item("rolls", item["name"], key=None)
    play.aside(f"{play.who}'s {roll} is on " + (f"key {key}" if key else "no key"), play.who.player)


@command("forget", "Drop a saved roll", **_SETTINGS)
def forget(play: Play, roll: str = _SAVED) -> None:
    play.who.remove_item("rolls", roll)
    play.aside(f"{play.who} forgets {roll}", play.who.player)
