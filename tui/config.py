"""The user's `config.toml`, and the folders where Gloaming keeps things. The command line reads it too."""

from __future__ import annotations

import os
import sys
from collections.abc import Mapping
from pathlib import Path
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

from gloaming.engine.model.text import clean, listed
from gloaming.engine.systems import DEFAULT_SYSTEM, SYSTEMS

COLOUR_DEPTHS = ("auto", "truecolor", "256", "16", "none")
_CHOICES = {"system": tuple(SYSTEMS), "colours": COLOUR_DEPTHS}


class Config(NamedTuple):
    """The settings of `config.toml`.

    `keys` gives keys by action id. A wrong setting keeps its default, and gets a line in `problems`.
    """

    system: str = DEFAULT_SYSTEM
    theme: str = "gloaming"
    colours: str = "auto"
    ascii: bool = False
    bell: bool = True
    keys: Mapping[str, tuple[str, ...]] = MappingProxyType({})
    problems: tuple[str, ...] = ()


def user_folder(kind: Literal["config", "data", "state"]) -> Path:
    """It may not exist yet."""
    if kind == "config" and sys.platform == "linux":
        # Every quick roll looks here, and importing platformdirs would be a tenth of its time.
        chosen = Path(os.environ.get("XDG_CONFIG_HOME", "").strip())
        return (chosen if chosen.is_absolute() else Path.home() / ".config") / "gloaming"
    from gloaming.engine.hosting.folders import platform_folder

    return platform_folder(kind)


def load_config() -> Config:
    path = user_folder("config") / "config.toml"
    try:
        text = path.read_text(encoding="utf-8-sig")
        import tomllib

        data = tomllib.loads(text)
    except (FileNotFoundError, NotADirectoryError):
        return Config()
    except (OSError, ValueError, RecursionError) as error:
        return Config(problems=(clean(f"{path}: {error}"),))
    problems: list[str] = []
    keys = _read_keys(data.pop("keys", {}), problems)
    settings = read_settings(data, problems)
    return Config(**settings, keys=keys, problems=tuple(clean(f"{path}: {problem}") for problem in problems))


def read_settings(data: Mapping[str, Any], problems: list[str]) -> dict[str, Any]:
    """The plain settings that are right. The others are described in `problems`."""
    defaults = {name: value for name, value in Config()._asdict().items() if isinstance(value, str | bool)}
    settings = {}
    for spelling, given in data.items():
        name = "colours" if spelling == "colors" else spelling
        value = str(given).lower() if name in _CHOICES else given
        if name not in defaults:
            problems.append(f"There is no setting “{name}”. There is {listed([*defaults, 'keys'])}.")
        elif name in _CHOICES and value not in _CHOICES[name]:
            problems.append(f"{name} must be {listed(_CHOICES[name], 'or')}.")
        elif type(value) is not type(defaults[name]):
            problems.append(f"{name} must be {'true or false' if isinstance(defaults[name], bool) else 'in quotes'}.")
        else:
            settings[name] = value
    return settings


def _read_keys(table: object, problems: list[str]) -> dict[str, tuple[str, ...]]:
    if not isinstance(table, dict):
        problems.append("keys must be a table: [keys]")
        return {}
    keys = {}
    for action, given in table.items():
        names = given if isinstance(given, list) else [given]
        if all(isinstance(name, str) for name in names):
            keys[action] = tuple(name if len(name) == 1 else name.lower() for name in names if name)
        else:
            problems.append(f'The key for {action} must be like "x", or ["x", "f12"].')
    return keys
