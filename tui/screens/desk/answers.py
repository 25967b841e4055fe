"""Playing the line that an answer to a `Question` makes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gloaming.engine.model.errors import Refusal

if TYPE_CHECKING:
    from gloaming.tui.shell import Shell


def play_answer(shell: Shell, line: str) -> None:
    """A refusal is raised again, so that the question stays open with what was typed."""
    if shell.run(line) is None:
        raise Refusal(shell.message.text if shell.message else "That was refused.")
