"""The rule systems. Each is one package, loaded when first needed."""

from __future__ import annotations

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import listed

if TYPE_CHECKING:
    from gloaming.engine.systems.framework.system import System

SYSTEMS = {
    "v5": "Vampire 5th edition",
    "v20": "Vampire and Werewolf 20th Anniversary",
    "nwod": "World of Darkness 2004",
    "coterie": "Coterie",
    "sundown": "After Sundown",
}
DEFAULT_SYSTEM = "v5"


@cache
def load_system(key: str) -> System:
    if key not in SYSTEMS:
        raise Refusal(f"There is no rule system “{key}”. Choose {listed(SYSTEMS, 'or')}.")
    system: System = import_module(f"{__name__}.{key}").SYSTEM
    return system
