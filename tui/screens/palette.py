"""The palette: every action and command that the seat has, found by a few letters."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from gloaming.engine.table.views.rules import CommandView
from gloaming.tui.actions import AT_TABLE, Action
from gloaming.tui.widgets.dialog import Choice, Picker

if TYPE_CHECKING:
    from gloaming.tui.contexts import LookupContext


class Palette(Picker):
    """Lists every action and command. An action is given to `do`, and a command goes to the roll line."""

    context: LookupContext
    size = (96, 24)

    def __init__(self, context: LookupContext, do: Callable[[Action], None]) -> None:
        self.context = context
        self._do = do
        here = context.screen_key
        reach = AT_TABLE if here in AT_TABLE else (here,)
        # Numbered keys mean nothing away from the prompt or the roll that they stand for.
        actions = [
            one
            for one in context.keymap.actions.values()
            if set(one.screens) & set(reach) and not one.id[-1].isdigit() and one.id != "quit_twice"
        ]
        choices = [
            *map(self._action, sorted(actions, key=lambda one: here not in one.screens)),
            *map(self._command, context.view.commands),
        ]
        super().__init__(context, "Actions and commands", choices)

    def _action(self, action: Action) -> Choice:
        key = self.context.keymap.shown(action.id)
        where = f" On the {action.screens[0].title()} screen." if len(action.screens) == 1 else ""
        return Choice(action.label, partial(self._do, action), action.help, key, f"{action.help}.{where}")

    def _command(self, command: CommandView) -> Choice:
        about = f"{command.usage}\n{f'Example: {command.example}' if command.example else command.summary}"
        return Choice(command.name, partial(self.context.offer, f"{command.name} "), command.summary, about=about)
