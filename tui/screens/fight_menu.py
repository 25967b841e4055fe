"""The list of all that can be done in a fight."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from gloaming.engine.model.errors import Refusal
from gloaming.engine.table.views.fight_menu import MenuItem
from gloaming.tui.screens.action_form import ActionForm
from gloaming.tui.widgets.dialog import Choice, Picker

if TYPE_CHECKING:
    from gloaming.tui.contexts import PanelContext


def choose(context: PanelContext, item: MenuItem) -> None:
    """What has nothing to choose is played at once, unless it cannot be: the form then says why."""
    if item.action and item.action.blocked and not context.seat.is_storyteller:
        raise Refusal(item.action.blocked)
    if item.is_whole and item.apt:
        context.run(item.action.line if item.action else item.name)
    else:
        ActionForm(context, item).begin()


def choose_named(context: PanelContext, name: str) -> None:
    choose(context, next(item for item in context.view.fight_menu(context.selected) if item.name == name))


def open_fight_menu(context: PanelContext, keys: dict[str, str]) -> None:
    """`keys` are the screen's, by command."""
    choices = []
    for item in context.view.fight_menu(context.selected):
        cost, blocked = (item.action.cost, item.action.blocked) if item.action else ("", "")
        key = f"{cost} {keys.get(item.name) or ' '}"
        about = f"✗ {blocked}" if blocked else f"{item.group} · {item.summary}"
        choices.append(Choice(item.name, partial(choose, context, item), item.summary, key, about, not item.apt))
    actor = context.view.actor(context.selected)
    context.open(Picker(context, f"Actions · {actor.name}" if actor else "Actions", choices))
