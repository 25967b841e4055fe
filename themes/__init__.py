"""Colour themes: one TOML file each, here or in the user's own themes folder."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import clean, listed

DEFAULT_THEME = "gloaming"
TERMINAL_THEME = "terminal"
GROUNDS = ("background", "surface", "selection")
INKS = (
    "text",
    "dim",
    "faint",
    "accent",
    "heading",
    "key",
    "triumph",
    "good",
    "mixed",
    "bad",
    "dire",
    "special",
    "secret",
)
_BASIC = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")
ANSI_NAMES = (*_BASIC, *(f"bright_{name}" for name in _BASIC))
_WORDS = (*ANSI_NAMES, "default", "dim", "reverse")
_BUILT_IN = Path(__file__).parent
_LARGEST_FILE = 100_000


class Theme(NamedTuple):
    """A named set of colours. `colours` has every name in `GROUNDS` and `INKS`."""

    key: str
    about: str
    colours: Mapping[str, str]


def theme_files(own_folder: Path | None = None) -> dict[str, Path]:
    """By key, the default first. A user's file takes the place of ours of the same name."""
    folders = filter(None, [_BUILT_IN, own_folder])
    found = {clean(path.stem): path for folder in folders for path in sorted(folder.glob("[!.]*.toml"))}
    return {DEFAULT_THEME: found[DEFAULT_THEME], **found}


def load_theme(key: str, own_folder: Path | None = None) -> Theme:
    files = theme_files(own_folder)
    if key not in files:
        raise Refusal(f"There is no theme “{clean(key)}”. There is {listed(files)}.")
    return _read(key, files[key])


def _read(key: str, path: Path) -> Theme:
    def wrong(cause: str) -> Refusal:
        return Refusal(clean(f"themes/{path.name}: {cause}"))

    try:
        if path.stat().st_size > _LARGEST_FILE:
            raise wrong("This file is too large to be a theme.")
        data = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError, RecursionError) as error:
        raise wrong(str(error)) from None
    colours, base = data.get("colours", data.get("colors", {})), data.get("base", DEFAULT_THEME)
    if not isinstance(colours, dict):
        raise wrong("colours must be a table.")
    for name, value in colours.items():
        if name not in (*GROUNDS, *INKS):
            raise wrong(f"There is no colour “{name}”. There is {listed((*GROUNDS, *INKS), most=20)}.")
        if not (value in _WORDS or (isinstance(value, str) and re.fullmatch("#[0-9a-fA-F]{6}", value))):
            raise wrong(f'{name} must be like "#c0392b", or a terminal colour such as "red" or "default".')
    if path.parent != _BUILT_IN:
        if not isinstance(base, str) or base not in theme_files():
            raise wrong(f"base must be {listed(theme_files(), 'or')}.")
        colours = {**load_theme(base).colours, **colours}
    return Theme(key, clean(str(data.get("about", ""))), colours)
