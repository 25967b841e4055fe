"""Where Gloaming keeps things on this platform."""

from __future__ import annotations

from pathlib import Path
from typing import Literal

import platformdirs


def platform_folder(kind: Literal["config", "data", "state"]) -> Path:
    """It may not exist yet."""
    return Path(getattr(platformdirs, f"user_{kind}_dir")("gloaming", appauthor=False))
