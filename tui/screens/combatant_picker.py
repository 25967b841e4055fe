"""The Combat screen while no fight is on: ticking who will be in the next."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gloaming.engine.model.errors import Refusal
from gloaming.tui.widgets.cast_list import name_line
from gloaming.tui.widgets.gauges import gauge_line
from gloaming.tui.widgets.scrolling import Cursor
from gloaming.tui.widgets.text import SPACE, Line, Span, filled, fit, indented, key_hint, rule, wrap

if TYPE_CHECKING:
    from gloaming.tui.contexts import CombatContext

_WIDEST_NAME = 28


class CombatantPicker:
    """A list to tick who will fight. The players' characters are ticked until they are unticked."""

    def __init__(self, context: CombatContext) -> None:
        self._context = context
        self._cursor = Cursor()
        self._toggled: set[str] = set()

    def _cast(self) -> list[str]:
        view = self._context.view
        cast = view.cast if self._context.seat.is_storyteller else []
        while cast and (last := view.row(cast[-1])) and last.retired:
            cast = cast[:-1]
        return cast

    def _is_ticked(self, character_id: str) -> bool:
        cast_row = self._context.view.row(character_id)
        return cast_row is not None and bool(cast_row.player) != (character_id in self._toggled)

    def draw(self, width: int, height: int) -> list[Line]:
        context, cast = self._context, self._cast()
        if not context.seat.is_storyteller:
            advice = [Span("When the Storyteller starts one, the order and your actions appear here.", "dim")]
        elif not cast:
            advice = [Span("Make someone to fight first: ", "dim"), Span("npc bouncer 5", "key bold")]
        else:
            tick, start = ("Space", "Enter") if context.typing else map(context.keymap.shown, ("enlist", "choose"))
            outcome = "writes the line that starts it." if context.typing else "starts it."
            advice = [*key_hint(tick, "ticks who fights, and "), *key_hint(start, outcome)]
        top = indented([rule(width - 2, "No fight is on"), *wrap(advice, width - 2), []])
        if height > 24:
            top.insert(0, [])
        tall = max(1, height - len(top))
        shown = [
            self._row(cast[place], min(_WIDEST_NAME, width - 21)) for place in self._cursor.visible(len(cast), tall)
        ]
        return filled([*top, *self._cursor.draw(shown, len(cast), width, tall)], width, height)

    def _row(self, character_id: str, name_width: int) -> Line:
        row = self._context.view.row(character_id)
        assert row is not None
        is_ticked = self._is_ticked(character_id)
        name = name_line(row, "bold" if is_ticked else "", name_width)
        tick = Span(" [x] ", "good bold") if is_ticked else Span(" [ ] ", "dim")
        health = fit(gauge_line(row.gauges[0], 12), 14) if row.gauges else []
        standing = [Span(row.player or row.kind, "dim")] if name_width == _WIDEST_NAME else []
        return [tick, *fit(name, name_width), SPACE, *health, *standing]

    def hints(self) -> list[Line]:
        keymap = self._context.keymap
        return (
            [*keymap.hints("enlist"), key_hint(keymap.shown("choose"), "Start the fight", "action:choose")]
            if self._cast()
            else []
        )

    def press(self, key: str) -> bool:
        moved = self._cursor.press(key, len(self._cast()))
        if key.startswith("row:"):
            self.tick()
        return moved

    def press_on_empty_line(self, key: str) -> bool:
        """Enter only writes the line, so that one Enter too many starts no fight. Above the list is the history."""
        if not self._cast():
            return False
        if key == "space":
            self.tick()
        elif key == "enter":
            self._context.offer(self._line())
        else:
            return (key == "down" or (key == "up" and self._cursor.index > 0)) and self.press(key)
        return True

    def tick(self) -> None:
        self._toggled ^= set(self._cast()[self._cursor.index : self._cursor.index + 1])

    def _line(self) -> str:
        rows = filter(None, map(self._context.view.row, filter(self._is_ticked, self._cast())))
        if not (handles := ", ".join(row.handle for row in rows)):
            raise Refusal("Tick who fights first." if self._cast() else "No fight is on.")
        return f"fight {handles}"

    def start(self) -> None:
        if self._context.run(self._line()):
            self._toggled.clear()
