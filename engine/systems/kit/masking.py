"""Keeps hidden characters' names out of what players read."""

import re
from typing import NamedTuple

from gloaming.engine.systems.kit.play import Play


class Masked(NamedTuple):
    text: str
    names_hidden: bool
    names_visible: bool


def masked(play: Play, text: str) -> Masked:
    """Only names that this command has read are looked for, so a player's own words can never probe for one."""
    names = sorted((name for name in play.names_read if name in text), key=len, reverse=True)
    found: set[bool] = set()

    def stand_in(match: re.Match[str]) -> str:
        hidden = play.character(play.names_read[match[0]]).hidden
        found.add(hidden)
        return ("someone" if match.start() else "Someone") if hidden else match[0]

    if names:
        text = re.sub(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)", stand_in, text)
    return Masked(text, True in found, False in found)
