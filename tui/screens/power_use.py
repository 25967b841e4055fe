"""Using a power from its row on a sheet."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from gloaming.engine.table.views.sheet import SheetRow
from gloaming.tui.widgets.dialog import Choice, Picker

if TYPE_CHECKING:
    from gloaming.tui.contexts import PanelContext


def _begin(context: PanelContext, line: str) -> None:
    """Whatever rolls dice or needs more words goes to the roll line first, where its pool shows."""
    preview = context.view.preview(line, context.selected)
    if preview.pool or preview.error == "incomplete":
        context.offer(line + " ")
    else:
        context.run(line)


def _targets(context: PanelContext, line: str) -> list[Choice]:
    members = {member.id: member for member in context.view.members()}
    cast = [members[who_id] for who_id in context.view.targets(context.selected)]

    def aim_at(character_id: str) -> None:
        if target := context.view.row(character_id):
            _begin(context, f"{line} on {target.handle}")

    choices = [
        Choice(member.name, partial(aim_at, member.id), "hidden" if member.hidden else member.player) for member in cast
    ]
    return [*choices, Choice("Nobody in the cast", partial(_begin, context, line), dim=True)]


def use_power(context: PanelContext, row: SheetRow) -> None:
    if row.needs_target:
        context.open(Picker(context, f"{row.label} on whom?", _targets(context, row.use)))
    else:
        _begin(context, row.use)
