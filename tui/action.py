"""What a key does, declared once: the footer, help, the palette, remapping and the key reference all read it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from gloaming.tui.shell import Shell

AT_TABLE = ("sheet", "combat", "log")
EVERYWHERE = (*AT_TABLE, "start")


class Action(NamedTuple):
    """`keys` are separated by spaces; with none it is only in the palette. A character works only in keys mode.

    `run` gets the shell, and imports its dialog only then. With no `run`, the screen's method `do_<id>` is called.
    `screens` are where it works, and `when` tells whether this seat has it at all.
    """

    id: str
    keys: str
    label: str
    help: str
    run: Callable[[Shell], object] | None = None
    screens: tuple[str, ...] = AT_TABLE
    when: Callable[[Shell], bool] = lambda shell: True


def storyteller(shell: Shell) -> bool:
    return shell.seat.is_storyteller


def playing(shell: Shell) -> bool:
    return shell.seat.role != "spectator"


def local(shell: Shell) -> bool:
    return not shell.seat.remote
