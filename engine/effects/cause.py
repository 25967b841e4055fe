"""What set off the steps that are being taken."""

from __future__ import annotations

from typing import NamedTuple

from gloaming.engine.effects.situation import Situation
from gloaming.engine.effects.values import Value
from gloaming.engine.model.rolls import Roll


class Cause(NamedTuple):
    """What set some steps off: a trigger or a power. Players may learn the `name` of one that `is_seen`."""

    name: str
    situation: Situation
    roll: Roll | None = None
    is_seen: bool = False
    is_power: bool = False

    @property
    def public_name(self) -> str:
        return self.name if self.is_seen or self.situation.bearer.player else ""

    def amount(self, value: Value | None, otherwise: int = 0) -> int:
        return value.of(self.situation.read) if value else otherwise
