"""What the app remembers between runs: each seat's appearance, and the recent chronicles.

None of it is precious, so a file that cannot be read or written is passed over.
"""

from __future__ import annotations

import os
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from gloaming.engine.model.seat import Seat
from gloaming.engine.model.text import clean
from gloaming.tui.config import Config, read_settings, user_folder

_MOST_RECENT = 8


class Appearance(NamedTuple):
    """A theme's key, a colour depth, and whether to draw in ASCII."""

    theme: str
    colours: str
    ascii: bool


class Recent(NamedTuple):
    """A chronicle that was opened before, for the Start screen.

    `screen` and `selected` are where the Storyteller was on leaving.
    """

    path: str
    title: str
    system: str
    screen: str = ""
    selected: str = ""


def _read(name: str) -> dict[str, Any]:
    try:
        return tomllib.loads((user_folder("state") / name).read_text(encoding="utf-8"))
    except (OSError, ValueError):
        return {}


def _write(name: str, data: dict[str, Any]) -> None:
    import tomli_w

    path = user_folder("state") / name
    with suppress(OSError, ValueError):
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_suffix(f".{os.getpid()}.new")
        draft.write_bytes(tomli_w.dumps(data).encode())
        draft.replace(path)


def _seat_key(seat: Seat) -> str:
    return f"seat {seat.name.casefold()}" if seat.remote else "host"


def _configured(seat: Seat, config: Config) -> Appearance:
    """The host's fonts and colours say nothing of a remote terminal's."""
    source = Config(theme=config.theme) if seat.remote else config
    return Appearance(source.theme, source.colours, source.ascii)


def appearance_of(seat: Seat, config: Config) -> Appearance:
    saved = _read("appearance.toml").get(_seat_key(seat))
    chosen = read_settings(saved, []) if isinstance(saved, dict) else {}
    return _configured(seat, config)._replace(**{name: chosen[name] for name in Appearance._fields if name in chosen})


def remember_appearance(seat: Seat, config: Config, appearance: Appearance) -> None:
    """Only what differs from the config is kept, so the config still decides the rest."""
    configured = _configured(seat, config)._asdict()
    chosen = {name: value for name, value in appearance._asdict().items() if value != configured[name]}
    _write("appearance.toml", {**_read("appearance.toml"), _seat_key(seat): chosen})


def recent_chronicles() -> list[Recent]:
    """Newest first, less those that are gone."""
    rows = _read("recent.toml").get("chronicle")
    tables = [row for row in rows if isinstance(row, dict) and "path" in row] if isinstance(rows, list) else []
    found = [Recent(*(clean(str(row.get(name, ""))) for name in Recent._fields)) for row in tables]
    return [recent for recent in found if os.path.isfile(Path(recent.path, "chronicle.toml"))]  # noqa: PTH113 - never raises


def remember_chronicle(recent: Recent) -> None:
    others = [other for other in recent_chronicles() if other.path != recent.path]
    _write("recent.toml", {"chronicle": [one._asdict() for one in [recent, *others][:_MOST_RECENT]]})
