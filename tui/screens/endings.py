"""Ending by hand a power that is switched on, or a condition on a character or on the scene."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from gloaming.engine.model.errors import Refusal
from gloaming.engine.table.views.conditions import ConditionView
from gloaming.engine.table.views.sheet import quoted
from gloaming.tui.widgets.dialog import Choice, Picker

if TYPE_CHECKING:
    from gloaming.tui.contexts import PanelContext


def _choice(context: PanelContext, held: ConditionView, bearer: str, line: str) -> Choice:
    note = f"{bearer} · switched on" if held.is_power else bearer
    return Choice(held.title, partial(context.run, line), note, about=held.text)


def _choices(context: PanelContext) -> Iterator[Choice]:
    """The selected character's come first, and everyone's powers before their conditions."""
    view = context.view
    bearers = [member.id for member in view.members() if member.mine and not member.retired]
    for row in filter(None, map(view.row, sorted(bearers, key=lambda who_id: who_id != context.selected))):
        for held in sorted(row.conditions, key=lambda held: not held.is_power):
            yield _choice(context, held, row.name, f"clear {row.handle} {quoted(held.name)}")
    for held in view.scene_conditions if context.seat.is_storyteller else ():
        yield _choice(context, held, "Everywhere", f"everywhere {quoted(held.name)} off")


def choose_ending(context: PanelContext) -> None:
    if not (choices := list(_choices(context))):
        raise Refusal("You have no power switched on, and no condition to end.")
    context.open(Picker(context, "End which?", choices))
