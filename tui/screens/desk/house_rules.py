"""The chronicle's house rules. Every seat reads them, and the Storyteller sets them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gloaming.engine.table.views.reference import HouseRuleView
from gloaming.tui.widgets.dialog import Dialog, Question
from gloaming.tui.widgets.scrolling import Cursor
from gloaming.tui.widgets.text import NARROW, Line, Span, at_most, filled, fit, flow, gap, paragraph, rule

if TYPE_CHECKING:
    from gloaming.tui.contexts import PanelContext

_STEPS = {"enter": 1, "space": 1, " ": 1, "right": 1, "+": 1, "left": -1, "-": -1}
_DETAIL_LINES = 4


def _details(chosen: HouseRuleView, width: int) -> list[Line]:
    options = [
        [Span(f"● {choice}", "accent bold") if choice == chosen.value else Span(f"○ {choice}", "dim")]
        for choice in chosen.choices
    ]
    values = flow([*options, [Span(f"usually {chosen.default}", "dim italic")]], width, gap(3))
    about = at_most(paragraph(chosen.about, width), max(1, _DETAIL_LINES - len(values)), width)
    return filled([*about, *values], width, _DETAIL_LINES)


class HouseRules(Dialog):
    """Lists the house rules, and lets a Storyteller change them."""

    context: PanelContext
    title = "House rules"
    size = (112, 32)
    has_letter_keys = True

    def __init__(self, context: PanelContext) -> None:
        super().__init__(context)
        self._cursor = Cursor()
        changing = (("←→", "Change"), ("d", "Default")) if context.seat.is_storyteller else ()
        self.hints = (("↑↓", "Move"), *changing)

    def draw(self, width: int, height: int) -> list[Line]:
        rules = self.context.view.house_rules()
        key_width = max(len(one.key) for one in rules)
        value_width = max(len(value) for one in rules for value in (one.value, *one.choices))
        key_width = min(key_width, max(width // 2, width - value_width - 7))
        rows = [
            [
                Span("◆ " if one.value != one.default else "  ", "accent"),
                *fit([Span(one.key.replace("_", " ").capitalize(), "bold")], key_width + 1),
                gap(1),
                *fit([Span(one.value, "accent bold" if one.value != one.default else "")], value_width + 2),
                Span(one.about if width >= NARROW else "", "dim"),
            ]
            for one in rules
        ]
        listed = self._cursor.window(rows, width, max(1, min(len(rows), height - _DETAIL_LINES - 1)))
        legend = [Span("◆ differs from the usual", "dim")] if any(one.value != one.default for one in rules) else []
        return [*listed, rule(width, note=legend), *_details(rules[self._cursor.index], width)]

    def press(self, key: str) -> bool:
        rules = self.context.view.house_rules()
        if not self.context.seat.is_storyteller or not (key in _STEPS or key == "d"):
            return self._cursor.press(key, len(rules))
        chosen = rules[self._cursor.index]

        def set_to(value: object) -> None:
            if str(value) != chosen.value:
                self.context.run_or_refuse(f"rule {chosen.key} {value}")

        if key == "d":
            set_to(chosen.default)
        elif chosen.choices:
            set_to(chosen.choices[(chosen.choices.index(chosen.value) + _STEPS[key]) % len(chosen.choices)])
        elif key == "enter" or not chosen.value.lstrip("-").isdecimal():
            self.context.open(Question(self.context, chosen.key, chosen.about, set_to, chosen.value))
        else:
            set_to(int(chosen.value) + _STEPS[key])
        return True
