"""The sheet that the players' characters have together, such as a coterie's."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from gloaming.engine.model.errors import Refusal
from gloaming.engine.systems.framework.group_sheet import GroupPart, GroupRow, GroupSheet
from gloaming.tui.widgets.dialog import Choice, Dialog, KeyAction, Picker, Question
from gloaming.tui.widgets.scrolling import Scroll, step_of
from gloaming.tui.widgets.text import NARROW, SPACE, Line, Span, fit, gap, rule, styled, wrap

if TYPE_CHECKING:
    from gloaming.tui.contexts import PanelContext

# With no row, it is the place at which to add one.
Place = tuple[GroupPart, GroupRow | None]

_LABEL = 20


def _row_lines(row: GroupRow | None, width: int) -> list[Line]:
    if row is None:
        return [[Span("+ add", "dim")]]
    dots = [Span("●" * row.dots, "accent"), Span("○" * (row.most - row.dots), "dim"), SPACE] if row.most else []
    text = Span(row.text, "dim") if row.most else Span(row.text or "—", "" if row.text else "dim")
    label = [Span(row.label, "bold")]
    if width < NARROW:
        return wrap([*label, SPACE, *dots, text], width, 2)
    start = [*fit(label, max(_LABEL, min(len(row.label), width // 2))), SPACE, *dots]
    indent = sum(len(span.text) for span in start)
    first, *rest = wrap([text], width - indent) or [[]]
    return [[*start, *first], *([gap(indent), *line] for line in rest)]


class GroupPanel(Dialog):
    """Shows and edits the sheet that the players' characters share."""

    context: PanelContext
    size = (96, 34)
    has_letter_keys = True

    def __init__(self, context: PanelContext) -> None:
        super().__init__(context)
        self._scroll = Scroll()
        self._index = 0

    @property
    def _sheet(self) -> GroupSheet:
        return self.context.view.group_sheet() or GroupSheet("", ())

    @property
    def title(self) -> str:  # type: ignore[override]
        return self._sheet.title

    def _places(self) -> list[Place]:
        places: list[Place] = []
        for part in self._sheet.parts:
            places += [(part, row) for row in part.rows]
            if part.add:
                places.append((part, None))
        self._index = max(0, min(len(places) - 1, self._index))
        return places

    def _key_actions(self) -> dict[str, KeyAction]:
        """What this seat can do on the chosen row, by key."""
        if not (places := self._places()):
            return {}
        (part, row), run, key_actions = places[self._index], self.context.run, dict[str, KeyAction]()
        if row is None:
            key_actions["enter"] = KeyAction("Add", partial(self._add, part))
        elif row.rate and row.most:
            key_actions["+"] = KeyAction("More", partial(run, f"{row.rate}{min(row.most, row.dots + 1)}"))
            key_actions["-"] = KeyAction("Fewer", partial(run, f"{row.rate}{max(0, row.dots - 1)}"))
        elif row.rate:
            key_actions["enter"] = KeyAction(
                "Change", partial(self._ask, row.label, "Leave it empty to clear it.", row.rate, row.text)
            )
        if row and row.remove:
            key_actions["x"] = KeyAction("Remove", partial(run, row.remove))
        return key_actions

    @property
    def hints(self) -> Sequence[tuple[str, str]]:  # type: ignore[override]
        keys = (("Enter" if key == "enter" else key, label) for key, (label, _) in self._key_actions().items())
        return [("↑↓", "Move"), *keys]

    def _ask(self, title: str, about: str, start: str, text: str = "") -> None:
        self.context.open(
            Question(self.context, title, about, lambda typed: self.context.run_or_refuse(start + typed), text)
        )

    def _add(self, part: GroupPart) -> None:
        if not part.offers:
            self._ask(part.title, part.asks, part.add)
            return
        choices = [Choice(name, partial(self.context.run, part.add + name)) for name in part.offers]
        self.context.open(
            Picker(self.context, part.title, choices, other=lambda text: self.context.run(part.add + text))
        )

    def draw(self, width: int, height: int) -> list[Line]:
        places, lines, inner = self._places(), list[Line](), width - 1
        for part in self._sheet.parts:
            own = [(place, row) for place, (holder, row) in enumerate(places) if holder == part]
            lines += [*([[]] if lines else []), rule(inner, part.title)]
            lines += [] if own else [[Span("  None yet.", "dim")]]
            for place, row in own:
                drawn, is_chosen = _row_lines(row, inner - 2), place == self._index
                if is_chosen:
                    self._scroll.reveal(len(lines) - 1, len(lines) + len(drawn) - 1, height)
                for number, line in enumerate(drawn):
                    shown = fit([Span("▶ " if is_chosen and not number else "  ", "accent"), *line], inner)
                    lines.append(styled(shown, "selection" if is_chosen else "", f"row:{place}"))
        return self._scroll.window(lines, width, min(height, len(lines)))

    def press(self, key: str) -> bool:
        if action := self._key_actions().get({"right": "+", "=": "+", "left": "-", "delete": "x"}.get(key, key)):
            action.run()
        elif key.startswith("row:"):
            self._index = int(key.removeprefix("row:"))
        elif step := step_of(key, self._scroll.height // 2):
            self._index += step
        else:
            return False
        return True


def open_group_sheet(context: PanelContext) -> None:
    if context.view.group_sheet() is None:
        raise Refusal("In this system the players' characters have no sheet in common.")
    context.open(GroupPanel(context))
