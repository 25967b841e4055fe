"""What the Start, Sheet, Combat and Log screens have in common."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gloaming.tui.widgets.side_log import example_roll
from gloaming.tui.widgets.text import Line, Span, clip, joined, key_hint

if TYPE_CHECKING:
    from gloaming.engine.table.views.log import EntryView
    from gloaming.tui.contexts import ScreenContext


class Screen:
    """One of the four screens, which fills the space between the header and the roll line.

    `footer` is the ids of its actions, most useful first. An action of this screen alone is its method `do_<id>`.
    """

    key = ""
    footer: tuple[str, ...] = ()

    def __init__(self, context: ScreenContext) -> None:
        self.context = context

    def draw(self, width: int, height: int) -> list[Line]:
        """Exactly this size."""
        raise NotImplementedError

    def press(self, key: str) -> bool:
        """Take a key that is no action, or a click."""
        return False

    def press_on_empty_line(self, key: str) -> bool:
        """Take a key that would do nothing in an empty roll line."""
        return False

    def back_out(self) -> bool:
        """Undo one step of picking or filtering, for Esc. False if there is none."""
        return False

    @property
    def wants_log(self) -> bool:
        """Whether the newest entries are shown beside or below it."""
        return self.key != "log"

    @property
    def selected(self) -> str:
        """The id of the character that lines act as."""
        return self.context.shown_character

    def picked_entry(self) -> EntryView | None:
        return None

    @property
    def speaker(self) -> str:
        """The name before the roll line."""
        actor = self.context.view.actor(self.context.selected)
        return actor.handle.strip('"') if actor else self.context.seat.name

    def hints(self) -> list[Line]:
        context = self.context
        if not context.typing:
            return context.keymap.hints(*self.footer)
        if context.line.text:
            hints = [key_hint("Enter", "Play"), key_hint("Tab", "Complete"), key_hint("Esc", "Keys", "action:escape")]
            return hints + context.keymap.hints("odds", typing=True)
        hints = [key_hint("Esc", "Keys", "action:escape"), *self.empty_line_hints(), key_hint("↑", "History")]
        return hints + context.keymap.hints("undo", "reference", "tasks", typing=True)

    def empty_line_hints(self) -> list[Line]:
        return []

    def ending_hints(self) -> list[Line]:
        """Only while the acting character has something to end."""
        actor = self.context.view.actor(self.context.selected)
        return self.context.keymap.hints("end") if actor and actor.conditions else []

    def advice(self, width: int) -> list[Line]:
        """For under an empty roll line."""
        context = self.context
        pinned = sorted(context.view.pinned(context.selected).items())
        names = [(str(number), line.partition(": ")[2]) for number, line in pinned]
        if not context.typing:
            hints = (key_hint(context.keymap.shown(f"saved_{n}"), name, f"action:saved_{n}") for n, name in names)
            lines = [joined(hints, Span("  "))]
        elif context.seat.role == "spectator":
            lines = [[Span("You are watching. To talk: say TEXT", "dim")]]
        else:
            examples = [example_roll(context.view, context.selected), *(name for _, name in names[:1])]
            lines = [
                [Span("Type a roll or a command: ", "dim"), *joined([Span(one, "dim italic")] for one in examples)]
            ]
        status = [Span(address.status, "dim", "action:hosting")] if (address := context.connection.hosting) else []
        if not (status or context.connection.log.last_id or context.is_touring):
            status = key_hint(
                context.keymap.shown("help", typing=context.typing), "shows the first steps", "action:help"
            )
        return [clip(line, width) for line in (*lines, status)]
