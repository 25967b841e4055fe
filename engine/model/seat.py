"""A seat is one person's place at the table."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from gloaming.engine.model.text import fold

Role = Literal["storyteller", "player", "spectator"]
ROLES: tuple[Role, ...] = ("player", "spectator", "storyteller")


class Seat(NamedTuple):
    """One person's place at the table, which decides what they may see and do.

    A `remote` seat came in over the network, and may never read or write the host's files.
    """

    name: str
    role: Role
    remote: bool = False

    @property
    def is_storyteller(self) -> bool:
        return self.role == "storyteller"

    def is_among(self, names: Iterable[str]) -> bool:
        """Seats' names are compared without regard to case."""
        return self.name.casefold() in map(str.casefold, names)


STORYTELLER = Seat("storyteller", "storyteller")


def means_no_player(name: str) -> bool:
    """Whether a sheet's `player` is only a way of saying that the Storyteller has it."""
    return fold(name) in ("", STORYTELLER.name, "st", "gm", "dm", "mc", "npc", "spc", "none")
