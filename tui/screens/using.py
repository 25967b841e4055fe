"""Using a power from its row on a sheet."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from gloaming.engine.table.views.sheet import SheetRow
from gloaming.tui.widgets.dialog import Choice, Picker

if TYPE_CHECKING:
    from gloaming.tui.shell import Shell


def _begin(shell: Shell, line: str) -> None:
    """Whatever rolls dice or needs more words goes to the roll line first, where its pool shows."""
    preview = shell.view.preview(line, shell.selected)
    if preview.pool or preview.error == "incomplete":
        shell.offer(line + " ")
    else:
        shell.run(line)


def _targets(shell: Shell, line: str) -> list[Choice]:
    members = {member.id: member for member in shell.view.members()}
    cast = [members[who_id] for who_id in shell.view.targets(shell.selected)]

    def aim_at(character_id: str) -> None:
        if target := shell.view.row(character_id):
            _begin(shell, f"{line} on {target.handle}")

    choices = [
        Choice(member.name, partial(aim_at, member.id), "hidden" if member.hidden else member.player) for member in cast
    ]
    return [*choices, Choice("Nobody in the cast", partial(_begin, shell, line), dim=True)]


def use_power(shell: Shell, row: SheetRow) -> None:
    if row.needs_target:
        shell.open(Picker(shell, f"{row.label} on whom?", _targets(shell, row.use)))
    else:
        _begin(shell, row.use)
