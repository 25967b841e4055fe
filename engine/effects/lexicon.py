"""The words that a system lets effects use, each with what it means."""

from __future__ import annotations

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple


class Lexicon(NamedTuple):
    """One system's words for effects, by sort, each with its meaning.

    `lacks` is the keys of an effect that the system has nothing for, such as `difficulty`, each with the reason.
    """

    rolls: Mapping[str, str]
    harm: Mapping[str, str]
    moments: Mapping[str, str]
    ignore: Mapping[str, str]
    grants: Mapping[str, str]
    actions: Mapping[str, str]
    lacks: Mapping[str, str]


@cache
def lexicon_of(package: Path) -> Lexicon:
    """The common words, with those of the system in that folder."""
    files = (Path(__file__).with_suffix(".toml"), package / "lexicon.toml")
    common, own = (tomllib.loads(file.read_text(encoding="utf-8")) if file.exists() else {} for file in files)
    return Lexicon(*({**common.get(part, {}), **own.get(part, {})} for part in Lexicon._fields))
